//! From `exercise.toml` to an exercise. Every model and formula in it is read, and none is checked.

mod kinds;
mod written;

use super::draft::{Draft, formula};
use super::fields::{Text, one_of};
use super::locks::SECTIONS;
use super::{Exercise, Kind, LOCK_BEGIN, LOCK_END, MAX_BYTES, Stored, Task, with_plain_lines};
use crate::describe;
use std::ops::Range;
use tertium_report::{BUILT_IN_ALGEBRAS, Diagnostic, Logic, SourceFile};
use tertium_source::{FileId, Sources, Span};

/// Also reads the students' copy, from its file or its link.
pub fn read_exercise(file: &SourceFile) -> Result<Exercise, Vec<Diagnostic>> {
    let text = with_plain_lines(&file.text);
    let mut reader = Reader { text: &text, errors: Vec::new() };
    let exercise = reader.exercise();
    let errors = reader.errors;
    let mut sources = Sources::default();
    sources.add(&file.name, &text);
    exercise
        .filter(|_| errors.is_empty())
        .ok_or_else(|| errors.iter().map(|error| describe::diagnostic(&sources, error)).collect())
}

/// A method that gives `None` has added an error.
struct Reader<'t> {
    text: &'t str,
    errors: Vec<tertium_source::Diagnostic>,
}

/// A task that is being read, and still lacks its kind.
#[derive(Clone, Copy)]
struct About<'a> {
    exercise: &'a Exercise,
    task: &'a Task,
    written: &'a written::Task,
}

fn model_file(text: &Text) -> SourceFile {
    let mut file = SourceFile { name: "model".into(), text: text.get_ref().clone() };
    if let Some(language) = tertium_lower::language_of(&file) {
        file.name = format!("model.{}", language.extension());
    }
    file
}

