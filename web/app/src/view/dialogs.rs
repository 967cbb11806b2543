use super::icon::Icon;
use super::text::counted;
use super::widgets::icon_button;
use crate::action::{Action, Dialog, Dispatch};
use crate::app::App;
use crate::work::Entry;
use crate::work::examples::{EXAMPLES, Example, TEMPLATES};
use js_sys::Date;
use wasm_bindgen::JsValue;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

pub fn dialog(app: &App) -> Html {
    let (title, content) = match app.dialog {
        None => return Html::default(),
        Some(Dialog::Examples) => ("Examples", examples(&app.dispatch)),
        Some(Dialog::YourWork) => ("Your work", your_work(app)),
    };
    html! { <Modal {title} onclose={app.dispatch.reform(|()| Action::ShowDialog(None))}>{content}</Modal> }
}

fn examples(dispatch: &Dispatch) -> Html {
    let card = |example: &'static Example| {
        html! {
            <button class="card" onclick={dispatch.reform(|_| Action::Open(example.workspace()))}>
                <strong>{example.title}</strong>
                <span>{example.lesson}</span>
                <code>{example.file}</code>
            </button>
        }
    };
    html! {
        <>
            <div class="cards">{for EXAMPLES.iter().map(card)}</div>
            <h3>{"Start your own"}</h3>
            <div class="cards">{for TEMPLATES.iter().map(card)}</div>
        </>
    }
}

fn your_work(app: &App) -> Html {
    let entries = app.library.entries();
    let introduction = if entries.is_empty() {
        "Nothing here yet. Every model that you edit is saved here as you type."
    } else {
        "Every model that you edit is saved here as you type, in this browser only."
    };
    html! {
        <>
            <p>{introduction}</p>
            <ul class="entries">{for entries.into_iter().map(|entry| entry_item(app, entry))}</ul>
        </>
    }
}

fn entry_item(app: &App, entry: Entry) -> Html {
    let title = entry.workspace.title().to_owned();
    let lines = entry.workspace.files.iter().map(|file| file.text.lines().count()).sum();
    let time = Date::new(&(entry.saved_at as f64).into()).to_locale_string("default", &JsValue::UNDEFINED);
    let details = format!("{} · edited {}", counted(lines, "line", "lines"), String::from(time));
    let is_open = app.library.is_current(&entry.key);
    let (key, question) = (entry.key.clone(), format!("Delete your edits to {title} for good?"));
    let dispatch = app.dispatch.clone();
    let delete = Callback::from(move |_| {
        if gloo::dialogs::confirm(&question) {
            dispatch.emit(Action::Delete(key.clone()));
        }
    });
    let onclick = app
        .dispatch
        .reform(move |_| if is_open { Action::ShowDialog(None) } else { Action::Resume(entry.clone()) });
    html! {
        <li>
            <button class="card" {onclick}><strong>{&title}</strong><span>{details}</span></button>
            if is_open {
                <span class="tag">{"open now"}</span>
            } else {
                {icon_button(Icon::Cross, format!("Delete {title}"), delete)}
            }
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct ModalProps {
    title: &'static str,
    onclose: Callback<()>,
    children: Html,
}

#[component]
fn Modal(props: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| drop(node.cast::<HtmlDialogElement>().map(|it| it.show_modal())));
    // Closing the element, rather than just removing it, gives the focus back to where it was.
    let close = {
        let node = node.clone();
        Callback::from(move |_| node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close))
    };
    html! {
        <dialog ref={node} closedby="any" aria-label={props.title} onclose={props.onclose.reform(drop)}>
            <header><h2>{props.title}</h2>{icon_button(Icon::Cross, "Close".into(), close)}</header>
            {props.children.clone()}
        </dialog>
    }
}
