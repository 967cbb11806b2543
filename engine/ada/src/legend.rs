//! What a model's variables and actions are in the program's own terms.

use tertium_model::{ExprId, VarId};
use tertium_report::{Arc, Rendezvous};
use tertium_source::Span;

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub automata: Vec<Automaton>,
    /// For each action.
    pub moves: Vec<Move>,
    /// All that are defined, used or not.
    pub predicates: Vec<String>,
    /// Where the `.query` file asks for it.
    pub weak_fairness: Option<Span>,
    pub has_terminated: Option<ExprId>,
}

#[derive(Clone, Debug)]
pub struct Automaton {
    pub task: String,
    /// Its values stand for the places, in their order.
    pub counter: VarId,
    /// The variables that are reset where they are dead.
    pub locals: Vec<VarId>,
    pub places: Vec<Place>,
    pub arcs: Vec<Arc>,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    pub span: Span,
    pub may_end: bool,
    /// In ascending order.
    pub live: Vec<VarId>,
    /// What a task that is stuck here waits for. The first whose condition holds applies.
    pub reasons: Vec<(ExprId, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Move {
    /// The automata that take it, the caller first, each with its statement.
    pub parts: Vec<(usize, Span, String)>,
    pub rendezvous: Option<Rendezvous>,
}
