//! The languages that have a crate of their own. Each says how its words look and where its names are
//! declared, and the rest follows from that.

use crate::complete::option;
use crate::{Completion, Desk, Hover, Place, Style};
use std::ops::Range;
use tertium_report::SourceFile;

pub struct Guest {
    pub line_comment: &'static str,
    /// In order. A name has no style.
    pub words: fn(&SourceFile) -> Vec<Word>,
    pub declarations: fn(&SourceFile) -> Vec<Declaration>,
    /// The words of the language that a file can have, each with what it means if that needs saying.
    pub vocabulary: fn(&SourceFile) -> Vec<(&'static str, &'static str)>,
}

pub type Word = (Range<usize>, Option<Style>);

pub struct Declaration {
    pub name: Range<usize>,
    /// Such as "variable".
    pub kind: &'static str,
    /// On one line.
    pub code: String,
}

impl Guest {
    pub fn highlights(&self, desk: Desk) -> Vec<(Range<usize>, Style)> {
        let words = (self.words)(&desk.files[desk.shown]).into_iter();
        words.filter_map(|(range, style)| Some((range, style?))).collect()
    }

    fn word_at(&self, desk: Desk, offset: usize) -> Option<Word> {
        let words = (self.words)(&desk.files[desk.shown]).into_iter();
        words
            .filter(|(range, _)| range.start <= offset && offset <= range.end)
            .min_by_key(|(_, style)| style.is_some())
    }

    pub fn candidates(&self, desk: Desk, offset: usize) -> Option<(usize, Vec<Completion>)> {
        let start = match self.word_at(desk, offset).filter(|(range, _)| range.start < offset) {
            Some((_, Some(Style::Comment | Style::Value | Style::Number))) => return None,
            word => word.map_or(offset, |(range, _)| range.start),
        };
        let vocabulary = (self.vocabulary)(&desk.files[desk.shown]);
        let mut options = Vec::new();
        for file in desk.files {
            options
                .extend((self.declarations)(file).into_iter().map(|it| option(&file.text[it.name], it.kind)));
        }
        options.extend(vocabulary.into_iter().map(|(word, meaning)| option(word, meaning)));
        Some((start, options))
    }

    /// The nearest one above in the same file, or else any.
    fn declaration(&self, desk: Desk, word: &Range<usize>) -> Option<(usize, Declaration)> {
        let mut found = Vec::new();
        for (index, file) in desk.files.iter().enumerate() {
            let is_named = |it: &Declaration| file.text[it.name.clone()] == desk.text()[word.clone()];
            found.extend((self.declarations)(file).into_iter().filter(is_named).map(|it| (index, it)));
        }
        found.into_iter().max_by_key(|(file, it)| *file == desk.shown && it.name.start <= word.start)
    }

    pub fn definition(&self, desk: Desk, offset: usize) -> Option<Place> {
        let (file, declaration) = self.declaration(desk, &self.word_at(desk, offset)?.0)?;
        Some(Place { file, range: declaration.name })
    }

    pub fn hover(&self, desk: Desk, offset: usize) -> Option<Hover> {
        let (range, _) = self.word_at(desk, offset)?;
        if let Some((_, Declaration { code, kind, .. })) = self.declaration(desk, &range) {
            return Some(Hover { range, code, lines: vec![format!("A {kind}.")] });
        }
        let vocabulary = (self.vocabulary)(&desk.files[desk.shown]);
        let &(word, meaning) = vocabulary
            .iter()
            .find(|(word, meaning)| **word == desk.text()[range.clone()] && !meaning.is_empty())?;
        Some(Hover { range, code: word.into(), lines: vec![format!("It means: {meaning}.")] })
    }
}
