//! The formulas that are typed beside the model, and their files, which have one formula a line.

use super::sniff::significant_lines;
use std::iter::once;

const EXPECTATION: &str = "expect: fails";
/// Other tools read a constraint that is switched off as a comment.
const OFF: &str = "-- off:";

#[derive(Clone, Copy, PartialEq)]
pub enum FormulaKind {
    Property,
    Fairness,
}

impl FormulaKind {
    /// What a diagnostic names as its file, for the formula at this index of a request.
    pub fn origin(self, index: usize) -> String {
        match self {
            FormulaKind::Property => format!("property {}", index + 1),
            FormulaKind::Fairness => format!("fairness {}", index + 1),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub text: String,
    pub is_on: bool,
}

pub fn is_expected_to_fail(property: &str) -> bool {
    property.split_once("--").is_some_and(|(_, comment)| comment.contains(EXPECTATION))
}

pub fn with_expectation(property: &str, should_fail: bool) -> String {
    let plain = property.replace(EXPECTATION, "");
    let plain = plain.trim_end().trim_end_matches("--").trim_end();
    if should_fail { format!("{plain} -- {EXPECTATION}") } else { plain.into() }
}

/// Reads an XChek history. An expectation on the line above a property moves to the property's own.
pub fn read_properties(text: &str) -> Vec<String> {
    let property = |(line, above): (&str, &str)| {
        let property = significant_lines(line).next()?;
        let is_marked = above.trim_start().starts_with("--") && is_expected_to_fail(above);
        Some(if is_marked { with_expectation(property, true) } else { property.into() })
    };
    text.lines().zip(once("").chain(text.lines())).filter_map(property).collect()
}

pub fn write_properties(properties: &[String]) -> String {
    properties.iter().map(|property| format!("{property}\n")).collect()
}

pub fn read_constraints(text: &str) -> Vec<Constraint> {
    let constraint = |line: &str| {
        let off = line.trim().strip_prefix(OFF);
        let text = significant_lines(off.unwrap_or(line)).next()?;
        Some(Constraint { text: text.into(), is_on: off.is_none() })
    };
    text.lines().filter_map(constraint).collect()
}

pub fn write_constraints(constraints: &[Constraint]) -> String {
    let line = |Constraint { text, is_on }: &Constraint| {
        if *is_on { format!("{text}\n") } else { format!("{OFF} {text}\n") }
    };
    constraints.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_keep_their_switches_in_a_file() {
        let constraints = read_constraints("-- A comment\n\n p \n-- off: q -- why\n-- off:\n");
        assert_eq!(write_constraints(&constraints), "p\n-- off: q -- why\n");
    }

    #[test]
    fn a_history_keeps_an_expectation_from_the_line_above() {
        let properties = read_properties("--expect: fails\np\nq -- expect: fails\nr");
        assert_eq!(properties, ["p -- expect: fails", "q -- expect: fails", "r"]);
    }

    #[test]
    fn an_expectation_comes_and_goes_without_a_trace() {
        let marked = with_expectation("AG p -- why", true);
        assert!(is_expected_to_fail(&marked));
        assert_eq!(with_expectation(&marked, true), marked);
        assert_eq!(with_expectation(&marked, false), "AG p -- why");
    }
}
