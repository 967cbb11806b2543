//! The pass before pest: it blanks out comments and odd spaces, and bounds the nesting.

use crate::expectation::says_expect_fails;
use crate::nesting::{Bracket, Nesting, TooDeep};
use crate::words::{continues_name, is_blank, line_length, may_be_temporal, quoted_at, token_at};
use crate::{Dialect, Input, limits};
use rustc_hash::FxHashSet;
use std::ops::Range;
use tertium_source::{Diagnostic, Span};

/// Stands for the `-` of an arrow that follows a name directly, which a name would otherwise swallow.
const ARROW_SHAFT: u8 = 1;
/// Stands for the `?` of a placeholder.
const PLACEHOLDER_MARK: u8 = 5;

#[derive(Default)]
pub struct Scanned<'a> {
    /// The text for the grammar, with every token at its original offset. None if it nests too deeply.
    pub plain: Option<String>,
    /// What is to be read on its own, inner parts first.
    pub parts: Vec<Range<usize>>,
    /// The words that run into `--` or `->` and were kept whole.
    pub glued: Vec<&'a str>,
    /// Each `--` or `->` that was parted from the word before it.
    pub parted: Vec<(Span, &'a str)>,
    /// The names that `#define` lines would have declared.
    pub macros: Vec<&'a str>,
    /// The comments that say `expect: fails`.
    pub expectations: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A hyphen continues a name, so `a--b` and `a->b` are cut after `a` only if `is_declared` denies the word.
pub fn scan<'a>(input: Input<'a>, dialect: Dialect, is_declared: &dyn Fn(&str) -> bool) -> Scanned<'a> {
    let scanned = Scanned::default();
    let plain = input.text.as_bytes().to_vec();
    let nesting = Nesting::default();
    let placeholders = FxHashSet::default();
    let mut scanner = Scanner {
        input,
        dialect,
        is_declared,
        plain,
        at: 0,
        last_word: 0..0,
        placeholders,
        nesting,
        scanned,
    };
    while let Some(character) = scanner.rest().chars().next().filter(|_| !scanner.nesting.is_too_deep()) {
        scanner.token(character);
    }
    match std::mem::take(&mut scanner.nesting).finish() {
        Ok(parts) => {
            let plain = String::from_utf8(scanner.plain).expect("only whole characters are blanked");
            Scanned { plain: Some(plain), parts, ..scanner.scanned }
        }
        Err(TooDeep(at, limit)) => {
            let span = scanner.span(at..at + token_at(&input.text[at..]).len());
            scanner.scanned.diagnostics.push(deeper_than(limit, span));
            scanner.scanned
        }
    }
}

/// The text with blanks for its comments, and a space before each arrow that is parted from a name.
pub fn without_comments(
    input: Input,
    dialect: Dialect,
    is_declared: &dyn Fn(&str) -> bool,
) -> Option<String> {
    Some(scan(input, dialect, is_declared).plain?.replace(char::from(ARROW_SHAFT), " -"))
}

pub fn too_deep(span: Span) -> Diagnostic {
    deeper_than(limits::NESTING, span)
}

fn deeper_than(limit: usize, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this is nested more than {limit} levels deep"))
        .hint("name some of the parts with `DEFINE`; a chain such as `a & b & c` needs no brackets")
}

