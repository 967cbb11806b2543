//! Invariants, which see dead ends and know nothing of fairness.

use crate::budget::Result;
use crate::ctl::Reading;
use crate::graph::{Graph, Values};
use crate::pointwise::not;
use tertium_algebra::Element;
use tertium_model::Formula;

/// How far an invariant is broken at each node, or by a step that leaves it.
pub fn violations(graph: &Graph, invariant: &Formula, on_steps: bool) -> Result<Values> {
    let algebra = graph.algebra();
    if on_steps {
        let atom = graph.atom(invariant.as_atom().expect("an invariant on steps is one atom"))?;
        let moving = Graph { with_stays: false, ..graph.clone() };
        return moving.leaving(&|node, step| algebra.not(atom.at((node, step))));
    }
    Ok(not(algebra, &Reading { graph: graph.clone(), fair: Vec::new() }.values(invariant)?))
}

pub fn result(graph: &Graph, invariant: &Formula, on_steps: bool) -> Result<Element> {
    let broken = violations(graph, invariant, on_steps)?;
    Ok(graph.algebra().not(graph.join_of_initial(&graph.until(&graph.top(), &broken)?)))
}
