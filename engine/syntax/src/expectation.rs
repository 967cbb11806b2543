//! Comments that mark a property as expected to fail.

use crate::words::{line_length, token_at};
use crate::{Dialect, Input, scan};
use std::ops::Range;
use tertium_source::{Diagnostic, Span};

pub fn says_expect_fails(comment: &str) -> bool {
    comment.split("expect:").skip(1).any(|after| token_at(after.trim_start()) == "fails")
}

/// The comment that says `expect: fails` anywhere in a short text.
pub fn expectation_in(input: Input, dialect: Dialect) -> Option<Span> {
    scan::scan(input, dialect, &|_| false).expectations.first().copied()
}

pub fn idle_expectation(comment: Span) -> Diagnostic {
    Diagnostic::warning(comment, "this `expect: fails` marks no property")
        .hint("put it on the property's line, or alone on the line just above")
}

/// Those of one file, in order.
pub struct Expectations(Vec<Expectation>);

struct Expectation {
    comment: Span,
    /// Its lines, and the next one if nothing else is on them.
    reach: Range<usize>,
    is_used: bool,
}

impl Expectations {
    pub fn new(comments: &[Span], input: Input, plain: &str) -> Expectations {
        let (text, mut last_line_end) = (input.text, 0);
        let expectation = |&comment: &Span| {
            let [start, end] = [comment.start, comment.end].map(|at| at as usize - input.offset);
            // A second one on a line says nothing new.
            if end <= last_line_end {
                return None;
            }
            let start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
            let mut end = end + line_length(&text[end..]);
            last_line_end = end;
            if plain[start..end].trim_ascii().is_empty() && end < text.len() {
                end += if text[end..].starts_with("\r\n") { 2 } else { 1 };
                end += line_length(&text[end..]);
            }
            Some(Expectation { comment, reach: start..end, is_used: false })
        };
        Expectations(comments.iter().filter_map(expectation).collect())
    }

    /// The comment that marks the property in this range.
    pub fn claim(&mut self, property: Range<usize>) -> Option<Span> {
        let first = self.0.partition_point(|it| it.reach.end <= property.start);
        let mut found = None;
        for expectation in self.0[first..].iter_mut().take_while(|it| it.reach.start < property.end) {
            expectation.is_used = true;
            found = Some(expectation.comment);
        }
        found
    }

    pub fn unused(&self) -> impl Iterator<Item = Span> {
        self.0.iter().filter(|it| !it.is_used).map(|it| it.comment)
    }
}
