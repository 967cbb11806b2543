//! Walking through the model, a step at a time.

mod choices;
mod random;
mod watches;

use super::scene::Scene;
use super::trace::TraceView;
use super::widgets::{button, dead_value_note, valuation};
use crate::check::{Desk, Inspect, Simulate, Simulation};
use crate::view::text::grouped;
use choices::ChoiceList;
use random::RandomWalk;
use std::rc::Rc;
use tertium_protocol::Shared;
use tertium_report::{Scalar, State};
use watches::Watches;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub desk: Desk,
    pub simulation: Simulation,
}

/// Where the simulation stands, as each of its parts needs to know.
#[derive(Clone, PartialEq, Properties)]
struct Position {
    scene: Rc<Scene>,
    desk: Desk,
    /// Absent until an initial state is chosen.
    state: Option<Shared<State>>,
    watches: Vec<String>,
}

impl Position {
    fn simulate(&self, simulate: Simulate) {
        self.scene.inspect(Inspect::Simulate(simulate));
    }
}

#[component]
pub fn Simulator(Props { scene, desk, simulation }: &Props) -> Html {
    let run = simulation.run.as_ref();
    let states = use_memo(simulation.run.clone(), |run| {
        let state = |index| Some(Shared::from(run.as_ref()?.trace.frame(index)?.state()));
        run.as_ref().map_or((None, None), |run| (run.at.checked_sub(1).and_then(state), state(run.at)))
    });
    let (before, state) = &*states;
    let restart = scene.on(|_| Inspect::Simulate(Simulate::Restart));
    let go_to = scene.on(|index| Inspect::Simulate(Simulate::GoTo(index)));
    let path = html! {
        if let Some(run) = run {
            <TraceView
                scene={scene.clone()}
                trace={run.trace.clone()}
                title="The path so far"
                step={run.at}
                onstep={&go_to}
                follows={false}
            />
        }
    };
    if run.is_some_and(|run| !run.desk.has_same_model(desk)) {
        return html! {
            <>
                <p class="waiting">
                    {"The model has changed since this path was walked."}{button("Start again", true, restart)}
                </p>
                <div class="stale" inert=true>{path}</div>
            </>
        };
    }
    let position = Position {
        scene: scene.clone(),
        desk: desk.clone(),
        state: state.clone(),
        watches: simulation.watches.clone(),
    };
    let (at, length) = run.map_or((0, 0), |run| (run.at, run.trace.state_count));
    html! {
        <div class="simulator">
            <div class="tools">
                <span class="joined">
                    {button("Back", at > 0, go_to.reform(move |_| at.saturating_sub(1)))}
                    {button("Forward", at + 1 < length, go_to.reform(move |_| at + 1))}
                </span>
                {button("Start again", run.is_some(), restart)}
                <RandomWalk ..position.clone() />
            </div>
            if let Some(state) = state {
                <div class="card" role="group" aria-label="Current state">
                    <h3>{"State "}{grouped(at + 1)}</h3>
                    {valuation(state, before.as_deref())}
                    if state.values().any(Scalar::is_dead) { {dead_value_note()} }
                </div>
            }
            <ChoiceList ..position.clone() />
            <Watches ..position />
            {path}
        </div>
    }
}
