//! Sets. Membership follows the way a set is written, so an infinite or huge one is never listed for it.

use super::{Env, Evaluator, Outcome, fault};
use crate::limits;
use crate::link::term::{Builtin, Op, Term};
use crate::syntax::tree::Binder;
use crate::value::{Items, Keys, Value, keys};
use std::rc::Rc;
use tertium_source::Span;

#[cold]
pub fn too_large<T>(span: Span) -> Outcome<T> {
    let message = format!("this value has more than {} parts", limits::VALUE_SIZE);
    fault(span, message, "try smaller constants; testing with `\\in` needs no list of the set")
}

/// Runs through the ways to pick one element from each set, in ascending order.
pub struct Odometer {
    sets: Vec<Rc<Items>>,
    at: Option<Vec<usize>>,
}

impl Odometer {
    pub fn new(sets: Vec<Rc<Items>>) -> Odometer {
        Odometer { sets, at: None }
    }

    pub fn count(&self) -> usize {
        self.sets.iter().fold(1, |count: usize, set| count.saturating_mul(set.len()))
    }

    /// Moves to the first or next way, and says whether there is one.
    pub fn advance(&mut self) -> bool {
        let Some(at) = &mut self.at else {
            self.at = Some(vec![0; self.sets.len()]);
            return self.count() > 0;
        };
        for (digit, set) in at.iter_mut().zip(&self.sets).rev() {
            *digit = (*digit + 1) % set.len();
            if *digit > 0 {
                return true;
            }
        }
        false
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.sets.iter().zip(self.at.iter().flatten()).map(|(set, &at)| &set[at])
    }
}

