//! Saved workspaces and preferences.

use super::App;
use crate::action::{Action, Manage, Notice};
use crate::browser;
use crate::view::text::counted;
use crate::work::{Entry, Preferences, backup};
use std::mem::take;
use tertium_report::SourceFile;

impl App {
    pub(super) fn save(&mut self) {
        if take(&mut self.is_dirty) {
            self.library.save(&self.kept().clone());
        }
        self.closing_guard = self.library.has_unsaved_work().then(browser::guard_against_closing);
    }

    pub(super) fn put_work_aside(&mut self) {
        self.save();
        let notice = self.library.put_aside().map(|entry| {
            let place = if self.frame.is_some() { "put aside" } else { "kept under Your work" };
            let work = if entry.workspace.study.is_some() { "answers" } else { "edits" };
            let text = format!("Your {work} to `{}` are {place}.", entry.name);
            let resume = self.dispatch.reform(move |()| Action::Manage(Manage::Resume(entry.clone())));
            Notice::Offer(text, "Go back", resume)
        });
        self.notify(notice);
    }

    pub(super) fn manage(&mut self, manage: Manage) {
        match manage {
            Manage::Resume(entry) => self.switch(|library| library.resume(entry)),
            Manage::Rename(key, name) => self.library.rename(&key, &name),
            Manage::Duplicate(entry) => self.library.add(vec![entry]),
            Manage::Delete(key) => {
                if self.library.is_current(&key) {
                    self.library.show_untouched(&self.kept().clone());
                }
                self.library.delete(&key);
                // There may be room now for what did not fit.
                self.library.retry();
            }
            Manage::Keep => self.is_dirty = true,
            Manage::Export => {
                let text = backup::write(&self.library.entries(), self.preferences);
                browser::download(&SourceFile { name: "tertium-work.json".into(), text });
            }
        }
        self.save();
    }

    pub(super) fn import(&mut self, text: &str) -> Result<(), String> {
        let (entries, preferences) = backup::read(text)?;
        self.save();
        let present = self.library.entries();
        let is_present = |new: &Entry| {
            present.iter().any(|old| old.saved_at == new.saved_at && old.workspace == new.workspace)
        };
        let (known, new): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_present);
        let mut text = format!("Imported {}.", counted(new.len(), "workspace", "workspaces"));
        if !known.is_empty() {
            text += &format!(" {} here already.", counted(known.len(), "was", "were"));
        }
        self.library.add(new);
        self.save();

        let preferences = preferences.with_guided(preferences.guided || self.preferences.guided);
        if self.preferences.with_guided(false) == Preferences::default() {
            self.prefer(preferences);
        }
        self.notify(Some(if preferences == self.preferences {
            Notice::Done(text)
        } else {
            let adopt = self.dispatch.reform(move |()| Action::Prefer(preferences));
            Notice::Offer(text + " Your own preferences are kept.", "Use the file's", adopt)
        }));
        Ok(())
    }

    /// Tells whether anything changed.
    pub(super) fn prefer(&mut self, preferences: Preferences) -> bool {
        let is_new = preferences != self.preferences;
        if is_new {
            self.preferences = preferences;
            preferences.save();
            browser::restyle(preferences);
        }
        is_new
    }

    pub(super) fn hear_other_tab(&mut self) {
        self.preferences = Preferences::load().unwrap_or(self.preferences);
        browser::restyle(self.preferences);
        self.follow_other_tab();
        if self.library.yield_to_other_tabs() {
            self.is_dirty = true;
            let text = "Another tab changed this workspace, so this tab goes on with a copy.";
            self.notify(Some(Notice::Done(text.into())));
        }
    }
}
