//! The keys that work anywhere on the page.

use crate::action::{Action, Dialog};
use crate::browser::{element, focus};
use crate::check::Inspect;
use gloo::utils::window;
use web_sys::KeyboardEvent;

/// A key that is pressed with Ctrl, or with ⌘ on Apple's machines.
pub struct Shortcut {
    pub key: &'static str,
    pub meaning: &'static str,
    run: fn() -> Option<Action>,
}

pub const SHORTCUTS: [Shortcut; 6] = [
    Shortcut { key: "E", meaning: "Go to the editor", run: focus_editor },
    Shortcut {
        key: "K",
        meaning: "Type a property",
        run: || Some(Action::FocusInResults(".ask form input")),
    },
    Shortcut { key: "J", meaning: "Go to the results", run: || Some(Action::FocusInResults(ROWS)) },
    Shortcut { key: "Enter", meaning: "Check again", run: || Some(Action::Inspect(Inspect::Check)) },
    Shortcut { key: "O", meaning: "Open files", run: choose_files },
    Shortcut { key: "S", meaning: "Download this file", run: || Some(Action::DownloadTab) },
];

const ROWS: &str = "[role=listbox][aria-label=Properties]";

pub fn is_apple() -> bool {
    window().navigator().platform().is_ok_and(|name| name.starts_with("Mac") || name.starts_with("iP"))
}

pub fn press(event: &KeyboardEvent) -> Option<Action> {
    let key = event.key();
    let has_modifier = if is_apple() { event.meta_key() } else { event.ctrl_key() };
    let run: fn() -> Option<Action> = match &*key {
        _ if event.alt_key() => return None,
        "F1" => || Some(Action::ShowDialog(Some(Dialog::Reference))),
        "?" if element("input:focus, textarea:focus, [contenteditable]:focus").is_none() => {
            || Some(Action::ShowDialog(Some(Dialog::Shortcuts)))
        }
        _ if !has_modifier || event.shift_key() => return None,
        _ => SHORTCUTS.iter().find(|shortcut| shortcut.key.eq_ignore_ascii_case(&key))?.run,
    };
    if element("dialog[open]").is_some() {
        return None;
    }
    event.prevent_default();
    event.stop_propagation();
    run()
}

fn focus_editor() -> Option<Action> {
    focus(".cm-content");
    None
}

fn choose_files() -> Option<Action> {
    element("input[type=file]")?.click();
    None
}
