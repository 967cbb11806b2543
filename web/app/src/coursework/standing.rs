//! Where each task stands, and the exercise as a whole.

use crate::action::{Action, Dialog};
use crate::app::App;
use crate::view::icon::Icon;
use crate::view::look::Look;
use crate::view::text::counted;
use crate::work::Study;
use tertium_exercise::{Kind, Outcome};
use yew::prelude::*;

const RIGHT: Look = Look::new("good", Icon::Tick, "right", "right");
const PASSING: Look = Look::new("answer", Icon::Half, "passes the public checks", "pass the public checks");
const RECORDED: Look = Look::new("answer", Icon::Half, "recorded", "recorded");
const WRONG: Look = Look::new("bad", Icon::Cross, "not right yet", "not right yet");
const UNDECIDED: Look = Look::new("doubt", Icon::Question, "undecided", "undecided");
const UNANSWERED: Look = Look::new("neutral", Icon::Pencil, "to do", "to do");
const ALL: [Look; 7] = [RIGHT, PASSING, RECORDED, WRONG, UNDECIDED, Look::NOT_CHECKED, UNANSWERED];

pub fn of_outcome(study: &Study, index: usize, outcome: Outcome) -> Look {
    let task = &study.exercise.tasks[index];
    match outcome {
        // The starter's faults are not the student's.
        Outcome::Wrong if matches!(task.kind, Kind::Model { .. }) && study.work.model.is_none() => UNANSWERED,
        Outcome::Right => RIGHT,
        Outcome::Provisional if matches!(task.kind, Kind::Predict { .. }) => RECORDED,
        Outcome::Provisional => PASSING,
        Outcome::Wrong => WRONG,
        Outcome::Unanswered => UNANSWERED,
        Outcome::Undecided => UNDECIDED,
    }
}

pub fn of_task(app: &App, study: &Study, index: usize) -> Look {
    match app.feedback.current(study, index) {
        Some(grade) => of_outcome(study, index, grade.outcome),
        None if study.answer(index).is_none() => UNANSWERED,
        None => Look::NOT_CHECKED,
    }
}

pub fn badge(Look { tone, icon, .. }: Look, text: &str) -> Html {
    html! { <span class={classes!("item", tone)}>{icon.html()}{text}</span> }
}

pub fn points(count: u32) -> String {
    counted(count as usize, "point", "points")
}

/// It tells of points only once some are certain.
pub fn status(app: &App, study: &Study) -> Html {
    let tasks = 0..study.exercise.tasks.len();
    let looks: Vec<Look> = tasks.clone().map(|task| of_task(app, study, task)).collect();
    let tally = |look: Look| {
        let count = looks.iter().filter(|it| **it == look).count();
        (count > 0).then(|| badge(look, &counted(count, look.name, look.plural)))
    };
    let grades = tasks.filter_map(|task| app.feedback.current(study, task));
    let earned = grades.fold(0, |sum: u32, grade| sum.saturating_add(grade.score));
    let is_busy = app.feedback.is_busy() || !app.results.is_current && app.results.status.is_running();
    html! {
        <div class="status">
            <div class="headline" role="status" aria-busy={is_busy.to_string()}>
                {for ALL.into_iter().filter_map(tally)}
                if earned > 0 {
                    <span class="detail">{format!("{earned} of {} earned", points(study.exercise.max_score()))}</span>
                }
            </div>
            <button onclick={hand_in(app)}>{"Hand in"}</button>
        </div>
    }
}

pub fn hand_in(app: &App) -> Callback<MouseEvent> {
    app.dispatch.reform(|_| Action::ShowDialog(Some(Dialog::HandIn)))
}
