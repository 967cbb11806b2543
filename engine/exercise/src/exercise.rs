use crate::Path;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tertium_report::{Logic, SourceFile};

/// The lines of a starter model that enclose a locked part.
pub const LOCK_BEGIN: &str = "-- begin locked";
pub const LOCK_END: &str = "-- end locked";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    /// Ties hand-ins and saved progress to the exercise.
    pub id: String,
    pub title: String,
    /// Markdown, and untrusted.
    pub statement: String,
    /// The model that a student starts from. Its name has the extension of its language.
    pub starter: SourceFile,
    /// The built-in algebra for a model that names none.
    pub algebra: Option<String>,
    pub allow_dead_ends: bool,
    /// Sections, such as `INVAR`, in which a student's model may have no more entries than the starter.
    pub forbid: Vec<String>,
    pub tasks: Vec<Task>,
    /// Whether this is what [`Exercise::for_students`] gives.
    pub is_for_students: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    /// The key of its answer in a hand-in.
    pub id: String,
    pub title: String,
    /// Markdown, as are the hints and the explanation.
    pub text: String,
    pub points: u32,
    /// To be shown one at a time.
    pub hints: Vec<String>,
    /// A secret: what a student reads once the task is solved or graded.
    pub explanation: Option<String>,
    /// Whether the secrets go to the students, so that they can grade the task in full.
    pub self_study: bool,
    /// The model that the task is about, if that is not the starter. A modelling task has none.
    pub model: Option<SourceFile>,
    /// In the place of the exercise's.
    pub algebra: Option<String>,
    /// Fairness constraints that are added to the model's.
    pub fair: Vec<String>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Write or repair the model. All modelling tasks are about the one model of a hand-in.
    Model {
        checks: Vec<Check>,
        /// The behaviours that must stay possible.
        possible: Vec<Check>,
    },
    /// Write a formula for a requirement.
    Formula {
        /// `Ctl` or `Ltl`.
        logic: Logic,
        /// A secret.
        reference: Option<String>,
        /// Paths on which the formula must hold.
        accept: Vec<Path>,
        /// Paths on which it must fail.
        reject: Vec<Path>,
        /// A secret: further models on which CTL formulas are compared.
        compare_on: Vec<SourceFile>,
    },
    /// Name a formula's value, or write the condition that solves a query. The answer is never stored.
    Predict {
        formula: String,
        /// What there is to choose from: the algebra's values. Empty for a query.
        choices: Vec<String>,
    },
    /// Find a path through the model.
    Trace { goal: Goal, max_steps: Option<usize> },
}

/// A formula and the value that it must have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub formula: String,
    /// The name of an algebra value. Without one, the formula must hold.
    pub value: Option<String>,
    /// The requirement in words.
    pub says: Option<String>,
    /// Whether the check is a secret.
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// A condition on the path's last state.
    Reach(String),
    /// An LTL formula that must hold on the path, which ends in a loop.
    Satisfy(String),
}

impl Exercise {
    pub fn max_score(&self) -> u32 {
        self.tasks.iter().fold(0, |sum, task| sum.saturating_add(task.points))
    }

    /// Whether a student has a model to edit.
    pub fn has_modelling_task(&self) -> bool {
        self.tasks.iter().any(|task| matches!(task.kind, Kind::Model { .. }))
    }

    /// The model, as the author wrote it, that a task is about.
    pub fn model_of<'e>(&'e self, task: &'e Task) -> &'e SourceFile {
        task.model.as_ref().unwrap_or(&self.starter)
    }

    /// Whether grading this form of the exercise settles the task's points.
    pub fn settles(&self, task: &Task) -> bool {
        !self.is_for_students || task.self_study || matches!(task.kind, Kind::Trace { .. })
    }

    pub fn is_final(&self) -> bool {
        self.tasks.iter().all(|task| self.settles(task))
    }

    /// Without the secrets of any task that is not for self-study.
    pub fn for_students(&self) -> Exercise {
        let mut public = Exercise { is_for_students: true, ..self.clone() };
        for task in public.tasks.iter_mut().filter(|task| !task.self_study) {
            task.explanation = None;
            // Every field is named, so that a new one cannot be forgotten here.
            match &mut task.kind {
                Kind::Model { checks, possible } => {
                    checks.retain(|check| !check.hidden);
                    possible.retain(|check| !check.hidden);
                }
                Kind::Formula { reference, compare_on, logic: _, accept: _, reject: _ } => {
                    *reference = None;
                    compare_on.clear();
                }
                Kind::Predict { formula: _, choices: _ } | Kind::Trace { goal: _, max_steps: _ } => {}
            }
        }
        public
    }
}

/// The locked parts of a model, as ranges of lines that count from 0 and include the two marks.
pub fn locked_lines(text: &str) -> Vec<Range<usize>> {
    let (mut parts, mut begun) = (Vec::new(), None);
    for (index, line) in text.lines().enumerate() {
        match line.trim() {
            LOCK_BEGIN => begun = begun.or(Some(index)),
            LOCK_END => parts.extend(begun.take().map(|start| start..index + 1)),
            _ => {}
        }
    }
    parts.extend(begun.map(|start| start..text.lines().count()));
    parts
}
