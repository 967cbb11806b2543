//! The formulas that are typed beside the model, and their files, which have one formula a line.

use super::sniff::significant_lines;

const EXPECTATION: &str = "-- expect: fails";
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
    property.contains(EXPECTATION)
}

pub fn with_expectation(property: &str, should_fail: bool) -> String {
    let plain = property.replace(EXPECTATION, "--");
    let plain = plain.trim_end().trim_end_matches("--").trim_end();
    if should_fail { format!("{plain} {EXPECTATION}") } else { plain.into() }
}

/// Reads an XChek history.
pub fn read_properties(text: &str) -> Vec<String> {
    significant_lines(text).map(String::from).collect()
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
    fn an_expectation_comes_and_goes_without_a_trace() {
        let marked = with_expectation("AG p -- why", true);
        assert!(is_expected_to_fail(&marked));
        assert_eq!(with_expectation(&marked, true), marked);
        assert_eq!(with_expectation(&marked, false), "AG p -- why");
    }
}
