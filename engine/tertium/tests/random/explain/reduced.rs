//! Compares each reduced trace with the full one.

use crate::case::{Case, Outcome, SHRINKS, ask, require};
use crate::compare::{Tally, same};
use tertium_audit::read_value;
use tertium_model::{Property, Valuation, Value};
use tertium_report::Trace;

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    for shrink in SHRINKS {
        let mut session = case.session(shrink);
        for (index, _) in case.formulas() {
            let result = session.report().properties[index].clone();
            let traces: Vec<&Trace> = result.trace.iter().chain(&result.more_traces).collect();
            let outcome = ask!(session, index, Reduced).and_then(|reduced| {
                same("the number of traces", reduced.len(), traces.len())?;
                traces.iter().zip(&reduced).try_for_each(|(full, reduced)| {
                    tally.count("reduced traces", true);
                    tally.count("folded", reduced.states.len() < full.states.len());
                    confirm(case, &case.model.properties[index], full, reduced)
                })
            });
            case.about(index, shrink, outcome)?;
        }
    }
    Ok(())
}

fn confirm(case: &Case, property: &Property, full: &Trace, reduced: &Trace) -> Outcome {
    let Some(states) = case.follow(full)? else { return Ok(()) };
    let (exprs, positions) = (&case.model.exprs, &reduced.positions);
    let check = |condition, what: &str| require(condition, || format!("{what}: {reduced:?}\nfrom {full:?}"));
    let is_ordered = positions.first() == Some(&0) && positions.is_sorted_by(|a, b| a < b);
    check(
        is_ordered && positions.len() == reduced.states.len() && positions.last() < Some(&states.len()),
        "bad positions",
    )?;
    check(reduced.loop_start.map(|start| positions[start]) == full.loop_start, "another loop")?;

    let mentions: Vec<_> = property.mentions.iter().filter(|(_, expr)| !exprs[*expr].reads_step()).collect();
    let values_at = |position: usize| -> Vec<Option<Value>> {
        let state = case.audit.valuation(states[position]);
        let valuation = Valuation::of_state(&state);
        mentions.iter().map(|(_, expr)| exprs.evaluate(*expr, valuation).ok()).collect()
    };
    for (at, shown) in reduced.states.iter().enumerate() {
        let read = mentions
            .iter()
            .map(|(name, expr)| read_value(exprs, shown.get(name)?, exprs[*expr].ty.is_logical()));
        let read: Vec<Option<Value>> = read.collect();
        check(read.iter().flatten().count() == shown.len(), "more than is mentioned")?;
        let end = positions.get(at + 1).copied().unwrap_or(states.len());
        check((positions[at]..end).all(|position| values_at(position) == read), "other values")?;

        let [found, expected] = [reduced.steps.get(at), full.steps.get(end - 1)]
            .map(|step| step.map(|step| (&step.rule, &step.weight, step.stays)));
        check(found == expected, "another step")?;
    }
    Ok(())
}
