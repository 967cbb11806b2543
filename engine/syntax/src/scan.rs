//! The pass before pest: it blanks out comments and odd spaces, and bounds the nesting.

use crate::{Dialect, Input, limits};
use std::ops::Range;
use tertium_source::{Diagnostic, Span};

/// Stands for the `-` of an arrow that follows a name directly, which a name would otherwise swallow.
const ARROW_SHAFT: u8 = 1;

#[derive(Default)]
pub struct Scanned<'a> {
    /// The text for the grammar, with every token at its original offset. None if it nests too deeply.
    pub plain: Option<String>,
    /// The words that run into `--` or `->` and were kept whole.
    pub glued: Vec<&'a str>,
    /// Each `--` or `->` that was parted from the word before it.
    pub parted: Vec<(Span, &'a str)>,
    /// The names that `#define` lines would have declared.
    pub macros: Vec<&'a str>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A hyphen continues a name, so `a--b` and `a->b` are cut after `a` only if `is_declared` denies the word.
pub fn scan<'a>(input: Input<'a>, dialect: Dialect, is_declared: &dyn Fn(&str) -> bool) -> Scanned<'a> {
    let scanned = Scanned::default();
    let plain = input.text.as_bytes().to_vec();
    let mut scanner = Scanner { input, dialect, is_declared, plain, at: 0, open: Vec::new(), scanned };
    while let Some(character) = input.text[scanner.at..].chars().next() {
        let start = scanner.at;
        scanner.token(character);
        if scanner.open.len() > limits::NESTING {
            let too_deep = too_deep(scanner.span(start..scanner.at));
            scanner.scanned.diagnostics.push(too_deep);
            return scanner.scanned;
        }
    }
    let plain = String::from_utf8(scanner.plain).expect("only whole characters are blanked");
    Scanned { plain: Some(plain), ..scanner.scanned }
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this is nested more than {} levels deep", limits::NESTING))
        .hint("name some of the parts with `DEFINE`; a chain such as `a & b & c` needs no brackets")
}

/// The first word outside comments, from which a language can be guessed.
pub fn first_word(text: &str) -> &str {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_blank);
        if let Some(comment) = rest.strip_prefix("/--") {
            rest = comment.split_once("--/").map_or("", |(_, after)| after);
        } else if rest.starts_with("--") || rest.starts_with('#') {
            rest = &rest[line_length(rest)..];
        } else {
            return token_at(rest);
        }
    }
}

/// The word, number or symbol with which a text starts.
pub fn token_at(text: &str) -> &str {
    const SYMBOLS: [&str; 10] = [":=", "::", "..", "->", "<->", "||", "&&", "!=", "<=", ">="];
    let length = match text.chars().next() {
        None => 0,
        Some(first) if is_word_character(first) => {
            text.find(|character| !is_word_character(character)).unwrap_or(text.len())
        }
        Some(first) => {
            SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)).map_or(first.len_utf8(), |s| s.len())
        }
    };
    &text[..length]
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn continues_name(character: char) -> bool {
    character.is_ascii_digit()
        || character.is_alphabetic()
        || matches!(character, '_' | '-' | '$' | '#' | '\\')
}

/// White space, and the invisible characters that editors and slides leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

fn line_length(text: &str) -> usize {
    text.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Round,
    Square,
    Curly,
    /// `case` to `esac`, or `if` to `fi`.
    Word,
    /// `?` to `:`.
    Branch,
}

struct Scanner<'a, 'd> {
    input: Input<'a>,
    dialect: Dialect,
    is_declared: &'d dyn Fn(&str) -> bool,
    plain: Vec<u8>,
    at: usize,
    open: Vec<Bracket>,
    scanned: Scanned<'a>,
}

