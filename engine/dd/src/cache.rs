//! A direct-mapped cache of results.

use crate::nodes::{Edge, hash};

const OP_SHIFT: u32 = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    And,
    Xor,
    IfThenElse,
    Exists,
    AndExists,
    Intersects,
    Restrict,
    Prime,
    Unprime,
    Image,
    Preimage,
    /// From here on, the third operand is a stage of a schedule and not an edge.
    FireForward,
    FireBackward,
    SaturateForward,
    SaturateBackward,
}

impl Op {
    const ALL: [Op; 15] = {
        use Op::*;
        [
            And,
            Xor,
            IfThenElse,
            Exists,
            AndExists,
            Intersects,
            Restrict,
            Prime,
            Unprime,
            Image,
            Preimage,
            FireForward,
            FireBackward,
            SaturateForward,
            SaturateBackward,
        ]
    };
}

/// An operation with its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Task([u32; 3]);

impl Task {
    #[inline(always)]
    pub fn new(op: Op, f: Edge, g: Edge, third: u32) -> Task {
        Task([(op as u32) << OP_SHIFT | f.bits(), g.bits(), third])
    }

    pub fn parts(self) -> (Op, Edge, Edge, u32) {
        let [first, g, third] = self.0;
        let f = first & ((1 << OP_SHIFT) - 1);
        (Op::ALL[(first >> OP_SHIFT) as usize], Edge::from_bits(f), Edge::from_bits(g), third)
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Entry {
    task: Task,
    result: Option<Edge>,
}

pub(crate) struct Cache {
    entries: Vec<Entry>,
}

impl Cache {
    pub fn new(size: usize) -> Cache {
        Cache { entries: vec![Entry::default(); size] }
    }

    pub fn size(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    fn slot(&self, Task([a, b, c]): Task) -> usize {
        hash(a, b, c) as usize & (self.entries.len() - 1)
    }

    #[inline(always)]
    pub fn get(&self, task: Task) -> Option<Edge> {
        let entry = &self.entries[self.slot(task)];
        if entry.task == task { entry.result } else { None }
    }

    #[inline(always)]
    pub fn put(&mut self, task: Task, result: Edge) {
        let slot = self.slot(task);
        self.entries[slot] = Entry { task, result: Some(result) };
    }

    /// Doubles in place. An entry then stands in both of its possible slots, of which the wrong one is
    /// never found.
    pub fn grow(&mut self) {
        self.entries.extend_from_within(..);
    }

    pub fn clear(&mut self) {
        self.entries.fill(Entry::default());
    }

    /// Forgets each entry that mentions a dead node.
    pub fn retain(&mut self, is_live: impl Fn(usize) -> bool) {
        for entry in &mut self.entries {
            let Some(result) = entry.result else { continue };
            let (op, f, g, third) = entry.task.parts();
            let third_is_live = op as u32 >= Op::FireForward as u32 || is_live(third as usize >> 1);
            if !(is_live(result.index()) & is_live(f.index()) & is_live(g.index()) & third_is_live) {
                *entry = Entry::default();
            }
        }
    }
}
