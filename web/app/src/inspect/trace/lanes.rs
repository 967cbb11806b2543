//! A row for each step, in the column of the process that takes it.

use super::Sheet;
use super::table::{remarks, step};
use crate::inspect::widgets::changes;
use std::collections::BTreeSet;
use tertium_protocol::Frame;
use tertium_report::Language;
use yew::prelude::*;

pub(super) fn lanes(sheet: &Sheet) -> Html {
    let frames = sheet.trace.frames(sheet.page);
    let lane_of = |frame: &Frame| {
        let name = lane(frame.step.as_ref()?.rule.as_deref(), sheet.scene.language);
        // Shorter first puts numbers in their order.
        Some((name.len(), name))
    };
    let lanes: BTreeSet<_> = frames.iter().filter_map(lane_of).collect();
    let row = |(offset, frame): (usize, &Frame)| {
        let next = sheet.trace.successor(frame.index);
        let target =
            frames.get(offset + 1).map(Frame::state).or_else(|| Some(sheet.trace.frame(next?)?.state()));
        let own = lane_of(frame);
        let cell = |lane| {
            let taken = frame.step.as_ref().zip(target.as_ref()).filter(|_| own.as_ref() == Some(lane));
            html! {
                <td class="lane">
                    if let Some((taken, target)) = taken {
                        <div class="move">
                            {step(sheet, frame.index, taken)}{changes(target, Some(&frame.state()))}
                        </div>
                    }
                </td>
            }
        };
        let cells = html! {
            <>
                <th scope="row">
                    {sheet.number(frame.index)}{next.map(|next| format!(" → {}", sheet.number(next)))}
                </th>
                {for lanes.iter().map(cell)}
                <td class="remarks">
                    if !frame.remarks.is_empty() { <p>{format!("In state {}:", sheet.number(frame.index))}</p> }
                    {remarks(sheet, frame)}
                </td>
            </>
        };
        sheet.row(frame.index, cells)
    };
    html! {
        <table class="grid lanes" aria-label="The path, with a lane for each process">
            <thead>
                <tr>
                    <th scope="col">{"Step"}</th>
                    {for lanes.iter().map(|(_, name)| html! { <th scope="col">{name}</th> })}
                    <td />
                </tr>
            </thead>
            <tbody>{for frames.iter().enumerate().map(row)}</tbody>
        </table>
    }
}

/// SMV names its processes. GCLang has only rules, so their first index or last digits stand for one.
fn lane(rule: Option<&str>, language: Option<Language>) -> String {
    let Some(rule) = rule else { return "model".into() };
    let process = match rule.split_once('(') {
        _ if !matches!(language, Some(Language::Gclang | Language::Tla)) => "",
        Some((_, indices)) => indices.split([',', ')']).next().unwrap_or_default(),
        // A rule with no name has its number, which says nothing of who runs it.
        None if rule.contains(' ') || language == Some(Language::Tla) => "",
        None => &rule[rule.trim_end_matches(|it: char| it.is_ascii_digit()).len()..],
    };
    if process.is_empty() { rule.into() } else { format!("process {process}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lane_follows_from_the_name_of_a_rule() {
        for (rule, expected) in [
            ("eat(3)", "process 3"),
            ("send(left, 2)", "process left"),
            ("ask12", "process 12"),
            ("tick", "tick"),
            ("rule 4", "rule 4"),
        ] {
            assert_eq!(lane(Some(rule), Some(Language::Gclang)), expected);
        }
        assert_eq!(lane(Some("reader1"), Some(Language::Smv)), "reader1");
    }
}
