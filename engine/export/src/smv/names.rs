//! Names that NuSMV accepts, each used for one thing only.

use rustc_hash::{FxHashMap, FxHashSet};

/// NuSMV's keywords, and the words to which Tertium gives a meaning unless they are declared.
const RESERVED: &str = "A ABF ABG AF AG ASSIGN AX BU COMPASSION COMPID COMPUTE COMPWFF CONSTANTS CONSTARRAY \
    CONSTRAINT CTLSPEC CTLWFF DEFINE E EBF EBG EF EG EX F FAIRNESS FALSE FROZENVAR FUN G H IN INIT INVAR \
    INVARSPEC ISA ITYPE IVAR Integer JUSTICE LTLSPEC LTLWFF MAX MDEFINE MIN MIRROR MODULE NAME NEXTWFF O PRED \
    PREDICATES PSLSPEC R READ Real S SIMPWFF SPEC T TRANS TRUE U V VAR W WRITE Word X Y Z abs array bool \
    boolean case count esac extend false floor in init integer main max min mod next of process real resize \
    running self signed sizeof swconst toint true typeof union unsigned uwconst word word1 xnor xor";

pub struct Names {
    taken: FxHashSet<String>,
    last_suffix: FxHashMap<String, usize>,
}

impl Names {
    pub fn new() -> Names {
        Names { taken: RESERVED.split(' ').map(String::from).collect(), last_suffix: FxHashMap::default() }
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
        let mut names = Names::new();
        let claimed =
            ["p.x", "p_x", "a[0]", "car-waiting", "X", "1st", "", "go(2)"].map(|name| names.claim(name));
        assert_eq!(claimed, ["p_x", "p_x_1", "a_0", "car_waiting", "X_1", "_1st", "_", "go_2"]);
    }
}
