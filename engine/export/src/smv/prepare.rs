//! Turns a model into one that SMV can state as it is.

use super::legalise::Legaliser;
use tertium_model::{
    Claim, Condition, Connective, Constraint, Domain, ExprId, Exprs, Formula, Model, Role, Type, Variable,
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
            trans.push(replace_by_input(exprs, condition));
        }
    }
    let in_actions = actions.iter_mut().flat_map(|action| &mut action.constraints);
    for constraint in init.iter_mut().chain(invar).chain(trans).chain(in_actions) {
        constraint.expr = legaliser.constraint(exprs, constraint.expr);
    }
    for (_, expr) in labels {
        *expr = legaliser.value(exprs, *expr);
    }
    for property in properties {
        let formulas = match &mut property.claim {
            Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => vec![formula],
            Claim::Compute { from, to, .. } => vec![from, to],
            Claim::Psl => vec![],
        };
        for formula in formulas {
            *formula = formula.with_merged_atoms(exprs);
            legalise_atoms(&mut legaliser, exprs, formula);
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

/// NuSMV allows an input in a fairness constraint, but not `next`.
fn replace_by_input(exprs: &mut Exprs, condition: &mut Condition) -> Constraint {
    let span = condition.span;
    let var =
        exprs.declare(Variable { name: "fair_step".into(), domain: Domain::Bool, role: Role::Input, span });
    let input = exprs.var(var);
    Constraint::new(exprs.equal(input, std::mem::replace(&mut condition.expr, input)), span)
}

fn legalise_atoms(legaliser: &mut Legaliser, exprs: &mut Exprs, formula: &mut Formula) {
    if let Connective::Atom(expr) = &mut formula.connective {
        *expr = legaliser.value(exprs, *expr);
    }
    formula.operands.iter_mut().for_each(|operand| legalise_atoms(legaliser, exprs, operand));
}

/// NuSMV's integers silently wrap at 32 bits, which would change values.
fn check_widths(model: &Model) -> Result<(), Diagnostic> {
    let exprs = &model.exprs;
    let is_too_wide =
        |ty: Type| matches!(ty, Type::Integer { low, high } if low.abs().max(high.abs()) > i32::MAX.into());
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
