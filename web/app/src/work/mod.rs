//! What the user wrote, and the places it comes from and is kept in.

pub mod examples;
mod library;
pub mod link;
mod sniff;
mod stored;
mod workspace;

pub use library::{Entry, Library};
pub use sniff::{formulas_in_history, is_algebra, is_history, language_of};
pub use workspace::{Change, FormulaKind, Workspace};

/// Each file and formula is a control on the page, so a link or a history may not bring millions.
pub const MAX_PARTS: usize = 1_000;
/// The most text that is taken from files or inflated from a link.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
