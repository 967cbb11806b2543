//! Variables and their order.

use crate::nodes::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(u32);

impl Var {
    /// Variables are numbered from 0 as they are made.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn plain(self) -> Bit {
        Bit(self.0 * 2)
    }

    pub fn primed(self) -> Bit {
        Bit(self.0 * 2 + 1)
    }
}

/// A variable or its primed twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bit(u32);

impl Bit {
    pub fn var(self) -> Var {
        Var(self.0 / 2)
    }

    pub fn is_primed(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Variables stand in groups, which sifting keeps together.
#[derive(Default)]
pub(crate) struct Order {
    /// From top to bottom.
    pub groups: Vec<Vec<Var>>,
    /// How many of the last groups stay where they are.
    pub floor: usize,
    vars: Vec<Var>,
    positions: Vec<u32>,
    /// By position, the position of the first variable of its group.
    group_starts: Vec<u32>,
    /// Changes whenever a variable moves.
    pub version: u32,
}

impl Order {
    pub fn var_count(&self) -> usize {
        self.positions.len()
    }

    /// The caller places them in a group.
    pub fn fresh_vars(&mut self, count: usize) -> Vec<Var> {
        let first = self.var_count();
        self.positions.resize(first + count, 0);
        (first..first + count).map(|index| Var(index as u32)).collect()
    }

    pub fn append(&mut self, group: Vec<Var>) {
        let start = self.vars.len() as u32;
        for &var in &group {
            self.positions[var.index()] = self.vars.len() as u32;
            self.vars.push(var);
            self.group_starts.push(start);
        }
        self.groups.push(group);
    }

    /// Returns, for each old level, the new one.
    pub fn rearrange(&mut self, groups: Vec<Vec<Var>>) -> Vec<Level> {
        let old_vars = std::mem::take(&mut self.vars);
        self.groups.clear();
        self.group_starts.clear();
        self.version += 1;
        groups.into_iter().for_each(|group| self.append(group));
        old_vars.iter().flat_map(|var| [self.level(var.plain()), self.level(var.primed())]).collect()
    }

    pub fn level(&self, bit: Bit) -> Level {
        self.positions[bit.var().index()] * 2 + bit.0 % 2
    }

    pub fn bit(&self, level: Level) -> Bit {
        Bit(self.vars[level as usize / 2].0 * 2 + level % 2)
    }

    /// The first level of the group that `level` belongs to. The terminal's level is its own.
    pub fn group_top(&self, level: Level) -> Level {
        self.group_starts.get(level as usize / 2).map_or(level, |start| start * 2)
    }
}
