//! Properties in a model's file, and the formulas and fairness constraints given beside it.

use crate::elaborate::{Checked, Elaborator, Logic, NameId, Origin, Reading, Term};
use tertium_model::{Claim, Condition, Extreme, Model, Property};
use tertium_report::Request;
use tertium_source::{Diagnostic, Sources, Span};
use tertium_syntax::tree::{self, Expr};
use tertium_syntax::{Input, Parsed, read_formula};

/// Adds a property of the current scope to the model.
pub fn add_property<'a>(elaborator: &mut Elaborator<'a>, model: &mut Model, written: &'a tree::Property<'a>) {
    let (scope, origin) = (elaborator.scope, elaborator.origin);
    elaborator.origin = Origin::Property;
    let property = elaborator.attempt(|elaborator| {
        elaborator.scope = scope;
        elaborator.scope = context(elaborator, written)?;
        let (claim, mentions) = elaborator.mentioning(|this| claim(this, written));
        let claim = claim?;
        let on_steps = matches!(&claim, Claim::Invariant(formula) if mentions.reads_step()
            || formula.atoms().iter().any(|&(atom, _)| elaborator.exprs[atom].reads_step()));
        let instance = (elaborator.scope != NameId::ROOT).then(|| elaborator.names.path(elaborator.scope));
        elaborator.spend(
            (written.text.as_str().len() + instance.as_ref().map_or(0, String::len)) / 16,
            written.span,
        )?;
        let name = written.name.map(|name| name.text.into());
        Ok(Property {
            claim,
            on_steps,
            name,
            text: written.text.clone(),
            instance,
            span: written.span,
            mentions: Vec::new(),
            placeholders: Vec::new(),
            expected_to_fail: false,
        })
    });
    model.properties.extend(property);
    (elaborator.scope, elaborator.origin) = (scope, origin);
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

/// The texts that a request gives beside its model.
pub struct Requested<'r> {
    /// None stands for a fairness constraint.
    texts: Vec<(Input<'r>, Option<tertium_report::Logic>)>,
}

pub type RequestedTrees<'r> = Vec<(tree::Formula<'r>, Option<tertium_report::Logic>)>;

impl<'r> Requested<'r> {
    pub fn new(request: &'r Request, sources: &mut Sources) -> Requested<'r> {
        let mut texts = Vec::new();
        for formula in &request.properties {
            let whole = Input::whole(sources.add(&formula.origin, &formula.text), &formula.text);
            if formula.logic != tertium_report::Logic::History {
                texts.push((whole, Some(formula.logic)));
                continue;
            }
            let mut offset = 0;
            for text in formula.text.split(['\n', '\r']) {
                texts.push((Input { text, offset, ..whole }, Some(formula.logic)));
                offset += text.len() + 1;
            }
        }
        for (index, text) in request.fairness.iter().enumerate() {
            texts.push((Input::whole(sources.add(format!("fairness {}", index + 1), text), text), None));
        }
        Requested { texts }
    }

    /// How a name ends can depend on what the model declares, so this comes after the model.
    pub fn read(&self, elaborator: &mut Elaborator) -> RequestedTrees<'r> {
        let mut trees = Vec::new();
        for &(input, logic) in &self.texts {
            let Parsed { tree, diagnostics, .. } =
                read_formula(input, elaborator.dialect, &|name| elaborator.is_declared(name));
            if tree.is_none() && diagnostics.is_empty() && logic != Some(tertium_report::Logic::History) {
                let error = Diagnostic::error(Span::new(input.file, 0, 0), "this formula is empty");
                elaborator.report(error.hint("a formula looks like `AG (request -> AF grant)`"));
            }
            elaborator.diagnostics.extend(diagnostics);
            trees.extend(tree.map(|tree| (tree, logic)));
        }
        trees
    }
}

pub fn add_requested<'a>(elaborator: &mut Elaborator<'a>, model: &mut Model, trees: &'a RequestedTrees<'a>) {
    use tertium_report::Logic as Asked;
    (elaborator.scope, elaborator.origin) = (NameId::ROOT, Origin::Request);
    for (tree::Formula { expr, text }, logic) in trees {
        let is_ltl = match logic {
            None => {
                model.justice.extend(fairness_condition(elaborator, expr));
                continue;
            }
            Some(Asked::Ctl) => false,
            Some(Asked::Ltl) => true,
            // A formula with operators of both kinds is refused, most helpfully as CTL.
            Some(Asked::Either | Asked::History) => expr.has_ltl_operator() && !expr.has_ctl_operator(),
        };
        let claim = match is_ltl {
            true => elaborator.attempt(|this| this.formula(expr, Logic::Ltl)).map(Claim::Ltl),
            false => elaborator.attempt(|this| this.formula(expr, Logic::Ctl)).map(Claim::Ctl),
        };
        let property = |claim| Property {
            claim,
            on_steps: false,
            name: None,
            text: text.clone(),
            instance: None,
            span: expr.outer_span,
            mentions: Vec::new(),
            placeholders: Vec::new(),
            expected_to_fail: false,
        };
        model.properties.extend(claim.map(property));
    }
}
