//! The keys that work anywhere on the page.

use crate::action::{Action, Dialog};
use crate::browser::element;
use crate::check::Inspect;
use gloo::utils::window;
use web_sys::{HtmlElement, KeyboardEvent};

/// A key that is pressed with Ctrl, or with ⌘ on Apple's machines.
pub struct Shortcut {
    pub key: &'static str,
    pub meaning: &'static str,
    run: fn() -> Option<Action>,
}

pub const SHORTCUTS: [Shortcut; 6] = [
    Shortcut { key: "E", meaning: "Go to the editor", run: || on(".cm-content", focus) },
    Shortcut { key: "K", meaning: "Type a property", run: || on("[aria-label='New property']", focus) },
    Shortcut { key: "J", meaning: "Go to the results", run: || on(".results [role=listbox]", focus_within) },
    Shortcut { key: "Enter", meaning: "Check again", run: || Some(Action::Inspect(Inspect::Check)) },
    Shortcut { key: "O", meaning: "Open files", run: || on("input[type=file]", HtmlElement::click) },
    Shortcut { key: "S", meaning: "Download this file", run: || Some(Action::DownloadTab) },
];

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

fn on(selector: &str, effect: fn(&HtmlElement)) -> Option<Action> {
    effect(&element(selector)?);
    None
}

fn focus(element: &HtmlElement) {
    element.focus().ok();
}

/// Either a list or its selected row takes the focus.
fn focus_within(list: &HtmlElement) {
    focus(list);
    on(".results [role=option][tabindex='0']", focus);
}
