//! Writes a model in the language of another tool.

mod smv;

pub use smv::to_smv;
