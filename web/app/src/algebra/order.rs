//! The order of a description, which is drawn even while it is no lattice.

use tertium_algebra::Description;
use tertium_report::Lattice;

/// For each value, whether each other is strictly above it.
pub struct Order(Vec<Vec<bool>>);

impl Order {
    pub fn new(description: &Description) -> Order {
        let size = description.values.len();
        let mut above = vec![vec![false; size]; size];
        for &(lower, upper) in &description.below {
            above[lower][upper] = lower != upper;
        }
        for via in 0..size {
            let beyond = above[via].clone();
            for row in above.iter_mut().filter(|row| row[via]) {
                row.iter_mut().zip(&beyond).for_each(|(own, beyond)| *own |= beyond);
            }
        }
        Order(above)
    }

    /// The pairs of a value and one directly above it.
    pub fn covers(&self) -> Vec<(usize, usize)> {
        let (above, all) = (&self.0, || 0..self.0.len());
        let pairs = all().flat_map(|a| all().map(move |b| (a, b)));
        pairs.filter(|&(a, b)| above[a][b] && !all().any(|c| above[a][c] && above[c][b])).collect()
    }

    /// `None` if there is a cycle. The negation is left out.
    pub fn diagram(&self, values: &[String]) -> Option<Lattice> {
        let mut sorted: Vec<usize> = (0..values.len()).collect();
        if sorted.iter().any(|&value| self.0[value][value]) {
            return None;
        }
        sorted.sort_by_cached_key(|&value| self.0.iter().filter(|row| row[value]).count());
        let place = |value| sorted.iter().position(|&it| it == value).unwrap_or_default();
        Some(Lattice {
            values: sorted.iter().map(|&value| values[value].clone()).collect(),
            covers: self.covers().into_iter().map(|(lower, upper)| (place(lower), place(upper))).collect(),
            negation: (0..values.len()).collect(),
        })
    }
}
