//! Proofs, one level at a time.

use crate::{Location, State, Step, Trace};
use serde::{Deserialize, Serialize};

/// Why a statement is true. Each premise is a statement that can be proved in turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub statement: Statement,
    /// Together they give both bounds of the value. One that holds of any value is left out.
    pub reasons: Vec<Reason>,
}

/// That something has a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    /// Absent for the property as a whole.
    pub claim: Option<Claim>,
    /// The name of an algebra value.
    pub value: String,
    /// Such as "`AF y1` is false". It leaves out "in this state".
    pub text: String,
    /// Where the subformula is written.
    pub location: Option<Location>,
}

/// Names a node of a proof. It means the same to every session of one request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub topic: Topic,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// A subformula, by its place in a walk from the whole formula, which is 0, to its operands from left
    /// to right. A bounded operator has `elapsed` of its steps behind it.
    Part { part: usize, elapsed: u32 },
    /// A path that counts starts here: `EG true`.
    FairPath,
    /// An invariant holds from here on, on every path.
    Always,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub bound: Bound,
    /// The algebra value that is the bound.
    pub value: String,
    /// One sentence.
    pub text: String,
    /// It starts in the claim's state, or for the whole property in an initial state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<Trace>,
    /// For LTL and for invariants on steps: each subformula along the path, in the order of their numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timeline: Vec<TimelineRow>,
    pub premises: Vec<Premise>,
    /// How many states the question's width left out of the premises, in decimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub more: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    AtLeast,
    AtMost,
    Exactly,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Premise {
    pub place: Place,
    pub statement: Statement,
    /// Present as deep as the question asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Box<Proof>>,
}

/// How a premise's state is related to that of the conclusion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Same,
    Initial,
    /// The weight is that of the whole transition, and the rest is one of its steps.
    Successor(Box<Step>),
    /// An index into the states of the reason's path.
    OnPath(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimelineRow {
    pub text: String,
    /// How many operators enclose it.
    pub depth: usize,
    /// For each state of the path, the name of an algebra value, or nothing where it is undefined.
    pub values: Vec<Option<String>>,
    /// For an atom, the states in which its value causes that of the whole formula.
    pub causes: Vec<usize>,
}
