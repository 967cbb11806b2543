use super::{Event, MAX_NODES, StateGraph};
use crate::check::{Desk, Inspect, Pending, Simulate, use_answer};
use crate::diagram::{Arrow, Card, Network, Sketch};
use crate::inspect::scene::Scene;
use crate::inspect::widgets::{
    button, captions, code_input, dead_value_note, mistake, on_submit, progress, valuation,
};
use crate::view::text::counted;
use std::rc::Rc;
use tertium_protocol::{Query, Shared};
use tertium_report::explore::{Discovery, Edge, Exploration, Graph, Node};
use tertium_report::{Scalar, TERMINATED};
use yew::prelude::*;

/// An arrow names no more rules than this.
const MAX_RULES: usize = 2;
const MAX_OFFERED: usize = 500;

pub(super) fn state_graph(view: &StateGraph, context: &Context<StateGraph>) -> Html {
    let link = context.link();
    let colour = link.callback(Event::Colour);
    let pending = match (&view.failure, &view.ticket) {
        (Some(reason), _) => Some(Pending::Failed(reason.clone(), link.callback(|()| Event::Reload))),
        (None, ticket) => ticket.as_ref().map(|_| Pending::Waiting(link.callback(|()| Event::Cancel))),
    };
    html! {
        <div class="state-graph">
            <form
                class="formula"
                onsubmit={on_submit(move |inputs| colour.emit(inputs[0].value().trim().into()))}
            >
                {code_input("Formula to colour by", "A condition or CTL formula")}
                <button>{"Colour"}</button>
            </form>
            if let Some(error) = &view.mistake { {mistake(error)} }
            <Projection
                desk={context.props().desk.clone()}
                chosen={view.projection.clone()}
                ontoggle={link.callback(Event::Project)}
            />
            if let Some(graph) = &view.graph { {drawn(view, context, graph)} }
            {progress(pending.as_ref())}
        </div>
    }
}

fn drawn(view: &StateGraph, context: &Context<StateGraph>, graph: &Shared<Graph>) -> Html {
    let (scene, link) = (&context.props().scene, context.link());
    let watched = if view.mistake.is_none() { view.watched() } else { Vec::new() };
    let selected = view.selected.as_ref().and_then(|state| view.node_of(state));
    let is_whole = graph.nodes.len() < view.limit && graph.nodes.iter().all(|node| !node.has_more);
    let is_concrete = view.projection.is_empty();
    let count = if is_concrete {
        counted(graph.nodes.len(), "state", "states")
    } else {
        counted(graph.nodes.len(), "group of states", "groups of states")
    };
    let sketch = sketch(scene, graph, !watched.is_empty(), is_concrete && scene.tasks.is_some());
    let exported = graph.clone();
    let has_no_value =
        !watched.is_empty() && graph.nodes.iter().all(|node| node.watched.iter().all(Vec::is_empty));
    let dot = Callback::from(move |()| tertium_interchange::graph_to_dot(&exported, &watched));
    let details = |node: &Node| {
        let (state, has_room) = (node.state.clone(), graph.nodes.len() < MAX_NODES);
        let simulate = scene.on(move |_| Inspect::Simulate(Simulate::StartAt(state.clone())));
        html! {
            <div class="card" role="group" aria-label="Selected state">
                {valuation(&node.state, None)}
                if node.state.values().any(Scalar::is_dead) { {dead_value_note()} }
                if is_concrete {
                    <div class="tools">
                        if node.has_more {
                            {button("Add its successors", has_room, link.callback(|_| Event::Grow))}
                        }
                        {button("Simulate from here", true, simulate)}
                    </div>
                }
            </div>
        }
    };
    html! {
        <>
            <div class="tools">
                <p class="extent">
                    if is_whole {
                        {format!("{count}: all that can be reached.")}
                    } else {
                        {format!("{count}. A dashed one may have more successors.")}
                    }
                    if has_no_value { {" The formula has no value in a single state."} }
                </p>
                if !is_whole {
                    {button("Show more", view.limit < MAX_NODES, link.callback(|_| Event::Enlarge))}
                }
            </div>
            <Network
                name="states"
                label="The state graph"
                {sketch}
                {selected}
                onselect={link.callback(Event::Select)}
                dot={Some(dot)}
            />
            if let Some(index) = selected { {details(&graph.nodes[index])} }
        </>
    }
}

