//! Each submission is graded by a process of its own, so that no crash or endless loop can stop the rest.

use super::Fallible;
use crate::{LIMIT_REACHED, watchdog};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use tertium::coursework::{Exercise, Grade, HandIn, Row, Submission};
use tertium::{Host, Limit, Progress};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_mb: u32,
}

struct Deadline(Instant, Duration);

impl Host for Deadline {
    fn progress(&self, _: &Progress) -> ControlFlow<()> {
        if self.0.elapsed() < self.1 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

pub fn serve() -> Fallible<u8> {
    let (exercise, hand_in, limits): (Exercise, HandIn, Limits) =
        serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    // Diagrams keep to their own limit, which costs one task. The process's costs them all, so it is generous.
    let memory_mb = limits.memory_mb.saturating_mul(2).saturating_add(512);
    watchdog::start(Some(limits.time), memory_mb, |limit| {
        std::process::exit(if limit == Limit::Time { LIMIT_REACHED.into() } else { 1 })
    });
    let host = Rc::new(Deadline(Instant::now(), limits.time));
    let grade = tertium::coursework::grade(&exercise, &hand_in, Some(limits.memory_mb), host);
    io::stdout().write_all(&serde_json::to_vec(&grade)?)?;
    Ok(0)
}

fn grade_one(exercise: &Exercise, hand_in: &HandIn, limits: Limits) -> io::Result<Grade> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut child = command
        .arg("grade-one")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let job = serde_json::to_vec(&(exercise, hand_in, limits))?;
    // If the process has died, its status says so below.
    _ = child.stdin.take().map(|mut input| input.write_all(&job));
    let output = child.wait_with_output()?;
    Ok(serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
        match output.status.code() == Some(LIMIT_REACHED.into()) {
            true => Grade::overdue(exercise),
            false => Grade::crashed(exercise),
        }
    }))
}

pub fn grade_all(exercise: &Exercise, submissions: &[Submission], limits: Limits) -> Fallible<Vec<Row>> {
    let next = AtomicUsize::new(0);
    let work = || -> io::Result<Vec<(usize, Row)>> {
        let mut rows = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(submission) = submissions.get(index) else {
                return Ok(rows);
            };
            let grade = match &submission.hand_in {
                Ok(hand_in) => grade_one(exercise, hand_in, limits)?,
                Err(problem) => Grade::nothing(exercise, problem, None),
            };
            rows.push((index, Row::new(exercise, submission, grade)));
        }
    };
    let shares: io::Result<Vec<_>> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        threads.into_iter().map(|thread| thread.join().expect("only the processes can fail")).collect()
    });
    let mut rows = shares?.concat();
    rows.sort_by_key(|&(index, _)| index);
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}
