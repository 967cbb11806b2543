//! The properties and fairness constraints that are typed beside the model.

use super::icon::Icon;
use super::problems::problem;
use super::widgets::{file_icon, icon_button, is_checked, value_of};
use crate::action::{Action, Purpose};
use crate::app::App;
use crate::browser::{bring_into_view, download, element};
use crate::check::Subject;
use crate::work::{Change, FormulaKind, Workspace, lists};
use std::ops::Range;
use tertium_report::{Diagnostic, Fix, Location, Severity, SourceFile};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

pub fn is_about_formula(workspace: &Workspace, diagnostic: &Diagnostic) -> bool {
    let is_about = |kind| workspace.origins(kind).iter().flatten().any(|origin| is_in(diagnostic, origin));
    is_about(FormulaKind::Property) || is_about(FormulaKind::Fairness)
}

fn is_in(diagnostic: &Diagnostic, origin: &str) -> bool {
    diagnostic.location.as_ref().is_some_and(|location| location.file == origin)
}

pub fn formulas(app: &App, kind: FormulaKind) -> Html {
    let (label, placeholder) = match kind {
        FormulaKind::Property => ("New property", "Type a CTL or LTL property"),
        FormulaKind::Fairness => ("New fairness constraint", "What must recur"),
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
    let typed = app.workspace.formulas(kind).into_iter().zip(app.workspace.origins(kind)).enumerate();
    let typed = typed.map(|(index, (text, origin))| Typed { app, kind, index, text, origin });
    html! {
        <div class="formulas">
            <ul>{for typed.map(|typed| typed.view(selected))}</ul>
            <form class="formula" {onsubmit}>
                <input aria-label={label} {placeholder} spellcheck="false" autocapitalize="off" autocomplete="off" />
                <button>{"Add"}</button>
                {file_tools(app, kind)}
            </form>
        </div>
    }
}

fn file_tools(app: &App, kind: FormulaKind) -> Html {
    let (purpose, load, save) = match kind {
        FormulaKind::Property => (Purpose::Properties, "Load properties", "Save the typed properties"),
        FormulaKind::Fairness => (Purpose::Fairness, "Load constraints", "Save the constraints"),
    };
    let workspace = app.workspace.clone();
    let onclick = move |_| {
        let (extension, text) = match kind {
            FormulaKind::Property => ("ctl", lists::write_properties(&workspace.properties)),
            FormulaKind::Fairness => ("fair", lists::write_constraints(&workspace.fairness)),
        };
        download(&SourceFile { name: workspace.name_with(extension), text });
    };
    html! {
        <>
            {file_icon(&app.dispatch, Icon::Folder, purpose, load)}
            if !app.workspace.formulas(kind).is_empty() {
                {icon_button(Icon::Download, save.into(), onclick.into())}
            }
        </>
    }
}

struct Typed<'a> {
    app: &'a App,
    kind: FormulaKind,
    index: usize,
    text: &'a str,
    /// `None` if it is switched off.
    origin: Option<String>,
}

