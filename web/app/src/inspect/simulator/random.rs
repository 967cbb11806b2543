use super::Position;
use crate::check::{Pending, Simulate, use_answer};
use crate::inspect::widgets::{on_submit, progress};
use tertium_protocol::Query;
use tertium_report::explore::{Discovery, Exploration};
use yew::prelude::*;

const MAX_STEPS: usize = 1_000;

#[component]
pub(super) fn RandomWalk(position: &Position) -> Html {
    // A walk is dropped if the simulation moves on before it is found.
    let wish = use_state(|| None::<(Position, usize, u64)>);
    let asking = wish.as_ref().filter(|(from, ..)| from == position).map(|&(_, steps, seed)| {
        let from = position.state.as_deref().cloned();
        (&position.desk, Query::Model(position.watches.clone(), Exploration::Walk { from, steps, seed }))
    });
    let pending = use_answer(asking);
    let (walker, setter, outcome) = (position.clone(), wish.setter(), pending.clone());
    use_effect_with(pending.as_ref().and_then(Pending::answer).is_some(), move |_| {
        if let Some((Discovery::Walk(trace, _), _)) = outcome.as_ref().and_then(Pending::discovery) {
            setter.set(None);
            let Some((first, rest)) = trace.states.split_first() else { return };
            if walker.state.is_none() {
                walker.simulate(Simulate::StartAt(first.clone()));
            }
            walker.simulate(Simulate::Take(trace.steps.iter().cloned().zip(rest.iter().cloned()).collect()));
        }
    });
    let from = position.clone();
    let onsubmit = on_submit(move |inputs| {
        let [steps, seed] = [0, 1].map(|index| inputs[index].value_as_number() as u32);
        wish.set(Some((from.clone(), MAX_STEPS.min(steps as usize), seed.into())));
    });
    html! {
        <form class="tools random" {onsubmit}>
            <button>{"Run at random"}</button>
            <label>{"Steps "}{number("10", 1, MAX_STEPS)}</label>
            <label>{"Seed "}{number("1", 0, 999_999_999)}</label>
            {progress(pending.as_ref())}
        </form>
    }
}

/// With `value`, Yew would put the first one back at each redraw.
fn number(first: &'static str, min: usize, max: usize) -> Html {
    let mut input = yew::virtual_dom::VTag::new("input");
    for (name, value) in [
        ("type", "number".into()),
        ("value", first.into()),
        ("min", min.to_string()),
        ("max", max.to_string()),
        ("required", String::new()),
    ] {
        input.add_attribute(name, value);
    }
    input.into()
}
