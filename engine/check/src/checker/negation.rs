//! Positive and negative evaluation: where a formula fails must be just where it does not hold, although
//! the two come from separate fixpoints.

use super::Checker;
use crate::plan::{Goal, LtlId, Refutation, Term, TermId};
use crate::temporal::{Evaluator, Universal};
use rustc_hash::FxHashSet;
use tertium_algebra::Element;
use tertium_dd::{Bdd, Result};
use tertium_model::{Bounds, ExprId};
use tertium_source::Span;

/// Plain iteration can take far longer than saturation. It gets about a second's work, or as much again as
/// all that came before.
const LEAST_EFFORT: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negation {
    Agrees,
    TooCostly,
    /// The property is no formula with a value.
    NotApplicable,
    /// The subformula at fault, if the user wrote it.
    Differs(Option<Span>),
}

impl Checker {
    /// Compares each temporal subformula with its negation in every reachable state, and `value` with what
    /// the negations give.
    pub fn evaluate_negation(&mut self, property: usize, value: Element) -> Result<Negation> {
        let (plan, manager) = (self.plan.clone(), self.space.manager.clone());
        let goal = &plan.goals[property].0;
        let is_query = !plan.properties[property].placeholders.is_empty();
        if is_query || matches!(goal, Goal::Compute { .. } | Goal::Unsupported) {
            return Ok(Negation::NotApplicable);
        }
        self.finish_property();
        let outcome = manager.within_budget(LEAST_EFFORT.max(manager.work()), || {
            let evaluator = self.judge_of(property)?;
            let universal = Universal { space: evaluator.space(), reachable: evaluator.system.reachable()? };
            let mut sides = Sides { evaluator: &evaluator, universal, difference: None };
            let refuted = evaluator.space().value_of(|slice| match *goal {
                Goal::Invariant { violation, on_steps } => sides.invariant(self, violation, on_steps, slice),
                _ => match goal.refutation(slice) {
                    Refutation::Ctl(term) => sides.ctl(term, slice),
                    Refutation::Tableau(root) => sides.tableau(self, root, slice),
                },
            })?;
            let is_same = self.space.algebra.not(refuted) == value;
            Ok(sides.difference.unwrap_or(if is_same { Negation::Agrees } else { Negation::Differs(None) }))
        })?;
        Ok(outcome.unwrap_or(Negation::TooCostly))
    }
}

/// Its methods for the kinds of property tell whether the slice refutes it.
struct Sides<'a> {
    evaluator: &'a Evaluator,
    universal: Universal<'a>,
    difference: Option<Negation>,
}

