//! Reading exercises, and grading answers by their meaning.

mod author;
mod collect;
mod draft;
mod fields;
mod formula;
mod locks;
mod modelling;
mod pinned;
mod predict;
mod random_models;
mod spelling;
mod submission;
mod tampering;
mod trace;

pub use author::read_exercise;
pub use collect::collect;
pub use submission::read_submission;
pub use tertium_exercise::*;

use crate::Host;
use spelling::{bare, unfenced, with_plain_lines};
use std::rc::Rc;
use tertium_report::{Limit, Refusal};

/// With the students' form of an exercise, a task that a secret decides is at best provisional.
pub fn grade(
    exercise: &Exercise,
    hand_in: &HandIn,
    memory_limit_mb: Option<u32>,
    host: Rc<dyn Host>,
) -> Grade {
    if !hand_in.is_for(exercise) {
        let problem = format!("This is a hand-in for `{}`, not for `{}`.", hand_in.exercise, exercise.id);
        return Grade::nothing(exercise, &problem, None);
    }
    // A student's model comes last, so that a huge one costs no other task its time.
    let mut agenda: Vec<_> = exercise.tasks.iter().enumerate().collect();
    agenda.sort_by_key(|(_, task)| matches!(task.kind, Kind::Model { .. }));
    let (mut grades, mut limit) = (Vec::new(), None);
    for (index, task) in agenda {
        let grader = Grader { exercise, task, memory_limit_mb, host: &host };
        let judgement = grader.judge(hand_in);
        if let Err(Setback::Limit(reached)) = judgement {
            limit = Some(reached);
        }
        grades.push((index, grader.conclude(judgement)));
    }
    grades.sort_by_key(|&(index, _)| index);
    Grade::new(grades.into_iter().map(|(_, grade)| grade).collect(), limit)
}

/// Why an answer earns nothing.
enum Setback {
    Unanswered,
    Wrong(String, Vec<Finding>),
    Limit(Limit),
    /// The exercise is at fault.
    Broken(String),
}

type Judged<T> = Result<T, Setback>;

impl From<Limit> for Setback {
    fn from(limit: Limit) -> Setback {
        Setback::Limit(limit)
    }
}

impl From<Refusal> for Setback {
    fn from(refusal: Refusal) -> Setback {
        refusal.limit.map_or(Setback::Wrong(refusal.message, Vec::new()), Setback::Limit)
    }
}

fn wrong<T>(message: impl Into<String>) -> Judged<T> {
    Err(Setback::Wrong(message.into(), Vec::new()))
}

fn finding(message: impl Into<String>, evidence: Option<Evidence>) -> Finding {
    Finding { message: message.into(), hidden: false, evidence }
}

/// Grades one task.
struct Grader<'a> {
    exercise: &'a Exercise,
    task: &'a Task,
    memory_limit_mb: Option<u32>,
    host: &'a Rc<dyn Host>,
}

impl Grader<'_> {
    /// What to say of an answer with which nothing is wrong.
    fn judge(&self, hand_in: &HandIn) -> Judged<&'static str> {
        let answer = hand_in.answer_to(&self.task.id);
        let text = || match answer {
            Some(Answer::Text(text)) if !bare(text).is_empty() => Ok(bare(text)),
            Some(Answer::Path(_)) => wrong("The answer is a path, which this task does not ask for."),
            _ => Err(Setback::Unanswered),
        };
        match &self.task.kind {
            Kind::Model { checks, possible } => {
                // In TOML, a `model` that is typed below `[answers]` is one of them.
                let model = match (&hand_in.model, answer.or(hand_in.answer_to("model"))) {
                    (Some(text), _) | (None, Some(Answer::Text(text))) => unfenced(text),
                    _ => "",
                };
                if model.trim().is_empty() {
                    return Err(Setback::Unanswered);
                }
                self.model(model, checks, possible)
            }
            Kind::Formula { logic, reference: Some(reference), compare_on, .. } => {
                self.formula(text()?, *logic, reference, compare_on)
            }
            Kind::Formula { logic, reference: None, accept, reject, .. } => {
                self.formula_on_examples(text()?, *logic, accept, reject)
            }
            Kind::Predict { formula, .. } => self.prediction(text()?, formula),
            Kind::Trace { goal, max_steps } => match answer {
                Some(Answer::Path(path)) if !path.states.is_empty() => self.trace(path, goal, *max_steps),
                Some(Answer::Text(_)) => wrong("This task asks for a path: a list of states."),
                _ => Err(Setback::Unanswered),
            },
        }
    }

    fn is_final(&self) -> bool {
        self.exercise.settles(self.task)
    }

    fn conclude(&self, judgement: Judged<&str>) -> TaskGrade {
        let graded = |outcome, message: &str| TaskGrade::new(self.task, outcome, message);
        let mut grade = match judgement {
            Ok(message) if self.is_final() => graded(Outcome::Right, message),
            Ok(message) => graded(
                Outcome::Provisional,
                &format!("{message} Your lecturer's grading decides the points."),
            ),
            Err(Setback::Unanswered) => graded(Outcome::Unanswered, "There is no answer."),
            Err(Setback::Wrong(message, findings)) => {
                TaskGrade { findings, ..graded(Outcome::Wrong, &message) }
            }
            Err(Setback::Limit(limit)) => {
                graded(Outcome::Undecided, &format!("Grading ran out of {}.", limit.resource()))
            }
            Err(Setback::Broken(fault)) => {
                graded(Outcome::Undecided, &format!("The exercise itself is at fault: {fault}."))
            }
        };
        if grade.outcome == Outcome::Right || !self.exercise.is_for_students {
            grade.explanation = self.task.explanation.clone();
        }
        grade
    }
}
