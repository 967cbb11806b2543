use crate::{Location, Part, Rendezvous};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Values by name, in the order of their declarations.
pub type State = IndexMap<String, Scalar>;

/// A path through the model, which may end in a loop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub role: TraceRole,
    /// One sentence on what the path shows.
    pub caption: String,
    pub states: Vec<State>,
    /// Step `i` leaves state `i`. With a loop there are as many steps as states, and otherwise one fewer.
    pub steps: Vec<Step>,
    /// The index of the state that follows the last one.
    #[serde(rename = "loop")]
    pub loop_start: Option<usize>,
    pub remarks: Vec<Remark>,
    /// In a reduced trace, the index that each state has in the full one. Step `i` is then the last of those
    /// that lie between two states, and the others change nothing that is shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TraceRole {
    Counterexample,
    Witness,
    DeadEnd,
    UndefinedValue,
    Simulation,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The rule that fired or the process that ran, if the model has such things.
    pub rule: Option<String>,
    pub location: Option<Location>,
    /// The name of an algebra value.
    pub weight: String,
    pub inputs: State,
    /// Whether the path only stays where it is, at a dead end.
    pub stays: bool,
    /// In an Ada program, what each task does. A caller comes before its acceptor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rendezvous: Option<Rendezvous>,
}

/// A few words on one state, such as "`y1` is T".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub state: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    Bool(bool),
    Number(i64),
    /// A symbol, an algebra value, or a number too large for JavaScript to hold exactly.
    Text(String),
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Bool(value) => value.fmt(formatter),
            Scalar::Number(value) => value.fmt(formatter),
            Scalar::Text(value) => value.fmt(formatter),
        }
    }
}
