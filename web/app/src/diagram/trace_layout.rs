//! A trace is a column of boxes, one a state, with each step's label between two of them.
//! A loop returns up the left margin.

use super::chips::{Chip, Flow, Role};
use super::task_lanes::{Cast, Lanes};
use super::text_width;
use crate::view::text::counted;
use tertium_protocol::{Frame, PagedTrace, Shared, Variable};
use tertium_report::{Step, TERMINATED};

pub const BOX_PADDING: i32 = 8;
const LOOP_MARGIN: i32 = 26;
/// With more variables than this, a state shows only those that changed.
pub const FEW_VARIABLES: usize = 16;
/// The most variables, and the most inputs, shown for a state that is not expanded.
const MANY_VARIABLES: usize = 32;
pub const NO_RETURN: &str = "point of no return";

/// What to draw, and how wide.
#[derive(PartialEq)]
pub struct TracePage {
    pub trace: Shared<PagedTrace>,
    pub page: usize,
    /// The state that shows all its variables.
    pub expanded: Option<usize>,
    pub width: i32,
    pub top: Option<String>,
    /// The state from which the failure cannot be avoided.
    pub point_of_no_return: Option<usize>,
    /// With this, it is drawn in lanes.
    pub cast: Option<Cast>,
}

pub struct Stage {
    pub index: usize,
    pub top: i32,
    pub bottom: i32,
    pub contents: Vec<Chip>,
    /// Empty if no step leaves the state.
    pub label: Vec<Chip>,
    /// Where the step's arrow ends.
    pub end: i32,
    /// As a path.
    pub arrow: String,
    /// Whether the arrow ends a rendezvous.
    pub is_return: bool,
}

pub struct TraceLayout {
    pub width: i32,
    pub height: i32,
    /// The left side of the boxes.
    pub left: i32,
    /// The line that the states' numbers and the arrows are centred on.
    pub spine: i32,
    pub stages: Vec<Stage>,
    /// The path of the lanes' lines, and their names.
    pub lifelines: String,
    pub headings: Vec<Chip>,
}

impl TraceLayout {
    pub fn new(page: &TracePage) -> TraceLayout {
        let left = if page.trace.loop_start.is_some() { LOOP_MARGIN } else { 1 };
        let number_width = text_width(&page.trace.full_count.to_string()) + 24;
        let mut flow = Flow::new(left + number_width, page.width - BOX_PADDING - 1);
        let (frames, spine) = (page.trace.frames(page.page), left + number_width / 2);
        let lanes = page.cast.as_ref().map(|cast| Lanes::new(page, cast, &frames, &flow));
        let (mut stages, mut headings) = (Vec::new(), Vec::new());
        for frame in &frames {
            headings.extend(lanes.iter().flat_map(|lanes| lanes.heading(frame, &mut flow)));
            stages.push(match &lanes {
                Some(lanes) => lanes.stage(frame, &mut flow),
                None => Stage::new(page, frame, spine, &mut flow),
            });
        }
        let chips =
            stages.iter().flat_map(|stage| stage.contents.iter().chain(&stage.label)).chain(&headings);
        let right = chips
            .map(|chip| chip.x + chip.width)
            .chain(lanes.as_ref().map(Lanes::right))
            .max()
            .unwrap_or(flow.left);
        TraceLayout {
            width: right + BOX_PADDING + 1,
            height: flow.y + 2,
            left,
            spine,
            stages,
            lifelines: lanes.map(|lanes| lanes.lines(flow.y)).unwrap_or_default(),
            headings,
        }
    }
}

impl Stage {
    fn new(page: &TracePage, frame: &Frame, spine: i32, flow: &mut Flow) -> Stage {
        let top = flow.y;
        flow.y += BOX_PADDING;
        let mut contents = flow.place(variables(frame, page.expanded == Some(frame.index)));
        contents.extend(flow.place_remarks(page, frame));
        flow.y += BOX_PADDING;
        let bottom = flow.y;
        let mut label = Vec::new();
        if let Some(step) = &frame.step {
            flow.y += BOX_PADDING;
            label = flow.place(step_label(page, frame.index, step));
            flow.y += BOX_PADDING;
        }
        let arrow = match frame.index + 1 < page.trace.state_count {
            true => format!("M{spine} {bottom}V{}m-4-6l4 6 4-6", flow.y - 1),
            false => String::new(),
        };
        Stage { index: frame.index, top, bottom, contents, label, end: flow.y, arrow, is_return: false }
    }
}

