//! Asks the host now and then whether to go on.

use std::cell::Cell;
use tertium_source::{Diagnostic, Span};

const INTERVAL: usize = 50_000;

pub struct Pulse<'a> {
    should_stop: &'a dyn Fn() -> bool,
    work: Cell<usize>,
}

impl<'a> Pulse<'a> {
    pub fn new(should_stop: &'a dyn Fn() -> bool) -> Pulse<'a> {
        Pulse { should_stop, work: Cell::new(0) }
    }

    pub(crate) fn beat(&self, work: usize, span: Span) -> Result<(), Box<Diagnostic>> {
        self.work.update(|done| done.saturating_add(work));
        if self.work.get() >= INTERVAL {
            self.work.set(0);
            if (self.should_stop)() {
                return Err(Diagnostic::error(span, "reading was stopped here").into());
            }
        }
        Ok(())
    }
}
