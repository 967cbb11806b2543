//! Values in one state, and the rules for atoms and connectives.

use super::outline::combine;
use super::{Basis, Extent, Fact, Node, Outline, Place, Proof, Reason};
use crate::checker::Checker;
use crate::temporal::Evaluator;
use std::rc::Rc;
use tertium_algebra::{Algebra, Element};
use tertium_dd::Result;
use tertium_model::{Connective, Paths, Quantifier, Valuation, Value};
use tertium_report::{Bound, Topic};
use tiny_sort::stable::sort_by_key;

pub struct Prover {
    /// Knows the sets of states, in the property's cone.
    pub judge: Evaluator,
    /// Knows the steps of the whole model.
    pub guide: Evaluator,
    pub outline: Rc<Outline>,
}

pub fn part(part: usize) -> Topic {
    Topic::Part { part, elapsed: 0 }
}

impl Checker {
    /// The node's state is reachable. `None` if the property has no such node.
    pub fn prove(&mut self, property: usize, node: Node, extent: Extent) -> Result<Option<Proof>> {
        let prover = self.prover(property)?;
        if !prover.knows(node.topic) {
            return Ok(None);
        }
        prover.fact(node.topic, &node.state)?.map(|fact| prover.prove(fact, extent)).transpose()
    }

    pub(crate) fn prover(&mut self, property: usize) -> Result<Prover> {
        let outline = self.outline(property);
        let judge = self.judge_of(property)?;
        let whole = self.whole_system()?;
        Ok(Prover { judge, guide: self.evaluator(whole, self.plan.paths)?, outline })
    }
}

impl Prover {
    pub fn algebra(&self) -> &Algebra {
        &self.judge.space().algebra
    }

    /// Whether a finite path counts only if it can go on.
    pub fn heeds_fairness(&self) -> bool {
        self.judge.paths == Paths::Dropped || self.judge.plan.has_fairness()
    }

    fn knows(&self, topic: Topic) -> bool {
        match topic {
            Topic::Part { part, elapsed } => {
                self.outline.parts.get(part).is_some_and(|part| match part.connective {
                    Connective::Ctl(_, _, Some(bounds)) => elapsed <= bounds.high,
                    _ => elapsed == 0,
                })
            }
            Topic::FairPath => true,
            Topic::Always => self.outline.violation.is_some(),
        }
    }

    /// `None` where it is undefined.
    pub fn value(&self, topic: Topic, state: &[Value]) -> Result<Option<Element>> {
        let (algebra, outline) = (self.algebra(), &self.outline);
        let of_term = |term, elapsed, is_negated| {
            let value = self.judge.value_at(term, elapsed, &self.judge.space().encode(state))?;
            Ok(if is_negated { algebra.not(value) } else { value })
        };
        let (number, elapsed) = match topic {
            Topic::Part { part, elapsed } => (part, elapsed),
            Topic::FairPath => return of_term(outline.fair_path, 0, false).map(Some),
            Topic::Always => return outline.violation.map(|term| of_term(term, 0, true)).transpose(),
        };
        let own = &outline.parts[number];
        match own.connective {
            Connective::Atom(expr) => {
                let value = self.judge.plan.exprs.evaluate(expr, Valuation::of_state(state));
                Ok(value.ok().map(|value| value.element(algebra)))
            }
            Connective::Ctl(quantifier, ..) => {
                own.term.map(|term| of_term(term, elapsed, quantifier == Quantifier::All)).transpose()
            }
            Connective::Ltl(..) => Ok(None),
            connective => {
                let operands = own.operands.iter().map(|&operand| self.value(part(operand), state));
                Ok(combine(algebra, connective, &operands.collect::<Result<Vec<_>>>()?))
            }
        }
    }

    pub fn fact(&self, topic: Topic, state: &[Value]) -> Result<Option<Fact>> {
        Ok(self.value(topic, state)?.map(|value| Fact { node: Node { topic, state: state.to_vec() }, value }))
    }

    /// For what is defined in every reachable state: a property, or an operand of a temporal operator.
    pub fn sure_fact(&self, topic: Topic, state: &[Value]) -> Result<Fact> {
        Ok(self.fact(topic, state)?.expect("an undefined property is refused"))
    }

    pub fn prove(&self, fact: Fact, extent: Extent) -> Result<Proof> {
        let reasons = match (self.operator(fact.node.topic), fact.node.topic) {
            (Some(operator), _) => self.temporal_reasons(&operator, &fact, extent)?,
            (None, Topic::Part { part, .. }) => vec![self.connective_reason(part, &fact)?],
            (None, _) => unreachable!("every other topic is an operator"),
        };
        Ok(Proof { node: Some(fact.node), value: fact.value, reasons })
    }

    fn connective_reason(&self, number: usize, fact: &Fact) -> Result<Reason> {
        let (algebra, own) = (self.algebra(), &self.outline.parts[number]);
        let mut operands = Vec::new();
        for (at, &operand) in own.operands.iter().enumerate() {
            operands.extend(self.fact(part(operand), &fact.node.state)?.map(|fact| (at, fact)));
        }
        // What each operand adds to a disjunction, or for a conjunction, to its negation.
        let share = |(at, operand): &(usize, Fact)| match (own.connective, at) {
            (Connective::And, _) | (Connective::Implies, 0) => algebra.not(operand.value),
            _ => operand.value,
        };
        let is_decided = match own.connective {
            Connective::And => fact.value == algebra.bottom(),
            Connective::Or | Connective::Implies => fact.value == algebra.top(),
            _ => false,
        };
        if is_decided {
            // The operands that are hardest to follow are the first to go.
            let mut dispensable: Vec<usize> = operands.iter().rev().map(|&(at, _)| at).collect();
            sort_by_key(&mut dispensable, |&at| !self.outline.parts[own.operands[at]].is_temporal);
            for dropped in dispensable {
                let rest = operands.iter().filter(|(at, _)| *at != dropped);
                if rest.fold(algebra.bottom(), |sum, operand| algebra.join(sum, share(operand)))
                    == algebra.top()
                {
                    operands.retain(|(at, _)| *at != dropped);
                }
            }
        }
        let basis = if own.operands.is_empty() { Basis::Atom } else { Basis::Operands };
        let premises = operands.into_iter().map(|(_, fact)| (Place::Same, fact)).collect();
        Ok(Reason::new(Bound::Exactly, fact.value, basis, premises))
    }
}
