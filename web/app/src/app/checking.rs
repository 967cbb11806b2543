//! Starting, stopping and looking into checks.

use super::App;
use crate::check::{Inspect, Status};

impl App {
    /// Tells whether the page needs redrawing.
    pub(super) fn inspect(&mut self, inspect: Inspect) -> bool {
        match inspect {
            Inspect::Check => self.check(),
            Inspect::Cancel => self.cancel(),
            Inspect::Updates => self.checker.take_updates().into_iter().for_each(|u| self.results.absorb(u)),
            Inspect::Explain(subject) => (self.results.chosen, self.results.step) = (Some(subject), None),
        }
        true
    }

    pub(super) fn expire(&mut self) {
        self.typing_pause = None;
        self.checker.abandon();
        self.results.expire();
    }

    pub(super) fn check(&mut self) {
        self.expire();
        self.checker.start(&self.workspace.request());
        self.save();
    }

    fn cancel(&mut self) {
        if self.results.status.is_running() {
            self.typing_pause = None;
            self.checker.cancel();
            self.results.status = Status::Cancelled;
            self.save();
        }
    }
}
