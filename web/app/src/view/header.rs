use super::icon::Icon;
use super::text::prose;
use super::widgets::{file_input, icon_button};
use crate::action::{Action, Dialog, Notice, Purpose};
use crate::app::App;
use crate::work::Theme;
use yew::prelude::*;

pub fn header(app: &App) -> Html {
    let show = |dialog| app.dispatch.reform(move |_| Action::ShowDialog(Some(dialog)));
    html! {
        <header class="masthead">
            <h1><img src="logo.svg" alt="" width="28" height="28" />{"Tertium"}</h1>
            {whereabouts(app)}
            <div class="tools">
                {icon_button(Icon::Question, "Reference".into(), show(Dialog::Reference))}
                {icon_button(Icon::Keyboard, "Keyboard shortcuts".into(), show(Dialog::Shortcuts))}
                {theme_switch(app)}
            </div>
            <nav aria-label="Workspace">
                <button onclick={show(Dialog::Examples)}>{Icon::Book.html()}{"Examples"}</button>
                <label class="button" title="Open a model (.smv, .gc, .xml, .tla with its .cfg, or .adb with its .query), an exercise or a hand-in">
                    {Icon::Folder.html()}{"Open"}
                    {file_input(&app.dispatch, Purpose::Open, "Open a model")}
                </label>
                <button onclick={show(Dialog::YourWork)}>{Icon::Clock.html()}{"Your work"}</button>
                <button class="primary" onclick={app.dispatch.reform(|_| Action::Share)}>
                    {Icon::Link.html()}{"Share"}
                </button>
                {icon_button(Icon::Code, "Embed in a page".into(), show(Dialog::Embed))}
            </nav>
        </header>
    }
}

fn whereabouts(app: &App) -> Html {
    let entry = app.library.current().filter(|_| app.authoring.source.is_none());
    let Some(entry) = entry else { return html! { <p>{"A multi-valued model checker"}</p> } };
    let state = if app.library.has_unsaved_work() { " · not saved" } else { " · saved in this browser" };
    html! { <p><strong>{&entry.name}</strong>{state}</p> }
}

/// Goes first to the theme that the system does not have, so that the first click always shows.
fn theme_switch(app: &App) -> Html {
    let dark_query = gloo::utils::window().match_media("(prefers-color-scheme: dark)");
    let is_system_dark = dark_query.ok().flatten().is_some_and(|query| query.matches());
    let (opposite, same) =
        if is_system_dark { (Theme::Light, Theme::Dark) } else { (Theme::Dark, Theme::Light) };
    let theme = app.preferences.theme;
    let next = match theme {
        Theme::System => opposite,
        _ if theme == opposite => same,
        _ => Theme::System,
    };
    let icon = match theme {
        Theme::System => Icon::Half,
        Theme::Light => Icon::Sun,
        Theme::Dark => Icon::Moon,
    };
    let preferences = app.preferences.with_theme(next);
    icon_button(
        icon,
        format!("Theme: {}", theme.name()),
        app.dispatch.reform(move |_| Action::Prefer(preferences)),
    )
}

pub fn storage_warning(app: &App) -> Html {
    html! {
        if app.library.is_failing() {
            <p class="banner doubt" role="alert">
                {Icon::Warning.html()}
                {"Your work is not being saved: this browser's storage is full or blocked. \
                  Under Your work, export it before you leave, or delete something."}
            </p>
        }
    }
}

pub fn notice(app: &App) -> Html {
    let content = |notice: &Notice| match notice {
        Notice::Done(text) => html! { <>{Icon::Tick.html()}<p>{prose(text)}</p></> },
        Notice::Remark(text) => html! { <>{Icon::Info.html()}<p>{*text}</p></> },
        Notice::Failed(text) => html! { <>{Icon::Warning.html()}<p role="alert">{prose(text)}</p></> },
        Notice::Offer(text, label, accept) => html! {
            <>{Icon::Info.html()}<p>{prose(text)}</p><button onclick={accept.reform(drop)}>{*label}</button></>
        },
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