impl Reader<'_> {
    fn refuse<T>(&mut self, at: Range<usize>, message: impl Into<String>) -> Option<T> {
        self.report(at, message.into(), Vec::new());
        None
    }

    /// Every task finds the starter's errors again.
    fn report(&mut self, at: Range<usize>, message: String, hints: Vec<String>) {
        let [start, end] = [at.start, at.end].map(|offset| self.text.floor_char_boundary(offset));
        let mut error = tertium_source::Diagnostic::error(Span::new(FileId::default(), start, end), message);
        error.hints = hints;
        if !self.errors.contains(&error) {
            self.errors.insert(self.errors.partition_point(|it| it.span.start <= error.span.start), error);
        }
    }

    fn require(&mut self, is_met: bool, at: Range<usize>, message: impl Into<String>) -> Option<()> {
        if is_met { Some(()) } else { self.refuse(at, message) }
    }

    fn exercise(&mut self) -> Option<Exercise> {
        self.require(
            self.text.len() <= MAX_BYTES,
            0..0,
            format!("this file is larger than {} MB", MAX_BYTES >> 20),
        )?;
        // A statement may link to another exercise.
        let may_be_copy = self.text.trim_start().starts_with('{') || !self.text.trim().contains('\n');
        if let Some(copy) = may_be_copy.then(|| Exercise::find(self.text)).flatten() {
            return copy.map_or_else(|error| self.refuse(0..0, error), Some);
        }
        let written = match written::exercise(self.text) {
            Ok(written) => written,
            Err(fault) => return self.refuse(fault.at, fault.message),
        };
        for word in &written.forbid {
            let sections = one_of(&SECTIONS);
            self.require(SECTIONS.contains(&&**word.get_ref()), word.span(), format!("expected {sections}"));
        }
        self.check_lock_marks(&written.starter);
        self.require(!written.tasks.is_empty(), 0..0, "an exercise needs a task");
        let mut exercise = Exercise {
            id: self.id(&written.id),
            title: written.title.clone(),
            statement: written.statement.clone(),
            starter: model_file(&written.starter),
            algebra: self.algebra(&written.algebra)?,
            allow_dead_ends: written.allow_dead_ends,
            forbid: written.forbid.iter().map(|word| word.get_ref().clone()).collect(),
            ..Exercise::default()
        };
        for task in &written.tasks {
            let is_new = exercise.tasks.iter().all(|other| !other.id.eq_ignore_ascii_case(task.id.get_ref()));
            self.require(is_new, task.id.span(), "an earlier task has this id");
            let task = self.task(&exercise, &written, task);
            exercise.tasks.extend(task);
        }
        Some(exercise)
    }

    fn id(&mut self, id: &Text) -> String {
        let is_plain = id.get_ref().chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        self.require(
            is_plain && !id.get_ref().is_empty(),
            id.span(),
            "an id is made of letters, digits, `-` and `_`",
        );
        id.get_ref().clone()
    }

    fn algebra(&mut self, name: &Option<Text>) -> Option<Option<String>> {
        let Some(name) = name else { return Some(None) };
        let is_known = BUILT_IN_ALGEBRAS.iter().any(|(it, _)| it == name.get_ref());
        let known = one_of(&BUILT_IN_ALGEBRAS.map(|(it, _)| it));
        self.require(is_known, name.span(), format!("expected {known}"))?;
        Some(Some(name.get_ref().clone()))
    }

    /// A mistyped mark would silently lock nothing.
    fn check_lock_marks(&mut self, starter: &Text) {
        let mut expected = [LOCK_BEGIN, LOCK_END];
        for (line, number) in starter.get_ref().lines().zip(1..) {
            let lowercase = line.to_lowercase();
            if lowercase.contains("begin lock") || lowercase.contains("end lock") {
                let message = format!("expected `{}`, on a line of its own", expected[0]);
                if self.require(line.trim() == expected[0], self.place(starter, number, 1), message).is_none()
                {
                    return;
                }
                expected.reverse();
            }
        }
        self.require(expected[0] == LOCK_BEGIN, starter.span(), format!("the last lock has no `{LOCK_END}`"));
    }

    /// Where a place within a text lies in the file. With escapes in the text, that is all of it.
    fn place(&self, text: &Text, line: u32, column: u32) -> Range<usize> {
        let inner = text.get_ref();
        let Some(start) = self.text[text.span()].find(inner) else { return text.span() };
        let line_start: usize = inner.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let before: usize = inner[line_start..].chars().take(column as usize - 1).map(char::len_utf8).sum();
        let at = text.span().start + start + line_start + before;
        at..at + tertium_syntax::token_at(&inner[line_start + before..]).len()
    }

    /// Reads a model with some formulas. Its errors are placed in the texts that have them.
    fn draft(&mut self, about: About, model: &Text, formulas: &[(&Text, Logic)]) -> Option<Draft> {
        let About { exercise, task, written } = about;
        let numbered = formulas.iter().enumerate();
        let given =
            numbered.map(|(index, (text, logic))| formula(&index.to_string(), text.get_ref(), *logic));
        let errors = match Draft::read(exercise, task, &model_file(model), given.collect()) {
            Ok(draft) => return Some(draft),
            Err(errors) => errors,
        };
        for Diagnostic { message, location, hints, .. } in errors {
            let at = location.unwrap_or_default();
            let fair = at.file.strip_prefix("fairness ").and_then(|number| number.parse::<usize>().ok());
            let formula = at.file.parse::<usize>().ok().map(|index| formulas[index].0);
            let text = fair.map(|number| &written.fair[number - 1]).or(formula).unwrap_or(model);
            self.report(self.place(text, at.line.max(1), at.column.max(1)), message, hints);
        }
        None
    }

    fn task(
        &mut self,
        exercise: &Exercise,
        whole: &written::Exercise,
        written: &written::Task,
    ) -> Option<Task> {
        let task = Task {
            id: self.id(&written.id),
            title: written.title.clone(),
            text: written.text.clone(),
            points: written.points.into(),
            hints: written.hints.clone(),
            explanation: written.explanation.clone(),
            self_study: written.self_study.unwrap_or(whole.self_study),
            model: written.model.as_ref().map(model_file),
            algebra: self.algebra(&written.algebra)?,
            fair: written.fair.iter().map(|text| text.get_ref().clone()).collect(),
            kind: Kind::Model { checks: Vec::new(), possible: Vec::new() },
        };
        let (about, model) =
            (About { exercise, task: &task, written }, written.model.as_ref().unwrap_or(&whole.starter));
        let kind = match written.kind.get_ref() {
            written::Kind::Model => self.modelling(about, model),
            written::Kind::Formula => self.formula(about, model),
            written::Kind::Predict => self.prediction(about, model),
            written::Kind::Trace => self.trace(about, model),
        };
        Some(Task { kind: kind?, ..task })
    }
}
