//! Binary decision diagrams with complement edges.
//!
//! Every variable has a primed twin directly below it, so that a diagram can be a relation. Running out
//! of time, memory or budget is a value ([`Stop`]), after which the manager is still sound. No operation
//! recurses deeper than [`Limits::depth`], whatever the depth of its diagrams.

mod apply;
mod bdd;
mod cache;
mod collect;
mod driver;
mod events;
mod inspect;
mod manager;
mod nodes;
mod order;
mod relational;
mod sift;
mod store;

pub use bdd::Bdd;
pub use events::{Event, Events, Saturation};
pub use manager::{Limits, Manager, Monitor, Result, Stop};
pub use order::{Bit, Var};
pub use relational::Direction;
