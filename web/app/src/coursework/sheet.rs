//! The exercise as a student sees it: the statement, and the tasks, of which one is open.

pub use super::standing::status;

use super::{Coursework, answers, brief, findings, markdown, on, standing};
use crate::app::App;
use crate::inspect::{Scene, exploration};
use crate::view::icon::Icon;
use crate::work::{Attempt, Study};
use std::rc::Rc;
use tertium_exercise::{Kind, Outcome, Task};
use yew::prelude::*;

pub fn sheet(app: &App, study: &Study, scene: &Rc<Scene>) -> Html {
    let task = |(index, task): (usize, &Task)| {
        let (is_open, look) = (index == study.open, standing::of_task(app, study, index));
        html! {
            <li class={classes!("task", is_open.then_some("open"))}>
                <h3>
                    <button aria-expanded={is_open.to_string()} onclick={on(app, move |_| Attempt::Open(index))}>
                        {brief::heading(index, task)}
                        {standing::badge(look, look.name)}
                    </button>
                </h3>
                if is_open { <div class="task-body">{open_task(app, study, scene)}</div> }
            </li>
        }
    };
    html! {
        <div class="exercise">
            {brief::statement(&study.exercise)}
            <ol class="tasks">{for study.exercise.tasks.iter().enumerate().map(task)}</ol>
        </div>
    }
}

fn open_task(app: &App, study: &Study, scene: &Rc<Scene>) -> Html {
    let task = study.task();
    html! {
        <>
            {brief::brief(&study.exercise, task)}
            {hints(app, study)}
            {answers::answer(app, study)}
            {findings::feedback(app, study, scene, onward(app, study))}
            if let Kind::Trace { .. } = task.kind { {exploration(app, scene.clone())} }
        </>
    }
}

fn hints(app: &App, study: &Study) -> Html {
    let (hints, shown) = (&study.task().hints, study.hints_shown());
    let label = match hints.len().saturating_sub(shown) {
        0 => "No more hints".into(),
        _ => format!("Show hint {} of {}", shown + 1, hints.len()),
    };
    // The button stays when the hints run out, and so does the focus.
    let onclick = (shown < hints.len()).then(|| on(app, |_| Attempt::ShowHint));
    html! {
        if !hints.is_empty() {
            <div class="hints">
                <div aria-live="polite">{for hints.iter().take(shown).map(|hint| brief::aside("Hint", markdown(hint)))}</div>
                <button class="link" aria-disabled={onclick.is_none().to_string()} {onclick}>{label}</button>
            </div>
        }
    }
}

/// Where to go once the open task is done.
fn onward(app: &App, study: &Study) -> Html {
    let is_done = |task| {
        let grade = app.feedback.current(study, task);
        grade.is_some_and(|grade| matches!(grade.outcome, Outcome::Right | Outcome::Provisional))
    };
    let next = (study.open..study.exercise.tasks.len()).chain(0..study.open).find(|&task| !is_done(task));
    match (next, app.next_lesson()) {
        _ if !is_done(study.open) => Html::default(),
        (Some(task), _) => html! {
            <button class="primary" onclick={on(app, move |_| Attempt::Open(task))}>{"Next task"}</button>
        },
        (None, Some(lesson)) => html! {
            <button class="primary" onclick={on(app, move |_| Coursework::Practise(lesson))}>{"Next exercise"}</button>
        },
        (None, None) => {
            html! { <button class="primary" onclick={standing::hand_in(app)}>{"Finish"}</button> }
        }
    }
}

/// Under the editor, in the place of the settings, which the exercise decides.
pub fn model_note(app: &App, study: &Study) -> Html {
    let text = match study.is_modelling() {
        false if study.work.model.is_some() => "This task's model is given. Your own is kept with its task.",
        false => "This task's model is given, and cannot be edited.",
        true if study.locks().is_empty() => "This model is your answer.",
        true => "This model is your answer. The shaded lines are locked.",
    };
    html! {
        <div class="model-note">
            {if study.is_modelling() { Icon::Pencil } else { Icon::Lock }.html()}
            <p>{text}</p>
            if study.is_modelling() {
                <button disabled={study.work.model.is_none()} onclick={on(app, |_| Attempt::ResetModel)}>
                    {"Reset to the starter"}
                </button>
            }
        </div>
    }
}
