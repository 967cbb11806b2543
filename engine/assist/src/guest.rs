//! The languages that have a crate of their own. Each says how its words look and where its names are
//! declared, and the rest follows from that.

use crate::complete::option;
use crate::{Completion, Desk, Hover, Place, Style};
use std::ops::Range;
use tertium_report::SourceFile;
use tertium_source::Span;

pub struct Guest {
    pub line_comment: &'static str,
    pub ignores_case: bool,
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

pub fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

impl Guest {
    fn is_same(&self, one: &str, other: &str) -> bool {
        one == other || self.ignores_case && one.to_lowercase() == other.to_lowercase()
    }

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
        // A word that is whole keeps the letter case that it was typed in.
        let typed = &desk.text()[start..offset];
        if let Some(whole) = options.iter_mut().find(|option| self.is_same(&option.label, typed)) {
            whole.label = typed.into();
        }
        Some((start, options))
    }

    /// The nearest one above in the same file, or else any. In a companion, the letter case decides first.
    fn declaration(&self, desk: Desk, word: &Range<usize>) -> Option<(usize, Declaration)> {
        let (mut found, name) = (Vec::new(), &desk.text()[word.clone()]);
        for (index, file) in desk.files.iter().enumerate() {
            let is_named = |it: &Declaration| self.is_same(&file.text[it.name.clone()], name);
            found.extend((self.declarations)(file).into_iter().filter(is_named).map(|it| (index, it)));
        }
        found.into_iter().max_by_key(|(file, it)| {
            let is_exact =
                desk.files[desk.shown].is_companion() && desk.files[*file].text[it.name.clone()] == *name;
            (is_exact, *file == desk.shown && it.name.start <= word.start)
        })
    }

    pub fn definition(&self, desk: Desk, offset: usize) -> Option<Place> {
        let (file, declaration) = self.declaration(desk, &self.word_at(desk, offset)?.0)?;
        Some(Place { file, range: declaration.name })
    }

    pub fn hover(&self, desk: Desk, offset: usize) -> Option<Hover> {
        let (range, _) = self.word_at(desk, offset)?;
        if let Some((_, Declaration { code, kind, .. })) = self.declaration(desk, &range) {
            let article = if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "An" } else { "A" };
            return Some(Hover { range, code, lines: vec![format!("{article} {kind}.")] });
        }
        let vocabulary = (self.vocabulary)(&desk.files[desk.shown]);
        let &(word, meaning) = vocabulary
            .iter()
            .find(|(word, meaning)| self.is_same(word, &desk.text()[range.clone()]) && !meaning.is_empty())?;
        Some(Hover { range, code: word.into(), lines: vec![format!("It means: {meaning}.")] })
    }
}
