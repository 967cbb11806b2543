//! Properties and fairness constraints.

use crate::elaborate::{Checked, Elaborator, Logic, NameId, Origin, Reading, Term};
use tertium_model::{Claim, Condition, Extreme, Model, Property};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::tree::{self, Expr};

/// Adds a property of the current scope to the model.
pub fn add_property<'a>(elaborator: &mut Elaborator<'a>, model: &mut Model, written: &'a tree::Property<'a>) {
    let (scope, origin) = (elaborator.scope, elaborator.origin);
    if origin == Origin::Model {
        elaborator.origin = Origin::Property;
    }
    model.properties.extend(elaborator.attempt(|elaborator| {
        elaborator.scope = scope;
        elaborator.scope = context(elaborator, written)?;
        property(elaborator, written)
    }));
    (elaborator.scope, elaborator.origin) = (scope, origin);
}

fn property<'a>(elaborator: &mut Elaborator<'a>, written: &'a tree::Property<'a>) -> Checked<Property> {
    let (((claim, reads), mentions), placeholders) =
        elaborator.querying(|this| this.naming(|this| this.mentioning(|this| claim(this, written))));
    let claim = claim?;
    let is_compute = matches!(claim, Claim::Compute { .. });
    match (placeholders.first(), written.expectation) {
        (Some(&(_, span)), _) if is_compute => return elaborator.misplaced_placeholder(span),
        (Some(_), Some(comment)) => return cannot_fail(elaborator, comment, "a query"),
        (None, Some(comment)) if is_compute => return cannot_fail(elaborator, comment, "`COMPUTE`"),
        _ => {}
    }
    let on_steps = matches!(&claim, Claim::Invariant(formula) if reads.reads_step()
        || formula.atoms().iter().any(|&(atom, _)| elaborator.exprs[atom].reads_step()));
    if let Some(&(_, span)) = placeholders.first().filter(|_| on_steps) {
        let message = "an invariant that reads an input or `next` cannot have a placeholder";
        return elaborator.refuse(span, message, "ask it as `LTLSPEC G (…)`");
    }
    let instance = (elaborator.scope != NameId::ROOT).then(|| elaborator.names.path(elaborator.scope));
    let length = written.text.as_str().len() + instance.as_ref().map_or(0, String::len);
    let values = placeholders.iter().flat_map(|(it, _)| &it.columns).map(|column| column.values.len());
    elaborator.spend(length / 16 + values.sum::<usize>(), written.span)?;
    Ok(Property {
        claim,
        on_steps,
        name: written.name.map(|name| name.text.into()),
        text: written.text.clone(),
        instance,
        span: written.span,
        mentions,
        placeholders: placeholders.into_iter().map(|(placeholder, _)| placeholder).collect(),
        expected_to_fail: written.expectation.is_some(),
    })
}

fn cannot_fail<T>(elaborator: &mut Elaborator, comment: Span, what: &str) -> Checked<T> {
    let message = format!("{what} gives an answer, so it cannot be expected to fail");
    elaborator.refuse(comment, message, "remove `expect: fails`")
}

fn context<'a>(elaborator: &mut Elaborator<'a>, property: &'a tree::Property<'a>) -> Checked<NameId> {
    let Some(context) = &property.context else { return Ok(elaborator.scope) };
    let operand = elaborator.assigned(context, &context.selectors)?;
    match operand.term {
        Term::Instance(instance) => Ok(instance),
        _ => {
            elaborator.mistyped(&operand, "a module instance", "to test membership, write `in` in lower case")
        }
    }
}

fn claim<'a>(elaborator: &mut Elaborator<'a>, property: &'a tree::Property<'a>) -> Checked<Claim> {
    Ok(match &property.claim {
        tree::Claim::Ctl(expr) => Claim::Ctl(elaborator.formula(expr, Logic::Ctl)?),
        tree::Claim::Ltl(expr) => Claim::Ltl(elaborator.formula(expr, Logic::Ltl)?),
        tree::Claim::Invariant(expr) => Claim::Invariant(elaborator.formula(expr, Logic::Invariant)?),
        tree::Claim::Compute { is_max, from, to } => {
            let [from, to] = [&**from, to].map(|expr| {
                let formula = elaborator.formula(expr, Logic::Ctl)?;
                for (atom, span) in formula.atoms() {
                    elaborator.two_valued(atom, span, "a condition in `COMPUTE`")?;
                }
                Ok(formula)
            });
            Claim::Compute {
                extreme: if *is_max { Extreme::Max } else { Extreme::Min },
                from: from?,
                to: to?,
            }
        }
        tree::Claim::Psl => {
            let warning =
                Diagnostic::warning(property.span, "PSL is not supported, so `PSLSPEC` is not checked");
            elaborator.warn_once(
                warning.hint("write it as an `LTLSPEC`: `always` is `G`, and `eventually!` is `F`"),
            );
            Claim::Psl
        }
    })
}

pub fn fairness_condition<'a>(elaborator: &mut Elaborator<'a>, expr: &'a Expr<'a>) -> Checked<Condition> {
    if expr.is_temporal() {
        let hint =
            "a constraint `p` already means that `p` holds infinitely often, so write just the condition";
        return elaborator.refuse(expr.span, "a fairness constraint cannot have temporal operators", hint);
    }
    let (condition, mentions) = elaborator.mentioning(|elaborator| {
        elaborator.attempt(|this| this.restricted_condition(expr, Reading::Inputs, "a fairness constraint"))
    });
    let reads_step = mentions.reads_step() || elaborator.exprs[condition?].reads_step();
    Ok(Condition { expr: condition?, span: expr.span, reads_step })
}
