//! What the page and the grading worker tell each other: one `Reply` for each `Job`.
//!
//! Exercises and hand-ins travel as JSON, which both sides can read anyway, since links hold it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tertium_exercise::Grade;
use tertium_report::{Diagnostic, SourceFile};

#[derive(Serialize, Deserialize)]
pub enum Job {
    ReadExercise(SourceFile),
    /// Finds the submissions in the file that comes with the job.
    Collect {
        name: String,
        modified: Option<u32>,
    },
    Grade {
        exercise: String,
        hand_in: String,
        seconds: u32,
        memory_mb: u32,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Exercise(String),
    Mistakes(Vec<Diagnostic>),
    Submissions(String),
    Grade(Grade),
}

pub fn pack<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

pub fn unpack<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("`pack` wrote this")
}