impl Sides<'_> {
    fn compare(&mut self, positive: &Bdd, negative: &Bdd, source: Option<Span>) -> Result<()> {
        if self.universal.outside(positive)? != *negative {
            self.difference.get_or_insert(Negation::Differs(source));
        }
        Ok(())
    }

    fn invariant(
        &mut self,
        checker: &Checker,
        violation: ExprId,
        on_steps: bool,
        slice: usize,
    ) -> Result<bool> {
        let (system, never) = (&self.evaluator.system, self.evaluator.space().constant(false));
        let violations = checker.violations(system, violation, on_steps, slice)?.0;
        let safe = self.universal.release(&system.slices[slice].relation, &never, &violations.not())?;
        self.compare(&self.evaluator.until(slice, &never.not(), &violations)?, &safe, None)?;
        Ok(!system.init.is_within(&safe)?)
    }

    fn tableau(&mut self, checker: &mut Checker, root: LtlId, slice: usize) -> Result<bool> {
        let (tableau, never) = (checker.tableau(root)?, self.evaluator.space().constant(false));
        let product = tableau.product(self.evaluator, slice)?;
        let rejecting = self.universal.finally(&product.relation, &product.constraints, &never)?;
        self.compare(&tableau.accepted(self.evaluator, slice)?.states, &rejecting, None)?;
        Ok(!self.evaluator.system.init.and(&tableau.start)?.is_within(&rejecting)?)
    }

    /// Since every subformula is compared, an operator may take the complements of its operands' sets.
    fn ctl(&mut self, root: TermId, slice: usize) -> Result<bool> {
        let evaluator = self.evaluator;
        let (mut pending, mut seen) = (vec![(root, slice)], FxHashSet::default());
        let mut slices = FxHashSet::default();
        while let Some((term, slice)) = pending.pop() {
            if let Some(negative) = self.negation(term, slice)? {
                self.compare(&evaluator.states(term, slice)?, &negative, evaluator.plan.terms.source(term))?;
            }
            if slices.insert(slice) && evaluator.asks_for_fair_states() {
                let unfair = self.never_for_ever(&evaluator.space().constant(false), &[], slice)?;
                self.compare(&evaluator.fair(slice)?, &unfair, None)?;
            }
            pending.extend(evaluator.needs(term, slice).into_iter().filter(|&need| seen.insert(need)));
        }
        evaluator.counted_initial(slice)?.intersects(&evaluator.states(root, slice)?)
    }

    /// `None` if the operator is not temporal.
    fn negation(&self, term: TermId, slice: usize) -> Result<Option<Bdd>> {
        let (evaluator, universal) = (self.evaluator, &self.universal);
        let (steps, paths) = (&evaluator.system.slices[slice].relation, evaluator.path_relation(slice)?);
        let not = |operand| universal.outside(&evaluator.states(operand, slice)?);
        let not_fairly = |operand| not(operand)?.or(&universal.outside(&evaluator.fair(slice)?)?);
        let negative = match evaluator.plan.terms[term] {
            Term::Atom(_) | Term::Not(_) | Term::And(_) | Term::Or(_) | Term::AtMost(..) => return Ok(None),
            Term::Reach(_) | Term::Frozen(_) => unreachable!("only explanations and queries have these"),
            Term::Next(f) => universal.all_next(steps, &not_fairly(f)?)?,
            Term::Step(f) => universal.all_next(&paths, &not(f)?)?,
            Term::Until(f, g) => universal.release(&paths, &not(f)?, &not_fairly(g)?)?,
            Term::Globally(f, ref assumed) => self.never_for_ever(&not(f)?, assumed, slice)?,
            Term::BoundedUntil(f, g, bounds) => {
                let (not_f, not_g) = (not(f)?, not_fairly(g)?);
                let early = |later| not_f.or(&universal.all_next(&paths, &later)?);
                unroll(bounds, not_g.clone(), &|later| not_g.and(&early(later)?), &early)?
            }
            Term::BoundedRelease(f, g, bounds) => {
                let (not_f, not_released, not_g) = (not(f)?, not_fairly(f)?, not_fairly(g)?);
                let due = |later| not_g.or(&not_f.and(&universal.all_next(&paths, &later)?)?);
                let early = |later| not_released.and(&universal.all_next(&paths, &later)?);
                unroll(bounds, not_g.clone(), &due, &early)?
            }
        };
        Ok(Some(negative))
    }

    /// Where no fair path that also meets the `assumed` conditions stays out of `exit`.
    fn never_for_ever(&self, exit: &Bdd, assumed: &[ExprId], slice: usize) -> Result<Bdd> {
        let (paths, constraints) =
            (self.evaluator.path_relation(slice)?, self.evaluator.constraints(slice, assumed)?);
        self.universal.finally(&paths, &constraints, exit)
    }
}

type Stage<'a> = &'a dyn Fn(Bdd) -> Result<Bdd>;

/// Goes back from the last step of a bounded operator: through those within its bounds, then those before.
fn unroll(bounds: Bounds, last: Bdd, due: Stage, early: Stage) -> Result<Bdd> {
    let at_low = (bounds.low..bounds.high).try_fold(last, |later, _| due(later))?;
    (0..bounds.low).try_fold(at_low, |later, _| early(later))
}
