//! Finds some way from one set of states to another, where the shortest costs too much.

use super::Trail;
use super::search::Way;
use crate::encode::contains;
use crate::system::Relation;
use std::collections::VecDeque;
use tertium_dd::{Bdd, Direction, Result};

impl Trail<'_> {
    /// Fires the relation's parts one after another on all that is found, in at most so many sweeps, and
    /// then retraces them.
    pub(super) fn chain(
        &self,
        relation: &Relation,
        from: &Bdd,
        allowed: &Bdd,
        goal: &Bdd,
        mut sweeps: usize,
    ) -> Result<Way> {
        let mut found = vec![from.and(allowed)?];
        let arrives = loop {
            let before = found.len();
            sweep(relation, allowed, &mut found)?;
            let arrives = found[found.len() - 1].intersects(goal)?;
            sweeps -= 1;
            if arrives || found.len() == before || sweeps == 0 {
                break arrives;
            }
        };
        let mut last = found[found.len() - 1].clone();
        if arrives {
            last = last.and(goal)?;
        }
        let mut stage = found.len() - 1;
        let mut points = vec![self.pick(&last, None)];
        loop {
            let point = &points[points.len() - 1];
            stage = found[..stage].partition_point(|set| !contains(set, point));
            if stage == 0 {
                points.reverse();
                let first_arrival = points.iter().position(|point| arrives && contains(goal, point));
                points.truncate(first_arrival.map_or(usize::MAX, |at| at + 1));
                return Ok(Way { points, arrives });
            }
            points.push(self.neighbour(relation, Direction::Backward, point, &found[stage - 1])?);
        }
    }
}

/// Gives each step one chance to add to what is found. A part that adds something wakes those that it may have
/// enabled, so that a sequence of steps takes one sweep in whatever order its parts are listed.
fn sweep(relation: &Relation, allowed: &Bdd, found: &mut Vec<Bdd>) -> Result<()> {
    let mut chances: Vec<usize> = (0..relation.part_count()).map(|part| relation.steps_in(part)).collect();
    let (mut pending, mut is_pending) = (VecDeque::from_iter(0..chances.len()), vec![true; chances.len()]);
    let writers = relation.writers();
    while let Some(part) = pending.pop_front() {
        is_pending[part] = false;
        let so_far = &found[found.len() - 1];
        let more = so_far.or(&relation.fire_part(part, Direction::Forward, so_far)?.and(allowed)?)?;
        if more == *so_far {
            continue;
        }
        found.push(more);
        chances[part] -= 1;
        for &other in relation.written_by(part).iter().flat_map(|var| &writers[var]) {
            if chances[other] > 0 && !std::mem::replace(&mut is_pending[other], true) {
                pending.push_back(other);
            }
        }
    }
    Ok(())
}
