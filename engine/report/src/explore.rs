//! Walking through a model. States are named by their values.

use crate::{State, Step, Trace};
use serde::{Deserialize, Serialize};

/// Asked of an explorer. The properties of its request are the formulas that it watches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exploration {
    /// The steps that leave a state, or with no state, the initial states.
    Choices {
        from: Option<State>,
        /// Values that the target or the inputs must have.
        only: State,
        limit: usize,
    },
    /// The watched formulas' values in a state.
    Watch(State),
    /// A random path, which ends early at a dead end.
    Walk {
        from: Option<State>,
        steps: usize,
        seed: u64,
    },
    /// The reachable states nearest to the initial ones.
    Graph {
        /// If there are any, states that agree on these variables are one node.
        project: Vec<String>,
        limit: usize,
    },
    Variables,
    /// Can take as long as a check.
    Size,
    /// Can take far longer.
    Diameter,
}

/// Each answers the exploration of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Discovery {
    Choices(Choices),
    Watch(Vec<Watched>),
    /// With the watched values in each state.
    Walk(Box<Trace>, Vec<Vec<Watched>>),
    Graph(Graph),
    Variables(Vec<Variable>),
    /// Numbers of states, in decimal.
    Size {
        initial: String,
        reachable: String,
        possible: String,
    },
    /// The most steps that a reachable state lies from the nearest initial one.
    Diameter(u64),
}

/// The name of an algebra value, or nothing if the formula has none in a state, as in LTL.
pub type Watched = Option<String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub listed: Vec<Choice>,
    /// How many there are, in decimal.
    pub total: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// Absent for an initial state.
    pub step: Option<Step>,
    pub state: State,
    pub watched: Vec<Watched>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub state: State,
    pub is_initial: bool,
    /// Whether the limit left out some of its successors.
    pub has_more: bool,
    /// For each watched formula, its values in the states that the node stands for.
    pub watched: Vec<Vec<String>>,
}

/// Numbers are indices into the nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// The name of an algebra value: the join over the steps that the edge stands for.
    pub weight: String,
    pub rules: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// Such as `0..7` or `{idle, busy}`.
    pub domain: String,
    pub is_input: bool,
    pub location: crate::Location,
}
