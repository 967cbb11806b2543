//! The tasks of an Ada program.

use crate::Location;
use serde::{Deserialize, Serialize};

/// What a state has in place of the value of a variable that will not be read before it is assigned again.
pub const DEAD_VALUE: &str = "–";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Automaton {
    /// A state gives the name of a place under this name.
    pub task: String,
    /// It starts at the first.
    pub places: Vec<Station>,
    pub arcs: Vec<Arc>,
}

/// Where a task can be between two steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Station {
    pub name: String,
    /// The statement that comes next.
    pub location: Location,
    /// Whether the task has completed here, or has a `terminate` alternative.
    pub may_end: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arc {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// Whether it is taken together with another task.
    pub is_joint: bool,
}

/// One task's share of a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub task: String,
    pub location: Location,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rendezvous {
    pub entry: String,
    pub phase: Phase,
}

/// An `accept` with a body takes a step to start and another to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Whole,
    Start,
    End,
}
