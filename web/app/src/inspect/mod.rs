//! The results, and the ways to look into them.

mod explanation;
mod pager;
mod rows;
mod status;
mod trace;

use crate::app::App;
use crate::view;
use yew::{Html, html};

pub fn results(app: &App) -> Html {
    html! {
        <section class="results" aria-label="Results">
            {status::status(app)}
            <div class="results-body">
                {rows::rows(app)}
                {view::ask(app)}
                {explanation::explanation(app)}
            </div>
        </section>
    }
}
