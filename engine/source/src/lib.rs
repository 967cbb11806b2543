//! Source files, spans and diagnostics.

mod diagnostic;
mod excerpt;
mod sources;

pub use diagnostic::{Diagnostic, Fix, Severity, join_words, nearest};
pub use excerpt::Excerpt;
pub use sources::{FileId, Position, Sources, Span};
