//! The `tertium` command.

mod arguments;
mod input;
mod printer;
mod snippet;
mod terminal;

use arguments::{Check, Command, Format, Input};
use clap::Parser;
use printer::Printer;
use std::io::Write;
use std::process::ExitCode;
use std::rc::Rc;
use terminal::Terminal;
use tertium::Report;

const SOMETHING_FAILS: u8 = 1;
const BAD_INPUT: u8 = 2;
const LIMIT_REACHED: u8 = 3;

fn main() -> ExitCode {
    ExitCode::from(match Command::parse() {
        Command::Check(options) => check(&options),
        Command::Export { to: Format::Smv, input } => export(&input),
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

fn export(input: &Input) -> u8 {
    let terminal = Terminal::new(None, Some(Printer::default()));
    let exported = input::request(input).and_then(|request| {
        terminal.remember_texts(&request);
        tertium::export_smv(&request, &terminal)
    });
    match exported {
        Ok(text) => u8::from(std::io::stdout().write_all(text.as_bytes()).is_err()),
        Err(refusal) => {
            terminal.finish(&refusal);
            BAD_INPUT
        }
    }
}

fn exit_status(report: &Report) -> u8 {
    match () {
        () if report.is_refused() => BAD_INPUT,
        () if report.limit.is_some() => LIMIT_REACHED,
        () if report.passed() => 0,
        () => SOMETHING_FAILS,
    }
}
