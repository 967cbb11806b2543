//! Proofs, one level at a time. Every statement gives an exact value in one state.

mod doubts;
mod operator;
mod outline;
mod prover;
mod timeline;
mod whole;

pub use doubts::Doubt;
pub use outline::Outline;
pub use timeline::Row;

use crate::trace::{Move, Path};
use num_bigint::BigUint;
use tertium_algebra::Element;
use tertium_model::Value;
use tertium_report::{Bound, Topic};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub topic: Topic,
    /// By variable.
    pub state: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub node: Node,
    pub value: Element,
}

pub struct Proof {
    /// `None` for the property as a whole.
    pub node: Option<Node>,
    pub value: Element,
    pub reasons: Vec<Reason>,
}

pub struct Reason {
    pub bound: Bound,
    pub value: Element,
    pub basis: Basis,
    pub path: Option<Path>,
    pub timeline: Vec<Row>,
    pub premises: Vec<(Place, Fact)>,
    /// How many premises are left out.
    pub more: BigUint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The values of the variables.
    Atom,
    /// Those of the operands, which settle it without a step.
    Operands,
    /// The weight of the best path that counts, which settles it whatever the operands are.
    FairPaths,
    Path,
    /// One step to each of this many successors.
    Successors(BigUint),
    SomeInitialStates,
    AllInitialStates(BigUint),
    /// A search of all paths, of which the reason's path is only an example.
    AllPaths,
}

pub enum Place {
    Same,
    Initial,
    /// With the inputs of the step, by variable.
    Successor(Move, Vec<Value>),
    OnPath(usize),
}

/// How much of a proof to work out.
#[derive(Clone, Copy)]
pub struct Extent {
    pub successors: usize,
    pub path_states: usize,
}

impl Reason {
    fn new(bound: Bound, value: Element, basis: Basis, premises: Vec<(Place, Fact)>) -> Reason {
        Reason { bound, value, basis, path: None, timeline: Vec::new(), premises, more: BigUint::ZERO }
    }
}
