//! A trace of an Ada program, with a line down the page for each task. A step puts its line number on the lane
//! of each task that takes it, and a rendezvous joins two of them with an arrow.

use super::chips::{CHIP_HEIGHT, CHIP_PADDING, Chip, Flow, GAP, Role};
use super::text_width;
use super::trace_layout::{BOX_PADDING, FEW_VARIABLES, Stage, TracePage, asides, stay_words};
use crate::check::Tasks;
use tertium_protocol::{Frame, Shared, Variable};
use tertium_report::{Location, Phase, Step, TERMINATED, TraceRole};

const NARROWEST: i32 = 48;
const WIDEST: i32 = 200;
/// Names that are wider than their lanes take turns on up to this many lines.
const MOST_TIERS: i32 = 3;
/// The names are repeated, since they scroll out of sight.
const STEPS_PER_HEADING: usize = 10;

#[derive(PartialEq)]
pub struct Cast {
    pub tasks: Shared<Tasks>,
    /// The predicates whose changes are shown.
    pub predicates: Vec<String>,
}

pub(super) struct Lanes<'a> {
    page: &'a TracePage,
    cast: &'a Cast,
    /// The tasks that take a step on this page, as indices into the automata.
    members: Vec<usize>,
    left: i32,
    pitch: i32,
    tiers: usize,
}

