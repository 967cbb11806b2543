//! Invariants, which see dead ends and know nothing of fairness.

use crate::graph::{Graph, Values};
use crate::pointwise::not;
use tertium_algebra::Element;
use tertium_model::Formula;

/// How far an invariant is broken at each node, or by a step that leaves it. `states` maps nodes to states.
pub fn violations(graph: &Graph, states: &[usize], invariant: &Formula, on_steps: bool) -> Values {
    let (space, algebra) = (graph.space, graph.algebra());
    let atom = invariant.as_atom().expect("an invariant has no temporal operator");
    if on_steps {
        let broken = not(algebra, &graph.on_edges(atom));
        return graph.leaving(|index, edge| if edge.step.stays { algebra.bottom() } else { broken[index] });
    }
    let values = space.in_states(atom);
    states.iter().map(|&state| algebra.not(values[state])).collect()
}

/// The graph must be that of the model's states.
pub fn result(graph: &Graph, invariant: &Formula, on_steps: bool) -> Element {
    let broken = violations(graph, &Vec::from_iter(0..graph.size), invariant, on_steps);
    graph.algebra().not(graph.join_of_initial(&graph.until(&graph.top(), broken)))
}
