//! Ends a path in a fair loop.

use super::Trail;
use crate::system::Relation;
use crate::temporal::{Arena, Core, Demand};
use tertium_dd::{Bdd, Direction, Result};

impl Trail<'_> {
    /// The path can go through `within` to the core, which belongs to the arena.
    pub fn lasso(&mut self, arena: &Arena, within: &Bdd, core: &Core) -> Result<()> {
        self.effort = super::Effort::STEM;
        assert!(
            self.walk(&arena.relation, within, &core.states)?,
            "the fixpoints promise a way to a fair cycle"
        );
        let narrowed =
            (!core.allowed.is_true()).then(|| arena.meeting(self.space(), &core.allowed)).transpose()?;
        let arena = narrowed.as_ref().unwrap_or(arena);
        let entry = self.end();
        // A round that cannot get back to where it began ends deeper in the graph of components.
        while !self.try_round(arena, &core.states)? {}
        self.shorten_stem(&arena.relation, &core.states, entry)
    }

    fn try_round(&mut self, arena: &Arena, within: &Bdd) -> Result<bool> {
        let (relation, first) = (&arena.relation, self.end());
        let origin = self.here()?;
        // Where a response is out of reach, the core has no trigger for it either.
        for demand in arena.justice.iter().chain(arena.compassion.iter().map(|[_, response]| response)) {
            self.visit(relation, demand, within, first)?;
        }
        let has_moved = self.end() > first;
        let from =
            if has_moved { self.here()? } else { relation.step(Direction::Forward, &origin, within)? };
        let way = self.search(relation, &from, within, &origin)?;
        self.extend(relation, way.points.into_iter().skip(usize::from(has_moved)))?;
        if way.arrives {
            self.points.pop();
            self.loop_start = Some(first);
        }
        Ok(way.arrives)
    }

    fn visit(&mut self, relation: &Relation, demand: &Demand, within: &Bdd, first: usize) -> Result<()> {
        if (first..=self.end()).any(|state| self.state_is_in(state, &demand.states)) {
            return Ok(());
        }
        let arrived = self.walk(relation, within, &demand.met_in(within)?)?;
        match &demand.steps {
            Some(steps) if arrived && !self.state_is_in(self.end(), &demand.states) => {
                self.step(steps, within)
            }
            _ => Ok(()),
        }
    }

    /// Replaces the failed rounds by the shortest way to any state of the loop.
    fn shorten_stem(&mut self, relation: &Relation, within: &Bdd, entry: usize) -> Result<()> {
        let Some(start) = self.loop_start.filter(|&start| start > entry) else { return Ok(()) };
        let (mut points, mut hops) = (self.points.split_off(start), self.hops.split_off(start));
        self.points.truncate(entry + 1);
        self.hops.truncate(entry);
        let on_loop = points.iter().map(|point| self.set_of(point)).collect::<Result<Vec<_>>>()?;
        assert!(
            self.walk(relation, within, &self.space().manager.any(on_loop)?)?,
            "the failed rounds led there"
        );
        let arrival = self.points.pop();
        let turn = points
            .iter()
            .position(|point| Some(point) == arrival.as_ref())
            .expect("the walk ends on the loop");
        points.rotate_left(turn);
        hops.rotate_left(turn);
        self.loop_start = Some(self.points.len());
        self.points.extend(points);
        self.hops.extend(hops);
        Ok(())
    }
}
