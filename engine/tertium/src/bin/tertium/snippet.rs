//! A diagnostic with the lines that it is about.

use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::collections::HashMap;
use tertium::{Diagnostic, Location, Severity};

/// The lines of `texts` end in a line feed.
pub fn render(diagnostic: &Diagnostic, texts: &HashMap<String, String>) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let primary = diagnostic.location.iter().map(|location| (location, AnnotationKind::Primary, None));
    let related =
        diagnostic.related.iter().map(|it| (&it.location, AnnotationKind::Context, Some(&it.message)));
    let marks: Vec<_> = primary.chain(related).collect();
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    for marks in marks.chunk_by(|a, b| a.0.file == b.0.file) {
        let name = &marks[0].0.file;
        let Some(text) = texts.get(name) else { continue };
        // The renderer takes time for all the text that it is given.
        let first = marks.iter().map(|mark| mark.0.line).min().unwrap_or(1);
        let last = marks.iter().map(|mark| mark.0.end_line).max().unwrap_or(first);
        let text = &text[line_start(text, first - 1)..];
        let text = &text[..line_start(text, last - first + 1)];
        let annotations =
            marks.iter().map(|&(at, kind, label)| kind.span(byte_range(text, first, at)).label(label));
        group = group
            .element(Snippet::source(text).line_start(first as usize).path(name).annotations(annotations));
    }
    let hints = diagnostic.hints.iter().map(|hint| Level::HELP.with_name("hint").message(hint));
    Renderer::styled().decor_style(DecorStyle::Unicode).render(&[group.elements(hints)])
}

fn line_start(text: &str, lines_before: u32) -> usize {
    text.split_inclusive('\n').take(lines_before as usize).map(str::len).sum()
}

fn byte_range(text: &str, first_line: u32, location: &Location) -> std::ops::Range<usize> {
    let offset = |line: u32, column: u32| {
        let start = line_start(text, line - first_line);
        text[start..].char_indices().nth(column as usize - 1).map_or(text.len(), |(at, _)| start + at)
    };
    offset(location.line, location.column)..offset(location.end_line, location.end_column)
}
