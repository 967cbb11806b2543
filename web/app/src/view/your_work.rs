use super::icon::Icon;
use super::text::counted;
use super::widgets::{file_input, icon_button};
use crate::action::{Action, Manage, Purpose};
use crate::app::App;
use crate::work::Entry;
use gloo::dialogs::{confirm, prompt};
use js_sys::Date;
use wasm_bindgen::JsValue;
use yew::prelude::*;

pub fn your_work(app: &App) -> Html {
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
            <div class="actions">
                if app.library.current().is_none() {
                    <button onclick={app.dispatch.reform(|_| Action::Manage(Manage::Keep))}>
                        {Icon::Plus.html()}{"Keep the open model"}
                    </button>
                }
                <span class="spacer" />
                <label class="button" title="Adds the workspaces of an exported file to these">
                    {Icon::Folder.html()}{"Import"}
                    {file_input(&app.dispatch, Purpose::Backup, "Import")}
                </label>
                <button
                    title="Downloads all workspaces and your preferences as one file"
                    onclick={app.dispatch.reform(|_| Action::Manage(Manage::Export))}
                >
                    {Icon::Download.html()}{"Export all"}
                </button>
            </div>
        </>
    }
}

fn entry_item(app: &App, entry: Entry) -> Html {
    let lines = entry.workspace.files.iter().map(|file| file.text.lines().count()).sum();
    let time = Date::new(&(entry.saved_at as f64).into()).to_locale_string("default", &JsValue::UNDEFINED);
    let size = match &entry.workspace.study {
        Some(study) => format!("Exercise with {}", counted(study.exercise.tasks.len(), "task", "tasks")),
        None => counted(lines, "line", "lines"),
    };
    let details = format!("{size} · edited {}", String::from(time));
    let is_open = app.library.is_current(&entry.key);
    let tool = |icon, verb: &str, manage: fn(&Entry) -> Option<Manage>| {
        let (dispatch, subject) = (app.dispatch.clone(), entry.clone());
        let onclick = move |_| manage(&subject).into_iter().for_each(|it| dispatch.emit(Action::Manage(it)));
        icon_button(icon, format!("{verb} {}", entry.name), onclick.into())
    };
    let opened = entry.clone();
    let onclick = app.dispatch.reform(move |_| {
        if is_open { Action::ShowDialog(None) } else { Action::Manage(Manage::Resume(opened.clone())) }
    });
    html! {
        <li key={&*entry.key}>
            <button class="card" aria-current={is_open.to_string()} {onclick}>
                <strong>{&entry.name}</strong>
                <span>if is_open { {"Open now · "} }{details}</span>
            </button>
            {tool(Icon::Pencil, "Rename", rename)}
            {tool(Icon::Copy, "Duplicate", |entry| Some(Manage::Duplicate(entry.clone())))}
            {tool(Icon::Cross, "Delete", delete)}
        </li>
    }
}

fn rename(entry: &Entry) -> Option<Manage> {
    prompt("A new name for this workspace:", Some(&entry.name))
        .map(|name| Manage::Rename(entry.key.clone(), name))
}

fn delete(entry: &Entry) -> Option<Manage> {
    confirm(&format!("Delete {} for good?", entry.name)).then(|| Manage::Delete(entry.key.clone()))
}
