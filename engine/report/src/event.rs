use crate::{Property, Report};
use serde::{Deserialize, Serialize};

/// What a running check tells its host, ahead of the final report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Everything but the results: sent once the model is read, and again once it is searched for dead ends.
    Outline(Box<Report>),
    /// A result: sent once its value is known, and again whenever it gains a trace or a reply.
    Property { index: usize, property: Box<Property> },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Such as "property 2 of 5: reachable states".
    pub phase: String,
    pub iteration: u32,
    /// Of decision diagrams. An audit has none, and no iterations.
    pub nodes: u32,
}
