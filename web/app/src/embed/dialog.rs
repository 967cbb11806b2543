use super::frame_html;
use crate::action::{Action, Notice};
use crate::app::App;
use crate::browser;
use web_sys::HtmlTextAreaElement;
use yew::platform::spawn_local;
use yew::prelude::*;

/// The way from the full page to a frame, or back. Returns its title and content.
pub fn dialog(app: &App) -> (&'static str, Html) {
    let title = if app.frame.is_some() { "Open in full page" } else { "Embed in a page" };
    let content = match app.link().map(|link| browser::address(Some(&link))) {
        Some(address) if app.frame.is_some() => {
            let advice = "This frame may not open a tab. Paste this address into one: it holds your edits.";
            html! { <><p>{advice}</p>{field("Address", address)}</> }
        }
        Some(address) => frame(app, &address),
        None if app.workspace.is_exercise_source() && app.authored().is_none() => {
            html! { <p>{"There is no frame until the exercise can be read without errors."}</p> }
        }
        None => html! { <p role="alert">{"This is too large for a link."}</p> },
    };
    (title, content)
}

fn frame(app: &App, address: &str) -> Html {
    let exercise = app.authored().or(app.workspace.study.as_ref().map(|study| &study.exercise));
    let content = match exercise {
        None => "Its readers see this model and its results, and can edit their own copy.",
        Some(exercise) if exercise.tasks.iter().any(|task| task.self_study) => {
            "It holds the students' copy of the exercise, with the secrets of its self-study tasks, and none of \
             your answers."
        }
        Some(_) => "It holds the students' copy of the exercise, and none of your answers.",
    };
    let text = frame_html(address, exercise.map_or(app.workspace.title(), |exercise| &exercise.title));
    let onclick = on_copy(app, text.clone());
    html! {
        <>
            <p>{"Paste this HTML into course notes or any web page. "}{content}</p>
            {field("HTML", text)}
            <div class="actions"><button class="primary" {onclick}>{"Copy"}</button></div>
        </>
    }
}

fn field(label: &'static str, value: String) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! { <textarea class="to-copy" aria-label={label} readonly=true {value} {onfocus} /> }
}

fn on_copy(app: &App, text: String) -> Callback<MouseEvent> {
    let dispatch = app.dispatch.clone();
    Callback::from(move |_| {
        let (dispatch, text) = (dispatch.clone(), text.clone());
        spawn_local(async move {
            dispatch.emit(Action::Notify(Some(match browser::copy(&text).await {
                true => Notice::Done("Copied.".into()),
                false => {
                    Notice::Failed("The browser did not let the page copy. Copy it from the field.".into())
                }
            })));
        });
    })
}
