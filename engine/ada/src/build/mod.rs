//! From a program's tree to its automata. Procedures are inlined, and each statement becomes a step.

mod aggregates;
mod attributes;
mod checks;
mod conditional;
mod declare;
mod flow;
mod functions;
mod library;
mod loops;
mod main_procedure;
mod operators;
mod output;
mod paths;
mod predicates;
mod procedures;
mod rendezvous;
mod scope;
mod select;
mod sharing;
mod statements;
mod tasks;
mod types;
mod values;

pub use library::PREDEFINED;

use crate::expr::{Expr, VarId};
use crate::limits;
use crate::predicate::Predicate;
use crate::program::{Check, Program, TaskId};
use crate::pulse::Pulse;
use crate::query::Query;
use crate::syntax::tokens::one_line;
use crate::syntax::tree::{Declaration, Subprogram};
use flow::{Draft, Frame};
use rustc_hash::{FxHashMap, FxHashSet};
use scope::{Scope, ScopeId};
use tasks::{Instance, TaskType};
use tertium_source::{Diagnostic, FileId, Sources, Span};

/// The most characters of a statement that a step is named by.
const LONGEST_LABEL: usize = 60;

/// There is no result. The reason is recorded elsewhere.
#[derive(Clone, Copy)]
struct Failed;

type Checked<T> = Result<T, Failed>;

/// How a statement is translated can depend on other tasks. A first pass finds out, for the second.
#[derive(Clone, Default)]
struct Survey {
    /// Those that one task writes and another uses. They are declared first, so both passes number them alike.
    shared: FxHashSet<VarId>,
    /// By the place of the entry's declaration.
    entries: FxHashMap<Span, EntryUse>,
    /// The loops whose counter is an index, by the place of its name.
    indexing_loops: FxHashSet<Span>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct EntryUse {
    is_accepted_at_once: bool,
    has_body: bool,
    /// Whether the acceptor has an `else` or a `delay`, and so can tell if a caller has arrived.
    acceptor_polls: bool,
    caller_polls: bool,
}

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    /// In the main procedure or a package, before any task runs.
    Outer,
    Task,
    /// In a block or a procedure, where it is made anew each time.
    Inner,
    Function,
}

struct Builder<'a> {
    sources: &'a Sources,
    file: FileId,
    pulse: &'a Pulse<'a>,
    known: Survey,
    found: Survey,
    program: Program,
    errors: Vec<Diagnostic>,
    size: usize,
    nesting: usize,

    scopes: Vec<Scope<'a>>,
    scope: ScopeId,
    level: Level,
    /// What the names of new variables start with.
    prefix: String,
    task_types: Vec<TaskType<'a>>,
    /// For each task.
    instances: Vec<Instance>,
    subprograms: Vec<(&'a Subprogram<'a>, ScopeId)>,
    /// The subprograms that are being inlined.
    calling: Vec<usize>,
    events: FxHashSet<String>,

    /// Whether a task can have run by now. Until then, every variable has its initial value.
    has_started: bool,
    task: TaskId,
    drafts: Vec<Draft>,
    /// The empty node that the next statement fills.
    here: usize,
    frames: Vec<Frame>,
    /// Those of the expressions so far, which the next step makes.
    checks: Vec<Check>,
    /// Where the present expression is computed at all, as after `and then`.
    premise: Expr,
    /// Whether nothing depends on the value of the present expression.
    is_ignoring: bool,
    /// The loops' counters, with the places of their names.
    counters: FxHashMap<VarId, Span>,
    /// How many times the unrolled loops around the present statement repeat it.
    copies: usize,
    /// The entries whose `accept` is around the present statement.
    accepting: Vec<usize>,
}

