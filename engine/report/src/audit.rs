//! What the second checker makes of the results.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audit {
    /// How many states it listed, if it could list them all.
    pub states: Option<u32>,
    /// One sentence on which method it used, and why.
    pub summary: String,
    /// One sentence on what it shares with the symbolic checker, and so cannot confirm.
    pub shared: String,
    /// On the model itself. Each property has its own.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub subject: Subject,
    pub audit: Agreement,
    pub method: Option<Method>,
    /// One sentence on how it was confirmed, or why it was not.
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// Whether the model reaches one, and is refused for it.
    UndefinedValue,
    DeadEnd,
    Reachable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Agreement {
    Agrees,
    Unconfirmed,
    /// An internal error: one of the checkers is wrong. The result is withdrawn.
    Disagrees,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// It worked the result out anew, from a list of the states.
    States,
    /// It replayed a trace that leaves no other result.
    Trace,
    /// It replayed the whole proof.
    Proof,
}
