//! Counterexamples and witnesses.

mod chain;
mod explain;
mod lasso;
mod search;
mod trail;

pub use explain::Explainer;
pub use search::Effort;
pub use trail::{Trail, with_derived, without_inputs};

use tertium_algebra::Element;
use tertium_model::{ActionId, Valuation, Value, VarId};
use tertium_source::Span;

/// A path of the model. Its lists of values are indexed by variable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// A state also holds the inputs of the step that leaves it.
    pub states: Vec<Vec<Value>>,
    pub moves: Vec<Move>,
    /// The index of the state that follows the last one.
    pub loop_start: Option<usize>,
    /// The index of the state that meets the goal of the outermost until.
    pub arrival: Option<usize>,
    pub remarks: Vec<Remark>,
    /// Variables with no bearing on the result, whose values cost too much to find and mean nothing here.
    /// In ascending order.
    pub omitted: Vec<VarId>,
    /// Whether a search for the shortest way was given up as too costly.
    pub has_detour: bool,
}

impl Path {
    pub fn after(&self, state: usize) -> Option<usize> {
        if state + 1 < self.states.len() { Some(state + 1) } else { self.loop_start }
    }

    /// A state with the step that leaves it, if there is one.
    pub fn valuation(&self, state: usize) -> Valuation<'_> {
        let (current, next) = (&self.states[state], &self.states[self.after(state).unwrap_or(state)]);
        Valuation { current, next, action: self.moves.get(state).and_then(|step| step.action) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// `None` for staying at a dead end.
    pub action: Option<ActionId>,
    pub weight: Element,
}

/// The value that a part of the property has in one state of the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remark {
    pub state: usize,
    pub subformula: Span,
    pub value: Element,
    /// Whether it has that value in every later state too.
    pub for_ever: bool,
}
