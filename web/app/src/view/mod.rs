//! The page's HTML. Parts are plain functions of the state, and components only where they keep
//! state of their own or are too costly to redraw on every keystroke.

mod dialogs;

mod formulas;
mod header;
mod help;
pub mod icon;
pub mod look;

pub mod problems;

mod settings;

mod tabs;
pub mod text;

pub mod widgets;

use crate::app::App;
use crate::work::FormulaKind;
use crate::{editor, inspect};
use yew::{Html, html};

pub fn page(app: &App) -> Html {
    html! {
        <div class="page">
            {header::header(app)}
            {header::storage_warning(app)}
            <main>
                <section class="model" aria-label="Model">
                    {tabs::tabs(app)}
                    {editor::editor(app)}
                    {problems::problems(app)}
                    {settings::settings(app)}
                </section>
                {inspect::results(app)}
            </main>
            {header::notice(app)}
            {dialogs::dialog(app)}
        </div>
    }
}

/// Where a property is typed.
pub fn ask(app: &App) -> Html {
    html! {
        <div class="ask">
            {formulas::formulas(app, FormulaKind::Property)}
            {help::property_help()}
        </div>
    }
}
