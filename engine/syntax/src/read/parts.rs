//! Reads the parts that the scanner cut out of deeply nested expressions.

use super::{Broken, Read, Reader};
use crate::Input;
use crate::grammar::{self, Pair, Rule};
use crate::tree::{ExprKind, Part};
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// What the grammar sees in place of each byte of a part.
const MASK: u8 = 2;

impl<'a, 'p> Reader<'a, 'p> {
    /// Returns the text with the parts masked. Inner parts must come first.
    pub(super) fn read_parts(&mut self, parts: &[Range<usize>]) -> Cow<'p, str> {
        let (input, plain) = (self.input, self.plain);
        if parts.is_empty() {
            return plain.into();
        }
        let mut masked = plain.as_bytes().to_vec();
        for range in parts {
            let offset = input.offset + range.start;
            self.input = Input { text: &input.text[range.clone()], offset, ..input };
            self.plain = &plain[range.clone()];
            let text = str::from_utf8(&masked[range.clone()]).expect("only whole characters are masked");
            let body = self.item(grammar::parse(Rule::smv_formula, text), |reader, pair| {
                reader.expr(grammar::child(&pair, Rule::expr))
            });
            let inner = std::mem::take(&mut self.used_parts);
            self.parts.extend(body.map(|body| (offset, Rc::new(Part { body, inner }))));
            (self.quiet_until, self.is_section_lost) = (None, false);
            masked[range.clone()].fill(MASK);
            masked[range.start] = MASK + 1;
        }
        (self.input, self.plain) = (input, plain);
        String::from_utf8(masked).expect("only whole characters are masked").into()
    }

    /// A part that is missing has had its error.
    #[inline(never)]
    pub(super) fn part(&mut self, pair: &Pair) -> Read<ExprKind<'a>> {
        let part = self.parts.remove(&(self.span(pair).start as usize)).ok_or(Broken)?;
        self.used_parts.push(part.clone());
        Ok(ExprKind::Part(part))
    }
}
