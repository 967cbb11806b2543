//! One trace, in one of three forms, a page at a time.

mod lanes;
mod table;

use super::pager::Pager;
use super::scene::Scene;
use super::widgets::{bring_into_view, button, dead_value_note, find, tabs};
use crate::action::Action;
use crate::check::{Inspect, Simulate};
use crate::diagram::export::{self, Export};
use crate::diagram::{Cast, TraceGraph, TracePage};
use crate::view::text::{counted, grouped, prose};
use gloo::events::EventListener;
use gloo::utils::{document, window};
use std::rc::Rc;
use tertium_interchange::{trace_to_csv, trace_to_dot, trace_to_itf};
use tertium_protocol::{Frame, PAGE_LENGTH, PagedTrace, Shared};
use tertium_report::{Step, Trace};
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Graph,
    Table,
    Lanes,
}

const FORMS: [(Form, &str); 3] = [(Form::Graph, "Graph"), (Form::Table, "Table"), (Form::Lanes, "Lanes")];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub trace: Shared<PagedTrace>,
    #[prop_or_default]
    pub title: Option<&'static str>,
    /// The trace before any reduction, if the simulator may start from it.
    #[prop_or_default]
    pub full: Option<Shared<PagedTrace>>,
    /// The selected state, by its place in the full trace. Without `onstep`, the view keeps its own.
    #[prop_or_default]
    pub step: Option<usize>,
    #[prop_or_default]
    pub onstep: Option<Callback<usize>>,
    #[prop_or_default]
    pub point_of_no_return: Option<usize>,
    /// Whether the page scrolls to the selected state even if the trace does not have the focus.
    #[prop_or(true)]
    pub follows: bool,
    /// The property that the trace is about, if any.
    #[prop_or_default]
    pub formula: String,
    /// More tools.
    #[prop_or_default]
    pub children: Html,
}

/// What each form draws.
struct Sheet<'a> {
    scene: &'a Scene,
    trace: &'a PagedTrace,
    page: usize,
    selected: Option<usize>,
    onselect: &'a Callback<usize>,
    point_of_no_return: Option<usize>,
}

#[component]
pub fn TraceView(props: &Props) -> Html {
    let Props { scene, trace, point_of_no_return, .. } = props;
    let node = use_node_ref();
    let width = use_width(&node);
    let chosen_form = use_state(|| None);
    let (own_step, set_own_step) = use_note(trace);
    let (expanded, onexpand) = use_note(trace);
    let step = if props.onstep.is_some() { props.step } else { own_step };
    let selected = step.filter(|step| *step < trace.full_count).map(|step| trace.index_at(step));
    let page = selected.or(*point_of_no_return).unwrap_or(0) / PAGE_LENGTH;
    use_scrolling(&node, selected, props.follows);
    let frames = if scene.tasks.is_some() { trace.frames(page) } else { Vec::new() };
    let cast = cast(props, &frames);
    let form = chosen_form.unwrap_or(if cast.is_some() { Form::Lanes } else { Form::Graph });
    let is_drawn = form == Form::Graph || form == Form::Lanes && cast.is_some();
    let shows_dead_values =
        form != Form::Lanes && frames.iter().flat_map(|frame| &frame.variables).any(|it| it.value.is_dead());

    let onselect = {
        let (scene, trace, onstep) = (scene.clone(), trace.clone(), props.onstep.clone());
        Callback::from(move |index| match &onstep {
            Some(onstep) => onstep.emit(trace.position(index)),
            None => {
                set_own_step.emit(Some(trace.position(index)));
                scene.inspect(Inspect::Light(trace.frame(index).and_then(|frame| frame.step?.location)));
            }
        })
    };
    let previous = selected.and_then(|index| index.checked_sub(1));
    let next = selected.map_or(Some(0), |index| trace.successor(index));
    let sheet =
        Sheet { scene, trace, page, selected, onselect: &onselect, point_of_no_return: *point_of_no_return };
    let content = match form {
        Form::Table => table::table(&sheet),
        Form::Lanes if !is_drawn => lanes::lanes(&sheet),
        Form::Graph | Form::Lanes => {
            let cast = cast.filter(|_| form == Form::Lanes);
            let (top, point_of_no_return) = (scene.top().map(String::from), *point_of_no_return);
            let page =
                TracePage { trace: trace.clone(), page, expanded, width, top, point_of_no_return, cast };
            html! {
                <TraceGraph
                    {page}
                    {selected}
                    onselect={&onselect}
                    onreveal={scene.dispatch.reform(Action::Reveal)}
                    {onexpand}
                />
            }
        }
    };
    let stepper = |label: &'static str, sign: &'static str, target: Option<usize>| {
        let onclick = target.map(|target| onselect.reform(move |_| target));
        html! {
            <button aria-label={label} title={label} aria-disabled={target.is_none().to_string()} {onclick}>
                {sign}
            </button>
        }
    };
    let simulate = props.full.clone().zip(selected).map(|(full, index)| {
        let position = trace.position(index);
        scene.on(move |_| Inspect::Simulate(Simulate::Follow(full.clone(), position)))
    });
    let onturn = onselect.reform(|page| page * PAGE_LENGTH);
    let pager =
        html! { <Pager noun="States" total={trace.state_count} page_length={PAGE_LENGTH} {page} {onturn} /> };
    let unshown_end = if trace.loop_start.is_some() { 0 } else { trace.folded_after(trace.state_count - 1) };
    let setter = chosen_form.setter();
    let onform = Callback::from(move |to: usize| setter.set(Some(FORMS[to].0)));
    let exports = exports(trace, is_drawn.then_some(&node));
    html! {
        <figure class="trace" ref={node}>
            <figcaption>
                if let Some(title) = props.title { <h3>{title}</h3> }
                <p>{prose(&trace.caption)}</p>
            </figcaption>
            <div class="tools">
                {tabs("joined", "Form of the path", &FORMS.map(|(_, name)| name), form as usize, onform)}
                <span class="joined">
                    {stepper("Previous state", "↑", previous)}{stepper("Next state", "↓", next)}
                </span>
                {props.children.clone()}
                if let Some(onclick) = simulate { {button("Simulate from here", true, onclick)} }
                {export::menu("trace", exports)}
            </div>
            {pager.clone()}
            <div
                class="canvas"
                tabindex="0"
                role="group"
                aria-label="The path. The up and down keys step through it."
                onkeydown={keys(trace, selected, [previous, next], onselect)}
            >
                {content}
            </div>
            if shows_dead_values { {dead_value_note()} }
            if unshown_end > 0 {
                <p class="intro">
                    {"The last "}{counted(unshown_end, "step changes", "steps change")}
                    {" nothing that is shown."}
                </p>
            }
            <p class="unseen" aria-live="polite">
                {selected.map(|index| format!("State {}", grouped(trace.position(index) + 1)))}
            </p>
            {pager}
        </figure>
    }
}

