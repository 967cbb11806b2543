//! What a test found, as plain data.

use serde::Serialize;
use serde_json::Value as Json;
use tertium_interchange::SavedRun;
use tertium_report::{Diagnostic, FORMAT, Limit, Location, Report, State};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TestReport {
    pub format: u32,
    pub outcome: Outcome,
    /// About the model.
    pub diagnostics: Vec<Diagnostic>,
    pub limit: Option<Limit>,
    /// These three count up to the first failure, and leave out the work of shrinking it.
    pub cases: usize,
    pub steps: usize,
    pub refusals: usize,
    /// The variables that the program reports, and those that it does not.
    pub observed: Vec<String>,
    pub hidden: Vec<String>,
    pub coverage: Option<Coverage>,
    pub failure: Option<Failure>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passed,
    Failed,
    /// The program took no step, or not all those of a replay, so a pass would mean nothing.
    Untested,
    /// The program does not keep to the protocol, or never answered.
    Broken,
    /// The model or the run to replay cannot be used.
    Refused,
    /// A limit was reached before any failure was found.
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    pub kind: FailureKind,
    #[serde(flatten)]
    pub run: SavedRun,
    /// The initial state that was suggested.
    pub suggested: Json,
    /// How long the run was before it was shrunk.
    pub original_steps: usize,
    /// Whether it was seen not to fail without any one of its steps.
    pub is_minimal: bool,
    /// Whether some replay did not fail.
    pub is_flaky: bool,
    /// The end of the program's standard error.
    pub log: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    WrongState,
    /// It refused what it must do.
    Refused,
    /// It did what it must refuse.
    Forbidden,
    Crash,
    Hang,
    Protocol,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Coverage {
    pub rules: Tally,
    pub transitions: Tally,
    pub missed_rules: Vec<MissedRule>,
    /// The first few, nearest to the initial states.
    pub missed_transitions: Vec<MissedTransition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// However the hidden variables went.
    pub reached: usize,
    /// Besides those, for some course of the hidden variables.
    pub perhaps: usize,
    /// Absent if there are too many to list. Rules that are known never to fire do not count.
    pub total: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MissedRule {
    pub name: String,
    pub location: Location,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MissedTransition {
    pub from: State,
    pub action: String,
    pub to: State,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The hidden variables leave open whether it was reached.
    Perhaps,
    Refused,
    /// The action was applied there, and the model allows the other outcome too.
    OtherOutcome,
    /// The action was not applied, since it was possible in only some of the states that fit, or could leave a bound.
    Withheld,
    NotReached,
    /// The model itself never gets there.
    Unreachable,
}

impl TestReport {
    /// Before any test, given the report on reading the model.
    pub fn about(model: Report) -> TestReport {
        TestReport {
            format: FORMAT,
            outcome: if model.limit.is_some() { Outcome::Stopped } else { Outcome::Refused },
            diagnostics: model.diagnostics,
            limit: model.limit,
            cases: 0,
            steps: 0,
            refusals: 0,
            observed: Vec::new(),
            hidden: Vec::new(),
            coverage: None,
            failure: None,
            notes: Vec::new(),
        }
    }
}
