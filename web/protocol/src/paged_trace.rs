use crate::Shared;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tertium_report::{Remark, Scalar, State, Step, Trace, TraceRole};

/// The number of states that are read and drawn at a time.
pub const PAGE_LENGTH: usize = 30;

/// A trace whose pages stay text until they are looked at.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct PagedTrace {
    pub role: TraceRole,
    pub caption: String,
    pub state_count: usize,
    pub loop_start: Option<usize>,
    /// How many states the full trace has, if this one is reduced, and otherwise `state_count`.
    pub full_count: usize,
    positions: Vec<usize>,
    /// Each is the JSON of some `Delta`s, of which the first gives every variable.
    pages: Vec<Shared<String>>,
}

/// One state and the step that leaves it.
#[derive(Debug, PartialEq)]
pub struct Frame {
    pub index: usize,
    pub variables: Vec<Variable>,
    pub remarks: Vec<String>,
    pub step: Option<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: Scalar,
    /// Whether the state before had another value.
    pub changed: bool,
}

#[derive(Serialize, Deserialize)]
struct Delta {
    /// Whether the variables replace those of the state before.
    is_whole: bool,
    variables: Vec<Variable>,
    remarks: Vec<String>,
    step: Option<Step>,
}

impl PagedTrace {
    pub fn new(trace: &Trace) -> PagedTrace {
        PagedTrace::reduced(trace, trace.states.len())
    }

    pub fn reduced(trace: &Trace, full_count: usize) -> PagedTrace {
        PagedTrace {
            role: trace.role,
            caption: trace.caption.clone(),
            state_count: trace.states.len(),
            loop_start: trace.loop_start,
            full_count,
            positions: trace.positions.clone(),
            pages: pages(None, &trace.states, &trace.steps, &trace.remarks),
        }
    }

    /// A simulation that follows this trace up to the state at `last`, and then takes these steps.
    pub fn continued(&self, last: usize, moves: impl IntoIterator<Item = (Step, State)>) -> PagedTrace {
        let (page, start) = (last / PAGE_LENGTH, last - last % PAGE_LENGTH);
        let frames = &self.frames(page)[..=last - start];
        let mut states: Vec<State> = frames.iter().map(Frame::state).collect();
        let mut steps: Vec<Step> = frames[..last - start].iter().filter_map(|it| it.step.clone()).collect();
        for (step, state) in moves {
            steps.push(step);
            states.push(state);
        }
        let before = start.checked_sub(1).and_then(|index| self.frame(index)).map(|frame| frame.state());
        let new_pages = pages(before.as_ref(), &states, &steps, &[]);
        PagedTrace {
            role: TraceRole::Simulation,
            caption: String::new(),
            state_count: start + states.len(),
            loop_start: None,
            full_count: start + states.len(),
            positions: Vec::new(),
            pages: self.pages[..page].iter().cloned().chain(new_pages).collect(),
        }
    }

    /// The states of one page, or none if there is no such page.
    pub fn frames(&self, page: usize) -> Vec<Frame> {
        let Some(text) = self.pages.get(page) else { return Vec::new() };
        let deltas: Vec<Delta> = serde_json::from_str(text).expect("`pages` wrote this page");
        let mut current: IndexMap<String, Variable> = IndexMap::new();
        let apply = |(delta, index): (Delta, usize)| {
            if delta.is_whole {
                current.clear();
            }
            current.values_mut().for_each(|variable| variable.changed = false);
            current.extend(delta.variables.into_iter().map(|variable| (variable.name.clone(), variable)));
            let variables = current.values().cloned().collect();
            // A remark may speak of what follows, which a simulation is free to change.
            let remarks = if self.role == TraceRole::Simulation { Vec::new() } else { delta.remarks };
            Frame { index, variables, remarks, step: delta.step }
        };
        deltas.into_iter().zip(page * PAGE_LENGTH..).map(apply).collect()
    }

    pub fn is_same_path(&self, other: &PagedTrace) -> bool {
        self.loop_start == other.loop_start
            && self.pages.iter().map(|page| page.as_str()).eq(other.pages.iter().map(|page| page.as_str()))
    }

    pub fn frame(&self, index: usize) -> Option<Frame> {
        self.frames(index / PAGE_LENGTH).into_iter().nth(index % PAGE_LENGTH)
    }

    /// The index of the state that the step from this one leads to.
    pub fn successor(&self, index: usize) -> Option<usize> {
        if index + 1 < self.state_count { Some(index + 1) } else { self.loop_start }
    }

    pub fn is_reduced(&self) -> bool {
        !self.positions.is_empty()
    }

    /// The index that a state has in the full trace.
    pub fn position(&self, index: usize) -> usize {
        self.positions.get(index).copied().unwrap_or(index)
    }

