//! The tokens of GCLang, SMV and macros, which any text has.

use std::ops::Range;
use tertium_syntax::{Dialect, continues_name, is_blank, line_length, token_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn name(self) -> &'a str {
        tertium_syntax::unquoted(self.text)
    }
}

pub struct Tokens<'a> {
    pub code: Vec<Token<'a>>,
    pub comments: Vec<Range<usize>>,
    dialect: Dialect,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str, dialect: Dialect) -> Tokens<'a> {
        let mut tokens = Tokens { code: Vec::new(), comments: Vec::new(), dialect };
        let mut rest = text.trim_start_matches(is_blank);
        while !rest.is_empty() {
            let start = text.len() - rest.len();
            let (kind, length) = first_token(rest, dialect);
            match kind {
                Some(kind) => tokens.code.push(Token { kind, text: &rest[..length], start }),
                None => tokens.comments.push(start..start + length),
            }
            rest = rest[length..].trim_start_matches(is_blank);
        }
        tokens
    }

    /// The text of the token some places before one, or nothing.
    pub fn before(&self, index: usize, places: usize) -> &'a str {
        index.checked_sub(places).map_or("", |at| self.text(at))
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.code.get(index).map_or("", |token| token.text)
    }

    /// The word that an offset is in or next to.
    pub fn word_at(&self, offset: usize) -> Option<usize> {
        let first = self.code.partition_point(|token| token.range().end < offset);
        let mut touching = (first..self.code.len()).take_while(|&at| self.code[at].start <= offset);
        touching.find(|&at| self.code[at].kind == Kind::Word)
    }

    /// Whether a token starts a section. `NAME` also names a property, and GCLang reserves few of its words.
    pub fn is_section(&self, index: usize) -> bool {
        let text = self.text(index);
        text.starts_with(char::is_uppercase)
            && self.dialect.sections().contains(&text)
            && !self.before(index, 1).ends_with("SPEC")
            && !matches!(self.text(index + 1), ":" | ":=" | "=")
    }

    /// The keyword of the section that the token after `index` others is in.
    pub fn section(&self, index: usize) -> &'a str {
        (0..index).rfind(|&at| self.is_section(at)).map_or("", |at| self.text(at))
    }

    /// The names in the path that ends just before a token, without its indices.
    pub fn path_before(&self, mut end: usize) -> Vec<&'a str> {
        let mut path = Vec::new();
        loop {
            while self.before(end, 1) == "]" {
                end = self.opening(end - 1, "[", "]").unwrap_or(0);
            }
            match end.checked_sub(1).map(|at| self.code[at]) {
                Some(token) if token.kind == Kind::Word => path.insert(0, token.name()),
                _ => return Vec::new(),
            }
            if self.before(end, 2) != "." {
                return path;
            }
            end -= 2;
        }
    }

    /// The bracket that is still open just before a token.
    pub fn opening(&self, index: usize, open: &str, close: &str) -> Option<usize> {
        let mut depth = 1;
        (0..index).rev().take_while(|&at| !self.is_section(at)).find(|&at| {
            depth += i32::from(self.text(at) == close) - i32::from(self.text(at) == open);
            depth == 0
        })
    }

    /// The tokens that bind an index before this one in its rule or section, nearest first.
    pub fn binders(&self, index: usize) -> impl Iterator<Item = Token<'a>> {
        let item = (0..=index).rev().take_while(|&at| !self.is_section(at) && self.text(at) != "rule");
        let is_binder = |&at: &usize| {
            let starts_list = || matches!(self.before(at, 2), "all" | "some") || self.before(at, 3) == "rule";
            self.dialect == Dialect::Xchek
                && self.text(at + 1) == "in"
                && (self.before(at, 1) == "," || self.before(at, 1) == "(" && starts_list())
        };
        item.filter(is_binder).map(|at| self.code[at])
    }
}

/// The kind, which a comment lacks, and the length.
fn first_token(text: &str, dialect: Dialect) -> (Option<Kind>, usize) {
    if let Some(comment) = text.strip_prefix("/--") {
        return (None, comment.find("--/").map_or(text.len(), |end| end + 6));
    }
    if text.starts_with("--") {
        return (None, line_length(text));
    }
    if let Some(quoted) = tertium_syntax::quoted_at(text).filter(|_| dialect == Dialect::Xchek) {
        return (Some(Kind::Word), quoted.len());
    }
    if text.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        let ends_word = |&(at, character): &(usize, char)| {
            !continues_name(character)
                || ["--", "->", "\\/"].iter().any(|symbol| text[at..].starts_with(symbol))
        };
        return (Some(Kind::Word), text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at));
    }
    let is_number = text.starts_with(|first: char| first.is_ascii_digit());
    (Some(if is_number { Kind::Number } else { Kind::Symbol }), token_at(text).len())
}