pub fn sketch(scene: &Scene, graph: &Graph, is_coloured: bool, marks_deadlock: bool) -> Rc<Sketch> {
    let card = |(index, (node, mut lines)): (usize, (&Node, Vec<String>))| {
        let is_stuck = || !node.has_more && graph.edges.iter().all(|edge| edge.from != index);
        if node.state.contains_key(TERMINATED) {
            lines.retain(|line| !line.starts_with(TERMINATED));
            lines.push("terminated".into());
        } else if marks_deadlock && is_stuck() {
            lines.push("deadlock".into());
        }
        let values = node.watched.first().filter(|values| is_coloured && !values.is_empty());
        let tone = values.map(|values| if let [value] = &values[..] { scene.tone(value) } else { "neutral" });
        let class = classes!(tone, node.has_more.then_some("open"));
        Card { title: values.map(|values| values.join(" or ")), lines, class, is_initial: node.is_initial }
    };
    let arrow = |edge: &Edge| {
        let rules = if edge.rules.len() > MAX_RULES {
            counted(edge.rules.len(), "rule", "rules")
        } else {
            edge.rules.join(", ")
        };
        let label = scene.arrow_label(Some(rules.as_str()).filter(|rules| !rules.is_empty()), &edge.weight);
        Arrow {
            from: edge.from,
            to: edge.to,
            label,
            class: classes!((scene.top() != Some(&edge.weight)).then_some("lesser")),
        }
    };
    let captions = captions(&graph.nodes.iter().map(|node| &node.state).collect::<Vec<_>>());
    Rc::new(Sketch {
        is_sideways: false,
        has_inline_labels: false,
        cards: graph.nodes.iter().zip(captions).enumerate().map(card).collect(),
        arrows: graph.edges.iter().map(arrow).collect(),
    })
}

#[derive(PartialEq, Properties)]
struct ProjectionProps {
    desk: Desk,
    chosen: Vec<String>,
    ontoggle: Callback<String>,
}

#[component]
fn Projection(ProjectionProps { desk, chosen, ontoggle }: &ProjectionProps) -> Html {
    let is_open = use_state(|| false);
    let pending = use_answer(is_open.then(|| (desk, Query::Model(Vec::new(), Exploration::Variables))));
    let variables = match pending.as_ref().and_then(Pending::discovery) {
        Some((Discovery::Variables(variables), _)) => &variables[..],
        _ => &[],
    };
    let offered = variables
        .iter()
        .filter(|variable| !variable.is_input)
        .map(|variable| &variable.name)
        .take(MAX_OFFERED);
    // One that an edit removed can still be unticked.
    let gone = chosen.iter().filter(|name| variables.iter().all(|variable| variable.name != **name));
    let option = |name: &String| {
        let toggled = name.clone();
        html! {
            <label class="switch" key={name.clone()}>
                <input
                    type="checkbox"
                    checked={chosen.contains(name)}
                    onchange={ontoggle.reform(move |_| toggled.clone())}
                />
                <code>{name}</code>
            </label>
        }
    };
    html! {
        <details class="projection">
            <summary onclick={move |_| is_open.set(true)}>
                {"Merge states that agree on chosen variables"}
                if !chosen.is_empty() { {": "}<code>{chosen.join(", ")}</code> }
            </summary>
            <div>{for offered.chain(gone).map(option)}</div>
            {progress(pending.as_ref())}
        </details>
    }
}
