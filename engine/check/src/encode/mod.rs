//! From variables and expressions to bits and diagrams.

mod encoder;
mod interleave;
mod layout;
mod placement;
mod space;
mod vector;

pub use encoder::Encoder;
pub use space::{Activity, Moment, Space};
