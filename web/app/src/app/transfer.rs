//! How one workspace takes the place of another, and how it comes and goes as a link.

use super::App;
use crate::action::{Action, Notice};
use crate::browser;
use crate::check::{Results, Subject};
use crate::work::link::{self, Focus, FocusedRow};
use crate::work::{Library, Workspace};
use std::rc::Rc;

/// Mail and chat programs start to cut links at about this length.
const FRAGILE_LINK_LENGTH: usize = 8_000;

impl App {
    pub(super) fn open(&mut self, workspace: Workspace) {
        self.switch(|library| {
            library.show_untouched(&workspace);
            Rc::new(workspace)
        });
    }

    pub(super) fn switch(&mut self, next: impl FnOnce(&mut Library) -> Rc<Workspace>) {
        self.put_work_aside();
        self.workspace = next(&mut self.library);
        self.results = Results::default();
        self.dialog = None;
        self.undo = None;
        self.reload_editor();
        browser::set_fragment(None).ok();
        self.check();
    }

    /// Opens the link in the address bar, and tells whether that replaced the workspace.
    pub(super) fn follow_link(&mut self) -> bool {
        let fragment = browser::fragment();
        match link::decode(&fragment) {
            Ok((workspace, focus)) => {
                let is_new = workspace != *self.workspace;
                if is_new {
                    self.open(workspace);
                    browser::set_fragment(Some(&fragment)).ok();
                }
                self.restore_focus(focus);
                return is_new;
            }
            Err(error) if !fragment.is_empty() => {
                let message = format!("{} The model shown is not the link's.", error.message());
                self.notify(Some(Notice::Failed(message)));
            }
            Err(_) => {}
        }
        false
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

    /// The fragment that opens what is on screen, unless that is too large.
    pub fn link(&self) -> Option<String> {
        link::encode(&self.workspace, self.focus())
    }

    pub(super) fn share(&mut self) {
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
                "It holds the whole model, and no server sees it."
            };
            Action::Notify(Some(Notice::Done(format!("{place} {remark}"))))
        });
    }
}
