//! Where a variable's value may still be read.

use super::{Budget, Watch};
use crate::expr::{Expr, Op, VarId};
use crate::program::{Edge, Move, Offer, Program, Task, TaskId};
use crate::range::Range;
use crate::syntax::tree::Mode;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use tertium_report::Phase;
use tertium_source::Diagnostic;

pub struct Liveness {
    /// For each variable, the task at whose nodes it can be dead. A shared or watched one has none.
    pub keepers: Vec<Option<TaskId>>,
    /// For each task and node, those of its variables that are live, in ascending order.
    pub live: Vec<Vec<Vec<VarId>>>,
}

impl Liveness {
    pub(super) fn of(
        program: &Program,
        watches: &[Watch],
        budget: &mut Budget,
    ) -> Result<Liveness, Vec<Diagnostic>> {
        let variables = program.variables.iter().zip(watches);
        let keepers: Vec<_> =
            variables.map(|(it, &watch)| it.owner.filter(|_| watch != Watch::Always)).collect();
        let mut live = Vec::new();
        for (id, task) in program.tasks.iter().enumerate() {
            let (mut readers, mut arrivals) =
                (BTreeMap::<VarId, Vec<usize>>::new(), vec![Vec::new(); task.nodes.len()]);
            for (at, node) in task.nodes.iter().enumerate() {
                let results = node.edges.iter().flat_map(|edge| results(task, edge, watches));
                for var in node.reads().into_iter().flat_map(Expr::variables).chain(results) {
                    readers.entry(var).or_default().push(at);
                }
                node.edges.iter().for_each(|edge| arrivals[edge.target].push((at, overwritten(task, edge))));
            }
            let mut of_nodes = vec![Vec::new(); task.nodes.len()];
            for (var, mut pending) in readers.into_iter().filter(|&(var, _)| keepers[var] == Some(id)) {
                while let Some(node) = pending.pop() {
                    // It costs memory too, so it counts for more than a visit.
                    budget.spend(8)?;
                    if of_nodes[node].last() != Some(&var) {
                        of_nodes[node].push(var);
                        pending.extend(
                            arrivals[node].iter().filter(|(_, killed)| !killed.contains(&var)).map(|it| it.0),
                        );
                    }
                }
            }
            live.push(of_nodes);
        }
        Ok(Liveness { keepers, live })
    }

    pub fn is_dead(&self, var: VarId, task: TaskId, node: usize) -> bool {
        self.keepers[var] == Some(task) && self.live[task][node].binary_search(&var).is_err()
    }

    pub(super) fn drop_dead_values(&self, program: &mut Program) {
        for (id, task) in program.tasks.iter_mut().enumerate() {
            for Edge { effect, target, .. } in task.nodes.iter_mut().flat_map(|node| &mut node.edges) {
                effect.retain(|assignment| {
                    assignment.targets().iter().any(|&var| !self.is_dead(var, id, *target))
                });
            }
        }
        for (var, variable) in program.variables.iter_mut().enumerate() {
            if variable.owner.is_some_and(|task| self.is_dead(var, task, 0)) {
                variable.initial = Range::EMPTY;
            }
        }
    }
}

/// The parameters that the caller or a predicate reads when this edge ends a rendezvous.
fn results(task: &Task, edge: &Edge, watches: &[Watch]) -> Vec<VarId> {
    let Move::Accept(Offer { entry, phase: Phase::End, .. }) = edge.kind else { return Vec::new() };
    let cells = task.entries[entry]
        .parameters
        .iter()
        .flat_map(|(mode, cells)| cells.iter().map(move |&var| (*mode, var)));
    cells
        .filter(|&(mode, var)| mode != Mode::In || watches[var] == Watch::AtEnd)
        .map(|(_, var)| var)
        .collect()
}

/// The variables that surely get a new value on an edge.
fn overwritten(task: &Task, edge: &Edge) -> FxHashSet<VarId> {
    let parameters = match edge.kind {
        Move::Accept(Offer { entry, phase: Phase::Whole | Phase::Start, .. }) => {
            &task.entries[entry].parameters[..]
        }
        _ => &[],
    };
    let assigned =
        edge.effect.iter().filter_map(|it| if let Op::Var(var) = it.place.op { Some(var) } else { None });
    parameters.iter().flat_map(|(_, cells)| cells).copied().chain(assigned).collect()
}
