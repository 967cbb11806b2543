//! Paths as examples and as answers.

use crate::check::{Pending, Run, use_answer};
use crate::inspect::widgets::{button, valuation};
use crate::view::text::counted;
use tertium_exercise::{LONGEST_PATH, Path};
use tertium_protocol::Query;
use tertium_report::State;
use tertium_report::explore::{Discovery, Exploration};
use yew::prelude::*;

const MAX_DRAWN: usize = 40;
const MAX_LOOPS_OFFERED: usize = 8;

/// The states side by side, with a frame round those that repeat.
pub fn strip(path: &Path, loop_start: Option<usize>) -> Html {
    let drawn = Path { states: path.states.iter().take(MAX_DRAWN).cloned().collect(), loop_start };
    let (states, left_out) = (drawn.full_states(), path.states.len() - drawn.states.len());
    let state = |index: usize| {
        let before = index.checked_sub(1).map(|before| &states[before]);
        html! { <div class="moment">{valuation(&states[index], before)}</div> }
    };
    let stem = loop_start.unwrap_or(states.len()).min(states.len());
    let rest = html! { if left_out > 0 { <i>{counted(left_out, "more state", "more states")}</i> } };
    html! {
        <div class="strip">
            {for (0..stem).map(state)}
            if stem < states.len() {
                <div class="loop">{for (stem..states.len()).map(state)}{rest}<span>{"↺ for ever"}</span></div>
            } else {
                {rest}
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Option<Run>,
    pub must_loop: bool,
    pub onanswer: Callback<Path>,
}

/// Turns the simulator's path, up to its current state, into an answer.
#[component]
pub fn PathTaker(Props { run, must_loop, onanswer }: &Props) -> Html {
    let walked = use_memo(run.clone(), |run| {
        let Some(run) = run.as_ref().filter(|run| run.at <= LONGEST_PATH) else { return Vec::new() };
        run.trace.continued(run.at, []).whole().states
    });
    let onward = Exploration::Choices { from: walked.last().cloned(), only: State::new(), limit: 1 };
    let asking = run.as_ref().filter(|_| *must_loop).map(|run| (&run.desk, Query::Model(Vec::new(), onward)));
    let pending = use_answer(asking);
    let is_stuck = matches!(
        pending.as_ref().and_then(Pending::discovery),
        Some((Discovery::Choices(choices), _)) if choices.listed.is_empty()
    );
    let offer = |label: &str, length: usize, loop_start: Option<usize>| {
        let walked = walked.clone();
        button(label, true, onanswer.reform(move |_| Path { states: walked[..length].to_vec(), loop_start }))
    };
    let wait = |reason: &'static str| {
        html! { <>{button("Use this path", false, Callback::noop())}<span class="tag">{reason}</span></> }
    };
    let content = match walked.split_last() {
        None if run.is_some() => wait("The path is too long for an answer."),
        None => wait("Walk a path below, a step at a time."),
        Some(_) if !must_loop => offer("Use this path", walked.len(), None),
        Some((_, before)) if is_stuck => {
            offer("Use this path, stuck for ever", walked.len(), Some(before.len()))
        }
        Some((last, before)) if before.contains(last) => (0..before.len())
            .filter(|&start| before[start] == *last)
            .take(MAX_LOOPS_OFFERED)
            .map(|start| {
                offer(&format!("Use this path, looping from state {}", start + 1), before.len(), Some(start))
            })
            .collect(),
        Some(_) => wait("Walk on until you come back to an earlier state, which closes a loop."),
    };
    html! { <div class="tools">{content}</div> }
}