struct Scanner<'a, 'd> {
    input: Input<'a>,
    dialect: Dialect,
    is_declared: &'d dyn Fn(&str) -> bool,
    plain: Vec<u8>,
    at: usize,
    last_word: Range<usize>,
    /// The names that have been given a list so far.
    placeholders: FxHashSet<&'a str>,
    nesting: Nesting,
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
            '-' if rest.starts_with("--") => self.comment(line_length(rest)),
            '/' if rest.starts_with("/--") => self.block_comment("/--", "--/"),
            '/' if rest.starts_with("//") => {
                self.foreign_comment(2, true);
                self.blank(line_length(rest));
            }
            '/' if rest.starts_with("/*") => {
                self.foreign_comment(2, false);
                self.block_comment("/*", "*/");
            }
            '#' => self.directive(),
            '"' | '“' if self.dialect == Dialect::Xchek => {
                self.at += quoted_at(rest).map_or(first.len_utf8(), str::len);
            }
            ':' if rest.starts_with(":=") || rest.starts_with("::") => self.at += 2,
            '?' if self.starts_placeholder() => {
                self.nesting.mark_temporal();
                (self.plain[self.at], self.at) = (PLACEHOLDER_MARK, self.at + 1);
            }
            // The grammar takes these for marks, so they are swapped for one that it refuses.
            '\u{3}' | '\u{5}' => (self.plain[self.at], self.at) = (4, self.at + 1),
            _ if is_blank(first) => self.blank(first.len_utf8()),
            _ if first.is_alphabetic() => self.word(),
            _ => {
                self.bracket(first);
                self.at += first.len_utf8();
            }
        }
    }

    fn bracket(&mut self, symbol: char) {
        let (start, end) = (self.at, self.at + 1);
        if ["[]", "<>"].iter().any(|modal| self.rest().starts_with(modal)) || "□◻☐◇◊♢♦⋄○◯".contains(symbol)
        {
            self.nesting.mark_temporal();
        }
        match symbol {
            '(' => {
                let is_operand = self.dialect == Dialect::Smv && !self.follows_name();
                self.nesting.open(Bracket::Round, start, is_operand);
            }
            '[' => self.nesting.open(Bracket::Square, start, false),
            '{' => self.nesting.open(Bracket::Curly, start, false),
            '?' => self.nesting.open(Bracket::Branch, start, false),
            ')' => self.nesting.close(Bracket::Round, end),
            ']' => self.nesting.close(Bracket::Square, end),
            '}' => self.nesting.close(Bracket::Curly, end),
            ':' => self.nesting.close(Bracket::Branch, end),
            _ => {}
        }
    }

    /// Whether the `?` here cannot be that of `c ? a : b`.
    fn starts_placeholder(&mut self) -> bool {
        let after = self.rest()[1..].trim_start();
        let (name, rest) = after.split_at(after.find(|c| !continues_name(c)).unwrap_or(after.len()));
        let rest = rest.trim_start();
        if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return false;
        }
        if rest.starts_with('{') {
            self.placeholders.insert(name);
            return true;
        }
        let before = &self.input.text[..self.plain[..self.at].trim_ascii_end().len()];
        if before.len() != self.last_word.end || before.is_empty() {
            return !before.ends_with(|last: char| last.is_ascii_digit() || ")]}\"”".contains(last));
        }
        // A model may use such a word as a name, so `X ?a` could also start `X ? a : b`.
        let word = &before[self.last_word.start..];
        let may_be_operator =
            may_be_temporal(word) || matches!(word, "xor" | "xnor") || word.ends_with("SPEC");
        let is_whole = rest.is_empty() || rest.starts_with([')', ']', ';']);
        may_be_operator && (is_whole || self.placeholders.contains(name) && !rest.starts_with(':'))
    }

    /// Whether a round bracket here may hold arguments.
    fn follows_name(&self) -> bool {
        let is_at_word = self.plain[..self.at].trim_ascii_end().len() == self.last_word.end;
        let word = &self.input.text[self.last_word.clone()];
        is_at_word && !matches!(word, "xor" | "xnor" | "mod" | "union" | "in" | "case")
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
            (Dialect::Smv, "case") => self.nesting.open(Bracket::Word, self.at, true),
            (Dialect::Xchek, "if") => self.nesting.open(Bracket::Word, self.at, false),
            (Dialect::Smv, "esac") | (Dialect::Xchek, "fi") => {
                self.nesting.close(Bracket::Word, self.at + word.len())
            }
            _ if may_be_temporal(word) => self.nesting.mark_temporal(),
            _ => {}
        }
        self.last_word = self.at..self.at + word.len();
        self.at += word.len();
    }

    fn blank(&mut self, length: usize) {
        for byte in &mut self.plain[self.at..self.at + length] {
            *byte = if matches!(byte, b'\n' | b'\r') { b'\n' } else { b' ' };
        }
        self.at += length;
    }

    fn comment(&mut self, length: usize) {
        if says_expect_fails(&self.rest()[..length]) {
            self.scanned.expectations.push(self.span(self.at..self.at + length));
        }
        self.blank(length);
    }

    fn block_comment(&mut self, opening: &str, closing: &str) {
        let rest = self.rest();
        let end = rest[opening.len()..].find(closing).map(|end| opening.len() + end + closing.len());
        if end.is_none() {
            self.error(opening.len(), "this comment is never closed", &format!("end it with `{closing}`"));
        }
        self.comment(end.unwrap_or(rest.len()));
    }

    fn foreign_comment(&mut self, length: usize, ends_with_line: bool) {
        let message = format!("`{}` does not start a comment", &self.rest()[..length]);
        let error = Diagnostic::error(self.span(self.at..self.at + length), message)
            .hint("a comment starts with `--` and runs to the end of the line");
        self.report(if ends_with_line { error.rewrite("--") } else { error });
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
                self.foreign_comment(1, true);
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
        self.report(Diagnostic::error(span, message).hint(hint));
    }

    fn report(&mut self, error: Diagnostic) {
        if self.scanned.diagnostics.len() <= limits::ERRORS {
            self.scanned.diagnostics.push(error);
        }
    }
}
