//! Source files, spans and diagnostics.

mod diagnostic;
mod excerpt;
mod sources;

pub use diagnostic::{Diagnostic, Fix, Severity, did_you_mean, join_words};
pub use excerpt::Excerpt;
pub use sources::{FileId, Position, Sources, Span};
