//! Grammars and syntax trees. Nothing here knows what a name stands for or what a type allows.
//!
//! Broken text is ordinary input: reading gives the items that are whole, and an error for each other.

extern crate alloc;

mod complaint;
mod expectation;
mod grammar;
pub mod gxl;
mod keywords;
pub mod limits;
mod nesting;
pub mod print;
mod read;
mod scan;
pub mod tree;
mod words;

pub use expectation::{expectation_in, idle_expectation};
pub use keywords::is_reserved_in_smv;
pub use read::{read_formula, read_gclang, read_macros, read_smv};
pub use scan::without_comments;
pub use words::{
    continues_name, first_word, is_blank, is_plain_name, line_length, may_be_temporal, quoted_at, token_at,
    unquoted,
};

use tertium_source::{Diagnostic, FileId};

/// A file, or a part of one.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub file: FileId,
    pub text: &'a str,
    /// Where the text starts in its file.
    pub offset: usize,
}

impl<'a> Input<'a> {
    pub fn whole(file: FileId, text: &'a str) -> Input<'a> {
        Input { file, text, offset: 0 }
    }
}

/// The dialects differ in their reserved words, in how far `!` reaches, and in how `->` groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Smv,
    /// GCLang, and formulas about GCLang and XML models.
    Xchek,
}

#[derive(Debug)]
pub struct Parsed<'a, Tree> {
    pub tree: Tree,
    pub diagnostics: Vec<Diagnostic>,
    /// The words of the items that were left out, any of which might have been declared there.
    pub unread_words: Vec<&'a str>,
}

/// A warning about something that Tertium reads and NuSMV does not.
pub fn beyond_nusmv(span: tertium_source::Span, what: &str, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(span, format!("NuSMV 2.7 would refuse {what}")).hint(hint)
}
