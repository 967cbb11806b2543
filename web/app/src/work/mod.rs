//! What the user wrote, and the places it comes from and is kept in.

pub mod backup;
pub mod course;
pub mod examples;
mod library;
pub mod link;
pub mod lists;
mod preferences;
mod sniff;
mod storage;
mod stored;
mod study;
mod workspace;

pub use library::{Entry, Library};
pub use lists::{Constraint, FormulaKind};
pub use preferences::{Preferences, Theme};
pub use sniff::{is_algebra, is_exercise_source, language_of};
pub use study::{Attempt, Study};
pub use workspace::{Change, Workspace};

/// Each file and formula is a control on the page, so a link or a history may not bring millions.
pub const MAX_PARTS: usize = 1_000;
/// The most text that is taken from files or inflated from a link.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
