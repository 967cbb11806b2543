//! The traces of the selected row, whole or reduced.

use super::explanation::About;
use super::scene::Scene;
use super::trace::TraceView;
use super::widgets::progress;
use crate::check::{Inspect, Pending, use_answer};
use std::rc::Rc;
use tertium_protocol::{Answer, PagedTrace, Query, Shared};
use tertium_report::{Question, TraceRole};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub traces: Vec<Shared<PagedTrace>>,
    pub step: Option<usize>,
    pub is_fresh: bool,
    /// The property that they are about.
    #[prop_or_default]
    pub formula: String,
    /// Present if the traces can be reduced.
    #[prop_or_default]
    pub about: Option<About>,
}

pub fn title(trace: &PagedTrace, is_solution: bool) -> &'static str {
    match trace.role {
        _ if is_solution => "Solution",
        TraceRole::Counterexample => "Counterexample",
        TraceRole::Witness => "Witness",
        TraceRole::Simulation => "Simulation",
        TraceRole::DeadEnd => "Path to the dead end",
        TraceRole::UndefinedValue => "Path to the undefined value",
    }
}

#[component]
pub fn Evidence(Props { scene, traces, step, is_fresh, formula, about }: &Props) -> Html {
    let is_reduced = use_state(|| false);
    let asking = about.as_ref().filter(|_| *is_reduced);
    let pending =
        use_answer(asking.map(|about| (&about.desk, Query::Property(about.index, Question::Reduced))));
    let reduced = match pending.as_ref().and_then(Pending::answer) {
        Some(Answer::Reduced(reduced)) => &reduced[..],
        _ => &[],
    };
    let view = |(index, own): (usize, &Shared<PagedTrace>)| {
        let (is_first, toggle) = (index == 0, is_reduced.clone());
        let [full, trace] = reduced.get(index).cloned().unwrap_or_else(|| [own.clone(), own.clone()]);
        let onstep = (is_first && full.is_same_path(own)).then(|| scene.on(Inspect::Step));
        html! {
            <TraceView
                scene={scene.clone()}
                {trace}
                // The tab or the heading above names the first.
                title={(!is_first).then(|| title(own, false))}
                full={is_fresh.then_some(full)}
                step={*step}
                formula={formula.clone()}
                {onstep}
            >
                if is_first && about.is_some() {
                    <label
                        class="switch"
                        title="Show only what the property mentions, and fold the other steps"
                    >
                        <input type="checkbox" checked={*is_reduced} onchange={move |_| toggle.set(!*toggle)} />
                        {"Only what matters"}
                    </label>
                }
            </TraceView>
        }
    };
    html! { <>{progress(pending.as_ref())}<div>{for traces.iter().enumerate().map(view)}</div></> }
}
