//! The engine's host on the command line: a clock, a progress line, files, and results as they come.

use crate::arguments::Limits;
use crate::printer::{Printer, harmless};
use crate::{exit_status, input, watchdog};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tertium::{
    AlgebraChoice, Event, FORMAT, Host, Limit, Progress, Property, Refusal, Report, Request, SourceFile,
};

/// A run shorter than this shows no progress line.
const PATIENCE: Duration = Duration::from_millis(500);

/// What standard output is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Report,
    Json,
    /// A path or an export, of which a part is worth nothing.
    Other,
}

#[derive(Clone)]
pub struct Terminal {
    started: Instant,
    time_limit: Option<Duration>,
    output: Output,
    screen: Arc<Mutex<Screen>>,
}

/// Shared with the watchdog, which may have the last word.
#[derive(Default)]
struct Screen {
    progress_line: Option<ProgressBar>,
    printer: Printer,
    /// The verdicts so far. Traces are left out, since they can be large.
    known: Report,
    is_closed: bool,
}

impl Terminal {
    /// The limits hold from now until [`Terminal::close`].
    pub fn open(limits: &Limits, output: Output) -> Terminal {
        let screen = Screen { known: Report { format: FORMAT, ..Report::default() }, ..Screen::default() };
        let screen = Arc::new(Mutex::new(screen));
        let terminal = Terminal { started: Instant::now(), time_limit: limits.time_limit, output, screen };
        let watched = terminal.clone();
        watchdog::start(limits.time_limit, limits.memory_limit, move |limit| watched.cut_short(limit));
        terminal
    }

    /// Diagnostics quote these.
    pub fn remember_texts(&self, request: &Request) {
        self.print(|printer| {
            let algebra =
                if let Some(AlgebraChoice::File(file)) = &request.algebra { Some(file) } else { None };
            request
                .files
                .iter()
                .chain(algebra)
                .chain(&request.macros)
                .for_each(|file| printer.remember(&file.name, &file.text));
            request.properties.iter().for_each(|formula| printer.remember(&formula.origin, &formula.text));
            for (text, number) in request.fairness.iter().zip(1..) {
                printer.remember(&format!("fairness {number}"), text);
            }
        });
    }

    pub fn end_progress(&self) {
        self.screen().end_progress();
    }

    /// The work is done, and only its outcome is still to be written.
    pub fn close(&self) {
        let mut screen = self.screen();
        screen.is_closed = true;
        screen.end_progress();
    }

    pub fn finish(&self, report: &Report) {
        self.close();
        self.screen().finish(report, self.output);
    }

    pub fn print(&self, job: impl FnOnce(&mut Printer)) {
        if self.output != Output::Json {
            self.screen().print(job);
        }
    }

    /// It keeps the screen to the end, so the other thread stops as soon as it has anything to tell.
    fn cut_short(&self, limit: Limit) {
        let mut screen = self.screen();
        if !screen.is_closed {
            let mut report = std::mem::take(&mut screen.known);
            tertium::cut_short(&mut report, limit);
            screen.end_progress();
            screen.finish(&report, self.output);
            std::process::exit(exit_status(&report).into());
        }
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Screen {
    fn end_progress(&self) {
        self.progress_line.as_ref().inspect(|line| line.finish_and_clear());
    }

    fn finish(&mut self, report: &Report, output: Output) {
        match (output, report.limit) {
            (Output::Json, _) => {
                let mut out = std::io::BufWriter::new(std::io::stdout().lock());
                // A reader that has gone away, such as `head`, does not change the outcome.
                _ = serde_json::to_writer(&mut out, report).map_err(Into::into).and_then(|()| writeln!(out));
            }
            (_, Some(limit)) if report.algebra.is_none() => {
                complain(&format!("The {} limit was reached while reading the model.", limit.resource()));
            }
            (Output::Other, Some(limit)) => complain(&Refusal::from(limit).message),
            _ => self.print(|printer| printer.finish(report)),
        }
    }

    fn print(&mut self, job: impl FnOnce(&mut Printer)) {
        let job = || {
            job(&mut self.printer);
            self.printer.flush();
        };
        match &self.progress_line {
            Some(line) => line.suspend(job),
            None => job(),
        }
    }
}

pub fn complain(message: &str) {
    _ = writeln!(std::io::stderr(), "error: {}", harmless(message));
}

impl Host for Terminal {
    fn progress(&self, Progress { phase, iteration, nodes }: &Progress) -> ControlFlow<()> {
        let (elapsed, mut screen) = (self.started.elapsed(), self.screen());
        if elapsed > PATIENCE {
            let line = screen.progress_line.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
                    .expect("the template is valid");
                ProgressBar::new_spinner().with_style(style).with_elapsed(elapsed)
            });
            line.set_message(match nodes {
                0 => phase.clone(),
                _ => format!("{phase}, iteration {iteration}, {} nodes", HumanCount((*nodes).into())),
            });
            line.inc(1);
        }
        if self.time_limit.is_some_and(|limit| elapsed >= limit) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn event(&self, event: Event) {
        let mut screen = self.screen();
        match &event {
            Event::Outline(report) => screen.known = Report::clone(report),
            Event::Property { index, property } if property.trace.is_none() => {
                screen.known.properties[*index] = Property::clone(property);
            }
            Event::Property { .. } => {}
        }
        if self.output != Output::Json {
            screen.print(|printer| printer.event(event));
        }
    }

    fn linked_file(&self, from: &str, link: &str) -> Option<SourceFile> {
        let places = [Path::new(from).with_file_name(link), link.into()];
        let file = places.iter().filter(|path| path.is_file()).find_map(|path| input::read(path).ok())?;
        self.print(|printer| printer.remember(&file.name, &file.text));
        Some(file)
    }
}
