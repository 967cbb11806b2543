//! Finds a way from one set of states to another.

use super::Trail;
use crate::encode::Point;
use crate::system::Relation;
use tertium_dd::{Bdd, Direction, Result};

/// The work that a search for the shortest way may take, before any way will do. In a large interleaved
/// model the states at one distance make a far larger diagram than all reachable states together.
#[derive(Clone, Copy)]
pub struct Effort(pub u64);

impl Effort {
    /// For a path to a violation or a dead end.
    pub const SAFETY: Effort = Effort(50_000_000);
    /// For a path that shows how a property holds.
    pub const WITNESS: Effort = Effort(2_000_000);
    /// For a path that only leads to where the explanation goes on.
    pub const STEM: Effort = Effort(600_000);
}

/// The work after which a search for the shortest way settles for a long one that repeats no step. Such a way
/// comes of many processes that each move a little, and is seldom longer than it need be.
const FIRST_TRY: u64 = 2_000_000;
/// In states.
const LONG_WAY: usize = 100;

pub(super) struct Way {
    pub points: Vec<Point>,
    /// Otherwise it leads as far from its start as the search got, and nothing leads on to the goal.
    pub arrives: bool,
}

/// The states at each distance from one end.
struct Rings {
    direction: Direction,
    rings: Vec<Bdd>,
    unseen: Bdd,
    work: u64,
}

impl Rings {
    fn new(direction: Direction, first: &Bdd, allowed: &Bdd) -> Result<Rings> {
        Ok(Rings { direction, rings: vec![first.and(allowed)?], unseen: allowed.minus(first)?, work: 0 })
    }

    fn outermost(&self) -> &Bdd {
        &self.rings[self.rings.len() - 1]
    }

    fn grow(&mut self, relation: &Relation) -> Result<bool> {
        let started = self.unseen.manager().work();
        let ring = relation.step(self.direction, self.outermost(), &self.unseen)?;
        if ring.is_false() {
            return Ok(false);
        }
        self.unseen = self.unseen.minus(&ring)?;
        self.work += ring.manager().work() - started;
        self.rings.push(ring);
        Ok(true)
    }
}

impl Trail<'_> {
    /// Goes on to `goal` through `within`, and says whether that is possible.
    pub fn walk(&mut self, relation: &Relation, within: &Bdd, goal: &Bdd) -> Result<bool> {
        let way = self.search(relation, &self.here()?, within, goal)?;
        if way.arrives {
            self.extend(relation, way.points.into_iter().skip(usize::from(!self.is_unstarted())))?;
        }
        Ok(way.arrives)
    }

    /// `from` meets `within` or `goal`.
    pub(super) fn search(
        &mut self,
        relation: &Relation,
        from: &Bdd,
        within: &Bdd,
        goal: &Bdd,
    ) -> Result<Way> {
        let manager = &self.space().manager;
        self.space().activity.enter("finding a trace");
        let arrived = from.and(goal)?;
        if !arrived.is_false() {
            return Ok(Way { points: vec![self.pick(&arrived, self.points.last())], arrives: true });
        }
        let allowed = within.or(goal)?;
        let mut ends = [
            Rings::new(Direction::Forward, from, &allowed)?,
            Rings::new(Direction::Backward, goal, &allowed.and(&self.care)?)?,
        ];
        let effort = if relation.part_count() > 1 { manager.threshold(self.effort.0) } else { u64::MAX };
        let first_try = if effort == u64::MAX { effort } else { effort.min(manager.threshold(FIRST_TRY)) };
        let mut meet = |effort| manager.within_budget(effort, || self.meet(relation, &mut ends));
        let (mut outcome, mut direct) = (meet(first_try)?, None);
        if outcome.is_none() && first_try < effort {
            direct = manager.within_budget(first_try, || self.chain(relation, from, &allowed, goal, 1))?;
            direct.take_if(|way| !way.arrives || way.points.len() < LONG_WAY);
            outcome = if direct.is_none() { meet(effort - first_try)? } else { None };
        }
        let Some(arrives) = outcome else {
            let way = direct.map_or_else(|| self.chain(relation, from, &allowed, goal, usize::MAX), Ok)?;
            // The start is no goal, so one step is the least.
            self.has_detour |= way.points.len() > 2;
            return Ok(way);
        };
        let [forward, backward] = &ends;
        let middle = if arrives {
            forward.outermost().and(backward.outermost())?
        } else {
            forward.outermost().clone()
        };
        let mut points = vec![self.pick(&middle, self.points.last())];
        for end in &ends[..if arrives { 2 } else { 1 }] {
            for ring in end.rings.iter().rev().skip(1) {
                points.push(self.neighbour(
                    relation,
                    end.direction.reversed(),
                    &points[points.len() - 1],
                    ring,
                )?);
            }
            if end.direction == Direction::Forward {
                points.reverse();
            }
        }
        Ok(Way { points, arrives })
    }

    /// Grows rings from both ends, always at the one that has cost less, and says whether they touch before one
    /// stops.
    fn meet(&self, relation: &Relation, ends: &mut [Rings; 2]) -> Result<bool> {
        while !ends[0].outermost().intersects(ends[1].outermost())? {
            self.space().activity.iterate();
            self.require_room(ends[0].rings.len() + ends[1].rings.len())?;
            if !ends[usize::from(ends[1].work < ends[0].work)].grow(relation)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
