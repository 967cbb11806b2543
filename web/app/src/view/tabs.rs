use super::icon::Icon;
use super::widgets::{file_icon, icon_button};
use crate::action::{Action, Purpose};
use crate::app::App;
use crate::work::{Change, language_of};
use tertium_report::{Language, SourceFile};
use yew::prelude::*;

pub fn tabs(app: &App) -> Html {
    let language = app.workspace.files.iter().find_map(language_of).filter(|it| it.combines_files());
    let companion = app.workspace.missing_companion().map(|name| {
        let start = app.dispatch.reform(|_| Action::ShowCompanion);
        html! { <button class="link" title="It says what to check" onclick={start}>{"Start "}{name}</button> }
    });
    let download = app.dispatch.reform(|_| Action::DownloadTab);
    html! {
        <div class="tab-bar">
            <ul aria-label="Files">{for app.workspace.tabs().enumerate().map(|(index, file)| tab(app, index, file))}</ul>
            {companion}
            if let Some(language) = language.filter(|_| app.workspace.study.is_none()) {
                {file_icon(&app.dispatch, Icon::Plus, Purpose::AddToModel, if language == Language::Smv { "Add SMV files to this model" } else { "Add files to this model" })}
            }
            <span class="spacer" />
            {icon_button(Icon::Download, "Download this file".into(), download)}
        </div>
    }
}

fn tab(app: &App, index: usize, file: &SourceFile) -> Html {
    let close = app.dispatch.reform(move |_| Action::Change(Change::CloseTab(index)));
    let is_shown = index == app.tab;
    html! {
        <li class={classes!(is_shown.then_some("shown"))}>
            <button aria-current={is_shown.to_string()} onclick={app.dispatch.reform(move |_| Action::ShowTab(index))}>
                {&file.name}
            </button>
            if app.workspace.can_close(index) {
                {icon_button(Icon::Cross, format!("Remove {} from the model", file.name), close)}
            }
        </li>
    }
}
