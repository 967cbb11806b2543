//! Finds the vacuous parts of a property by replacing each in turn.

use super::variants::{self, Polarity, replaced};
use crate::case::{Case, Outcome, SHRINKS, ask, require};
use crate::compare::{Tally, same};
use fastrand::Rng;
use tertium_model::{ExprId, Exprs, Formula, Role, Value};
use tertium_report::Vacuity;
use tertium_source::Span;

const RANDOM_REPLACEMENTS: usize = 4;

/// All copies of a subformula.
struct Part {
    span: Span,
    is_mixed: bool,
    /// Whether none of the replacements tried has an effect. That settles it unless the part is mixed.
    seems_vacuous: bool,
}

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    let mut sessions = SHRINKS.map(|shrink| (shrink, case.session(shrink)));
    for (index, formula) in case.formulas() {
        let parts = try_parts(case, index, formula)?;
        for (shrink, session) in &mut sessions {
            let outcome = ask!(session, index, Vacuity).and_then(|found| {
                tally.count("answers", true);
                tally.add("vacuous parts", found.parts.len());
                tally.count("witnesses", found.witness.is_some());
                confirm(case, index, formula, &parts, &found)
            });
            case.about(index, *shrink, outcome)?;
        }
    }
    Ok(())
}

fn confirm(case: &Case, property: usize, formula: &Formula, parts: &[Part], found: &Vacuity) -> Outcome {
    let mut reported = Vec::new();
    for excerpt in &found.parts {
        let part = parts.iter().find(|part| case.location(part.span) == excerpt.location);
        let part = part.ok_or_else(|| format!("`{}` is no part", excerpt.text))?;
        require(part.seems_vacuous, || format!("`{}` has an effect", excerpt.text))?;
        let text = case.model.properties[property].text.as_str();
        same(
            "the text at the offset",
            text.get(excerpt.offset..excerpt.offset + excerpt.text.len()),
            Some(&excerpt.text),
        )?;
        reported.push(part.span);
    }
    // Whether every copy of a part lies within another that is reported.
    let is_covered = |span: Span| {
        let is_other = |part: &Formula| part.span != span && reported.contains(&part.span);
        let rest = replaced(formula, &|part| is_other(part).then_some(ExprId::TRUE));
        rest.parts().iter().all(|part| part.span != span)
    };
    for part in parts {
        let (text, is_reported) = (case.sources.snippet(part.span), reported.contains(&part.span));
        require(!is_reported || !is_covered(part.span), || format!("`{text}` is not maximal"))?;
        let is_missed = part.seems_vacuous && !part.is_mixed && !is_reported && !is_covered(part.span);
        require(!is_missed, || format!("`{text}` is vacuous, but not within {:?}", found.parts))?;
    }
    if let Some(witness) = &found.witness {
        require(reported.is_empty(), || "there are vacuous parts and a witness".into())?;
        let states = case.follow(witness)?;
        same(
            "the distance of the witness's start",
            states.map_or(0, |states| case.audit.distance(states[0])),
            0,
        )?;
    }
    Ok(())
}

fn try_parts(case: &Case, property: usize, formula: &Formula) -> Outcome<Vec<Part>> {
    let mut model = case.model.clone();
    let (exprs, rng) = (&mut model.exprs, &mut Rng::with_seed(property as u64));
    let mut for_mixed: Vec<ExprId> = truth_constants(exprs);
    for_mixed.extend((0..RANDOM_REPLACEMENTS).map(|_| random_condition(case, exprs, rng)));

    let mut spans: Vec<Span> = formula.parts().iter().map(|part| part.span).collect();
    // What a macro's body holds cannot be underlined in the property.
    spans.retain(|span| span.file == case.model.properties[property].span.file);
    spans.sort();
    spans.dedup();
    let is_mixed = |span| Polarity::of(formula, &|part| part.span == span).is_mixed();
    let tried = |span| if is_mixed(span) { &for_mixed[..] } else { &[ExprId::FALSE, ExprId::TRUE] };
    let variants = spans.iter().flat_map(|&span| {
        tried(span).iter().map(move |&atom| replaced(formula, &|part| (part.span == span).then_some(atom)))
    });
    let mut values = variants::values(&model, &model.properties[property], variants.collect())?.into_iter();

    let own = case.audit.value(property)?;
    let part = |&span: &Span| {
        let effects = values.by_ref().take(tried(span).len()).filter(|&value| value != own).count();
        Part { span, is_mixed: is_mixed(span), seems_vacuous: effects == 0 }
    };
    Ok(spans.iter().map(part).collect())
}

fn truth_constants(exprs: &mut Exprs) -> Vec<ExprId> {
    let algebra = exprs.algebra().clone();
    algebra.elements().map(|element| exprs.constant(Value::of_element(&algebra, element))).collect()
}

/// It has a random truth value in each reachable state.
fn random_condition(case: &Case, exprs: &mut Exprs, rng: &mut Rng) -> ExprId {
    let (constants, vars): (_, Vec<_>) =
        (truth_constants(exprs), exprs.vars_with_role(Role::State).collect());
    let arms = (0..case.audit.reachable()).map(|state| {
        let tests = vars.iter().map(|&var| {
            let read = exprs.var(var);
            variants::has_value(exprs, read, case.audit.valuation(state)[var.index()])
        });
        let tests: Vec<ExprId> = tests.collect();
        (exprs.and(tests), constants[rng.usize(..constants.len())])
    });
    let arms: Vec<_> = arms.collect();
    exprs.case(arms, ExprId::FALSE)
}
