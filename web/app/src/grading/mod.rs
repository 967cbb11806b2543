//! Reading and grading coursework in a worker. Each request is answered once, unless its ticket is dropped.

mod class;
mod queue;
mod table;
mod uploads;
mod view;

pub use class::ClassView;
pub use queue::Ticket;

use queue::Failure;
use tertium_exercise::{Exercise, Grade, HandIn, Submission};
use tertium_protocol::grading::{Job, Reply, pack, unpack};
use tertium_report::{Diagnostic, Severity, SourceFile};
use uploads::Upload;
use yew::Callback;

const SECONDS: u32 = 10;
const SECONDS_FOR_A_ZIP: u32 = 120;
const MEMORY_MB: u32 = 512;
const NO_WORKER: &str = "The grader could not be loaded. Check your connection, and try again.";

/// Reads an `exercise.toml`, or the students' copy as a file or link.
pub fn read_exercise(file: SourceFile, on_done: Callback<Result<Exercise, Vec<Diagnostic>>>) -> Ticket {
    let read = |outcome| match outcome {
        Ok(Reply::Exercise(json)) => Ok(unpack(&json)),
        Ok(Reply::Mistakes(mistakes)) => Err(mistakes),
        other => Err(vec![Diagnostic {
            severity: Severity::Error,
            message: why_unread(other.err()).into(),
            location: None,
            hints: Vec::new(),
            related: Vec::new(),
            fixes: Vec::new(),
            trace: None,
        }]),
    };
    let job = Job::ReadExercise(file);
    queue::submit(&job, None, SECONDS, Box::new(move |outcome| on_done.emit(read(outcome))))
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
    queue::submit(&job, None, SECONDS, Box::new(move |outcome| on_done.emit(read(outcome))))
}

fn collect(Upload { path, modified, content }: &Upload, on_done: Callback<Vec<Submission>>) -> Ticket {
    let (job, file) = (Job::Collect { name: path.clone(), modified: *modified }, path.clone());
    let read = move |outcome| match outcome {
        Ok(Reply::Submissions(json)) => unpack(&json),
        other => vec![Submission { file, modified: None, hand_in: Err(why_unread(other.err()).into()) }],
    };
    let seconds = if tertium_exercise::is_zip(path) { SECONDS_FOR_A_ZIP } else { SECONDS };
    queue::submit(&job, Some(content), seconds, Box::new(move |outcome| on_done.emit(read(outcome))))
}

fn why_unread(failure: Option<Failure>) -> &'static str {
    match failure {
        Some(Failure::Overdue) => "Reading the file ran out of time.",
        Some(Failure::NoWorker) => NO_WORKER,
        _ => "Reading the file failed or ran out of memory.",
    }
}
