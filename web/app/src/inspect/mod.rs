//! The results, and the ways to look into them.

mod audit;
mod automata;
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
mod translation;
mod vacuity;
pub mod widgets;

pub use graph::sketch;
pub use held::after_verdicts;
pub use scene::Scene;
pub use trace::TraceView;

use crate::app::App;
use crate::check::{Inspect, View};
use crate::coursework::sheet;
use crate::view;
use automata::Automata;
use graph::StateGraph;
use model::ModelFacts;
use simulator::Simulator;
use std::rc::Rc;
use yew::{Html, classes, html};

const VIEWS: [(View, &str); 6] = [
    (View::Exercise, "Exercise"),
    (View::Properties, "Properties"),
    (View::Automata, "Automata"),
    (View::Simulator, "Simulator"),
    (View::StateGraph, "State graph"),
    (View::Model, "Model facts"),
];

pub fn results(app: &App) -> Html {
    let scene = Scene::new(app);
    let study = app.workspace.study.as_ref();
    let applies = |(view, _): &(View, &str)| match view {
        View::Exercise => study.is_some(),
        View::Automata => app.results.tasks.is_some(),
        _ => true,
    };
    let views: Vec<_> = VIEWS.into_iter().filter(applies).collect();
    let names: Vec<_> = views.iter().map(|(_, name)| *name).collect();
    let study = study.filter(|_| app.results.view == View::Exercise);
    let shown = views.iter().position(|(view, _)| *view == app.results.view).unwrap_or(0);
    let onselect = scene.on(move |index: usize| Inspect::Show(views[index].0));
    html! {
        <section class="results" aria-label="Results">
            {study.map_or_else(|| status::status(app), |study| sheet::status(app, study))}
            {widgets::tabs("views", "Views", &names, shown, onselect)}
            <div class="results-body">
                if let Some(study) = study {
                    {sheet::sheet(app, study, &scene)}
                } else if app.results.view == View::Properties {
                    {audit::summary(&app.results)}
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

/// The views that are about the model, and need no result. That of an exercise is the simulator.
pub fn exploration(app: &App, scene: Rc<Scene>) -> Html {
    let results = &app.results;
    let Some(desk) = results.desk.clone() else { return Html::default() };
    // The automata of a program that can no longer be read are those from before.
    let is_stale =
        !results.is_current || results.view == View::Automata && results.overview.item.algebra.is_none();
    html! {
        <div class={classes!("exploration", is_stale.then_some("stale"))} inert={is_stale}>
            {match results.view {
                View::Simulator | View::Exercise => html! {
                    <Simulator {scene} {desk} simulation={results.simulation.clone()} />
                },
                View::Automata => html! {
                    if let Some(tasks) = results.tasks.clone() {
                        <Automata
                            {scene}
                            {tasks}
                            task={results.task.clone()}
                            walk={results.walk().map(|(trace, at)| (trace.clone(), at))}
                            is_simulated={results.follows_simulator}
                        />
                    }
                },
                View::StateGraph => html! { <StateGraph {scene} {desk} /> },
                View::Model | View::Properties => html! { <ModelFacts {scene} {desk} /> },
            }}
        </div>
    }
}
