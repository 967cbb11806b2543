use crate::Exercise;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tertium_report::State;

/// The most steps of a path that a person gives.
pub const LONGEST_PATH: usize = 1000;

/// A student's work. It holds no score, and nothing in it is trusted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandIn {
    /// The exercise's id. Typed answers and plain models may leave it empty.
    pub exercise: String,
    pub name: String,
    pub number: String,
    /// When it was made, in seconds since 1970 by the student's clock.
    pub time: Option<u64>,
    /// The answer to every modelling task.
    pub model: Option<String>,
    /// The answers to the other tasks, by their ids.
    pub answers: BTreeMap<String, Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    /// A formula, or a predicted value.
    Text(String),
    Path(Path),
}

/// A variable that a state leaves out keeps the value that it had.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Path {
    pub states: Vec<State>,
    /// The index of the state that follows the last one.
    #[serde(default, rename = "loop")]
    pub loop_start: Option<usize>,
}

impl HandIn {
    pub fn is_for(&self, exercise: &Exercise) -> bool {
        self.exercise.is_empty() || self.exercise == exercise.id
    }

    /// The letter case of a typed key does not matter.
    pub fn answer_to(&self, task: &str) -> Option<&Answer> {
        self.answers.iter().find(|(key, _)| key.eq_ignore_ascii_case(task)).map(|(_, answer)| answer)
    }
}

impl Path {
    /// Each state with the values that it keeps.
    pub fn full_states(&self) -> Vec<State> {
        let fill = |known: &mut State, state: &State| {
            known.extend(state.clone());
            Some(known.clone())
        };
        self.states.iter().scan(State::new(), fill).collect()
    }
}
