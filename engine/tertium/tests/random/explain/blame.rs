//! Finds the rules that paths need by removing each in turn.

use crate::case::{Case, Outcome, SHRINKS, ask};
use crate::compare::{Tally, same};
use tertium_audit::{Move, Side};
use tertium_model::{Rule, RuleKind, RuleSite};
use tertium_report::{Blame, Location, Property, Verdict};

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    let (moves, mut sessions) = (case.audit.moves()?, SHRINKS.map(|shrink| (shrink, case.session(shrink))));
    for (index, _) in case.formulas() {
        let needed =
            [needed(case, &moves, index, Side::Violating)?, needed(case, &moves, index, Side::Satisfying)?];
        for (shrink, session) in &mut sessions {
            let result = session.report().properties[index].clone();
            let outcome = ask!(session, index, Blame).and_then(|found| {
                tally.count("answers", true);
                tally.add("needed rules", needed.iter().flatten().map(Vec::len).sum());
                tally.count("unavoidable later", found.unavoidable_from.is_some_and(|position| position > 0));
                confirm(case, index, &result, &needed, &found)
            });
            case.about(index, *shrink, outcome)?;
        }
    }
    Ok(())
}

pub fn is_default_arm(rule: &Rule) -> bool {
    rule.kind == RuleKind::Arm && rule.guard.is_empty()
}

/// Nothing if there is no such path.
fn needed(case: &Case, moves: &[Move], property: usize, side: Side) -> Outcome<Option<Vec<Location>>> {
    if !case.audit.has_path(property, side, moves.iter())? {
        return Ok(None);
    }
    let (mut needed, (_, bearing)) = (Vec::new(), case.model.influence(&case.model.properties[property]));
    for (index, rule) in case.model.rules.iter().enumerate() {
        let is_looked_at = matches!(rule.site, RuleSite::Step(_))
            && !is_default_arm(rule)
            && (rule.kind != RuleKind::Arm || bearing.contains(&index));
        if is_looked_at
            && !case.audit.has_path(property, side, moves.iter().filter(|each| !each.fires[index]))?
        {
            needed.push(case.location(rule.span));
        }
    }
    Ok(Some(needed))
}

fn confirm(
    case: &Case,
    index: usize,
    result: &Property,
    needed: &[Option<Vec<Location>>; 2],
    found: &Blame,
) -> Outcome {
    let sorted = |locations: Vec<&Location>| {
        let mut places: Vec<_> = locations.iter().map(|at| (at.file.clone(), at.line, at.column)).collect();
        places.sort();
        places
    };
    let sides =
        [("what violating paths need", &found.violating), ("what satisfying paths need", &found.satisfying)];
    for ((what, found), needed) in sides.into_iter().zip(needed) {
        let found = found.as_ref().map(|rules| sorted(rules.iter().map(|rule| &rule.location).collect()));
        same(what, found, needed.as_ref().map(|needed| sorted(needed.iter().collect())))?;
    }

    let expected = match result.trace.as_ref().filter(|_| result.verdict == Verdict::Fails) {
        Some(trace) if case.follow(trace)?.is_none() => return Ok(()),
        Some(trace) => case.audit.unavoidable_from(index, trace).map_err(|why| format!("{why:?}"))?,
        None => None,
    };
    Ok(same("`unavoidable_from`", found.unavoidable_from, expected)
        .map_err(|error| format!("{error} on {:?}", result.trace))?)
}
