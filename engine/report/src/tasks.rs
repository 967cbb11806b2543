//! The tasks of an Ada program.

use crate::{Location, Scalar};
use serde::{Deserialize, Serialize};

/// Only a state in which the program has ended properly has an entry of this name, which is true.
pub const TERMINATED: &str = "(terminated)";
const DEAD: &str = "–";

impl Scalar {
    /// What a state shows for a variable that will not be read before it is assigned again. The model has reset that
    /// variable to the first value of its domain.
    pub fn dead() -> Scalar {
        Scalar::Text(DEAD.into())
    }

    pub fn is_dead(&self) -> bool {
        matches!(self, Scalar::Text(text) if text == DEAD)
    }
}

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
