//! Multiplication and division of wide numbers have no small diagrams, but a model seldom applies them to
//! many values. So they can be encoded for just the operands that occur, found by exploring in rounds.

use super::{Checker, Faults};
use crate::encode::Encoder;
use tertium_dd::{Bdd, Result};

/// The first turn in the race between encoding in full and exploring. Each further one is twice as long.
const FIRST_TURN: u64 = 1 << 18;

/// The states found so far, and those of them whose steps are yet to be followed.
struct Exploration {
    found: Bdd,
    frontier: Bdd,
}

impl Checker {
    /// Afterwards every operation is encoded rightly for every reachable state, unless a fault is returned.
    pub(super) fn focus_arithmetic(&mut self) -> Result<Option<Faults>> {
        let (plan, space) = (self.plan.clone(), self.space.clone());
        let mut exploration = Exploration { found: self.init.clone(), frontier: self.init.clone() };
        let mut turn = space.manager.threshold(FIRST_TURN);
        loop {
            self.forget();
            space.set_focus(Vec::new());
            space.activity.enter("encoding arithmetic");
            let mut encoder = Encoder::new(&space, &plan.exprs);
            let in_full = || plan.costly.iter().try_for_each(|(expr, _)| encoder.prepare(*expr));
            if space.manager.within_budget(turn, in_full)?.is_some() {
                return Ok(None);
            }
            drop(encoder);
            if let Some(outcome) = space.manager.within_budget(2 * turn, || self.explore(&mut exploration))? {
                return Ok(outcome);
            }
            turn = turn.saturating_mul(2);
        }
    }

    fn explore(&mut self, exploration: &mut Exploration) -> Result<Option<Faults>> {
        let (plan, space) = (self.plan.clone(), self.space.clone());
        loop {
            self.forget();
            let operands_in = |(expr, reads): &(_, Vec<_>)| {
                let others =
                    space.state_bits(plan.exprs.var_ids().filter(|var| reads.binary_search(var).is_err()));
                Ok((*expr, exploration.found.exists(&space.plain_set(&others)?)?))
            };
            space.set_focus(plan.costly.iter().map(operands_in).collect::<Result<_>>()?);
            let system = self.whole_system()?;
            system.resume(exploration.found.clone(), exploration.frontier.clone());
            if let Some((fault, mut path)) =
                self.reached_fault(&self.possible_faults(|_| true)?, Some(system.clone()))?
            {
                path.has_detour = !path.moves.is_empty();
                return Ok(Some(Faults::Reached(fault, path)));
            }
            let found = system.reachable()?;
            *exploration = Exploration { frontier: found.minus(&space.within_focus(&found)?)?, found };
            if exploration.frontier.is_false() {
                return Ok(None);
            }
        }
    }
}
