use crate::Span;
use std::ops::Range;

/// A piece of source as the user wrote it, but on one line and without comments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    line: String,
    /// Where each word starts, in the source and in the line.
    starts: Vec<(u32, u32)>,
}

impl Excerpt {
    pub fn push_word(&mut self, word: &str, start: u32) {
        self.line.push_str(if self.line.is_empty() { "" } else { " " });
        self.starts.push((start, self.line.len() as u32));
        self.line.push_str(word);
    }

    pub fn as_str(&self) -> &str {
        &self.line
    }

    /// Where a span that starts and ends within the excerpt's words lies in the line.
    pub fn range_of(&self, span: Span) -> Range<usize> {
        let place = |offset: u32| {
            let word = self.starts.partition_point(|&(start, _)| start <= offset).saturating_sub(1);
            let (in_source, in_line) = self.starts[word];
            self.line.len().min((in_line + offset.saturating_sub(in_source)) as usize)
        };
        place(span.start)..place(span.end)
    }
}
