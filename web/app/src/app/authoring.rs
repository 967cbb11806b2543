//! Editing an `exercise.toml`, and trying it as a student.

use super::App;
use crate::action::Action;
use crate::check::Status;
use crate::coursework::Coursework;
use crate::grading;
use crate::work::{Study, Workspace};
use std::rc::Rc;
use tertium_exercise::{Exercise, HandIn};
use tertium_protocol::Traced;
use tertium_report::Diagnostic;

#[derive(Default)]
pub struct Authoring {
    /// With its secrets, as it last was when the file had no errors.
    pub exercise: Option<Rc<Exercise>>,
    /// The author's file, while the preview takes its place on the screen.
    pub source: Option<Rc<Workspace>>,
    /// For the exercise that is being read.
    pub(super) ticket: Option<grading::Ticket>,
}

impl App {
    /// The exercise that the author's file describes right now.
    pub fn authored(&self) -> Option<&Rc<Exercise>> {
        let is_sound = self.results.is_current && self.results.error_count() == 0;
        self.authoring.exercise.as_ref().filter(|_| is_sound && self.workspace.is_exercise_source())
    }

    /// The workspace that is saved, which a preview is not.
    pub(super) fn kept(&self) -> &Rc<Workspace> {
        self.authoring.source.as_ref().unwrap_or(&self.workspace)
    }

    pub(super) fn read_source(&mut self) {
        let Some(file) = self.workspace.exercise_source().cloned() else { return };
        let text = file.text.clone();
        let on_read = move |read| Action::Coursework(Coursework::SourceRead(text.clone(), read));
        self.authoring.ticket = Some(grading::read_exercise(file, self.dispatch.reform(on_read)));
        self.results.rows.clear();
    }

    pub(super) fn take_source(&mut self, text: &str, read: Result<Exercise, Vec<Diagnostic>>) {
        if self.workspace.exercise_source().is_none_or(|file| file.text != text) {
            return;
        }
        let results = &mut self.results;
        (results.is_current, results.status, results.diagnostics) = (true, Status::Finished, Vec::new());
        match read {
            Ok(exercise) => self.authoring.exercise = Some(exercise.into()),
            Err(errors) => results
                .diagnostics
                .extend(errors.into_iter().map(|item| Traced { item, traces: Vec::new() }.into())),
        }
    }

    pub(super) fn preview(&mut self, work: HandIn) {
        let Some(exercise) = self.authoring.exercise.clone() else { return };
        let shown = Study::new(&exercise).map(|study| {
            self.save();
            self.authoring.source = Some(self.kept().clone());
            self.show(Rc::new(study.with_work(work).into()));
        });
        self.report(shown);
    }

    pub(super) fn end_preview(&mut self) {
        if let Some(source) = self.authoring.source.take() {
            self.show(source);
        }
    }
}
