//! Where each kind of task is answered.

use super::paths::{PathTaker, strip};
use super::{Coursework, on};
use crate::app::App;
use crate::browser::focus;
use crate::view::text::prose;
use crate::view::widgets::value_of;
use crate::work::{Attempt, Study};
use tertium_exercise::{Answer, Goal, Kind};
use tertium_report::Logic;
use yew::prelude::*;

const LTL: &str = "`X p`: next. `F p`: now or later. `G p`: from now on. `p U q`: `p` until `q`, which must come. \
                   `p W q`: the same, but `q` need not come. Combine with `!`, `&`, `|` and `->`.";
const CTL: &str = "`A` is on every path, and `E` on some. `AX p`, `EX p`: next. `AF p`, `EF p`: now or later. \
                   `AG p`, `EG p`: from now on. `A[p U q]`, `E[p U q]`: `p` until `q`. \
                   Combine with `!`, `&`, `|` and `->`.";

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
        Kind::Formula { logic: Logic::Ltl, .. } => field(app, "Your LTL formula", Some(LTL), text),
        Kind::Formula { .. } => field(app, "Your CTL formula", Some(CTL), text),
        Kind::Predict { choices, .. } if choices.is_empty() => field(app, "Your condition", None, text),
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
fn field(app: &App, label: &'static str, operators: Option<&str>, text: &str) -> Html {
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
            if let Some(operators) = operators {
                <details class="help"><summary>{"The operators"}</summary><p>{prose(operators)}</p></details>
            }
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
