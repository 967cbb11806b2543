//! What the worker tells the page. The other direction is just a `Request`.
//!
//! Traces can be huge and the page must not stall on reading them, so they are taken out of the
//! report and travel as [`PagedTrace`]s.

mod paged_trace;
mod shared;

pub use paged_trace::{Frame, PAGE_LENGTH, PagedTrace, Variable};
pub use shared::Shared;

use serde::{Deserialize, Serialize};
use std::mem::take;
use tertium_report::{Diagnostic, Event, Progress, Property, Report, Trace};

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// The worker now listens. A request sent before this is lost.
    Ready,
    Progress(Progress),
    /// The model is read, but its properties have no results yet.
    Outline(Box<Findings>),
    Result {
        index: usize,
        property: Box<Traced<Property>>,
    },
    Finished {
        findings: Box<Findings>,
        /// The size of the worker's memory, which never shrinks.
        memory_mb: u32,
    },
    /// The engine is about to trap, with this explanation.
    Panic(String),
}

impl From<Event> for Message {
    fn from(event: Event) -> Message {
        match event {
            Event::Outline(report) => Message::Outline(Box::new((*report).into())),
            Event::Property { index, property } => {
                Message::Result { index, property: Box::new((*property).into()) }
            }
        }
    }
}

/// A report, taken apart.
#[derive(Debug, Serialize, Deserialize)]
pub struct Findings {
    /// All but the diagnostics and properties, with the trace to a dead end.
    pub overview: Traced<Report>,
    pub diagnostics: Vec<Traced<Diagnostic>>,
    pub properties: Vec<Traced<Property>>,
}

impl From<Report> for Findings {
    fn from(mut report: Report) -> Findings {
        Findings {
            diagnostics: take(&mut report.diagnostics).into_iter().map(Traced::from).collect(),
            properties: take(&mut report.properties).into_iter().map(Traced::from).collect(),
            overview: Traced { traces: paged(report.dead_end_trace.take()), item: report },
        }
    }
}

/// A part of a report, beside the traces that were taken out of it.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traced<T> {
    pub item: T,
    pub traces: Vec<Shared<PagedTrace>>,
}

impl From<Property> for Traced<Property> {
    fn from(mut item: Property) -> Self {
        let traces = item.trace.take().into_iter().chain(take(&mut item.more_traces));
        Traced { traces: paged(traces), item }
    }
}

impl From<Diagnostic> for Traced<Diagnostic> {
    fn from(mut item: Diagnostic) -> Self {
        Traced { traces: paged(item.trace.take()), item }
    }
}

fn paged(traces: impl IntoIterator<Item = Trace>) -> Vec<Shared<PagedTrace>> {
    traces.into_iter().map(|trace| PagedTrace::new(&trace).into()).collect()
}
