use std::ops::ControlFlow;
use tertium_report::{Event, Progress, SourceFile};

/// The engine's only way out: it does no IO and reads no clock.
pub trait Host {
    /// Called every few milliseconds of work. `Break` ends the run as having reached its time limit.
    fn progress(&self, _progress: &Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn event(&self, _event: Event) {}

    /// The algebra file that the model file `from` links to as `link`, if the host has it.
    fn linked_file(&self, _from: &str, _link: &str) -> Option<SourceFile> {
        None
    }

    /// Raised from 1, so that small models take the paths that the checker keeps for large ones.
    #[doc(hidden)]
    fn shrink_thresholds(&self) -> u64 {
        1
    }
}

/// A host with no limits and no files, which waits for the final report.
impl Host for () {}
