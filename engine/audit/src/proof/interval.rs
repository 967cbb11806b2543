//! What is known of a value when some of those that it depends on are not.

use tertium_algebra::{Algebra, Element};
use tertium_model::Connective;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: Element,
    pub high: Element,
}

impl Interval {
    pub fn exactly(value: Element) -> Interval {
        Interval { low: value, high: value }
    }

    pub fn of(algebra: &Algebra, value: Option<Element>) -> Interval {
        Interval { low: value.unwrap_or(algebra.bottom()), high: value.unwrap_or(algebra.top()) }
    }

    pub fn value(self) -> Option<Element> {
        (self.low == self.high).then_some(self.low)
    }

    /// What is known from both.
    pub fn within(self, algebra: &Algebra, other: Interval) -> Interval {
        Interval { low: algebra.join(self.low, other.low), high: algebra.meet(self.high, other.high) }
    }

    pub(crate) fn not(self, algebra: &Algebra) -> Interval {
        Interval { low: algebra.not(self.high), high: algebra.not(self.low) }
    }

    pub(crate) fn and(self, algebra: &Algebra, other: Interval) -> Interval {
        Interval { low: algebra.meet(self.low, other.low), high: algebra.meet(self.high, other.high) }
    }

    pub(crate) fn or(self, algebra: &Algebra, other: Interval) -> Interval {
        Interval { low: algebra.join(self.low, other.low), high: algebra.join(self.high, other.high) }
    }

    fn at_most(self, algebra: &Algebra, other: Interval) -> Interval {
        let compare = |a, b| algebra.of_bool(algebra.at_most(a, b));
        Interval { low: compare(self.high, other.low), high: compare(self.low, other.high) }
    }

    pub(crate) fn connect_rows(
        algebra: &Algebra,
        connective: Connective,
        operands: &[Vec<Interval>],
        length: usize,
    ) -> Vec<Interval> {
        let column = |at: usize| operands.iter().map(|row| row[at]).collect::<Vec<_>>();
        (0..length).map(|at| Interval::connect(algebra, connective, &column(at))).collect()
    }

    pub(crate) fn connect(algebra: &Algebra, connective: Connective, operands: &[Interval]) -> Interval {
        let (all, unit) = (operands.iter().copied(), |value| Interval::exactly(algebra.of_bool(value)));
        match (connective, operands) {
            (Connective::And, _) => all.fold(unit(true), |a, b| a.and(algebra, b)),
            (Connective::Or, _) => all.fold(unit(false), |a, b| a.or(algebra, b)),
            (Connective::Not, [a]) => a.not(algebra),
            (Connective::Implies, &[a, b]) => a.not(algebra).or(algebra, b),
            (Connective::Iff, &[a, b]) => {
                a.and(algebra, b).or(algebra, a.not(algebra).and(algebra, b.not(algebra)))
            }
            (Connective::Equal, &[a, b]) => a.at_most(algebra, b).and(algebra, b.at_most(algebra, a)),
            (Connective::AtMost, &[a, b]) => a.at_most(algebra, b),
            _ => unreachable!("{connective:?} is not a function of its operands"),
        }
    }
}
