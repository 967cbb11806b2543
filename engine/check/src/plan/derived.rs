//! Replaces each variable that a plain assignment fixes by its value, as if it were a definition.

use rustc_hash::FxHashMap;
use tertium_model::{Claim, Connective, ExprId, Exprs, Formula, Model, Op, Substitution, VarId};

/// Returns the replaced variables, with values that read only the remaining ones.
pub fn inline(model: &mut Model, inliner: &mut Inliner) -> Vec<(VarId, ExprId)> {
    let Model { exprs, invar, actions, .. } = model;
    let mut values = FxHashMap::default();
    invar.retain(|constraint| {
        let is_free = |var: &VarId| actions.iter().all(|action| action.changes.binary_search(var).is_ok());
        let target = constraint.assigns.filter(is_free);
        let found = target.and_then(|var| Some((var, assigned_value(exprs, constraint.expr, var)?)));
        values.extend(found);
        found.is_none()
    });
    if values.is_empty() {
        return Vec::new();
    }

    let mut derived = Vec::new();
    for var in in_dependency_order(exprs, &values) {
        let value = inliner.apply(exprs, values[&var]);
        inliner.values.insert(var, value);
        derived.push((var, value));
    }
    for action in &mut model.actions {
        action.changes.retain(|var| !values.contains_key(var));
    }
    rewrite_model(model, &mut |exprs, expr| inliner.apply(exprs, expr));
    derived
}

/// The `e` of a constraint that amounts to `var = e`.
fn assigned_value(exprs: &mut Exprs, constraint: ExprId, var: VarId) -> Option<ExprId> {
    if exprs[constraint].may_be_undefined {
        return None;
    }
    let target = exprs.var(var);
    let (mut values, mut pending) = (FxHashMap::<ExprId, ExprId>::default(), vec![constraint]);
    while let Some(&expr) = pending.last() {
        let node = exprs[expr].clone();
        let value = match (node.op, &*node.operands) {
            _ if expr == target => ExprId::TRUE,
            (Op::Not, &[operand]) if operand == target => ExprId::FALSE,
            (Op::Equal, &[a, b] | &[b, a]) if a == target => b,
            (Op::Case, _) => {
                let (arms, default) = node.arms();
                let waiting = pending.len();
                let results = arms.iter().map(|&[_, result]| result).chain([default]);
                pending.extend(results.filter(|result| !values.contains_key(result)));
                if pending.len() > waiting {
                    continue;
                }
                exprs.case(arms.iter().map(|&[guard, result]| (guard, values[&result])), values[&default])
            }
            _ => return None,
        };
        if exprs[value].ty.join(exprs[target].ty) != Some(exprs[target].ty) {
            return None;
        }
        values.insert(expr, value);
        pending.pop();
    }
    Some(values[&constraint]).filter(|&value| !exprs.support([value]).contains(&var))
}

fn in_dependency_order(exprs: &Exprs, values: &FxHashMap<VarId, ExprId>) -> Vec<VarId> {
    let mut pending: Vec<(VarId, bool)> = values.keys().map(|&var| (var, false)).collect();
    pending.sort_unstable();
    let (mut order, mut seen) = (Vec::new(), vec![false; exprs.variables().len()]);
    while let Some((var, is_ready)) = pending.pop() {
        if is_ready {
            order.push(var);
        } else if let Some(&value) =
            values.get(&var).filter(|_| !std::mem::replace(&mut seen[var.index()], true))
        {
            pending.push((var, true));
            pending.extend(exprs.support([value]).into_iter().map(|read| (read, false)));
        }
    }
    order
}

#[derive(Default)]
pub struct Inliner {
    values: FxHashMap<VarId, ExprId>,
    inlining: Substitution,
    priming: Substitution,
}

impl Inliner {
    pub fn apply(&mut self, exprs: &mut Exprs, expr: ExprId) -> ExprId {
        if self.values.is_empty() {
            return expr;
        }
        let prime =
            |exprs: &mut Exprs, leaf| if let Op::Var(var) = leaf { Some(exprs.next(var)) } else { None };
        self.inlining.apply(exprs, expr, |exprs, leaf| match leaf {
            Op::Var(var) => self.values.get(&var).copied(),
            Op::Next(var) => Some(self.priming.apply(exprs, *self.values.get(&var)?, prime)),
            _ => None,
        })
    }
}

type Rewrite<'a> = &'a mut dyn FnMut(&mut Exprs, ExprId) -> ExprId;

fn rewrite_model(model: &mut Model, rewrite: Rewrite) {
    let Model { exprs, init, invar, trans, actions, justice, compassion, final_states, properties, .. } =
        model;
    let of_actions = actions.iter_mut().flat_map(|action| &mut action.constraints);
    let constraints = init.iter_mut().chain(invar).chain(trans).chain(of_actions);
    let halves = compassion.iter_mut().flat_map(|(trigger, response)| [trigger, response]);
    let conditions = justice.iter_mut().chain(final_states).chain(halves);
    for expr in constraints.map(|it| &mut it.expr).chain(conditions.map(|it| &mut it.expr)) {
        *expr = rewrite(exprs, *expr);
    }
    let mut formulas: Vec<&mut Formula> = Vec::new();
    for property in properties {
        match &mut property.claim {
            Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => formulas.push(formula),
            Claim::Compute { from, to, .. } => formulas.extend([from, to]),
            Claim::Psl => {}
        }
    }
    while let Some(formula) = formulas.pop() {
        if let Connective::Atom(expr) = &mut formula.connective {
            *expr = rewrite(exprs, *expr);
        }
        formulas.extend(&mut formula.operands);
    }
}