impl<'p> Evaluator<'p> {
    pub fn set(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Rc<Items>> {
        match self.eval(term, env)? {
            Value::Set(elements) => Ok(elements),
            other => self.mistyped(&other, "a set", term.span),
        }
    }

    pub(super) fn odometer(&mut self, sets: &'p [Term], env: &Env<'p>) -> Outcome<Odometer> {
        let mut listed = Vec::with_capacity(sets.len());
        for set in sets {
            listed.push(self.set(set, env)?);
        }
        Ok(Odometer::new(listed))
    }

    pub(super) fn has_all(&mut self, set: &'p Term, env: &Env<'p>, values: &[Value]) -> Outcome<bool> {
        for value in values {
            if !self.has(set, env, value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn has(&mut self, set: &'p Term, env: &Env<'p>, value: &Value) -> Outcome<bool> {
        let (form, inner) = self.unfold(set, env)?;
        self.descend(set, env)?;
        let answer = self.has_by_form(form, &inner, value);
        self.depth -= 1;
        answer?.map_or_else(|| Ok(self.set(set, env)?.position(value).is_some()), Ok)
    }

    fn has_by_form(&mut self, set: &'p Term, env: &Env<'p>, value: &Value) -> Outcome<Option<bool>> {
        use Builtin::*;
        let parts = &set.parts;
        Ok(Some(match (&set.op, value) {
            (Op::Builtin(Naturals), _) => matches!(value, Value::Int(0..)),
            (Op::Builtin(Integers), _) => matches!(value, Value::Int(_)),
            (Op::Builtin(Strings), _) => matches!(value, Value::Text(_)),
            (Op::Builtin(Range), Value::Int(number)) => {
                (self.number(&parts[0], env)?..=self.number(&parts[1], env)?).contains(number)
            }
            (Op::Builtin(Union), _) => self.has(&parts[0], env, value)? || self.has(&parts[1], env, value)?,
            (Op::Builtin(kind @ (Intersection | Difference)), _) => {
                self.has(&parts[0], env, value)?
                    && self.has(&parts[1], env, value)? == (*kind == Intersection)
            }
            (Op::Builtin(Subsets), Value::Set(items))
            | (Op::Builtin(Sequences), Value::Function(None, items)) => {
                self.has_all(&parts[0], env, items)?
            }
            (Op::Builtin(Functions), Value::Function(own, values)) => {
                let domain = self.set(&parts[0], env)?;
                domain.len() == values.len()
                    && keys(domain) == *own
                    && self.has_all(&parts[1], env, values)?
            }
            (Op::Builtin(Product), Value::Function(None, values)) => self.each_has(parts, env, values)?,
            (Op::RecordSet(fields), Value::Function(own, values)) => {
                fields == own && self.each_has(parts, env, values)?
            }
            (Op::Builtin(Range | Subsets | Sequences | Functions | Product) | Op::RecordSet(_), _) => false,
            (Op::Binding(Binder::Filter, patterns), _) => {
                self.has(&parts[0], env, value)?
                    && self.truth(&parts[1], &self.bind(&patterns[0], value, env, set.span)?)?
            }
            (Op::Builtin(Flatten), _) => return self.some_has(&parts[0], env, value),
            _ => return Ok(None),
        }))
    }

    fn each_has(&mut self, sets: &'p [Term], env: &Env<'p>, values: &[Value]) -> Outcome<bool> {
        for (set, value) in sets.iter().zip(values) {
            if !self.has(set, env, value)? {
                return Ok(false);
            }
        }
        Ok(sets.len() == values.len())
    }

    /// For `UNION {[1..n -> S] : n \in 0..9}`.
    fn some_has(&mut self, sets: &'p Term, env: &Env<'p>, value: &Value) -> Outcome<Option<bool>> {
        if let (Some(Builtin::Set), [only]) = (sets.builtin(), &sets.parts[..]) {
            return self.has(only, env, value).map(Some);
        }
        let Op::Binding(Binder::Image, patterns) = &sets.op else { return Ok(None) };
        let mut all = self.assignments(patterns, sets, env)?;
        while let Some(env) = all.next(self, env)? {
            if self.has(sets.body(), &env, value)? {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }

    /// All functions that take each key's value from its own set.
    pub(super) fn functions(
        &mut self,
        keys: &Keys,
        sets: &'p [Term],
        span: Span,
        env: &Env<'p>,
    ) -> Outcome<Value> {
        let odometer = self.odometer(sets, env)?;
        self.listed(odometer, span, &|values| Value::Function(keys.clone(), Items::new(values)))
            .map(Value::Set)
    }

    fn listed(
        &mut self,
        mut odometer: Odometer,
        span: Span,
        make: &dyn Fn(Vec<Value>) -> Value,
    ) -> Outcome<Rc<Items>> {
        self.reserve(odometer.count().saturating_mul(odometer.sets.len()), span)?;
        let mut elements = Vec::new();
        while odometer.advance() {
            elements.push(make(odometer.values().cloned().collect()));
        }
        Ok(Items::ascending(elements))
    }

    pub(super) fn subsets(&mut self, set: &Items, span: Span) -> Outcome<Rc<Items>> {
        let choices = Items::new(vec![Value::Bool(false), Value::Bool(true)]);
        self.listed(Odometer::new(vec![choices; set.len()]), span, &|chosen| {
            let taken = set.iter().zip(chosen).filter(|(_, is_in)| *is_in == Value::Bool(true));
            Value::Set(Items::new(taken.map(|(element, _)| element.clone()).collect()))
        })
    }

    /// Comes before a value of so many parts is built.
    pub(super) fn reserve(&mut self, size: usize, span: Span) -> Outcome<()> {
        if size > limits::VALUE_SIZE { too_large(span) } else { self.spend(size, span) }
    }

    pub(super) fn set_operator(&mut self, builtin: Builtin, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        use Builtin::*;
        let (parts, span) = (&term.parts, term.span);
        let first = self.set(&parts[0], env)?;
        self.spend(first.len(), span)?;
        Ok(match builtin {
            Cardinality => Value::Int(first.len() as i64),
            IsFinite => Value::Bool(true),
            Union => {
                let second = self.set(&parts[1], env)?;
                self.spend(second.len(), span)?;
                Value::set([&first[..], &second[..]].concat())
            }
            Intersection | Difference => {
                let mut kept = Vec::new();
                for element in first.iter() {
                    kept.extend(
                        (self.has(&parts[1], env, element)? == (builtin == Intersection))
                            .then(|| element.clone()),
                    );
                }
                Value::Set(Items::new(kept))
            }
            ProperSubset | ProperSuperset => {
                let second = self.set(&parts[1], env)?;
                let (part, whole) = if builtin == ProperSubset { (first, second) } else { (second, first) };
                Value::Bool(part.len() < whole.len() && part.iter().all(|it| whole.position(it).is_some()))
            }
            Subsets => Value::Set(self.subsets(&first, span)?),
            Functions | Permutations => {
                let range = if builtin == Functions { self.set(&parts[1], env)? } else { first.clone() };
                let (odometer, keys) = (Odometer::new(vec![range; first.len()]), keys(first));
                let all =
                    self.listed(odometer, span, &|values| Value::Function(keys.clone(), Items::new(values)))?;
                let is_onto = |function: &&Value| matches!(function, Value::Function(_, it) if (1..it.len()).all(|at| !it[..at].contains(&it[at])));
                Value::set(all.iter().filter(|it| builtin == Functions || is_onto(it)).cloned().collect())
            }
            _ => {
                let mut elements = Vec::new();
                for set in first.iter() {
                    let Value::Set(set) = set else {
                        return self.mistyped(set, "a set in this set", parts[0].span);
                    };
                    elements.extend_from_slice(set);
                }
                self.spend(elements.len(), span)?;
                Value::set(elements)
            }
        })
    }
}
