use crate::{Algebra, Element};
use tiny_sort::stable::sort_by_key;

pub const MAX_VALUES: usize = 256;

/// What claims to be an algebra. Numbers are indices into `values`.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub name: String,
    pub values: Vec<String>,
    /// Pairs of a value and one above it. The order is their transitive closure.
    pub below: Vec<(usize, usize)>,
    /// Pairs of a value and its negation.
    pub negation: Vec<(usize, usize)>,
}

/// A law that a description breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub message: String,
    pub hint: &'static str,
    /// The values that break it, as indices into the description.
    pub values: Vec<usize>,
}

impl Description {
    /// The algebra, or one example of each law that fails.
    pub fn validate(&self) -> Result<Algebra, Vec<Flaw>> {
        let size = self.values.len();
        if !(2..=MAX_VALUES).contains(&size) {
            let message = format!("an algebra has from 2 to {MAX_VALUES} values, but this one has {size}");
            return Err(vec![Flaw { message, hint: "each `node` declares one value", values: vec![] }]);
        }
        let order = self.order();
        let (lattice, negation) = match (self.lattice(&order), self.negation_table()) {
            (Ok(lattice), Ok(negation)) => (lattice, negation),
            (lattice, negation) => {
                return Err(lattice.err().into_iter().chain(negation.err().into_iter().flatten()).collect());
            }
        };
        let flaws: Vec<Flaw> = [
            self.undistributed(&lattice),
            self.unreturned_negation(&negation),
            self.unreversed_order(&order, &negation),
        ]
        .into_iter()
        .flatten()
        .collect();
        if flaws.is_empty() { Ok(self.assemble(&order, &lattice, &negation)) } else { Err(flaws) }
    }

    fn indices(&self) -> std::ops::Range<usize> {
        0..self.values.len()
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.indices().flat_map(|a| self.indices().map(move |b| (a, b)))
    }

    fn order(&self) -> Order {
        let mut at_most: Order = self.indices().map(|a| self.indices().map(|b| a == b).collect()).collect();
        for &(lower, upper) in &self.below {
            at_most[lower][upper] = true;
        }
        for (via, a) in self.pairs() {
            if at_most[a][via] {
                self.indices().for_each(|b| at_most[a][b] |= at_most[via][b]);
            }
        }
        at_most
    }

    fn lattice(&self, order: &Order) -> Result<Lattice, Flaw> {
        let name = |index: usize| &self.values[index];
        if let Some((a, b)) = self.pairs().find(|&(a, b)| a != b && order[a][b] && order[b][a]) {
            let message = format!("`{}` and `{}` are each above the other", name(a), name(b));
            return Err(Flaw {
                message,
                hint: "the `above` edges must not form a cycle",
                values: vec![a, b],
            });
        }
        let bounds = |at_most: &dyn Fn(usize, usize) -> bool, missing: &str| {
            let bound_of = |a, b| {
                let common = self.indices().filter(|&c| at_most(c, a) && at_most(c, b));
                let best = common.clone().reduce(|best, c| if at_most(best, c) { c } else { best });
                best.filter(|&best| common.clone().all(|c| at_most(c, best))).ok_or_else(|| Flaw {
                    message: format!("`{}` and `{}` have no {missing} both", name(a), name(b)),
                    hint: "in a lattice, any two values have one meet and one join; check the `above` edges",
                    values: vec![a, b],
                })
            };
            self.indices().map(|a| self.indices().map(|b| bound_of(a, b)).collect()).collect::<Result<_, _>>()
        };
        Ok(Lattice {
            meet: bounds(&|a, b| order[a][b], "greatest value below")?,
            join: bounds(&|a, b| order[b][a], "least value above")?,
        })
    }

