//! The symbolic checker.
//!
//! A model is first rearranged as expressions (`plan`), then encoded (`encode`) as one transition system
//! for each cone of influence (`system`). Fixpoints (`temporal`) give the values, and `trace` the paths.
//! The other modules answer what is asked beyond that.

mod blame;
mod checker;
mod coverage;
mod encode;
mod explore;
mod plan;
mod proof;
mod query;
mod system;
mod temporal;
mod trace;
mod unavoidable;
mod vacuity;

pub use blame::Blame;
pub use checker::{Answer, Caveat, Checker, Evidence, Fault, Faults, Negation, Options, Progress, Support};
pub use coverage::{Gap, Obstacle};
pub use explore::{Choices, Graph, Size};
pub use proof::{Basis, Doubt, Extent, Fact, Node, Place, Proof, Reason, Row};
pub use query::{Polarity, Solutions};
pub use temporal::Distance;
pub use tertium_dd::Stop;
pub use trace::{Move, Path, Remark};
pub use vacuity::VacuitySearch;
