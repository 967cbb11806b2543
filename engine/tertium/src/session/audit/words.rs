//! What an audit says.

use super::Outcome;
use tertium_audit::{Exceeded, Rejection, WrongSolutions};
use tertium_report::{Audit, Limit, Method, Property, Verdict};

const SHARED: &str = "It shares the parser, the lowering to a transition system, the algebra's tables and \
    arithmetic on single numbers with the symbolic checker, so it cannot find a mistake in those.";

pub const WITHDRAWN: &str = "Internal error: the audit contradicts the result, so it is withdrawn. This is a bug \
    in Tertium, not in your model.";
pub const NO_RESULT: &str = "There is no result to confirm.";
pub const EXCERPT: &str = "The search ended early, so there is no whole model to audit.";
pub const BY_TRACE: &str = "Its trace was replayed step by step, and leaves no other result.";
pub const BY_PROOF: &str = "Its proof was replayed claim by claim.";
pub const LONG_PROOF: &str = "No trace settles it, and its proof is too large to replay.";
pub const SOME_SOLUTIONS: &str = "Each listed answer makes it hold, but the list is cut short.";

pub const LISTED_TO_FAULT: &str = "The audit listed states in search of an undefined value.";
pub const REPLAYED_FAULT: &str = "The audit replayed the trace to the undefined value.";
pub const FAULT: &str = "An undefined value is reached.";
pub const NO_FAULT: &str = "No undefined value is reached.";
pub const MISSED_FAULT: &str = "The audit reaches an undefined value that the symbolic checker missed.";
pub const FALSE_FAULT: &str = "The model was refused for an undefined value that the audit does not reach.";

pub fn audit(states: Option<usize>, summary: String) -> Audit {
    Audit { states: states.map(|count| count as u32), summary, shared: SHARED.into(), findings: Vec::new() }
}

/// A decimal number, with commas if it is short and otherwise as a power of ten.
fn spaced(digits: &str) -> String {
    if digits.len() > 15 {
        return format!("about {}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1);
    }
    let mut text = digits.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    text
}

fn number(count: usize) -> String {
    spaced(&count.to_string())
}

fn all_states(count: usize) -> String {
    match count {
        0 => "the empty set of reachable states".into(),
        1 => "the one reachable state".into(),
        _ => format!("all {} reachable states", number(count)),
    }
}

pub fn listing(listed: usize, expected: usize) -> String {
    let of = if expected == 0 { String::new() } else { format!(" of {}", number(expected)) };
    format!("audit: {}{of} states listed", number(listed))
}

pub fn listed(count: usize) -> String {
    format!("The audit listed {}, and worked out the results anew.", all_states(count))
}

pub fn by_states(count: usize) -> String {
    format!("It was worked out anew from {}.", all_states(count))
}

pub fn not_listed(why: Exceeded, count: Option<&str>, most: usize) -> String {
    let states = count
        .map_or("the states".into(), |count| format!("the {} states", spaced(count)))
        .replace("the about", "about");
    let reason = match why {
        Exceeded::States => format!("It lists at most {}", number(most)),
        Exceeded::Memory => "They would not fit in the memory limit".into(),
        Exceeded::Work | Exceeded::Time => "It would take too long to find their steps".into(),
    };
    format!("The audit did not list {states}, and replayed traces and proofs instead. {reason}.")
}

pub fn ran_out(limit: Limit) -> String {
    format!("The run was out of {} before the audit was done.", limit.resource())
}

pub fn too_hard(note: &str) -> String {
    format!("It takes too much work or memory to check on the listed states. {note}")
}

pub(super) fn needs_list(what: &str) -> Outcome {
    Outcome::Unconfirmed(format!("Only a check of every state could confirm {what}."))
}

pub fn about_all_paths(bound: Option<&str>) -> String {
    match bound {
        Some(value) => {
            format!("Its traces show that it is at most {value}, but no trace can show that it is no less.")
        }
        None => "It speaks of every path, which no trace can confirm.".into(),
    }
}

pub fn dead_end(is_reached: bool) -> String {
    format!("{} dead end is reached.", if is_reached { "A" } else { "No" })
}

pub fn dead_end_differs(is_found: bool) -> String {
    let [first, second] = if is_found { ["no", "one"] } else { ["a", "none"] };
    format!("The symbolic checker finds {first} dead end, but the audit finds {second}.")
}

pub(super) fn compare_counts(symbolic: &str, listed: usize) -> Outcome {
    match symbolic == listed.to_string() {
        true => Outcome::Agrees(Method::States, format!("Both checkers count {}.", number(listed))),
        false => Outcome::Disagrees(format!(
            "The symbolic checker counts {symbolic} states, but the audit lists {listed}."
        )),
    }
}

fn spell(verdict: Verdict, value: Option<&str>) -> String {
    format!(
        "\"{}\"{}",
        verdict.name(),
        value.map_or(String::new(), |value| format!(" with the value {value}"))
    )
}

pub fn result(verdict: Verdict, value: Option<&str>) -> String {
    format!("the audit says {}", spell(verdict, value))
}

pub(super) fn differs(property: &Property, objection: &str) -> Outcome {
    let first = spell(property.verdict, property.value.as_deref());
    Outcome::Disagrees(format!("The symbolic checker says {first}, but {objection}."))
}

pub fn negation_differs(part: Option<String>) -> String {
    format!(
        "Evaluated apart, {} and its negation are not each other's opposite.",
        part.as_deref().unwrap_or("the property")
    )
}

pub fn wrong_solutions(flaw: WrongSolutions) -> String {
    match flaw {
        WrongSolutions::NoSolution(index) => format!("Answer {} does not make the query hold.", index + 1),
        WrongSolutions::NotBest(index) => {
            format!("Answer {} or one before it is not among the best.", index + 1)
        }
        WrongSolutions::OneIsMissing => "The query has an answer that was not listed.".into(),
    }
}

/// The rejection is named as in the code, for whoever mends the bug.
pub(super) fn rejected(what: &str, why: &Rejection) -> Outcome {
    Outcome::Disagrees(format!("The {what} does not replay ({why:?})."))
}
