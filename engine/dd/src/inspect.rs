//! Questions about a diagram. They make no nodes, and cannot fail.

use crate::nodes::{Edge, Level};
use crate::store::Store;
use crate::{Bdd, Bit, Var};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// Borrowed from the reference count while a walk runs.
const VISITED: u32 = 1 << 31;

impl Store {
    /// The indices of the decision nodes under `root`.
    fn descendants(&mut self, root: Edge) -> Vec<u32> {
        let nodes = &mut self.nodes.all;
        let (mut found, mut next) = (Vec::new(), 0);
        let mut children = [root, root];
        loop {
            for child in children {
                let node = &mut nodes[child.index()];
                if !child.is_constant() && node.references & VISITED == 0 {
                    node.references |= VISITED;
                    found.push(child.index() as u32);
                }
            }
            let Some(&index) = found.get(next) else { break };
            children = [nodes[index as usize].low, nodes[index as usize].high];
            next += 1;
        }
        found.iter().for_each(|&index| nodes[index as usize].references &= !VISITED);
        found
    }
}

impl Bdd {
    /// The number of decision nodes.
    pub fn size(&self) -> usize {
        self.manager().store().descendants(self.edge()).len()
    }

    /// The bits that the function depends on, from top to bottom.
    pub fn support(&self) -> Vec<Bit> {
        let mut store = self.manager().store();
        let mut levels: Vec<Level> = store.descendants(self.edge());
        levels.iter_mut().for_each(|index| *index = store.nodes.all[*index as usize].level);
        levels.sort_unstable();
        levels.dedup();
        levels.into_iter().map(|level| store.order.bit(level)).collect()
    }

    /// The number of values of `vars` that make the function true. It must read only their plain bits.
    pub fn count(&self, vars: &[Var]) -> BigUint {
        let mut store = self.manager().store();
        let mut levels: Vec<Level> = vars.iter().map(|var| store.order.level(var.plain())).collect();
        levels.sort_unstable();
        let mut indices = store.descendants(self.edge());
        let nodes = &store.nodes;
        indices.sort_unstable_by_key(|&index| std::cmp::Reverse(nodes.all[index as usize].level));

        // A node's count is over the variables from its own level down.
        let vars_from = |level: Level| levels.len() - levels.partition_point(|&other| other < level);
        let mut counts = FxHashMap::from_iter([(Edge::TRUE.index(), BigUint::from(1u8))]);
        let count_over = |counts: &FxHashMap<usize, BigUint>, edge: Edge, vars: usize| {
            let count = &counts[&edge.index()] << (vars - vars_from(nodes.level(edge)));
            if edge.is_complement() { (BigUint::from(1u8) << vars) - count } else { count }
        };
        for index in indices {
            let node = nodes.all[index as usize];
            assert!(
                levels.binary_search(&node.level).is_ok(),
                "the function reads a bit that is not counted"
            );
            let below = vars_from(node.level) - 1;
            let count = count_over(&counts, node.low, below) + count_over(&counts, node.high, below);
            counts.insert(index as usize, count);
        }
        count_over(&counts, self.edge(), levels.len())
    }

    /// Values for some bits that make the function true whatever the others are, unless it is false.
    /// From the top down, each bit gets its preferred value if it can.
    pub fn pick(&self, prefer: impl Fn(Bit) -> bool) -> Option<Vec<(Bit, bool)>> {
        let mut path = Vec::new();
        let holds = self.descend(|bit, low, high| {
            let value = low == Edge::FALSE || high != Edge::FALSE && prefer(bit);
            path.push((bit, value));
            value
        });
        holds.then_some(path)
    }

    /// The topmost bit, and the function where that is false and true. `None` for a constant.
    pub fn split(&self) -> Option<(Bit, Bdd, Bdd)> {
        let store = self.manager().store();
        let level = (!self.edge().is_constant()).then(|| store.nodes.level(self.edge()))?;
        let (bit, (low, high)) = (store.order.bit(level), store.nodes.split(self.edge(), level));
        drop(store);
        Some((bit, Bdd::hold(self.manager(), low), Bdd::hold(self.manager(), high)))
    }

    /// Whether the function is a conjunction of literals.
    pub fn is_cube(&self) -> bool {
        let mut has_fork = false;
        let holds = self.descend(|_, low, high| {
            has_fork |= low != Edge::FALSE && high != Edge::FALSE;
            low == Edge::FALSE
        });
        holds && !has_fork
    }

    pub fn evaluate(&self, value_of: impl Fn(Bit) -> bool) -> bool {
        self.descend(|bit, _, _| value_of(bit))
    }

    /// False only if the known bits, read from the top down to the first unknown one, make the function so.
    pub fn could_hold(&self, value_of: impl Fn(Bit) -> Option<bool>) -> bool {
        let mut is_open = false;
        let holds = self.descend(|bit, _, _| {
            is_open |= value_of(bit).is_none();
            value_of(bit) == Some(true)
        });
        holds || is_open
    }

    fn descend(&self, mut choose: impl FnMut(Bit, Edge, Edge) -> bool) -> bool {
        let store = self.manager().store();
        let mut edge = self.edge();
        while !edge.is_constant() {
            let level = store.nodes.level(edge);
            let (low, high) = store.nodes.split(edge, level);
            edge = if choose(store.order.bit(level), low, high) { high } else { low };
        }
        edge == Edge::TRUE
    }
}
