//! What the local names stand for. An argument is evaluated where it is used, since it may be primed there.

use crate::link::term::{Builtin, Level, Local, Op, Term};
use crate::value::Value;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Env<'p>(Option<Rc<Frame<'p>>>);

struct Frame<'p> {
    name: Local,
    meaning: Meaning<'p>,
    outer: Env<'p>,
    /// What the arguments make the level of its meaning.
    own_level: Level,
    /// The highest level of an argument in here.
    level: Level,
    /// The longest chain of frames that this one keeps alive.
    depth: usize,
}

pub enum Meaning<'p> {
    Value(Value),
    /// A definition of a `LET` has no environment but the one that it starts.
    Term(&'p Term, Option<Env<'p>>, Memo),
}

pub type Memo = RefCell<Option<Remembered>>;

#[derive(Clone)]
pub struct Remembered {
    pub value: Value,
    /// What it has read, and when.
    pub level: Level,
    pub moment: u64,
    pub is_primed: bool,
}

/// A term where it is written.
pub type Closure<'p> = (&'p Term, Env<'p>);

impl<'p> Env<'p> {
    pub fn with(&self, name: Local, meaning: Meaning<'p>) -> Env<'p> {
        let (own_level, depth) = match &meaning {
            Meaning::Term(term, Some(env), _) => (env.level_of(term), env.depth()),
            Meaning::Term(term, None, _) => (self.level_of_arguments(term), 0),
            Meaning::Value(_) => (Level::Constant, 0),
        };
        let (level, depth) = (own_level.max(self.level()), depth.max(self.depth()) + 1);
        Env(Some(Rc::new(Frame { name, meaning, outer: self.clone(), own_level, level, depth })))
    }

    pub fn with_value(&self, name: Local, value: Value) -> Env<'p> {
        self.with(name, Meaning::Value(value))
    }

    /// With the environment that the name starts.
    pub fn find(&self, name: Local) -> (&Meaning<'p>, &Env<'p>) {
        let mut env = self;
        loop {
            let frame = env.0.as_ref().expect("names are resolved");
            if frame.name == name {
                return (&frame.meaning, env);
            }
            env = &frame.outer;
        }
    }

    fn level(&self) -> Level {
        self.0.as_ref().map_or(Level::Constant, |frame| frame.level)
    }

    /// At least the true level.
    pub fn level_of(&self, term: &Term) -> Level {
        match term.op {
            Op::Constant(_) => Level::Constant,
            Op::Local(name) if matches!(self.find(name).0, Meaning::Value(_)) => Level::Constant,
            _ => term.level.get().max(self.level_of_arguments(term)),
        }
    }

    /// It takes a look at the term only where an argument is an action, which must not make all else one.
    fn level_of_arguments(&self, term: &Term) -> Level {
        let own = match term.op {
            _ if self.level() < Level::Action => return self.level(),
            Op::Builtin(Builtin::Enabled) => return Level::State,
            Op::Local(name) => std::iter::successors(self.0.as_ref(), |frame| frame.outer.0.as_ref())
                .find(|frame| frame.name == name)
                .map_or(Level::Constant, |frame| frame.own_level),
            _ => Level::Constant,
        };
        term.parts.iter().map(|part| self.level_of_arguments(part)).fold(own, Level::max)
    }

    pub fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |frame| Rc::as_ptr(frame).addr())
    }

    pub fn depth(&self) -> usize {
        self.0.as_ref().map_or(0, |frame| frame.depth)
    }
}
