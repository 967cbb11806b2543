//! Running checks and queries in workers, and what is known so far.

mod checker;
mod desk;
mod errands;
mod pool;
mod results;
mod simulation;
mod tasks;
mod worker;

pub use checker::Checker;
pub use desk::{CANCELLED, Desk, Pending, Ticket, use_answer};
pub use results::{Aspect, Background, Freshness, Results, Row, Status, Subject, View};
pub use simulation::{Run, Simulate, Simulation};
pub use tasks::Tasks;

use tertium_protocol::Message;
use tertium_report::Location;

/// News from a worker.
pub enum Update {
    Message(Message),
    Crashed(String),
}

/// What can happen to a check and its results.
pub enum Inspect {
    Check,
    /// Has the second checker confirm the results, which stay on show.
    Audit,
    Cancel,
    /// The checker has news.
    Updates,
    /// The verdicts are on the screen, or are too slow to wait for, so the rest of the page can be drawn.
    DrawRest,
    /// The page has asked what it needs to, so the check can go on to its traces.
    Proceed,
    Explain(Subject),
    Show(View),
    /// Names the task whose automaton is drawn.
    ShowTask(String),
    TurnTo(Aspect),
    /// Selects a state of the subject's first trace.
    Step(usize),
    Light(Option<Location>),
    Simulate(Simulate),
}
