//! Where a lecturer gives the exercise and the submissions, and sees how far grading is.

use super::class::{ClassView, Step, receive};
use super::table;
use crate::view::icon::Icon;
use crate::view::text::{counted, prose};
use tertium_exercise::NOT_FINAL;
use web_sys::HtmlTextAreaElement;
use yew::html::Scope;
use yew::prelude::*;

pub fn class(class: &ClassView, link: &Scope<ClassView>) -> Html {
    let is_final = class.exercise.as_ref().is_none_or(|it| it.is_final());
    let paste = link.batch_callback(|event: InputEvent| {
        let field: HtmlTextAreaElement = event.target_unchecked_into();
        let text = field.value();
        field.set_value("");
        // Several lines can come as several events, of which the first takes them all.
        (!text.trim().is_empty()).then_some(Step::Paste(text))
    });
    html! {
        <div class="class" data-takes-files="">
            <div class="class-exercise">
                if let Some(exercise) = &class.exercise {
                    <p>
                        <strong>{&exercise.title}</strong>{": "}
                        {format!("{}, {}", counted(exercise.tasks.len(), "task", "tasks"), counted(exercise.max_score() as usize, "point", "points"))}
                    </p>
                    {chooser(link, "Change the exercise", true, false)}
                } else {
                    <p>{prose("First give your `exercise.toml`, which has the hidden checks.")}</p>
                    {chooser(link, "Choose the exercise", true, false)}
                }
            </div>
            if !is_final {
                {warning("doubt", &format!("{NOT_FINAL} Give your `exercise.toml` in its place."))}
            }
            <div class="class-drop">
                <p>{"Drop hand-ins, models, folders or your learning platform’s zip here. They stay on this computer."}</p>
                {chooser(link, "Choose files", false, false)}
                {chooser(link, "Choose a folder", false, true)}
                <textarea rows="1" aria-label="Paste hand-in links" placeholder="Paste hand-in links" oninput={paste} />
            </div>
            {for class.complaints.iter().map(|complaint| warning("bad", complaint))}
            {status(class, link)}
            if let Some(table) = &class.table {
                {table::results(table, class.open_row, &link.callback(Step::Toggle))}
            }
        </div>
    }
}

fn chooser(link: &Scope<ClassView>, label: &'static str, is_exercise: bool, is_folder: bool) -> Html {
    let link = link.clone();
    let onchange = move |event: Event| receive(&link, &event, is_exercise);
    html! {
        <label class="button">
            {label}
            <input type="file" class="unseen" multiple={!is_exercise} webkitdirectory={is_folder} {onchange} />
        </label>
    }
}

fn warning(tone: &'static str, text: &str) -> Html {
    html! { <p class={classes!("class-warning", tone)} role="alert">{Icon::Warning.html()}<span>{prose(text)}</span></p> }
}

fn status(class: &ClassView, link: &Scope<ClassView>) -> Html {
    let (done, all) = (class.rows.len(), class.submissions.len() + class.uploads.len());
    let is_at_work =
        !class.is_cancelled && (!class.uploads.is_empty() || class.exercise.is_some() && done < all);
    let text = match (&class.table, class.uploads.front()) {
        _ if all == 0 => String::new(),
        (Some(table), _) => table::summary(table),
        _ if class.is_cancelled => format!("Cancelled, with {done} of {all} graded."),
        (_, Some(upload)) => format!("Reading {}", upload.path),
        _ if is_at_work => format!("Grading {} of {all}", done + 1),
        _ => format!("{} for the exercise.", counted(all, "submission waits", "submissions wait")),
    };
    // One button, so that it keeps the focus.
    let (label, step): (_, fn(MouseEvent) -> Step) = match () {
        () if is_at_work => ("Cancel", |_| Step::Cancel),
        () => ("Resume", |_| Step::Resume),
    };
    html! {
        <div class="class-status">
            <p aria-live="polite" aria-busy={is_at_work.to_string()}>{text}</p>
            if is_at_work {
                <progress aria-label="Graded" value={done.to_string()} max={all.to_string()} />
            }
            if is_at_work || class.is_cancelled {
                <button onclick={link.callback(step)}>{label}</button>
            }
            if all > 0 && !is_at_work {
                <button onclick={link.callback(|_| Step::Clear)}>{"Clear"}</button>
            }
        </div>
    }
}
