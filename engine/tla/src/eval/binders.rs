//! Quantifiers, and the other forms that bind names.

use super::sets::{Odometer, too_large};
use super::{Env, Evaluator, Outcome, fault};
use crate::limits;
use crate::link::term::{Local, Op, Pattern, Term};
use crate::syntax::tree::Binder;
use crate::value::{Items, Value, key_position, keys};
use std::rc::Rc;
use tertium_source::Span;

/// The most values of recursive functions that are remembered.
const MOST_POINTS: usize = 10_000;

/// Each way to give the bound names values.
pub struct Assignments<'p> {
    patterns: &'p [Pattern],
    odometer: Odometer,
    span: Span,
}

impl<'p> Assignments<'p> {
    pub fn count(&self) -> usize {
        self.odometer.count()
    }

    pub fn next(&mut self, evaluator: &mut Evaluator<'p>, outer: &Env<'p>) -> Outcome<Option<Env<'p>>> {
        if !self.odometer.advance() {
            return Ok(None);
        }
        evaluator.spend(self.patterns.len(), self.span)?;
        let mut env = outer.clone();
        for (pattern, value) in self.patterns.iter().zip(self.odometer.values()) {
            env = evaluator.bind(pattern, value, &env, self.span)?;
        }
        Ok(Some(env))
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.odometer.values().cloned()
    }

    /// Such as "i = 2, j = 3".
    pub fn spell(&self, evaluator: &Evaluator) -> String {
        let spell = |(pattern, value): (&Pattern, &Value)| {
            let names = pattern.names.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ");
            let names = if pattern.is_tuple { format!("<<{names}>>") } else { names };
            format!("{names} = {}", evaluator.words.spell(value))
        };
        self.patterns.iter().zip(self.odometer.values()).map(spell).collect::<Vec<_>>().join(", ")
    }

    /// The one value, or the tuple of several.
    fn key(&self) -> Value {
        let mut values: Vec<Value> = self.values().collect();
        if values.len() == 1 { values.remove(0) } else { Value::sequence(values) }
    }
}

