//! What a frame tells its parent. The fields' names are a published format.

use super::{Frame, tell_parent};
use crate::app::App;
use crate::check::{Results, Status};
use crate::work::Study;
use serde::Serialize;
use tertium_exercise::{Outcome, Task};
use tertium_report::{Property, PropertyKind, Report, Severity};

#[derive(Default, Serialize)]
struct Message<'a> {
    status: &'static str,
    passed: bool,
    dead_end: Option<bool>,
    errors: Vec<&'a str>,
    properties: Vec<Finding<'a>>,
    exercise: Option<Standing<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    kind: PropertyKind,
    text: &'a str,
    verdict: &'static str,
    value: Option<&'a str>,
}

#[derive(Serialize)]
struct Standing<'a> {
    id: &'a str,
    score: u32,
    max_score: u32,
    tasks: Vec<TaskStanding<'a>>,
}

#[derive(Serialize)]
struct TaskStanding<'a> {
    id: &'a str,
    /// `None` until the answer, as it is now, has been graded.
    outcome: Option<Outcome>,
    score: u32,
    max_score: u32,
    message: &'a str,
}

/// Called after each drawing, so the parent knows what the visitor sees. A repeated message is not sent.
pub fn report(app: &App) {
    let message = match &app.frame {
        None => return,
        Some(Frame::Broken(reason)) => {
            Message { status: "refused", errors: vec![reason], ..Message::default() }
        }
        Some(Frame::Working) => match &app.workspace.study {
            Some(study) => of_exercise(app, study),
            None => of_model(&app.results),
        },
    };
    serde_json::to_string(&message).iter().for_each(|json| tell_parent(json));
}

/// Only a finished check has any content, so nothing stale can be told.
fn of_model(results: &Results) -> Message<'_> {
    let status = match results.status {
        Status::Checking | Status::Progressing(_) => "checking",
        Status::Cancelled | Status::Crashed(_) => "stopped",
        Status::Finished if results.error_count() > 0 => return refusal(results),
        Status::Finished => return verdicts(results),
    };
    Message { status, ..Message::default() }
}

fn refusal(results: &Results) -> Message<'_> {
    let errors = results.diagnostics.iter().map(|it| &it.item).filter(|it| it.severity == Severity::Error);
    Message { status: "refused", errors: errors.map(|error| &*error.message).collect(), ..Message::default() }
}

fn verdicts(results: &Results) -> Message<'_> {
    let overview: &Report = &results.overview.item;
    let properties = results.rows.iter().map(|row| &row.property.item);
    Message {
        status: "checked",
        // Deleting every property must not look like success.
        passed: overview.passed() && !results.rows.is_empty() && properties.clone().all(Property::passed),
        dead_end: overview.dead_end,
        properties: properties.map(finding).collect(),
        ..Message::default()
    }
}

fn finding(Property { kind, text, verdict, value, .. }: &Property) -> Finding<'_> {
    Finding { kind: *kind, text, verdict: verdict.name(), value: value.as_deref() }
}

fn of_exercise<'a>(app: &'a App, study: &'a Study) -> Message<'a> {
    let exercise = &*study.exercise;
    let task = |(index, task): (usize, &'a Task)| {
        let (outcome, score, message) = match app.feedback.current(study, index) {
            Some(grade) => (Some(grade.outcome), grade.score, &*grade.message),
            None => (study.answer(index).is_none().then_some(Outcome::Unanswered), 0, ""),
        };
        TaskStanding { id: &task.id, outcome, score, max_score: task.points, message }
    };
    let tasks: Vec<_> = exercise.tasks.iter().enumerate().map(task).collect();
    let score = tasks.iter().map(|task| task.score).fold(0, u32::saturating_add);
    Message {
        status: if tasks.iter().all(|task| task.outcome.is_some()) { "checked" } else { "checking" },
        passed: tasks.iter().all(|task| task.outcome == Some(Outcome::Right)),
        exercise: Some(Standing { id: &exercise.id, score, max_score: exercise.max_score(), tasks }),
        ..Message::default()
    }
}