    fn negation_table(&self) -> Result<Vec<usize>, Vec<Flaw>> {
        let (mut table, mut flaws) = (Vec::new(), Vec::new());
        for (value, name) in self.values.iter().enumerate() {
            let mut negations = self.negation.iter().filter(|pair| pair.0 == value).map(|pair| pair.1);
            let Some(first) = negations.next() else {
                let hint = "a `neg` edge counts in its own direction only, so each value needs one";
                flaws.push(Flaw { message: format!("`{name}` has no negation"), hint, values: vec![value] });
                continue;
            };
            table.push(first);
            if let Some(second) = negations.find(|&other| other != first) {
                let (one, other) = (&self.values[first], &self.values[second]);
                let message = format!("`{name}` has two negations, `{one}` and `{other}`");
                flaws.push(Flaw { message, hint: "keep one `neg` edge from it", values: vec![value] });
            }
        }
        if flaws.is_empty() { Ok(table) } else { Err(flaws) }
    }

    fn undistributed(&self, Lattice { meet, join }: &Lattice) -> Option<Flaw> {
        self.pairs().find_map(|(a, b)| {
            let sides = |c: usize| (meet[a][join[b][c]], join[meet[a][b]][meet[a][c]]);
            let c = self.indices().find(|&c| sides(c).0 != sides(c).1)?;
            let [x, y, z, left, right] = [a, b, c, sides(c).0, sides(c).1].map(|index| &self.values[index]);
            Some(Flaw {
                message: format!(
                    "the lattice is not distributive: `{x} & ({y} | {z})` is `{left}`, \
                     but `{x} & {y} | {x} & {z}` is `{right}`"
                ),
                hint: "chains, and products of chains, are always distributive",
                values: vec![a, b, c],
            })
        })
    }

    fn unreturned_negation(&self, negation: &[usize]) -> Option<Flaw> {
        let a = self.indices().find(|&a| negation[negation[a]] != a)?;
        let [x, once, twice] = [a, negation[a], negation[negation[a]]].map(|index| &self.values[index]);
        Some(Flaw {
            message: format!("`!{x}` is `{once}`, but `!{once}` is `{twice}`"),
            hint: "negating a value twice must give it back",
            values: vec![a, negation[a]],
        })
    }

    fn unreversed_order(&self, order: &Order, negation: &[usize]) -> Option<Flaw> {
        let (a, b) = self.pairs().find(|&(a, b)| order[a][b] && !order[negation[b]][negation[a]])?;
        let [x, y, not_x, not_y] = [a, b, negation[a], negation[b]].map(|index| &self.values[index]);
        Some(Flaw {
            message: format!("`{x}` is below `{y}`, but its negation `{not_x}` is not above `{not_y}`"),
            hint: "negation must turn the order upside down",
            values: vec![a, b],
        })
    }

    fn assemble(&self, order: &Order, lattice: &Lattice, negation: &[usize]) -> Algebra {
        let strictly_below = |b: usize| self.indices().filter(move |&a| a != b && order[a][b]);
        let mut sorted: Vec<usize> = self.indices().collect();
        sort_by_key(&mut sorted, |&value| strictly_below(value).count());
        let mut element = vec![Element(0); sorted.len()];
        for (rank, &value) in sorted.iter().enumerate() {
            element[value] = Element(rank as u8);
        }
        let table = |table: &Table| {
            sorted
                .iter()
                .flat_map(|&a| sorted.iter().map(move |&b| table[a][b]))
                .map(|c| element[c])
                .collect()
        };
        let is_irreducible = |&&value: &&usize| {
            strictly_below(value).reduce(|a, b| lattice.join[a][b]).is_some_and(|sum| sum != value)
        };
        Algebra {
            name: self.name.clone(),
            names: sorted.iter().map(|&value| self.values[value].clone()).collect(),
            meet: table(&lattice.meet),
            join: table(&lattice.join),
            negation: sorted.iter().map(|&value| element[negation[value]]).collect(),
            irreducibles: sorted.iter().filter(is_irreducible).map(|&value| element[value]).collect(),
        }
    }
}

type Order = Vec<Vec<bool>>;
type Table = Vec<Vec<usize>>;

struct Lattice {
    meet: Table,
    join: Table,
}
