use super::text::prose;
use crate::action::{Action, Dialog, Dispatch};
use crate::shortcuts::{SHORTCUTS, is_apple};
use crate::work::Workspace;
use yew::prelude::*;

const IDIOMS: [(&str, &str); 8] = [
    ("AG p", "`p` is always true"),
    ("EF p", "`p` can become true"),
    ("AF p", "`p` must become true, on every path"),
    ("AG (p -> AF q)", "every `p` is followed by a `q`"),
    ("AG EF p", "`p` can always be reached again"),
    ("A[p U q]", "`p` is true until `q`, which must come"),
    ("G F p", "on every path, `p` is true again and again (LTL)"),
    ("AG ?x{a, b}", "what is always true of the variables `a` and `b`? (a query)"),
];

/// The keys that the page's parts handle themselves. `Mod` is Ctrl or ⌘.
const LOCAL_KEYS: [(&str, &[(&str, &str)]); 3] = [
    (
        "In the editor",
        &[
            ("Ctrl+Space", "Complete a name"),
            ("F12", "Go to a name's definition"),
            ("Mod+I", "Show the type of the name at the cursor"),
            ("F8", "Go to the next problem"),
            ("Mod+.", "Apply the fix at the cursor"),
            ("Mod+F", "Find and replace"),
            ("Mod+/", "Comment lines out, or in again"),
            ("Mod+Z", "Undo"),
            ("Tab", "Leave the editor"),
        ],
    ),
    (
        "In the results",
        &[
            ("↑ ↓ Home End", "Choose a property, a state of a path, or a claim of a proof"),
            ("PageUp PageDown", "Move 30 states along a path"),
            ("← →", "Choose a tab, or close and open a claim"),
            ("Delete", "Hide a claim"),
            ("Arrows + − 0", "Pan, zoom and fit a graph"),
        ],
    ),
    ("Elsewhere", &[("← → Home End", "Move the border between the panes"), ("Esc", "Close a dialog")]),
];

pub fn property_help(dispatch: &Dispatch) -> Html {
    html! {
        <details class="help">
            <summary>{"How to write a property"}</summary>
            <dl>
                for (formula, meaning) in IDIOMS {
                    <dt><code>{formula}</code></dt>
                    <dd>{prose(meaning)}</dd>
                }
            </dl>
            <p>
                {prose("Build `p` and `q` from the model's names with `=`, `<`, `!`, `&`, `|` and `->`. ")}
                <button class="link" onclick={dispatch.reform(|_| Action::ShowDialog(Some(Dialog::Reference)))}>
                    {"Read the reference"}
                </button>
            </p>
        </details>
    }
}

/// `web/glue/reference.ts` fills it.
pub fn reference(workspace: &Workspace) -> Html {
    let page = match workspace.is_exercise_source() {
        true => "coursework",
        false if workspace.is_ada() => "ada",
        false => "properties",
    };
    html! { <language-reference {page} /> }
}

pub fn shortcuts() -> Html {
    let modifier = if is_apple() { "⌘" } else { "Ctrl" };
    let row = |keys: &str, meaning: &'static str| {
        html! { <><dt><kbd>{keys.replace("Mod", modifier)}</kbd></dt><dd>{meaning}</dd></> }
    };
    html! {
        <div class="shortcuts">
            <h3>{"Anywhere"}</h3>
            <dl>
                {for SHORTCUTS.iter().map(|shortcut| row(&format!("Mod+{}", shortcut.key), shortcut.meaning))}
                {row("F1", "Open the reference")}
                {row("?", "Show this list, unless you are typing")}
            </dl>
            for (place, keys) in LOCAL_KEYS {
                <h3>{place}</h3>
                <dl>{for keys.iter().map(|(keys, meaning)| row(keys, meaning))}</dl>
            }
        </div>
    }
}
