//! Where each kind of task is answered.

use super::paths::{PathTaker, strip};
use super::{Coursework, brief, on};
use crate::app::App;
use crate::browser::focus;
use crate::view::widgets::value_of;
use crate::work::{Attempt, Study};
use tertium_exercise::{Answer, Goal, Kind};
use yew::prelude::*;

pub fn answer(app: &App, study: &Study) -> Html {
    let given = study.work.answers.get(&study.task().id);
    let text = if let Some(Answer::Text(text)) = given { text.as_str() } else { "" };
    let content = match &study.task().kind {
        Kind::Model { .. } => html! {
            <p>
                <button class="link" onclick={|_| focus(".cm-content")}>{"Edit the model"}</button>
                {". It is checked as you type."}
            </p>
        },
        Kind::Formula { logic, .. } => {
            field(app, format!("Your {} formula", brief::logic_name(*logic)), text)
        }
        Kind::Predict { choices, .. } if choices.is_empty() => field(app, "Your condition".into(), text),
        Kind::Predict { choices, .. } => html! {
            <fieldset>
                <legend>{"Its value in this model"}</legend>
                {for choices.iter().map(|value| choice(app, value, value == text))}
            </fieldset>
        },
        Kind::Trace { goal, .. } => html! {
            <>
                <PathTaker
                    run={app.results.simulation.run.clone()}
                    must_loop={matches!(goal, Goal::Satisfy(_))}
                    onanswer={on(app, |path| Attempt::Answer(Some(Answer::Path(path))))}
                />
                if let Some(Answer::Path(path)) = given {
                    <div role="group" aria-label="Your path"><b>{"Your path"}</b>{strip(path, path.loop_start)}</div>
                }
            </>
        },
    };
    html! { <div class="response">{content}</div> }
}

/// What is typed is saved at once, but graded only when it is finished.
fn field(app: &App, label: String, text: &str) -> Html {
    let oninput = on(app, |event: InputEvent| {
        Attempt::Answer(Some(value_of(&event)).filter(|text| !text.is_empty()).map(Answer::Text))
    });
    let onsubmit = on(app, |event: SubmitEvent| {
        event.prevent_default();
        Coursework::Grade
    });
    html! {
        <>
            <label for="answer">{label}</label>
            <form class="formula" {onsubmit}>
                <input id="answer" value={text.to_owned()} spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} />
                <button>{"Check"}</button>
            </form>
        </>
    }
}

fn choice(app: &App, value: &str, checked: bool) -> Html {
    let (dispatch, chosen) = (on(app, |coursework: Coursework| coursework), value.to_owned());
    let onchange = move |_| {
        dispatch.emit(Attempt::Answer(Some(Answer::Text(chosen.clone()))).into());
        dispatch.emit(Coursework::Grade);
    };
    html! {
        <label class="button"><input type="radio" name="prediction" {checked} {onchange} /><code>{value}</code></label>
    }
}
