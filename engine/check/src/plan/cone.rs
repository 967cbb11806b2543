//! The cone of influence. Only assignments are ever sliced away, since they can neither block a step nor
//! affect fairness. The initial states are projected, so their constraints play no part here.

use tertium_model::{Model, Role, VarId};

/// A set of variables whose behaviour does not depend on the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cone(Vec<bool>);

impl Cone {
    pub fn contains(&self, var: VarId) -> bool {
        self.0[var.index()]
    }

    pub fn vars(&self) -> impl Iterator<Item = VarId> {
        (0..self.0.len() as u32).map(VarId).filter(|&var| self.contains(var))
    }

    pub fn includes(&self, other: &Cone) -> bool {
        other.vars().all(|var| self.contains(var))
    }
}

pub struct Dependencies {
    /// What the assignments to each variable read.
    reads: Vec<Vec<VarId>>,
    /// What every cone holds.
    essential: Vec<VarId>,
    /// Whether every state has a successor by construction.
    pub is_total: bool,
}

impl Dependencies {
    pub fn new(model: &Model, derived: impl Iterator<Item = VarId>) -> Dependencies {
        let of_actions = model.actions.iter().flat_map(|action| &action.constraints);
        let mut assignments = vec![Vec::new(); model.exprs.variables().len()];
        let mut blocking = Vec::new();
        for constraint in model.invar.iter().chain(&model.trans).chain(of_actions) {
            constraint
                .assigns
                .map_or(&mut blocking, |var| &mut assignments[var.index()])
                .push(constraint.expr);
        }
        let is_total = blocking.is_empty() && !model.actions.is_empty();
        blocking.extend(model.fairness_conditions().map(|condition| condition.expr));
        // These add nothing to a state, and cones that differ only in them would be built twice.
        let stateless = model.exprs.var_ids().filter(|&var| model.exprs.variable(var).role != Role::State);
        Dependencies {
            reads: assignments.into_iter().map(|exprs| model.exprs.support(exprs)).collect(),
            essential: model.exprs.support(blocking).into_iter().chain(stateless).chain(derived).collect(),
            is_total,
        }
    }

    pub fn cone(&self, roots: impl IntoIterator<Item = VarId>) -> Cone {
        let mut members = vec![false; self.reads.len()];
        let mut pending: Vec<VarId> = roots.into_iter().chain(self.essential.iter().copied()).collect();
        while let Some(var) = pending.pop() {
            if !std::mem::replace(&mut members[var.index()], true) {
                pending.extend(&self.reads[var.index()]);
            }
        }
        Cone(members)
    }
}
