//! The `tertium` command.

mod arguments;
mod coursework;
mod input;
mod printer;
mod simulate;
mod snippet;
mod terminal;
mod testing;
mod watchdog;

use arguments::{Check, Command, Export, Format, Limits};
use clap::Parser;
use std::io::Write;
use std::process::ExitCode;
use std::rc::Rc;
use terminal::{Output, Terminal};
use tertium::{Explorer, Refusal, Report, Request};

const SOMETHING_FAILS: u8 = 1;
const BAD_INPUT: u8 = 2;
const LIMIT_REACHED: u8 = 3;
/// `EX_SOFTWARE` of sysexits.h.
const INTERNAL_ERROR: u8 = 70;

fn main() -> ExitCode {
    ExitCode::from(match Command::parse() {
        Command::Grade(options) => coursework::run(|| coursework::grade(&options)),
        Command::Exercise(action) => coursework::run(|| coursework::author(&action)),
        Command::GradeOne => coursework::run(coursework::serve),
        Command::Check(options) => check(&options),
        Command::Simulate(options) => {
            with_terminal(&options.limits, |terminal| simulate::run(&options, terminal))
        }
        Command::Test(options) => testing::run(&options),
        Command::Export(options) => with_terminal(&options.limits, |terminal| export(&options, terminal)),
    })
}

fn check(options: &Check) -> u8 {
    let terminal =
        Rc::new(Terminal::open(&options.limits, if options.json { Output::Json } else { Output::Report }));
    let report = match input::check_request(options) {
        Ok(request) => {
            terminal.remember_texts(&request);
            tertium::check(&request, terminal.clone())
        }
        Err(refusal) => *refusal,
    };
    terminal.finish(&report);
    if report.audit_disagrees() {
        _ = writeln!(
            std::io::stderr(),
            "internal error: Tertium's two checkers disagree, so do not rely on this run. \
             Please report it, with the model and this output."
        );
    }
    exit_status(&report)
}

/// Why a command has no output.
enum Failure {
    Input(Box<Report>),
    Question(Refusal),
}

impl From<Box<Report>> for Failure {
    fn from(report: Box<Report>) -> Failure {
        Failure::Input(report)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        Failure::Question(refusal)
    }
}

/// Writes the job's text to standard output, or else says why there is none.
fn with_terminal(limits: &Limits, job: impl FnOnce(&Rc<Terminal>) -> Result<String, Failure>) -> u8 {
    let terminal = Rc::new(Terminal::open(limits, Output::Other));
    let outcome = job(&terminal);
    terminal.close();
    match outcome {
        Ok(text) => u8::from(std::io::stdout().write_all(text.as_bytes()).is_err()),
        Err(Failure::Input(report)) => {
            terminal.finish(&report);
            exit_status(&report)
        }
        Err(Failure::Question(refusal)) => {
            terminal::complain(&refusal.message);
            if refusal.limit.is_some() { LIMIT_REACHED } else { BAD_INPUT }
        }
    }
}

fn export(options: &Export, terminal: &Rc<Terminal>) -> Result<String, Failure> {
    let request = input::request(&options.input, &options.properties)?;
    terminal.remember_texts(&request);
    match options.to {
        Format::Smv => return Ok(tertium::export_smv(&request, &**terminal)?),
        Format::Promela => return Ok(tertium::export_promela(&request, &**terminal)?),
        Format::Dot => {}
    }
    let memory_limit_mb = Some(options.limits.memory_limit);
    let request = Request { skip_model_properties: true, memory_limit_mb, ..request };
    let mut explorer = Explorer::open(&request, terminal.clone())?;
    let graph = explorer.graph(&options.project, options.nodes)?;
    if graph.nodes.iter().any(|node| node.has_more) {
        _ = writeln!(
            std::io::stderr(),
            "note: only the first {} nodes are written; see --nodes and --project",
            graph.nodes.len()
        );
    }
    Ok(tertium_interchange::graph_to_dot(&graph, &explorer.watched()))
}

fn exit_status(report: &Report) -> u8 {
    match () {
        () if report.audit_disagrees() => INTERNAL_ERROR,
        () if report.is_refused() => BAD_INPUT,
        () if report.limit.is_some() => LIMIT_REACHED,
        () if report.passed() => 0,
        () => SOMETHING_FAILS,
    }
}
