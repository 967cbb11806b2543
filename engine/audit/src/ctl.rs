//! CTL, as its definitions have it.

use crate::graph::{Graph, Values};
use crate::pointwise::{self, and, not, or};
use crate::space::Space;
use tertium_algebra::{Algebra, Element};
use tertium_model::{Bounds, Connective, Formula, Paths, Quantifier, Temporal};

/// A graph, and how far a fair path starts at each of its nodes.
pub struct Reading<'a> {
    pub graph: Graph<'a>,
    pub fair: Values,
}

impl<'a> Reading<'a> {
    pub fn new(space: &'a Space, paths: Paths) -> Reading<'a> {
        Reading::of_graph(Graph::of_states(space, paths == Paths::Stay), paths)
    }

    pub fn of_graph(graph: Graph<'a>, paths: Paths) -> Reading<'a> {
        let is_unconstrained = paths == Paths::Stay && !graph.space.has_fairness();
        let fair = if is_unconstrained { graph.top() } else { graph.fair_globally(&graph.top()) };
        Reading { graph, fair }
    }

    /// The value of a formula in the model as a whole.
    pub fn result(&self, formula: &Formula) -> Element {
        let algebra = self.graph.algebra();
        let mut refuted = not(algebra, &self.values(formula));
        if self.graph.space.model().paths == Paths::Dropped {
            refuted = and(algebra, &refuted, &self.fair);
        }
        algebra.not(self.graph.join_of_initial(&refuted))
    }

    /// The value of a formula in each state. The graph must be that of the model's states.
    pub fn values(&self, formula: &Formula) -> Values {
        let operands: Vec<Values> = formula.operands.iter().map(|operand| self.values(operand)).collect();
        match formula.connective {
            Connective::Atom(atom) => self.graph.space.in_states(atom),
            Connective::Ctl(quantifier, temporal, bounds) => {
                self.apply(quantifier, temporal, bounds, &operands)
            }
            connective => pointwise::apply(self.graph.algebra(), connective, &operands, self.graph.size),
        }
    }

    pub fn apply(
        &self,
        quantifier: Quantifier,
        temporal: Temporal,
        bounds: Option<Bounds>,
        operands: &[Values],
    ) -> Values {
        let algebra = self.graph.algebra();
        if quantifier == Quantifier::Exists {
            return self.exists(temporal, bounds, operands);
        }
        let negated = operands.iter().map(|operand| not(algebra, operand)).collect();
        let (dual, negated) = dual(algebra, temporal, negated);
        not(algebra, &self.exists(dual, bounds, &negated))
    }

    pub fn exists(&self, temporal: Temporal, bounds: Option<Bounds>, operands: &[Values]) -> Values {
        let (graph, algebra) = (&self.graph, self.graph.algebra());
        let until = |f: &[Element], g: &[Element]| graph.until(f, and(algebra, g, &self.fair));
        let weak_until = |f: &[Element], g: &[Element]| or(algebra, &until(f, g), &graph.fair_globally(f));
        match (temporal, bounds, operands) {
            (Temporal::Next, None, [f]) => graph.leaving(|_, edge| {
                let value = algebra.meet(f[edge.target], self.fair[edge.target]);
                if edge.step.stays { algebra.bottom() } else { value }
            }),
            (Temporal::Finally, _, [f]) => self.exists(Temporal::Until, bounds, &[graph.top(), f.clone()]),
            (Temporal::Globally, None, [f]) => graph.fair_globally(f),
            (Temporal::Until, None, [f, g]) => until(f, g),
            (Temporal::WeakUntil, None, [f, g]) => weak_until(f, g),
            (Temporal::Release, None, [f, g]) => weak_until(g, &and(algebra, f, g)),
            (Temporal::Globally, Some(bounds), [f]) => {
                self.bounded(bounds, f, |later| and(algebra, f, later), |later| later.to_vec())
            }
            (Temporal::Until, Some(bounds), [f, g]) => {
                let hold = |later: &[Element]| and(algebra, f, later);
                self.bounded(bounds, g, |later| or(algebra, g, &hold(later)), hold)
            }
            (Temporal::Release, Some(bounds), [f, g]) => {
                let release = |later: &[Element]| or(algebra, f, later);
                self.bounded(bounds, g, |later| and(algebra, g, &release(later)), release)
            }
            _ => unreachable!("{temporal:?} with bounds {bounds:?} is not CTL"),
        }
    }

    /// Works back from the upper bound. Each function gives the value now from that a step later.
    fn bounded(
        &self,
        bounds: Bounds,
        at_upper_bound: &[Element],
        within_bounds: impl Fn(&[Element]) -> Values,
        before_bounds: impl Fn(&[Element]) -> Values,
    ) -> Values {
        let fair = |values: &[Element]| and(self.graph.algebra(), values, &self.fair);
        let repeat = |mut values: Values, times: u32, back: &dyn Fn(&[Element]) -> Values| {
            for _ in 0..times {
                let earlier = fair(&back(&self.graph.pre(&values)));
                if earlier == values {
                    break;
                }
                values = earlier;
            }
            values
        };
        let at_lower_bound = repeat(fair(at_upper_bound), bounds.high - bounds.low, &within_bounds);
        repeat(at_lower_bound, bounds.low, &before_bounds)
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
