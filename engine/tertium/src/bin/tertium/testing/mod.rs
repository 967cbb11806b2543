//! `tertium test`. The library does the testing, and this runs the process.

pub mod arguments;
#[cfg(unix)]
mod child;
#[cfg(unix)]
mod dialogue;

use crate::arguments::Properties;
use crate::printer::harmless;
use crate::terminal::{Output, Terminal, complain};
use crate::{BAD_INPUT, Failure, LIMIT_REACHED, SOMETHING_FAILS, input, with_terminal};
use arguments::{DEFAULT_REPLY_LIMIT, Test};
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tertium::testing::{Options, Outcome, Plan, Replay, TestReport};
use tertium::{Report, Request};

/// A report, and what only the command knows.
#[derive(Serialize)]
struct Findings {
    #[serde(flatten)]
    report: TestReport,
    /// The file with the failing run.
    saved: Option<String>,
    /// A command for a POSIX shell.
    replay: Option<String>,
}

pub fn run(options: &Test) -> u8 {
    if options.itf {
        return with_terminal(&options.limits, |terminal| export(options, terminal));
    }
    let terminal =
        Rc::new(Terminal::open(&options.limits, if options.json { Output::Json } else { Output::Report }));
    // Its watchdog knows nothing of a program that has to be stopped first.
    terminal.close();
    let mut report = match (request(options), saved_run(options)) {
        (Err(refusal), _) => TestReport::about(*refusal),
        (_, Err(reason)) => TestReport { notes: vec![reason], ..TestReport::about(Report::default()) },
        (Ok(request), Ok(replay)) => {
            terminal.remember_texts(&request);
            drive(
                &request,
                &Options { plan: plan(options), tests_guards: options.guards, replay },
                options,
                &terminal,
            )
        }
    };
    let saved =
        options.replay.clone().filter(|_| report.failure.is_some()).or_else(|| save(options, &mut report));
    let replay = (report.outcome == Outcome::Failed).then(|| replay_command(options, saved.as_deref()));
    publish(
        &terminal,
        options.json,
        Findings { report, saved: saved.map(|it| it.display().to_string()), replay },
    )
}

#[cfg(unix)]
fn drive(request: &Request, test: &Options, options: &Test, terminal: &Rc<Terminal>) -> TestReport {
    use std::sync::{Arc, Mutex};
    let is_running = Arc::new(Mutex::new(true));
    let (watched, screen, is_json) = (is_running.clone(), Terminal::clone(terminal), options.json);
    crate::watchdog::start(options.limits.time_limit, options.limits.memory_limit, move |limit| {
        if let Ok(is_running) = watched.lock()
            && *is_running
        {
            let _no_other = child::kill_all();
            let report = TestReport::about(Report { limit: Some(limit), ..Report::default() });
            std::process::exit(
                publish(&screen, is_json, Findings { report, saved: None, replay: None }).into(),
            );
        }
    });
    if let Err(error) = child::kill_on_signals() {
        complain(&format!("Ctrl-C will not stop the program: {error}"));
    }
    let mut dialogue = dialogue::Dialogue::new(options);
    let report = tertium::testing::test(request, test, &mut dialogue, terminal.clone());
    _ = is_running.lock().map(|mut is_running| *is_running = false);
    dialogue.end();
    report
}

#[cfg(not(unix))]
fn drive(_: &Request, _: &Options, _: &Test, _: &Rc<Terminal>) -> TestReport {
    let notes = vec!["Running a program needs Linux, macOS or WSL.".into()];
    TestReport { notes, ..TestReport::about(Report::default()) }
}

fn publish(terminal: &Terminal, is_json: bool, findings: Findings) -> u8 {
    terminal.end_progress();
    terminal.print(|printer| {
        printer.test(&findings.report, findings.saved.as_deref(), findings.replay.as_deref())
    });
    if is_json {
        _ = writeln!(std::io::stdout(), "{}", to_json(&findings));
    }
    match findings.report.outcome {
        Outcome::Passed => 0,
        Outcome::Failed | Outcome::Untested => SOMETHING_FAILS,
        Outcome::Broken | Outcome::Refused => BAD_INPUT,
        Outcome::Stopped => LIMIT_REACHED,
    }
}

