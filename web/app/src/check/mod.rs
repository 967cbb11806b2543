//! Running checks in workers, and what is known so far.

mod checker;
mod results;

pub use checker::{Checker, Update};
pub use results::{Freshness, Results, Row, Status, Subject};
