//! The steps that can be taken now, or the states to start in.

use super::Position;
use crate::check::{Pending, Simulate, use_answer};
use crate::inspect::widgets::{button, changes, find, on_submit, progress};
use crate::view::icon::Icon;
use crate::view::text::magnitude;
use gloo::utils::document;
use tertium_protocol::Query;
use tertium_report::explore::{Choice, Discovery, Exploration};
use tertium_report::{Diagnostic, Scalar, State, TERMINATED};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const FIRST_LIMIT: usize = 12;
const MAX_LIMIT: usize = FIRST_LIMIT << 6;

#[component]
pub(super) fn ChoiceList(position: &Position) -> Html {
    let only = use_state(State::new);
    let limit = use_state(|| FIRST_LIMIT);
    let from = position.state.as_deref().cloned();
    let exploration = Exploration::Choices { from, only: (*only).clone(), limit: *limit };
    let pending = use_answer(Some((&position.desk, Query::Model(position.watches.clone(), exploration))));
    let found = match pending.as_ref().and_then(Pending::discovery) {
        Some((Discovery::Choices(choices), mistakes)) => Some((choices, mistakes)),
        _ => None,
    };
    // The list holds the focus while it is empty, and then passes it to its first step.
    let node = use_node_ref();
    let holder = node.clone();
    use_effect(move || {
        if document().active_element() == holder.cast::<Element>() {
            find(&holder, ".choice").map(|first| first.unchecked_into::<HtmlElement>().focus());
        }
    });
    let total = found.map(|(choices, _)| choices.total.as_str());
    let has_more = found.is_some_and(|(choices, _)| choices.listed.len().to_string() != choices.total);
    let (title, label) = if position.state.is_some() {
        ("Choose the next step", "Next steps")
    } else {
        ("Choose an initial state", "Initial states")
    };
    let widen = limit.clone();
    html! {
        <section class="choices" aria-label={label} tabindex="-1" ref={&node}>
            <h3>{title}if let Some(total) = total { <span class="tag">{" of "}{magnitude(total)}</span> }</h3>
            if has_more || *limit > FIRST_LIMIT || !only.is_empty() { {narrowing(&only)} }
            {progress(pending.as_ref())}
            if let Some((choices, mistakes)) = found {
                {for choices.listed.iter().map(|it| choice(position, it, mistakes, &node))}
            }
            if total == Some("0") {
                <p>{match &position.state {
                    _ if !only.is_empty() => "None has these values.",
                    Some(state) if state.contains_key(TERMINATED) => "The program has terminated properly.",
                    Some(_) if position.scene.tasks.is_some() => "Deadlock: no task can move, and the program has not terminated.",
                    Some(_) => "No step is possible: the model stops here.",
                    None => "The model has no initial state.",
                }}</p>
            }
            if has_more && *limit < MAX_LIMIT {
                {button("Show more", true, Callback::from(move |_| widen.set(*widen * 4)))}
            }
        </section>
    }
}

fn choice(position: &Position, choice: &Choice, mistakes: &[Option<Diagnostic>], list: &NodeRef) -> Html {
    let scene = &position.scene;
    let (taker, taken, list) = (position.clone(), choice.clone(), list.clone());
    let onclick = move |_| {
        list.cast::<HtmlElement>().map(|list| list.focus());
        let Choice { step, state, .. } = taken.clone();
        taker.simulate(match step {
            Some(step) => Simulate::Take(vec![(step, state)]),
            None => Simulate::StartAt(state),
        });
    };
    let watched =
        position.watches.iter().zip(&choice.watched).zip(mistakes).filter(|(_, mistake)| mistake.is_none());
    let watched = watched.filter_map(|((text, value), _)| {
        Some(html! { <span title={format!("{text}, after this step")}>{scene.value(value.as_ref()?)}</span> })
    });
    html! {
        <button class="choice" {onclick}>
            if let Some(step) = &choice.step {
                <span class="weight" title="The weight of this step">{scene.value(&step.weight)}</span>
                if let Some(rule) = &step.rule { <b>{rule}</b> }
                if !step.inputs.is_empty() { <span class="inputs">{changes(&step.inputs, None)}</span> }
            }
            {changes(&choice.state, position.state.as_deref())}
            <span class="watched">{for watched}</span>
        </button>
    }
}

fn narrowing(only: &UseStateHandle<State>) -> Html {
    let handle = only.clone();
    let onsubmit = on_submit(move |inputs| {
        let text = inputs[0].value();
        let Some((name, value)) = text.split_once('=') else { return };
        let mut narrower = (*handle).clone();
        narrower.insert(name.trim().into(), scalar(value.trim()));
        handle.set(narrower);
        inputs[0].set_value("");
    });
    let condition = |(name, value): (&String, &Scalar)| {
        let (only, key, text) = (only.clone(), name.clone(), format!("{name} = {value}"));
        let onclick = move |_| {
            only.set(
                only.iter().filter(|(name, _)| **name != key).map(|(a, b)| (a.clone(), b.clone())).collect(),
            )
        };
        html! {
            <button type="button" aria-label={format!("Stop requiring {text}")} {onclick}>
                <code>{text}</code>{Icon::Cross.html()}
            </button>
        }
    };
    html! {
        <form class="tools" {onsubmit}>
            <input
                aria-label="Required value"
                placeholder="name = value"
                required=true
                pattern=".+=.+"
                title="name = value"
                spellcheck="false"
                autocapitalize="off"
            />
            <button>{"Narrow"}</button>
            {for only.iter().map(condition)}
        </form>
    }
}

fn scalar(text: &str) -> Scalar {
    match (text, text.parse::<i64>()) {
        ("true" | "TRUE", _) => Scalar::Bool(true),
        ("false" | "FALSE", _) => Scalar::Bool(false),
        (_, Ok(number)) if number.unsigned_abs() < 1 << 53 => Scalar::Number(number),
        _ => Scalar::Text(text.into()),
    }
}
