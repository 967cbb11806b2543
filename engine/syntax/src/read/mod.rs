//! From pest's pairs to trees.

mod declaration;
mod gclang;
mod literal;
mod operand;
mod parts;
mod precedence;
mod smv;

pub use gclang::read_gclang;
pub use smv::read_smv;

use crate::complaint::Complaint;
use crate::expectation::{Expectations, idle_expectation};
use crate::grammar::{self, Pair, Rule};
use crate::scan::{self, Scanned};
use crate::tree::{Formula, Macro, Name, Part};
use crate::{Dialect, Input, Parsed, beyond_nusmv, words};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::rc::Rc;
use tertium_source::{Diagnostic, Excerpt, Span};

/// The tree is None if there is an error, or if the text holds nothing but comments.
pub fn read_formula<'a>(
    input: Input<'a>,
    dialect: Dialect,
    is_declared: &dyn Fn(&str) -> bool,
) -> Parsed<'a, Option<Formula<'a>>> {
    let entry = if dialect == Dialect::Smv { Rule::smv_formula } else { Rule::xctl_formula };
    let scanned = scan::scan(input, dialect, is_declared);
    read(input, dialect, entry, scanned, |reader, pair| {
        if reader.plain.trim().is_empty() {
            return None;
        }
        let expr = reader.item(pair, |reader, pair| reader.expr(grammar::child(&pair, Rule::expr)))?;
        Some(Formula { text: reader.one_line(expr.outer_span), expr })
    })
}

pub fn read_macros<'a>(
    input: Input<'a>,
    dialect: Dialect,
    is_declared: &dyn Fn(&str) -> bool,
) -> Parsed<'a, Vec<Macro<'a>>> {
    let entry = if dialect == Dialect::Smv { Rule::smv_macros } else { Rule::xctl_macros };
    read(input, dialect, entry, scan::scan(input, dialect, is_declared), |reader, file| {
        let definitions = file.into_inner().filter(|pair| pair.as_rule() != Rule::EOI);
        let definition = |pair| {
            reader.is_section_lost = false;
            reader.item(pair, |reader, pair| {
                let mut parameters = reader.declared_list(&pair);
                let body = reader.expr(grammar::child(&pair, Rule::expr))?;
                Ok(Macro { name: parameters.remove(0), parameters, body })
            })
        };
        definitions.filter_map(definition).collect()
    })
}

/// Reads the text as the original tools do, and once more if that made a name of some `a--note` or `a-`
/// that nothing declares.
fn read_with_hyphens<'a, Tree>(
    read: impl Fn(&dyn Fn(&str) -> bool) -> (Parsed<'a, Tree>, Vec<&'a str>),
    declared_names: impl Fn(&Tree) -> Vec<&'a str>,
) -> Parsed<'a, Tree> {
    let (parsed, glued) = read(&|_| true);
    if glued.is_empty() {
        return parsed;
    }
    let declared: FxHashSet<&str> =
        declared_names(&parsed.tree).iter().flat_map(|name| name.split('.')).collect();
    if glued.iter().all(|word| declared.contains(word)) {
        parsed
    } else {
        read(&|word| declared.contains(word)).0
    }
}

fn read<'a, Tree: Default>(
    input: Input<'a>,
    dialect: Dialect,
    entry: Rule,
    scanned: Scanned<'a>,
    build: impl FnOnce(&mut Reader<'a, '_>, Pair) -> Tree,
) -> Parsed<'a, Tree> {
    let Some(plain) = &scanned.plain else {
        return Parsed { tree: Tree::default(), diagnostics: scanned.diagnostics, unread_words: Vec::new() };
    };
    let mut reader = Reader {
        input,
        plain,
        dialect,
        is_smv_file: entry == Rule::smv_file,
        depth: 0,
        quantifiers: 0,
        quiet_until: None,
        is_section_lost: false,
        parts: FxHashMap::default(),
        used_parts: Vec::new(),
        expectations: Expectations::new(&scanned.expectations, input, plain),
        warned: FxHashSet::default(),
        diagnostics: scanned.diagnostics,
        unread_words: scanned.macros,
    };
    for (span, symbol) in scanned.parted {
        let what = format!("`{symbol}` straight after a name");
        reader.beyond_nusmv(span, what, "it reads `-` as part of the name, so put a space before it");
    }
    let masked = reader.read_parts(&scanned.parts);
    let tree = build(&mut reader, grammar::parse(entry, &masked));
    // After an error, the property that a comment marks may be among what could not be read.
    if matches!(entry, Rule::smv_file | Rule::gclang_file) && reader.unread_words.is_empty() {
        reader.diagnostics.extend(reader.expectations.unused().map(idle_expectation));
    }
    Parsed { tree, diagnostics: reader.diagnostics, unread_words: reader.unread_words }
}

