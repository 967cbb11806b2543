//! The `tertium` command.

mod arguments;
mod coursework;
mod input;
mod printer;
mod simulate;
mod snippet;
mod terminal;

use arguments::{Check, Command, Export, Format};
use clap::Parser;
use printer::Printer;
use std::io::Write;
use std::process::ExitCode;
use std::rc::Rc;
use terminal::Terminal;
use tertium::{Explorer, Refusal, Report, Request};

const SOMETHING_FAILS: u8 = 1;
const BAD_INPUT: u8 = 2;
const LIMIT_REACHED: u8 = 3;

fn main() -> ExitCode {
    ExitCode::from(match Command::parse() {
        Command::Grade(options) => coursework::run(|| coursework::grade(&options)),
        Command::Exercise(action) => coursework::run(|| coursework::author(&action)),
        Command::GradeOne => coursework::run(coursework::serve),
        Command::Check(options) => check(&options),
        Command::Simulate(options) => with_terminal(|terminal| simulate::run(&options, terminal)),
        Command::Export(options) => with_terminal(|terminal| export(&options, terminal)),
    })
}

fn check(options: &Check) -> u8 {
    let terminal = Rc::new(Terminal::new(options.time_limit, (!options.json).then(Printer::default)));
    let report = match input::check_request(options) {
        Ok(request) => {
            terminal.remember_texts(&request);
            tertium::check(&request, terminal.clone())
        }
        Err(refusal) => *refusal,
    };
    terminal.finish(&report);
    if options.json {
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        // A reader that has gone away, such as `head`, does not change the outcome.
        _ = serde_json::to_writer(&mut out, &report).map_err(Into::into).and_then(|()| writeln!(out));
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
fn with_terminal(job: impl FnOnce(&Rc<Terminal>) -> Result<String, Failure>) -> u8 {
    let terminal = Rc::new(Terminal::new(None, Some(Printer::default())));
    let outcome = job(&terminal);
    terminal.end_progress();
    let refusal = match outcome {
        Ok(text) => return u8::from(std::io::stdout().write_all(text.as_bytes()).is_err()),
        Err(Failure::Question(refusal)) => refusal,
        Err(Failure::Input(report)) => match report.limit {
            Some(limit) => limit.into(),
            None => {
                terminal.finish(&report);
                return BAD_INPUT;
            }
        },
    };
    _ = writeln!(std::io::stderr(), "error: {}", printer::harmless(&refusal.message));
    if refusal.limit.is_some() { LIMIT_REACHED } else { BAD_INPUT }
}

fn export(options: &Export, terminal: &Rc<Terminal>) -> Result<String, Failure> {
    let request = input::request(&options.input, &options.properties)?;
    terminal.remember_texts(&request);
    if let Format::Smv = options.to {
        return Ok(tertium::export_smv(&request, &**terminal)?);
    }
    let mut explorer = Explorer::open(&Request { skip_model_properties: true, ..request }, terminal.clone())?;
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
        () if report.is_refused() => BAD_INPUT,
        () if report.limit.is_some() => LIMIT_REACHED,
        () if report.passed() => 0,
        () => SOMETHING_FAILS,
    }
}
