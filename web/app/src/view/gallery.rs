use crate::action::{Action, Dialog, Dispatch};
use crate::browser::element;
use crate::coursework::Coursework;
use crate::work::Workspace;
use crate::work::course::{COURSE, Lesson, TEMPLATE};
use crate::work::examples::{Example, GALLERY};
use yew::prelude::*;

pub fn gallery(dispatch: &Dispatch) -> Html {
    let card = |example: &'static Example| {
        html! {
            <button class="card" onclick={dispatch.reform(|_| Action::Open(example.workspace()))}>
                <strong>{example.title}</strong>
                <span>{example.lesson}</span>
                <code>{example.file}</code>
            </button>
        }
    };
    let lesson = |(index, lesson): (usize, &Lesson)| {
        html! {
            <button class="card" onclick={dispatch.reform(move |_| Action::Coursework(Coursework::Practise(index)))}>
                <strong>{format!("{}. {}", index + 1, lesson.title())}</strong>
                <span>{lesson.teaches}</span>
            </button>
        }
    };
    let to_exercises = |_| element("#exercises").iter().for_each(|heading| drop(heading.focus()));
    let write = dispatch.reform(|_| Action::Open(Workspace::of_file("exercise.toml", TEMPLATE)));
    html! {
        <>
            <p>
                {"Each example teaches one thing. New to model checking? "}
                <button class="link" onclick={dispatch.reform(|_| Action::Tour(0))}>{"Take the tour"}</button>
                {", or "}<button class="link" onclick={to_exercises}>{"try an exercise"}</button>{"."}
            </p>
            for (heading, examples) in GALLERY {
                <h3>{*heading}</h3>
                <div class="cards">{for examples.iter().map(card)}</div>
            }
            <h3 id="exercises" tabindex="-1">{"Exercises"}</h3>
            <div class="cards">{for COURSE.iter().enumerate().map(lesson)}</div>
            <h3>{"For lecturers"}</h3>
            <div class="cards">
                <button class="card" onclick={write}>
                    <strong>{"Write an exercise"}</strong>
                    <span>{"Start from a template, and post one link."}</span>
                </button>
                <button class="card" onclick={dispatch.reform(|_| Action::ShowDialog(Some(Dialog::GradeClass)))}>
                    <strong>{"Grade a class"}</strong>
                    <span>{"Drop the hand-ins, and get a table of marks."}</span>
                </button>
            </div>
        </>
    }
}
