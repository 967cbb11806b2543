//! All workspaces and the preferences, as one file.

use super::library::StoredEntry;
use super::stored::to_json;
use super::{Entry, MAX_PARTS, Preferences};
use serde::{Deserialize, Serialize};

const MARKER: &str = "\"tertium_backup\"";

#[derive(Serialize, Deserialize)]
struct BackupV1 {
    tertium_backup: u32,
    preferences: Preferences,
    workspaces: Vec<StoredEntry>,
}

pub fn is_backup(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains(MARKER)
}

pub fn write(entries: &[Entry], preferences: Preferences) -> String {
    let workspaces = entries.iter().map(StoredEntry::new).collect();
    to_json(&BackupV1 { tertium_backup: 1, preferences, workspaces })
}

/// The entries have no keys yet.
pub fn read(text: &str) -> Result<(Vec<Entry>, Preferences), String> {
    let unreadable = || "This file is damaged, or is no export of this Tertium. Nothing was imported.";
    let backup = serde_json::from_str::<BackupV1>(text).ok().filter(|backup| backup.tertium_backup == 1);
    let BackupV1 { preferences, workspaces, .. } = backup.ok_or_else(unreadable)?;
    let entries: Option<Vec<Entry>> = workspaces.into_iter().map(|it| it.restore(String::new())).collect();
    let entries = entries.ok_or_else(unreadable)?;
    if entries.len() > MAX_PARTS {
        return Err(format!("The page imports up to {MAX_PARTS} workspaces at once."));
    }
    Ok((entries, preferences))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::Theme;
    use crate::work::stored::fixture;

    const FIXTURE: &str = include_str!("../../fixtures/backup-v1.json");

    #[test]
    fn a_version_1_backup_opens_whole_and_can_be_written_again() {
        let (entries, preferences) = read(FIXTURE).unwrap();
        assert_eq!((&*entries[0].name, &*entries[0].workspace), ("Cells", &fixture()));
        assert_eq!(
            preferences,
            Preferences::default().with_theme(Theme::Dark).with_split(40).with_guided(true)
        );
        assert_eq!(read(&write(&entries, preferences)), Ok((entries, preferences)));
    }

    #[test]
    fn a_cut_or_newer_backup_is_refused() {
        assert!(read(&FIXTURE[..100]).is_err());
        assert!(read(&FIXTURE.replace("\"tertium_backup\": 1", "\"tertium_backup\": 2")).is_err());
    }
}
