//! Confirms that a trace is a path of the model, and that it shows what it is meant to.

mod bounds;
mod claim;
pub mod path;

use crate::budget::{Budget, Exceeded, Limits, Monitor};
use crate::run::space::Space;
use crate::{Audit, Fault};
use path::Path;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;
use tertium_model::Model;
use tertium_report::{Trace, TraceRole, Verdict};

/// Why a trace or a proof was not confirmed. Numbers are indices into a path's states and steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It has no state, the wrong number of steps, or a loop to nowhere.
    Malformed,
    /// It lacks a variable, as a trace of a large model may.
    LeftOut,
    /// A variable is outside its domain, or a label has the wrong value.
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
    Exceeded(Exceeded),
}

impl From<Exceeded> for Rejection {
    fn from(limit: Exceeded) -> Rejection {
        Rejection::Exceeded(limit)
    }
}

impl Rejection {
    /// Whether nothing was found to be wrong, though not all could be confirmed.
    pub fn is_inconclusive(&self) -> bool {
        matches!(self, Rejection::LeftOut | Rejection::Exceeded(_))
    }
}

pub fn require(condition: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Follows traces and proofs, and meets no more states than they lead it to.
pub struct Replayer {
    pub(crate) space: Rc<Space>,
}

impl Replayer {
    pub fn new(model: &Model, limits: Limits, monitor: Monitor) -> Replayer {
        Replayer { space: Rc::new(Space::new(model, Budget::new(limits, monitor))) }
    }

    /// Whether the model's text leaves no room for a dead end.
    pub fn is_total(&self) -> bool {
        self.space.system.is_total()
    }

    /// Confirms only that the trace is a path from an initial state.
    pub fn replay_path(&self, trace: &Trace) -> Result<(), Rejection> {
        self.path(trace).map(drop)
    }

    /// Confirms a path to a dead end that is not final.
    pub fn replay_dead_end(&self, trace: &Trace) -> Result<(), Rejection> {
        let last = self.path(trace)?.last();
        let is_stuck = self.space.is_dead_end(last)? && !self.space.is_final(last);
        require(trace.role == TraceRole::DeadEnd && is_stuck, Rejection::ShowsNothing)
    }

    /// Confirms a path to a state in which something is undefined, or from which a step is.
    pub fn replay_fault(&self, trace: &Trace) -> Result<(), Rejection> {
        let (space, last) = (&self.space, self.path(trace)?.last());
        let mut is_faulty = !space.undefined_on_entry(last)?.is_empty();
        if !is_faulty {
            space.expand(last, &mut Vec::new(), &mut |_, _| {
                is_faulty = true;
                Break(())
            })?;
        }
        require(trace.role == TraceRole::UndefinedValue && is_faulty, Rejection::ShowsNothing)
    }

    fn path(&self, trace: &Trace) -> Result<Path<'_>, Rejection> {
        self.space.budget.renew();
        Path::completing(&self.space, trace)
    }
}

impl Audit {
    /// Confirms only that a trace is a path from some reachable state, and gives its states' numbers.
    pub fn follow(&self, trace: &Trace) -> Result<Vec<usize>, Rejection> {
        self.space.budget.renew();
        let states = Path::from_anywhere(&self.space, trace)?.states;
        require(states[0] < self.reachable(), Rejection::NotInitial).map(|()| states)
    }

    /// Confirms a shortest path to a dead end that is not final.
    pub fn replay_dead_end(&self, trace: &Trace) -> Result<(), Rejection> {
        self.replayer().replay_dead_end(trace)?;
        require(self.dead_end_distance() == Some(trace.states.len() - 1), Rejection::NotShortest)
    }

    /// Confirms a path to where something is undefined, as short as any to the same place in the source.
    pub fn replay_fault(&self, trace: &Trace) -> Result<(), Rejection> {
        self.replayer().replay_fault(trace)?;
        let (space, distance) = (&self.space, trace.states.len() - 1);
        let last = Path::completing(space, trace)?.last();
        let on_entry = space.undefined_on_entry(last)?;
        let mut on_leaving = Vec::new();
        space.expand(last, &mut Vec::new(), &mut |span, _| {
            on_leaving.push(span);
            Continue(())
        })?;
        let is_shown = |fault: &Fault| {
            on_leaving.contains(&fault.span) && fault.distance == distance
                || on_entry.contains(&fault.span) && fault.distance + usize::from(fault.on_step) == distance
        };
        require(self.faults().iter().any(is_shown), Rejection::NotShortest)
    }

    /// Confirms a counterexample or witness for the property with this index, which got this verdict.
    ///
    /// A CTL trace is held to the formula's outermost temporal operator, whose operands have the values that
    /// they have in the model.
    pub fn replay(&self, property: usize, verdict: Verdict, trace: &Trace) -> Result<(), Rejection> {
        let property = self.turn_to(property);
        claim::confirm(self, &Path::of_trace(&self.space, trace)?, property, verdict, trace.role)
    }
}
