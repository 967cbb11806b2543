//! Running checks in workers, and what is known so far.

mod checker;
mod results;

pub use checker::{Checker, Update};
pub use results::{Freshness, Results, Row, Status, Subject};

/// What can happen to a check and its results.
pub enum Inspect {
    Check,
    Cancel,
    /// The checker has news.
    Updates,
    Explain(Subject),
}