impl<'a> Lanes<'a> {
    pub fn new(page: &'a TracePage, cast: &'a Cast, frames: &[Frame], flow: &Flow) -> Lanes<'a> {
        let automata = &cast.tasks.automata;
        let parts = || frames.iter().flat_map(|frame| &frame.step).flat_map(|step| &step.parts);
        let members: Vec<usize> = (0..automata.len())
            .filter(|&task| parts().any(|part| part.task == automata[task].task))
            .collect();
        let widest =
            members.iter().map(|&task| Chip::width_of(&automata[task].task) + GAP).max().unwrap_or(1);
        let share = (flow.right - flow.left) / members.len().max(1) as i32;
        let pitch = share.clamp(NARROWEST, WIDEST).max(widest / MOST_TIERS + 1);
        let tiers = ((widest - 1) / pitch + 1) as usize;
        // The outer names overhang their lanes, and must not leave the diagram.
        let left = flow.left.max((widest - pitch) / 2);
        Lanes { page, cast, members, left, pitch, tiers }
    }

    pub fn right(&self) -> i32 {
        self.left + self.pitch * self.members.len() as i32
    }

    /// As a path.
    pub fn lines(&self, height: i32) -> String {
        (0..self.members.len()).map(|lane| format!("M{} {CHIP_HEIGHT}V{height}", self.centre(lane))).collect()
    }

    pub fn heading(&self, frame: &Frame, flow: &mut Flow) -> Vec<Chip> {
        let is_due = frame.index == 0 || frame.step.is_some();
        if self.members.is_empty() || !is_due || !frame.index.is_multiple_of(STEPS_PER_HEADING) {
            return Vec::new();
        }
        let top = flow.y + GAP;
        flow.y = top + self.tiers as i32 * (CHIP_HEIGHT + 2) + GAP;
        let name = |lane: usize| {
            let y = top + (lane % self.tiers) as i32 * (CHIP_HEIGHT + 2);
            Chip::around(self.centre(lane), y, self.name(lane).into(), Role::Task)
        };
        (0..self.members.len()).map(name).collect()
    }

    /// Its box holds what is new in the state, and then the step that leaves it.
    pub fn stage(&self, frame: &Frame, flow: &mut Flow) -> Stage {
        let (top, trace) = (flow.y, &self.page.trace);
        flow.y += BOX_PADDING;
        let mut contents = Vec::new();
        if matches!(trace.role, TraceRole::DeadEnd | TraceRole::UndefinedValue) && frame.step.is_none() {
            contents = (0..self.members.len()).filter_map(|lane| self.place(lane, frame, flow.y)).collect();
            flow.y += CHIP_HEIGHT + GAP;
        }
        contents.extend(flow.place_any(self.news(frame)));
        contents.extend(flow.place_remarks(self.page, frame));
        let (mut label, mut arrow, mut after) = (Vec::new(), String::new(), None);
        if let Some(step) = &frame.step {
            let [before, aside] = asides(trace, frame.index, step);
            flow.y += if contents.is_empty() { 0 } else { GAP };
            let idle = step.rule.clone().filter(|_| step.parts.is_empty()).map(|rule| (rule, Role::Aside));
            label = flow.place_any(before.into_iter().chain(idle).collect());
            arrow = self.step(step, flow, &mut label).unwrap_or_default();
            after = aside;
        } else if frame.variables.iter().any(|variable| variable.name == TERMINATED) {
            contents.extend(flow.place(vec![(stay_words(trace, frame.index).into(), Role::Aside)]));
        }
        flow.y = flow.y.max(top + BOX_PADDING + CHIP_HEIGHT) + GAP;
        let bottom = flow.y;
        label.extend(flow.place_any(after.into_iter().collect()));
        flow.y += if flow.y > bottom { GAP } else { 0 };
        let is_return = frame.step.iter().flat_map(|step| &step.rendezvous).any(|it| it.phase == Phase::End);
        Stage { index: frame.index, top, bottom, contents, label, end: flow.y, arrow, is_return }
    }

    fn centre(&self, lane: usize) -> i32 {
        self.left + self.pitch * lane as i32 + self.pitch / 2
    }

    fn name(&self, lane: usize) -> &str {
        &self.cast.tasks.automata[self.members[lane]].task
    }

    fn line(&self, lane: usize, y: i32, location: &Location, text: &str) -> Chip {
        let hint = format!("{}, line {}: {text}", self.name(lane), location.line);
        Chip::around(self.centre(lane), y, location.line.to_string(), Role::Line(location.clone(), hint))
    }

    fn place(&self, lane: usize, frame: &Frame, y: i32) -> Option<Chip> {
        let place = frame.variables.iter().find(|variable| variable.name == self.name(lane))?;
        let (_, location) = self.cast.tasks.place(self.members[lane], &place.value)?;
        Some(self.line(lane, y, location, "its place in this state"))
    }

    /// The predicates and the variables that the last step changed. The lanes show where the tasks are.
    fn news(&self, frame: &Frame) -> Vec<(String, Role)> {
        let (mut predicates, mut others) = (Vec::new(), Vec::new());
        let Tasks { automata, predicates: all } = &*self.cast.tasks;
        for Variable { name, value, changed } in
            frame.variables.iter().filter(|it| it.changed || frame.index == 0)
        {
            let text = format!("{name} = {value}");
            if self.cast.predicates.contains(name) {
                predicates.push((text, if *changed { Role::Changed } else { Role::Unchanged }));
            } else if !value.is_dead()
                && name != TERMINATED
                && !all.contains(name)
                && automata.iter().all(|it| it.task != *name)
            {
                others.push((text, Role::Unchanged));
            }
        }
        let hidden = others.len().saturating_sub(FEW_VARIABLES);
        predicates.extend(others.into_iter().take(FEW_VARIABLES));
        predicates.extend((hidden > 0).then(|| (format!("{hidden} more"), Role::Aside)));
        predicates
    }

    /// Gives the arrow, if it is a rendezvous.
    fn step(&self, step: &Step, flow: &mut Flow, chips: &mut Vec<Chip>) -> Option<String> {
        let mark = |index: usize, y: i32| {
            let part = step.parts.get(index)?;
            let lane = (0..self.members.len()).find(|&lane| self.name(lane) == part.task)?;
            Some(self.line(lane, y, &part.location, &part.text))
        };
        let right = flow.right.max(self.right());
        let Some(rendezvous) = &step.rendezvous else {
            let (line, text) = (mark(0, flow.y)?, &step.parts[0].text);
            let (after, before) = (line.x + line.width, line.x - Chip::width_of(text));
            if after + Chip::width_of(text) > right && before >= flow.left {
                chips.push(Chip::new(before, flow.y, text.clone(), Role::Statement));
                flow.y += CHIP_HEIGHT;
            } else {
                let room = (right - after - 2 * CHIP_PADDING).max(text_width(text).min(WIDEST));
                for text in super::wrap(text, room) {
                    chips.push(Chip::new(after, flow.y, text, Role::Statement));
                    flow.y += CHIP_HEIGHT;
                }
            }
            chips.push(line);
            return None;
        };
        let y = flow.y + CHIP_HEIGHT;
        let (mut from, mut to, mut text) = (mark(0, y)?, mark(1, y)?, rendezvous.entry.clone());
        if rendezvous.phase == Phase::End {
            (from, to, text) = (to, from, format!("end {text}"));
        }
        let (start, tip, barb) = if from.x < to.x {
            (from.x + from.width, to.x - 2, 7)
        } else {
            (from.x, to.x + to.width + 2, -7)
        };
        let mut entry = Chip::around((start + tip) / 2, flow.y + GAP, text, Role::Statement);
        entry.x = entry.x.max(flow.left);
        entry.y -= if entry.width > (tip - start).abs() { GAP } else { 0 };
        chips.extend([entry, from, to]);
        flow.y = y + CHIP_HEIGHT;
        Some(format!("M{start} {}H{tip}m{} -4l{barb} 4 {} 4", y + CHIP_HEIGHT / 2, -barb, -barb))
    }
}