impl<'a> Scanner<'a, '_> {
    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.input.file, self.input.offset + range.start, self.input.offset + range.end)
    }

    fn rest(&self) -> &'a str {
        &self.input.text[self.at..]
    }

    fn token(&mut self, first: char) {
        let rest = self.rest();
        match first {
            ' ' | '\n' => self.at += 1,
            '_' | 'a'..='z' | 'A'..='Z' => self.word(),
            '0'..='9' => self.at += rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()),
            '-' if rest.starts_with("--") => self.blank(line_length(rest)),
            '/' if rest.starts_with("/--") => self.block_comment("/--", "--/"),
            '/' if rest.starts_with("//") => {
                self.foreign_comment();
                self.blank(line_length(rest));
            }
            '/' if rest.starts_with("/*") => {
                self.foreign_comment();
                self.block_comment("/*", "*/");
            }
            '#' => self.directive(),
            '"' if self.dialect == Dialect::Xchek => {
                let end = rest[1..].find(['"', '\n', '\r']).filter(|&end| rest[1 + end..].starts_with('"'));
                self.at += end.map_or(1, |end| end + 2);
            }
            ':' if rest.starts_with(":=") || rest.starts_with("::") => self.at += 2,
            _ if is_blank(first) => self.blank(first.len_utf8()),
            _ if first.is_alphabetic() => self.word(),
            _ => {
                self.bracket(first);
                self.at += first.len_utf8();
            }
        }
    }

    fn bracket(&mut self, symbol: char) {
        match symbol {
            '(' => self.open.push(Bracket::Round),
            '[' => self.open.push(Bracket::Square),
            '{' => self.open.push(Bracket::Curly),
            '?' => self.open.push(Bracket::Branch),
            ')' => self.close(Bracket::Round),
            ']' => self.close(Bracket::Square),
            '}' => self.close(Bracket::Curly),
            ':' => self.close(Bracket::Branch),
            _ => {}
        }
    }

    /// A bracket that does not match closes nothing, so the count never falls below the parser's depth.
    fn close(&mut self, bracket: Bracket) {
        self.open.pop_if(|innermost| *innermost == bracket);
    }

    fn word(&mut self) {
        let rest = self.rest();
        let mut word = &rest[..rest.find(|character| !continues_name(character)).unwrap_or(rest.len())];
        if word.ends_with('\\') && rest[word.len()..].starts_with('/') {
            word = &word[..word.len() - 1];
        }
        let meets_arrow = word.ends_with('-') && rest[word.len()..].starts_with('>');
        let comment = word.as_bytes().windows(2).position(|pair| pair == b"--");
        if let Some(cut) = comment.or(meets_arrow.then(|| word.len() - 1)) {
            if (self.is_declared)(word) {
                self.scanned.glued.push(word);
            } else {
                word = &word[..cut];
                self.scanned.parted.push((self.span(self.at + cut..self.at + cut + 2), &rest[cut..cut + 2]));
                if comment.is_none() {
                    self.plain[self.at + cut] = ARROW_SHAFT;
                }
            }
        }
        match (self.dialect, word) {
            (Dialect::Smv, "case") | (Dialect::Xchek, "if") => self.open.push(Bracket::Word),
            (Dialect::Smv, "esac") | (Dialect::Xchek, "fi") => self.close(Bracket::Word),
            _ => {}
        }
        self.at += word.len();
    }

    fn blank(&mut self, length: usize) {
        for byte in &mut self.plain[self.at..self.at + length] {
            *byte = if matches!(byte, b'\n' | b'\r') { b'\n' } else { b' ' };
        }
        self.at += length;
    }

    fn block_comment(&mut self, opening: &str, closing: &str) {
        let rest = self.rest();
        let end = rest[opening.len()..].find(closing).map(|end| opening.len() + end + closing.len());
        if end.is_none() {
            self.error(opening.len(), "this comment is never closed", &format!("end it with `{closing}`"));
        }
        self.blank(end.unwrap_or(rest.len()));
    }

    fn foreign_comment(&mut self) {
        let message = format!("`{}` does not start a comment", &self.rest()[..2]);
        self.error(2, &message, "a comment starts with `--` and runs to the end of the line");
    }

    /// NuSMV skips the line markers that the C preprocessor leaves, and refuses any other `#` line.
    fn directive(&mut self) {
        let rest = self.rest();
        let line = &rest[..line_length(rest)];
        let directive = token_at(line[1..].trim_start());
        let hint = match directive {
            "include" => "give Tertium all the files at once, and remove this line",
            "define" => {
                self.scanned.macros.extend(line.split_whitespace().nth(1).map(token_at));
                "write a constant as `DEFINE N := 3;`, or run the file through `cpp` first"
            }
            "if" | "ifdef" | "ifndef" | "else" | "elif" | "endif" | "undef" => {
                "run the file through `cpp` first"
            }
            _ if directive.starts_with(|first: char| first.is_ascii_digit()) => {
                return self.blank(line.len());
            }
            _ => {
                let hint = "a comment starts with `--` and runs to the end of the line";
                self.error(1, "`#` does not start a comment", hint);
                return self.blank(line.len());
            }
        };
        self.error(
            line.len(),
            &format!("`#{directive}` needs the C preprocessor, which Tertium does not run"),
            hint,
        );
        self.blank(line.len());
    }

    fn error(&mut self, length: usize, message: &str, hint: &str) {
        let span = self.span(self.at..self.at + length);
        self.scanned.diagnostics.push(Diagnostic::error(span, message).hint(hint));
    }
}
