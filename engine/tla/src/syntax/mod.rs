//! From text to trees.
//!
//! `tokens` cuts the text up, `units` finds the declarations and drops the proofs, and the grammar reads each
//! as flat lists of operators and operands, which `precedence` groups by binding strength and by column.

mod complaint;
pub mod config;
mod formula;
mod grammar;
pub mod operators;
mod precedence;
mod read;
pub mod tokens;
pub mod tree;
pub mod units;

pub use formula::{Written, read_formula};
pub use units::read_module;