/// An item cannot be read, and the error is recorded.
struct Broken;

type Read<T> = Result<T, Broken>;

struct Reader<'a, 'p> {
    input: Input<'a>,
    plain: &'p str,
    dialect: Dialect,
    is_smv_file: bool,
    /// How many operators and brackets are being read, each inside the last.
    depth: usize,
    quantifiers: usize,
    /// The end of the line of the last error. Another error before that is most likely its echo.
    quiet_until: Option<usize>,
    /// Whether the rest of this section seems to belong to another one.
    is_section_lost: bool,
    /// Those that nothing refers to yet, by their offset in the file.
    parts: FxHashMap<usize, Rc<Part<'a>>>,
    used_parts: Vec<Rc<Part<'a>>>,
    expectations: Expectations,
    warned: FxHashSet<String>,
    diagnostics: Vec<Diagnostic>,
    unread_words: Vec<&'a str>,
}

impl<'a> Reader<'a, '_> {
    /// Builds an item if it is whole. Otherwise reports its first error and leaves it out.
    fn item<T>(&mut self, pair: Pair, build: impl FnOnce(&mut Self, Pair) -> Read<T>) -> Option<T> {
        let range = self.range(&pair);
        let complaint = Complaint::first_in(&pair, self.input, self.plain, self.dialect);
        let item = match complaint {
            _ if self.is_section_lost => None,
            Some(complaint) => {
                self.complain(&complaint);
                None
            }
            None => build(self, pair).ok(),
        };
        if item.is_none() {
            (self.depth, self.quantifiers) = (0, 0);
            let words = self.input.text[range].split(|c| !words::continues_name(c) && c != '.');
            self.unread_words
                .extend(words.flat_map(|word| word.split('.').chain([word])).filter(|w| !w.is_empty()));
        }
        item
    }

    fn complain(&mut self, complaint: &Complaint) {
        let at = complaint.offset();
        if self.quiet_until.is_some_and(|end| at <= end) {
            return;
        }
        let diagnostic = complaint.diagnostic();
        let blamed = diagnostic.span.start as usize - self.input.offset;
        self.quiet_until = Some(self.plain[blamed..].find('\n').map_or(self.plain.len(), |end| blamed + end));
        self.is_section_lost = complaint.loses_section();
        self.diagnostics.push(diagnostic);
    }

    fn fail<T>(&mut self, diagnostic: Diagnostic) -> Read<T> {
        self.diagnostics.push(diagnostic);
        Err(Broken)
    }

    /// Warns once a file about each thing.
    fn beyond_nusmv(&mut self, span: Span, what: String, hint: &str) {
        if self.is_smv_file && !self.warned.contains(&what) {
            self.diagnostics.push(beyond_nusmv(span, &what, hint));
            self.warned.insert(what);
        }
    }

    /// A pair can end in white space that was skipped in search of more.
    fn range(&self, pair: &Pair) -> Range<usize> {
        let span = pair.as_span();
        span.start()..span.start() + span.as_str().trim_ascii_end().len()
    }

    fn span(&self, pair: &Pair) -> Span {
        let range = self.range(pair);
        Span::new(self.input.file, self.input.offset + range.start, self.input.offset + range.end)
    }

    fn range_of(&self, span: Span) -> Range<usize> {
        span.start as usize - self.input.offset..span.end as usize - self.input.offset
    }

    fn text(&self, span: Span) -> &'a str {
        &self.input.text[self.range_of(span)]
    }

    fn name(&self, pair: &Pair) -> Name<'a> {
        let span = self.span(pair);
        Name { text: words::unquoted(self.text(span)), span }
    }

    fn one_line(&self, span: Span) -> Excerpt {
        let mut line = Excerpt::default();
        let mut start = self.range_of(span).start;
        for piece in self.plain[self.range_of(span)].split([' ', '\n']) {
            if !piece.is_empty() {
                line.push_word(
                    &self.input.text[start..start + piece.len()],
                    (self.input.offset + start) as u32,
                );
            }
            start += piece.len() + 1;
        }
        line
    }
}
