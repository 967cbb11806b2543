//! The results, and the ways to look into them.

mod causes;
mod evidence;
mod explanation;
mod graph;
mod held;
mod model;
mod pager;
mod proof;
mod rows;
mod scene;
mod simulator;
mod solutions;
mod status;
mod trace;
mod vacuity;
mod widgets;

pub use held::after_verdicts;

use crate::app::App;
use crate::check::{Inspect, View};
use crate::view;
use graph::StateGraph;
use model::ModelFacts;
use scene::Scene;
use simulator::Simulator;
use std::rc::Rc;
use yew::{Html, classes, html};

const VIEWS: [(View, &str); 4] = [
    (View::Properties, "Properties"),
    (View::Simulator, "Simulator"),
    (View::StateGraph, "State graph"),
    (View::Model, "Model facts"),
];

pub fn results(app: &App) -> Html {
    let scene = Scene::new(app);
    let shown = VIEWS.iter().position(|(view, _)| *view == app.results.view).unwrap_or(0);
    let onselect = scene.on(|index: usize| Inspect::Show(VIEWS[index].0));
    html! {
        <section class="results" aria-label="Results">
            {status::status(app)}
            {widgets::tabs("views", "Views", &VIEWS.map(|(_, name)| name), shown, onselect)}
            <div class="results-body">
                if app.results.view == View::Properties {
                    {rows::rows(app)}
                    {view::ask(app)}
                    if app.results.hurry.is_none() { {explanation::explanation(app, &scene)} }
                } else {
                    {exploration(app, scene)}
                }
            </div>
        </section>
    }
}

/// The views that are about the model, and need no result.
fn exploration(app: &App, scene: Rc<Scene>) -> Html {
    let results = &app.results;
    let Some(desk) = results.desk.clone() else { return Html::default() };
    let is_stale = !results.is_current;
    html! {
        <div class={classes!("exploration", is_stale.then_some("stale"))} inert={is_stale}>
            {match results.view {
                View::Simulator => html! {
                    <Simulator {scene} {desk} simulation={results.simulation.clone()} />
                },
                View::StateGraph => html! { <StateGraph {scene} {desk} /> },
                View::Model | View::Properties => html! { <ModelFacts {scene} {desk} /> },
            }}
        </div>
    }
}
