//! Evaluates terms in one state at a time, as TLC does, and notes which parts of the state it reads.

mod actions;
mod binders;
mod env;
mod logic;
mod operators;
mod sets;
mod state;
mod title;

pub use actions::{Task, Todo};
pub use env::{Closure, Env};
pub use state::{Slot, Store};
pub use title::Title;

use crate::layout::Layout;
use crate::limits;
use crate::link::Program;
use crate::link::term::{Level, Op, Term};
use crate::value::{Items, Value, Words};
use env::{Meaning, Memo, Remembered};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use tertium_source::{Diagnostic, Span};

pub enum Halt {
    /// It matters only if the state can be reached.
    Fault(Box<Diagnostic>),
    /// A place that is split into cells is given a value of another shape.
    Reshape(usize),
    /// A limit is passed, or the host has asked to stop.
    Limit(Box<Diagnostic>),
}

pub type Outcome<T> = Result<T, Halt>;

#[cold]
pub fn fault<T>(span: Span, message: impl Into<String>, hint: &str) -> Outcome<T> {
    Err(Halt::Fault(Diagnostic::error(span, message).hint(hint).into()))
}

pub struct Evaluator<'p> {
    pub program: &'p Program,
    pub words: Words,
    pub layout: Rc<Layout>,
    pub store: Store,
    /// Whether variables mean their next values. They do in the initial condition, which gives them theirs.
    is_primed: bool,
    /// The most that has been read since this was last reset.
    level: Level,
    globals: Rc<[Memo]>,
    /// By a function, its environment and its argument. Keeping the environment keeps its identity unique.
    points: FxHashMap<(*const Term, usize, Value), (Env<'p>, Rc<Memo>)>,
    depth: usize,
    /// The last key that an `EXCEPT` found outside the domain, and its path.
    pub idle_change: Option<(Value, Span)>,
    pub work: u64,
    next_poll: u64,
    should_stop: &'p dyn Fn() -> bool,
}

/// In units of work: some milliseconds.
const POLL_INTERVAL: u64 = 200_000;

