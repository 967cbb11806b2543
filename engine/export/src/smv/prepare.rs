//! Turns a model into one that SMV can state as it is.

use super::legalise::Legaliser;
use crate::is_too_wide;
use tertium_model::{
    Arithmetic, Claim, Connective, Constraint, Domain, ExprId, Exprs, Formula, Model, Op, Role, Variable,
};
use tertium_source::{Diagnostic, Span};

pub fn prepare(original: &Model) -> Result<Model, Diagnostic> {
    let mut model = original.clone();
    let Model { exprs, init, invar, trans, actions, justice, compassion, labels, properties, .. } =
        &mut model;
    let mut legaliser = Legaliser::default();

    let halves = compassion.iter_mut().flat_map(|(trigger, response)| [trigger, response]);
    for condition in justice.iter_mut().chain(halves) {
        condition.expr = legaliser.value(exprs, condition.expr);
        if exprs[condition.expr].reads_next {
            // NuSMV allows an input in a fairness constraint, but not `next`.
            trans.push(replace_by_variable(exprs, &mut condition.expr, "fair_step", condition.span));
        } else if condition.reads_step {
            condition.expr = reading_step(exprs, condition.expr, condition.span);
        }
    }
    let in_actions = actions.iter_mut().flat_map(|action| &mut action.constraints);
    for constraint in init.iter_mut().chain(&mut *invar).chain(&mut *trans).chain(in_actions) {
        constraint.expr = legaliser.constraint(exprs, constraint.expr);
    }
    for (_, expr) in labels {
        *expr = legaliser.value(exprs, *expr);
    }
    let mut stand_ins = Vec::new();
    for property in properties {
        if !property.placeholders.is_empty() {
            // NuSMV has no queries, so one is left out as PSL is.
            property.claim = Claim::Psl;
        }
        let is_ltl = matches!(property.claim, Claim::Ltl(_));
        let formulas = match &mut property.claim {
            Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => vec![formula],
            Claim::Compute { from, to, .. } => vec![from, to],
            Claim::Psl => vec![],
        };
        for formula in formulas {
            *formula = formula.with_merged_atoms(exprs);
            for_each_atom(formula, &mut |atom, span| {
                *atom = legaliser.value(exprs, *atom);
                if property.on_steps {
                    *atom = reading_step(exprs, *atom, span);
                } else if is_ltl && divides_by_variable(exprs, *atom) {
                    stand_ins.push(replace_by_variable(exprs, atom, "atom", span));
                }
            });
        }
    }
    for constraint in stand_ins {
        let var = constraint.assigns.expect("it fixes its variable");
        if exprs.variable(var).role == Role::State {
            actions.iter_mut().for_each(|action| action.changes.push(var));
            invar.push(constraint);
        } else {
            trans.push(constraint);
        }
    }
    check_widths(&model)?;
    Ok(model)
}

/// Every expression but the labels, as often as it is written.
pub fn roots(model: &Model) -> Vec<(ExprId, Span)> {
    let in_actions = model.actions.iter().flat_map(|action| &action.constraints);
    let constraints = model.init.iter().chain(&model.invar).chain(&model.trans).chain(in_actions);
    let formulas = model.properties.iter().flat_map(|property| property.claim.formulas());
    (constraints.map(|constraint| (constraint.expr, constraint.span)))
        .chain(model.fairness_conditions().map(|condition| (condition.expr, condition.span)))
        .chain(formulas.flat_map(Formula::atoms))
        .collect()
}

/// Returns the constraint that fixes the new variable, which is an input if the condition reads a step.
fn replace_by_variable(exprs: &mut Exprs, condition: &mut ExprId, name: &str, span: Span) -> Constraint {
    let role = if exprs[*condition].reads_step() { Role::Input } else { Role::State };
    let var = exprs.declare(Variable { name: name.into(), domain: Domain::Bool, role, span });
    let stand_in = exprs.var(var);
    Constraint {
        expr: exprs.equal(stand_in, std::mem::replace(condition, stand_in)),
        span,
        assigns: Some(var),
    }
}

/// The same condition, in words that read a step.
fn reading_step(exprs: &mut Exprs, condition: ExprId, span: Span) -> ExprId {
    if exprs[condition].reads_step() {
        return condition;
    }
    let var = exprs.declare(Variable { name: "step".into(), domain: Domain::Bool, role: Role::Input, span });
    let input = exprs.var(var);
    let sides = [input, exprs.not(input)];
    let always = exprs.or(sides);
    exprs.equal(condition, always)
}

/// In LTL, NuSMV stops with "Division by zero" even if the divisor is guarded.
fn divides_by_variable(exprs: &Exprs, atom: ExprId) -> bool {
    exprs.post_order([atom], |_| false).into_iter().any(|part| {
        matches!(exprs[part].op, Op::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder))
            && exprs.as_constant(exprs[part].operands[1]).is_none()
    })
}

fn for_each_atom(formula: &mut Formula, visit: &mut impl FnMut(&mut ExprId, Span)) {
    if let Connective::Atom(expr) = &mut formula.connective {
        visit(expr, formula.span);
    }
    formula.operands.iter_mut().for_each(|operand| for_each_atom(operand, visit));
}

/// NuSMV's integers silently wrap at 32 bits, which would change values.
fn check_widths(model: &Model) -> Result<(), Diagnostic> {
    let exprs = &model.exprs;
    let mut seen = vec![false; exprs.node_count()];
    let labels = model.labels.iter().map(|&(_, expr)| (expr, Span::default()));
    let variable = exprs.variables().iter().find(|variable| is_too_wide(variable.domain.ty()));
    let span = variable.map(|variable| variable.span).or_else(|| {
        roots(model).into_iter().chain(labels).find_map(|(root, span)| {
            let parts = exprs.post_order([root], |part| seen[part.index()]);
            parts.iter().for_each(|part| seen[part.index()] = true);
            parts.into_iter().any(|part| is_too_wide(exprs[part].ty)).then_some(span)
        })
    });
    span.map_or(Ok(()), |span| {
        let message = "an integer here may need more than the 32 bits that NuSMV gives it";
        Err(Diagnostic::error(span, message).hint("narrow the ranges, or use words"))
    })
}
