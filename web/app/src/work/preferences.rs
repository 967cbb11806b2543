use super::storage::local;
use super::stored::to_json;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

const KEY: &str = "tertium.preferences";

/// How this person likes the page. The fields' names are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// The model's share of the width, in percent.
    split: u8,
    /// Whether the tour was finished or dismissed.
    pub guided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Theme {
    pub fn name(self) -> &'static str {
        match self {
            Theme::System => "system",
            Theme::Light => "light",
            Theme::Dark => "dark",
        }
    }
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences { theme: Theme::System, split: 50, guided: false }
    }
}

impl Preferences {
    pub const SPLITS: RangeInclusive<i32> = 25..=75;

    pub fn load() -> Option<Preferences> {
        serde_json::from_str(&local()?.get_item(KEY).ok()??).ok()
    }

    /// If storage refuses them, they last as long as the page.
    pub fn save(&self) {
        if let Some(storage) = local() {
            storage.set_item(KEY, &to_json(self)).ok();
        }
    }

    pub fn split(self) -> i32 {
        within_splits(self.split.into())
    }

    pub fn with_split(self, percent: i32) -> Preferences {
        Preferences { split: within_splits(percent) as u8, ..self }
    }

    pub fn with_theme(self, theme: Theme) -> Preferences {
        Preferences { theme, ..self }
    }

    pub fn with_guided(self, guided: bool) -> Preferences {
        Preferences { guided, ..self }
    }
}

fn within_splits(percent: i32) -> i32 {
    percent.clamp(*Preferences::SPLITS.start(), *Preferences::SPLITS.end())
}
