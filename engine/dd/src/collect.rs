//! Garbage collection, and the decision when sifting is worth its cost.

use crate::nodes::Edge;
use crate::store::Store;
use crate::{Limits, Result, Stop};

const FIRST_COLLECTION: u64 = 1 << 15;
/// A run that keeps collecting gets more room, up to this much whatever its live size, so that the cache
/// keeps its results for longer.
const AMPLE_ROOM: u64 = 1 << 19;
const FIRST_TOLERATED_GROWTH: u64 = 1 << 18;
/// A diagram this small is never what makes a run slow.
const SMALLEST_SIFT: u64 = 1 << 12;

/// A unit of work takes about as long as this many of sifting's visits to a node.
const FIRST_SHARE: f64 = 8.0;
/// Sifting's share grows if it shrinks the diagrams by more than this factor, and otherwise it falls.
const BREAK_EVEN_GAIN: f64 = 1.5;
const FEARED_WORK_PER_NODE: u64 = 12;

pub(crate) struct Upkeep {
    pub collect_at: usize,
    pub swollen_at: usize,
    /// The nodes that survived the last collection.
    live: usize,
    /// How many nodes one operation may make before it is stopped for the sake of a better order.
    tolerated_growth: usize,
    live_after_sift: usize,
    work_after_sift: u64,
    /// The effort that sifting may spend for each unit of other work. It follows how well sifting paid.
    sift_share: f64,
}

impl Upkeep {
    pub fn new(limits: Limits) -> Upkeep {
        Upkeep {
            collect_at: limits.threshold(FIRST_COLLECTION) as usize,
            swollen_at: usize::MAX,
            live: 0,
            tolerated_growth: limits.threshold(FIRST_TOLERATED_GROWTH) as usize,
            live_after_sift: 0,
            work_after_sift: 0,
            sift_share: FIRST_SHARE,
        }
    }

    fn sifting_pays(&self) -> bool {
        self.sift_share >= FIRST_SHARE / 3.0
    }

    fn has_doubled(&self) -> bool {
        self.live >= 2 * self.live_after_sift
    }
    pub fn watch_for_swelling(&mut self, used: usize) {
        let growth = self.tolerated_growth.max(self.live.saturating_mul(4));
        self.swollen_at = if self.sifting_pays() { used.saturating_add(growth) } else { usize::MAX };
    }
}

impl Store {
    pub fn tidy_if_due(&mut self) -> Result<()> {
        if self.nodes.used < self.upkeep.collect_at.min(self.limits.nodes) {
            return Ok(());
        }
        self.collect();
        if self.sifting_is_due() {
            self.sift_within_share()?;
        }
        self.require_headroom()
    }

    pub fn make_room(&mut self) -> Result<()> {
        self.collect();
        if self.upkeep.sifting_pays() && self.nodes.used > self.upkeep.live_after_sift {
            self.sift_within_share()?;
        }
        self.require_headroom()
    }

    /// So close to the limit, a run would do little but collect.
    fn require_headroom(&self) -> Result<()> {
        if self.nodes.used > self.limits.nodes - self.limits.nodes / 8 { Err(Stop::Memory) } else { Ok(()) }
    }

    pub fn reorder_for_swollen_operation(&mut self) -> Result<()> {
        self.upkeep.tolerated_growth = self.upkeep.tolerated_growth.max(self.upkeep.live).saturating_mul(4);
        self.collect();
        self.sift_within_share()
    }

    /// Diagrams that have doubled may be about to explode, so they count as having cost much work already.
    fn sift_allowance(&self) -> u64 {
        let Upkeep { live, work_after_sift, sift_share, .. } = self.upkeep;
        let feared = if self.upkeep.has_doubled() { live as u64 * FEARED_WORK_PER_NODE } else { 0 };
        ((self.work() - work_after_sift).max(feared) as f64 * sift_share) as u64
    }

    fn sifting_is_due(&self) -> bool {
        let live = self.upkeep.live;
        // Moving one group through the order visits each node a few times.
        let groups_affordable = self.sift_allowance() / (8 * live as u64);
        let groups = self.order.groups.len() as u64;
        let wanted = if self.upkeep.has_doubled() { groups.min(8) } else { 8 * groups };
        live as u64 >= self.limits.threshold(SMALLEST_SIFT) && groups_affordable >= wanted
    }

    fn sift_within_share(&mut self) -> Result<()> {
        let before = self.nodes.used;
        let allowance = self.sift_allowance();
        let outcome = self.sift(allowance);
        let (after, work) = (self.nodes.used, self.work());
        let upkeep = &mut self.upkeep;
        let payoff = (before as f64 / after as f64 / BREAK_EVEN_GAIN).powi(2);
        upkeep.sift_share =
            (upkeep.sift_share * payoff.min(2.0)).clamp(FIRST_SHARE / 32.0, FIRST_SHARE * 4.0);
        (upkeep.live, upkeep.live_after_sift, upkeep.work_after_sift) = (after, after, work);
        upkeep.collect_at =
            (self.limits.threshold(FIRST_COLLECTION) as usize).max(4 * after).min(upkeep.collect_at);
        outcome
    }

    pub fn collect(&mut self) {
        let live = self.mark();
        let is_live = |index: usize| live[index / 64] >> (index % 64) & 1 == 1;
        self.cache.retain(is_live);
        self.nodes.retain(is_live);
        let upkeep = &mut self.upkeep;
        upkeep.live = self.nodes.used;
        let roomier =
            (upkeep.collect_at + upkeep.collect_at / 2).min(self.limits.threshold(AMPLE_ROOM) as usize);
        upkeep.collect_at = roomier.max(2 * upkeep.live);
        self.nodes.rebuild_table(0);
    }

    /// One bit for each node: whether a handle leads to it.
    fn mark(&self) -> Vec<u64> {
        let nodes = &self.nodes.all;
        let mut live = vec![0u64; nodes.len().div_ceil(64)];
        live[0] = 1 << Edge::TRUE.index();
        let mut is_new = |index: usize| {
            let (word, bit) = (&mut live[index / 64], 1 << (index % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let mut pending = Vec::new();
        for (root, _) in
            nodes.iter().enumerate().filter(|(_, node)| node.references > 0 && node.is_decision())
        {
            pending.extend(is_new(root).then_some(root));
            while let Some(index) = pending.pop() {
                let children = [nodes[index].low.index(), nodes[index].high.index()];
                pending.extend(children.into_iter().filter(|&child| is_new(child)));
            }
        }
        live
    }
}
