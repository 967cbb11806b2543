//! What the user wrote, and the places it comes from and is kept in.

pub mod examples;
mod library;
pub mod link;
mod sniff;
mod stored;
mod workspace;

pub use library::{Entry, Library};
pub use sniff::{is_algebra, language_of};
pub use workspace::{Change, FormulaKind, Workspace};

/// The most text that is taken from files or inflated from a link.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
