use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tertium_report::{State, Step, Trace, TraceRole};

/// The number of states that are read and drawn at a time.
pub const PAGE_LENGTH: usize = 30;

/// A trace whose pages stay text until they are looked at.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct PagedTrace {
    pub role: TraceRole,
    pub caption: String,
    pub state_count: usize,
    pub loop_start: Option<usize>,
    /// Each is the JSON of some `Delta`s, of which the first gives every variable.
    pages: Vec<String>,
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
    pub value: String,
    /// Whether the state before had another value.
    pub changed: bool,
}

#[derive(Serialize, Deserialize)]
struct Delta {
    variables: Vec<Variable>,
    remarks: Vec<String>,
    step: Option<Step>,
}

impl PagedTrace {
    pub fn new(trace: &Trace) -> PagedTrace {
        let mut deltas: Vec<Delta> = (0..trace.states.len()).map(|index| Delta::new(trace, index)).collect();
        for remark in &trace.remarks {
            deltas[remark.state].remarks.push(remark.text.clone());
        }
        let encode = |page| serde_json::to_string(page).expect("plain data always has a JSON form");
        PagedTrace {
            role: trace.role,
            caption: trace.caption.clone(),
            state_count: trace.states.len(),
            loop_start: trace.loop_start,
            pages: deltas.chunks(PAGE_LENGTH).map(encode).collect(),
        }
    }

    /// The states of one page, or none if there is no such page.
    pub fn frames(&self, page: usize) -> Vec<Frame> {
        let Some(text) = self.pages.get(page) else { return Vec::new() };
        let deltas: Vec<Delta> = serde_json::from_str(text).expect("`new` wrote this page");
        let mut current: IndexMap<String, Variable> = IndexMap::new();
        let apply = |(delta, index): (Delta, usize)| {
            current.values_mut().for_each(|variable| variable.changed = false);
            current.extend(delta.variables.into_iter().map(|variable| (variable.name.clone(), variable)));
            let variables = current.values().cloned().collect();
            Frame { index, variables, remarks: delta.remarks, step: delta.step }
        };
        deltas.into_iter().zip(page * PAGE_LENGTH..).map(apply).collect()
    }
}

impl Delta {
    fn new(trace: &Trace, index: usize) -> Delta {
        let previous: Option<&State> = index.checked_sub(1).map(|before| &trace.states[before]);
        let starts_page = index.is_multiple_of(PAGE_LENGTH);
        let variables = trace.states[index].iter().filter_map(|(name, value)| {
            let changed = previous.is_some_and(|state| state.get(name) != Some(value));
            (changed || starts_page).then(|| Variable {
                name: name.clone(),
                value: value.to_string(),
                changed,
            })
        });
        Delta { variables: variables.collect(), remarks: Vec::new(), step: trace.steps.get(index).cloned() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tertium_report::{Remark, Scalar};

    #[test]
    fn pages_give_back_every_state_and_its_changes() {
        let length = 2 * PAGE_LENGTH + 5;
        let state = |index: usize| {
            let number = |value: usize| Scalar::Number(value as i64);
            State::from([("fast".into(), number(index)), ("slow".into(), number(index / 7))])
        };
        let paged = PagedTrace::new(&Trace {
            role: TraceRole::Witness,
            caption: String::new(),
            states: (0..length).map(state).collect(),
            steps: Vec::new(),
            loop_start: None,
            positions: Vec::new(),
            remarks: vec![Remark { state: PAGE_LENGTH + 1, text: "here".into() }],
        });

        let frames: Vec<Frame> = (0..4).flat_map(|page| paged.frames(page)).collect();

        assert_eq!(frames.len(), length);
        for (index, frame) in frames.iter().enumerate() {
            let fast = Variable { name: "fast".into(), value: index.to_string(), changed: index > 0 };
            let changed = index > 0 && index % 7 == 0;
            let slow = Variable { name: "slow".into(), value: (index / 7).to_string(), changed };
            assert_eq!((frame.index, &frame.variables), (index, &vec![fast, slow]));
            assert_eq!(frame.remarks.len(), usize::from(index == PAGE_LENGTH + 1));
        }
    }
}
