//! CTL, as its definitions have it.

use crate::budget::Result;
use crate::graph::{Graph, Values};
use crate::pointwise::{self, and, not, or};
use tertium_algebra::{Algebra, Element};
use tertium_model::{Bounds, Connective, Formula, Paths, Quantifier, Temporal};

/// A graph, and how far a fair path starts at each of its nodes.
pub struct Reading<'a> {
    pub graph: Graph<'a>,
    pub fair: Values,
}

impl<'a> Reading<'a> {
    pub fn new(graph: Graph<'a>) -> Result<Reading<'a>> {
        let is_unconstrained = graph.with_stays && !graph.space.has_fairness();
        let fair = if is_unconstrained { graph.top() } else { graph.fair_globally(&graph.top())? };
        Ok(Reading { graph, fair })
    }

    /// The value of a formula in the model as a whole.
    pub fn result(&self, formula: &Formula) -> Result<Element> {
        let algebra = self.graph.algebra();
        let mut refuted = not(algebra, &self.values(formula)?);
        if self.graph.space.model().paths == Paths::Dropped {
            refuted = and(algebra, &refuted, &self.fair);
        }
        Ok(algebra.not(self.graph.join_of_initial(&refuted)))
    }

    pub fn operands(&self, formula: &Formula) -> Result<Vec<Values>> {
        self.graph.space.budget.has_room(self.graph.size(), formula.operands.len() + 8)?;
        formula.operands.iter().map(|operand| self.values(operand)).collect()
    }

    /// The value of a formula at each node.
    pub fn values(&self, formula: &Formula) -> Result<Values> {
        let (graph, operands) = (&self.graph, self.operands(formula)?);
        graph.space.budget.spend(1 + graph.size() / 4)?;
        match formula.connective {
            Connective::Atom(atom) => Ok(graph.in_nodes(atom)?.to_vec()),
            Connective::Ctl(quantifier, temporal, bounds) => {
                self.apply(quantifier, temporal, bounds, &operands)
            }
            connective => Ok(pointwise::apply(graph.algebra(), connective, &operands, graph.size())),
        }
    }

    pub fn apply(
        &self,
        quantifier: Quantifier,
        temporal: Temporal,
        bounds: Option<Bounds>,
        operands: &[Values],
    ) -> Result<Values> {
        let algebra = self.graph.algebra();
        if quantifier == Quantifier::Exists {
            return self.exists(temporal, bounds, operands);
        }
        let negated = operands.iter().map(|operand| not(algebra, operand)).collect();
        let (dual, negated) = dual(algebra, temporal, negated);
        Ok(not(algebra, &self.exists(dual, bounds, &negated)?))
    }

    pub fn exists(&self, temporal: Temporal, bounds: Option<Bounds>, operands: &[Values]) -> Result<Values> {
        let (graph, algebra) = (&self.graph, self.graph.algebra());
        let until = |f: &[Element], g: &[Element]| graph.until(f, &and(algebra, g, &self.fair));
        let weak_until =
            |f: &[Element], g: &[Element]| Ok(or(algebra, &until(f, g)?, &graph.fair_globally(f)?));
        match (temporal, bounds, operands) {
            (Temporal::Next, None, [f]) => {
                Graph { with_stays: false, ..graph.clone() }.pre(&and(algebra, f, &self.fair))
            }
            (Temporal::Finally, _, [f]) => self.exists(Temporal::Until, bounds, &[graph.top(), f.clone()]),
            (Temporal::Globally, None, [f]) => graph.fair_globally(f),
            (Temporal::Until, None, [f, g]) => until(f, g),
            (Temporal::WeakUntil, None, [f, g]) => weak_until(f, g),
            (Temporal::Release, None, [f, g]) => weak_until(g, &and(algebra, f, g)),
            (Temporal::Globally, Some(bounds), [f]) => {
                self.bounded(bounds, f, &|later| and(algebra, f, later), &|later| later.to_vec())
            }
            (Temporal::Until, Some(bounds), [f, g]) => {
                let hold = |later: &[Element]| and(algebra, f, later);
                self.bounded(bounds, g, &|later| or(algebra, g, &hold(later)), &hold)
            }
            (Temporal::Release, Some(bounds), [f, g]) => {
                let release = |later: &[Element]| or(algebra, f, later);
                self.bounded(bounds, g, &|later| and(algebra, g, &release(later)), &release)
            }
            _ => unreachable!("{temporal:?} with bounds {bounds:?} is not CTL"),
        }
    }

    /// Works back from the upper bound. Each function gives the value now from that a step later.
    fn bounded(
        &self,
        bounds: Bounds,
        at_upper_bound: &[Element],
        within_bounds: &dyn Fn(&[Element]) -> Values,
        before_bounds: &dyn Fn(&[Element]) -> Values,
    ) -> Result<Values> {
        let fair = |values: &[Element]| and(self.graph.algebra(), values, &self.fair);
        let mut values = fair(at_upper_bound);
        for (times, back) in [(bounds.high - bounds.low, within_bounds), (bounds.low, before_bounds)] {
            for _ in 0..times {
                let earlier = fair(&back(&self.graph.pre(&values)?));
                if earlier == values {
                    break;
                }
                values = earlier;
            }
        }
        Ok(values)
    }
}

/// The operator and operands of a path formula's negation, given the negations of its operands.
pub fn dual(algebra: &Algebra, temporal: Temporal, negated: Vec<Values>) -> (Temporal, Vec<Values>) {
    match temporal {
        Temporal::Finally => (Temporal::Globally, negated),
        Temporal::Globally => (Temporal::Finally, negated),
        Temporal::Until => (Temporal::Release, negated),
        Temporal::Release => (Temporal::Until, negated),
        Temporal::WeakUntil => {
            (Temporal::Until, vec![negated[1].clone(), and(algebra, &negated[0], &negated[1])])
        }
        other => (other, negated),
    }
}
