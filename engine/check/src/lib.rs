//! The symbolic checker.
//!
//! A model is first rearranged as expressions (`plan`), then encoded (`encode`) as one transition system
//! for each cone of influence (`system`). Fixpoints (`temporal`) give the values, and `trace` the paths.

mod checker;
mod encode;
mod plan;
mod system;
mod temporal;
mod trace;

pub use checker::{Answer, Caveat, Checker, Evidence, Fault, Faults, Options, Progress, Support};
pub use temporal::Distance;
pub use tertium_dd::Stop;
pub use trace::{Move, Path, Remark};
