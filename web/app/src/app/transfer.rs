//! How workspaces come in and go out: examples, saved work, files and links.

use super::App;
use crate::action::{Action, Notice, Purpose};
use crate::browser;
use crate::check::Results;
use crate::work::{
    Change, FormulaKind, Library, MAX_PARTS, Workspace, formulas_in_history, is_algebra, is_history, link,
};
use std::rc::Rc;
use tertium_report::{AlgebraChoice, SourceFile};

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
        self.reload_editor();
        browser::set_fragment(None).ok();
        self.check();
    }

    pub(super) fn read_files(&mut self, files: Vec<web_sys::File>, purpose: Purpose) {
        if !files.is_empty() {
            self.expire();
            self.dispatch_later(async move { Action::FilesRead(browser::read(files).await, purpose) });
        }
    }

    pub(super) fn take_files(&mut self, files: Vec<SourceFile>, purpose: Purpose) -> Result<(), String> {
        let (mut algebras, files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| purpose == Purpose::Algebra || is_algebra(&file.text));
        if algebras.len() > 1 {
            return Err("Open one algebra at a time.".into());
        }
        let algebra = algebras.pop().map(AlgebraChoice::File);
        let (histories, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_history(&file.name));
        let properties: Vec<String> =
            histories.iter().flat_map(|file| formulas_in_history(&file.text)).collect();
        if properties.len() > MAX_PARTS {
            return Err(format!("The page takes up to {MAX_PARTS} properties from a history."));
        }
        if purpose == Purpose::Open && !files.is_empty() {
            self.open(Workspace { files, algebra, properties, ..Workspace::default() });
            return Ok(());
        }
        if !files.is_empty() {
            self.change(Change::AddFiles(files));
        }
        if algebra.is_some() {
            self.change(Change::Algebra(algebra));
        }
        if !histories.is_empty() {
            self.change(Change::AddFormulas(FormulaKind::Property, properties));
        }
        Ok(())
    }

    /// Opens the link in the address bar, and tells whether that replaced the workspace.
    pub(super) fn follow_link(&mut self) -> bool {
        let fragment = browser::fragment();
        match link::decode(&fragment) {
            Ok(workspace) if workspace != *self.workspace => {
                self.open(workspace);
                browser::set_fragment(Some(&fragment)).ok();
                return true;
            }
            Err(error) if !fragment.is_empty() => {
                let message = format!("{} The model shown is not the link's.", error.message());
                self.notify(Some(Notice::Failed(message)));
            }
            Ok(_) | Err(_) => {}
        }
        false
    }

    pub(super) fn share(&mut self) {
        let address = link::encode(&self.workspace).and_then(|link| browser::set_fragment(Some(&link)).ok());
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
