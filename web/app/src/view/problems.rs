//! Diagnostics as a list. Those about a typed formula are shown at its input instead.

use super::formulas::is_about_formula;
use super::look::Look;
use super::text::{counted, prose};
use crate::action::Action;
use crate::app::App;
use crate::editor::mend;
use tertium_report::{Diagnostic, Fix, Location, Severity};
use yew::prelude::*;

const MAX_LISTED: usize = 100;

pub fn problems(app: &App) -> Html {
    let all = app.results.diagnostics.iter().map(|diagnostic| &diagnostic.item);
    let (mut listed, others): (Vec<&Diagnostic>, Vec<_>) = all
        .filter(|diagnostic| !is_about_formula(&app.workspace, diagnostic))
        .partition(|diagnostic| diagnostic.severity == Severity::Error);
    listed.extend(others);
    html! {
        if !listed.is_empty() {
            <div class={classes!("problems", (!app.results.is_current).then_some("stale"))} aria-label="Problems" role="group">
                {for listed.iter().take(MAX_LISTED).map(|diagnostic| problem(app, diagnostic))}
                if listed.len() > MAX_LISTED {
                    <p class="problem">{counted(listed.len() - MAX_LISTED, "more is not listed.", "more are not listed.")}</p>
                }
            </div>
        }
    }
}

pub fn problem(app: &App, diagnostic: &Diagnostic) -> Html {
    let Look { tone, icon, name, .. } = Look::of_severity(diagnostic.severity);
    let onclick = diagnostic.location.as_ref().and_then(|location| reveal(app, location));
    html! {
        <div class={classes!("problem", tone, onclick.is_some().then_some("jumps"))}>
            {icon.html()}
            <div>
                <p class="message" {onclick}>
                    <span class="unseen">{name}{": "}</span>
                    {prose(&diagnostic.message)}{" "}
                    {for diagnostic.location.iter().map(|location| place(app, location))}
                </p>
                {for diagnostic.hints.iter().map(|hint| html! { <p class="hint">{"Hint: "}{prose(hint)}</p> })}
                {for diagnostic.fixes.iter().filter_map(|fix| fix_button(app, fix))}
                {for diagnostic.related.chunk_by(|a, b| a.message == b.message).map(|alike| html! {
                    <p class="hint">
                        {prose(&alike[0].message)}{" "}
                        {for alike.iter().map(|related| place(app, &related.location))}
                    </p>
                })}
            </div>
        </div>
    }
}

/// None if the fix is not for a text in the editor.
fn fix_button(app: &App, fix: &Fix) -> Option<Html> {
    let tab = app.workspace.tabs().position(|file| file.name == fix.location.file)?;
    let (title, fix) = (&fix.title, fix.clone());
    Some(html! {
        <button class="fix" disabled={!app.results.is_current} onclick={move |_| mend(tab, &fix)}>{title}</button>
    })
}

/// A link to a place in the editor, or nothing if the place is elsewhere.
pub fn place(app: &App, location: &Location) -> Html {
    let has_several_tabs = app.workspace.tabs().nth(1).is_some();
    html! {
        if let Some(onclick) = reveal(app, location) {
            <button class="link" {onclick}>
                if has_several_tabs { {&location.file}{", "} }
                {"line "}{location.line}
            </button>
        }
    }
}

fn reveal(app: &App, location: &Location) -> Option<Callback<MouseEvent>> {
    let location = location.clone();
    let is_in_editor = app.workspace.tabs().any(|file| file.name == location.file);
    is_in_editor.then(|| app.dispatch.reform(move |_| Action::Reveal(location.clone())))
}
