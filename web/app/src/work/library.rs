//! Keeps every workspace that the user has edited, each under its own key in local storage.
//! Session storage remembers which one this browser tab shows.

use super::Workspace;
use super::stored::{WorkspaceV1, to_json};
use gloo::utils::window;
use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use web_sys::Storage;

const WORK_PREFIX: &str = "tertium.work.";
const BOOKMARK_KEY: &str = "tertium.tab";

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    pub workspace: Rc<Workspace>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    saved_at: u64,
    v1: WorkspaceV1,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Bookmark {
    Edited(String),
    /// An example, file or link as it was opened. It survives a reload, but is not the user's work.
    UntouchedV1(WorkspaceV1),
}

#[derive(Default)]
pub struct Library {
    /// The entry that is on screen. The first edit of an untouched workspace makes one.
    current: Option<Entry>,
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
        self.bookmark(&Bookmark::UntouchedV1(WorkspaceV1::new(workspace)));
    }

    /// Leaves the current entry as it is, so that the next save makes a new one.
    pub fn put_aside(&mut self) -> Option<Entry> {
        self.current.take()
    }

    pub fn save(&mut self, workspace: &Rc<Workspace>) {
        let saved_at = Date::now() as u64;
        let new_key = || format!("{WORK_PREFIX}{saved_at}-{}", (Math::random() * 1e9) as u32);
        let key = self.current.take().map_or_else(new_key, |entry| entry.key);
        let json = to_json(&StoredEntry { saved_at, v1: WorkspaceV1::new(workspace) });
        let entry = Entry { key, saved_at, workspace: workspace.clone() };
        self.unsaved.retain(|unsaved| unsaved.key != entry.key);
        if local().is_none_or(|storage| storage.set_item(&entry.key, &json).is_err()) {
            self.unsaved.push(entry.clone());
        }
        self.resume(entry);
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

    fn bookmark(&mut self, bookmark: &Bookmark) {
        self.bookmark_refused = session().is_none_or(|storage| {
            storage.remove_item(BOOKMARK_KEY).ok();
            storage.set_item(BOOKMARK_KEY, &to_json(bookmark)).is_err()
        });
    }
}

fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

fn read(key: String) -> Option<Entry> {
    let json = local()?.get_item(&key).ok()??;
    parse(key, &json)
}

fn parse(key: String, json: &str) -> Option<Entry> {
    let stored: StoredEntry = serde_json::from_str(json).ok()?;
    Some(Entry { key, saved_at: stored.saved_at, workspace: Rc::new(stored.v1.restore()?) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::stored::fixture;

    #[test]
    fn a_version_1_entry_opens_whole() {
        let entry = parse(String::new(), include_str!("../../fixtures/saved-v1.json")).unwrap();
        assert_eq!((entry.saved_at, &*entry.workspace), (1_798_761_600_000, &fixture()));
    }
}
