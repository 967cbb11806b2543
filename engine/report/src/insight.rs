//! What can be found out about a property beyond its value.

use crate::{Claim, Limit, Location, Proof, State, Step, Trace};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Asked of a session, about one property that has its result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Proof {
        /// Absent for the property as a whole.
        claim: Option<Claim>,
        /// The most successors or states of a path that one reason lists.
        width: usize,
        /// How many levels of premises come with their own proofs.
        depth: usize,
    },
    Doubts,
    Vacuity,
    Blame,
    Influence,
    Reduced,
}

/// Each answers the question of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Proof(Box<Proof>),
    Doubts(Vec<Doubt>),
    Vacuity(Box<Vacuity>),
    Blame(Blame),
    Influence(Influence),
    /// The property's traces in their order, with only what it mentions.
    Reduced(Vec<Trace>),
}

/// Why a question has no reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// One sentence.
    pub message: String,
    pub limit: Option<Limit>,
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Refusal {
        Refusal {
            message: format!("There was not enough {} to find that out.", limit.resource()),
            limit: Some(limit),
        }
    }
}

/// A label or transition whose value lies between top and bottom, and puts the property's there too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    /// Such as "`ready` is M" or "the step of `retry` has the weight M".
    pub text: String,
    pub value: String,
    pub location: Option<Location>,
    pub state: State,
    /// For a transition, the step and the state that it leads to.
    pub transition: Option<(Step, State)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vacuity {
    /// One sentence.
    pub summary: String,
    /// The largest subformulas that can each be replaced by anything, with no effect on the value.
    pub parts: Vec<Excerpt>,
    /// If there are none: a path on which the property has something to do.
    pub witness: Option<Trace>,
}

/// A part of a property.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    /// Where it starts in the property's `text`, in UTF-8 bytes.
    pub offset: usize,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blame {
    /// All of the below, in sentences.
    pub summary: Vec<String>,
    /// The rules that every violating path needs. Absent if there is no such path.
    pub violating: Option<Vec<Rule>>,
    /// Likewise for the paths that satisfy the property.
    pub satisfying: Option<Vec<Rule>>,
    /// The first state of the property's `trace` from which the failure cannot be avoided.
    pub unavoidable_from: Option<usize>,
}

/// A rule, a process, an arm of a `case`, an alternative in `TRANS` or an edge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    pub name: String,
    pub location: Location,
}

/// What a property reads, the rules that set those variables, what they read, and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Influence {
    pub variables: Vec<String>,
    pub rules: Vec<Rule>,
}

/// One way to make a query hold: a formula for each placeholder, by its name without the `?`.
pub type Solution = IndexMap<String, Filling>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filling {
    pub formula: String,
    /// Exactly those that meet the formula.
    pub valuations: Vec<State>,
}
