//! The steps of the whole program: one task's edge, or the two edges of a rendezvous.

use super::Encoder;
use crate::expr::{Expr, Indices, Op, VarId};
use crate::program::{Assignment, Edge, Move, Offer, TaskId};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tertium_model::ExprId;
use tertium_report::Phase;
use tertium_syntax::limits;

#[derive(Clone, Copy)]
pub struct Party<'p> {
    pub task: TaskId,
    pub node: usize,
    pub edge: &'p Edge,
}

impl Party<'_> {
    pub fn offer(&self) -> Option<Offer> {
        if let Move::Call(offer, _) | Move::Accept(offer) = self.edge.kind { Some(offer) } else { None }
    }
}

pub struct Step<'p> {
    /// The caller comes first.
    pub parties: Vec<Party<'p>>,
    pub guard: ExprId,
    /// The values of the indices that pick the acceptor.
    indices: Indices,
}

/// The new value of each variable that a step assigns, or `None` for any.
pub type Writes = BTreeMap<VarId, Option<ExprId>>;

impl<'p> Encoder<'p> {
    /// None if there are too many.
    pub(super) fn steps(&mut self) -> Option<Vec<Step<'p>>> {
        let mut parties = Vec::new();
        for (task, automaton) in self.program.tasks.iter().enumerate() {
            for (node, from) in automaton.nodes.iter().enumerate() {
                parties.extend(from.edges.iter().map(|edge| Party { task, node, edge }));
            }
        }
        let mut acceptors = FxHashMap::<(TaskId, usize, Phase), Vec<Party>>::default();
        for &party in &parties {
            if let Move::Accept(Offer { entry, phase, .. }) = party.edge.kind {
                acceptors.entry((party.task, entry, phase)).or_default().push(party);
            }
        }
        // For each node, the cases in which its `else` or `delay` cannot be taken.
        let (mut steps, mut preempted) = (Vec::new(), FxHashMap::<(TaskId, usize), Vec<ExprId>>::default());
        for &party in &parties {
            let (offer, callee) = match &party.edge.kind {
                Move::Call(offer, callee) => (offer, callee),
                Move::Accept(_) => continue,
                _ => {
                    steps.push(Step {
                        parties: vec![party],
                        guard: self.is_ready(party),
                        indices: Vec::new(),
                    });
                    continue;
                }
            };
            for (task, is_called, indices) in self.callees(callee) {
                // Calling a task that has completed raises an exception, even in a `select`.
                let is_gone = [is_called, self.has_completed(task)];
                preempted.entry((party.task, party.node)).or_default().push(self.exprs.and(is_gone));
                for &partner in acceptors.get(&(task, offer.entry, offer.phase)).into_iter().flatten() {
                    let partner_waits = partner.offer().is_some_and(|offer| offer.waits);
                    if task == party.task || !offer.waits && !partner_waits {
                        continue;
                    }
                    let parts = [self.is_ready(party), is_called, self.is_ready(partner)];
                    let guard = self.exprs.and(parts);
                    for (one, other_waits) in [(party, partner_waits), (partner, offer.waits)] {
                        preempted
                            .entry((one.task, one.node))
                            .or_default()
                            .extend(other_waits.then_some(guard));
                    }
                    steps.push(Step { parties: vec![party, partner], guard, indices: indices.clone() });
                }
                if steps.len() > limits::RULES {
                    return None;
                }
            }
        }
        for Step { parties, guard, .. } in
            steps.iter_mut().filter(|it| matches!(it.parties[0].edge.kind, Move::Otherwise))
        {
            let cases = preempted.get(&(parties[0].task, parties[0].node)).into_iter().flatten();
            let conditions: Vec<ExprId> = cases.map(|&case| self.exprs.not(case)).collect();
            *guard = self.exprs.and([*guard].into_iter().chain(conditions));
        }
        (steps.len() <= limits::RULES).then_some(steps)
    }

    /// The tasks that a call can go to, each with where it does, as a condition and as the values of indices.
    pub(super) fn callees(&mut self, callee: &Expr) -> Vec<(TaskId, ExprId, Indices)> {
        let outcomes = callee.outcomes(&|index| index.range).into_iter();
        outcomes.map(|(indices, task)| (task.range.low as TaskId, self.all_have(&indices), indices)).collect()
    }

    fn all_have(&mut self, indices: &[(Expr, i128)]) -> ExprId {
        let tests: Vec<ExprId> = indices.iter().map(|(index, value)| self.has_value(index, *value)).collect();
        self.exprs.and(tests)
    }

    fn is_ready(&mut self, Party { task, node, edge }: Party) -> ExprId {
        let parts = [self.is_at(task, node), self.condition(&edge.guard)];
        self.exprs.and(parts)
    }

    pub(super) fn writes(&mut self, step: &Step) -> Writes {
        let mut writes = Writes::new();
        for Assignment { place, value } in step.parties.iter().flat_map(|party| &party.edge.effect) {
            for (indices, target) in picked(place, &step.indices).outcomes(&|index| index.range) {
                let Op::Var(var) = target.op else { unreachable!("only variables are assigned") };
                let Some(own) = self.vars[var] else { continue };
                let mut new = value.as_ref().map(|value| self.stored(picked(value, &step.indices), var));
                if let Some(new) = &mut new {
                    let old = writes.get(&var).copied().flatten().unwrap_or_else(|| self.exprs.var(own));
                    let is_meant = self.all_have(&indices);
                    *new = self.exprs.if_then_else(is_meant, *new, old);
                }
                writes.insert(var, new);
            }
        }
        writes
    }

    /// A value outside the variable's range has failed a check, so any value within it will do.
    fn stored(&mut self, value: &Expr, var: VarId) -> ExprId {
        let (variable, mut value) = (&self.program.variables[var], value.clone());
        if value.range.low < variable.range.low {
            value = value.with(Op::Max, &Expr::number(variable.range.low));
        }
        if value.range.high > variable.range.high {
            value = value.with(Op::Min, &Expr::number(variable.range.high));
        }
        self.term(&value, variable.sort)
    }

    /// Leaves alone what is dead before and after a step, and resets what dies in it.
    pub(super) fn reset_dead(&mut self, step: &Step, writes: &mut Writes) {
        let liveness = &self.reduced.liveness;
        for &Party { task, node, edge } in &step.parties {
            writes.retain(|&var, _| !liveness.is_dead(var, task, edge.target));
            for &var in
                liveness.live[task][node].iter().filter(|&&var| liveness.is_dead(var, task, edge.target))
            {
                let variable = &self.program.variables[var];
                writes.insert(var, Some(self.constant(variable.range.low, variable.sort)));
            }
        }
    }
}

/// What is left of the picks at an expression's top, once these indices are known.
fn picked<'e>(mut expr: &'e Expr, indices: &[(Expr, i128)]) -> &'e Expr {
    while let Op::Pick(first) = expr.op
        && let Some((_, value)) =
            indices.iter().find(|(index, _)| index.identity() == expr.operands[0].identity())
        && let Some(option) = usize::try_from(value - first).ok().and_then(|at| expr.operands.get(at + 1))
    {
        expr = option;
    }
    expr
}