/// For a trace of the Ada program. It shows the predicates that its property names, or else all.
fn cast(Props { scene, formula, .. }: &Props, frames: &[Frame]) -> Option<Cast> {
    let tasks = scene.tasks.clone()?;
    // A saved run, or a result from before a paste, can be about another model.
    let program = &tasks.automata[0].places.first()?.location.file;
    let is_own = |step: &Step| step.stays || step.location.iter().any(|it| it.file == *program);
    if !frames.iter().flat_map(|frame| &frame.step).all(is_own) {
        return None;
    }
    let words = || formula.split(|it: char| !it.is_alphanumeric() && it != '_');
    let is_named = |name: &String| words().any(|word| word.eq_ignore_ascii_case(name));
    let mut predicates = tasks.predicates.clone();
    if predicates.iter().any(is_named) {
        predicates.retain(is_named);
    }
    Some(Cast { tasks, predicates })
}

fn keys(
    trace: &PagedTrace,
    selected: Option<usize>,
    [previous, next]: [Option<usize>; 2],
    onselect: Callback<usize>,
) -> Callback<KeyboardEvent> {
    let (here, last) = (selected.unwrap_or(0), trace.state_count - 1);
    Callback::from(move |event: KeyboardEvent| {
        let target = match event.key().as_str() {
            "ArrowUp" => previous,
            "ArrowDown" => next,
            "PageUp" => Some(here.saturating_sub(PAGE_LENGTH)),
            "PageDown" => Some(last.min(here + PAGE_LENGTH)),
            "Home" => Some(0),
            "End" => Some(last),
            _ => None,
        };
        if let Some(target) = target {
            event.prevent_default();
            onselect.emit(target);
        }
    })
}

fn exports(trace: &Shared<PagedTrace>, drawn_in: Option<&NodeRef>) -> Vec<Export> {
    let export = |format, write: fn(&Trace) -> String| {
        let trace = trace.clone();
        Export::new(format, move || write(&trace.whole()))
    };
    let texts = [export("DOT", trace_to_dot), export("CSV", trace_to_csv), export("ITF", trace_to_itf)];
    drawn_in.map(Export::svg).into_iter().chain(texts).collect()
}

impl Sheet<'_> {
    /// A row of a table, which selects its state.
    fn row(&self, index: usize, cells: Html) -> Html {
        let is_selected = self.selected == Some(index);
        let is_in_loop = self.trace.loop_start.is_some_and(|start| index >= start);
        html! {
            <tr
                class={classes!(is_selected.then_some("selected"), is_in_loop.then_some("looping"))}
                aria-current={is_selected.then_some("step")}
                onclick={self.onselect.reform(move |_| index)}
            >
                {cells}
            </tr>
        }
    }

    fn number(&self, index: usize) -> usize {
        self.trace.position(index) + 1
    }
}

/// A number that is remembered with its trace, so that another trace starts afresh.
#[hook]
fn use_note(trace: &Shared<PagedTrace>) -> (Option<usize>, Callback<Option<usize>>) {
    let memory = use_state(|| None::<(Shared<PagedTrace>, usize)>);
    let number = memory.as_ref().filter(|(about, _)| about == trace).map(|(_, number)| *number);
    let trace = trace.clone();
    (number, Callback::from(move |number: Option<usize>| memory.set(number.map(|it| (trace.clone(), it)))))
}

/// Keeps the selected state in view, but never moves the page under someone who is typing.
#[hook]
fn use_scrolling(node: &NodeRef, selected: Option<usize>, follows: bool) {
    let node = node.clone();
    use_effect_with(selected, move |selected| {
        let is_typing =
            document().active_element().is_some_and(|it| it.matches(".model *, .ask *") == Ok(true));
        if selected.is_some() && !is_typing && (follows || find(&node, ".canvas:focus").is_some()) {
            find(&node, "[aria-current]").iter().for_each(bring_into_view);
        }
    });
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
