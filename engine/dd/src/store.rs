//! The manager's state, and the two things that every operation does: look up a result, and make a node.

use crate::cache::{Cache, Task};
use crate::collect::Upkeep;
use crate::events::{Pause, Schedule};
use crate::manager::{Limits, Monitor, Stop};
use crate::nodes::{Edge, Level, MAX_NODES, Nodes};
use crate::order::Order;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The work between two looks at the limits: about a millisecond.
const STINT: u32 = 1 << 14;

/// Unwinds an operation. The reason is in [`Store::interrupt`], which keeps results small.
pub(crate) struct Interrupted;

pub(crate) type Attempt = Result<Edge, Interrupted>;

/// How many more levels an operation may recurse.
pub(crate) type Depth = u32;

pub(crate) enum Interrupt {
    Stop(Stop),
    /// The task lies too deep, and must be solved on a fresh stack.
    Defer(Task),
    /// The node limit is reached, though perhaps with garbage.
    Full,
    /// The operation has made so many nodes that a better order might pay.
    Swollen,
}

pub(crate) struct Deferred {
    pub result: Edge,
    /// Whether it is only what a saturation had when it paused.
    pub paused: bool,
}

pub(crate) struct Store {
    pub nodes: Nodes,
    pub cache: Cache,
    pub order: Order,
    pub limits: Limits,
    pub monitor: Monitor,
    pub upkeep: Upkeep,
    pub interrupt: Option<Interrupt>,
    /// The results of the current operation's deferred tasks, which the cache might lose.
    pub deferred: FxHashMap<Task, Deferred>,
    /// The events that the current operation fires.
    pub schedule: Rc<Schedule>,
    pub stages_made: u32,
    pub pause: Pause,
    /// When the innermost budget runs out.
    pub budget_end: u64,
    /// Work is counted in cache misses: those of past stints, and what is left of this one.
    past_work: u64,
    stint: u32,
    stint_left: u32,
    /// The work when the current operation began, or the cache last grew.
    cache_review: u64,
}

impl Store {
    pub fn new(limits: Limits, monitor: Monitor) -> Store {
        Store {
            nodes: Nodes::new(),
            cache: Cache::new(1 << 10),
            order: Order::default(),
            limits: Limits { nodes: limits.nodes.min(MAX_NODES), ..limits },
            monitor,
            upkeep: Upkeep::new(limits),
            interrupt: None,
            deferred: FxHashMap::default(),
            schedule: Rc::default(),
            stages_made: 0,
            pause: Pause::default(),
            budget_end: u64::MAX,
            past_work: 0,
            stint: STINT,
            stint_left: STINT,
            cache_review: 0,
        }
    }

    pub fn work(&self) -> u64 {
        self.past_work + u64::from(self.stint - self.stint_left)
    }

    pub fn set_budget_end(&mut self, end: u64) {
        self.budget_end = end;
        let left = end.saturating_sub(self.work()).clamp(1, self.stint_left.into()) as u32;
        self.stint -= self.stint_left - left;
        self.stint_left = left;
    }

    /// Counts work that is no cache miss, so that a loop of cached operations still meets its limits.
    pub fn charge(&mut self, work: usize) -> Result<(), Stop> {
        match u32::try_from(work) {
            Ok(work) if work < self.stint_left => {
                self.stint_left -= work;
                Ok(())
            }
            _ => {
                self.past_work += work as u64;
                self.end_stint()
            }
        }
    }

    pub fn report(&mut self) -> Result<(), Stop> {
        if (self.monitor)(self.nodes.used).is_break() { Err(Stop::Time) } else { Ok(()) }
    }

    fn end_stint(&mut self) -> Result<(), Stop> {
        (self.past_work, self.stint, self.stint_left) = (self.work(), STINT, STINT);
        self.set_budget_end(self.budget_end);
        self.report()?;
        if self.past_work >= self.budget_end { Err(Stop::Budget) } else { Ok(()) }
    }

    #[cold]
    pub fn raise(&mut self, interrupt: Interrupt) -> Interrupted {
        self.interrupt = Some(interrupt);
        Interrupted
    }

    #[inline(always)]
    pub fn memoized(
        &mut self,
        task: Task,
        depth: Depth,
        solve: impl FnOnce(&mut Store, Depth) -> Attempt,
    ) -> Attempt {
        if let Some(result) = self.recall(task, depth)? {
            return Ok(result);
        }
        let result = solve(self, depth - 1)?;
        self.cache.put(task, result);
        Ok(result)
    }

    /// The known result, or else leave to work it out one level deeper.
    #[inline(always)]
    pub fn recall(&mut self, task: Task, depth: Depth) -> Result<Option<Edge>, Interrupted> {
        if let Some(result) = self.cache.get(task) {
            return Ok(Some(result));
        }
        self.stint_left -= 1;
        if self.stint_left == 0 || depth == 0 { self.checkpoint(task, depth) } else { Ok(None) }
    }

    #[cold]
    fn checkpoint(&mut self, task: Task, depth: Depth) -> Result<Option<Edge>, Interrupted> {
        if self.stint_left == 0 {
            self.end_stint().map_err(|stop| self.raise(Interrupt::Stop(stop)))?;
            if self.nodes.used > self.upkeep.swollen_at {
                return Err(self.raise(Interrupt::Swollen));
            }
            self.review_cache();
        }
        match self.deferred.get(&task) {
            None if depth == 0 => Err(self.raise(Interrupt::Defer(task))),
            None => Ok(None),
            Some(&Deferred { result, paused }) => {
                self.pause.is_on |= paused;
                Ok(Some(result))
            }
        }
    }

    /// One operation that misses far more often than the cache has entries is losing results that it needs,
    /// even if it makes few nodes.
    fn review_cache(&mut self) {
        let size = self.cache.size();
        if self.past_work.saturating_sub(self.cache_review) > 8 * size as u64 && size < self.limits.nodes / 2
        {
            self.cache.grow();
            self.start_cache_review();
        }
    }

    pub fn start_cache_review(&mut self) {
        self.cache_review = self.work();
    }

    #[inline(always)]
    pub fn node(&mut self, level: Level, low: Edge, high: Edge) -> Attempt {
        if low == high {
            return Ok(low);
        }
        if self.nodes.is_crowded() || self.nodes.used >= self.limits.nodes {
            self.grow()?;
        }
        let complement = high.is_complement();
        Ok(self.nodes.find_or_add(level, low.flip(complement), high.flip(complement)).flip(complement))
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Interrupted> {
        if self.nodes.used >= self.limits.nodes {
            return Err(self.raise(Interrupt::Full));
        }
        self.nodes.rebuild_table(self.nodes.used + 1);
        while self.cache.size() * 4 < self.nodes.slot_count() {
            self.cache.grow();
        }
        Ok(())
    }
}
