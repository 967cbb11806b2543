use super::icon::Icon;
use super::text::prose;
use super::widgets::{file_input, icon_button};
use crate::action::{Action, Dialog, Notice, Purpose};
use crate::app::App;
use yew::prelude::*;

pub fn header(app: &App) -> Html {
    let show = |dialog| app.dispatch.reform(move |_| Action::ShowDialog(Some(dialog)));
    html! {
        <header class="masthead">
            <h1><img src="logo.svg" alt="" width="28" height="28" />{"Tertium"}</h1>
            <p>{"A multi-valued model checker"}</p>
            <nav aria-label="Workspace">
                <button onclick={show(Dialog::Examples)}>{Icon::Book.html()}{"Examples"}</button>
                <label class="button" title="Open a model: .smv, .gc or .xml">
                    {Icon::Folder.html()}{"Open"}
                    {file_input(&app.dispatch, Purpose::Open, "Open a model")}
                </label>
                <button onclick={show(Dialog::YourWork)}>{Icon::Clock.html()}{"Your work"}</button>
                <button class="primary" onclick={app.dispatch.reform(|_| Action::Share)}>
                    {Icon::Link.html()}{"Share"}
                </button>
            </nav>
        </header>
    }
}

pub fn storage_warning(app: &App) -> Html {
    html! {
        if app.library.is_failing() {
            <p class="banner doubt" role="alert">
                {Icon::Warning.html()}
                {"Your work is not being saved: this browser's storage is full or blocked. \
                  Download your text before you leave, or delete something under Your work."}
            </p>
        }
    }
}

pub fn notice(app: &App) -> Html {
    let content = |notice: &Notice| match notice {
        Notice::Done(text) => html! { <>{Icon::Tick.html()}<p>{prose(text)}</p></> },
        Notice::Failed(text) => html! { <>{Icon::Warning.html()}<p role="alert">{prose(text)}</p></> },
        Notice::PutAside(entry) => {
            let title = entry.workspace.title().to_owned();
            let entry = entry.clone();
            html! {
                <>
                    {Icon::Clock.html()}
                    <p>{"Your edits to "}<code>{title}</code>{" are kept under Your work."}</p>
                    <button onclick={app.dispatch.reform(move |_| Action::Resume(entry.clone()))}>{"Go back"}</button>
                </>
            }
        }
    };
    html! {
        <div aria-live="polite">
            if let Some(notice) = &app.notice {
                <div class={classes!("notice", matches!(notice, Notice::Failed(_)).then_some("bad"))}>
                    {content(notice)}
                    {icon_button(Icon::Cross, "Dismiss".into(), app.dispatch.reform(|_| Action::Notify(None)))}
                </div>
            }
        </div>
    }
}
