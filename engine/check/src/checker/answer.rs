//! A property's value, and whether it means what it seems to.

use super::Checker;
use crate::encode::Encoder;
use crate::plan::{Goal, LtlId, Refutation};
use crate::query::Solutions;
use crate::system::{Relation, System};
use crate::temporal::{Distance, Evaluator, Tableau};
use std::rc::Rc;
use tertium_algebra::Element;
use tertium_dd::{Bdd, Result};
use tertium_model::{ExprId, Paths};
use tertium_source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Value {
        value: Element,
        /// What the value would be if paths stayed at dead ends, where that decides whether it is top.
        value_with_dead_ends: Option<Element>,
        /// Only on a value of top.
        caveat: Option<Caveat>,
    },
    Distance(Distance),
    Solutions(Solutions),
    Unsupported,
}

/// Why no path counts, with a least set of constraints that cannot all be met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caveat {
    NoInitialState(Vec<Span>),
    /// With no constraints to blame, every path runs into a dead end.
    NoFairPath(Vec<Span>),
}

impl Checker {
    pub fn answer(&mut self, property: usize) -> Result<Answer> {
        self.finish_property();
        if !self.plan.properties[property].placeholders.is_empty() {
            return self.solve(property).map(Answer::Solutions);
        }
        let plan = self.plan.clone();
        let (goal, reads) = &plan.goals[property];
        if matches!(goal, Goal::Unsupported) {
            return Ok(Answer::Unsupported);
        }
        let (system, top) = (self.system(reads)?, self.space.algebra.top());
        if let &Goal::Invariant { violation, on_steps } = goal {
            let value = self.invariant_value(&system, violation, on_steps)?;
            let caveat = if self.init.is_false() { Some(self.why_no_path(None)?) } else { None };
            return Ok(Answer::Value { value, value_with_dead_ends: None, caveat });
        }
        let evaluator = self.evaluator(system.clone(), plan.paths)?;
        if let &Goal::Compute { extreme, from, to } = goal {
            return Ok(Answer::Distance(evaluator.distance(extreme, from, to)?));
        }

        let value = self.value(goal, &evaluator)?;
        let is_empty = value == top && !has_fair_path(&evaluator)?;
        let caveat = if is_empty { Some(self.why_no_path(Some(&evaluator))?) } else { None };
        let mut value_with_dead_ends = None;
        if plan.paths == Paths::Dropped && !self.dead_ends()?.all.is_false() {
            let staying = self.evaluator(system, Paths::Stay)?;
            let other = self.value(goal, &staying)?;
            value_with_dead_ends = ((other == top) != (value == top)).then_some(other);
        }
        Ok(Answer::Value { value, value_with_dead_ends, caveat })
    }

    /// For an invariant, or a goal of CTL or LTL.
    pub(crate) fn value(&mut self, goal: &Goal, evaluator: &Evaluator) -> Result<Element> {
        if let &Goal::Invariant { violation, on_steps } = goal {
            return self.invariant_value(&evaluator.system, violation, on_steps);
        }
        let refuted = evaluator.space().value_of(|slice| match goal.refutation(slice) {
            Refutation::Ctl(term) => evaluator.is_met_initially(term, slice, true),
            Refutation::Tableau(root) => {
                Ok(!self.tableau(root)?.accepted(evaluator, slice)?.initial.is_false())
            }
        })?;
        Ok(self.space.algebra.not(refuted))
    }

    fn invariant_value(&self, system: &System, violation: ExprId, on_steps: bool) -> Result<Element> {
        let refuted = self.space.value_of(|slice| {
            system.reaches(&system.slices[slice], &self.violations(system, violation, on_steps, slice)?.0)
        })?;
        Ok(self.space.algebra.not(refuted))
    }

    pub(crate) fn tableau(&mut self, root: LtlId) -> Result<Rc<Tableau>> {
        if let Some(known) = self.tableaux.iter().find(|tableau| tableau.root == root) {
            return Ok(known.clone());
        }
        let tableau = Rc::new(Tableau::new(&self.space, &self.plan, root)?);
        self.tableaux.push(tableau.clone());
        Ok(tableau)
    }

    /// The states that violate an invariant, or if it reads a step, the steps and their sources.
    pub(crate) fn violations(
        &self,
        system: &System,
        violation: ExprId,
        on_steps: bool,
        slice: usize,
    ) -> Result<(Bdd, Option<Relation>)> {
        self.space.activity.enter("encoding the property");
        let condition = Encoder::new(&self.space, &self.plan.exprs).slice(violation, slice)?;
        if !on_steps {
            return Ok((condition, None));
        }
        let steps = system.slices[slice].relation.meeting(&self.space, &[condition], &[])?;
        Ok((system.sources(&steps)?, Some(steps)))
    }
}

pub(crate) fn has_fair_path(evaluator: &Evaluator) -> Result<bool> {
    let starts_one = |slice| evaluator.system.init.intersects(&evaluator.fair(slice)?);
    evaluator.space().slices().try_fold(false, |found, slice| Ok(found || starts_one(slice)?))
}
