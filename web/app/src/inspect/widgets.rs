use crate::check::Pending;
use crate::diagram::FEW_VARIABLES;
use crate::view::text::{grouped, prose};
use tertium_report::{Diagnostic, Scalar, State};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

const CAPTION_LINES: usize = 6;

pub fn tabs(
    class: &'static str,
    label: &'static str,
    names: &[&'static str],
    selected: usize,
    onselect: Callback<usize>,
) -> Html {
    let tab = |(index, name): (usize, &&'static str)| {
        let is_selected = index == selected;
        html! {
            <button
                role="tab"
                aria-selected={is_selected.to_string()}
                tabindex={if is_selected { "0" } else { "-1" }}
                onclick={onselect.reform(move |_| index)}
            >
                {*name}
            </button>
        }
    };
    let onkeydown = |event: KeyboardEvent| {
        let tab: Element = event.target_unchecked_into();
        let list = tab.parent_element();
        let (first, last) = (
            list.as_ref().and_then(Element::first_element_child),
            list.and_then(|it| it.last_element_child()),
        );
        let target = match event.key().as_str() {
            "ArrowLeft" => tab.previous_element_sibling().or(last),
            "ArrowRight" => tab.next_element_sibling().or(first),
            "Home" => first,
            "End" => last,
            _ => None,
        };
        if let Some(target) = target.map(JsCast::unchecked_into::<HtmlElement>) {
            event.prevent_default();
            target.focus().ok();
            target.click();
        }
    };
    html! {
        <div {class} role="tablist" aria-label={label} {onkeydown}>{for names.iter().enumerate().map(tab)}</div>
    }
}

pub fn button(label: &str, is_enabled: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" disabled={!is_enabled} {onclick}>{label}</button> }
}

/// What stands in for an answer that is not there. It appears late, so that a quick answer causes no flicker.
pub fn progress(pending: Option<&Pending>) -> Html {
    match pending {
        Some(Pending::Waiting(cancel)) => html! {
            <p class="waiting late">
                <span class="spinner" />{"Working it out…"}{button("Stop", true, cancel.reform(drop))}
            </p>
        },
        Some(Pending::Failed(reason, retry)) => html! {
            <p class="waiting"><span>{prose(reason)}</span>{button("Try again", true, retry.reform(drop))}</p>
        },
        Some(Pending::Ready(_)) | None => Html::default(),
    }
}

pub fn dead_value_note() -> Html {
    html! {
        <p class="intro">{"A dash stands for a dead variable: it will not be read before it is assigned again."}</p>
    }
}

pub fn equation(name: &str, value: &Scalar, is_changed: bool) -> Html {
    html! {
        <><code class={classes!(is_changed.then_some("changed"))}>{format!("{name} = {value}")}</code>{" "}</>
    }
}

/// A state's values. If there are many, those that differ from `before` come first and the rest are folded.
pub fn valuation(state: &State, before: Option<&State>) -> Html {
    let mut values: Vec<_> =
        state.iter().map(|(name, value)| (name, value, differs(before, name, value))).collect();
    if values.len() > FEW_VARIABLES {
        let (changed, kept): (Vec<_>, Vec<_>) = values.iter().partition(|value| value.2);
        values = [changed, kept].concat();
    }
    let list = |values: &[(&String, &Scalar, bool)]| {
        values.iter().map(|(name, value, is_changed)| equation(name, value, *is_changed)).collect::<Html>()
    };
    let (shown, folded) = values.split_at(values.len().min(FEW_VARIABLES));
    let text =
        || folded.iter().map(|(name, value, _)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ");
    html! {
        <div class="valuation">
            {list(shown)}
            if !folded.is_empty() {
                <details><summary>{grouped(folded.len())}{" more"}</summary><code>{text()}</code></details>
            }
        </div>
    }
}

/// The values that differ from `before`, in a line or two.
pub fn changes(state: &State, before: Option<&State>) -> Html {
    let changed: Vec<_> =
        state.iter().filter(|(name, value)| before.is_none() || differs(before, name, value)).collect();
    html! {
        <span class="valuation">
            {for changed.iter().take(FEW_VARIABLES).map(|(name, value)| equation(name, value, false))}
            if changed.len() > FEW_VARIABLES {
                <i>{format!("and {} more", grouped(changed.len() - FEW_VARIABLES))}</i>
            } else if changed.is_empty() && before.is_some() {
                <i>{"no change"}</i>
            }
        </span>
    }
}

fn differs(before: Option<&State>, name: &str, value: &Scalar) -> bool {
    before.and_then(|before| before.get(name)).is_some_and(|old| old != value)
}

/// An input for a formula or a value.
pub fn code_input(label: &'static str, placeholder: &str) -> Html {
    let placeholder = placeholder.to_owned();
    html! {
        <input aria-label={label} {placeholder} spellcheck="false" autocapitalize="off" autocomplete="off" />
    }
}

/// Handles a form in the page, with its inputs.
pub fn on_submit(act: impl Fn(&[HtmlInputElement]) + 'static) -> Callback<SubmitEvent> {
    Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        if let Ok(inputs) = event.target_unchecked_into::<Element>().query_selector_all("input") {
            act(&(0..inputs.length())
                .filter_map(|at| Some(inputs.get(at)?.unchecked_into()))
                .collect::<Vec<_>>());
        }
    })
}

pub fn bring_into_view(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn find(holder: &NodeRef, selector: &str) -> Option<Element> {
    holder.cast::<Element>()?.query_selector(selector).ok()?
}

pub fn spelled(state: &State) -> String {
    state.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// A few lines for each state. With many variables, they say how it differs from the first state.
pub fn captions(states: &[&State]) -> Vec<Vec<String>> {
    let Some(&first) = states.first() else { return Vec::new() };
    let caption = |&state: &&State| {
        let varies =
            |name: &str, value: &Scalar| states.iter().any(|other| differs(Some(other), name, value));
        let matters = |(name, value): &(&String, &Scalar)| match state.len() {
            0..=CAPTION_LINES => true,
            _ if std::ptr::eq(state, first) => states.len() == 1 || varies(name, value),
            _ => differs(Some(first), name, value),
        };
        let mut lines: Vec<String> = state
            .iter()
            .filter(matters)
            .take(CAPTION_LINES)
            .map(|(name, value)| format!("{name} = {value}"))
            .collect();
        if lines.len() < state.len() {
            let is_complete = lines.len() < CAPTION_LINES && !std::ptr::eq(state, first);
            lines.push(if is_complete { "rest as at first" } else { "…" }.into());
        }
        lines
    };
    states.iter().map(caption).collect()
}

/// What is wrong with a formula that was typed here.
pub fn mistake(error: &Diagnostic) -> Html {
    html! {
        <div class="mistake bad" role="alert">
            <p>{prose(&error.message)}</p>
            {for error.hints.iter().map(|hint| html! { <p>{"Hint: "}{prose(hint)}</p> })}
        </div>
    }
}
