//! The dialogs that hand an exercise out, and a student's work in.

use super::{Coursework, brief, on, standing};
use crate::app::App;
use crate::browser;
use crate::view::icon::Icon;
use crate::view::widgets::value_of;
use crate::work::{Attempt, Study};
use js_sys::Date;
use tertium_exercise::{HandIn, Stored, Task};
use tertium_report::SourceFile;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn hand_in(app: &App) -> Html {
    let Some(study) = &app.workspace.study else { return Html::default() };
    let hand_in = HandIn { time: Some((Date::now() / 1000.0) as u64), ..study.hand_in() };
    let field = |label: &'static str, value: &str, attempt: fn(String) -> Attempt| {
        let oninput = on(app, move |event: InputEvent| attempt(value_of(&event)));
        html! { <label>{label}<input value={value.to_owned()} maxlength="100" {oninput} /></label> }
    };
    let task = |(index, task): (usize, &Task)| {
        let look = standing::of_task(app, study, index);
        html! { <li>{brief::heading(index, task)}{standing::badge(look, look.name)}</li> }
    };
    let name = format!("{} {} {}", hand_in.exercise, hand_in.name, hand_in.number);
    let words: Vec<&str> = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    html! {
        <div class="handing">
            <ul>{for study.exercise.tasks.iter().enumerate().map(task)}</ul>
            <div class="identity">
                {field("Your name", &hand_in.name, Attempt::Name)}
                {field("Student number", &hand_in.number, Attempt::Number)}
            </div>
            <p>
                <b>{"This page sends nothing. "}</b>
                {"Give your lecturer the file or the link. Each holds your answers as they are now."}
            </p>
            if hand_in.name.trim().is_empty() {
                <p class="tag">{"Type your name to get them."}</p>
            } else {
                {parcel(app, "Hand-in link", hand_in.to_link(), words.join("-") + ".json", hand_in.to_file())}
            }
        </div>
    }
}

pub fn student_link(app: &App) -> Html {
    let Some(exercise) = app.authored() else {
        return html! { <p>{"There is no link until the exercise can be read without errors."}</p> };
    };
    if let Err(reason) = Study::new(exercise) {
        return html! { <p role="alert">{reason}</p> };
    }
    let open: Vec<&str> =
        exercise.tasks.iter().filter(|task| task.self_study).map(|task| &*task.title).collect();
    html! {
        <div class="handing">
            if open.len() < exercise.tasks.len() {
                <p>{"Students get the statement, the starter, the hints and the public checks. \
                     Hidden checks, references and explanations stay in your file."}</p>
            }
            if !open.is_empty() {
                <p class="banner doubt">
                    {Icon::Warning.html()}
                    {format!("These tasks are for self-study, so their secrets are in the link: {}.", open.join(", "))}
                </p>
            }
            {parcel(app, "Student link", exercise.to_link(), "exercise.json".into(), exercise.to_file())}
            <p class="tag">{"The link opens this copy of the page, so make it at an address that students can reach."}</p>
        </div>
    }
}

/// One thing, as a link and as a file.
fn parcel(app: &App, label: &'static str, fragment: Option<String>, name: String, text: String) -> Html {
    let Some(address) = fragment.map(|fragment| browser::address(Some(&fragment))) else {
        return html! { <p role="alert">{"This is too large to send: the limit is 1 MB."}</p> };
    };
    let (file, copied) = (SourceFile { name, text }, address.clone());
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="formula parcel">
            <input readonly=true aria-label={label} value={address} onfocus={select} />
            <button onclick={on(app, move |_| Coursework::Copy(copied.clone()))}>{Icon::Link.html()}{"Copy the link"}</button>
            <button class="primary" onclick={move |_| browser::download(&file)}>
                {Icon::Download.html()}{"Download the file"}
            </button>
        </div>
    }
}
