//! What a frame tells its parent. The fields' names are a published format.

use super::{Frame, tell_parent};
use crate::app::App;
use crate::check::{Results, Status};
use serde::Serialize;
use tertium_report::{Property, PropertyKind, Report, Severity};

#[derive(Default, Serialize)]
struct Message<'a> {
    status: &'static str,
    passed: bool,
    dead_end: Option<bool>,
    errors: Vec<&'a str>,
    properties: Vec<Outcome<'a>>,
}

#[derive(Serialize)]
struct Outcome<'a> {
    kind: PropertyKind,
    text: &'a str,
    verdict: &'static str,
    value: Option<&'a str>,
}

/// Called after each drawing, so the parent knows what the visitor sees. A repeated message is not sent.
pub fn report(app: &App) {
    let message = match app.frame {
        None => return,
        Some(Frame::Broken(reason)) => {
            Message { status: "refused", errors: vec![reason], ..Message::default() }
        }
        Some(Frame::Working) => message(&app.results),
    };
    serde_json::to_string(&message).iter().for_each(|json| tell_parent(json));
}

/// Only a finished check has any content, so nothing stale can be told.
fn message(results: &Results) -> Message<'_> {
    let status = match results.status {
        Status::Checking | Status::Progressing(_) => "checking",
        Status::Cancelled | Status::Crashed(_) => "stopped",
        Status::Finished if results.error_count() > 0 => return refusal(results),
        Status::Finished => return findings(results),
    };
    Message { status, ..Message::default() }
}

fn refusal(results: &Results) -> Message<'_> {
    let errors = results.diagnostics.iter().map(|it| &it.item).filter(|it| it.severity == Severity::Error);
    Message { status: "refused", errors: errors.map(|error| &*error.message).collect(), ..Message::default() }
}

fn findings(results: &Results) -> Message<'_> {
    let overview: &Report = &results.overview.item;
    let properties = results.rows.iter().map(|row| &row.property.item);
    Message {
        status: "checked",
        // Deleting every property must not look like success.
        passed: overview.passed() && !results.rows.is_empty() && properties.clone().all(Property::passed),
        dead_end: overview.dead_end,
        errors: Vec::new(),
        properties: properties.map(outcome).collect(),
    }
}

fn outcome(Property { kind, text, verdict, value, .. }: &Property) -> Outcome<'_> {
    Outcome { kind: *kind, text, verdict: verdict.name(), value: value.as_deref() }
}
