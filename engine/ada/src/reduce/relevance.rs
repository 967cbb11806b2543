//! Which variables bear on a step, a check or a property.

use super::Watch;
use crate::expr::{Expr, Op, VarId};
use crate::program::{Assignment, Edge, Program};

/// Drops the assignments to all others.
pub(super) fn slice(program: &mut Program, watches: &[Watch]) -> Vec<bool> {
    let mut pending: Vec<VarId> = (0..watches.len()).filter(|&var| watches[var] != Watch::Never).collect();
    let (mut assignments, mut setters) = (Vec::new(), vec![Vec::new(); watches.len()]);
    for node in program.tasks.iter().flat_map(|task| &task.nodes) {
        let checks = node.checks.iter().filter(|check| !check.is_overflow).flat_map(|check| check.reads());
        let conditions = node.edges.iter().flat_map(Edge::conditions).chain(&node.may_end);
        pending.extend(checks.chain(conditions).flat_map(Expr::variables));
        for assignment in node.edges.iter().flat_map(|edge| &edge.effect) {
            assignment.targets().into_iter().for_each(|var| setters[var].push(assignments.len()));
            assignments.push(Some(assignment));
        }
    }
    let mut is_relevant = vec![false; watches.len()];
    while let Some(var) = pending.pop() {
        if program.variables[var].range.single().is_none() && !std::mem::replace(&mut is_relevant[var], true)
        {
            let new = setters[var].iter().filter_map(|&at| assignments[at].take());
            pending.extend(new.flat_map(Assignment::reads).flat_map(Expr::variables));
        }
    }
    let is_known = |expr: &Expr| {
        let mut is_known = true;
        expr.leaves(&mut |leaf| is_known &= matches!(leaf, Op::Var(var) if is_relevant[var]));
        is_known
    };
    for node in program.tasks.iter_mut().flat_map(|task| &mut task.nodes) {
        node.checks.retain(|check| !check.is_overflow || check.reads().into_iter().all(is_known));
        for edge in &mut node.edges {
            edge.effect.retain(|assignment| assignment.targets().iter().any(|&var| is_relevant[var]));
        }
    }
    is_relevant
}
