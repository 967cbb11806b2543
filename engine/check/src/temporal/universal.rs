//! The universal fixpoints, by plain iteration. No verdict rests on them: they are the duals against which
//! an audit holds the existential ones.

use super::Constraints;
use crate::encode::Space;
use crate::system::Relation;
use tertium_dd::{Bdd, Result};

/// Every set that it gives lies within `reachable`.
pub struct Universal<'a> {
    pub space: &'a Space,
    pub reachable: Bdd,
}

impl Universal<'_> {
    pub fn outside(&self, set: &Bdd) -> Result<Bdd> {
        self.reachable.minus(set)
    }

    /// `AX set`.
    pub fn all_next(&self, relation: &Relation, set: &Bdd) -> Result<Bdd> {
        self.outside(&relation.before(&self.outside(set)?, &self.reachable)?)
    }

    /// `A[release R hold]`: the greatest Z with Z = hold & (release | AX Z).
    pub fn release(&self, relation: &Relation, release: &Bdd, hold: &Bdd) -> Result<Bdd> {
        let mut set = hold.and(&self.reachable)?;
        loop {
            self.space.activity.iterate();
            let narrower = set.and(&release.or(&self.all_next(relation, &set)?)?)?;
            if narrower == set {
                return Ok(set);
            }
            set = narrower;
        }
    }

    /// `AF goal` over the fair paths. It grows the set of the states that are on no fair cycle outside `goal`.
    pub fn finally(&self, relation: &Relation, constraints: &Constraints, goal: &Bdd) -> Result<Bdd> {
        let meeting = |relation: &Relation, condition: &Bdd| {
            relation.meeting(self.space, std::slice::from_ref(condition), &[])
        };
        let (mut passing, mut on_cycles) = (goal.and(&self.reachable)?, self.space.constant(true));
        loop {
            let (steps, before) = (meeting(relation, &on_cycles)?, (passing.clone(), on_cycles.clone()));
            let never_meets = |condition: &Bdd, passing: &Bdd| {
                let misses = passing.or(&self.all_next(&meeting(&steps, condition)?, passing)?)?;
                self.release(&steps, passing, &misses)
            };
            passing = self.finally_on_any_path(&steps, passing)?;
            for condition in &constraints.justice {
                passing = never_meets(condition, &passing)?;
            }
            for [trigger, response] in &constraints.compassion {
                on_cycles = on_cycles.minus(&trigger.and(&never_meets(response, &passing)?)?)?;
            }
            if before == (passing.clone(), on_cycles.clone()) {
                return self.release(relation, goal, &passing);
            }
        }
    }

    /// The least Z with Z = goal | AX Z.
    fn finally_on_any_path(&self, relation: &Relation, mut goal: Bdd) -> Result<Bdd> {
        loop {
            self.space.activity.iterate();
            let wider = goal.or(&self.all_next(relation, &goal)?)?;
            if wider == goal {
                return Ok(goal);
            }
            goal = wider;
        }
    }
}
