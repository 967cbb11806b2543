//! A term in one state.

use super::Evaluator;
use crate::encode::{Point, contains};
use crate::plan::{Term, TermId, Terms};
use crate::system::Closure;
use crate::trace::Path;
use tertium_algebra::Element;
use tertium_dd::{Bdd, Direction, Result};

/// The work that all states of an until may take, before a search from the one state is tried.
const FIXPOINT_EFFORT: u64 = 1 << 23;

impl Evaluator {
    /// The point is reachable. `elapsed` counts for a bounded operator.
    pub fn value_at(&self, term: TermId, elapsed: u32, point: &Point) -> Result<Element> {
        self.space().value_of(|slice| match self.plan.terms[term] {
            Term::BoundedUntil(..) | Term::BoundedRelease(..) if elapsed > 0 => {
                Ok(contains(self.stages(term, slice)?.at(elapsed), point))
            }
            _ => self.holds_at(term, slice, point),
        })
    }

    /// One state of a path, with any values for the variables that the path omits.
    pub fn states_like(&self, path: &Path, state: usize) -> Result<Bdd> {
        let known = self.system.cone.vars().filter(|var| path.omitted.binary_search(var).is_err());
        let space = self.space();
        space.cube(&space.state_bits(known), &space.encode(&path.states[state]))?.and(&self.system.care())
    }

    /// A verdict can stop at the first violation, and the states that lead to one may be too many to find.
    fn holds_at(&self, term: TermId, slice: usize, point: &Point) -> Result<bool> {
        let (system, manager) = (&self.system, &self.space().manager);
        let (hold, goal) = match self.plan.terms[term] {
            Term::Until(hold, goal) => (hold, goal),
            Term::Reach(goal) => (Terms::TRUE, goal),
            _ => return Ok(contains(&self.states(term, slice)?, point)),
        };
        let (hold, mut goal) = (self.states(hold, slice)?, self.states(goal, slice)?);
        if let Term::Until(..) = self.plan.terms[term] {
            goal = goal.and(&self.fair(slice)?)?;
        }
        if contains(&goal, point) || !contains(&hold, point) {
            return Ok(contains(&goal, point));
        }
        let effort =
            if system.known_reachable().is_some() { u64::MAX } else { manager.threshold(FIXPOINT_EFFORT) };
        if let Some(states) = manager.within_budget(effort, || self.states(term, slice))? {
            return Ok(contains(&states, point));
        }
        let (here, care) = (self.space().cube(&system.state_bits, point)?, system.care());
        let mut forward = Closure::new(Direction::Forward, here, hold.or(&goal)?);
        let backward = Closure::new(Direction::Backward, goal.and(&care)?, hold.and(&care)?);
        system.connects(&system.slices[slice].relation, &mut forward, backward)
    }
}
