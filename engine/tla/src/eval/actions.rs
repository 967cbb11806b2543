//! Finds the steps of an action as TLC does: from left to right, the first `x' = e`, `x' \in S` or
//! `UNCHANGED x` gives `x'` its value, and later ones test it.

use super::sets::too_large;
use super::{Closure, Env, Evaluator, Outcome, Slot, Title, fault};
use crate::limits;
use crate::link::term::{Builtin, Level, Local, Op, Term};
use crate::syntax::tree::Binder;
use crate::value::Value;

#[derive(Clone)]
pub enum Task<'p> {
    /// The flag says whether the definitions in it can name the step.
    Take(Closure<'p>, bool),
    Keep(Closure<'p>),
    Change(Closure<'p>),
}

/// The last task comes first.
pub type Todo<'p> = Vec<Task<'p>>;

struct Branch<'p> {
    todo: Todo<'p>,
    next: Vec<Slot>,
    title: Option<Title<'p>>,
}

/// Is told of each step, which is then in the store, and says whether to look for more.
pub type Found<'f, 'p> = &'f mut dyn FnMut(&mut Evaluator<'p>, Option<Title<'p>>) -> Outcome<bool>;

impl<'p> Evaluator<'p> {
    /// The same for an initial condition, whose variables are not primed.
    pub fn starts(&mut self, todo: Todo<'p>, found: Found<'_, 'p>) -> Outcome<()> {
        self.store.look_at(&[]);
        self.primed(Default::default(), |this| this.steps(todo, None, found))
    }

    pub fn steps(&mut self, todo: Todo<'p>, title: Option<Title<'p>>, found: Found<'_, 'p>) -> Outcome<()> {
        let mut branches = vec![Branch { todo, next: vec![Slot::Open; self.layout.cells.len()], title }];
        'branches: while let Some(Branch { mut todo, next, mut title }) = branches.pop() {
            *self.store.next_mut() = next;
            while let Some(task) = todo.pop() {
                let mut forks = Vec::new();
                let goes_on = match task {
                    Task::Take((term, env), is_naming) => {
                        let mut unnamed = None;
                        let title = if is_naming { &mut title } else { &mut unnamed };
                        self.take(term, &env, title, &mut todo, &mut forks)?
                    }
                    Task::Keep((term, env)) => self.keep_all(term, &env)?,
                    Task::Change((term, env)) => self.can_change(term, &env)?,
                };
                for Branch { todo: first, next, title: own } in forks.into_iter().rev() {
                    self.work += todo.len() as u64;
                    branches.push(Branch {
                        todo: [&todo[..], &first].concat(),
                        next,
                        title: own.or(title.clone()),
                    });
                }
                if !goes_on {
                    continue 'branches;
                }
            }
            if !found(self, title)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether this branch goes on. If it does not, others may take its place.
    fn take(
        &mut self,
        written: &'p Term,
        outer: &Env<'p>,
        title: &mut Option<Title<'p>>,
        todo: &mut Todo<'p>,
        forks: &mut Vec<Branch<'p>>,
    ) -> Outcome<bool> {
        use Builtin::*;
        let settles = if self.is_primed { Level::State } else { Level::Action };
        if outer.level_of(written) < settles {
            return self.truth(written, outer);
        }
        let (term, env) = self.unfold_naming(written, outer, title)?;
        self.spend(1, term.span)?;
        if todo.len() > limits::VALUE_SIZE {
            return too_large(term.span);
        }
        let (parts, is_naming) = (&term.parts, title.is_some());
        let task = |term, is_naming| Task::Take((term, env.clone()), is_naming);
        let mut fork = |this: &mut Self, todo, title| {
            forks.push(Branch { todo, next: this.store.next().to_vec(), title });
            let size = forks.len() * (1 + this.store.next().len() / 4);
            if size > limits::VALUE_SIZE {
                too_large(term.span)
            } else {
                this.spend(size / forks.len(), term.span)
            }
        };
        match &term.op {
            Op::Builtin(And | Or) if parts.len() == 1 => todo.push(task(&parts[0], is_naming)),
            Op::Builtin(And) => {
                let is_alone = parts.iter().filter(|part| env.level_of(part) >= settles).count() == 1;
                let names = is_alone && title.as_ref().is_some_and(|title| title.is_open);
                todo.extend(parts.iter().rev().map(|part| task(part, names)));
            }
            Op::Builtin(Or) => {
                for part in parts {
                    fork(self, vec![task(part, is_naming)], Title::branch(title, []))?;
                }
                return Ok(false);
            }
            Op::Binding(binder @ (Binder::Exists | Binder::All), patterns) => {
                let (mut all, mut each) = (self.assignments(patterns, term, &env)?, Vec::new());
                while let Some(env) = all.next(self, &env)? {
                    let task = Task::Take((term.body(), env), is_naming && *binder == Binder::Exists);
                    match binder {
                        Binder::Exists => fork(self, vec![task], Title::branch(title, all.values()))?,
                        _ if each.len() > limits::VALUE_SIZE => return too_large(term.span),
                        _ => each.push(task),
                    }
                }
                todo.extend(each.into_iter().rev());
                return Ok(*binder == Binder::All);
            }
            Op::Builtin(If | Case) => todo.push(task(self.arm(term, &env)?, is_naming)),
            Op::Builtin(Implies) => todo.extend(self.truth(&parts[0], &env)?.then(|| task(&parts[1], false))),
            Op::Builtin(Unchanged) => return self.keep_all(&parts[0], &env),
            Op::Builtin(AngleAction) => {
                todo.extend([Task::Change((&parts[1], env.clone())), task(&parts[0], is_naming)])
            }
            Op::Builtin(BoxAction) => {
                fork(self, vec![task(&parts[0], is_naming)], None)?;
                fork(self, vec![Task::Keep((&parts[1], env.clone()))], None)?;
                return Ok(false);
            }
            Op::Builtin(Equal) if let Some(place) = self.open_place(&parts[0], &env)? => {
                self.assign(place, &parts[1], &env)?
            }
            Op::Builtin(kind @ (In | Subset)) if let Some(place) = self.open_place(&parts[0], &env)? => {
                let set = self.set(&parts[1], &env)?;
                let choices = if *kind == In { set } else { self.subsets(&set, term.span)? };
                for value in choices.iter() {
                    self.write(place, value)?;
                    fork(self, Vec::new(), None)?;
                }
                return Ok(false);
            }
            _ => return self.truth(term, &env),
        }
        Ok(true)
    }

    /// The place of `x'`, if the term is that and it has no value yet.
    fn open_place(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Option<usize>> {
        let place = self.place(term, env)?;
        let is_open = |&(place, is_primed): &(usize, bool)| {
            is_primed
                && self.layout.roots.contains(&place)
                && self.store.next()[self.layout.places[place].cells.start] == Slot::Open
        };
        Ok(place.filter(is_open).map(|(place, _)| place))
    }

    fn keep_all(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<bool> {
        self.primed(term.span, |_| Ok(()))?;
        for (term, env) in self.components(term, env)? {
            match self.open_variable(term) {
                Some(place) => self.keep(place),
                None if self.is_unchanged(term, &env)? => {}
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    fn open_variable(&self, term: &Term) -> Option<usize> {
        let Op::Variable(index) = term.op else { return None };
        Some(self.layout.roots[index])
            .filter(|&place| self.store.next()[self.layout.places[place].cells.start] == Slot::Open)
    }

    /// A variable that the step leaves open can.
    fn can_change(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<bool> {
        for (term, env) in self.components(term, env)? {
            if self.open_variable(term).is_some() || !self.is_unchanged(term, &env)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads no more of the old value than the new one depends on.
    fn assign(&mut self, place: usize, written: &'p Term, outer: &Env<'p>) -> Outcome<()> {
        let (mut term, mut env) = self.unfold(written, outer)?;
        for _ in 0..limits::NESTING {
            if matches!(term.builtin(), Some(Builtin::If | Builtin::Case)) {
                let arm = self.arm(term, &env)?;
                (term, env) = self.unfold(arm, &env)?;
            } else {
                break;
            }
        }
        let source = if let Op::Except(_) = term.op { &term.parts[0] } else { term };
        if self.place(source, &env)? != Some((place, false)) {
            let value = self.eval(term, &env)?;
            return self.write(place, &value);
        }
        self.keep(place);
        if let Op::Except(old) = term.op {
            for [path, new] in term.parts[1..].as_chunks().0 {
                self.patch(place, path, (old, new, &env))?;
            }
        }
        Ok(())
    }

    fn patch(
        &mut self,
        mut place: usize,
        path: &'p Term,
        (old, new, env): (Local, &'p Term, &Env<'p>),
    ) -> Outcome<()> {
        let keys = self.values(&path.parts, env)?;
        let mut rest = &keys[..];
        while let [key, deeper @ ..] = rest
            && !self.layout.places[place].children.is_empty()
        {
            let Some(child) = self.child(place, key) else {
                self.idle_change = Some((key.clone(), path.span));
                return Ok(());
            };
            (place, rest) = (child, deeper);
        }
        let is_needed = !rest.is_empty() || new.mentions(old);
        let before = if is_needed { self.read(place, true, path.span)? } else { Value::Bool(false) };
        let value = self.changed(before, rest, (old, new, env), path.span)?;
        self.write(place, &value)
    }

    pub(super) fn is_enabled(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<bool> {
        if self.is_primed {
            return fault(
                term.span,
                "`ENABLED` is not supported under a prime or in an initial condition",
                "write the action's guard",
            );
        }
        let (next, level, mut is_enabled) = (self.store.next().to_vec(), self.level, false);
        let outcome =
            self.steps(vec![Task::Take((&term.parts[0], env.clone()), false)], None, &mut |_, _| {
                is_enabled = true;
                Ok(false)
            });
        (*self.store.next_mut(), self.level) = (next, level.max(Level::State));
        outcome.map(|()| is_enabled)
    }
}
