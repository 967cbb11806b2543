//! Names that another tool accepts, each used for one thing only.

use rustc_hash::{FxHashMap, FxHashSet};

pub struct Names {
    taken: FxHashSet<String>,
    last_suffix: FxHashMap<String, usize>,
}

impl Names {
    pub fn new(reserved: &str) -> Names {
        let mut names = Names { taken: FxHashSet::default(), last_suffix: FxHashMap::default() };
        names.reserve(reserved);
        names
    }

    /// Spaces separate the words.
    pub fn reserve(&mut self, words: &str) {
        self.taken.extend(words.split(' ').map(String::from));
    }

    /// The free name nearest to `wanted`.
    pub fn claim(&mut self, wanted: &str) -> String {
        let spelled = wanted.trim_end_matches([']', ')']).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let starts_well = spelled.starts_with(|c: char| !c.is_ascii_digit());
        let stem = if starts_well { spelled } else { format!("_{spelled}") };
        if self.taken.insert(stem.clone()) { stem } else { self.numbered(&stem) }
    }

    pub fn numbered(&mut self, stem: &str) -> String {
        let suffix = self.last_suffix.entry(stem.into()).or_default();
        loop {
            *suffix += 1;
            let name = format!("{stem}_{suffix}");
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_legal_and_distinct() {
        let mut names = Names::new("X Y");
        let claimed =
            ["p.x", "p_x", "a[0]", "car-waiting", "X", "1st", "", "go(2)"].map(|name| names.claim(name));
        assert_eq!(claimed, ["p_x", "p_x_1", "a_0", "car_waiting", "X_1", "_1st", "_", "go_2"]);
    }
}
