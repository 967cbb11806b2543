//! Confirms that a trace is a path of the model, and that it shows what it is meant to.

mod claim;
pub mod path;

use crate::{Audit, TooLarge};
use path::Path;
use tertium_report::{Trace, TraceRole, Verdict};

/// Why a trace or a proof was not confirmed. Numbers are indices into a path's states and steps.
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
    /// A claim has no proof, or is about no reachable state or no part of the property.
    Unproved,
    /// One claim is given two values.
    Inconsistent,
    /// A premise or a path is not where its reason puts it.
    Misplaced,
    /// A list of successors or of initial states lacks one.
    Incomplete,
    /// A reason's bound does not follow from its premises, or the value from the bounds.
    DoesNotFollow,
    /// A claim that no fair path exists rests on a fair cycle of such claims.
    Circular,
    WrongTimeline {
        row: usize,
    },
    /// The atoms that a timeline marks leave the formula's value open.
    TooFewCauses,
    TooLarge(TooLarge),
}

impl From<TooLarge> for Rejection {
    fn from(limit: TooLarge) -> Rejection {
        Rejection::TooLarge(limit)
    }
}

pub fn require(condition: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Audit {
    /// Confirms only that a trace is a path from some reachable state, and gives its states' numbers.
    pub fn follow(&self, trace: &Trace) -> Result<Vec<usize>, Rejection> {
        Ok(Path::from_anywhere(&self.space, trace)?.states)
    }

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
