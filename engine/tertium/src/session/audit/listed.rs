//! The audit of a property, where all states are listed.

use super::{Outcome, words};
use tertium_audit::{Answer, Audit, Exceeded, Rejection};
use tertium_report::{Method, Property, PropertyKind};

/// In a larger model, a trace is confirmed to be a path, but not to show what it is meant to.
const MOST_STATES_FOR_CLAIMS: usize = 50_000;

/// A query's list of solutions may have been cut short.
pub(super) fn confirm(
    audit: &Audit,
    index: usize,
    property: &Property,
    is_complete: bool,
) -> Result<Outcome, Exceeded> {
    let answer = match &property.solutions {
        _ if property.kind != PropertyKind::Query => audit.answer(index)?,
        solutions => {
            match audit.confirm_solutions(index, solutions.as_deref().unwrap_or_default(), is_complete)? {
                Ok(_) if !is_complete => return Ok(Outcome::Unconfirmed(words::SOME_SOLUTIONS.into())),
                Ok(verdict) => Answer { value: None, verdict },
                Err(flaw) => return Ok(Outcome::Disagrees(words::wrong_solutions(flaw))),
            }
        }
    };
    if (&answer.value, answer.verdict) != (&property.value, property.verdict) {
        return Ok(words::differs(property, &words::result(answer.verdict, answer.value.as_deref())));
    }
    for trace in property.trace.iter().chain(&property.more_traces) {
        let replayed = match audit.reachable() <= MOST_STATES_FOR_CLAIMS {
            true => audit.replay(index, property.verdict, trace),
            false => Err(Rejection::LeftOut),
        };
        let as_path = |why: Rejection| {
            if why.is_inconclusive() { audit.replayer().replay_path(trace) } else { Err(why) }
        };
        match replayed.or_else(as_path) {
            Err(Rejection::Exceeded(Exceeded::Time)) => return Err(Exceeded::Time),
            // A detour makes no result wrong, and a caption owns up to one.
            Err(why) if !why.is_inconclusive() && why != Rejection::NotShortest => {
                return Ok(words::rejected("trace", &why));
            }
            _ => {}
        }
    }
    Ok(Outcome::Agrees(Method::States, words::by_states(audit.reachable())))
}
