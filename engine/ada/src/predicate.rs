//! A predicate, with its names looked up.

use crate::expr::{Expr, VarId};
use crate::program::TaskId;
use tertium_source::Span;

pub struct Predicate {
    pub name: String,
    pub span: Span,
    pub is_embedded: bool,
    pub test: Test,
}

pub enum Test {
    State(Expr),
    /// With its name in lower case.
    Event(String),
    /// The end of one.
    Rendezvous {
        callers: Vec<TaskId>,
        callees: Vec<Callee>,
        entry: usize,
    },
}

pub struct Callee {
    pub task: TaskId,
    /// The values that its parameters must have.
    pub values: Vec<(VarId, i128)>,
}
