//! The nodes, and the table that keeps them unique.

use std::num::NonZeroU32;

/// The cache needs the top four bits of an edge.
const MAX_INDEX: usize = (1 << 27) - 1;
/// Sifting may overshoot a limit for a moment.
pub(crate) const MAX_NODES: usize = MAX_INDEX / 4 * 3;

/// Twice a position in the order, plus one for a primed variable.
pub(crate) type Level = u32;
pub(crate) const TERMINAL_LEVEL: Level = Level::MAX - 1;
const FREE_LEVEL: Level = Level::MAX;

/// Twice a node's index, plus one for its complement. Node 0 is unused, so that a `Result` of an edge
/// fits one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Edge(NonZeroU32);

impl Edge {
    pub const TRUE: Edge = Edge::to(1);
    pub const FALSE: Edge = Edge::TRUE.flip(true);

    pub const fn to(index: u32) -> Edge {
        Edge::from_bits(index << 1)
    }

    pub const fn from_bits(bits: u32) -> Edge {
        Edge(NonZeroU32::new(bits).expect("node 0 is unused"))
    }

    pub const fn bits(self) -> u32 {
        self.0.get()
    }

    pub fn index(self) -> usize {
        (self.bits() >> 1) as usize
    }

    pub fn is_complement(self) -> bool {
        self.bits() & 1 == 1
    }

    pub fn is_constant(self) -> bool {
        self.index() == 1
    }

    pub const fn flip(self, complement: bool) -> Edge {
        Edge::from_bits(self.bits() ^ complement as u32)
    }

    pub fn regular(self) -> Edge {
        self.flip(self.is_complement())
    }
}

impl std::ops::Not for Edge {
    type Output = Edge;

    fn not(self) -> Edge {
        self.flip(true)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(crate) struct Node {
    pub level: Level,
    pub low: Edge,
    /// Never a complement, which makes diagrams canonical.
    pub high: Edge,
    /// How many handles hold the node. Sifting counts parents too; a free node has the next free index.
    pub references: u32,
}

impl Node {
    pub fn is_decision(&self) -> bool {
        self.level < TERMINAL_LEVEL
    }
}

pub(crate) fn hash(a: u32, b: u32, c: u32) -> u32 {
    let mixed =
        (u64::from(a) << 32 | u64::from(b)).wrapping_add(u64::from(c).wrapping_mul(0xC2B2_AE3D_27D4_EB4F));
    ((mixed ^ mixed >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

pub(crate) struct Nodes {
    pub all: Vec<Node>,
    /// Open addressing, at most half full. A slot holds an index in the bits that address the table and
    /// part of the hash in the others, so that a probe seldom has to read a node.
    slots: Vec<u32>,
    first_free: u32,
    /// The nodes that are not free, garbage included.
    pub used: usize,
}

impl Nodes {
    pub fn new() -> Nodes {
        let terminal = Node { level: TERMINAL_LEVEL, low: Edge::TRUE, high: Edge::TRUE, references: 0 };
        Nodes { all: vec![terminal; 2], slots: vec![0; 1 << 11], first_free: 0, used: 2 }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// Whether the table must grow before it takes another node.
    pub fn is_crowded(&self) -> bool {
        self.used * 2 >= self.slots.len()
    }

    #[inline(always)]
    pub fn level(&self, edge: Edge) -> Level {
        self.all[edge.index()].level
    }

    /// The low and high cofactors by the variable at `level`, which is not below the edge's own.
    #[inline(always)]
    pub fn split(&self, edge: Edge, level: Level) -> (Edge, Edge) {
        let node = &self.all[edge.index()];
        if node.level != level {
            return (edge, edge);
        }
        (node.low.flip(edge.is_complement()), node.high.flip(edge.is_complement()))
    }

    /// What is left of a conjunction of variables without its first.
    #[inline(always)]
    pub fn rest(&self, cube: Edge) -> Edge {
        self.all[cube.index()].high
    }

    /// What is left of a conjunction of variables without those above `level`.
    #[inline(always)]
    pub fn skip_to(&self, mut cube: Edge, level: Level) -> Edge {
        while self.level(cube) < level {
            cube = self.rest(cube);
        }
        cube
    }

    /// `high` is regular and differs from `low`, and the table is not crowded.
    #[inline(always)]
    pub fn find_or_add(&mut self, level: Level, low: Edge, high: Edge) -> Edge {
        let mask = self.slots.len() as u32 - 1;
        let hash = hash(low.bits(), high.bits(), level);
        let (mut at, tag) = (hash & mask, hash & !mask);
        loop {
            let slot = self.slots[at as usize];
            if slot == 0 {
                let index = self.allocate(Node { level, low, high, references: 0 });
                self.slots[at as usize] = tag | index;
                return Edge::to(index);
            }
            if slot & !mask == tag {
                let node = &self.all[(slot & mask) as usize];
                if node.low == low && node.high == high && node.level == level {
                    return Edge::to(slot & mask);
                }
            }
            at = (at + 1) & mask;
        }
    }

    /// Does not enter the node in the table.
    #[inline(always)]
    pub fn allocate(&mut self, node: Node) -> u32 {
        self.used += 1;
        if self.first_free == 0 {
            assert!(self.all.len() <= MAX_INDEX, "too many nodes to number");
            self.all.push(node);
            return self.all.len() as u32 - 1;
        }
        let index = self.first_free;
        self.first_free = std::mem::replace(&mut self.all[index as usize], node).references;
        index
    }

    /// Does not take the node out of the table.
    pub fn release(&mut self, index: u32) {
        let node = &mut self.all[index as usize];
        (node.level, node.references) = (FREE_LEVEL, self.first_free);
        self.first_free = index;
        self.used -= 1;
    }

    /// Frees every other node, so that the lowest indices are used again first. The table needs a rebuild.
    pub fn retain(&mut self, is_live: impl Fn(usize) -> bool) {
        let end = (2..self.all.len()).rfind(|&index| is_live(index)).map_or(2, |last| last + 1);
        self.all.truncate(end);
        (self.first_free, self.used) = (0, end);
        for index in (2..end).rev().filter(|&index| !is_live(index)) {
            self.release(index as u32);
        }
    }

    /// Enters every node anew, in a table with room for `room` of them.
    pub fn rebuild_table(&mut self, room: usize) {
        let size = (2 * room.max(self.all.len())).next_power_of_two().max(self.slots.len());
        if size == self.slots.len() {
            self.slots.fill(0);
        } else {
            self.slots = Vec::new();
            self.slots = vec![0; size];
        }
        let mask = size as u32 - 1;
        for (index, node) in self.all.iter().enumerate().filter(|(_, node)| node.is_decision()) {
            let hash = hash(node.low.bits(), node.high.bits(), node.level);
            let mut at = hash & mask;
            while self.slots[at as usize] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at as usize] = hash & !mask | index as u32;
        }
    }
}
