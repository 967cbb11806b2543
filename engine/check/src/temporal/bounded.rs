//! The bounded operators of CTL.

use super::Evaluator;
use crate::plan::{Term, TermId};
use tertium_dd::{Bdd, Result};

/// For each number of steps already taken, the states from which the rest of a bounded operator holds.
pub struct Stages {
    /// In descending order of steps. A set also stands for those between it and the next entry.
    changes: Vec<(u32, Bdd)>,
}

impl Stages {
    pub fn at(&self, steps: u32) -> &Bdd {
        &self.changes[self.changes.partition_point(|&(from, _)| from >= steps) - 1].1
    }
}

impl Evaluator {
    pub fn stages(&self, term: TermId, slice: usize) -> Result<Stages> {
        let (f, g, bounds, is_until) = match self.plan.terms[term] {
            Term::BoundedUntil(f, g, bounds) => (f, g, bounds, true),
            Term::BoundedRelease(f, g, bounds) => (f, g, bounds, false),
            _ => unreachable!("only bounded operators have stages"),
        };
        let (relation, fair, f) = (self.path_relation(slice)?, self.fair(slice)?, self.states(f, slice)?);
        let (goal, released) = (self.states(g, slice)?.and(&fair)?, f.and(&fair)?);
        let mut changes = vec![(bounds.high, goal.clone())];
        for (steps, is_due) in [(bounds.low..bounds.high, true), (0..bounds.low, false)] {
            for steps in steps.rev() {
                let later = &changes[changes.len() - 1].1;
                let before = self.before(&relation, later)?;
                let set = match (is_until, is_due) {
                    (true, true) => goal.or(&f.and(&before)?)?,
                    (true, false) => f.and(&before)?,
                    (false, true) => goal.and(&f.or(&before)?)?,
                    (false, false) => released.or(&before)?,
                };
                if set == *later {
                    break;
                }
                changes.push((steps, set));
            }
        }
        Ok(Stages { changes })
    }
}