fn variables(frame: &Frame, is_expanded: bool) -> Vec<(String, Role)> {
    let all = &frame.variables;
    let matters = |variable: &&Variable| variable.changed || frame.index == 0 || all.len() <= FEW_VARIABLES;
    let brief: Vec<&Variable> = all.iter().filter(matters).take(MANY_VARIABLES).collect();
    let is_abridged = brief.len() < all.len();
    let shown = if is_expanded { all.iter().collect() } else { brief };
    let chip = |variable: &&Variable| {
        let role = if variable.changed { Role::Changed } else { Role::Unchanged };
        (format!("{} = {}", variable.name, variable.value), role)
    };
    let mut chips: Vec<_> = shown.iter().map(chip).collect();
    if is_abridged && is_expanded {
        chips.push(("show fewer".into(), Role::Expander(None)));
    } else if is_abridged {
        let hidden = all.len() - shown.len();
        let hidden_changes =
            all.iter().filter(|variable| variable.changed).count().saturating_sub(shown.len());
        let text = match hidden_changes {
            0 if frame.index > 0 => format!("{hidden} unchanged"),
            0 => format!("{hidden} more"),
            _ => format!("{hidden} more, {hidden_changes} changed"),
        };
        chips.push((text, Role::Expander(Some(frame.index))));
    }
    chips
}

fn step_label(page: &TracePage, from: usize, step: &Step) -> Vec<(String, Role)> {
    let weight = if page.top.as_ref() == Some(&step.weight) { Role::TopWeight } else { Role::LesserWeight };
    let [before, after] = asides(&page.trace, from, step);
    let mut chips: Vec<_> = before.into_iter().collect();
    chips.extend((!step.weight.is_empty()).then(|| (step.weight.clone(), weight)));
    chips.extend(step.rule.clone().map(|rule| (rule, Role::Rule(step.location.clone()))));
    let limit = if page.expanded == Some(from) { usize::MAX } else { MANY_VARIABLES };
    let inputs = step.inputs.iter().take(limit);
    chips.extend(inputs.map(|(name, value)| (format!("{name} = {value}"), Role::Input)));
    if step.inputs.len() > limit {
        chips.push((format!("{} more inputs", step.inputs.len() - limit), Role::Expander(Some(from))));
    }
    chips.extend(after);
    chips
}

/// What is said before a step, and after it.
pub(super) fn asides(trace: &PagedTrace, from: usize, step: &Step) -> [Option<(String, Role)>; 2] {
    let folded = trace.folded_after(from);
    let before = (folded > 0).then(|| format!("⋯ {}, then", counted(folded, "folded step", "folded steps")));
    let after = match trace.loop_start.filter(|_| from + 1 == trace.state_count) {
        _ if step.stays => Some(stay_words(trace, from).into()),
        start => start.map(|state| format!("back to state {}", trace.position(state) + 1)),
    };
    [before.map(|text| (text, Role::Fold)), after.map(|text| (text, Role::Aside))]
}

/// For a step that only stays. A reduced trace does not tell why.
pub fn stay_words(trace: &PagedTrace, from: usize) -> &'static str {
    match trace.frame(from) {
        Some(frame) if frame.variables.iter().any(|it| it.name == TERMINATED) => "the program has terminated",
        _ if trace.is_reduced() => "stays here for ever",
        _ => "stuck here for ever",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(total: usize, changed: usize) -> Frame {
        let variable = |index| Variable {
            name: format!("v{index}"),
            value: tertium_report::Scalar::Number(1),
            changed: index >= total - changed,
        };
        Frame { index: 1, variables: (0..total).map(variable).collect(), remarks: Vec::new(), step: None }
    }

    fn texts(frame: &Frame, is_expanded: bool) -> Vec<String> {
        variables(frame, is_expanded).into_iter().map(|(text, _)| text).collect()
    }

    #[test]
    fn a_wide_state_shows_its_changes_and_counts_the_rest() {
        assert_eq!(texts(&frame(2, 1), false), ["v0 = 1", "v1 = 1"]);
        assert_eq!(texts(&frame(400, 1), false), ["v399 = 1", "399 unchanged"]);
        assert_eq!(texts(&frame(400, 40), false).last().unwrap(), "368 more, 8 changed");
        assert_eq!(texts(&frame(400, 1), true).len(), 401);
    }

    #[test]
    fn chips_wrap_within_the_width() {
        let chips = Flow::new(10, 200).place(variables(&frame(16, 3), false));
        assert!(chips.iter().all(|chip| chip.x >= 10 && chip.x + chip.width <= 200));
        assert!(chips.windows(2).all(|pair| pair[1].y > pair[0].y || pair[1].x >= pair[0].x + pair[0].width));
    }
}
