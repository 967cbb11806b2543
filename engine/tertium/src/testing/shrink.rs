//! Makes a failing run as short as removing steps can, and finds out whether it always fails.

use super::report::FailureKind;
use super::rig::{Rig, Run};
use crate::suite::counted;
use crate::suite::machine::{Halt, Stimulus};

/// Before shrinking and after it.
pub const REPLAYS: usize = 5;
/// Of each shorter run, if the failure is flaky.
const FLAKY_TRIES: usize = 10;
/// For all the shorter runs together.
const MOST_STEPS: usize = 1_000_000;
const MOST_FAVOURITES: usize = 12;

pub struct Shrunk {
    pub run: Run,
    pub is_minimal: bool,
    /// Of unchanged runs, of which the first of each batch is on a fresh program.
    pub replays: usize,
    pub failed_replays: usize,
    /// What ended the work early.
    pub halt: Option<Halt>,
}

struct Shrinker<'a, 'b> {
    rig: &'a mut Rig<'b>,
    best: Shrunk,
    spent: usize,
}

/// Every try of a hang would cost a whole wait, and a breach of the protocol is not a matter of steps.
pub fn can_shrink(run: &Run) -> bool {
    run.flaw.as_ref().is_some_and(|flaw| !matches!(flaw.kind, FailureKind::Hang | FailureKind::Protocol))
}

impl Shrunk {
    pub fn unchanged(run: Run) -> Shrunk {
        Shrunk { run, is_minimal: false, replays: 0, failed_replays: 0, halt: None }
    }

    pub fn is_flaky(&self) -> bool {
        self.failed_replays < self.replays
    }
}

pub fn shrink(rig: &mut Rig, run: Run) -> Shrunk {
    let mut shrinker = Shrinker { rig, best: Shrunk::unchanged(run), spent: 0 };
    let halt = shrinker.work().err();
    Shrunk { halt, ..shrinker.best }
}

impl Shrinker<'_, '_> {
    fn work(&mut self) -> Result<(), Halt> {
        self.confirm()?;
        loop {
            let was_flaky = self.best.is_flaky();
            while self.remove_steps()? || self.repeat_favourites()? {}
            self.confirm()?;
            // One try of each shorter run proves nothing of a failure that has now turned out flaky.
            if was_flaky == self.best.is_flaky() {
                self.best.is_minimal = !was_flaky;
                return Ok(());
            }
        }
    }

    fn confirm(&mut self) -> Result<(), Halt> {
        self.rig.program.restart();
        for _ in 0..REPLAYS {
            let stimuli = self.best.run.stimuli.clone();
            self.best.failed_replays += usize::from(self.fails(&stimuli)?.is_some());
            self.best.replays += 1;
        }
        Ok(())
    }

    /// Halves, quarters and so on, and at last every pair of neighbours and every single step.
    fn remove_steps(&mut self) -> Result<bool, Halt> {
        let before = self.best.run.stimuli.len();
        let halves =
            std::iter::successors(Some(before / 2), |size| Some(size / 2)).take_while(|&size| size > 2);
        for size in halves.chain([2, 1]) {
            let mut at = 0;
            while at + size <= self.best.run.stimuli.len() {
                let mut stimuli = self.best.run.stimuli.clone();
                stimuli.drain(at..at + size);
                if !self.adopt(&stimuli)? {
                    at += if size > 2 { size } else { 1 };
                }
            }
        }
        Ok(self.best.run.stimuli.len() < before)
    }

    /// Gives all the steps of an operation the inputs of one of them, which may get there sooner.
    fn repeat_favourites(&mut self) -> Result<bool, Halt> {
        let mut favourites: Vec<Stimulus> = Vec::new();
        for stimulus in self.best.run.stimuli.iter().rev().filter(|it| !it.inputs.is_empty()) {
            if favourites.len() < MOST_FAVOURITES && !favourites.contains(stimulus) {
                favourites.push(stimulus.clone());
            }
        }
        let mut has_shrunk = false;
        for favourite in &favourites {
            let pick =
                |own: &Stimulus| if own.operation == favourite.operation { favourite } else { own }.clone();
            has_shrunk |= self.adopt(&Vec::from_iter(self.best.run.stimuli.iter().map(pick)))?;
        }
        Ok(has_shrunk)
    }

    /// Whether these stimuli fail in fewer steps than the best so far, which they then replace.
    fn adopt(&mut self, stimuli: &[Stimulus]) -> Result<bool, Halt> {
        let length = self.best.run.stimuli.len();
        self.rig.machine.announce(format!("shrinking a failure of {}", counted(length, "step")))?;
        for _ in 0..if self.best.is_flaky() { FLAKY_TRIES } else { 1 } {
            if let Some(run) = self.fails(stimuli)?.filter(|run| run.stimuli.len() < length) {
                self.best.run = run;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fails(&mut self, stimuli: &[Stimulus]) -> Result<Option<Run>, Halt> {
        let run = self.rig.replay(&self.best.run.suggested, stimuli)?;
        self.spent += run.replies.len();
        match run.flaw {
            _ if self.spent > MOST_STEPS => Err(Halt::TooHard),
            Some(_) if !can_shrink(&run) => Err(Halt::TooHard),
            Some(_) => Ok(Some(run)),
            None => Ok(None),
        }
    }
}
