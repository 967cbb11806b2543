//! An Ada program as a model without dead ends, in which NuSMV therefore drops no path.

use crate::program::{Program, line, undefined_conditions};
use tertium_model::{
    Action, Claim, Connective, Constraint, ExprId, Formula, Model, Paths, Property, Quantifier, Temporal,
};
use tertium_source::{Excerpt, Span};

pub fn closed(original: &Model, program: &Program) -> Model {
    let mut model = Model { paths: Paths::Dropped, ..original.clone() };
    let mut failures: Vec<ExprId> = undefined_conditions(&mut model).into_iter().map(|it| it.0).collect();
    let Model { exprs, actions, labels, properties, final_states, .. } = &mut model;

    let mut guards = Vec::new();
    // The checks come last, so the other actions keep their numbers.
    actions.retain(|action| {
        let conditions = action.constraints.iter().filter(|it| it.assigns.is_none()).map(|it| it.expr);
        let (undefined, defined): (Vec<_>, Vec<_>) = conditions.partition(|&it| exprs[it].may_be_undefined);
        let list = if undefined.is_empty() { &mut guards } else { &mut failures };
        list.push(exprs.and(defined));
        undefined.is_empty()
    });
    for (action, step) in actions.iter_mut().zip(&program.legend.moves) {
        if let [(task, span, _)] = step.parts[..] {
            let task = &program.legend.automata[task].task;
            action.name = Some(format!("{task} at {}", line(program.sources, span)));
        }
    }
    let (span, can_move) = (Span::default(), exprs.or(guards));
    let (is_stuck, terminated) = (exprs.not(can_move), exprs.or(final_states.iter().map(|it| it.expr)));
    let constraints = vec![Constraint::new(is_stuck, span)];
    actions.push(Action { name: Some("stay".into()), span, changes: Vec::new(), constraints });
    for property in properties.iter_mut() {
        if let Claim::Ctl(formula) = &mut property.claim {
            ignore_staying(formula, can_move);
        }
    }

    labels.push(("terminated".into(), terminated));
    let failure = exprs.or(failures);
    let invariants = [
        ("no_deadlock", "The tasks are never stuck before the end.", exprs.or([can_move, terminated])),
        (
            "no_failed_check",
            "No check fails. If one does, the other verdicts mean nothing.",
            exprs.not(failure),
        ),
    ];
    for (name, meaning, condition) in invariants.into_iter().filter(|it| it.2 != ExprId::TRUE) {
        labels.push((name.into(), condition));
        properties.push(invariant(meaning, condition));
    }
    model
}

/// For `EX` and `AX`, staying at a dead end is no step.
fn ignore_staying(formula: &mut Formula, can_move: ExprId) {
    formula.operands.iter_mut().for_each(|operand| ignore_staying(operand, can_move));
    if let Connective::Ctl(quantifier, Temporal::Next, _) = formula.connective {
        let joint = if quantifier == Quantifier::Exists { Connective::And } else { Connective::Implies };
        let condition = Formula::atom(can_move, formula.span);
        *formula = Formula::new(joint, [condition, formula.clone()], formula.span);
    }
}

fn invariant(meaning: &str, condition: ExprId) -> Property {
    let (span, mut text) = (Span::default(), Excerpt::default());
    text.push_word(meaning, 0);
    Property {
        claim: Claim::Invariant(Formula::atom(condition, span)),
        on_steps: false,
        name: None,
        text,
        instance: None,
        span,
        mentions: Vec::new(),
        placeholders: Vec::new(),
        expected_to_fail: false,
    }
}
