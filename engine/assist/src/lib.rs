//! Highlighting, completion, hover and definitions, for a text that may be broken.
//!
//! What surrounds the cursor is read from tokens, since it is what is being typed. The names come from the
//! items that parse. Offsets are in bytes.

mod ada;
mod complete;
mod glossary;
mod guest;
mod highlight;
mod hover;
mod outline;
mod query;
mod resolve;
mod tla;
mod tokens;
mod xml;

use guest::Guest;
use serde::Serialize;
use std::ops::Range;
use tertium_lower::{is_algebra_file, language_of};
use tertium_report::{Language, SourceFile};
use tertium_syntax::Dialect;

/// All the texts in an editor: a model's files, and perhaps those of an algebra and of macros.
#[derive(Clone, Copy)]
pub struct Desk<'a> {
    pub files: &'a [SourceFile],
    /// The index of the file that offsets are in.
    pub shown: usize,
    /// The built-in algebra for a model that names none.
    pub algebra: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Comment,
    Keyword,
    Temporal,
    Type,
    Function,
    Number,
    /// Of an enumeration or of the algebra, or an attribute's in XML.
    Value,
    Placeholder,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Completion {
    pub label: String,
    /// A type, or a few words.
    pub detail: String,
    /// Whether it is a value of the variable that is being compared or assigned.
    pub is_likely: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// Where the word that they replace starts.
    pub start: usize,
    pub options: Vec<Completion>,
    /// Whether there were too many to list.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub range: Range<usize>,
    /// The declaration, on one line.
    pub code: String,
    /// Sentences, with code in backticks.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: usize,
    pub range: Range<usize>,
}

impl<'a> Desk<'a> {
    /// The styled tokens that touch a range, in order.
    pub fn highlights(self, range: Range<usize>) -> Vec<(Range<usize>, Style)> {
        let mut all = match self.guest() {
            Some(guest) => guest.highlights(self),
            None if self.shows_xml() => xml::highlights(self.text()),
            None => highlight::highlights(self),
        };
        all.retain(|(token, _)| token.end >= range.start && token.start <= range.end);
        all
    }

    /// Unless they are asked for, there are none before a word is begun or once it is whole.
    pub fn completions(self, offset: usize, is_asked_for: bool) -> Option<Completions> {
        let (start, options) = match self.guest() {
            Some(guest) => guest.candidates(self, offset)?,
            None if self.shows_xml() => xml::candidates(self, offset)?,
            None => complete::candidates(self, offset)?,
        };
        complete::narrowed(self.text(), start..offset, options, is_asked_for)
    }

    pub fn hover(self, offset: usize) -> Option<Hover> {
        match self.guest() {
            Some(guest) => guest.hover(self, offset),
            None if self.shows_xml() => xml::hover(self.text(), offset),
            None => hover::hover(self, offset),
        }
    }

    pub fn definition(self, offset: usize) -> Option<Place> {
        match self.guest() {
            Some(guest) => guest.definition(self, offset),
            None if self.shows_xml() => {
                xml::definition(self.text(), offset).map(|range| Place { file: self.shown, range })
            }
            None => hover::definition(self, offset),
        }
    }

    /// What starts a comment that reaches to the end of its line. XML has none.
    pub fn line_comment(self) -> Option<&'static str> {
        (!self.shows_xml()).then(|| self.guest().map_or("--", |guest| guest.line_comment))
    }

    fn guest(self) -> Option<&'static Guest> {
        match language_of(&self.files[self.shown])? {
            Language::Tla => Some(&tla::TLA),
            Language::Ada if self.files[self.shown].is_companion() => Some(&query::QUERY),
            Language::Ada => Some(&ada::ADA),
            Language::Gclang | Language::Smv | Language::Xml => None,
        }
    }

    fn shows_xml(self) -> bool {
        !is_macro_file(&self.files[self.shown]) && language_of(&self.files[self.shown]) == Some(Language::Xml)
    }

    fn text(self) -> &'a str {
        &self.files[self.shown].text
    }

    fn language(self) -> Language {
        self.files.first().and_then(language_of).unwrap_or(Language::Gclang)
    }

    fn dialect(self) -> Dialect {
        if self.language() == Language::Smv { Dialect::Smv } else { Dialect::Xchek }
    }

    /// They come first.
    fn model_files(self) -> &'a [SourceFile] {
        let is_model = |file: &&SourceFile| !is_macro_file(file) && language_of(file) != Some(Language::Xml);
        &self.files[..1 + self.files[1..].iter().take_while(is_model).count()]
    }

    fn algebra_file(self) -> Option<&'a SourceFile> {
        self.files[1..].iter().find(|file| is_algebra_file(&file.text))
    }
}

fn is_macro_file(file: &SourceFile) -> bool {
    file.name.ends_with(".macros")
}