    /// The state that stands for the one at this position in the full trace.
    pub fn index_at(&self, position: usize) -> usize {
        match self.positions.len() {
            0 => position,
            _ => self.positions.partition_point(|it| *it <= position).saturating_sub(1),
        }
    }

    /// How many steps of the full trace are left out between this state and the step that is shown from it.
    pub fn folded_after(&self, index: usize) -> usize {
        let next = if index + 1 < self.state_count { self.position(index + 1) } else { self.full_count };
        next.saturating_sub(self.position(index) + 1)
    }

    pub fn whole(&self) -> Trace {
        let mut trace = Trace {
            role: self.role,
            caption: self.caption.clone(),
            states: Vec::new(),
            steps: Vec::new(),
            loop_start: self.loop_start,
            remarks: Vec::new(),
            positions: self.positions.clone(),
        };
        for frame in (0..self.pages.len()).flat_map(|page| self.frames(page)) {
            trace.states.push(frame.state());
            trace.steps.extend(frame.step);
            trace.remarks.extend(frame.remarks.into_iter().map(|text| Remark { state: frame.index, text }));
        }
        trace
    }
}

impl Frame {
    pub fn state(&self) -> State {
        self.variables.iter().map(|variable| (variable.name.clone(), variable.value.clone())).collect()
    }
}

fn pages(
    before: Option<&State>,
    states: &[State],
    steps: &[Step],
    remarks: &[Remark],
) -> Vec<Shared<String>> {
    let delta = |(index, state): (usize, &State)| {
        let previous = index.checked_sub(1).map(|index| &states[index]).or(before);
        let is_whole =
            index.is_multiple_of(PAGE_LENGTH) || previous.is_some_and(|it| !it.keys().eq(state.keys()));
        let variables = state.iter().filter_map(|(name, value)| {
            let changed = previous.and_then(|state| state.get(name)).is_some_and(|old| old != value);
            (changed || is_whole).then(|| Variable { name: name.clone(), value: value.clone(), changed })
        });
        Delta {
            is_whole,
            variables: variables.collect(),
            remarks: Vec::new(),
            step: steps.get(index).cloned(),
        }
    };
    let mut deltas: Vec<Delta> = states.iter().enumerate().map(delta).collect();
    for remark in remarks {
        deltas[remark.state].remarks.push(remark.text.clone());
    }
    deltas
        .chunks(PAGE_LENGTH)
        .map(|page| serde_json::to_string(page).expect("plain data always has a JSON form").into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(index: usize) -> State {
        let number = |value: usize| Scalar::Number(value as i64);
        State::from([("fast".into(), number(index)), ("slow".into(), number(index / 7))])
    }

    fn step(index: usize) -> Step {
        let rule = Some(index.to_string());
        Step { rule, weight: "T".into(), ..Step::default() }
    }

    fn counting(length: usize) -> Trace {
        Trace {
            role: TraceRole::Simulation,
            caption: String::new(),
            states: (0..length).map(state).collect(),
            steps: (0..length - 1).map(step).collect(),
            loop_start: None,
            positions: Vec::new(),
            remarks: Vec::new(),
        }
    }

    fn frames(trace: &PagedTrace) -> Vec<Frame> {
        (0..5).flat_map(|page| trace.frames(page)).collect()
    }

    #[test]
    fn pages_give_back_every_state_and_its_changes() {
        let remarks = vec![Remark { state: PAGE_LENGTH + 1, text: "here".into() }];
        let mut trace = Trace { role: TraceRole::Witness, remarks, ..counting(2 * PAGE_LENGTH + 5) };
        trace.states[3].insert("only here".into(), Scalar::Bool(true));
        let paged = PagedTrace::new(&trace);

        assert_eq!(paged.whole(), trace);
        for (index, frame) in frames(&paged).iter().enumerate() {
            let changes = [frame.variables[0].changed, frame.variables[1].changed];
            assert_eq!((frame.index, changes), (index, [index > 0, index > 0 && index % 7 == 0]));
        }
    }

    #[test]
    fn a_trace_can_be_continued_from_any_state() {
        let (short, long) = (PagedTrace::new(&counting(65)), PagedTrace::new(&counting(95)));
        for last in 0..65 {
            let moves = (last..94).map(|index| (step(index), state(index + 1)));
            assert!(short.continued(last, moves).is_same_path(&long) && !short.is_same_path(&long));
            assert_eq!(short.continued(last, []).whole(), counting(last + 1));
        }
    }

    #[test]
    fn a_reduced_trace_counts_the_steps_that_it_folds() {
        let trace = Trace { positions: vec![0, 1, 5], loop_start: Some(1), ..counting(3) };
        let paged = PagedTrace::reduced(&trace, 8);
        assert_eq!([0, 1, 2].map(|index| paged.folded_after(index)), [0, 3, 2]);
        assert_eq!([0, 1, 4, 5, 7].map(|position| paged.index_at(position)), [0, 1, 1, 2, 2]);
    }
}
