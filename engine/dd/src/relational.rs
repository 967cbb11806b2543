//! The operations that treat a variable and its primed twin as a pair.

use crate::cache::{Op, Task};
use crate::nodes::{Edge, Level};
use crate::store::{Attempt, Depth, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn reversed(self) -> Direction {
        if self == Direction::Forward { Direction::Backward } else { Direction::Forward }
    }
}

impl Store {
    /// The four cofactors by a pair, indexed by the plain value and then the primed one.
    #[inline(always)]
    fn split_pair(&self, f: Edge, level: Level) -> [(Edge, Edge); 2] {
        let (f0, f1) = self.nodes.split(f, level);
        [self.nodes.split(f0, level + 1), self.nodes.split(f1, level + 1)]
    }

    /// Reads both twins of each variable in `cube` from the primed one (`Op::Prime`) or the plain one.
    pub fn rename(&mut self, op: Op, f: Edge, cube: Edge, depth: Depth) -> Attempt {
        if f.is_constant() {
            return Ok(f);
        }
        let level = self.nodes.level(f);
        let pair = level & !1;
        let cube = self.nodes.skip_to(cube, pair);
        if cube == Edge::TRUE {
            return Ok(f);
        }
        let (complement, f) = (f.is_complement(), f.regular());
        let result = self.memoized(Task::new(op, f, cube, Edge::TRUE.bits()), depth, |store, depth| {
            let (target, (f0, f1)) = if store.nodes.level(cube) == pair {
                let [(both_low, _), (_, both_high)] = store.split_pair(f, pair);
                (pair + Level::from(op == Op::Prime), (both_low, both_high))
            } else {
                (level, store.nodes.split(f, level))
            };
            let (low, high) = (store.rename(op, f0, cube, depth)?, store.rename(op, f1, cube, depth)?);
            store.node(target, low, high)
        })?;
        Ok(result.flip(complement))
    }

    /// The image or preimage of `set` under a relation that changes only the variables in `writes`, and
    /// reads the primed twins of no others. It quantifies and renames in one pass.
    #[inline(always)]
    pub fn image(
        &mut self,
        direction: Direction,
        set: Edge,
        relation: Edge,
        writes: Edge,
        depth: Depth,
    ) -> Attempt {
        if set == Edge::FALSE || relation == Edge::FALSE {
            return Ok(Edge::FALSE);
        }
        if relation == Edge::TRUE {
            return self.exists(set, writes, depth);
        }
        self.image_of_nodes(direction, set, relation, writes, depth)
    }

    fn image_of_nodes(
        &mut self,
        direction: Direction,
        set: Edge,
        relation: Edge,
        writes: Edge,
        depth: Depth,
    ) -> Attempt {
        let level = self.nodes.level(set).min(self.nodes.level(relation)) & !1;
        let writes = self.nodes.skip_to(writes, level);
        if writes == Edge::TRUE {
            return self.and(set, relation, depth);
        }
        let op = if direction == Direction::Forward { Op::Image } else { Op::Preimage };
        self.memoized(Task::new(op, set, relation, writes.bits()), depth, |store, depth| {
            let (set0, set1) = store.nodes.split(set, level);
            if store.nodes.level(writes) != level {
                let (relation0, relation1) = store.nodes.split(relation, level);
                let low = store.image(direction, set0, relation0, writes, depth)?;
                let high = store.image(direction, set1, relation1, writes, depth)?;
                return store.node(level, low, high);
            }
            let rest = store.nodes.rest(writes);
            let [(r00, r01), (r10, r11)] = store.split_pair(relation, level);
            let (low_to_high, high_to_low) =
                if direction == Direction::Forward { (r01, r10) } else { (r10, r01) };
            let mut arrive = |from_low, from_high| {
                let first = store.image(direction, set0, from_low, rest, depth)?;
                if first == Edge::TRUE {
                    return Ok(first);
                }
                let second = store.image(direction, set1, from_high, rest, depth)?;
                store.or(first, second, depth)
            };
            let (low, high) = (arrive(r00, high_to_low)?, arrive(low_to_high, r11)?);
            store.node(level, low, high)
        })
    }
}
