//! The automaton of each task of an Ada program.

use super::pager::Pager;
use super::scene::Scene;
use super::widgets::button;
use crate::check::{Inspect, Simulate, Tasks};
use crate::diagram::{Arrow, Card, Network, Sketch, wrap};
use crate::view::text::{counted, grouped};
use crate::view::widgets::value_of;
use std::rc::Rc;
use tertium_protocol::{PagedTrace, Shared};
use tertium_report::Automaton;
use yew::prelude::*;

/// More take too long to lay out, and are too small to read.
const PLACES_PER_PAGE: usize = 100;
const LABEL_WIDTH: i32 = 200;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub tasks: Shared<Tasks>,
    /// The path that was last looked at, and its selected state.
    pub walk: Option<(Shared<PagedTrace>, usize)>,
    pub is_simulated: bool,
    pub task: String,
}

#[component]
pub fn Automata(props: &Props) -> Html {
    let Props { scene, tasks, walk, .. } = props;
    let index = tasks.automata.iter().position(|it| it.task == props.task).unwrap_or(0);
    let automaton = &tasks.automata[index];
    let frame = walk.as_ref().and_then(|(trace, at)| trace.frame(*at));
    let variable = frame.iter().flat_map(|it| &it.variables).find(|it| it.name == automaton.task);
    let here = variable.and_then(|it| tasks.place(index, &it.value));
    // A place that was picked gives way when the task or the state changes.
    let (pick, occasion) = (use_state(|| None), (tasks.clone(), index, walk.clone()));
    let picked = pick.as_ref().filter(|(about, _)| *about == occasion).map(|(_, place)| *place);
    let selected = picked.or(here.map(|(place, _)| place));
    let onpick = {
        let (scene, pick) = (scene.clone(), pick.setter());
        Callback::from(move |place: usize| {
            pick.set(Some((occasion.clone(), place)));
            scene.inspect(Inspect::Light(Some(occasion.0.automata[index].places[place].location.clone())));
        })
    };
    let page = selected.unwrap_or(0) / PLACES_PER_PAGE;
    let (sketch, places) = sketch(automaton, page, here.map(|(place, _)| place));
    let exported = tasks.clone();
    let dot = Callback::from(move |()| tertium_interchange::automaton_to_dot(&exported.automata[index]));
    let option = |it: &Automaton| {
        html! { <option key={it.task.clone()} selected={it.task == automaton.task}>{&it.task}</option> }
    };
    html! {
        <div class="automata">
            <div class="tools">
                <label for="task">{"Task"}</label>
                <select id="task" onchange={scene.on(|event| Inspect::ShowTask(value_of(&event)))}>
                    {for tasks.automata.iter().map(option)}
                </select>
                <p class="extent">
                    {counted(automaton.places.len(), "place", "places")}{", "}
                    {counted(automaton.arcs.len(), "arc", "arcs")}
                    if let Some(place) = picked.map(|place| &automaton.places[place]) {
                        {". Selected: "}{scene.link(&place.name, Some(&place.location))}
                    }
                </p>
            </div>
            if let Some((trace, at)) = walk {
                <div class="tools">
                    {stepper(props, trace, *at)}
                    <p class="extent" aria-live="polite">
                        {format!("In state {} of the ", grouped(at + 1))}
                        {if props.is_simulated { "simulation" } else { "selected path" }}
                        if let Some((place, location)) = here {
                            {", its place is "}{scene.link(&automaton.places[place].name, Some(location))}{"."}
                        } else {
                            {", this task is left out."}
                        }
                    </p>
                </div>
            }
            <div>
                <Network
                    key={index}
                    name="automaton"
                    label="The task's automaton"
                    {sketch}
                    selected={places.iter().position(|place| Some(*place) == selected)}
                    onselect={onpick.reform(move |card: usize| places[card])}
                    dot={Some(dot)}
                />
            </div>
            <Pager
                noun="Places"
                total={automaton.places.len()}
                page_length={PLACES_PER_PAGE}
                {page}
                onturn={onpick.reform(|page| page * PLACES_PER_PAGE)}
            />
            <p class="intro">
                {"A thick arrow is a rendezvous with another task, and a thin one is the task's own step. A short \
                  arrow marks the start. Click a place to light its statement."}
                if automaton.places.len() > PLACES_PER_PAGE { {" A dashed place is on another page."} }
            </p>
        </div>
    }
}

fn stepper(props: &Props, trace: &PagedTrace, at: usize) -> Html {
    let is_simulated = props.is_simulated;
    let go = |label, target: Option<usize>| {
        let to = target.unwrap_or(at);
        let inspect =
            move |_| if is_simulated { Inspect::Simulate(Simulate::GoTo(to)) } else { Inspect::Step(to) };
        button(label, target.is_some(), props.scene.on(inspect))
    };
    html! { <span class="joined">{go("Back", at.checked_sub(1))}{go("Forward", trace.successor(at))}</span> }
}

/// The places of one page and those that their arcs lead to, with the index of each card's place.
fn sketch(automaton: &Automaton, page: usize, here: Option<usize>) -> (Rc<Sketch>, Vec<usize>) {
    let own = page * PLACES_PER_PAGE..automaton.places.len().min((page + 1) * PLACES_PER_PAGE);
    let (mut places, mut arrows): (Vec<usize>, _) = (own.clone().collect(), Vec::new());
    for arc in automaton.arcs.iter().filter(|arc| own.contains(&arc.from)) {
        let to = places.iter().position(|place| *place == arc.to).unwrap_or_else(|| {
            places.push(arc.to);
            places.len() - 1
        });
        let (label, class) =
            (wrap(&arc.label, LABEL_WIDTH).join("\n"), arc.is_joint.then_some("joint").into());
        arrows.push(Arrow { from: arc.from - own.start, to, label, class });
    }
    let card = |index: &usize| {
        let place = &automaton.places[*index];
        Card {
            title: Some(place.name.clone()),
            lines: place.may_end.then(|| "may end".into()).into_iter().collect(),
            class: classes!(
                (!own.contains(index)).then_some("open"),
                (here == Some(*index)).then_some("here")
            ),
            is_initial: *index == 0,
        }
    };
    (
        Rc::new(Sketch {
            is_sideways: false,
            has_inline_labels: true,
            cards: places.iter().map(card).collect(),
            arrows,
        }),
        places,
    )
}
