//! What stands beside an `exercise.toml`: the exercise as students will read it, and what to do with it.

use super::{Coursework, brief, markdown, on, standing};
use crate::action::{Action, Dialog};
use crate::app::App;
use crate::view::icon::Icon;
use crate::view::look::Look;
use crate::view::text::counted;
use tertium_exercise::{Exercise, Task};
use tertium_report::Severity;
use yew::prelude::*;

pub fn view(app: &App) -> Html {
    let (results, is_ready) = (&app.results, app.authored().is_some());
    let show = |dialog| app.dispatch.reform(move |_| Action::ShowDialog(Some(dialog)));
    let headline = match app.authored() {
        Some(exercise) => {
            let tasks = counted(exercise.tasks.len(), "task", "tasks");
            let text = format!("{tasks}, {}", standing::points(exercise.max_score()));
            html! { <span class="item good">{Icon::Tick.html()}{text}</span> }
        }
        None if results.is_current => {
            let errors = counted(results.error_count(), "error", "errors");
            standing::badge(Look::of_severity(Severity::Error), &format!("{errors} to fix"))
        }
        None => html! { <span class="item"><span class="spinner" />{"Reading…"}</span> },
    };
    html! {
        <section class="results" aria-label="Exercise">
            <div class="status">
                <div class="headline" role="status" aria-busy={(!results.is_current).to_string()}>{headline}</div>
            </div>
            <div class="results-body" tabindex="0">
                <div class="tools">
                    <button disabled={!is_ready} onclick={on(app, |_| Coursework::Preview(true))}>
                        {"Try it as a student"}
                    </button>
                    <button disabled={!is_ready} onclick={show(Dialog::StudentLink)}>{"Make the student link"}</button>
                    <button disabled={!is_ready} onclick={show(Dialog::GradeClass)}>{"Grade a class"}</button>
                    <button class="link" onclick={show(Dialog::Reference)}>{"What the file can hold"}</button>
                </div>
                if let Some(exercise) = &app.authoring.exercise {
                    <div class={classes!("exercise", (!is_ready).then_some("stale"))}>{outline(&exercise.for_students())}</div>
                }
            </div>
        </section>
    }
}

fn outline(exercise: &Exercise) -> Html {
    let task = |(index, task): (usize, &Task)| {
        html! {
            <li class="task">
                <h3>
                    <div>
                        {brief::heading(index, task)}
                        <span class="item neutral">{if task.self_study { "self-study" } else { "graded" }}</span>
                    </div>
                </h3>
                <div class="task-body">
                    {brief::brief(exercise, task)}
                    {for task.hints.iter().map(|hint| brief::aside("Hint", markdown(hint)))}
                </div>
            </li>
        }
    };
    html! { <>{brief::statement(exercise)}<ol class="tasks">{for exercise.tasks.iter().enumerate().map(task)}</ol></> }
}

pub fn preview_banner(app: &App) -> Html {
    html! {
        if app.authoring.source.is_some() {
            <aside class="banner answer" aria-label="Preview">
                {Icon::Info.html()}
                <p class="spacer">{"This is what a student sees. Answers given here are not saved."}</p>
                <button onclick={on(app, |_| Coursework::Preview(false))}>{"Back to your file"}</button>
            </aside>
        }
    }
}
