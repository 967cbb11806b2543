//! Confirms that a trace is a path of the model, and that it shows what it is meant to.

mod claim;
mod path;

use crate::{Audit, TooLarge};
use path::Path;
use tertium_report::{Trace, TraceRole, Verdict};

/// Why a trace was not confirmed. Numbers are indices into its states and steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It has no state, the wrong number of steps, or a loop to nowhere.
    Malformed,
    /// A variable is missing or outside its domain, or a label has the wrong value.
    BadValue {
        position: usize,
        name: String,
    },
    NotInitial,
    NoSuchStep(usize),
    WrongWeight(usize),
    UnfairLoop,
    /// It is a path of the model, but not one that serves its role.
    ShowsNothing,
    NotShortest,
    TooLarge(TooLarge),
}

impl From<TooLarge> for Rejection {
    fn from(limit: TooLarge) -> Rejection {
        Rejection::TooLarge(limit)
    }
}

fn require(condition: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Audit {
    /// Confirms a shortest path to a dead end that is not final.
    pub fn replay_dead_end(&self, trace: &Trace) -> Result<(), Rejection> {
        let path = Path::of_trace(&self.space, trace)?;
        require(
            trace.role == TraceRole::DeadEnd && self.space.is_stuck(path.last()),
            Rejection::ShowsNothing,
        )?;
        require(self.dead_end_distance() == Some(path.states.len() - 1), Rejection::NotShortest)
    }

    /// Confirms a path to where something is undefined, as short as any to the same place in the source.
    /// Where a step is at fault, the trace may end before or after it.
    pub fn replay_fault(&self, trace: &Trace) -> Result<(), Rejection> {
        let path = Path::of_trace(&self.space, trace)?;
        let last = path.states.len() - 1;
        let shown: Vec<_> = (self.faults().iter())
            .filter_map(|fault| {
                let positions = last.saturating_sub(fault.on_step.into())..=last;
                let mut faulty = positions
                    .filter(|&at| self.space.states[path.states[at]].undefined.contains(&fault.span));
                Some(faulty.next()? == fault.distance)
            })
            .collect();
        require(trace.role == TraceRole::UndefinedValue && !shown.is_empty(), Rejection::ShowsNothing)?;
        require(shown.contains(&true), Rejection::NotShortest)
    }

    /// Confirms a counterexample or witness for the property with this index, which got this verdict.
    ///
    /// A CTL trace is held to the formula's outermost temporal operator, whose operands have the values that
    /// they have in the model.
    pub fn replay(&self, property: usize, verdict: Verdict, trace: &Trace) -> Result<(), Rejection> {
        let path = Path::of_trace(&self.space, trace)?;
        claim::confirm(&path, &self.space.model().properties[property], verdict, trace.role)
    }
}
