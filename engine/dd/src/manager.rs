use crate::collect::Upkeep;
use crate::nodes::{Edge, MAX_NODES};
use crate::store::{Attempt, Depth, Store};
use crate::{Bdd, Bit, Var};
use std::cell::{RefCell, RefMut};
use std::ops::ControlFlow;
use std::rc::Rc;
use tiny_sort::stable::sort_by_key;

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The monitor said so.
    Time,
    Memory,
    /// Only seen inside [`Manager::within_budget`].
    Budget,
}

pub type Result<T, E = Stop> = std::result::Result<T, E>;

/// Hears the number of nodes about once a millisecond, and may stop the work. It must not use the manager.
pub type Monitor = Box<dyn FnMut(usize) -> ControlFlow<()>>;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub nodes: usize,
    /// The deepest that an operation recurses. At least 1.
    pub depth: u32,
    /// Divides every threshold at which a strategy changes. Tests raise it from 1, so that small inputs
    /// take the paths of large ones.
    pub shrink: u64,
}

impl Limits {
    /// A node, its share of the unique table and of the cache, and the slack of tables that double.
    const BYTES_PER_NODE: u64 = 64;

    pub(crate) fn threshold(self, usual: u64) -> u64 {
        (usual / self.shrink).max(1)
    }

    pub fn for_bytes(bytes: u64) -> Limits {
        Limits { nodes: (bytes / Limits::BYTES_PER_NODE).min(MAX_NODES as u64) as usize, ..Limits::default() }
    }
}

impl Default for Limits {
    /// A browser's worker has stack for about 3,000 levels.
    fn default() -> Limits {
        Limits { nodes: MAX_NODES, depth: 1200, shrink: 1 }
    }
}

/// Owns the nodes. Clones share them.
#[derive(Clone)]
pub struct Manager(Rc<RefCell<Store>>);

impl Manager {
    pub fn new(limits: Limits, monitor: Monitor) -> Manager {
        Manager(Rc::new(RefCell::new(Store::new(limits, monitor))))
    }

    /// New variables below all others, from top to bottom. Sifting keeps them together.
    pub fn add_group(&self, size: usize) -> Vec<Var> {
        let order = &mut self.store().order;
        let group = order.fresh_vars(size);
        if size > 0 {
            order.append(group.clone());
        }
        group
    }

    /// New variables that stay below all others, in this order. No group may be added afterwards.
    pub fn add_floor(&self, size: usize) -> Vec<Var> {
        self.store().order.floor += usize::from(size > 0);
        self.add_group(size)
    }

    /// One new variable for each anchor, directly below the anchor's group, or else at the very top.
    pub fn insert_vars(&self, anchors: &[Option<Var>]) -> Vec<Var> {
        let mut store = self.store();
        let order = &mut store.order;
        let vars = order.fresh_vars(anchors.len());
        let place = |var: Var| order.group_top(order.level(var.plain())) + 1;
        let old = order.groups.iter().map(|group| (place(group[0]), group.clone()));
        let new = anchors.iter().zip(&vars).map(|(anchor, &var)| (anchor.map_or(0, place), vec![var]));
        let mut groups: Vec<_> = old.chain(new).collect();
        sort_by_key(&mut groups, |&(place, _)| place);
        store.rearrange(groups.into_iter().map(|(_, group)| group).collect());
        vars
    }

    pub fn var_count(&self) -> usize {
        self.store().order.var_count()
    }

    /// Where the variable's group starts, counting from the top. It may change in any operation.
    pub fn group_position(&self, var: Var) -> usize {
        let order = &self.store().order;
        order.group_top(order.level(var.plain())) as usize / 2
    }

    pub fn constant(&self, value: bool) -> Bdd {
        Bdd::hold(self, Edge::FALSE.flip(value))
    }

    pub fn literal(&self, bit: Bit) -> Result<Bdd> {
        self.cube([(bit, true)])
    }

    /// The conjunction that gives each bit, named once, its value.
    pub fn cube(&self, literals: impl IntoIterator<Item = (Bit, bool)>) -> Result<Bdd> {
        let literals = RefCell::new(Vec::from_iter(literals));
        self.run(|store, _| {
            let mut literals = literals.borrow_mut();
            literals.sort_unstable_by_key(|&(bit, _)| store.order.level(bit));
            literals.iter().rev().try_fold(Edge::TRUE, |rest, &(bit, value)| {
                let (low, high) = if value { (Edge::FALSE, rest) } else { (rest, Edge::FALSE) };
                store.node(store.order.level(bit), low, high)
            })
        })
    }

