//! The two laws of a temporal operator. Read as an existential one, it is at least its value on one path,
//! and at most its expansion by one step.

use super::evidence::Evidence;
use super::interval::Interval;
use super::{Key, Link, Replay};
use crate::Rejection;
use crate::ctl::{Reading, dual};
use crate::graph::Values;
use crate::pointwise::or;
use crate::replay::require;
use tertium_algebra::{Algebra, Element};
use tertium_model::{Bounds, Connective, Paths, Quantifier, Temporal};
use tertium_report::Topic;

#[derive(Clone, Copy)]
pub enum Operand {
    /// It needs no premise.
    Constant(Element),
    Part(usize),
}

pub struct Operator {
    topic: Topic,
    quantifier: Quantifier,
    temporal: Temporal,
    /// What is left of them.
    bounds: Option<Bounds>,
    operands: Vec<Operand>,
}

impl Replay<'_> {
    pub(super) fn operands(&self, part: usize) -> Vec<Operand> {
        let mut next = part + 1;
        let operands = self.parts[part].operands.iter().map(|operand| {
            let first = next;
            next += operand.parts().len();
            self.operand(first)
        });
        operands.collect()
    }

    fn operand(&self, part: usize) -> Operand {
        let constant = self.parts[part].as_atom().and_then(|atom| self.space.model().exprs.as_constant(atom));
        constant.map_or(Operand::Part(part), |value| Operand::Constant(value.element(self.space.algebra())))
    }

    pub(super) fn operator(&self, topic: Topic) -> Result<Operator, Rejection> {
        let globally = |quantifier, operand| Operator {
            topic,
            quantifier,
            temporal: Temporal::Globally,
            bounds: None,
            operands: vec![operand],
        };
        let (part, elapsed) = match topic {
            Topic::FairPath => {
                return Ok(globally(Quantifier::Exists, Operand::Constant(self.space.algebra().top())));
            }
            Topic::Always => return Ok(globally(Quantifier::All, self.operand(0))),
            Topic::Part { part, elapsed } => (part, elapsed),
        };
        let Some(Connective::Ctl(quantifier, temporal, bounds)) =
            self.parts.get(part).map(|part| part.connective)
        else {
            return Err(Rejection::Unproved);
        };
        require(elapsed <= bounds.map_or(0, |bounds| bounds.high), Rejection::Unproved)?;
        let left = |Bounds { low, high }| Bounds { low: low.saturating_sub(elapsed), high: high - elapsed };
        Ok(Operator { topic, quantifier, temporal, bounds: bounds.map(left), operands: self.operands(part) })
    }
}

impl Operator {
    pub fn on_path(&self, evidence: &Evidence) -> Result<Interval, Rejection> {
        let algebra = evidence.space.algebra();
        let Some(path) = &evidence.path else { return Ok(Interval::of(algebra, None)) };
        let graph = path.graph();
        let stated: Values = path.states.iter().map(|&state| self.fair(evidence, state).low).collect();
        let fair = or(algebra, &graph.until(&graph.top(), &stated)?, &graph.fair_globally(&graph.top())?);
        let (temporal, operands) = self.existential(evidence, &path.states, |known| known.low);
        let low = Reading { graph, fair }.exists(temporal, self.bounds, &operands)?[0];
        Ok(self.oriented(algebra, Interval { low, high: algebra.top() }))
    }

    pub fn unfold(&self, state: usize, evidence: &Evidence) -> Result<Interval, Rejection> {
        let algebra = evidence.space.algebra();
        let ignores_stays = self.temporal == Temporal::Next || self.topic == Topic::Always;
        let mut later = algebra.bottom();
        for step in evidence.steps(state)?.iter().filter(|step| !(step.stays && ignores_stays)) {
            require(
                evidence.states.is_empty() || evidence.states.contains(&step.target()),
                Rejection::Incomplete,
            )?;
            let there =
                algebra.meet(self.later(evidence, step.target()), self.fair(evidence, step.target()).high);
            later = algebra.join(later, algebra.meet(step.weight, there));
        }

        let (temporal, operands) = self.existential(evidence, &[state], |known| known.high);
        let (f, g) = (operands[0][0], operands[operands.len() - 1][0]);
        let (is_early, is_last) = self.bounds.map_or((false, false), |left| (left.low > 0, left.high == 0));
        let high = match temporal {
            _ if is_last => g,
            Temporal::Next => later,
            Temporal::Finally | Temporal::Globally if is_early => later,
            Temporal::Until if is_early => algebra.meet(f, later),
            Temporal::Release if is_early => algebra.join(f, later),
            Temporal::Finally => algebra.join(f, later),
            Temporal::Globally => algebra.meet(f, later),
            Temporal::Until | Temporal::WeakUntil => algebra.join(g, algebra.meet(f, later)),
            Temporal::Release => algebra.meet(g, algebra.join(f, later)),
            _ => unreachable!("{temporal:?} is not CTL"),
        };
        let high = algebra.meet(high, self.fair(evidence, state).high);
        Ok(self.oriented(algebra, Interval { low: algebra.bottom(), high }))
    }

