//! A relation as a union of local events. Each is fired at the top of the levels that it touches, so one
//! pass over a set serves them all.

use crate::cache::{Op, Task};
use crate::nodes::{Edge, Level, TERMINAL_LEVEL};
use crate::store::{Attempt, Depth, Store};
use crate::{Bdd, Direction, Result};
use std::cell::RefCell;
use std::rc::Rc;
use tiny_sort::stable::sort_by_key;

/// A relation that keeps every variable outside `writes`, and reads none of their primed twins.
#[derive(Clone)]
pub struct Event {
    pub relation: Bdd,
    /// A conjunction of plain variables.
    pub writes: Bdd,
}

impl Event {
    pub fn fire(&self, direction: Direction, set: &Bdd) -> Result<Bdd> {
        let (relation, writes) = (self.relation.edge(), self.writes.edge());
        set.manager().run(|store, depth| store.image(direction, set.edge(), relation, writes, depth))
    }
}

#[derive(Default)]
pub struct Events {
    events: Vec<Event>,
    schedule: RefCell<Option<Rc<Schedule>>>,
}

/// What one run of saturation got to.
pub struct Saturation {
    pub set: Bdd,
    /// Whether the set is closed under the events.
    pub complete: bool,
}

/// The events by their top level, under one variable order.
#[derive(Default)]
pub(crate) struct Schedule {
    order_version: u32,
    /// No two stages of any schedules have the same number, so that the cache can tell them apart.
    first_stage: u32,
    stages: Vec<Stage>,
}

struct Stage {
    top: Level,
    events: Vec<(Edge, Edge)>,
}

/// When saturation should return what it has.
pub(crate) struct Pause {
    at_work: u64,
    at_nodes: usize,
    pub is_on: bool,
}

impl Default for Pause {
    fn default() -> Pause {
        Pause { at_work: u64::MAX, at_nodes: usize::MAX, is_on: false }
    }
}

impl Pause {
    pub fn after(work: u64, store: &Store) -> Pause {
        let halfway_to_limit = store.nodes.used.midpoint(store.limits.nodes);
        let growth = usize::try_from(work / 4).unwrap_or(usize::MAX);
        let at_nodes =
            store.upkeep.collect_at.max(store.nodes.used.saturating_add(growth)).min(halfway_to_limit);
        // Running out of budget would lose what the run has found.
        let budget_left = store.budget_end.saturating_sub(store.work());
        let work = work.min(budget_left - budget_left / 8);
        Pause { at_work: store.work().saturating_add(work), at_nodes, is_on: false }
    }
}

impl Events {
    pub fn new(events: Vec<Event>) -> Events {
        Events { events, schedule: RefCell::default() }
    }

    pub fn list(&self) -> &[Event] {
        &self.events
    }

    /// The members of `within` that one event leads to from `set`, or backward, that lead into it.
    pub fn fire(&self, direction: Direction, set: &Bdd, within: &Bdd) -> Result<Bdd> {
        set.manager().run(|store, depth| {
            let stage = self.install(store);
            store.fire(direction, set.edge(), within.edge(), stage, depth)
        })
    }

    /// Grows `set` by firing events into `within`, lowest levels first. It returns early, with a part of
    /// the closure, after about `work` units or when garbage is due to be collected.
    pub fn saturate(&self, direction: Direction, set: &Bdd, within: &Bdd, work: u64) -> Result<Saturation> {
        let manager = set.manager();
        let set = manager.run_with_pause(Some(work), &|store, depth| {
            let stage = self.install(store);
            store.saturate(direction, set.edge(), within.edge(), stage, depth)
        })?;
        Ok(Saturation { set, complete: !manager.store().pause.is_on })
    }

    fn install(&self, store: &mut Store) -> u32 {
        let mut schedule = self.schedule.borrow_mut();
        schedule.take_if(|schedule| schedule.order_version != store.order.version);
        store.schedule = schedule.get_or_insert_with(|| Rc::new(self.plan(store))).clone();
        store.schedule.first_stage
    }

    fn plan(&self, store: &mut Store) -> Schedule {
        let top = |&(relation, writes): &(Edge, Edge)| {
            store.order.group_top(store.nodes.level(relation).min(store.nodes.level(writes)))
        };
        let mut events: Vec<_> =
            self.events.iter().map(|event| (event.relation.edge(), event.writes.edge())).collect();
        sort_by_key(&mut events, top);
        let stages = events.chunk_by(|a, b| top(a) == top(b));
        let stages: Vec<Stage> =
            stages.map(|events| Stage { top: top(&events[0]), events: events.to_vec() }).collect();
        let first_stage = store.stages_made;
        store.stages_made += stages.len() as u32;
        Schedule { order_version: store.order.version, first_stage, stages }
    }
}