    /// A set of bits, in the form that quantifiers take.
    pub fn bit_set(&self, bits: impl IntoIterator<Item = Bit>) -> Result<Bdd> {
        self.cube(bits.into_iter().map(|bit| (bit, true)))
    }

    pub fn all(&self, operands: impl IntoIterator<Item = Bdd>) -> Result<Bdd> {
        self.bottom_up(operands.into_iter().collect(), true, Bdd::and)
    }

    pub fn any(&self, operands: impl IntoIterator<Item = Bdd>) -> Result<Bdd> {
        self.bottom_up(operands.into_iter().collect(), false, Bdd::or)
    }

    /// Taking the lowest operands first means that each touches only the top of the result so far, and that
    /// constraints prune each other early. Those that start in one group are combined as a balanced tree.
    fn bottom_up(
        &self,
        operands: Vec<Bdd>,
        unit: bool,
        combine: fn(&Bdd, &Bdd) -> Result<Bdd>,
    ) -> Result<Bdd> {
        if operands.len() <= 3 {
            return self.balanced(operands, unit, combine);
        }
        let top = |operand: &Bdd| {
            let store = self.store();
            store.order.group_top(store.nodes.level(operand.edge()))
        };
        let mut operands: Vec<_> = operands.into_iter().map(|operand| (top(&operand), operand)).collect();
        sort_by_key(&mut operands, |&(top, _)| top);
        let mut result = self.constant(unit);
        while let Some(&(lowest, _)) = operands.last() {
            let peers = operands.drain(operands.partition_point(|&(top, _)| top < lowest)..);
            result = combine(&self.balanced(peers.map(|(_, peer)| peer).collect(), unit, combine)?, &result)?;
        }
        Ok(result)
    }

    fn balanced(
        &self,
        mut operands: Vec<Bdd>,
        unit: bool,
        combine: fn(&Bdd, &Bdd) -> Result<Bdd>,
    ) -> Result<Bdd> {
        while operands.len() > 1 {
            let mut pending = std::mem::take(&mut operands).into_iter();
            while let Some(first) = pending.next() {
                operands.push(
                    pending.next().map_or_else(|| Ok(first.clone()), |second| combine(&first, &second))?,
                );
            }
        }
        Ok(operands.pop().unwrap_or_else(|| self.constant(unit)))
    }

    /// See [`Limits::shrink`].
    pub fn threshold(&self, usual: u64) -> u64 {
        self.store().limits.threshold(usual)
    }

    /// The work done so far. A unit is one cache miss, and the same run always counts the same.
    pub fn work(&self) -> u64 {
        self.store().work()
    }

    /// Counts work done outside the manager, so that it meets the same limits.
    pub fn charge(&self, work: usize) -> Result<()> {
        self.store().charge(work)
    }

    /// `None` if the job needs more than about `work` units.
    pub fn within_budget<T>(&self, work: u64, job: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer_end = self.store().budget_end;
        let end = self.work().saturating_add(work);
        self.store().set_budget_end(end.min(outer_end));
        let outcome = job();
        self.store().set_budget_end(outer_end);
        match outcome {
            Err(Stop::Budget) if self.work() < outer_end => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// About how much memory it has taken. It never gives any back.
    pub fn bytes(&self) -> u64 {
        self.store().nodes.all.len() as u64 * Limits::BYTES_PER_NODE
    }

    /// Collects the garbage, and returns how many nodes are left.
    pub fn live_nodes(&self) -> usize {
        let mut store = self.store();
        store.collect();
        store.nodes.used
    }

    /// Sifts every group now, whatever it costs.
    pub fn sift(&self) -> Result<()> {
        let mut store = self.store();
        store.collect();
        store.sift(u64::MAX)
    }

    /// Undoes all sifting, which may have bent the order towards diagrams that are gone.
    pub fn start_afresh(&self) -> Result<()> {
        let mut store = self.store();
        store.collect();
        store.upkeep = Upkeep::new(store.limits);
        store.restore_order()
    }

    pub(crate) fn store(&self) -> RefMut<'_, Store> {
        self.0.borrow_mut()
    }

    pub(crate) fn run(&self, attempt: impl Fn(&mut Store, Depth) -> Attempt) -> Result<Bdd> {
        self.run_with_pause(None, &attempt)
    }

    pub(crate) fn run_with_pause(
        &self,
        after: Option<u64>,
        attempt: &dyn Fn(&mut Store, Depth) -> Attempt,
    ) -> Result<Bdd> {
        let edge = self.store().run(after, attempt)?;
        Ok(Bdd::hold(self, edge))
    }
}
