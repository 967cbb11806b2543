//! Keeps every workspace that the user has edited, each under its own key in local storage.
//! Session storage remembers which one this browser tab shows.

use super::Workspace;
use super::storage::{local, session};
use super::stored::{WorkspaceV1, to_json};
use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::iter::once;
use std::rc::Rc;

const WORK_PREFIX: &str = "tertium.work.";
const BOOKMARK_KEY: &str = "tertium.tab";
const MAX_NAME_LENGTH: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub name: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    pub workspace: Rc<Workspace>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredEntry {
    name: String,
    saved_at: u64,
    v1: WorkspaceV1,
}

impl StoredEntry {
    pub fn new(entry: &Entry) -> StoredEntry {
        let v1 = WorkspaceV1::new(&entry.workspace);
        StoredEntry { name: entry.name.clone(), saved_at: entry.saved_at, v1 }
    }

    pub fn restore(self, key: String) -> Option<Entry> {
        Some(Entry { key, name: self.name, saved_at: self.saved_at, workspace: Rc::new(self.v1.restore()?) })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Bookmark {
    Edited(String),
    /// An example, file or link as it was opened. It survives a reload, but is not the user's work.
    UntouchedV1(Box<WorkspaceV1>),
}

#[derive(Default)]
pub struct Library {
    /// The entry that is on screen. The first edit of an untouched workspace makes one.
    current: Option<Entry>,
    /// The name of the entry that another tab took over, for the copy that this tab goes on with.
    lost_name: Option<String>,
    /// What storage refused, which lasts as long as the page.
    unsaved: Vec<Entry>,
    bookmark_refused: bool,
}

impl Library {
    /// What this tab showed before a reload, or else the latest work.
    pub fn restore(&mut self) -> Option<Rc<Workspace>> {
        let bookmark = session().and_then(|storage| storage.get_item(BOOKMARK_KEY).ok()?);
        let bookmarked = match bookmark.and_then(|json| serde_json::from_str(&json).ok()) {
            Some(Bookmark::UntouchedV1(stored)) => return stored.restore().map(Rc::new),
            Some(Bookmark::Edited(key)) => read(key),
            None => None,
        };
        let entry = bookmarked.or_else(|| self.entries().into_iter().next())?;
        Some(self.resume(entry))
    }

    pub fn resume(&mut self, entry: Entry) -> Rc<Workspace> {
        self.bookmark(&Bookmark::Edited(entry.key.clone()));
        self.current.insert(entry).workspace.clone()
    }

    pub fn show_untouched(&mut self, workspace: &Workspace) {
        self.current = None;
        self.bookmark(&Bookmark::UntouchedV1(WorkspaceV1::new(workspace).into()));
    }

    /// Leaves the current entry as it is, so that the next save makes a new one.
    pub fn put_aside(&mut self) -> Option<Entry> {
        self.lost_name = None;
        self.current.take()
    }

    pub fn save(&mut self, workspace: &Rc<Workspace>) {
        // A tab that was asleep has heard nothing of the others.
        self.yield_to_other_tabs();
        let (workspace, saved_at) = (workspace.clone(), Date::now() as u64);
        let entry = match self.current.take() {
            Some(entry) => Entry { workspace, saved_at, ..entry },
            None => {
                let name = self.lost_name.take().unwrap_or_else(|| workspace.title().into());
                Entry { key: new_key(), name: free_name(&name, &self.entries()), saved_at, workspace }
            }
        };
        self.write(&entry);
        self.resume(entry);
    }

    /// Lets go of the current entry if another tab has changed it, and tells whether it did.
    pub fn yield_to_other_tabs(&mut self) -> bool {
        let Some(ours) = self.current.take_if(|entry| self.unsaved.iter().all(|it| it.key != entry.key))
        else {
            return false;
        };
        // It may only have been renamed.
        self.current = read(ours.key).filter(|stored| stored.workspace == ours.workspace);
        self.lost_name = self.current.is_none().then_some(ours.name);
        self.lost_name.is_some()
    }

    /// Stores copies under new keys and free names, so that nothing is overwritten.
    pub fn add(&mut self, copies: Vec<Entry>) {
        let mut entries = self.entries();
        for copy in copies {
            let entry = Entry { key: new_key(), name: free_name(&copy.name, &entries), ..copy };
            self.write(&entry);
            entries.push(entry);
        }
    }

    pub fn rename(&mut self, key: &str, name: &str) {
        let (found, others): (Vec<_>, Vec<_>) = self.entries().into_iter().partition(|it| it.key == key);
        let Some(mut entry) = found.into_iter().next().filter(|_| !name.trim().is_empty()) else { return };
        entry.name = free_name(name, &others);
        self.write(&entry);
        if let Some(current) = self.current.as_mut().filter(|current| current.key == key) {
            current.name = entry.name;
        }
    }

    /// Tries again to store what was refused.
    pub fn retry(&mut self) {
        for entry in self.unsaved.clone() {
            self.write(&entry);
        }
    }

    pub fn delete(&mut self, key: &str) {
        self.unsaved.retain(|unsaved| unsaved.key != key);
        if let Some(storage) = local() {
            storage.remove_item(key).ok();
        }
    }

    /// The latest first.
    pub fn entries(&self) -> Vec<Entry> {
        let keys = local().into_iter().flat_map(|storage| {
            (0..storage.length().unwrap_or(0)).filter_map(move |index| storage.key(index).ok()?)
        });
        let is_saved = |key: &String| self.unsaved.iter().all(|unsaved| unsaved.key != *key);
        let saved = keys.filter(|key| key.starts_with(WORK_PREFIX)).filter(is_saved).filter_map(read);
        let mut entries: Vec<Entry> = saved.chain(self.unsaved.iter().cloned()).collect();
        entries.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.saved_at));
        entries
    }

