use super::pager::Pager;
use crate::action::{Action, Dispatch};
use crate::diagram::{TraceGraph, TracePage};
use crate::view::text::prose;
use gloo::events::EventListener;
use gloo::utils::window;
use tertium_protocol::{PAGE_LENGTH, PagedTrace, Shared};
use tertium_report::TraceRole;
use web_sys::Element;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dispatch: Dispatch,
    pub trace: Shared<PagedTrace>,
    /// Whether the trace solves a puzzle.
    pub is_solution: bool,
    /// The name of the algebra's greatest value.
    pub top: Option<String>,
}

#[component]
pub fn TraceView(props: &Props) -> Html {
    let trace = &props.trace;
    let node = use_node_ref();
    let width = use_width(&node);
    // Remembered with their trace, so that another trace starts afresh.
    let turned_to = use_state(|| None::<(Shared<PagedTrace>, usize)>);
    let expansion = use_state(|| None::<(Shared<PagedTrace>, usize)>);
    let recall = |memory: &Option<(Shared<PagedTrace>, usize)>| {
        memory.as_ref().filter(|(about, _)| about == trace).map(|(_, number)| *number)
    };
    let (page, expanded) = (recall(&turned_to).unwrap_or(0), recall(&expansion));
    let onturn = {
        let (trace, node) = (trace.clone(), node.clone());
        Callback::from(move |page| {
            turned_to.set(Some((trace.clone(), page)));
            node.cast::<Element>().iter().for_each(Element::scroll_into_view);
        })
    };
    let onexpand = {
        let trace = trace.clone();
        Callback::from(move |state: Option<usize>| expansion.set(state.map(|state| (trace.clone(), state))))
    };
    let title = match trace.role {
        _ if props.is_solution => "Solution",
        TraceRole::Counterexample => "Counterexample",
        TraceRole::Witness => "Witness",
        TraceRole::Simulation => "Simulation",
        TraceRole::DeadEnd => "Path to the dead end",
        TraceRole::UndefinedValue => "Path to the undefined value",
    };
    let pager =
        html! { <Pager noun="States" total={trace.state_count} page_length={PAGE_LENGTH} {page} {onturn} /> };
    html! {
        <figure class="trace" ref={node}>
            <figcaption><h3>{title}</h3><p>{prose(&trace.caption)}</p></figcaption>
            {pager.clone()}
            <div class="canvas">
                <TraceGraph
                    page={TracePage { trace: trace.clone(), page, expanded, width, top: props.top.clone() }}
                    onreveal={props.dispatch.reform(Action::Reveal)}
                    {onexpand}
                />
            </div>
            {pager}
        </figure>
    }
}

/// The element's width in pixels, kept up to date as the window changes.
#[hook]
fn use_width(node: &NodeRef) -> i32 {
    let width = use_state_eq(|| 480);
    let setter = width.setter();
    use_effect_with(node.clone(), move |node| {
        let node = node.clone();
        let measure = move || node.cast::<Element>().iter().for_each(|it| setter.set(it.client_width()));
        measure();
        let listener = EventListener::new(&window(), "resize", move |_| measure());
        || drop(listener)
    });
    *width
}