impl Typed<'_> {
    fn view(&self, selected: Option<Subject>) -> Html {
        let &Typed { app, kind, index, text, .. } = self;
        let (name, results) = (kind.origin(index), &app.results);
        let all = results.diagnostics.iter().map(|diagnostic| &diagnostic.item);
        let mut diagnostics: Vec<&Diagnostic> =
            all.filter(|it| self.origin.as_ref().is_some_and(|origin| is_in(it, origin))).collect();
        // A property that has a row need not be seen twice, unless it is being worked on.
        let row = results
            .rows
            .iter()
            .position(|row| Some(&row.property.item.location.file) == self.origin.as_ref());
        let is_folded =
            row.is_some_and(|row| selected != Some(Subject::Property(row))) && diagnostics.is_empty();
        diagnostics.retain(|_| results.is_current);
        let error = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        let oninput = app.dispatch.reform(move |event: InputEvent| {
            Action::Change(Change::EditFormula(kind, index, value_of(&event)))
        });
        let remove = app.dispatch.reform(move |_| Action::Change(Change::RemoveFormula(kind, index)));
        html! {
            <li class={classes!(is_folded.then_some("folded"), self.origin.is_none().then_some("off"))}>
                <div class="formula">
                    <input
                        value={text.to_owned()}
                        aria-label={name.clone()}
                        aria-invalid={error.is_some().to_string()}
                        spellcheck="false"
                        autocapitalize="off"
                        {oninput}
                    />
                    {self.switch()}
                    {icon_button(Icon::Cross, format!("Remove {name}"), remove)}
                </div>
                if let Some(location) = error.and_then(|error| error.location.as_ref()) {
                    {excerpt(text, location)}
                }
                {for diagnostics.iter().map(|diagnostic| problem(app, diagnostic))}
                if let Some(error) = error {
                    {self.remedies(error)}
                }
            </li>
        }
    }

    fn switch(&self) -> Html {
        let (kind, index, text) = (self.kind, self.index, self.text.to_owned());
        let (label, checked) = match kind {
            FormulaKind::Property => ("Should fail", lists::is_expected_to_fail(&text)),
            FormulaKind::Fairness => ("On", self.origin.is_some()),
        };
        let onchange = self.app.dispatch.reform(move |event| {
            Action::Change(match kind {
                FormulaKind::Property => {
                    Change::EditFormula(kind, index, lists::with_expectation(&text, is_checked(&event)))
                }
                FormulaKind::Fairness => Change::SwitchConstraint(index, is_checked(&event)),
            })
        });
        let name = format!("{label}: {}", self.text);
        html! { <label class="switch"><input type="checkbox" aria-label={name} {checked} {onchange} />{label}</label> }
    }

    fn remedies(&self, error: &Diagnostic) -> Html {
        let &Typed { app, kind, index, text, .. } = self;
        let fix = |fix: &Fix| {
            let mut mended = text.to_owned();
            mended.replace_range(range(text, &fix.location), &fix.replacement);
            let onclick = app
                .dispatch
                .reform(move |_| Action::Change(Change::EditFormula(kind, index, mended.clone())));
            html! { <button {onclick}>{&fix.title}</button> }
        };
        let fixes = error.fixes.iter().filter(|fix| Some(&fix.location.file) == self.origin.as_ref());
        html! {
            <Attention>
                <span>{"Nothing is checked until this is mended."}</span>
                {for fixes.map(fix)}
                if app.undo.is_some() {
                    <button onclick={app.dispatch.reform(|_| Action::UndoFormulas)}>{"Undo my last change"}</button>
                }
            </Attention>
        }
    }
}

#[derive(PartialEq, Properties)]
struct AttentionProps {
    children: Html,
}

/// Scrolls its formula into view, which may be far down a list, unless the user is writing elsewhere.
#[component]
fn Attention(props: &AttentionProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        if element(".cm-focused").is_none() {
            node.cast::<Element>().and_then(|it| it.parent_element()).iter().for_each(bring_into_view);
        }
    });
    html! { <div class="remedies" ref={node}>{props.children.clone()}</div> }
}

/// The bytes of a one-line text that a location covers.
fn range(text: &str, location: &Location) -> Range<usize> {
    let offset = |column: u32| {
        text.char_indices().nth(column.saturating_sub(1) as usize).map_or(text.len(), |(offset, _)| offset)
    };
    let start = offset(location.column);
    start..offset(location.end_column).max(start)
}

/// The formula again, with the mistake underlined, which an input cannot do.
pub fn excerpt(text: &str, location: &Location) -> Html {
    let Range { start, end } = range(text, location);
    let mistake = if start == end { "\u{a0}" } else { &text[start..end] };
    html! { <p class="excerpt" aria-hidden="true">{&text[..start]}<mark>{mistake}</mark>{&text[end..]}</p> }
}
