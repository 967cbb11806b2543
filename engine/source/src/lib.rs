//! Source files, spans and diagnostics.

mod diagnostic;
mod sources;

pub use diagnostic::{Diagnostic, Severity, did_you_mean, join_words};
pub use sources::{FileId, Position, Sources, Span};
