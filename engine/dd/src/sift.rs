//! Rudell's sifting, on groups of variables.
//!
//! While it runs, a node's `level` is a label that stays with its variable, `references` counts parents
//! too, and the unique table is stale. A swap needs only a scratch table of the upper level's nodes.

use crate::nodes::{Edge, Level, Node, Nodes, hash};
use crate::store::Store;
use crate::{Result, Var};
use tiny_sort::stable::sort_by_key;

/// A group turns back once the diagrams are this many per cent of their best size.
const TOLERATED_GROWTH: usize = 115;

const VISITS_PER_REPORT: u64 = 1 << 17;

impl Store {
    /// Expects no garbage. Takes the largest groups first, and stops after about `allowance` visits to
    /// nodes, or later if it is paying well.
    pub fn sift(&mut self, allowance: u64) -> Result<()> {
        self.move_groups(allowance, |sifter| sifter.sift_groups())
    }

    /// Expects no garbage. Puts the groups back in the order in which they were made.
    pub fn restore_order(&mut self) -> Result<()> {
        self.move_groups(0, |sifter| sifter.sort_groups())
    }

    fn move_groups(&mut self, allowance: u64, job: fn(&mut Sifter) -> Result<()>) -> Result<()> {
        let mut sifter = Sifter::new(self, allowance);
        let outcome = job(&mut sifter);
        let groups = sifter.finish();
        self.cache.clear();
        self.rearrange(groups);
        outcome
    }

    /// Gives each node the level of its variable in a new order, which the diagrams already obey.
    pub fn rearrange(&mut self, groups: Vec<Vec<Var>>) {
        let new_levels = self.order.rearrange(groups);
        for node in self.nodes.all.iter_mut().filter(|node| node.is_decision()) {
            node.level = new_levels[node.level as usize];
        }
        self.nodes.rebuild_table(0);
    }
}

#[derive(Clone)]
struct Group {
    /// Its place in the order that sifting started from.
    id: usize,
    labels: std::ops::Range<Level>,
}

struct Sifter<'a> {
    store: &'a mut Store,
    /// In their current order.
    groups: Vec<Group>,
    /// The nodes of each label.
    members: Vec<Vec<u32>>,
    scratch: Scratch,
    visits: u64,
    next_report: u64,
    allowance: u64,
    first_size: usize,
    best_size: usize,
}