    /// Present if a path can meet the operator by holding an operand for ever, and the reason defers to successors.
    pub(super) fn link(
        &self,
        key: Key,
        value: Element,
        evidence: &Evidence,
    ) -> Result<Option<Link>, Rejection> {
        let (temporal, operands) = self.existential(evidence, &[key.1], |known| known.high);
        let hold = match (temporal, self.bounds) {
            (Temporal::Globally | Temporal::WeakUntil, None) => operands[0][0],
            (Temporal::Release, None) => operands[1][0],
            _ => return Ok(None),
        };
        let mut steps = evidence.steps(key.1)?.to_vec();
        steps.retain(|step| evidence.fact(self.topic, step.target()).is_some());
        let value = self.oriented(evidence.space.algebra(), Interval::exactly(value)).low;
        Ok((!steps.is_empty()).then_some(Link { key, hold, value, steps }))
    }

    /// The most that the rest of the existential reading can be in a successor.
    fn later(&self, evidence: &Evidence, successor: usize) -> Element {
        let algebra = evidence.space.algebra();
        let known = match (self.topic, self.bounds) {
            _ if self.temporal == Temporal::Next => evidence.operand(self.operands[0], successor),
            (Topic::Part { part, elapsed }, Some(_)) => {
                evidence.fact(Topic::Part { part, elapsed: elapsed + 1 }, successor)
            }
            (topic, _) => evidence.fact(topic, successor),
        };
        self.oriented(algebra, Interval::of(algebra, known)).high
    }

    /// `FairPath` is `EG true`. That is `fair` unless every path counts, and is above any `EG` even then.
    fn fair(&self, evidence: &Evidence, state: usize) -> Interval {
        let (space, algebra) = (evidence.space, evidence.space.algebra());
        let every_path_counts = !space.has_fairness() && space.model().paths == Paths::Stay;
        let is_endless = matches!(
            (self.quantifier, self.temporal, self.bounds),
            (Quantifier::Exists, Temporal::Globally, None) | (Quantifier::All, Temporal::Finally, None)
        );
        match self.topic {
            // It must not vouch for itself.
            Topic::FairPath => Interval::of(algebra, None),
            Topic::Part { .. } if is_endless || !every_path_counts => {
                Interval::of(algebra, evidence.fact(Topic::FairPath, state))
            }
            Topic::Part { .. } | Topic::Always => Interval::exactly(algebra.top()),
        }
    }

    /// The existential operator, and one end of what is known of its operands in each of these states.
    fn existential(
        &self,
        evidence: &Evidence,
        states: &[usize],
        end: fn(Interval) -> Element,
    ) -> (Temporal, Vec<Values>) {
        let algebra = evidence.space.algebra();
        let known =
            |operand, state| self.oriented(algebra, Interval::of(algebra, evidence.operand(operand, state)));
        let along = |&operand: &Operand| states.iter().map(|&state| end(known(operand, state))).collect();
        let operands = self.operands.iter().map(along).collect();
        match self.quantifier {
            Quantifier::Exists => (self.temporal, operands),
            Quantifier::All => dual(algebra, self.temporal, operands),
        }
    }

    /// From the user's operator to the existential one, or back.
    fn oriented(&self, algebra: &Algebra, known: Interval) -> Interval {
        if self.quantifier == Quantifier::All { known.not(algebra) } else { known }
    }
}
