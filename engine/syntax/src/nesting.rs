//! Counts brackets, so that the parser's recursion is bounded before it starts.
//!
//! Generators nest thousands of levels. In an SMV file, tall brackets are cut out as parts, each to be read
//! on its own.

use crate::limits;
use std::ops::Range;

/// Low enough for a part to stay within [`limits::NESTING`], with many operators between two brackets.
const PART_HEIGHT: usize = 24;
/// A part is read with the text of those inside it masked, which takes time too.
const PART_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
    /// `case` to `esac`, or `if` to `fi`.
    Word,
    /// `?` to `:`.
    Branch,
}

struct Open {
    bracket: Bracket,
    start: usize,
    /// Whether it is a whole operand, unlike the brackets of a call.
    is_operand: bool,
    is_temporal: bool,
    /// The levels inside it that are not cut out.
    height: usize,
}

/// The offset of a bracket, and the limit that it passes.
pub struct TooDeep(pub usize, pub usize);

#[derive(Default)]
pub struct Nesting {
    open: Vec<Open>,
    /// Inner ones first.
    parts: Vec<Range<usize>>,
    part_bytes: usize,
    too_deep: Option<TooDeep>,
}

impl Nesting {
    pub fn open(&mut self, bracket: Bracket, start: usize, is_operand: bool) {
        if self.open.len() >= limits::BRACKETS {
            self.too_deep.get_or_insert(TooDeep(start, limits::BRACKETS));
        }
        self.open.push(Open { bracket, start, is_operand, is_temporal: false, height: 0 });
    }

    /// A bracket that does not match closes nothing, so the count never falls below the parser's depth.
    pub fn close(&mut self, bracket: Bracket, end: usize) {
        let Some(inner) = self.open.pop_if(|innermost| innermost.bracket == bracket) else { return };
        let is_tall = (PART_HEIGHT..limits::NESTING).contains(&inner.height);
        if is_tall && inner.is_operand && !inner.is_temporal && self.part_bytes < PART_BYTES {
            self.part_bytes += end - inner.start;
            self.parts.push(inner.start..end);
        } else {
            self.keep(&inner);
        }
    }

    /// A formula must stay in one piece, so no bracket around this place is cut out.
    pub fn mark_temporal(&mut self) {
        if let Some(innermost) = self.open.last_mut() {
            innermost.is_temporal = true;
        }
    }

    pub fn is_too_deep(&self) -> bool {
        self.too_deep.is_some()
    }

    pub fn finish(mut self) -> Result<Vec<Range<usize>>, TooDeep> {
        while let Some(unclosed) = self.open.pop() {
            self.keep(&unclosed);
        }
        self.too_deep.map_or(Ok(self.parts), Err)
    }

    fn keep(&mut self, inner: &Open) {
        if inner.height >= limits::NESTING {
            self.too_deep.get_or_insert(TooDeep(inner.start, limits::NESTING));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.height = outer.height.max(inner.height + 1);
            outer.is_temporal |= inner.is_temporal;
        }
    }
}
