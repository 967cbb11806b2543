//! Multiplication and division of wide numbers have no small diagrams, but a model seldom applies them to
//! many values. So they can be encoded for just the operands that occur, found by exploring in rounds.

use super::{Checker, Faults};
use crate::encode::Encoder;
use tertium_dd::{Bdd, Result, Stop};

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
        let manager = self.space.manager.clone();
        let mut exploration = Exploration { found: self.init.clone(), frontier: self.init.clone() };
        let (mut turn, mut may_fit_in_full) = (manager.threshold(FIRST_TURN), true);
        loop {
            if may_fit_in_full {
                match manager.within_budget(turn, || self.encode_in_full()) {
                    Ok(Some(())) => return Ok(None),
                    Ok(None) => {}
                    Err(Stop::Memory) => {
                        may_fit_in_full = false;
                        self.recover()?;
                    }
                    Err(stop) => return Err(stop),
                }
            }
            match manager.within_budget(2 * turn, || self.explore(&mut exploration)) {
                Ok(Some(outcome)) => return Ok(outcome),
                Ok(None) => turn = turn.saturating_mul(2),
                // The questions that need no such operation can still be answered.
                Err(Stop::Memory) => {
                    drop(exploration);
                    self.space.set_focus(Vec::new());
                    return self.recover().map(|()| None);
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    fn encode_in_full(&mut self) -> Result<()> {
        self.forget();
        self.space.set_focus(Vec::new());
        self.space.activity.enter("encoding arithmetic");
        let mut encoder = Encoder::new(&self.space, &self.plan.exprs);
        self.plan.costly.iter().try_for_each(|(expr, _)| encoder.prepare(*expr))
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
