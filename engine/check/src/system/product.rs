//! The image of a step that is too large for one diagram, with early quantification.

use super::Step;
use crate::encode::Space;
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_dd::{Bdd, Bit, Direction, Result};

pub struct Product {
    writes: Bdd,
    forward: Schedule,
    backward: Schedule,
}

struct Schedule {
    /// The bits that no cluster reads.
    unread: Bdd,
    /// Each cluster, with the bits that no later one reads.
    clusters: Vec<(Bdd, Bdd)>,
}

impl Product {
    pub fn new(space: &Space, step: &Step) -> Result<Product> {
        let supports: Vec<Vec<Bit>> = step.clusters.iter().map(Bdd::support).collect();
        let inputs = supports.iter().flatten().copied().filter(|&bit| space.input_of(bit).is_some());
        let schedule = |direction| {
            let written = step
                .writes
                .iter()
                .map(|var| if direction == Direction::Forward { var.plain() } else { var.primed() });
            Schedule::new(space, &step.clusters, &supports, written.chain(inputs.clone()).collect())
        };
        Ok(Product {
            writes: space.plain_set(&step.writes)?,
            forward: schedule(Direction::Forward)?,
            backward: schedule(Direction::Backward)?,
        })
    }

    pub fn fire(&self, direction: Direction, set: &Bdd) -> Result<Bdd> {
        match direction {
            Direction::Forward => self.forward.apply(set)?.unprime(&self.writes),
            Direction::Backward => self.backward.apply(&set.prime(&self.writes)?),
        }
    }
}

impl Schedule {
    /// Greedily takes the cluster that does most to free bits and least to bring in new ones.
    fn new(
        space: &Space,
        clusters: &[Bdd],
        supports: &[Vec<Bit>],
        hidden: FxHashSet<Bit>,
    ) -> Result<Schedule> {
        let mut readers: FxHashMap<Bit, u32> = hidden.iter().map(|&bit| (bit, 0)).collect();
        supports.iter().flatten().for_each(|bit| _ = readers.entry(*bit).and_modify(|count| *count += 1));
        let unread =
            space.manager.bit_set(readers.iter().filter(|(_, count)| **count == 0).map(|(&bit, _)| bit))?;

        let (mut present, mut waiting) = (hidden, Vec::from_iter(0..clusters.len()));
        let mut scheduled = Vec::new();
        while !waiting.is_empty() {
            let merit = |cluster: usize| -> f64 {
                let of_bit = |bit| match readers.get(bit) {
                    Some(&count) => 1.0 / f64::from(count * count),
                    None => -f64::from(!present.contains(bit)) / 2.0,
                };
                supports[cluster].iter().map(of_bit).sum()
            };
            let merits = waiting.iter().map(|&cluster| merit(cluster)).enumerate();
            let best = merits.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at);
            let cluster = waiting.remove(best);
            present.extend(&supports[cluster]);
            supports[cluster].iter().for_each(|bit| _ = readers.entry(*bit).and_modify(|count| *count -= 1));
            let freed = supports[cluster].iter().copied().filter(|bit| readers.get(bit) == Some(&0));
            scheduled.push((clusters[cluster].clone(), space.manager.bit_set(freed)?));
            space
                .manager
                .charge(waiting.iter().map(|&cluster| supports[cluster].len()).sum::<usize>() / 8)?;
        }
        Ok(Schedule { unread, clusters: scheduled })
    }

    fn apply(&self, set: &Bdd) -> Result<Bdd> {
        self.clusters.iter().try_fold(set.exists(&self.unread)?, |product, (cluster, freed)| {
            product.and_exists(cluster, freed)
        })
    }
}
