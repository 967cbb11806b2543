//! A first visit: from the start page to understanding a counterexample, and mending the model.

use super::icon::Icon;
use super::text::prose;
use super::widgets::icon_button;
use crate::action::{Action, Dialog};
use crate::app::App;
use crate::browser::{bring_into_view, element};
use crate::work::{Change, examples};
use tertium_report::{SourceFile, Verdict};
use yew::prelude::*;

const OVEN: &str = "NAME microwave\n";
const FAULTY_RULE: &str = "door := open\n";
const MENDED_RULE: &str = "door := open; heating := false\n";

pub struct Stop {
    /// What the style sheet outlines.
    pub subject: &'static str,
    selector: &'static str,
    title: &'static str,
    text: &'static str,
}

const STOPS: [Stop; 5] = [
    Stop {
        subject: "model",
        selector: ".model",
        title: "New here? This is a model",
        text: "It describes a microwave oven: two variables, and the rules that change them. \
               Tertium has just explored everything that this oven can ever do.",
    },
    Stop {
        subject: "properties",
        selector: "[aria-label=Properties]",
        title: "Properties are claims about it",
        text: "`EF` means “can happen” and `AG` means “always”. \
               The claim that it never heats with the door open fails: the design has a bug.",
    },
    Stop {
        subject: "trace",
        selector: "[data-diagram=trace]",
        title: "The counterexample shows the bug",
        text: "Each box is a state of the oven, and each arrow is a rule. \
               Someone starts it and then opens the door, and `heating` is still true.",
    },
    Stop {
        subject: "model",
        selector: ".model",
        title: "Now mend it",
        text: "The rule `open_door` forgets the heat. Add `; heating := false` to the end of its line. \
               The model is checked again as you type.",
    },
    Stop {
        subject: "properties",
        selector: "[aria-label=Properties]",
        title: "Every property holds",
        text: "That is more than a test can say: no order of steps, however long, breaks them.",
    },
];
const MENDING: usize = 3;

/// The place in the tour, if it is on. Its last stop is reached only by mending the model.
fn place(app: &App) -> Option<usize> {
    let (results, workspace) = (&app.results, &app.workspace);
    let all_hold = results.is_current
        && results.error_count() == 0
        && !results.rows.is_empty()
        && results.rows.iter().all(|row| row.property.item.verdict == Verdict::Holds);
    let is_plain = workspace.study.is_none() && !workspace.is_exercise_source();
    let is_on = !app.preferences.guided && is_plain && workspace.files[0].text.contains(OVEN);
    is_on.then_some(if all_hold { MENDING + 1 } else { app.tour_step.min(MENDING) })
}

pub fn stop(app: &App) -> Option<&'static Stop> {
    place(app).map(|place| &STOPS[place])
}

pub fn tour(app: &App) -> Html {
    let Some(place) = place(app) else { return Html::default() };
    let Stop { title, text, .. } = STOPS[place];
    let (dispatch, finished) = (app.dispatch.clone(), app.preferences.with_guided(true));
    let model = app.workspace.files[0].clone();
    let (label, onclick): (_, Callback<MouseEvent>) = match place {
        ..MENDING => ("Continue", dispatch.reform(move |_| Action::Tour(place + 1))),
        MENDING => ("Do it for me", dispatch.reform(move |_| Action::Change(mend(&model)))),
        _ => {
            let finish = move |_| {
                dispatch.emit(Action::Prefer(finished));
                dispatch.emit(Action::ShowDialog(Some(Dialog::Examples)));
            };
            ("See more examples", finish.into())
        }
    };
    html! {
        <aside class="tour" aria-label="Tour">
            <p aria-live="polite">
                <span class="tag">{format!("{} of {}", place + 1, STOPS.len())}</span>
                <strong>{title}{". "}</strong>
                {prose(text)}
            </p>
            <button class="primary" {onclick}>{label}</button>
            {icon_button(Icon::Cross, "End the tour".into(), app.dispatch.reform(move |_| Action::Prefer(finished)))}
        </aside>
    }
}

pub fn point_at(place: usize) {
    if let Some(subject) = element(STOPS[place].selector) {
        bring_into_view(&subject);
    }
}

/// If the rule was edited beyond recognition, the example's own text is mended, and the edits are put aside.
fn mend(model: &SourceFile) -> Change {
    let faulty = if model.text.contains(FAULTY_RULE) { &model.text } else { examples::FIRST.text };
    let text = faulty.replacen(FAULTY_RULE, MENDED_RULE, 1);
    Change::AddFiles(vec![SourceFile { name: model.name.clone(), text }])
}