impl<'a> Sifter<'a> {
    fn new(store: &'a mut Store, allowance: u64) -> Sifter<'a> {
        let mut members = vec![Vec::new(); 2 * store.order.var_count()];
        let nodes = &mut store.nodes.all;
        for index in 0..nodes.len() {
            let node = nodes[index];
            if node.is_decision() {
                members[node.level as usize].push(index as u32);
                nodes[node.low.index()].references += 1;
                nodes[node.high.index()].references += 1;
            }
        }
        let group = |(id, vars): (usize, &Vec<Var>)| {
            let first = store.order.level(vars[0].plain());
            Group { id, labels: first..first + 2 * vars.len() as Level }
        };
        let movable = store.order.groups.len() - store.order.floor;
        let groups = store.order.groups[..movable].iter().enumerate().map(group).collect();
        let size = store.nodes.used;
        Sifter {
            allowance,
            first_size: size,
            best_size: size,
            store,
            groups,
            members,
            scratch: Scratch::default(),
            visits: 0,
            next_report: VISITS_PER_REPORT,
        }
    }

    fn finish(self) -> Vec<Vec<Var>> {
        let nodes = &mut self.store.nodes.all;
        for &index in self.members.iter().flatten() {
            let node = nodes[index as usize];
            nodes[node.low.index()].references -= 1;
            nodes[node.high.index()].references -= 1;
        }
        let old = &self.store.order.groups;
        self.groups.iter().map(|group| &old[group.id]).chain(&old[self.groups.len()..]).cloned().collect()
    }

    fn size(&self) -> usize {
        self.store.nodes.used
    }

    fn group_size(&self, group: &Group) -> usize {
        group.labels.clone().map(|label| self.members[label as usize].len()).sum()
    }

    fn is_spent(&self) -> bool {
        let gain = self.first_size as f64 / self.best_size as f64;
        self.visits as f64 > self.allowance as f64 * gain * gain
    }

    fn sift_groups(&mut self) -> Result<()> {
        let mut queue = self.groups.clone();
        queue.retain(|group| self.group_size(group) > 0);
        sort_by_key(&mut queue, |group| std::cmp::Reverse(self.group_size(group)));
        for group in queue {
            if self.is_spent() {
                break;
            }
            let place = self.groups.iter().position(|other| other.id == group.id);
            self.sift_group(place.expect("groups only move"))?;
        }
        Ok(())
    }

    fn sort_groups(&mut self) -> Result<()> {
        let age = |sifter: &Sifter, place: usize| sifter.store.order.groups[sifter.groups[place].id][0];
        for mut place in 1..self.groups.len() {
            while place > 0
                && age(self, place) < age(self, place - 1)
                && self.size() < self.store.limits.nodes
            {
                place = self.step_towards(place, 0)?;
            }
        }
        Ok(())
    }

    fn sift_group(&mut self, start: usize) -> Result<()> {
        let last = self.groups.len() - 1;
        let (mut place, mut best) = (start, (self.size(), start));
        for end in if start * 2 > last { [last, 0] } else { [0, last] } {
            // The groups that lie ahead are all that can still shrink.
            let ahead = if end > place { place + 1..last + 1 } else { 0..place };
            let mut shrinkable: usize = self.groups[ahead].iter().map(|group| self.group_size(group)).sum();
            while place != end {
                let is_known_ground = if end > place { place < start } else { place > start };
                let own = self.group_size(&self.groups[place]);
                let is_hopeless = self.size() * 100 > best.0 * TOLERATED_GROWTH
                    || self.size() - shrinkable - own >= best.0
                    || self.size() >= self.store.limits.nodes;
                if is_hopeless && !is_known_ground || self.is_spent() {
                    break;
                }
                shrinkable -= self.group_size(&self.groups[if end > place { place + 1 } else { place - 1 }]);
                place = self.step_towards(place, end)?;
                if self.size() < best.0 {
                    best = (self.size(), place);
                    self.best_size = best.0;
                }
            }
        }
        while place != best.1 {
            place = self.step_towards(place, best.1)?;
        }
        Ok(())
    }

    fn step_towards(&mut self, place: usize, goal: usize) -> Result<usize> {
        let (upper, arrival) = if goal > place { (place, place + 1) } else { (place - 1, place - 1) };
        for rising in self.groups[upper + 1].labels.clone() {
            for sinking in self.groups[upper].labels.clone().rev() {
                self.swap(sinking, rising);
            }
        }
        self.groups.swap(upper, upper + 1);
        // Sifting serves every later job, so it counts against no job's budget.
        if self.visits >= self.next_report {
            self.next_report = self.visits + VISITS_PER_REPORT;
            self.store.report()?;
        }
        Ok(arrival)
    }

    /// Exchanges two adjacent levels. Every node keeps its index and its meaning.
    fn swap(&mut self, upper: Level, lower: Level) {
        self.visits += 1;
        if self.members[upper as usize].is_empty() || self.members[lower as usize].is_empty() {
            return;
        }
        let Sifter { store, members, scratch, visits, .. } = self;
        let [uppers, lowers] =
            members.get_disjoint_mut([upper as usize, lower as usize]).expect("they differ");
        let nodes = &mut store.nodes;
        *visits += uppers.len() as u64;

        scratch.tangled.clear();
        uppers.retain(|&index| {
            let node = &nodes.all[index as usize];
            let is_tangled = nodes.level(node.low) == lower || nodes.level(node.high) == lower;
            scratch.tangled.extend(is_tangled.then_some(index));
            !is_tangled
        });
        if scratch.tangled.is_empty() {
            return;
        }
        *visits += 4 * scratch.tangled.len() as u64 + lowers.len() as u64;

        scratch.reset(uppers.len() + 2 * scratch.tangled.len());
        for &index in uppers.iter() {
            let node = &nodes.all[index as usize];
            *scratch.slot(node.low, node.high) = Slot { children: Some((node.low, node.high)), index };
        }
        for at in 0..scratch.tangled.len() {
            let index = scratch.tangled[at] as usize;
            let Node { low, high, references, .. } = nodes.all[index];
            let ((f00, f01), (f10, f11)) = (nodes.split(low, lower), nodes.split(high, lower));
            let new_low = scratch.referenced_node(nodes, uppers, upper, f00, f10);
            let new_high = scratch.referenced_node(nodes, uppers, upper, f01, f11);
            nodes.all[index] = Node { level: lower, low: new_low, high: new_high, references };
            nodes.all[low.index()].references -= 1;
            nodes.all[high.index()].references -= 1;
        }
        // The children of an orphan live on in the nodes just made, so nothing deeper dies.
        lowers.retain(|&index| {
            let Node { low, high, references, .. } = nodes.all[index as usize];
            if references == 0 {
                nodes.all[low.index()].references -= 1;
                nodes.all[high.index()].references -= 1;
                nodes.release(index);
            }
            references > 0
        });
        lowers.extend(&scratch.tangled);
    }
}

#[derive(Default)]
struct Scratch {
    /// The upper level's nodes that have a child on the lower one.
    tangled: Vec<u32>,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    children: Option<(Edge, Edge)>,
    index: u32,
}

impl Scratch {
    fn reset(&mut self, room: usize) {
        self.slots.clear();
        self.slots.resize((room + room / 2 + 1).next_power_of_two(), Slot::default());
    }

    /// The slot that holds these children, or the empty one where they belong.
    #[inline(always)]
    fn slot(&mut self, low: Edge, high: Edge) -> &mut Slot {
        let mask = self.slots.len() - 1;
        let mut at = hash(low.bits(), high.bits(), 0) as usize & mask;
        while self.slots[at].children.is_some_and(|children| children != (low, high)) {
            at = (at + 1) & mask;
        }
        &mut self.slots[at]
    }

    #[inline(always)]
    fn referenced_node(
        &mut self,
        nodes: &mut Nodes,
        members: &mut Vec<u32>,
        level: Level,
        low: Edge,
        high: Edge,
    ) -> Edge {
        let mut edge = low;
        if low != high {
            let complement = high.is_complement();
            let (low, high) = (low.flip(complement), high.flip(complement));
            let slot = self.slot(low, high);
            if slot.children.is_none() {
                let index = nodes.allocate(Node { level, low, high, references: 0 });
                nodes.all[low.index()].references += 1;
                nodes.all[high.index()].references += 1;
                members.push(index);
                *slot = Slot { children: Some((low, high)), index };
            }
            edge = Edge::to(slot.index).flip(complement);
        }
        nodes.all[edge.index()].references += 1;
        edge
    }
}
