//! The uncertain labels and transitions behind a value between top and bottom.
//!
//! Such a value rests on paths that are worth less than top, so something on each of them is uncertain.

use super::{Basis, Extent, Node, Proof, Reason};
use crate::checker::Checker;
use crate::trace::{Move, Path, without_inputs};
use rustc_hash::FxHashSet;
use tertium_algebra::Element;
use tertium_dd::Result;
use tertium_model::Value;
use tertium_report::Topic;
use tertium_source::Span;

const MOST_DOUBTS: usize = 50;
const ONLY_PATHS: Extent = Extent { successors: 0, path_states: usize::MAX };

#[derive(Clone, PartialEq)]
pub enum Doubt {
    /// An atom of the property, by its number.
    Atom {
        part: usize,
        state: Vec<Value>,
        value: Element,
    },
    Fairness {
        span: Span,
        state: Vec<Value>,
        value: Element,
    },
    /// The source holds the step's inputs.
    Transition {
        source: Vec<Value>,
        step: Move,
        target: Vec<Value>,
    },
}

impl Checker {
    pub fn doubts(&mut self, property: usize, value: Element) -> Result<Vec<Doubt>> {
        let (mut doubts, mut pending, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let mut next =
            if self.is_partial(value) { Some(self.prove_whole(property, value, ONLY_PATHS)?) } else { None };
        while let Some(Proof { node, value, reasons }) = next.filter(|_| doubts.len() < MOST_DOUBTS) {
            for reason in reasons {
                let mut found =
                    reason.path.as_ref().map_or(Vec::new(), |path| self.doubts_along(path, &reason));
                if let (Basis::Atom, Some(Node { topic: Topic::Part { part, .. }, state })) =
                    (&reason.basis, node.clone())
                {
                    found.push(Doubt::Atom { part, state, value });
                }
                for doubt in found {
                    doubts.extend((doubts.len() < MOST_DOUBTS && !doubts.contains(&doubt)).then_some(doubt));
                }
                let facts = reason.premises.into_iter().rev().map(|(_, fact)| fact);
                pending.extend(
                    facts.filter(|fact| self.is_partial(fact.value) && seen.insert(fact.node.clone())),
                );
            }
            next = pending.pop().map(|fact| self.prover(property)?.prove(fact, ONLY_PATHS)).transpose()?;
        }
        Ok(doubts)
    }

    fn is_partial(&self, value: Element) -> bool {
        value != self.space.algebra.bottom() && value != self.space.algebra.top()
    }

    fn doubts_along(&self, path: &Path, reason: &Reason) -> Vec<Doubt> {
        let (plan, mut doubts) = (&self.plan, Vec::new());
        for (at, source) in path.states.iter().enumerate() {
            let state = || without_inputs(plan, source);
            for (part, row) in reason.timeline.iter().enumerate().filter(|(_, row)| row.is_cause[at]) {
                let value = row.values[at].filter(|&value| self.is_partial(value));
                doubts.extend(value.map(|value| Doubt::Atom { part, state: state(), value }));
            }
            for condition in plan.justice.iter().filter(|_| path.loop_start.is_some_and(|start| at >= start))
            {
                if let Ok(Value::Partial(value)) = plan.exprs.evaluate(condition.expr, path.valuation(at)) {
                    doubts.push(Doubt::Fairness { span: condition.span, state: state(), value });
                }
            }
            if let Some((&step, next)) =
                path.moves.get(at).filter(|step| self.is_partial(step.weight)).zip(path.after(at))
            {
                doubts.push(Doubt::Transition {
                    source: source.clone(),
                    step,
                    target: without_inputs(plan, &path.states[next]),
                });
            }
        }
        doubts
    }
}
