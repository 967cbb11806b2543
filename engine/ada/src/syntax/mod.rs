//! From the text of a program to its tree.

mod complaint;
mod read;
mod screen;
pub mod tokens;
pub mod tree;

pub use read::read_program;
pub(crate) use screen::nested_too_deeply;
