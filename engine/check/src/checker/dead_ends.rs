use super::Checker;
use crate::encode::Encoder;
use crate::system::System;
use crate::trace::{Effort, Path, Trail};
use std::rc::Rc;
use tertium_dd::{Bdd, Result};
use tertium_model::ExprId;

/// Each set is exact on the reachable states, and false if it holds none.
#[derive(Clone)]
pub(crate) struct DeadEnds {
    pub all: Bdd,
    not_final: Bdd,
}

impl Checker {
    /// Whether a state that has no successor and is not final can be reached.
    pub fn has_dead_end(&mut self) -> Result<bool> {
        Ok(!self.dead_ends()?.not_final.is_false())
    }

    /// There must be such a dead end.
    pub fn path_to_dead_end(&mut self) -> Result<Path> {
        let (target, system) = (self.dead_ends()?.not_final, self.system_of_final_states()?);
        self.trace(&system, |checker, guide| {
            let mut trail = Trail::new(&guide, &[], &system.care(), Effort::SAFETY)?;
            assert!(
                trail.walk(&guide.whole.relation, &checker.space.constant(true), &target)?,
                "it was reached"
            );
            trail.finish(&checker.plan)
        })
    }

    pub(crate) fn dead_ends(&mut self) -> Result<DeadEnds> {
        if let Some(known) = &self.dead_ends {
            return Ok(known.clone());
        }
        let all =
            if self.plan.dependencies.is_total { self.space.constant(false) } else { self.stuck_states()? };
        let mut not_final = all.clone();
        if !all.is_false() && self.plan.final_states != ExprId::FALSE {
            let final_states = Encoder::new(&self.space, &self.plan.exprs).boolean(self.plan.final_states)?;
            not_final = if_reached(&*self.system_of_final_states()?, all.minus(&final_states)?)?;
        }
        Ok(self.dead_ends.insert(DeadEnds { all, not_final }).clone())
    }

    fn system_of_final_states(&mut self) -> Result<Rc<System>> {
        self.system(&self.plan.exprs.support([self.plan.final_states]))
    }

    fn stuck_states(&mut self) -> Result<Bdd> {
        let system = self.system(&[])?;
        self.space.activity.enter("looking for dead ends");
        let sources = system.sources(&system.whole.relation)?;
        // The system may be a shared one, with variables that other cones lack.
        let essential = self.plan.dependencies.cone([]);
        let others = self.space.state_bits(system.cone.vars().filter(|&var| !essential.contains(var)));
        if_reached(&system, sources.exists(&self.space.plain_set(&others)?)?.not())
    }
}

fn if_reached(system: &System, set: Bdd) -> Result<Bdd> {
    Ok(if system.reaches(&system.whole, &set)? { set } else { system.space.constant(false) })
}
