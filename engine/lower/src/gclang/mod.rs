//! GCLang: each rule, and each member of a family, is one action.

mod choice;
mod command;
mod rules;

use crate::algebra::Algebras;
use crate::elaborate::{Checked, Elaborator, Key, Meaning, NameId, all};
use crate::properties::{add_property, fairness_condition};
use rules::Rules;
use tertium_algebra::Algebra;
use tertium_model::{Condition, Constraint, ExprId, Exprs, Model, Op, Role};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::tree::gclang::{AlgebraName, Item};
use tertium_syntax::tree::{Binding, Expr, Infix, Target};

/// None if there is nothing to translate.
pub fn check_complete(items: &[Item], start: Span, diagnostics: &mut Vec<Diagnostic>) -> Option<()> {
    let has_rule = items.iter().any(|item| matches!(item, Item::Rule(_)));
    if !has_rule && !diagnostics.iter().any(Diagnostic::is_error) {
        let error = Diagnostic::error(start, "the model has no rules");
        diagnostics.push(error.hint("add a section such as `RULES x < 3 : x := x + 1`"));
    }
    (!items.is_empty()).then_some(())
}

pub fn algebra(items: &[Item], algebras: &mut Algebras) -> Option<Algebra> {
    let mut names =
        items.iter().filter_map(|item| if let Item::Algebra(name) = item { Some(*name) } else { None });
    match (names.next(), names.next()) {
        (None, _) => algebras.chosen_or_two_valued(),
        (_, Some(AlgebraName::BuiltIn(second) | AlgebraName::File(second))) => algebras.fail(
            Diagnostic::error(second.span, "a model has only one algebra").hint("remove one `ALGEBRA` line"),
        ),
        (Some(AlgebraName::BuiltIn(name)), None) if !name.text.ends_with(".xml") => {
            algebras.named(name.text, name.span)
        }
        (Some(AlgebraName::BuiltIn(file) | AlgebraName::File(file)), None) => {
            algebras.linked(file.text, file.span)
        }
    }
}

pub fn translate<'a>(
    elaborator: &mut Elaborator<'a>,
    model: &mut Model,
    items: &'a [Item<'a>],
    with_properties: bool,
) {
    declare(elaborator, items);
    let mut rules = Rules::default();
    for item in items {
        if let Item::Rule(rule) = item {
            rules.add(elaborator, model, rule);
        }
    }
    for item in items {
        match item {
            Item::Const(binding) => _ = check_constant(elaborator, binding),
            Item::Init(expr) => {
                let parts = written_parts(elaborator, expr).unwrap_or_default();
                let parts = conjuncts(&elaborator.exprs, &parts);
                let is_plain =
                    |part: &Constraint| elaborator.two_valued(part.expr, part.span, "`INIT`").is_ok();
                model.init.extend(parts.into_iter().filter(is_plain));
            }
            Item::Final(expr) => {
                let condition = elaborator
                    .condition(expr)
                    .and_then(|value| elaborator.two_valued(value, expr.span, "`FINAL`"));
                model.final_states.extend(condition.map(|value| Condition {
                    expr: value,
                    span: expr.span,
                    reads_step: false,
                }));
            }
            Item::Fairness(expr) => model.justice.extend(fairness_condition(elaborator, expr)),
            Item::FairRule(name, arguments) => {
                model.justice.extend(rules.fairness(elaborator, *name, arguments).unwrap_or_default());
            }
            Item::Property(property) if with_properties => add_property(elaborator, model, property),
            Item::Property(_) | Item::Algebra(_) | Item::Variable(_) | Item::Define(_) | Item::Rule(_) => {}
        }
    }
}

/// Afterwards every definition has its value.
fn declare<'a>(elaborator: &mut Elaborator<'a>, items: &'a [Item<'a>]) {
    let mut variables = Vec::new();
    for item in items {
        match item {
            Item::Const(Binding { target, value, .. }) | Item::Define(Binding { target, value, .. }) => {
                _ = plain_name(elaborator, target)
                    .and_then(|name| elaborator.define(name, Meaning::Define, value, target.span));
            }
            Item::Variable(declaration) => {
                elaborator.declare_labels(&declaration.ty);
                if let Ok(name) = plain_name(elaborator, &declaration.target)
                    && elaborator.declare(name, Meaning::Untyped, declaration.target.span).is_ok()
                {
                    variables.push((name, &declaration.ty));
                }
            }
            _ => {}
        }
    }
    for (name, ty) in variables {
        elaborator.declare_variables(name, ty, Role::State);
    }
    elaborator.check_defines();
}

fn plain_name<'a>(elaborator: &mut Elaborator<'a>, target: &Target<'a>) -> Checked<NameId> {
    if target.selectors.is_empty() {
        return Ok(elaborator.names.ensure_child(NameId::ROOT, Key::Member(target.name.text)));
    }
    elaborator.unread_words.insert(target.name.text);
    elaborator.refuse(
        target.span,
        "expected a plain name",
        "an array is declared like `a : array 0..3 of boolean;`",
    )
}

fn check_constant<'a>(elaborator: &mut Elaborator<'a>, binding: &'a Binding<'a>) -> Checked<()> {
    let term = elaborator.term(&binding.value)?;
    if elaborator.ingredients(&term).iter().all(|&part| elaborator.exprs.as_constant(part).is_some()) {
        return Ok(());
    }
    let message = format!("`{}` is not a constant", binding.target.name.text);
    elaborator.refuse(
        binding.value.span,
        message,
        "a name for something that depends on variables goes under `DEFINE`",
    )
}

/// The parts of a condition that `&` joins in its text.
fn written_parts<'a>(elaborator: &mut Elaborator<'a>, expr: &'a Expr<'a>) -> Checked<Vec<(ExprId, Span)>> {
    all(expr.joined_by(Infix::And).map(|part| Ok((elaborator.condition(part)?, part.span))))
}

/// The parts split as far as they go, each piece with the text that it comes from.
fn conjuncts(exprs: &Exprs, parts: &[(ExprId, Span)]) -> Vec<Constraint> {
    let split = |&(condition, span): &(ExprId, Span)| {
        exprs.flatten(Op::And, condition).into_iter().map(move |expr| Constraint::new(expr, span))
    };
    parts.iter().flat_map(split).collect()
}