pub fn build(
    units: &[Declaration],
    query: &Query,
    sources: &Sources,
    file: FileId,
    pulse: &Pulse,
) -> Result<(Program, Vec<Predicate>), Vec<Diagnostic>> {
    let pass = |known: &Survey| {
        let mut builder = Builder::new(sources, file, known.clone(), pulse);
        builder.add_program(units);
        if builder.errors.is_empty() { Ok(builder) } else { Err(builder.errors) }
    };
    let survey = pass(&Survey::default())?.found;
    let mut last = pass(&survey)?;
    // Unrolling a loop or reading a shared variable can change whether the body of an `accept` takes a step.
    if last.found.entries != survey.entries {
        last = pass(&Survey { entries: last.found.entries, ..survey })?;
    }
    let predicates = query.predicates.iter().filter_map(|it| last.predicate(it).ok()).collect();
    if last.errors.is_empty() { Ok((last.program, predicates)) } else { Err(last.errors) }
}

impl<'a> Builder<'a> {
    fn new(sources: &'a Sources, file: FileId, known: Survey, pulse: &'a Pulse<'a>) -> Builder<'a> {
        let mut builder = Builder {
            sources,
            file,
            pulse,
            known,
            found: Survey::default(),
            program: Program::default(),
            errors: Vec::new(),
            size: 0,
            nesting: 0,
            scopes: vec![Scope::default()],
            scope: 0,
            level: Level::Outer,
            prefix: String::new(),
            task_types: Vec::new(),
            instances: Vec::new(),
            subprograms: Vec::new(),
            calling: Vec::new(),
            events: FxHashSet::default(),
            has_started: false,
            task: 0,
            drafts: Vec::new(),
            here: 0,
            frames: Vec::new(),
            checks: Vec::new(),
            premise: Expr::truth(true),
            is_ignoring: false,
            counters: FxHashMap::default(),
            copies: 1,
            accepting: Vec::new(),
        };
        builder.add_library();
        builder
    }

    /// A text is translated once for each task and call, but each place in it is blamed only once.
    fn fail<T>(&mut self, error: Diagnostic) -> Checked<T> {
        if !self.is_exhausted() && self.errors.iter().all(|known| known.span != error.span) {
            self.errors.push(error);
        }
        Err(Failed)
    }

    fn refuse<T>(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
        self.fail(Diagnostic::error(span, message).hint(hint))
    }

    fn is_exhausted(&self) -> bool {
        self.size > limits::EXPANDED_SIZE || self.errors.len() > tertium_syntax::limits::ERRORS
    }

    /// Counts work, so that a short text cannot expand without end.
    fn spend(&mut self, amount: usize, span: Span) -> Checked<()> {
        if self.size.saturating_add(amount) > limits::EXPANDED_SIZE {
            return self.too_many(span, limits::EXPANDED_SIZE, "parts once it is written out");
        }
        self.size += amount;
        if let Err(error) = self.pulse.beat(amount, span) {
            _ = self.fail::<()>(*error);
            self.size = usize::MAX;
        }
        if self.is_exhausted() { Err(Failed) } else { Ok(()) }
    }

    /// Refuses the program as too large, and ends all further work on it.
    fn too_many<T>(&mut self, span: Span, limit: usize, things: &str) -> Checked<T> {
        let message = format!("the program has more than {limit} {things}");
        let refusal = self.refuse(span, message, "try fewer tasks, smaller arrays or fewer calls first");
        self.size = usize::MAX;
        refusal
    }

    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.spend(1, span)?;
        // An expression in brackets takes a level for each precedence in it.
        if self.nesting == 2 * limits::NESTING {
            return self.fail(crate::syntax::nested_too_deeply(span));
        }
        self.nesting += 1;
        let outcome = work(self);
        self.nesting -= 1;
        outcome
    }

    fn text(&self, span: Span) -> String {
        let text = self.sources.snippet(span);
        let line = one_line(&text[..text.floor_char_boundary(16 * LONGEST_LABEL)]);
        match line.char_indices().nth(LONGEST_LABEL) {
            Some((cut, _)) => format!("{}…", &line[..cut]),
            None => line,
        }
    }
}
