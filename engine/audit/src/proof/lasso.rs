//! LTL on one path that ends in a loop, with some atoms unknown.

use super::interval::Interval;
use crate::graph::Values;
use crate::pointwise::{not, or};
use tertium_algebra::{Algebra, Element};
use tertium_model::{Bounds, Connective, Formula, Temporal};

/// The loop is unrolled until the operators that look back have the same values in every later round.
pub struct Lasso<'a> {
    algebra: &'a Algebra,
    /// For each position, that of the original path.
    origins: Vec<usize>,
    loop_start: usize,
}

impl<'a> Lasso<'a> {
    /// A path with no loop can serve only a formula with no temporal operator.
    pub fn new(algebra: &'a Algebra, formula: &Formula, length: usize, loop_start: Option<usize>) -> Self {
        let rounds = formula.parts().into_iter().map(|part| match part.connective {
            Connective::Ltl(temporal, bounds) if looks_back(temporal) => {
                1 + bounds.map_or(0, |b| b.high as usize)
            }
            _ => 0,
        });
        let start = loop_start.unwrap_or(length);
        let again = std::iter::repeat_n(start..length, rounds.sum()).flatten();
        let origins: Vec<usize> = (0..length).chain(again).collect();
        Lasso { algebra, loop_start: origins.len() - (length - start), origins }
    }

    /// A row for each part of the formula. `atom` takes a part's number and a position of the original path.
    pub fn rows(
        &self,
        formula: &Formula,
        atom: impl Fn(usize, usize) -> Option<Element>,
    ) -> Vec<Vec<Interval>> {
        let (mut rows, mut waiting) = (Vec::new(), Vec::<Vec<Interval>>::new());
        for (number, part) in formula.parts().into_iter().enumerate().rev() {
            let operands: Vec<_> = waiting.drain(waiting.len() - part.operands.len()..).rev().collect();
            let row: Vec<Interval> = match part.connective {
                Connective::Atom(_) => self
                    .origins
                    .iter()
                    .map(|&origin| Interval::of(self.algebra, atom(number, origin)))
                    .collect(),
                Connective::Ltl(temporal, bounds) => {
                    let apply = |end: fn(&Interval) -> Element| {
                        let ends: Vec<Values> =
                            operands.iter().map(|row| row.iter().map(end).collect()).collect();
                        self.apply(temporal, bounds, &ends)
                    };
                    let ends = apply(|known| known.low).into_iter().zip(apply(|known| known.high));
                    ends.map(|(low, high)| Interval { low, high }).collect()
                }
                connective => Interval::connect_rows(self.algebra, connective, &operands, self.origins.len()),
            };
            rows.push(row.clone());
            waiting.push(row);
        }
        rows.reverse();
        rows
    }

    fn apply(&self, temporal: Temporal, bounds: Option<Bounds>, operands: &[Values]) -> Values {
        let algebra = self.algebra;
        let dual = |temporal| {
            let negated: Vec<Values> = operands.iter().map(|operand| not(algebra, operand)).collect();
            not(algebra, &self.apply(temporal, bounds, &negated))
        };
        let (f, g) = (&operands[0], &operands[operands.len() - 1]);
        let top = &vec![algebra.top(); f.len()];
        match temporal {
            Temporal::Next | Temporal::Previous => {
                self.until(temporal, Some(Bounds { low: 1, high: 1 }), top, g)
            }
            Temporal::Finally | Temporal::Once => self.until(temporal, bounds, top, g),
            Temporal::Until | Temporal::Since => self.until(temporal, bounds, f, g),
            Temporal::WeakUntil => self.apply(Temporal::Release, None, &[g.clone(), or(algebra, f, g)]),
            Temporal::Globally => dual(Temporal::Finally),
            Temporal::Release => dual(Temporal::Until),
            Temporal::WeakPrevious => dual(Temporal::Previous),
            Temporal::Historically => dual(Temporal::Once),
            Temporal::Triggered => dual(Temporal::Since),
        }
    }

    /// The join, over the positions within the bounds, of `g` there and `f` on the way.
    fn until(&self, temporal: Temporal, bounds: Option<Bounds>, f: &[Element], g: &[Element]) -> Values {
        let (algebra, length) = (self.algebra, self.origins.len());
        let adjacent = |&at: &usize| match looks_back(temporal) {
            true => at.checked_sub(1),
            false => Some(if at + 1 == length { self.loop_start } else { at + 1 }),
        };
        let (low, high) = bounds.map_or((0, length), |bounds| (bounds.low as usize, bounds.high as usize));
        let from = |start| {
            let (mut sum, mut held) = (algebra.bottom(), algebra.top());
            for (distance, at) in (0..=high).zip(std::iter::successors(Some(start), adjacent)) {
                if distance >= low {
                    sum = algebra.join(sum, algebra.meet(held, g[at]));
                }
                held = algebra.meet(held, f[at]);
            }
            sum
        };
        (0..length).map(from).collect()
    }
}

fn looks_back(temporal: Temporal) -> bool {
    use Temporal::{Historically, Once, Previous, Since, Triggered, WeakPrevious};
    matches!(temporal, Previous | WeakPrevious | Once | Historically | Since | Triggered)
}