impl Schedule {
    fn stage(&self, number: u32) -> Option<&Stage> {
        self.stages.get((number - self.first_stage) as usize)
    }

    /// The first stage from `number` on that does not start above `level`.
    fn stage_below(&self, number: u32, level: Level) -> u32 {
        number + u32::from(self.stage(number).is_some_and(|stage| stage.top <= level))
    }
}

impl Store {
    /// The topmost level of the operands and of the events from `stage` on, unless there are no such events.
    fn stage_level(&self, set: Edge, within: Edge, stage: u32) -> Option<Level> {
        Some(self.schedule.stage(stage)?.top.min(self.nodes.level(set)).min(self.nodes.level(within)))
    }

    /// Adds to `sum` what the stage's events make of `set`, or when chaining, of the sum so far.
    fn fire_stage(&mut self, step: Firing, mut sum: Edge, set: Option<Edge>, depth: Depth) -> Attempt {
        let mut index = 0;
        while let Some(&(relation, writes)) =
            self.schedule.stage(step.stage).and_then(|stage| stage.events.get(index))
        {
            let image = self.image(step.direction, set.unwrap_or(sum), relation, writes, depth)?;
            let image = self.and(image, step.within, depth)?;
            sum = self.or(sum, image, depth)?;
            index += 1;
        }
        Ok(sum)
    }

    pub fn fire(
        &mut self,
        direction: Direction,
        set: Edge,
        within: Edge,
        stage: u32,
        depth: Depth,
    ) -> Attempt {
        let level =
            self.stage_level(set, within, stage).filter(|_| set != Edge::FALSE && within != Edge::FALSE);
        let Some(level) = level else { return Ok(Edge::FALSE) };
        let op = if direction == Direction::Forward { Op::FireForward } else { Op::FireBackward };
        self.memoized(Task::new(op, set, within, stage), depth, |store, depth| {
            let below = store.schedule.stage_below(stage, level);
            let mut sum = Edge::FALSE;
            if level != TERMINAL_LEVEL {
                let ((set0, set1), (within0, within1)) =
                    (store.nodes.split(set, level), store.nodes.split(within, level));
                let low = store.fire(direction, set0, within0, below, depth)?;
                let high = store.fire(direction, set1, within1, below, depth)?;
                sum = store.node(level, low, high)?;
            }
            if below == stage {
                Ok(sum)
            } else {
                store.fire_stage(Firing { direction, within, stage }, sum, Some(set), depth)
            }
        })
    }

    pub fn saturate(
        &mut self,
        direction: Direction,
        start: Edge,
        within: Edge,
        stage: u32,
        depth: Depth,
    ) -> Attempt {
        if start.is_constant() || within == Edge::FALSE || start == within || self.pause.is_on {
            return Ok(start);
        }
        let Some(level) = self.stage_level(start, within, stage) else { return Ok(start) };
        let op = if direction == Direction::Forward { Op::SaturateForward } else { Op::SaturateBackward };
        if let Some(result) = self.recall(Task::new(op, start, within, stage), depth)? {
            return Ok(result);
        }
        let (depth, below) = (depth - 1, self.schedule.stage_below(stage, level));
        let (within0, within1) = self.nodes.split(within, level);
        let mut set = start;
        loop {
            let (set0, set1) = self.nodes.split(set, level);
            let low = self.saturate(direction, set0, within0, below, depth)?;
            let high = self.saturate(direction, set1, within1, below, depth)?;
            set = self.node(level, low, high)?;
            if self.pause.is_on {
                return Ok(set);
            }
            if below == stage {
                break;
            }
            let before = set;
            set = self.fire_stage(Firing { direction, within, stage }, set, None, depth)?;
            if set == before {
                break;
            }
            self.pause.is_on = self.work() > self.pause.at_work || self.nodes.used > self.pause.at_nodes;
        }
        self.cache.put(Task::new(op, start, within, stage), set);
        self.cache.put(Task::new(op, set, within, stage), set);
        Ok(set)
    }
}

#[derive(Clone, Copy)]
struct Firing {
    direction: Direction,
    within: Edge,
    stage: u32,
}
