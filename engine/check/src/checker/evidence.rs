//! The paths that bear out a value.

use super::{Answer, Checker};
use crate::plan::{Goal, Refutation, TermId};
use crate::system::System;
use crate::temporal::Evaluator;
use crate::trace::{Effort, Explainer, Path, Trail};
use std::rc::Rc;
use tertium_algebra::Element;
use tertium_dd::Result;
use tertium_model::{Paths, Value};

/// The work to spend on finding out whether a failing formula holds in another initial state.
const RIVAL_EFFORT: u64 = 1 << 19;

#[derive(Default)]
pub struct Evidence {
    /// Each shows that the value is at most its bound.
    pub counterexamples: Vec<Support>,
    /// Each shows that the value, in the state that it starts from, is at least its bound.
    pub witnesses: Vec<Support>,
    /// An initial state in which a failing formula holds, so that its negation fails too.
    pub holds_in: Option<Vec<Value>>,
    pub has_several_initial_states: bool,
}

pub struct Support {
    pub path: Path,
    pub bound: Element,
}

impl Checker {
    /// For an unfounded pass, the counterexamples are paths that stay at a dead end.
    pub fn evidence(&mut self, property: usize, answer: &Answer) -> Result<Evidence> {
        self.finish_property();
        let mut evidence = Evidence::default();
        let &Answer::Value { value, value_with_dead_ends, .. } = answer else { return Ok(evidence) };
        let (plan, space) = (self.plan.clone(), self.space.clone());
        let ((goal, reads), algebra) = (&plan.goals[property], &space.algebra);
        let system = self.system(reads)?;
        let (paths, value) = match value_with_dead_ends.filter(|_| value == algebra.top()) {
            Some(lower) => (Paths::Stay, lower),
            None => (plan.paths, value),
        };
        evidence.counterexamples = self.counterexamples(goal, &system, paths, value)?;
        let &Goal::Ctl { formula, .. } = goal else { return Ok(evidence) };
        let judge = self.evaluator(system, paths)?;
        for slice in algebra.maximal_slices(value).into_iter().filter(|_| plan.terms.has_path(formula, true))
        {
            if judge.is_met_initially(formula, slice, true)? {
                let path = self.explanation(&judge, formula, slice, Effort::WITNESS)?;
                add_support(
                    &mut evidence.witnesses,
                    Support { path, bound: algebra.irreducibles()[slice] },
                    |a, b| algebra.join(a, b),
                );
            }
        }
        evidence.witnesses.retain(|witness| !witness.path.moves.is_empty());
        evidence.has_several_initial_states =
            self.init.count(&space.state_bits(plan.state_vars())) > 1u8.into();
        if algebra.is_two_valued() && value == algebra.bottom() && !judge.has_one_initial_state() {
            evidence.holds_in = space
                .manager
                .within_budget(RIVAL_EFFORT, || self.initial_state_where(&judge, formula))?
                .flatten();
        }
        Ok(evidence)
    }

    /// Together they show that the goal's value is at most what it is.
    pub(crate) fn counterexamples(
        &mut self,
        goal: &Goal,
        system: &Rc<System>,
        paths: Paths,
        value: Element,
    ) -> Result<Vec<Support>> {
        let (algebra, mut supports) = (&system.space.algebra, Vec::new());
        for slice in algebra.maximal_slices(algebra.not(value)) {
            let path = self.counterexample(goal, system, paths, slice)?;
            let bound = algebra.not(algebra.irreducibles()[slice]);
            add_support(&mut supports, Support { path, bound }, |a, b| algebra.meet(a, b));
        }
        Ok(supports)
    }

    fn counterexample(
        &mut self,
        goal: &Goal,
        system: &Rc<System>,
        paths: Paths,
        slice: usize,
    ) -> Result<Path> {
        if let &Goal::Invariant { violation, on_steps } = goal {
            return self.trace(system, |checker, guide| {
                let (target, steps) = checker.violations(&guide, violation, on_steps, slice)?;
                let (mut trail, anywhere) =
                    (Trail::new(&guide, &[], &system.care(), Effort::SAFETY)?, checker.space.constant(true));
                assert!(trail.walk(&guide.slices[slice].relation, &anywhere, &target)?, "it was reached");
                steps.map(|steps| trail.step(&steps, &anywhere)).transpose()?;
                trail.finish(&checker.plan)
            });
        }
        let judge = self.evaluator(system.clone(), paths)?;
        let tableau = match goal.refutation(slice) {
            Refutation::Ctl(term) => return self.explanation(&judge, term, slice, Effort::SAFETY),
            Refutation::Tableau(root) => self.tableau(root)?,
        };
        let accepted = tableau.accepted(&judge, slice)?;
        self.trace(system, |checker, guide| {
            let product = tableau.product(&checker.evaluator(guide.clone(), paths)?, slice)?;
            let mut trail = Trail::new(&guide, &tableau.vars, &system.care(), Effort::STEM)?;
            trail.narrow(&accepted.initial)?;
            trail.lasso(&product, &checker.space.constant(true), &accepted.core)?;
            trail.finish(&checker.plan)
        })
    }

    fn explanation(&mut self, judge: &Evaluator, term: TermId, slice: usize, effort: Effort) -> Result<Path> {
        self.trace(&judge.system, |checker, guide| {
            Explainer::explain(judge, &checker.evaluator(guide, judge.paths)?, term, slice, effort)
        })
    }

    fn initial_state_where(&self, judge: &Evaluator, formula: TermId) -> Result<Option<Vec<Value>>> {
        self.initial_state_in(&judge.states(formula, 0)?.and(&judge.counted_initial(0)?)?)
    }
}

/// One path may serve several slices.
pub fn add_support(supports: &mut Vec<Support>, new: Support, combine: impl Fn(Element, Element) -> Element) {
    let is_same = |old: &Path, new: &Path| {
        (&old.states, &old.moves, old.loop_start) == (&new.states, &new.moves, new.loop_start)
    };
    match supports
        .iter_mut()
        .find(|old| is_same(&old.path, &new.path) && old.path.remarks == new.path.remarks)
    {
        Some(old) => old.bound = combine(old.bound, new.bound),
        None => supports.push(new),
    }
}
