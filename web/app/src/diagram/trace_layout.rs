//! A trace is a column of boxes, one a state, with each step's label between two of them.
//! A loop returns up the left margin.

use super::text_width;
use crate::view::text::counted;
use tertium_protocol::{Frame, PagedTrace, Shared, Variable};
use tertium_report::{Location, Step};

pub const CHIP_HEIGHT: i32 = 22;
pub const CHIP_PADDING: i32 = 6;
pub const BOX_PADDING: i32 = 8;
const GAP: i32 = 4;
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Unchanged,
    Changed,
    /// A button that expands this state, or with `None` folds it again.
    Expander(Option<usize>),
    Remark,
    Alarm,
    Fold,
    TopWeight,
    LesserWeight,
    Rule(Option<Location>),
    Input,
    Aside,
}

/// A text on one line.
#[derive(Debug)]
pub struct Chip {
    pub text: String,
    pub role: Role,
    pub x: i32,
    pub y: i32,
    pub width: i32,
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
}

pub struct TraceLayout {
    pub width: i32,
    pub height: i32,
    /// The left side of the boxes.
    pub left: i32,
    /// The line that the states' numbers and the arrows are centred on.
    pub spine: i32,
    pub stages: Vec<Stage>,
}

impl TraceLayout {
    pub fn new(page: &TracePage) -> TraceLayout {
        let left = if page.trace.loop_start.is_some() { LOOP_MARGIN } else { 1 };
        let number_width = text_width(&page.trace.full_count.to_string()) + 24;
        let mut flow = Flow::new(left + number_width, page.width - BOX_PADDING - 1);
        let stages: Vec<Stage> =
            page.trace.frames(page.page).iter().map(|frame| Stage::new(page, frame, &mut flow)).collect();
        let chips = stages.iter().flat_map(|stage| stage.contents.iter().chain(&stage.label));
        let right = chips.map(|chip| chip.x + chip.width).max().unwrap_or(flow.left);
        TraceLayout {
            width: right + BOX_PADDING + 1,
            height: flow.y + 2,
            left,
            spine: left + number_width / 2,
            stages,
        }
    }
}

impl Stage {
    fn new(page: &TracePage, frame: &Frame, flow: &mut Flow) -> Stage {
        let top = flow.y;
        flow.y += BOX_PADDING;
        let mut contents = flow.place(variables(frame, page.expanded == Some(frame.index)));
        let alarm =
            page.point_of_no_return.filter(|index| *index == frame.index).map(|_| (NO_RETURN, Role::Alarm));
        for (remark, role) in frame.remarks.iter().map(|remark| (remark.as_str(), Role::Remark)).chain(alarm)
        {
            flow.y += GAP;
            let lines = wrap(&remark.replace('`', ""), flow.right - flow.left - 2 * CHIP_PADDING);
            contents.extend(flow.place(lines.into_iter().map(|line| (line, role.clone())).collect()));
        }
        flow.y += BOX_PADDING;
        let bottom = flow.y;
        let mut label = Vec::new();
        if let Some(step) = &frame.step {
            flow.y += BOX_PADDING;
            label = flow.place(step_label(page, frame.index, step));
            flow.y += BOX_PADDING;
        }
        Stage { index: frame.index, top, bottom, contents, label, end: flow.y }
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
    let mut chips = Vec::new();
    if let folded @ 1.. = page.trace.folded_after(from) {
        chips.push((format!("⋯ {}, then", counted(folded, "folded step", "folded steps")), Role::Fold));
    }
    chips.extend((!step.weight.is_empty()).then(|| (step.weight.clone(), weight)));
    chips.extend(step.rule.clone().map(|rule| (rule, Role::Rule(step.location.clone()))));
    let limit = if page.expanded == Some(from) { usize::MAX } else { MANY_VARIABLES };
    let inputs = step.inputs.iter().take(limit);
    chips.extend(inputs.map(|(name, value)| (format!("{name} = {value}"), Role::Input)));
    if step.inputs.len() > limit {
        chips.push((format!("{} more inputs", step.inputs.len() - limit), Role::Expander(Some(from))));
    }
    if step.stays {
        chips.push(("stuck here for ever".into(), Role::Aside));
    } else if let Some(state) = page.trace.loop_start.filter(|_| from + 1 == page.trace.state_count) {
        chips.push((format!("back to state {}", page.trace.position(state) + 1), Role::Aside));
    }
    chips
}

fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(" ") + text_width(word) <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Sets chips in lines, as words are set in a paragraph.
struct Flow {
    left: i32,
    right: i32,
    y: i32,
}

impl Flow {
    fn new(left: i32, right: i32) -> Flow {
        Flow { left, right, y: 1 }
    }

    /// Starts on a new line, and takes at least one.
    fn place(&mut self, texts: Vec<(String, Role)>) -> Vec<Chip> {
        let mut x = self.left;
        let mut chips = Vec::new();
        for (text, role) in texts {
            let width = text_width(&text) + 2 * CHIP_PADDING;
            if x > self.left && x + width > self.right {
                x = self.left;
                self.y += CHIP_HEIGHT + GAP;
            }
            chips.push(Chip { text, role, x, y: self.y, width });
            x += width + GAP;
        }
        self.y += CHIP_HEIGHT;
        chips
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
