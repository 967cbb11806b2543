//! The grades of the open exercise. Tasks are graded one at a time, and only when their answers change.

use crate::grading::{self, Ticket};
use crate::work::Study;
use std::rc::Rc;
use tertium_exercise::{Answer, Evidence, Exercise, Finding, Grade, TaskGrade};
use tertium_protocol::{PagedTrace, Shared};
use tertium_report::Diagnostic;
use tertium_report::explore::Graph;
use yew::Callback;

#[derive(Default)]
pub struct Feedback {
    /// The latest for each task, which may be about an earlier answer.
    marks: Vec<Mark>,
    /// The task and the answer that are being graded.
    job: Option<((usize, Answer), Ticket)>,
}

/// A grade, with what it is about.
pub struct Mark {
    exercise: Rc<Exercise>,
    task: usize,
    answer: Answer,
    pub grade: TaskGrade,
    /// One for each finding.
    pub exhibits: Vec<Option<Exhibit>>,
}

/// Evidence in the form that the views take.
pub enum Exhibit {
    Trace(Shared<PagedTrace>),
    Model(Shared<Graph>),
    Mistake(Box<Diagnostic>),
}

impl Feedback {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn latest(&self, study: &Study, task: usize) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.task == task && Rc::ptr_eq(&mark.exercise, &study.exercise))
    }

    /// The grade of a task's answer as it is now.
    pub fn current(&self, study: &Study, task: usize) -> Option<&TaskGrade> {
        let is_current = |mark: &&Mark| study.answer(task).as_ref() == Some(&mark.answer);
        self.latest(study, task).filter(is_current).map(|mark| &mark.grade)
    }

    pub fn forget(&mut self, task: usize) {
        self.marks.retain(|mark| mark.task != task);
    }

    pub fn record(&mut self, mark: Mark) {
        self.forget(mark.task);
        self.marks.push(mark);
    }

    /// Starts on the next answer that has no grade, which is the open task's if it can be.
    pub fn proceed(&mut self, study: &Study, on_mark: Callback<Box<Mark>>) {
        let tasks = [study.open].into_iter().chain(0..study.exercise.tasks.len());
        let mut ungraded = tasks.filter(|&task| self.current(study, task).is_none());
        let wanted = ungraded.find_map(|task| Some((task, study.answer(task)?)));
        if wanted.as_ref() != self.job.as_ref().map(|(subject, _)| subject) {
            self.job = wanted.map(|subject| (subject.clone(), submit(study, subject, on_mark)));
        }
    }
}

fn submit(study: &Study, (task, answer): (usize, Answer), on_mark: Callback<Box<Mark>>) -> Ticket {
    let exercise = study.exercise.clone();
    let alone = Exercise { tasks: vec![exercise.tasks[task].clone()], ..Exercise::clone(&exercise) };
    let mark = move |mut whole: Grade| {
        let mut grade = whole.tasks.remove(0);
        let exhibits = grade.findings.iter_mut().map(exhibit).collect();
        Box::new(Mark { exercise: exercise.clone(), task, answer: answer.clone(), grade, exhibits })
    };
    grading::grade(&alone, &study.hand_in(), on_mark.reform(mark))
}

fn exhibit(finding: &mut Finding) -> Option<Exhibit> {
    Some(match finding.evidence.take()? {
        Evidence::Trace(trace) => Exhibit::Trace(PagedTrace::new(&trace).into()),
        Evidence::Model(graph) => Exhibit::Model(graph.into()),
        Evidence::Diagnostic(diagnostic) => Exhibit::Mistake(diagnostic),
    })
}
