//! Reading and grading coursework in a worker. Each request is answered once, unless its ticket is dropped.

mod queue;

pub use queue::Ticket;

use queue::Failure;
use tertium_exercise::{Exercise, Grade, HandIn};
use tertium_protocol::grading::{Job, Reply, pack, unpack};
use tertium_report::{Diagnostic, Severity, SourceFile};
use yew::Callback;

const SECONDS: u32 = 10;
const MEMORY_MB: u32 = 512;
const NO_WORKER: &str = "The grader could not be loaded. Check your connection, and try again.";

/// Reads an `exercise.toml`, or the students' copy as a file or link.
pub fn read_exercise(file: SourceFile, on_done: Callback<Result<Exercise, Vec<Diagnostic>>>) -> Ticket {
    let read = |outcome| match outcome {
        Ok(Reply::Exercise(json)) => Ok(unpack(&json)),
        Ok(Reply::Mistakes(mistakes)) => Err(mistakes),
        other => Err(vec![Diagnostic {
            severity: Severity::Error,
            message: unreadable(other),
            location: None,
            hints: Vec::new(),
            related: Vec::new(),
            fixes: Vec::new(),
            trace: None,
        }]),
    };
    queue::submit(&Job::ReadExercise(file), SECONDS, Box::new(move |outcome| on_done.emit(read(outcome))))
}

/// Reads a hand-in, a text with a hand-in link in it, typed answers or a plain model.
pub fn read_submission(file: SourceFile, on_done: Callback<Result<HandIn, String>>) -> Ticket {
    let read = |outcome| match outcome {
        Ok(Reply::HandIn(json)) => Ok(unpack(&json)),
        other => Err(unreadable(other)),
    };
    queue::submit(&Job::ReadSubmission(file), SECONDS, Box::new(move |outcome| on_done.emit(read(outcome))))
}

pub fn grade(exercise: &Exercise, hand_in: &HandIn, on_done: Callback<Grade>) -> Ticket {
    let job = Job::Grade {
        exercise: pack(exercise),
        hand_in: pack(hand_in),
        seconds: SECONDS,
        memory_mb: MEMORY_MB,
    };
    let exercise = exercise.clone();
    let read = move |outcome| match outcome {
        Ok(Reply::Grade(grade)) => grade,
        Err(Failure::Overdue) => Grade::overdue(&exercise),
        Err(Failure::NoWorker) => Grade::nothing(&exercise, NO_WORKER, None),
        _ => Grade::crashed(&exercise),
    };
    queue::submit(&job, SECONDS, Box::new(move |outcome| on_done.emit(read(outcome))))
}

fn unreadable(outcome: Result<Reply, Failure>) -> String {
    match outcome {
        Ok(Reply::Unreadable(reason)) => reason,
        Err(Failure::Overdue) => "Reading the file ran out of time.".into(),
        Err(Failure::NoWorker) => NO_WORKER.into(),
        _ => "Reading the file crashed or ran out of memory.".into(),
    }
}
