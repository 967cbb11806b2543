//! Cuts a file of predicates, which has the syntax of Lisp, into words.

use tertium_source::{FileId, Span};
use tertium_syntax::{is_blank, line_length};

pub const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Open,
    Close,
    Word,
    /// With its quotes.
    Text,
    /// A string that is never closed.
    Unclosed,
    Comment,
}

pub fn scan(file: FileId, text: &str) -> Vec<(Class, Span)> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start_matches(is_blank));
    while let Some(first) = rest.chars().next() {
        let (class, length) = match first {
            '(' => (Class::Open, 1),
            ')' => (Class::Close, 1),
            _ if first == ';' || rest.starts_with("--") => (Class::Comment, line_length(rest)),
            _ if rest.starts_with("#|") => {
                (Class::Comment, rest.find("|#").map_or(rest.len(), |end| end + 2))
            }
            _ if QUOTES.contains(&first) => match rest.match_indices(QUOTES).nth(1) {
                Some((end, quote)) => (Class::Text, end + quote.len()),
                None => (Class::Unclosed, rest.len()),
            },
            _ => (Class::Word, word_length(rest, matches!(tokens.last(), Some((Class::Open, _))))),
        };
        let start = text.len() - rest.len();
        tokens.push((class, Span::new(file, start, start + length)));
        rest = rest[length..].trim_start_matches(is_blank);
    }
    tokens
}

/// Indices right after a name, as in `Fork(2)`, are part of the word, unless that is an operator.
fn word_length(text: &str, is_operator: bool) -> usize {
    let mut length =
        text.find(|it| is_blank(it) || "();".contains(it) || QUOTES.contains(&it)).unwrap_or(text.len());
    while let Some(inside) = text[length..].strip_prefix('(').filter(|_| !is_operator) {
        let end =
            inside.find(|it: char| !it.is_alphanumeric() && !"_-, ".contains(it)).unwrap_or(inside.len());
        let is_index = |part: &str| !part.trim().contains(' ');
        if !inside[end..].starts_with(')') || !inside[..end].split(',').all(is_index) {
            break;
        }
        length += end + 2;
    }
    length
}
