//! The initial states, as declared values and a choice of the others.

use super::steps::value_given;
use tertium_model::{Constraint, ExprId, Exprs, Op, Role, Settler, Substitution, Value, VarId};

/// In each, the values that are known by then may fix others.
const ROUNDS: usize = 4;

pub struct Start {
    /// For each variable. One that is chosen has its first value until then.
    pub values: Vec<Value>,
    pub chosen: Vec<VarId>,
    /// What the choice must meet.
    pub condition: ExprId,
    pub is_defined: ExprId,
}

impl Start {
    /// The steps must have declared their choices.
    pub fn of(exprs: &mut Exprs, constraints: &[Constraint]) -> Start {
        let (mut settler, mut conditions, mut faults) = (Settler::default(), Vec::new(), Vec::new());
        for constraint in constraints {
            let settled = settler.settle(exprs, constraint.expr);
            conditions.push(exprs.or([settled.undefined, settled.value]));
            faults.push(settled.undefined);
        }
        let (mut condition, is_undefined) = (exprs.and(conditions), exprs.or(faults));
        let mut fixed = vec![None; exprs.variables().len()];
        for _ in 0..ROUNDS {
            for part in exprs.flatten(Op::And, condition) {
                if let Some((var, value)) = fixing(exprs, part) {
                    fixed[var.index()].get_or_insert(value);
                }
            }
            condition = Substitution::default().apply(exprs, condition, |exprs, leaf| {
                let Op::Var(var) = leaf else { return None };
                Some(exprs.constant(fixed[var.index()]?))
            });
        }
        let chosen = exprs.vars_with_role(Role::State).filter(|var| fixed[var.index()].is_none()).collect();
        let values = exprs.variables().iter().zip(fixed);
        let values = values.map(|(it, value)| value.unwrap_or(it.domain.value(exprs.algebra(), 0))).collect();
        Start { values, chosen, condition, is_defined: exprs.not(is_undefined) }
    }

    pub fn is_fixed(&self) -> bool {
        self.chosen.is_empty() && self.condition == ExprId::TRUE && self.is_defined == ExprId::TRUE
    }
}

fn fixing(exprs: &Exprs, condition: ExprId) -> Option<(VarId, Value)> {
    exprs[condition].operands.iter().chain([&condition]).find_map(|&leaf| {
        let Op::Var(var) = exprs[leaf].op else { return None };
        let value = exprs.as_constant(value_given(exprs, condition, leaf)?)?;
        exprs.variable(var).domain.code(exprs.algebra(), value).map(|_| (var, value))
    })
}
