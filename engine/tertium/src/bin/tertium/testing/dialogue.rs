//! The protocol of JSON lines, and what to tell someone whose program does not keep to it.

use super::arguments::Test;
use super::child::{Child, LONGEST_LINE, Silence};
use super::echo;
use serde_json::{Value as Json, json};
use std::time::{Duration, Instant};
use tertium::testing::{Action, Fault, FaultKind, Program, excerpt};

/// For a program to end once its input is closed.
const FAREWELL: Duration = Duration::from_millis(400);
/// For a line that follows a reply to arrive.
const ECHO_TIME: Duration = Duration::from_millis(100);
const LOG_LINES: usize = 15;
const USE_STDERR: &str =
    "Standard output is for replies only, one line each. Print anything else on standard error.";

pub struct Dialogue<'a> {
    options: &'a Test,
    /// Of the whole test.
    deadline: Option<Instant>,
    child: Option<Child>,
    replies: usize,
}

impl<'a> Dialogue<'a> {
    pub fn new(options: &'a Test) -> Dialogue<'a> {
        let deadline = options.limits.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Dialogue { options, deadline, child: None, replies: 0 }
    }

    /// Lets the program end by itself, so that it can write what it has to, such as its own coverage.
    pub fn end(mut self) {
        if let Some(child) = &mut self.child {
            child.close_input();
            child.wait(FAREWELL);
        }
    }

    fn ask(&mut self, request: &str) -> Result<Json, Fault> {
        let Test { command, log, reply_limit, .. } = self.options;
        let child = match &mut self.child {
            Some(child) => child,
            none => none.insert(Child::start(command, *log).map_err(|error| unstartable(command, &error))?),
        };
        if self.replies > 0 && !is_blank(&child.output) {
            return Err(surplus(&child.output));
        }
        if *log {
            echo(">", request);
        }
        child.send(request);
        let own = Instant::now() + (*reply_limit).min(Duration::from_secs(u32::MAX.into()));
        let deadline = self.deadline.map_or(own, |whole| whole.min(own));
        loop {
            let is_stalling = |line: &Vec<u8>| is_blank(line) && Instant::now() >= deadline;
            let line = match child
                .line(deadline)
                .and_then(|it| if is_stalling(&it) { Err(Silence::Late) } else { Ok(it) })
            {
                Ok(line) => line,
                Err(Silence::Late) if deadline < own => return Err(Fault::new(FaultKind::OutOfTime, "")),
                Err(silence) => return Err(diagnose(child, silence, self.replies, *reply_limit)),
            };
            if is_blank(&line) {
                continue;
            }
            let line = String::from_utf8_lossy(content(&line));
            let line = &*line;
            if *log {
                echo("<", line);
            }
            self.replies += 1;
            return serde_json::from_str(line).map_err(|error| not_json(line, &error));
        }
    }
}

impl Program for Dialogue<'_> {
    fn reset(&mut self, suggested: &Json) -> Result<Json, Fault> {
        self.child.iter_mut().for_each(|child| child.log.clear());
        self.ask(&json!({"reset": true, "suggested": suggested}).to_string())
    }

    fn apply(&mut self, action: &Action) -> Result<Json, Fault> {
        self.ask(&serde_json::to_string(action).expect("plain data always has a JSON form"))
    }

    fn restart(&mut self) {
        (self.child, self.replies) = (None, 0);
    }

    fn confirm_silence(&mut self) -> Result<(), Fault> {
        let Some(child) = &mut self.child else { return Ok(()) };
        match child.line(Instant::now() + ECHO_TIME) {
            Ok(line) if !is_blank(&line) => Err(surplus(&line)),
            _ => Ok(()),
        }
    }

    fn log(&mut self) -> Vec<String> {
        let Some(child) = &mut self.child else { return Vec::new() };
        child.pump(Duration::ZERO);
        let log = String::from_utf8_lossy(&child.log);
        let lines: Vec<&str> = log.trim_end().lines().collect();
        let shorten = |line: &&str| line.replace('\t', "    ").chars().take(300).collect();
        lines[lines.len().saturating_sub(LOG_LINES)..].iter().map(shorten).collect()
    }
}

fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

fn is_blank(output: &[u8]) -> bool {
    content(output).is_empty()
}

fn diagnose(child: &mut Child, silence: Silence, replies: usize, limit: Duration) -> Fault {
    let unfinished = |child: &Child| excerpt(String::from_utf8_lossy(&child.output).trim());
    if silence == Silence::TooLong {
        let message = format!("The program wrote more than {} MB without a line break.", LONGEST_LINE >> 20);
        return Fault::protocol(message).hint(format!("It starts {}.", unfinished(child))).hint(USE_STDERR);
    }
    if silence == Silence::Ended {
        let status = child.wait(FAREWELL);
        let message = match status.map(|status| (status, status.code())) {
            Some((_, Some(code))) => format!("The program ended with status {code} before it replied."),
            Some((status, None)) => format!("The program was ended by a {status}."),
            None => "The program closed its standard output before it replied.".into(),
        };
        let fault = Fault::new(FaultKind::Crash, message.replace("a signal: ", "signal "));
        return match status.is_some_and(|status| status.success()) {
            true => fault.hint("It must go on reading requests until its standard input is closed."),
            false => fault,
        };
    }
    if !is_blank(&child.output) {
        return Fault::protocol(format!("The program wrote {} and no line break.", unfinished(child)))
            .hint("End each reply with a line break, and then flush.");
    }
    let is_clogged = child.is_clogged();
    child.close_input();
    // A program that is merely slow would reply some time, so only one that does so at once is told to flush.
    if replies == 0 && child.line(Instant::now() + FAREWELL).is_ok_and(|line| !is_blank(&line)) {
        return Fault::protocol("The program replied only once its standard input was closed.")
            .hint("Flush standard output after each reply: `flush=True` in Python, `fflush(stdout)` in C.")
            .hint("Read one line at a time, and not the whole input first.")
            .hint("If it was only slow to start, raise `--reply-limit`.");
    }
    let fault =
        Fault::new(FaultKind::Hang, format!("The program did not reply within {} s.", limit.as_secs_f64()));
    match is_clogged {
        true => fault.hint("It has stopped reading its standard input."),
        false => fault
            .hint("Each request needs a reply, flushed at once. If it needs longer, raise `--reply-limit`."),
    }
}

fn unstartable(command: &[String], error: &std::io::Error) -> Fault {
    let fault = Fault::new(FaultKind::Crash, format!("Cannot start {}: {error}.", excerpt(&command[0])));
    match () {
        () if command[0].contains(' ') => {
            fault.hint("Give the program and its arguments as separate words, without quotes.")
        }
        () if std::path::Path::new(&command[0]).is_file() => {
            fault.hint("A script needs its interpreter before it, and a program in this folder needs `./`.")
        }
        () => fault,
    }
}

fn surplus(output: &[u8]) -> Fault {
    let output = String::from_utf8_lossy(output);
    let line = excerpt(output.trim().lines().next().unwrap_or_default());
    Fault::protocol(format!("The program wrote more lines than it was asked for, such as {line}."))
        .hint("Write exactly one line for each request, and none before the first.")
        .hint(USE_STDERR)
}

fn not_json(line: &str, error: &serde_json::Error) -> Fault {
    let fault = Fault::protocol(format!("The program wrote {}, which is not JSON.", excerpt(line)));
    fault.hint(match () {
        () if line.contains('\0') => "It looks like UTF-16. Write UTF-8.".into(),
        () if line.eq_ignore_ascii_case("refused") => "A refusal is a JSON string, with its quotes: `\"refused\"`.".into(),
        () if !line.starts_with('{') => USE_STDERR.into(),
        () if error.is_eof() => "Write the whole reply on one line, without indenting it.".into(),
        () => format!(
            "The fault is at column {}. Use your language's JSON writer, such as `JSON.stringify` or `json.dumps`.",
            error.column()
        ),
    })
}
