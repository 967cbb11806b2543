use crate::{
    Agreement, Audit, Automaton, Blame, Doubt, Influence, Language, Method, Proof, Solution, Trace, Vacuity,
};
use serde::{Deserialize, Serialize};

/// The version of the report's JSON form.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub language: Option<Language>,
    pub algebra: Option<String>,
    /// Whether the model named or implied its algebra, so that the request's choice did not apply.
    pub algebra_from_model: bool,
    pub lattice: Option<Lattice>,
    /// Whether a state that is not final and has no successor is reachable. `None` if not known.
    pub dead_end: Option<bool>,
    pub dead_ends_allowed: bool,
    pub dead_end_trace: Option<Trace>,
    /// The number of reachable states, in decimal, if the request asked for it.
    pub reachable: Option<String>,
    /// The limit that ended the run early.
    pub limit: Option<Limit>,
    /// With an error among these, the input is refused and there are no properties.
    pub diagnostics: Vec<Diagnostic>,
    pub properties: Vec<Property>,
    /// If the request asked for one, and the model could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit: Option<Audit>,
    /// One for each task of an Ada program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub automata: Vec<Automaton>,
    /// The names of those that an Ada program's formulas can use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub predicates: Vec<String>,
    /// Where an Ada program's `.query` file asks for weak fairness on its tasks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weak_fairness: Option<Location>,
}

impl Report {
    pub fn is_refused(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn has_forbidden_dead_end(&self) -> bool {
        self.dead_end == Some(true) && !self.dead_ends_allowed
    }

    /// Whether the two checkers contradict each other, which is an internal error.
    pub fn audit_disagrees(&self) -> bool {
        let on_model = self.audit.iter().flat_map(|audit| &audit.findings).map(|finding| finding.audit);
        on_model.chain(self.properties.iter().filter_map(|it| it.audit)).any(|it| it == Agreement::Disagrees)
    }

    pub fn passed(&self) -> bool {
        !self.is_refused()
            && !self.audit_disagrees()
            && self.limit.is_none()
            && (self.dead_ends_allowed || self.dead_end == Some(false))
            && self.properties.iter().all(Property::passed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Time,
    Memory,
}

impl Limit {
    pub fn resource(self) -> &'static str {
        if self == Limit::Time { "time" } else { "memory" }
    }
}

/// An algebra, in the form that a Hasse diagram needs. Numbers are indices into `values`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lattice {
    /// Each value comes after all that are below it, so bottom is first and top is last.
    pub values: Vec<String>,
    /// Pairs of a value and one directly above it.
    pub covers: Vec<(usize, usize)>,
    pub negation: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Property {
    pub kind: PropertyKind,
    pub name: Option<String>,
    pub text: String,
    /// The SMV instance whose names the text uses, unless that is `main`.
    pub instance: Option<String>,
    pub location: Location,
    /// The name of an algebra value; for `compute` a number, `infinity` or `undefined`.
    pub value: Option<String>,
    pub verdict: Verdict,
    /// One sentence on what the result means.
    pub summary: String,
    /// Further sentences, such as why a pass is unfounded.
    pub notes: Vec<String>,
    /// Whether this is a puzzle, `!EF goal`, and the trace solves it. Such a failure is no defect.
    pub goal_reached: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// A value between top and bottom, or a join of incomparable ones, can need several paths.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more_traces: Vec<Trace>,
    /// Whether the property is marked as one that must not hold.
    pub expected_to_fail: bool,
    /// For a query that is answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<Solution>>,
    /// For each solution, the query with it filled in. Empty if the query uses an instance's own names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solved: Vec<String>,
    /// The texts of the parts in `vacuity`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vacuous: Option<Vec<String>>,
    /// This and the rest are there if the request asked for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vacuity: Option<Box<Vacuity>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Box<Proof>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubts: Option<Vec<Doubt>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blame: Option<Blame>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub influence: Option<Influence>,
    /// Whether the second checker confirms the value and the verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit: Option<Agreement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit_method: Option<Method>,
    /// A sentence or two on how they were confirmed, or why they were not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit_note: Option<String>,
    /// Whether the symbolic checker, by other fixpoints, gives the negation the opposite value in every state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit_negation: Option<Agreement>,
}

impl Property {
    pub fn passed(&self) -> bool {
        match self.verdict {
            Verdict::Holds | Verdict::Answered => !self.expected_to_fail,
            Verdict::Fails | Verdict::Partial => self.expected_to_fail,
            Verdict::Unfounded | Verdict::Unknown => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PropertyKind {
    #[default]
    Ctl,
    Ltl,
    Invar,
    Compute,
    Query,
    Psl,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Holds,
    Fails,
    /// The value lies between top and bottom.
    Partial,
    /// The value is top, but only because the paths that could refute it do not count.
    Unfounded,
    Answered,
    #[default]
    Unknown,
}

impl Verdict {
    /// The verdict as the JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Holds => "holds",
            Verdict::Fails => "fails",
            Verdict::Partial => "partial",
            Verdict::Unfounded => "unfounded",
            Verdict::Answered => "answered",
            Verdict::Unknown => "unknown",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// Absent only where no text is at fault, as for a file that cannot be read.
    #[serde(flatten)]
    pub location: Option<Location>,
    pub hints: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<Related>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixes: Vec<Fix>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// An edit that would probably mend what a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// What a button says.
    pub title: String,
    /// The text to replace, which may be empty.
    pub location: Location,
    pub replacement: String,
}

/// A second place that a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Related {
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
}

/// Lines and columns count from 1, columns in Unicode scalar values. The end is exclusive.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}
