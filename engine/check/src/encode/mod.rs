//! From variables and expressions to bits and diagrams.

mod columns;
mod encoder;
mod interleave;
mod layout;
mod placement;
mod point;
mod sequencer;
mod space;
mod vector;

pub use columns::Columns;
pub use encoder::Encoder;
pub use point::{Point, contains};
pub use space::{Activity, Moment, Space};
