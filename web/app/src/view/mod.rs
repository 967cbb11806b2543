//! The page's HTML. Parts are plain functions of the state, and components only where they keep
//! state of their own or are too costly to redraw on every keystroke.

mod dialogs;
mod editor;
mod explanation;
mod formulas;
mod header;
mod help;
mod icon;
mod look;
mod pager;
mod problems;
mod rows;
mod settings;
mod status;
mod tabs;
mod text;
mod trace;
mod widgets;

use crate::app::App;
use crate::work::FormulaKind;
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
                <section class="results" aria-label="Results">
                    {status::status(app)}
                    <div class="results-body">
                        {rows::rows(app)}
                        <div class="ask">
                            {formulas::formulas(app, FormulaKind::Property)}
                            {help::property_help()}
                        </div>
                        {explanation::explanation(app)}
                    </div>
                </section>
            </main>
            {header::notice(app)}
            {dialogs::dialog(app)}
        </div>
    }
}
