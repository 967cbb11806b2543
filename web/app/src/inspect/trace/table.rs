//! A row for each state, and a column for each variable.

use super::Sheet;
use crate::diagram::{FEW_VARIABLES, NO_RETURN, stay_words};
use crate::inspect::widgets::equation;
use crate::view::text::{counted, prose};
use indexmap::IndexMap;
use tertium_protocol::Frame;
use tertium_report::Step;
use yew::prelude::*;

const MAX_COLUMNS: usize = 100;

pub(super) fn table(sheet: &Sheet) -> Html {
    let frames = sheet.trace.frames(sheet.page);
    let mut changes: IndexMap<&str, bool> = IndexMap::new();
    for variable in frames.iter().flat_map(|frame| &frame.variables) {
        *changes.entry(&variable.name).or_default() |= variable.changed;
    }
    let shows_all = changes.len() <= FEW_VARIABLES || changes.values().all(|changes| !changes);
    let wanted = changes.iter().filter(|(_, changes)| shows_all || **changes);
    let columns: Vec<&str> = wanted.map(|(name, _)| *name).take(MAX_COLUMNS).collect();
    let row = |frame: &Frame| {
        let cell = |name: &&str| {
            let variable = frame.variables.iter().find(|variable| variable.name == *name);
            let class = variable.is_some_and(|variable| variable.changed).then_some("changed");
            html! { <td {class}>{variable.map(|variable| variable.value.to_string())}</td> }
        };
        let cells = html! {
            <>
                <th scope="row">{sheet.number(frame.index)}</th>
                {for columns.iter().map(cell)}
                <td>{frame.step.as_ref().map(|it| step(sheet, frame.index, it))}</td>
                <td class="remarks">{remarks(sheet, frame)}</td>
            </>
        };
        sheet.row(frame.index, cells)
    };
    html! {
        <table class="grid" aria-label="The path as a table">
            if let hidden @ 1.. = changes.len() - columns.len() {
                <caption>
                    {counted(hidden, "variable is", "variables are")}
                    if columns.len() < MAX_COLUMNS {
                        {" left out, with no change on this page."}
                    } else {
                        {" left out. The CSV export has all."}
                    }
                </caption>
            }
            <thead>
                <tr>
                    <th scope="col">{"State"}</th>
                    {for columns.iter().map(|name| html! { <th scope="col">{*name}</th> })}
                    <th scope="col">{"Next step"}</th>
                    <td />
                </tr>
            </thead>
            <tbody>{for frames.iter().map(row)}</tbody>
        </table>
    }
}

/// The step from the state at this index.
pub(super) fn step(sheet: &Sheet, index: usize, step: &Step) -> Html {
    let Sheet { scene, trace, .. } = sheet;
    html! {
        <>
            if let folded @ 1.. = trace.folded_after(index) {
                <i>{counted(folded, "folded step", "folded steps")}{", then "}</i>
            }
            if let Some(rule) = &step.rule { {scene.link(rule, step.location.as_ref())}{" "} }
            if scene.top() != Some(&step.weight) && !step.weight.is_empty() { {scene.value(&step.weight)}{" "} }
            {for step.inputs.iter().take(FEW_VARIABLES).map(|(name, value)| equation(name, value, false))}
            if step.inputs.len() > FEW_VARIABLES { {"… "} }
            if step.stays {
                <i>{stay_words(trace, index)}</i>
            } else if let Some(start) = trace.loop_start.filter(|_| index + 1 == trace.state_count) {
                <i>{"back to state "}{sheet.number(start)}</i>
            }
        </>
    }
}

pub(super) fn remarks(sheet: &Sheet, frame: &Frame) -> Html {
    html! {
        <>
            {for frame.remarks.iter().map(|remark| html! { <p>{prose(remark)}</p> })}
            if sheet.point_of_no_return == Some(frame.index) { <p class="alarm">{NO_RETURN}</p> }
        </>
    }
}
