//! The list of findings: faults in the model first, then the properties.

use super::audit;
use super::pager::Pager;
use super::vacuity::{holds_vacuously, underlined};
use super::widgets::bring_into_view;
use crate::action::{Action, Dispatch};
use crate::app::App;
use crate::check::{Freshness, Inspect, Results, Row, Subject};
use crate::view::look::Look;
use crate::view::text::{counted, prose};
use gloo::utils::document;
use yew::prelude::*;

const ROWS_PER_PAGE: usize = 1_000;

pub fn rows(app: &App) -> Html {
    let results = &app.results;
    let selected = results.subject();
    // The page on show is the one that holds the selection.
    let page = if let Some(Subject::Property(index)) = selected { index / ROWS_PER_PAGE } else { 0 };
    let turn = |page| Action::Inspect(Inspect::Explain(Subject::Property(page * ROWS_PER_PAGE)));
    let is_running = results.status.is_running();
    let property = |(index, row): (usize, &Row)| {
        let is_selected = selected == Some(Subject::Property(index));
        let is_waiting = is_running && row.freshness == Freshness::Pending;
        html! {
            <PropertyRow dispatch={app.dispatch.clone()} row={row.clone()} {index} {is_selected} {is_waiting} />
        }
    };
    html! {
        if let Some(selected) = selected {
            <div
                class="rows"
                role="listbox"
                tabindex="0"
                aria-label="Properties"
                aria-activedescendant={element_id(selected)}
                onkeydown={arrow_keys(app, selected)}
            >
                {for results.faults().map(|fault| fault_row(app, fault, fault == selected))}
                {for results.rows.iter().enumerate().skip(page * ROWS_PER_PAGE).take(ROWS_PER_PAGE).map(property)}
            </div>
            <Pager
                noun="Properties"
                total={results.rows.len()}
                page_length={ROWS_PER_PAGE}
                {page}
                onturn={app.dispatch.reform(turn)}
            />
        }
    }
}

fn element_id(subject: Subject) -> String {
    match subject {
        Subject::Diagnostic(index) => format!("fault-{index}"),
        Subject::DeadEnd => "dead-end".into(),
        Subject::Property(index) => format!("property-{index}"),
    }
}

fn arrow_keys(app: &App, selected: Subject) -> Callback<KeyboardEvent> {
    let subjects = || app.results.subjects();
    let previous = subjects().take_while(|subject| *subject != selected).last();
    let next = subjects().skip_while(|subject| *subject != selected).nth(1);
    let (first, last) = (subjects().next(), subjects().last());
    let choose = app.dispatch.filter_reform(move |event: KeyboardEvent| {
        let target = match event.key().as_str() {
            "ArrowUp" => previous,
            "ArrowDown" => next,
            "Home" => first,
            "End" => last,
            _ => None,
        }?;
        event.prevent_default();
        document().get_element_by_id(&element_id(target)).iter().for_each(bring_into_view);
        Some(Action::Inspect(Inspect::Explain(target)))
    });
    Callback::from(move |event| _ = choose.emit(event))
}

fn fault_row(app: &App, fault: Subject, is_selected: bool) -> Html {
    let (look, text) = describe_fault(&app.results, fault);
    html! {
        <div
            id={element_id(fault)}
            class={classes!("row", look.tone, (!app.results.is_current).then_some("stale"))}
            role="option"
            aria-selected={is_selected.to_string()}
            onclick={app.dispatch.reform(move |_| Action::Inspect(Inspect::Explain(fault)))}
        >
            <span class="verdict">{look.icon.html()}{look.name}</span>
            <span class="claim">{prose(&text)}</span>
            {audit::fault_mark(&app.results, fault)}
        </div>
    }
}

fn describe_fault(results: &Results, fault: Subject) -> (Look, String) {
    if let Subject::Diagnostic(index) = fault {
        let diagnostic = &results.diagnostics[index].item;
        return (Look::of_severity(diagnostic.severity), diagnostic.message.clone());
    }
    let (is_allowed, is_ada) = (results.overview.item.dead_ends_allowed, results.is_ada());
    let subject = if is_ada { "program" } else { "model" };
    let excuse = if is_allowed { ", which you have allowed" } else { "" };
    (Look::of_dead_end(is_allowed, is_ada), format!("The {subject} can get stuck{excuse}"))
}

#[derive(PartialEq, Properties)]
struct RowProps {
    dispatch: Dispatch,
    row: Row,
    index: usize,
    is_selected: bool,
    is_waiting: bool,
}

#[component]
fn PropertyRow(props: &RowProps) -> Html {
    let (property, freshness) = (&props.row.property.item, props.row.freshness);
    let subject = Subject::Property(props.index);
    let look = match freshness {
        Freshness::Pending if props.is_waiting => Look::WAITING,
        Freshness::Pending => Look::NOT_CHECKED,
        Freshness::Stale | Freshness::Fresh => Look::of_property(property),
    };
    let is_fresh = freshness == Freshness::Fresh;
    html! {
        <div
            id={element_id(subject)}
            class={classes!("row", look.tone, (freshness == Freshness::Stale).then_some("stale"))}
            role="option"
            aria-selected={props.is_selected.to_string()}
            data-verdict={is_fresh.then(|| property.verdict.name())}
            data-value={is_fresh.then(|| property.value.clone().unwrap_or_default())}
            onclick={props.dispatch.reform(move |_| Action::Inspect(Inspect::Explain(subject)))}
        >
            <span class="verdict">{look.icon.html()}{look.name}</span>
            <span class="claim">
                if let Some(name) = &property.name { <b>{name}{" "}</b> }
                <code>{underlined(property)}</code>
                if let Some(instance) = &property.instance { <i>{" in "}{instance}</i> }
            </span>
            if is_fresh && holds_vacuously(property) {
                <span class="tag vacuous-tag">{"vacuous"}</span>
            }
            {for property.audit.filter(|_| is_fresh).map(audit::mark)}
            if freshness == Freshness::Stale {
                <span class="tag">{"out of date"}</span>
            } else if let Some(solutions) = &property.solutions {
                <span class="tag">{counted(solutions.len(), "solution", "solutions")}</span>
            } else if let Some(value) = &property.value {
                <code class="value">{value}</code>
            }
        </div>
    }
}
