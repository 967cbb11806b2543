//! What the page and the checking worker tell each other.
//!
//! Traces can be huge and the page must not stall on reading them, so they are taken out of reports
//! and replies and travel as [`PagedTrace`]s.

mod answer;
mod findings;
pub mod grading;
mod paged_trace;
mod shared;

pub use answer::{Answer, Level, Query};
pub use findings::{Findings, Traced};
pub use paged_trace::{Frame, PAGE_LENGTH, PagedTrace, Variable};
pub use shared::Shared;

use serde::{Deserialize, Serialize};
use tertium_report::{Event, Progress, Property, Request};

/// From the page to the worker.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Opens the request and works through it.
    Check(Shared<Request>),
    /// Lets a check go on after `Message::Judged`.
    Proceed,
    /// Ends the check at its next pause.
    Stop,
    /// Makes this the request that queries are about.
    Open(Shared<Request>),
    /// Overtakes whatever is left of the check.
    Ask(Shared<Query>),
    /// Takes back the last query, unless it is begun. It is then answered with a refusal.
    Withdraw,
}

/// From the worker to the page.
#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// The worker now listens. An order sent before this is lost.
    Ready,
    Progress(Progress),
    /// The model is read, but its properties have no results yet.
    Outline(Box<Findings>),
    /// A property's traces are sent only once.
    Result {
        index: usize,
        property: Box<Traced<Property>>,
    },
    /// Every verdict is sent. The worker waits, so that the page can ask something before traces are sought.
    Judged,
    /// Every trace is sent, and what is left is background work.
    Settled(Box<Findings>),
    Finished {
        findings: Box<Findings>,
        /// The size of the worker's memory, which never shrinks.
        memory_mb: u32,
    },
    /// The check ended on `Order::Stop`.
    Stopped {
        memory_mb: u32,
    },
    /// The worker has turned to the query.
    Begun,
    Answered {
        answer: Shared<Answer>,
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
