use crate::inspect::pager::Pager;
use crate::inspect::scene::Scene;
use tertium_protocol::{PAGE_LENGTH, PagedTrace};
use tertium_report::TimelineRow;
use yew::prelude::*;

/// The value of each subformula in each state of a path.
pub(super) fn timeline(
    scene: &Scene,
    rows: &[TimelineRow],
    path: &PagedTrace,
    step: Option<usize>,
    onstep: &Callback<usize>,
) -> Html {
    let page = step.unwrap_or(0) / PAGE_LENGTH;
    let states = page * PAGE_LENGTH..path.state_count.min((page + 1) * PAGE_LENGTH);
    let before_loop =
        path.loop_start.map_or(states.len(), |start| start.saturating_sub(states.start).min(states.len()));
    let class = |state| {
        classes!(
            (path.loop_start == Some(state)).then_some("loop-start"),
            (step == Some(state)).then_some("selected")
        )
    };
    let heading = |state: usize| {
        html! {
            <th scope="col" class={class(state)}>
                <button
                    class="link"
                    aria-label={format!("State {}", state + 1)}
                    onclick={onstep.reform(move |_| state)}
                >
                    {state + 1}
                </button>
            </th>
        }
    };
    let row = |row: &TimelineRow| {
        let cell = |state: usize| {
            let value = row.values.get(state).and_then(Option::as_deref);
            let is_cause = row.causes.contains(&state);
            html! {
                <td class={classes!(class(state), value.map(|value| scene.tone(value)))}>
                    <span class={is_cause.then_some("cause")}>{value.unwrap_or("–")}</span>
                    if is_cause { <span class="unseen">{", a cause"}</span> }
                </td>
            }
        };
        let indent = "\u{a0}\u{a0}".repeat(row.depth.min(12));
        html! {
            <tr>
                <th scope="row" title={row.text.clone()}>{indent}{&row.text}</th>{for states.clone().map(cell)}
            </tr>
        }
    };
    html! {
        <figure class="timeline">
            <figcaption>
                <h3>{"Timeline"}</h3>
                <p>
                    {"Each part of the formula in each state of the path. A "}
                    <span class="cause">{"boxed"}</span>
                    {" value causes the result."}
                </p>
            </figcaption>
            <div class="canvas" tabindex="0">
                <table class="grid" aria-label="Timeline">
                    <thead>
                        if before_loop < states.len() {
                            <tr>
                                <td colspan={(before_loop + 1).to_string()} />
                                <td class="loop" colspan={(states.len() - before_loop).to_string()}>
                                    {"↺ for ever"}
                                </td>
                            </tr>
                        }
                        <tr><th scope="col">{"State"}</th>{for states.clone().map(heading)}</tr>
                    </thead>
                    <tbody>{for rows.iter().map(row)}</tbody>
                </table>
            </div>
            <Pager
                noun="Columns"
                total={path.state_count}
                page_length={PAGE_LENGTH}
                {page}
                onturn={onstep.reform(|page| page * PAGE_LENGTH)}
            />
        </figure>
    }
}
