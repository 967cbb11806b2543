//! Which variables bear on a step, a check or a property.

use super::Watch;
use crate::expr::{Expr, Op, VarId};
use crate::program::{Assignment, Concern, Edge, Program};

/// Drops the checks of output that depend on an unbounded integer or on an unknown value.
pub(super) fn drop_intractable_output(program: &mut Program) {
    let mut is_intractable = vec![false; program.variables.len()];
    let is_unbounded = |&var: &VarId| program.variables[var].range.is_unbounded();
    let mut pending: Vec<VarId> = (0..is_intractable.len()).filter(is_unbounded).collect();
    let (mut targets, mut readers) = (Vec::new(), vec![Vec::new(); is_intractable.len()]);
    let edges = program.tasks.iter().flat_map(|task| &task.nodes).flat_map(|node| &node.edges);
    for assignment in edges.flat_map(|edge| &edge.effect) {
        let mut written = assignment.targets();
        for read in assignment.reads() {
            read.leaves(&mut |leaf| match leaf {
                Op::Var(var) => readers[var].push(targets.len()),
                _ => pending.append(&mut written),
            });
        }
        targets.push(written);
    }
    while let Some(var) = pending.pop() {
        if !std::mem::replace(&mut is_intractable[var], true) {
            readers[var].iter().for_each(|&at| pending.append(&mut targets[at]));
        }
    }
    let is_tractable = |expr: &Expr| reads_only(expr, &|var| !is_intractable[var]);
    for node in program.tasks.iter_mut().flat_map(|task| &mut task.nodes) {
        node.checks
            .retain(|check| check.concern != Concern::Output || check.reads().into_iter().all(is_tractable));
    }
}

fn reads_only(expr: &Expr, is_allowed: &dyn Fn(VarId) -> bool) -> bool {
    let mut all = true;
    expr.leaves(&mut |leaf| all &= matches!(leaf, Op::Var(var) if is_allowed(var)));
    all
}

/// Drops the assignments to all others.
pub(super) fn slice(program: &mut Program, watches: &[Watch]) -> Vec<bool> {
    let mut pending: Vec<VarId> = (0..watches.len()).filter(|&var| watches[var] != Watch::Never).collect();
    let (mut assignments, mut setters) = (Vec::new(), vec![Vec::new(); watches.len()]);
    for node in program.tasks.iter().flat_map(|task| &task.nodes) {
        let checks = node
            .checks
            .iter()
            .filter(|check| check.concern != Concern::Overflow)
            .flat_map(|check| check.reads());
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
    let is_known = |expr: &Expr| reads_only(expr, &|var| is_relevant[var]);
    for node in program.tasks.iter_mut().flat_map(|task| &mut task.nodes) {
        node.checks
            .retain(|check| check.concern != Concern::Overflow || check.reads().into_iter().all(is_known));
        for edge in &mut node.edges {
            edge.effect.retain(|assignment| assignment.targets().iter().any(|&var| is_relevant[var]));
        }
    }
    is_relevant
}
