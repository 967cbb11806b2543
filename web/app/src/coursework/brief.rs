//! What an exercise and its tasks ask for.

use super::paths::strip;
use super::{markdown, standing};
use crate::view::text::{counted, prose};
use tertium_exercise::{Check, Exercise, Goal, Kind, Path, Task};
use yew::prelude::*;

pub fn statement(exercise: &Exercise) -> Html {
    html! { <><h2>{&exercise.title}</h2>{markdown(&exercise.statement)}</> }
}

pub fn heading(index: usize, task: &Task) -> Html {
    html! {
        <>
            <span class="task-title">{format!("{}. {}", index + 1, task.title)}</span>
            <span class="tag">{standing::points(task.points)}</span>
        </>
    }
}

pub fn aside(label: &'static str, content: Html) -> Html {
    html! { <div class="aside"><b>{label}</b>{content}</div> }
}

pub fn brief(exercise: &Exercise, task: &Task) -> Html {
    let facts = match &task.kind {
        Kind::Model { checks, possible } => html! {
            <>
                {fact(if checks.iter().all(|it| it.value.is_none()) { "Must hold" } else { "Checks" }, checks.iter().map(check).collect())}
                {fact("Must stay possible", possible.iter().map(check).collect())}
                {fact("Do not add to", exercise.forbid.iter().map(|section| code(section)).collect())}
            </>
        },
        Kind::Formula { accept, reject, .. } => html! {
            <>{fact("Must accept", examples(accept))}{fact("Must reject", examples(reject))}</>
        },
        Kind::Predict { formula, choices } => {
            fact(if choices.is_empty() { "Query" } else { "Formula" }, vec![code(formula)])
        }
        Kind::Trace { goal, max_steps } => html! {
            <>
                {match goal {
                    Goal::Reach(condition) => fact("Must end where", vec![code(condition)]),
                    Goal::Satisfy(formula) => fact("Must loop, and satisfy", vec![code(formula)]),
                }}
                {fact("At most", max_steps.iter().map(|&steps| counted(steps, "step", "steps").into()).collect())}
            </>
        },
    };
    let algebra = task.algebra.as_ref().or(exercise.algebra.as_ref());
    html! {
        <>
            {markdown(&task.text)}
            <dl class="demands">
                {facts}
                {fact("Algebra", algebra.iter().map(|name| code(name)).collect())}
                {fact("Fairness", task.fair.iter().map(|constraint| code(constraint)).collect())}
            </dl>
        </>
    }
}

fn fact(term: &'static str, items: Vec<Html>) -> Html {
    html! {
        if !items.is_empty() {
            <dt>{term}</dt>
            {for items.into_iter().map(|item| html! { <dd>{item}</dd> })}
        }
    }
}

fn code(text: &str) -> Html {
    html! { <code>{text}</code> }
}

fn check(check: &Check) -> Html {
    html! {
        <>
            {code(&check.formula)}
            if let Some(value) = &check.value { <b>{" must have the value "}{code(value)}</b> }
            if let Some(says) = &check.says { <p>{prose(says)}</p> }
        </>
    }
}

/// An example without a loop repeats its last state.
fn examples(paths: &[Path]) -> Vec<Html> {
    paths.iter().map(|path| strip(path, path.loop_start.or(path.states.len().checked_sub(1)))).collect()
}
