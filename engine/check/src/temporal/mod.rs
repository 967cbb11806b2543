//! The fixpoints of CTL and LTL, one slice of the algebra at a time.

mod bounded;
mod compute;
mod endless;
mod evaluator;
mod fair;
mod memo;
mod pointwise;
mod tableau;
mod universal;

pub use compute::Distance;
pub use evaluator::{Evaluator, Workings};
pub use fair::{Arena, Constraints, Core, Demand};
pub use tableau::Tableau;
pub use universal::Universal;
