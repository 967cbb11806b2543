use crate::{Exercise, Task};
use serde::{Deserialize, Serialize};
use tertium_report::explore::Graph;
use tertium_report::{Diagnostic, Limit, Trace};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub score: u32,
    pub max_score: u32,
    /// Why nothing could be graded, as a sentence.
    pub problem: Option<String>,
    /// The limit that kept some task from being decided.
    pub limit: Option<Limit>,
    /// One for each task, in the exercise's order.
    pub tasks: Vec<TaskGrade>,
}

/// A task earns all its points or none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskGrade {
    pub id: String,
    pub title: String,
    pub outcome: Outcome,
    pub score: u32,
    pub max_score: u32,
    /// A sentence or two, with code in `backticks`.
    pub message: String,
    pub findings: Vec<Finding>,
    /// The author's, in Markdown: for a right answer, and for any that the lecturer's file grades.
    pub explanation: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Right,
    /// It passes all that is public, and only the lecturer's file can give it points.
    Provisional,
    Wrong,
    Unanswered,
    /// A limit was reached, or the exercise itself is at fault.
    Undecided,
}

/// One thing that is wrong with an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub message: String,
    /// Whether it comes from a hidden check.
    pub hidden: bool,
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Trace(Trace),
    /// A model in whose initial state two formulas differ.
    Model(Graph),
    /// An error in the student's model or formula. A formula's file is its task's id.
    Diagnostic(Box<Diagnostic>),
}

impl Grade {
    pub fn new(tasks: Vec<TaskGrade>, limit: Option<Limit>) -> Grade {
        let sum = |part: fn(&TaskGrade) -> u32| tasks.iter().map(part).fold(0, u32::saturating_add);
        let (score, max_score) = (sum(|task| task.score), sum(|task| task.max_score));
        Grade { score, max_score, problem: None, limit, tasks }
    }

    /// With a question mark while some points are still to be given.
    pub fn shown_score(&self) -> String {
        let is_open = self.tasks.iter().any(|task| task.outcome == Outcome::Provisional);
        format!("{}{}", self.score, if is_open { "+?" } else { "" })
    }

    /// For a submission that cannot be read, or whose grading had to be stopped.
    pub fn nothing(exercise: &Exercise, problem: &str, limit: Option<Limit>) -> Grade {
        let tasks = exercise.tasks.iter().map(|task| TaskGrade::new(task, Outcome::Undecided, problem));
        Grade { problem: Some(problem.into()), ..Grade::new(tasks.collect(), limit) }
    }

    /// For grading that did not stop by itself at its time limit.
    pub fn overdue(exercise: &Exercise) -> Grade {
        Grade::nothing(exercise, "Grading ran out of time.", Some(Limit::Time))
    }

    pub fn crashed(exercise: &Exercise) -> Grade {
        Grade::nothing(exercise, "Grading crashed or ran out of memory.", None)
    }
}

impl TaskGrade {
    pub fn new(task: &Task, outcome: Outcome, message: &str) -> TaskGrade {
        TaskGrade {
            id: task.id.clone(),
            title: task.title.clone(),
            outcome,
            score: if outcome == Outcome::Right { task.points } else { 0 },
            max_score: task.points,
            message: message.into(),
            findings: Vec::new(),
            explanation: None,
        }
    }
}
