use super::icon::Icon;
use tertium_report::{Property, Severity, Verdict};

/// How a verdict or a severity is shown: always by word and shape as well as colour.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    /// A CSS class.
    pub tone: &'static str,
    pub icon: Icon,
    pub name: &'static str,
    /// What follows a count other than one.
    pub plural: &'static str,
}

const HOLDS: Look = Look::new("good", Icon::Tick, "holds", "hold");
const GOAL: Look = Look::new("answer", Icon::Flag, "goal reached", "goals reached");
const ANSWERED: Look = Look::new("answer", Icon::Info, "answered", "answered");
const PARTIAL: Look = Look::new("doubt", Icon::Half, "partial", "partial");
const UNFOUNDED: Look = Look::new("doubt", Icon::Warning, "unfounded", "unfounded");
const FAILS: Look = Look::new("bad", Icon::Cross, "fails", "fail");
const EXPECTED: Look = Look::new("good", Icon::Tick, "fails as expected", "fail as expected");
const PARTIAL_EXPECTED: Look = Look::new("good", Icon::Half, "partial as expected", "partial as expected");
const UNEXPECTED: Look = Look::new("bad", Icon::Cross, "should not hold", "should not hold");
const UNKNOWN: Look = Look::new("neutral", Icon::Question, "unknown", "unknown");

impl Look {
    pub const VERDICTS: [Look; 10] =
        [HOLDS, EXPECTED, PARTIAL_EXPECTED, GOAL, ANSWERED, PARTIAL, UNFOUNDED, FAILS, UNEXPECTED, UNKNOWN];
    pub const WAITING: Look = Look::new("neutral", Icon::Dots, "waiting", "waiting");
    pub const NOT_CHECKED: Look = Look::new("neutral", Icon::Dots, "not checked", "not checked");

    pub const fn new(tone: &'static str, icon: Icon, name: &'static str, plural: &'static str) -> Look {
        Look { tone, icon, name, plural }
    }

    pub fn of_property(property: &Property) -> Look {
        match property.verdict {
            _ if property.goal_reached => GOAL,
            Verdict::Fails if property.expected_to_fail => EXPECTED,
            Verdict::Partial if property.expected_to_fail => PARTIAL_EXPECTED,
            Verdict::Holds | Verdict::Answered if property.expected_to_fail => UNEXPECTED,
            Verdict::Holds => HOLDS,
            Verdict::Fails => FAILS,
            Verdict::Partial => PARTIAL,
            Verdict::Unfounded => UNFOUNDED,
            Verdict::Answered => ANSWERED,
            Verdict::Unknown => UNKNOWN,
        }
    }

    pub fn of_severity(severity: Severity) -> Look {
        match severity {
            Severity::Error => Look::new("bad", Icon::Stop, "error", "errors"),
            Severity::Warning => Look::new("doubt", Icon::Warning, "warning", "warnings"),
            Severity::Note => Look::new("neutral", Icon::Info, "note", "notes"),
        }
    }

    pub fn of_dead_end(is_allowed: bool, is_ada: bool) -> Look {
        let (name, plural) = if is_ada { ("deadlock", "deadlocks") } else { ("dead end", "dead ends") };
        Look::new(if is_allowed { "neutral" } else { "bad" }, Icon::Stop, name, plural)
    }
}
