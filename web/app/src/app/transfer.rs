//! How one workspace takes the place of another, and how it comes and goes as a link.

use super::App;
use super::authoring::Authoring;
use crate::action::{Action, Dialog, Notice};
use crate::browser;
use crate::check::{Results, Subject, View};
use crate::coursework::Feedback;
use crate::work::link::{self, Focus, FocusedRow};
use crate::work::{Library, Workspace};
use std::rc::Rc;
use tertium_exercise::{Exercise, HandIn, LinkError, Stored};

/// Mail and chat programs start to cut links at about this length.
const FRAGILE_LINK_LENGTH: usize = 8_000;
/// The fragment that leads straight to grading a class.
const CLASS: &str = "grade";

impl App {
    pub(super) fn open(&mut self, workspace: Workspace) {
        self.switch(|library| {
            library.show_untouched(&workspace);
            Rc::new(workspace)
        });
    }

    pub(super) fn switch(&mut self, next: impl FnOnce(&mut Library) -> Rc<Workspace>) {
        self.put_work_aside();
        self.authoring = Authoring::default();
        let workspace = next(&mut self.library);
        self.show(workspace);
    }

    /// Starts afresh on the screen, and leaves the library alone.
    pub(super) fn show(&mut self, workspace: Rc<Workspace>) {
        self.workspace = workspace;
        (self.results, self.feedback) = (Results::default(), Feedback::default());
        self.results.view = self.first_view();
        self.dialog = None;
        self.undo = None;
        self.after_drawing =
            Some(Box::new(|| browser::element(".results-body").iter().for_each(|it| it.set_scroll_top(0))));
        self.reload_editor();
        browser::set_fragment(None).ok();
        self.check();
    }

    pub(super) fn first_view(&self) -> View {
        if self.workspace.study.is_some() { View::Exercise } else { View::Properties }
    }

    /// Opens the link in the address bar, and tells whether that replaced the workspace.
    pub(super) fn follow_link(&mut self) -> bool {
        let fragment = browser::fragment();
        let before = self.workspace.clone();
        if fragment == CLASS {
            self.dialog = Some(Dialog::GradeClass);
            browser::set_fragment(None).ok();
        } else if !fragment.is_empty() {
            let opened = self.open_link(&fragment);
            self.report(opened);
            browser::set_fragment(Some(&fragment)).ok();
        }
        !Rc::ptr_eq(&before, &self.workspace)
    }

    fn open_link(&mut self, fragment: &str) -> Result<(), String> {
        let unreadable = |error: LinkError| format!("{} The model shown is not the link's.", error.message());
        if Exercise::LINK.owns(fragment) {
            return self.open_exercise(&Exercise::from_link(fragment).map_err(unreadable)?);
        }
        if HandIn::LINK.owns(fragment) {
            return self.open_hand_in(HandIn::from_link(fragment).map_err(unreadable)?);
        }
        let (workspace, focus) = link::decode(fragment).map_err(unreadable)?;
        if workspace != *self.workspace {
            self.open(workspace);
        }
        self.restore_focus(focus);
        Ok(())
    }

    fn focus(&self) -> Focus {
        let row = self.results.subject().map(|subject| match subject {
            Subject::Property(index) => FocusedRow::Property(index),
            Subject::Diagnostic(index) => FocusedRow::Problem(index),
            Subject::DeadEnd => FocusedRow::DeadEnd,
        });
        Focus { row, step: self.results.step }
    }

    fn restore_focus(&mut self, Focus { row, step }: Focus) {
        self.results.step = step;
        self.results.chosen = row.map(|row| match row {
            FocusedRow::Property(index) => Subject::Property(index),
            FocusedRow::Problem(index) => Subject::Diagnostic(index),
            FocusedRow::DeadEnd => Subject::DeadEnd,
        });
    }

    /// The fragment that opens what is on screen, unless that is too large. It never holds an author's secrets,
    /// and holds a student's answers only on their way out of a frame.
    pub fn link(&self) -> Option<String> {
        let studied =
            self.workspace.study.as_ref().filter(|study| self.frame.is_none() || study.is_untouched());
        match self.authored().or(studied.map(|study| &study.exercise)) {
            Some(exercise) => exercise.to_link(),
            None => link::encode(&self.workspace, self.focus()),
        }
    }

    pub(super) fn share(&mut self) {
        if self.workspace.is_exercise_source() {
            (self.dialog, self.notice) = (Some(Dialog::StudentLink), None);
            return;
        }
        let content = match self.workspace.study {
            Some(_) => "It holds the exercise, and none of your answers.",
            None => "It holds the whole model, and no server sees it.",
        };
        let address = self.link().and_then(|link| browser::set_fragment(Some(&link)).ok());
        let Some(address) = address else {
            let message = "This model is too large for a link. Download it and send the file.";
            return self.notify(Some(Notice::Failed(message.into())));
        };
        self.dispatch_later(async move {
            let place = if browser::copy(&address).await {
                "Link copied."
            } else {
                "The link is in the address bar."
            };
            let remark = if address.len() > FRAGILE_LINK_LENGTH {
                "It is long, and some mail and chat programs may cut it."
            } else {
                content
            };
            Action::Notify(Some(Notice::Done(format!("{place} {remark}"))))
        });
    }
}
