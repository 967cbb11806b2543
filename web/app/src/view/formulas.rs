//! The properties and fairness constraints that are typed beside the model.

use super::icon::Icon;
use super::problems::problem;
use super::widgets::icon_button;
use crate::action::Action;
use crate::app::App;
use crate::check::Subject;
use crate::work::{Change, FormulaKind, Workspace};
use tertium_report::{Diagnostic, Location, Severity};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

pub fn is_about_formula(workspace: &Workspace, diagnostic: &Diagnostic) -> bool {
    let is_about = |kind: FormulaKind| {
        (0..workspace.formulas(kind).len()).any(|index| is_in(diagnostic, &kind.origin(index)))
    };
    is_about(FormulaKind::Property) || is_about(FormulaKind::Fairness)
}

fn is_in(diagnostic: &Diagnostic, origin: &str) -> bool {
    diagnostic.location.as_ref().is_some_and(|location| location.file == origin)
}

pub fn formulas(app: &App, kind: FormulaKind) -> Html {
    let (label, placeholder) = match kind {
        FormulaKind::Property => ("New property", "Type a CTL or LTL property"),
        FormulaKind::Fairness => ("New fairness constraint", "A condition that must recur"),
    };
    let dispatch = app.dispatch.clone();
    let onsubmit = Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        let first_child = event.target_unchecked_into::<Element>().first_element_child();
        let Some(input) = first_child.map(wasm_bindgen::JsCast::unchecked_into::<HtmlInputElement>) else {
            return;
        };
        let text = input.value().trim().to_owned();
        if !text.is_empty() {
            input.set_value("");
            dispatch.emit(Action::Change(Change::AddFormulas(kind, vec![text])));
        }
    });
    let selected = app.results.subject();
    let typed = app.workspace.formulas(kind).iter().enumerate();
    html! {
        <div class="formulas">
            <ul>{for typed.map(|(index, text)| formula(app, kind, index, text, selected))}</ul>
            <form class="formula" {onsubmit}>
                <input aria-label={label} {placeholder} spellcheck="false" autocapitalize="off" autocomplete="off" />
                <button>{"Add"}</button>
            </form>
        </div>
    }
}

fn formula(app: &App, kind: FormulaKind, index: usize, text: &str, selected: Option<Subject>) -> Html {
    let origin = kind.origin(index);
    let all = app.results.diagnostics.iter().map(|diagnostic| &diagnostic.item);
    let diagnostics: Vec<&Diagnostic> =
        all.filter(|diagnostic| app.results.is_current && is_in(diagnostic, &origin)).collect();
    let error = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    let oninput = app.dispatch.reform(move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlInputElement>().value();
        Action::Change(Change::EditFormula(kind, index, text))
    });
    let remove = app.dispatch.reform(move |_| Action::Change(Change::RemoveFormula(kind, index)));
    // A property that has a row need not be seen twice, unless it is being worked on.
    let row = app.results.rows.iter().position(|row| row.property.item.location.file == origin);
    let is_folded = row.is_some_and(|row| selected != Some(Subject::Property(row)))
        && !app.results.diagnostics.iter().any(|diagnostic| is_in(&diagnostic.item, &origin));
    html! {
        <li class={classes!(is_folded.then_some("folded"))}>
            <div class="formula">
                <input
                    value={text.to_owned()}
                    aria-label={origin.clone()}
                    aria-invalid={error.is_some().to_string()}
                    spellcheck="false"
                    autocapitalize="off"
                    {oninput}
                />
                {icon_button(Icon::Cross, format!("Remove {origin}"), remove)}
            </div>
            if let Some(location) = error.and_then(|error| error.location.as_ref()) {
                {excerpt(text, location)}
            }
            {for diagnostics.iter().map(|diagnostic| problem(app, diagnostic))}
        </li>
    }
}

/// The formula again, with the mistake underlined, which an input cannot do.
fn excerpt(text: &str, location: &Location) -> Html {
    let offset = |column: u32| {
        text.char_indices().nth(column.saturating_sub(1) as usize).map_or(text.len(), |(offset, _)| offset)
    };
    let start = offset(location.column);
    let end = offset(location.end_column).max(start);
    let mistake = if start == end { "\u{a0}" } else { &text[start..end] };
    html! { <p class="excerpt" aria-hidden="true">{&text[..start]}<mark>{mistake}</mark>{&text[end..]}</p> }
}
