//! Cuts any text into tokens.

use super::operators::{POSTFIX, has, symbols};
use rustc_hash::FxHashMap;
use tertium_source::{FileId, Span};

pub const KEYWORDS: &str = "ASSUME ASSUMPTION AXIOM CASE CHOOSE CONSTANT CONSTANTS DOMAIN ELSE ENABLED EXCEPT \
    EXTENDS IF IN INSTANCE LAMBDA LET LOCAL MODULE OTHER RECURSIVE SUBSET THEN UNCHANGED UNION VARIABLE \
    VARIABLES WITH THEOREM LEMMA PROPOSITION COROLLARY USE HIDE";

const TAB_WIDTH: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Name,
    Number,
    Text,
    /// A keyword, an operator or punctuation.
    Symbol,
    /// `----`
    Rule,
    /// `====`
    End,
    /// Also what stands outside the module.
    Comment,
    /// A character that means nothing, or a string or comment that is never closed.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub class: Class,
    /// A symbol has its usual spelling.
    pub text: &'a str,
    pub span: Span,
    pub column: u32,
    pub starts_line: bool,
    /// Whether it starts a definition. `units` finds that out.
    pub defines: bool,
}

impl Token<'_> {
    /// Whether it is one of the symbols, between which are spaces.
    pub fn is(&self, symbols: &str) -> bool {
        self.class == Class::Symbol && has(symbols, self.text)
    }

    pub fn ends_operand(&self) -> bool {
        matches!(self.class, Class::Name | Class::Number | Class::Text)
            || self.is(") ] } >> @")
            || self.is(POSTFIX)
    }
}

pub fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Whether a record's field can be written so.
pub fn is_name(text: &str) -> bool {
    text.chars().all(is_name_character) && text.contains(|it: char| it.is_ascii_alphabetic())
}

/// Where the `---- MODULE` line starts.
pub fn module_start(text: &str) -> Option<usize> {
    text.match_indices("MODULE").find_map(|(at, _)| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        before.ends_with("----").then(|| before.trim_end_matches('-').len())
    })
}

/// The tokens of a module's file.
pub fn of_module(file: FileId, text: &str) -> Vec<Token<'_>> {
    scan(file, text, module_start(text).unwrap_or(0))
}

/// What comes before `start`, or after a `====`, is a comment.
pub fn scan(file: FileId, text: &str, start: usize) -> Vec<Token<'_>> {
    let spellings: FxHashMap<&str, &str> = symbols().collect();
    let (mut tokens, mut at, mut column, mut starts_line) = (Vec::<Token>::new(), 0, 0, true);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = first.len_utf8();
        if at < start || !(first.is_whitespace() || first == '\u{feff}') {
            let (class, written) = match tokens.last() {
                _ if at < start => (Class::Comment, &text[..start]),
                Some(last) if last.class == Class::End => (Class::Comment, rest),
                _ => first_token(rest, &spellings),
            };
            length = written.len();
            let text =
                if class == Class::Symbol { spellings.get(written).unwrap_or(&written) } else { written };
            let class = if matches!(text, "Nat" | "Int") { Class::Name } else { class };
            let span = Span::new(file, at, at + length);
            tokens.push(Token { class, text, span, column, starts_line, defines: false });
            starts_line &= class == Class::Comment;
        }
        for character in rest[..length].chars() {
            match character {
                '\n' | '\r' => (column, starts_line) = (0, true),
                '\t' => column += TAB_WIDTH - column % TAB_WIDTH,
                _ => column += 1,
            }
        }
        at += length;
    }
    tokens
}

fn first_token<'a>(rest: &'a str, spellings: &FxHashMap<&str, &str>) -> (Class, &'a str) {
    let run = |from: usize, belongs: fn(char) -> bool| {
        &rest[..rest.len() - rest[from..].trim_start_matches(belongs).len()]
    };
    match rest.as_bytes() {
        [b'\\', b'*', ..] => (Class::Comment, run(0, |it| !matches!(it, '\n' | '\r'))),
        [b'(', b'*', ..] => block_comment(rest),
        [b'-', b'-', b'-', b'-', ..] => (Class::Rule, run(0, |it| it == '-')),
        [b'=', b'=', b'=', b'=', ..] => (Class::End, run(0, |it| it == '=')),
        [b'"', ..] => string(rest),
        [b'W' | b'S', b'F', b'_', ..] => (Class::Symbol, &rest[..3]),
        [first, ..] if is_name_character(*first as char) => match run(0, is_name_character) {
            word if word.bytes().all(|byte| byte.is_ascii_digit()) => (Class::Number, word),
            word if word == "_" || has(KEYWORDS, word) => (Class::Symbol, word),
            word => (Class::Name, word),
        },
        [b'\\', letter, ..] if letter.is_ascii_alphabetic() => {
            let word = run(1, |it| it.is_ascii_alphabetic());
            (Class::Symbol, if spellings.contains_key(word) { word } else { &rest[..1] })
        }
        _ => {
            let mut beginnings = (1..=4).rev().filter_map(|length| rest.get(..length));
            match beginnings.find(|symbol| spellings.contains_key(symbol)) {
                Some(symbol) => (Class::Symbol, symbol),
                None => (Class::Stray, &rest[..rest.chars().next().map_or(0, char::len_utf8)]),
            }
        }
    }
}

/// They nest.
fn block_comment(rest: &str) -> (Class, &str) {
    let (bytes, mut depth, mut at) = (rest.as_bytes(), 0, 0);
    while at < bytes.len() {
        match &bytes[at..] {
            [b'(', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b')', ..] if depth == 1 => return (Class::Comment, &rest[..at + 2]),
            [b'*', b')', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    (Class::Stray, rest)
}

fn string(rest: &str) -> (Class, &str) {
    let mut is_escaped = false;
    for (at, character) in rest.char_indices().skip(1) {
        match character {
            '\n' | '\r' => return (Class::Stray, &rest[..at]),
            '"' if !is_escaped => return (Class::Text, &rest[..=at]),
            _ => is_escaped = character == '\\' && !is_escaped,
        }
    }
    (Class::Stray, rest)
}

const ESCAPES: [(char, char); 6] =
    [('"', '"'), ('\\', '\\'), ('n', '\n'), ('r', '\r'), ('t', '\t'), ('f', '\u{c}')];

/// What a string token stands for.
pub fn unquoted(written: &str) -> String {
    let (mut text, mut characters) = (String::new(), written[1..written.len() - 1].chars());
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        let meant = ESCAPES.iter().find(|(letter, _)| Some(*letter) == escaped).map(|&(_, meant)| meant);
        text.push(meant.or(escaped).unwrap_or(character));
    }
    text
}

pub fn quoted(text: &str) -> String {
    let mut written = String::from('"');
    for character in text.chars() {
        match ESCAPES.iter().find(|(_, meant)| *meant == character) {
            Some(&(letter, _)) => written.extend(['\\', letter]),
            None => written.push(character),
        }
    }
    written + "\""
}

/// Whether a comment marks a property as one that should fail.
pub fn expects_failure(comment: &str) -> bool {
    comment.split("expect:").skip(1).any(|after| after.trim_start().starts_with("fails"))
}