impl<'p> Evaluator<'p> {
    pub fn new(program: &'p Program, should_stop: &'p dyn Fn() -> bool) -> Evaluator<'p> {
        let layout = Rc::new(Layout::whole(&program.variables));
        Evaluator {
            program,
            words: program.words.clone(),
            store: Store::new(&layout),
            layout,
            is_primed: false,
            level: Level::Constant,
            globals: program.globals.iter().map(|_| Memo::default()).collect(),
            points: FxHashMap::default(),
            depth: 0,
            idle_change: None,
            work: 0,
            next_poll: POLL_INTERVAL,
            should_stop,
        }
    }

    #[inline]
    pub fn spend(&mut self, amount: usize, span: Span) -> Outcome<()> {
        self.work += amount as u64;
        if self.work < self.next_poll { Ok(()) } else { self.poll(span) }
    }

    #[cold]
    fn poll(&mut self, span: Span) -> Outcome<()> {
        let message = match () {
            () if self.work > limits::WORK => {
                format!("working this out takes more than {} steps", limits::WORK)
            }
            () if (self.should_stop)() => "reading was stopped here".into(),
            () => {
                self.next_poll = self.work + POLL_INTERVAL;
                return Ok(());
            }
        };
        Err(Halt::Limit(Diagnostic::error(span, message).hint("try smaller constants first").into()))
    }

    pub fn eval(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        if let Op::Constant(value) = &term.op {
            return Ok(value.clone());
        }
        self.descend(term, env)?;
        let value = self.value_of(term, env);
        self.depth -= 1;
        match value {
            Ok(value) if value.size() > limits::VALUE_SIZE => sets::too_large(term.span),
            Ok(value) if value.depth() > limits::VALUE_DEPTH => {
                too_deep(term.span, "a value", limits::VALUE_DEPTH)
            }
            other => other,
        }
    }

    /// Unless this fails, the caller takes one from the depth when it is done.
    fn descend(&mut self, term: &Term, env: &Env) -> Outcome<()> {
        self.spend(1, term.span)?;
        if self.depth.max(env.depth()) >= limits::DEPTH {
            return too_deep(term.span, "the evaluation", limits::DEPTH);
        }
        self.depth += 1;
        Ok(())
    }

    fn value_of(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        match &term.op {
            Op::Constant(value) => Ok(value.clone()),
            &Op::Variable(index) => self.read(self.layout.roots[index], self.is_primed, term.span),
            &Op::Global(index) if term.parts.is_empty() => {
                self.recall(&self.globals.clone()[index], self.program.body(index), &Env::default())
            }
            &Op::Local(name) if term.parts.is_empty() => match env.find(name) {
                (Meaning::Value(value), _) => Ok(value.clone()),
                (Meaning::Term(term, written_in, memo), own) => {
                    self.recall(memo, term, written_in.as_ref().unwrap_or(own))
                }
            },
            Op::Global(_) | Op::Local(_) | Op::Let(_) => match self.enter(term, env)? {
                Some((body, env)) => self.eval(body, &env),
                None => not_an_operator(term.span),
            },
            Op::Pointwise => self.eval(term.body(), env),
            Op::Binding(binder, patterns) => self.binding(*binder, patterns, term, env),
            Op::Record(keys) => Ok(Value::Function(keys.clone(), Items::new(self.values(&term.parts, env)?))),
            Op::RecordSet(keys) => self.functions(keys, &term.parts, term.span, env),
            &Op::Except(old) => self.except(old, term, env),
            &Op::Builtin(builtin) => self.builtin(builtin, term, env),
            Op::Lambda(_) => {
                fault(term.span, "this operator is used without its arguments", "give them in round brackets")
            }
            Op::Placeholder(_) => misplaced(term.span),
            Op::Unsupported(message, hint) => fault(term.span, message.clone(), hint),
        }
    }

    /// The value of a definition or argument, which is worked out again only if what it read has changed.
    fn recall(&mut self, memo: &Memo, term: &'p Term, env: &Env<'p>) -> Outcome<Value> {
        if let Some(known) = &*memo.borrow()
            && (known.level == Level::Constant
                || (known.moment, known.is_primed) == (self.store.moment(known.level), self.is_primed))
        {
            self.level = self.level.max(known.level);
            return Ok(known.value.clone());
        }
        let outer = std::mem::take(&mut self.level);
        let value = self.eval(term, env);
        let level = self.level;
        self.level = level.max(outer);
        let (value, moment) = (value?, self.store.moment(level));
        memo.replace(Some(Remembered { value: value.clone(), level, moment, is_primed: self.is_primed }));
        Ok(value)
    }

    /// The body of a definition with its arguments bound, or of a `LET`. Nothing for any other term.
    fn enter(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Option<Closure<'p>>> {
        let mut head = match &term.op {
            Op::Let(names) => {
                let define =
                    |env: Env<'p>, (&name, part)| env.with(name, Meaning::Term(part, None, Memo::default()));
                return Ok(Some((term.body(), names.iter().zip(&term.parts).fold(env.clone(), define))));
            }
            &Op::Global(index) => (self.program.body(index), Env::default()),
            &Op::Local(name) => match env.find(name) {
                (Meaning::Term(body, written_in, _), own) => {
                    (*body, written_in.as_ref().unwrap_or(own).clone())
                }
                (Meaning::Value(_), _) => return Ok(None),
            },
            _ => return Ok(None),
        };
        if !term.parts.is_empty() {
            let argument = |part| Meaning::Term(part, Some(env.clone()), Memo::default());
            head = self.applied(head, term.parts.iter().map(argument).collect(), term.span)?;
        }
        Ok(Some(head))
    }

    fn applied(
        &mut self,
        mut operator: Closure<'p>,
        arguments: Vec<Meaning<'p>>,
        span: Span,
    ) -> Outcome<Closure<'p>> {
        for _ in 0..limits::DEPTH {
            let (term, env) = &operator;
            operator = match &term.op {
                Op::Lambda(names) if names.len() == arguments.len() => {
                    let bind = |env: Env<'p>, (&name, argument)| env.with(name, argument);
                    return Ok((term.body(), names.iter().zip(arguments).fold(env.clone(), bind)));
                }
                _ if term.parts.is_empty()
                    && let Some(inner) = self.enter(term, env)? =>
                {
                    inner
                }
                _ => break,
            };
        }
        not_an_operator(span)
    }

    /// Applies an operator that is given as an argument.
    fn call(&mut self, operator: &'p Term, env: &Env<'p>, arguments: &[&Value]) -> Outcome<Value> {
        let arguments = arguments.iter().map(|&value| Meaning::Value(value.clone())).collect();
        let (body, env) = self.applied((operator, env.clone()), arguments, operator.span)?;
        self.eval(body, &env)
    }

    /// What a term stands for once it is no definition or `LET`.
    pub fn unfold(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Closure<'p>> {
        self.unfold_naming(term, env, &mut None)
    }

    fn values(&mut self, terms: &'p [Term], env: &Env<'p>) -> Outcome<Vec<Value>> {
        let mut values = Vec::with_capacity(terms.len());
        for term in terms {
            values.push(self.eval(term, env)?);
        }
        Ok(values)
    }

    pub fn truth(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<bool> {
        match self.eval(term, env)? {
            Value::Bool(truth) => Ok(truth),
            other => self.mistyped(&other, "`TRUE` or `FALSE`", term.span),
        }
    }

    #[cold]
    fn mistyped<T>(&self, value: &Value, expected: &str, span: Span) -> Outcome<T> {
        let message = format!("expected {expected}, but this can be {}", self.words.quote(value));
        fault(
            span,
            message,
            &format!("that is {}; guard this place, or look at where the value comes from", value.kind()),
        )
    }
}

#[cold]
fn too_deep<T>(span: Span, what: &str, limit: usize) -> Outcome<T> {
    let message = format!("{what} nests more than {limit} levels deep here");
    fault(span, message, "see that each recursion ends, and soon enough")
}

fn not_an_operator<T>(span: Span) -> Outcome<T> {
    fault(
        span,
        "this is not an operator with so many parameters",
        "a function is applied with square brackets",
    )
}

fn misplaced<T>(span: Span) -> Outcome<T> {
    let hint =
        "it belongs in a `PROPERTY`, under nothing but logical operators and quantifiers over constant sets";
    fault(span, "a temporal formula cannot be used here", hint)
}