impl<'p> Evaluator<'p> {
    /// The sets are the first parts of `term`.
    pub fn assignments(
        &mut self,
        patterns: &'p [Pattern],
        term: &'p Term,
        env: &Env<'p>,
    ) -> Outcome<Assignments<'p>> {
        Ok(Assignments {
            patterns,
            odometer: self.odometer(&term.parts[..patterns.len()], env)?,
            span: term.span,
        })
    }

    pub(super) fn bind(
        &self,
        pattern: &Pattern,
        value: &Value,
        env: &Env<'p>,
        span: Span,
    ) -> Outcome<Env<'p>> {
        match value {
            _ if !pattern.is_tuple => Ok(env.with_value(pattern.names[0].0, value.clone())),
            Value::Function(None, items) if items.len() == pattern.names.len() => {
                let names = pattern.names.iter().zip(items.iter());
                Ok(names.fold(env.clone(), |env, ((name, _), item)| env.with_value(*name, item.clone())))
            }
            _ => self.mistyped(value, &format!("a tuple of {}", pattern.names.len()), span),
        }
    }

    pub(super) fn binding(
        &mut self,
        binder: Binder,
        patterns: &'p [Pattern],
        term: &'p Term,
        env: &Env<'p>,
    ) -> Outcome<Value> {
        let (mut all, body) = (self.assignments(patterns, term, env)?, term.body());
        let (mut domain, mut values, mut size) = (Vec::new(), Vec::new(), 0);
        while let Some(env) = all.next(self, env)? {
            match binder {
                Binder::Image | Binder::Function => {
                    let value = self.eval(body, &env)?;
                    size += value.size();
                    values.push(value);
                    domain.extend((binder == Binder::Function).then(|| all.key()));
                }
                _ if self.truth(body, &env)? == (binder == Binder::All) => {}
                Binder::Filter => values.push(all.key()),
                Binder::Choose => return Ok(all.key()),
                Binder::All | Binder::Exists => return Ok(Value::Bool(binder == Binder::Exists)),
            }
            if size > limits::VALUE_SIZE {
                return too_large(term.span);
            }
        }
        Ok(match binder {
            Binder::All | Binder::Exists => Value::Bool(binder == Binder::All),
            Binder::Filter | Binder::Image => Value::set(values),
            Binder::Function => Value::Function(keys(Items::new(domain)), Items::new(values)),
            Binder::Choose => {
                let set = self.eval(&term.parts[0], env)?;
                let message = format!("`CHOOSE` can find nothing that fits in {}", self.words.quote(&set));
                return fault(term.span, message, "first test with `\\E` that there is such an element");
            }
        })
    }

    pub(super) fn index(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        if let Some((place, is_primed)) = self.place(term, env)? {
            return self.read(place, is_primed, term.span);
        }
        let (base, key) = (&term.parts[0], self.eval(&term.parts[1], env)?);
        if matches!(base.op, Op::Global(_) | Op::Local(_))
            && let (Term { op: Op::Pointwise, parts, .. }, inner) = self.unfold(base, env)?
        {
            return self.point(&parts[0], &inner, &key, term.span);
        }
        let function = self.eval(base, env)?;
        if let Some(value) = function.at(&key) {
            return Ok(value.clone());
        }
        match function {
            Value::Function(..) => self.outside(&key, &self.words.quote(&function), term.span),
            _ => self.mistyped(&function, "a function, record or sequence", base.span),
        }
    }

    fn outside<T>(&self, key: &Value, function: &str, span: Span) -> Outcome<T> {
        let message = format!("{} is not in the domain of {function}", self.words.quote(key));
        fault(span, message, "test with `\\in DOMAIN` first; a sequence starts at 1")
    }

    /// One value of a function, whose domain may be infinite.
    fn point(&mut self, function: &'p Term, env: &Env<'p>, key: &Value, span: Span) -> Outcome<Value> {
        let Op::Binding(_, patterns) = &function.op else { unreachable!("it was read as a function") };
        let arguments = match key {
            Value::Function(None, items) if patterns.len() > 1 => &items[..],
            _ => std::slice::from_ref(key),
        };
        let mut inner = env.clone();
        for (at, pattern) in patterns.iter().enumerate() {
            if arguments.len() != patterns.len() || !self.has(&function.parts[at], env, &arguments[at])? {
                return self.outside(key, "this function", span);
            }
            inner = self.bind(pattern, &arguments[at], &inner, span)?;
        }
        if self.points.len() >= MOST_POINTS {
            self.points.clear();
        }
        let call = (std::ptr::from_ref(function), env.identity(), key.clone());
        let memo = self.points.entry(call).or_insert_with(|| (env.clone(), Rc::default())).1.clone();
        self.recall(&memo, function.body(), &inner)
    }

    pub(super) fn except(&mut self, old: Local, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        let mut function = self.eval(&term.parts[0], env)?;
        for [path, new] in term.parts[1..].as_chunks().0 {
            let keys = self.values(&path.parts, env)?;
            function = self.changed(function, &keys, (old, new, env), path.span)?;
        }
        Ok(function)
    }

    /// As TLA+ defines it, a change outside the domain changes nothing.
    pub(super) fn changed(
        &mut self,
        whole: Value,
        path: &[Value],
        (old, new, env): (Local, &'p Term, &Env<'p>),
        span: Span,
    ) -> Outcome<Value> {
        let (mut trail, mut value) = (Vec::new(), whole.clone());
        for key in path {
            let Value::Function(keys, values) = value else {
                return self.mistyped(&value, "a function, record or sequence", span);
            };
            let Some(at) = key_position(&keys, values.len(), key) else {
                self.idle_change = Some((key.clone(), span));
                return Ok(whole);
            };
            self.spend(values.len(), span)?;
            value = values[at].clone();
            trail.push((keys, values.to_vec(), at));
        }
        value = self.eval(new, &env.with_value(old, value))?;
        for (keys, mut values, at) in trail.into_iter().rev() {
            values[at] = value;
            value = Value::Function(keys, Items::new(values));
        }
        Ok(value)
    }
}
