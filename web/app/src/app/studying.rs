//! Opening exercises and hand-ins, and working on them.

use super::{App, TYPING_PAUSE_MS};
use crate::action::{Action, Notice};
use crate::check::{Results, View};
use crate::coursework::Coursework;
use crate::work::course::COURSE;
use crate::work::{Attempt, Entry, Study, Workspace};
use crate::{browser, grading};
use std::rc::Rc;
use tertium_exercise::{Answer, Exercise, HandIn};

impl App {
    pub(super) fn coursework(&mut self, coursework: Coursework) {
        match coursework {
            Coursework::Attempt(attempt) => self.attempt(attempt),
            Coursework::Grade => {
                self.workspace.study.iter().for_each(|study| self.feedback.forget(study.open));
                self.grade();
            }
            Coursework::Graded(mark) => {
                self.feedback.record(*mark);
                self.grade();
            }
            Coursework::Practise(lesson) => {
                let on_read = self.dispatch.reform(|read| Action::Coursework(Coursework::LessonRead(read)));
                self.authoring.ticket = Some(grading::read_exercise(COURSE[lesson].file(), on_read));
            }
            Coursework::LessonRead(read) => {
                let opened = read.map_err(|errors| errors[0].message.clone()).and_then(|mut exercise| {
                    // No lecturer will grade it, so the page must.
                    exercise.tasks.iter_mut().for_each(|task| task.self_study = true);
                    self.open_exercise(&exercise)
                });
                self.report(opened);
            }
            Coursework::SourceRead(text, read) => self.take_source(&text, read),
            Coursework::Preview(true) => self.preview(HandIn::default()),
            Coursework::Preview(false) => self.end_preview(),
            Coursework::Copy(address) => self.dispatch_later(async move {
                Action::Notify(Some(match browser::copy(&address).await {
                    true => Notice::Done("Link copied.".into()),
                    false => Notice::Failed(
                        "The browser did not let the page copy. Copy it from the field.".into(),
                    ),
                }))
            }),
        }
    }

    /// The place in the course of the exercise that follows the open one, if that is being practised.
    pub fn next_lesson(&self) -> Option<usize> {
        let exercise = &self.workspace.study.as_ref()?.exercise;
        let place = COURSE.iter().position(|lesson| lesson.title() == exercise.title)?;
        Some(place + 1)
            .filter(|&next| next < COURSE.len() && exercise.tasks.iter().all(|task| task.self_study))
    }

    pub(super) fn grade(&mut self) {
        if let Some(study) = &self.workspace.study {
            let on_mark = self.dispatch.reform(|mark| Action::Coursework(Coursework::Graded(mark)));
            self.feedback.proceed(study, on_mark);
        }
    }

    /// Goes on with the latest work on it. Work on another version is copied, and so stays as it is.
    pub(super) fn open_exercise(&mut self, exercise: &Exercise) -> Result<(), String> {
        let new = Study::new(exercise)?;
        self.save();
        let is_same = |old: &Study| old.exercise == new.exercise;
        if self.library.current().and_then(|entry| entry.workspace.study.as_ref()).is_some_and(is_same) {
            (self.dialog, self.results.view) = (None, View::Exercise);
        } else if let Some(entry) = self.latest_study(&is_same) {
            self.switch(|library| library.resume(entry));
        } else if let Some(entry) = self.latest_study(&|old| new.is_revision_of(old) && !old.is_untouched()) {
            entry.workspace.study.iter().for_each(|old| self.open(new.clone().continuing(old).into()));
            let text = format!(
                "This exercise has changed. Your answers are carried over, and the earlier version is kept \
                 under Your work as `{}`.",
                entry.name
            );
            self.notify(Some(Notice::Done(text)));
        } else {
            self.open(new.into());
        }
        Ok(())
    }

    /// Shows its work beside the exercise, and leaves any other work on that as it is.
    pub(super) fn open_hand_in(&mut self, hand_in: HandIn) -> Result<(), String> {
        let whose = format!("the hand-in of {}", format!("{} {}", hand_in.name, hand_in.number).trim());
        let is_its = |study: &Study| study.exercise.id == hand_in.exercise;
        self.save();
        let shown = self.workspace.study.clone().filter(is_its);
        let known = shown.or_else(|| self.latest_study(&is_its)?.workspace.study.clone());
        if self.authoring.exercise.as_ref().is_some_and(|exercise| exercise.id == hand_in.exercise) {
            self.preview(hand_in);
        } else if let Some(study) = known {
            self.open(study.with_work(hand_in).into());
        } else {
            return Err(format!(
                "This is {whose} for the exercise `{}`. To see its answers, open that exercise first, and then \
                 this again. To grade it, choose Grade a class under Examples.",
                hand_in.exercise
            ));
        }
        self.notify(Some(Notice::Done(format!("This is {whose}. Nothing under Your work is replaced."))));
        Ok(())
    }

    /// Keeps up with another tab's work on the same exercise, so that no outdated copy becomes the latest.
    pub(super) fn follow_other_tab(&mut self) {
        let Some(ours) = self.kept().study.clone() else { return };
        if self.is_dirty || self.library.has_unsaved_work() {
            return;
        }
        let theirs = match self.library.current() {
            Some(entry) => self.library.entries().into_iter().find(|it| it.key == entry.key && it != entry),
            None if ours.is_untouched() => self.latest_study(&|study| study.exercise == ours.exercise),
            None => None,
        };
        if let Some(mut study) = theirs.and_then(|entry| self.library.resume(entry).study.clone()) {
            (study.exercise, study.open) = (ours.exercise, ours.open);
            self.show_study(study);
            self.grade();
        }
    }

    fn latest_study(&self, is_wanted: &dyn Fn(&Study) -> bool) -> Option<Entry> {
        self.library.entries().into_iter().find(|entry| entry.workspace.study.as_ref().is_some_and(is_wanted))
    }

    fn attempt(&mut self, attempt: Attempt) {
        let Some(mut study) = self.workspace.study.clone() else { return };
        let is_typing = matches!(attempt, Attempt::Answer(None | Some(Answer::Text(_))));
        let is_turning = matches!(attempt, Attempt::Open(_));
        if matches!(attempt, Attempt::ResetModel) && self.authoring.source.is_none() {
            // Work that came from a hand-in or an earlier version may not be an entry yet.
            self.is_dirty = true;
            self.put_work_aside();
        }
        study.apply(attempt);
        self.show_study(study);
        // Looking at another task is no edit, which could set two tabs at odds.
        if is_turning {
            self.after_drawing = Some(Box::new(|| browser::focus(".task.open h3 button")));
        } else {
            self.touch();
            self.saving_pause = Some(self.after(TYPING_PAUSE_MS, Action::Save));
        }
        if !is_typing {
            self.grade();
        }
    }

    fn show_study(&mut self, study: Study) {
        let (old, new) = (self.workspace.clone(), Rc::new(Workspace::from(study)));
        self.workspace = new.clone();
        let is_other_model = old.files != new.files || old.is_given() != new.is_given();
        if is_other_model {
            self.reload_editor();
        }
        if is_other_model || old.request() != new.request() {
            self.results = Results::default();
            (self.results.view, self.undo) = (View::Exercise, None);
            self.check();
        }
    }
}