fn export(options: &Test, terminal: &Rc<Terminal>) -> Result<String, Failure> {
    let request = request(options)?;
    terminal.remember_texts(&request);
    let suite = tertium::suite::suite(&request, plan(options), terminal.clone())?;
    terminal.end_progress();
    _ = writeln!(std::io::stderr(), "{}", suite.summary);
    Ok(suite.cases.iter().map(tertium_interchange::trace_to_itf).collect())
}

fn request(options: &Test) -> Result<Request, Box<Report>> {
    let request = input::request(&options.input, &Properties::default())?;
    Ok(Request { memory_limit_mb: Some(options.limits.memory_limit), ..request })
}

fn plan(options: &Test) -> Plan {
    Plan { covers: options.cover, cases: options.cases, steps: options.steps, seed: options.seed }
}

fn saved_run(options: &Test) -> Result<Option<Replay>, String> {
    let Some(path) = &options.replay else { return Ok(None) };
    let file = input::read(path).map_err(|error| format!("Cannot read `{}`: {error}.", path.display()))?;
    Replay::read(&file.text).map(Some).map_err(|fault| format!("`{}` {fault}.", file.name))
}

fn save(options: &Test, report: &mut TestReport) -> Option<PathBuf> {
    let text = to_json(report.failure.as_ref().filter(|_| report.outcome == Outcome::Failed)?) + "\n";
    let usual =
        || Path::new(options.input.models[0].file_name().unwrap_or_default()).with_extension("failure.json");
    let path = options.save.clone().unwrap_or_else(usual);
    let written = match text.len() > tertium_interchange::SavedRun::MOST_BYTES {
        true => Err(std::io::Error::other("the run is too large")),
        false => std::fs::write(&path, text),
    };
    let note = |error| report.notes.push(format!("Cannot write `{}`: {error}.", path.display()));
    written.map_err(note).ok().map(|()| path)
}

/// Without a saved run, the same options find the same failure.
fn replay_command(options: &Test, saved: Option<&Path>) -> String {
    let mut words: Vec<String> = std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    if let Some(saved) = saved {
        let Test { input, reply_limit, .. } = options;
        let reply_limit = Some(reply_limit.as_secs_f64().to_string()).filter(|it| it != DEFAULT_REPLY_LIMIT);
        words.truncate(2);
        words.extend(input.models.iter().map(|path| path.display().to_string()));
        let saved = Some(
            Path::new(if saved.as_os_str().as_encoded_bytes().starts_with(b"-") { "." } else { "" })
                .join(saved),
        );
        for (option, value) in [
            ("--algebra", input.algebra.clone()),
            ("--reply-limit", reply_limit),
            ("--replay", saved.map(|path| path.display().to_string())),
        ] {
            words.extend(value.into_iter().flat_map(|value| [option.into(), value]));
        }
        words.extend(options.guards.then(|| "--guards".into()));
        words.push("--".into());
        words.extend(options.command.iter().cloned());
    }
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// A control character is spelled out, since it cannot be printed.
fn quoted(word: &str) -> String {
    if !word.contains(char::is_control) {
        return shlex::try_quote(word).expect("only a control character cannot be quoted").into();
    }
    let escape = |letter: char| match letter {
        '\\' | '\'' => format!("\\{letter}"),
        _ if letter.is_control() => letter.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        _ => letter.to_string(),
    };
    format!("$'{}'", word.chars().map(escape).collect::<String>())
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data always has a JSON form")
}

/// For `--log`.
#[cfg(unix)]
fn echo(mark: &str, line: &str) {
    _ = writeln!(std::io::stderr(), "{mark} {}", harmless(line));
}
