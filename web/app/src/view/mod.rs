//! The page's HTML. Parts are plain functions of the state, and components only where they keep
//! state of their own or are too costly to redraw on every keystroke.

mod dialogs;
pub mod formulas;
mod gallery;
mod header;
mod help;
pub mod icon;
pub mod look;
mod picker;
mod predicates;
pub mod problems;
mod settings;
mod splitter;
mod tabs;
pub mod text;
pub mod tour;
pub mod widgets;
mod your_work;

use crate::action::{Action, Dialog};
use crate::app::App;
use crate::coursework::{author, sheet};
use crate::embed::{self, Frame};
use crate::work::FormulaKind;
use crate::{editor, inspect};
use yew::{Html, html};

pub fn page(app: &App) -> Html {
    if let Some(Frame::Broken(reason)) = &app.frame {
        return embed::broken_link(reason);
    }
    html! {
        <div class="page" data-tour={tour::stop(app).map(|stop| stop.subject)}>
            if app.frame.is_some() { {embed::bar(app)} } else { {header::header(app)} }
            {header::storage_warning(app)}
            {tour::tour(app)}
            {author::preview_banner(app)}
            {panes(app)}
            {app.dialog.map_or_else(|| header::notice(app), |dialog| dialogs::dialog(app, dialog))}
        </div>
    }
}

fn panes(app: &App) -> Html {
    html! {
        <main>
            <section class="model" aria-label="Model" inert={app.results.hurry.is_some()}>
                {inspect::after_verdicts(app, model(app))}
            </section>
            {splitter::splitter(app)}
            {if app.workspace.is_exercise_source() { author::view(app) } else { inspect::results(app) }}
        </main>
    }
}

fn model(app: &App) -> Html {
    let footer = match &app.workspace.study {
        Some(study) => sheet::model_note(app, study),
        None if app.workspace.is_exercise_source() => Html::default(),
        None => settings::settings(app),
    };
    html! { <>{tabs::tabs(app)}{editor::editor(app)}{problems::problems(app)}{footer}</> }
}

/// Where a property is typed.
pub fn ask(app: &App) -> Html {
    html! {
        <div class="ask">
            {formulas::formulas(app, FormulaKind::Property)}
            {predicates::predicates(app)}
            <div class="aids">
                {help::property_help(&app.dispatch)}
                <button class="link" onclick={app.dispatch.reform(|_| Action::ShowDialog(Some(Dialog::Patterns)))}>
                    {"Use a pattern"}
                </button>
            </div>
        </div>
    }
}
