//! What the formulas about an Ada program can name.

use crate::action::Action;
use crate::app::App;
use crate::browser::element;
use std::iter::once;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MOST_OFFERED: usize = 40;

/// None for another language.
pub fn atoms(app: &App) -> Vec<String> {
    let tasks = app.results.tasks.iter();
    tasks.flat_map(|tasks| tasks.predicates.iter().cloned().chain(once("terminated".into()))).collect()
}

pub fn predicates(app: &App) -> Html {
    let atoms = atoms(app);
    let offer = |atom: &String| {
        let name = atom.clone();
        html! { <button title="Put it in the new property" onclick={move |_| insert(&name)}><code>{atom}</code></button> }
    };
    html! {
        if !atoms.is_empty() {
            <div class="predicates" role="group" aria-label="Predicates">
                <span>{"Predicates"}</span>
                {for atoms.iter().take(MOST_OFFERED).map(offer)}
                if atoms.len() > MOST_OFFERED { {"…"} }
                if app.workspace.study.is_none() {
                    <button class="link" onclick={app.dispatch.reform(|_| Action::ShowCompanion)}>
                        {"Define predicates"}
                    </button>
                }
            </div>
        }
    }
}

/// At the cursor of the field for a new property.
fn insert(name: &str) {
    let Some(input) = element(".ask form input").map(JsCast::unchecked_into::<HtmlInputElement>) else {
        return;
    };
    let end = input.selection_start().ok().flatten().unwrap_or(0) + name.encode_utf16().count() as u32;
    input
        .set_range_text(name)
        .and_then(|()| input.focus())
        .and_then(|()| input.set_selection_range(end, end))
        .ok();
}
