//! The states that a relation leads to in any number of steps, found a stretch at a time.

use super::Relation;
use crate::encode::Space;
use tertium_dd::{Bdd, Direction, Result};

const FIRST_STRETCH: u64 = 1 << 18;

/// Running out of budget leaves it sound, and it can go on later.
pub struct Closure {
    direction: Direction,
    within: Bdd,
    /// All that is found so far.
    pub set: Bdd,
    /// What the parts outside saturation have yet to be fired on.
    frontier: Bdd,
    /// How long saturation runs before it reports back.
    stretch: u64,
}

impl Closure {
    /// Whatever is added to `start` lies in `within`.
    pub fn new(direction: Direction, start: Bdd, within: Bdd) -> Closure {
        let stretch = start.manager().threshold(FIRST_STRETCH);
        Closure { direction, within, frontier: start.clone(), set: start, stretch }
    }

    pub fn resumed(direction: Direction, set: Bdd, frontier: Bdd) -> Closure {
        Closure { frontier, ..Closure::new(direction, set.clone(), set.manager().constant(true)) }
    }

    pub fn is_complete(&self) -> bool {
        self.frontier.is_false()
    }

    /// Saturates with the local events if there are several, then chains the other parts once.
    pub fn advance(&mut self, space: &Space, relation: &Relation) -> Result<()> {
        space.activity.iterate();
        let saturating = if relation.local.list().len() > 1 { relation.local.list().len() } else { 0 };
        let saturation = match &relation.solos {
            Some(solos) => {
                let (start, within) = (self.set.and(&solos.calm)?, self.within.and(&solos.calm)?);
                Some(solos.events.saturate(self.direction, &start, &within, self.stretch)?)
            }
            None if saturating > 0 => {
                Some(relation.local.saturate(self.direction, &self.set, &self.within, self.stretch)?)
            }
            None => None,
        };
        if let Some(saturation) = saturation {
            if saturating < relation.part_count() {
                self.frontier = self.frontier.or(&saturation.set.minus(&self.set)?)?;
            }
            self.set = self.set.or(&saturation.set)?;
            if !saturation.complete {
                self.stretch = self.stretch.saturating_add(self.stretch.div_ceil(2));
                return Ok(());
            }
        }
        let (mut found, mut frontier) = (space.constant(false), self.frontier.clone());
        for part in saturating..relation.part_count() {
            let new =
                relation.fire_part(part, self.direction, &frontier)?.minus(&self.set)?.and(&self.within)?;
            found = found.or(&new)?;
            if part + 1 < relation.part_count() {
                frontier = frontier.or(&new)?;
            }
        }
        (self.set, self.frontier) = (self.set.or(&found)?, found);
        Ok(())
    }

    pub fn finish(&mut self, space: &Space, relation: &Relation) -> Result<Bdd> {
        while !self.is_complete() {
            self.advance(space, relation)?;
        }
        Ok(self.set.clone())
    }

    /// Goes on until it meets `goal` or is complete, and says whether it met it.
    pub fn seek(&mut self, space: &Space, relation: &Relation, goal: &Bdd) -> Result<bool> {
        // Looking after every step would cost as much as a cheap step itself.
        let mut next_look = 0;
        loop {
            if self.is_complete() || space.manager.work() >= next_look {
                let started = space.manager.work();
                let is_met = self.set.intersects(goal)?;
                if is_met || self.is_complete() {
                    return Ok(is_met);
                }
                next_look = started + 8 * (space.manager.work() - started);
            }
            self.advance(space, relation)?;
        }
    }
}

impl Relation {
    /// `goal`, and the members of `within` that can reach it without leaving `within`.
    pub fn until(&self, space: &Space, within: &Bdd, goal: &Bdd) -> Result<Bdd> {
        if within.is_within(goal)? {
            return Ok(goal.clone());
        }
        Closure::new(Direction::Backward, goal.clone(), within.clone()).finish(space, self)
    }
}
