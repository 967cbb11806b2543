use super::{open_tab, start_over};
use crate::action::{Action, Dialog, Notice};
use crate::app::App;
use crate::browser;
use crate::view::icon::Icon;
use crate::view::text::counted;
use crate::work::Workspace;
use tertium_report::AlgebraChoice;
use yew::prelude::*;

/// What a frame has in place of the page's header.
pub fn bar(app: &App) -> Html {
    let discard = app.dispatch.reform(|_| {
        let warning = "This cannot be undone.".into();
        Action::Notify(Some(Notice::Offer(warning, "Discard them", Callback::from(|()| start_over()))))
    });
    html! {
        <header class="frame-bar">
            <h1><img src="logo.svg" alt="" width="20" height="20" /><span>{"Tertium"}</span></h1>
            if app.workspace.study.is_none() {
                // The style sheet shows the settings while this is ticked.
                <label class="switch"><input type="checkbox" />{"Settings"}</label>
                <p>{assumptions(&app.workspace)}</p>
            }
            <span class="spacer" />
            if app.library.current().is_some() {
                <button class="link" onclick={discard}>{"Discard edits"}</button>
            }
            <button class="link" onclick={app.dispatch.reform(|_| Action::OpenFullPage)}>
                {"Open in full page"}
            </button>
        </header>
    }
}

/// The settings that change results, which must not be out of sight.
fn assumptions(workspace: &Workspace) -> String {
    let constraints = workspace.fairness.iter().filter(|constraint| constraint.is_on).count();
    let algebra = workspace.algebra.as_ref().map(|algebra| match algebra {
        AlgebraChoice::BuiltIn(name) => format!("algebra {name}"),
        AlgebraChoice::File(file) => format!("algebra {}", file.name),
    });
    let fairness =
        (constraints > 0).then(|| counted(constraints, "fairness constraint", "fairness constraints"));
    let is_ada = workspace.is_ada();
    let fair_tasks = (is_ada && workspace.fair_tasks).then(|| "weak fairness".into());
    let dead_ends = workspace
        .allow_dead_ends
        .then(|| if is_ada { "deadlock allowed" } else { "dead ends allowed" }.into());
    [algebra, fairness, fair_tasks, dead_ends].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub fn broken_link(reason: &str) -> Html {
    html! { <main><p class="banner bad" role="alert">{Icon::Warning.html()}{reason}</p></main> }
}

impl App {
    /// If no tab may be opened, the address is shown.
    pub fn open_full_page(&mut self) {
        if !self.link().is_some_and(|link| open_tab(&browser::address(Some(&link)))) {
            self.dialog = Some(Dialog::Embed);
        }
    }
}
