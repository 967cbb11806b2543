//! An action as a guard, choices and assignments.

use super::{Checked, inexpressible};
use std::collections::BTreeMap;
use tertium_model::{Action, ExprId, Exprs, Op, Role, Settler, Substitution, VarId, Variable};

pub struct Step {
    pub guard: ExprId,
    pub choices: Vec<VarId>,
    /// Where nothing in the step is undefined. This and the values read the state before it, and the choices.
    pub is_defined: ExprId,
    /// Those that give a constant come last.
    pub writes: Vec<(VarId, ExprId)>,
}

impl Step {
    pub fn of(exprs: &mut Exprs, action: &Action) -> Checked<Step> {
        let (mut settler, mut values) = (Settler::default(), BTreeMap::new());
        let (mut guards, mut faults) = (Vec::new(), Vec::new());
        for constraint in &action.constraints {
            let refusal = || inexpressible(constraint.span);
            let value = match constraint.assigns {
                Some(var) => {
                    let next = exprs.next(var);
                    value_given(exprs, constraint.expr, next).ok_or_else(refusal)?
                }
                None => constraint.expr,
            };
            let settled = settler.settle(exprs, value);
            faults.push(settled.undefined);
            if let Some(var) = constraint.assigns {
                values.insert(var, settled.value);
            } else if settled.value != ExprId::TRUE {
                let is_met = exprs.or([settled.undefined, settled.value]);
                guards.push(Some(is_met).filter(|&it| !exprs[it].reads_step()).ok_or_else(refusal)?);
            }
        }
        for &var in &action.changes {
            values.entry(var).or_insert_with(|| {
                let choice = exprs.declare(Variable { role: Role::Choice, ..exprs.variable(var).clone() });
                exprs.var(choice)
            });
        }
        let mut substitution = Substitution::default();
        // Assignments depend on each other in no cycle, so this ends.
        let mut before = |exprs: &mut Exprs, mut expr: ExprId| {
            while exprs[expr].reads_next {
                expr = substitution.apply(exprs, expr, |exprs, leaf| {
                    let Op::Next(var) = leaf else { return None };
                    Some(values.get(&var).copied().unwrap_or_else(|| exprs.var(var)))
                });
            }
            expr
        };
        let writes = values.iter().map(|(&var, &value)| (var, before(exprs, value))).collect::<Vec<_>>();
        let (constants, mut writes): (Vec<_>, Vec<_>) =
            writes.into_iter().partition(|&(_, value)| exprs.as_constant(value).is_some());
        writes.extend(constants);
        let is_undefined = exprs.or(faults);
        let is_undefined = before(exprs, is_undefined);

        let read = || writes.iter().map(|&(_, value)| value).chain([is_undefined]);
        if exprs.post_order(read(), |_| false).iter().any(|&it| matches!(exprs[it].op, Op::Running(_))) {
            return Err(inexpressible(action.span));
        }
        let mut choices = exprs.support(read());
        choices.retain(|&var| exprs.variable(var).role != Role::State);
        Ok(Step { guard: exprs.and(guards), choices, is_defined: exprs.not(is_undefined), writes })
    }
}

/// The value of `target`, if the condition has the form `target = value`.
pub fn value_given(exprs: &Exprs, condition: ExprId, target: ExprId) -> Option<ExprId> {
    match (exprs[condition].op, &exprs[condition].operands[..]) {
        _ if condition == target => Some(ExprId::TRUE),
        (Op::Undefined(_), _) => Some(condition),
        (Op::Not, &[operand]) if operand == target => Some(ExprId::FALSE),
        (Op::Equal, &[a, b]) if a == target => Some(b),
        (Op::Equal, &[a, b]) if b == target => Some(a),
        _ => None,
    }
}