    pub fn current(&self) -> Option<&Entry> {
        self.current.as_ref()
    }

    pub fn is_current(&self, key: &str) -> bool {
        self.current.as_ref().is_some_and(|entry| entry.key == key)
    }

    /// Whether closing the page would lose edits.
    pub fn has_unsaved_work(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub fn is_failing(&self) -> bool {
        self.has_unsaved_work() || self.bookmark_refused
    }

    fn write(&mut self, entry: &Entry) {
        self.unsaved.retain(|unsaved| unsaved.key != entry.key);
        let json = to_json(&StoredEntry::new(entry));
        if local().is_none_or(|storage| storage.set_item(&entry.key, &json).is_err()) {
            self.unsaved.push(entry.clone());
        }
    }

    fn bookmark(&mut self, bookmark: &Bookmark) {
        self.bookmark_refused = session().is_none_or(|storage| {
            storage.remove_item(BOOKMARK_KEY).ok();
            storage.set_item(BOOKMARK_KEY, &to_json(bookmark)).is_err()
        });
    }
}

fn new_key() -> String {
    format!("{WORK_PREFIX}{}-{}", Date::now() as u64, (Math::random() * 1e9) as u32)
}

/// The name, with a number if it is taken.
fn free_name(wanted: &str, entries: &[Entry]) -> String {
    let wanted: String = wanted.trim().chars().take(MAX_NAME_LENGTH).collect();
    let taken: HashSet<&str> = entries.iter().map(|entry| &*entry.name).collect();
    let numbered = (2..).map(|number| format!("{wanted} ({number})"));
    once(wanted.clone()).chain(numbered).find(|name| !taken.contains(&**name)).unwrap_or_default()
}

fn read(key: String) -> Option<Entry> {
    let json = local()?.get_item(&key).ok()??;
    parse(key, &json)
}

fn parse(key: String, json: &str) -> Option<Entry> {
    serde_json::from_str::<StoredEntry>(json).ok()?.restore(key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::stored::fixture;

    #[test]
    fn a_version_1_entry_opens_whole() {
        let entry = parse(String::new(), include_str!("../../fixtures/saved-v1.json")).unwrap();
        assert_eq!((entry.saved_at, &*entry.workspace), (1_798_761_600_000, &fixture()));
        assert_eq!(free_name(" Cells ", &[entry]), "Cells (2)");
    }
}
