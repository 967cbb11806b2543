//! The engine's host on the command line: a clock, a progress line, files, and results as they come.

use crate::input;
use crate::printer::Printer;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use std::cell::{OnceCell, RefCell};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};
use tertium::{AlgebraChoice, Event, Host, Progress, Report, Request, SourceFile};

/// A run shorter than this shows no progress line.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Terminal {
    started: Instant,
    time_limit: Option<Duration>,
    progress_line: OnceCell<ProgressBar>,
    printer: Option<RefCell<Printer>>,
}

impl Terminal {
    pub fn new(time_limit: Option<Duration>, printer: Option<Printer>) -> Terminal {
        Terminal {
            started: Instant::now(),
            time_limit,
            progress_line: OnceCell::new(),
            printer: printer.map(RefCell::new),
        }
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
        self.progress_line.get().inspect(|line| line.finish_and_clear());
    }

    pub fn finish(&self, report: &Report) {
        self.end_progress();
        self.print(|printer| printer.finish(report));
    }

    pub fn print(&self, job: impl FnOnce(&mut Printer)) {
        let Some(printer) = &self.printer else { return };
        let job = || {
            job(&mut printer.borrow_mut());
            printer.borrow_mut().flush();
        };
        match self.progress_line.get() {
            Some(line) => line.suspend(job),
            None => job(),
        }
    }
}

impl Host for Terminal {
    fn progress(&self, Progress { phase, iteration, nodes }: &Progress) -> ControlFlow<()> {
        let elapsed = self.started.elapsed();
        if elapsed > PATIENCE {
            let line = self.progress_line.get_or_init(|| {
                let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
                    .expect("the template is valid");
                ProgressBar::new_spinner().with_style(style).with_elapsed(elapsed)
            });
            line.set_message(format!(
                "{phase}, iteration {iteration}, {} nodes",
                HumanCount((*nodes).into())
            ));
            line.inc(1);
        }
        if self.time_limit.is_some_and(|limit| elapsed >= limit) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn event(&self, event: Event) {
        self.print(|printer| printer.event(event));
    }

    fn linked_file(&self, from: &str, link: &str) -> Option<SourceFile> {
        let places = [Path::new(from).with_file_name(link), link.into()];
        let file = places.iter().filter(|path| path.is_file()).find_map(|path| input::read(path).ok())?;
        self.print(|printer| printer.remember(&file.name, &file.text));
        Some(file)
    }
}
