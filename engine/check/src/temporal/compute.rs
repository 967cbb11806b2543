//! `COMPUTE`: the least and greatest number of steps between two sets of reachable fair states.

use super::Evaluator;
use crate::plan::TermId;
use tertium_dd::{Direction, Result};
use tertium_model::Extreme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Steps(u64),
    Infinite,
    /// A greatest distance from or to no state at all.
    Undefined,
}

impl Evaluator {
    pub fn distance(&self, extreme: Extreme, from: TermId, to: TermId) -> Result<Distance> {
        let slice = self.space().slices().end - 1;
        let relation = &self.system.slices[slice].relation;
        let among = self.system.reachable()?.and(&self.fair(slice)?)?;
        let (from, to) = (self.states(from, slice)?.and(&among)?, self.states(to, slice)?.and(&among)?);
        self.space().activity.enter("counting steps");
        let mut steps = 0;
        match extreme {
            Extreme::Min => {
                let (mut seen, mut ring) = (from.clone(), from);
                while !ring.intersects(&to)? {
                    ring = relation.step(Direction::Forward, &ring, &among)?.minus(&seen)?;
                    if ring.is_false() {
                        return Ok(Distance::Infinite);
                    }
                    (seen, steps) = (seen.or(&ring)?, steps + 1);
                }
            }
            Extreme::Max if from.is_false() || to.is_false() => return Ok(Distance::Undefined),
            Extreme::Max => {
                // The states that can put off the goal for more than `steps` steps.
                let mut late = among.minus(&to)?;
                while late.intersects(&from)? {
                    let later = relation.before(&late, &late)?;
                    if later == late {
                        return Ok(Distance::Infinite);
                    }
                    (late, steps) = (later, steps + 1);
                }
            }
        }
        Ok(Distance::Steps(steps))
    }
}
