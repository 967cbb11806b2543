//! Follows a CTL term along one path, for as long as one path can show it.

use super::{Effort, Path, Remark, Trail};
use crate::encode::Point;
use crate::plan::{Term, TermId, Terms};
use crate::temporal::Evaluator;
use tertium_dd::Result;
use tiny_sort::stable::sort_by_key;

pub struct Explainer<'a> {
    /// Knows the sets of states, in the property's cone.
    judge: &'a Evaluator,
    /// Knows the relation that the path follows, perhaps in a larger cone.
    guide: &'a Evaluator,
    trail: Trail<'a>,
    /// The slice that the path's weights lie in.
    slice: usize,
    /// The steps that a bounded operator has behind it at the start.
    elapsed: u32,
    arrival: Option<usize>,
    /// A state, a term with a source, and whether to speak of all later states too.
    remarks: Vec<(usize, TermId, bool)>,
}

/// That a term's value lies in the explainer's slice, or that its negation's does.
#[derive(Clone, Copy)]
struct Claim {
    term: TermId,
    holds: bool,
}

impl<'a> Explainer<'a> {
    /// The term's value lies in the slice, in some initial state that counts.
    pub fn explain(
        judge: &'a Evaluator,
        guide: &'a Evaluator,
        term: TermId,
        slice: usize,
        effort: Effort,
    ) -> Result<Path> {
        let mut trail = Trail::new(&guide.system, &[], &judge.system.care(), effort)?;
        trail.narrow(&judge.counted_initial(slice)?)?;
        let mut explainer =
            Explainer { judge, guide, trail, slice, elapsed: 0, arrival: None, remarks: Vec::new() };
        let (mut next, mut is_outermost) = (Some(Claim { term, holds: true }), true);
        while let Some(claim) = next {
            next = explainer.follow(claim, &mut is_outermost)?;
        }
        let mut path = explainer.trail.finish(&judge.plan)?;
        path.arrival = explainer.arrival;
        for &(state, term, for_ever) in &explainer.remarks {
            path.remarks.extend(explainer.remark(state, term, for_ever)?);
        }
        path.remarks.dedup();
        Ok(path)
    }

    /// A path for just one existential operator, whose value at `start` lies in the slice.
    pub fn explain_operator(
        judge: &'a Evaluator,
        guide: &'a Evaluator,
        (term, elapsed): (TermId, u32),
        slice: usize,
        start: Point,
    ) -> Result<Path> {
        let mut trail = Trail::new(&guide.system, &[], &judge.system.care(), Effort::STEM)?;
        trail.start_at(start);
        let mut explainer =
            Explainer { judge, guide, trail, slice, elapsed, arrival: None, remarks: Vec::new() };
        let rest = explainer.follow(Claim { term, holds: true }, &mut false)?;
        if let (Term::Or(_), Some(until_or_globally)) = (&judge.plan.terms[term], rest) {
            explainer.follow(until_or_globally, &mut false)?;
        }
        explainer.trail.finish(&judge.plan)
    }

    fn terms(&self) -> &'a Terms {
        &self.judge.plan.terms
    }

    fn slice_of(&self, claim: Claim) -> usize {
        if claim.holds { self.slice } else { self.judge.space().algebra.dual_slice(self.slice) }
    }

    fn states(&self, claim: Claim) -> Result<tertium_dd::Bdd> {
        self.judge.states_where(claim.term, self.slice_of(claim), claim.holds)
    }

    /// Extends the path by what the claim needs, and returns the claim that is left. The outermost
    /// disjunctions are asked about as the verdict was, which spares their fixpoints.
    fn follow(
        &mut self,
        claim @ Claim { term, holds }: Claim,
        is_outermost: &mut bool,
    ) -> Result<Option<Claim>> {
        let (terms, judge, slice) = (self.terms(), self.judge, self.slice);
        let part = |term: &TermId| Claim { term: *term, holds };
        if !terms.has_path(term, holds) {
            self.trail.narrow(&self.states(claim)?)?;
            self.note(term, false);
            return Ok(None);
        }
        let fair_goal = |goal: TermId| judge.states(goal, slice)?.and(&judge.fair(slice)?);
        let rest = match (&terms[term], holds) {
            (&Term::Not(term), _) => return Ok(Some(Claim { term, holds: !holds })),
            (Term::Or(operands), true) | (Term::And(operands), false) => {
                let mut candidates: Vec<Claim> = operands.iter().map(part).collect();
                sort_by_key(&mut candidates, |it| {
                    (terms.is_temporal(it.term), !terms.has_path(it.term, holds))
                });
                let mut met = candidates
                    .into_iter()
                    .filter_map(|it| self.is_met(it, *is_outermost).map(|met| met.then_some(it)).transpose());
                return met.next().transpose();
            }
            (Term::And(operands), true) | (Term::Or(operands), false) => {
                self.trail.narrow(&self.states(claim)?)?;
                let shown = operands.iter().find(|&&operand| terms.has_path(operand, holds));
                operands
                    .iter()
                    .filter(|&operand| Some(operand) != shown)
                    .for_each(|&other| self.note(other, false));
                shown.map(part)
            }
            (&Term::Next(goal), _) => {
                self.trail.step(&self.guide.system.slices[slice].relation, &fair_goal(goal)?)?;
                Some(part(&goal))
            }
            (&Term::Step(goal), _) => {
                self.trail.step(&*self.guide.path_relation(slice)?, &judge.states(goal, slice)?)?;
                Some(part(&goal))
            }
            (&Term::Until(within, goal), _) => {
                if !self.is_safety_goal(goal) {
                    self.trail.effort = Effort::STEM;
                }
                let relation = &self.guide.system.slices[slice].relation;
                let arrived = self.trail.walk(relation, &judge.states(within, slice)?, &fair_goal(goal)?)?;
                assert!(arrived, "the fixpoints promise a way");
                self.arrival.get_or_insert(self.trail.end());
                Some(part(&goal))
            }
            (&Term::Reach(goal), _) => {
                let (relation, anywhere) =
                    (&self.guide.system.slices[slice].relation, judge.space().constant(true));
                assert!(self.trail.walk(relation, &anywhere, &judge.states(goal, slice)?)?, "it was reached");
                Some(part(&goal))
            }
            (Term::Globally(within, assumed), _) => {
                self.note(*within, true);
                let (states, core) = judge.globally(slice, &judge.states(*within, slice)?, assumed)?;
                self.trail.lasso(&*self.guide.arena(slice, assumed)?, &states, &core)?;
                None
            }
            (Term::BoundedUntil(..) | Term::BoundedRelease(..), _) => self.follow_bounded(term)?,
            (Term::Atom(_) | Term::AtMost(..) | Term::Frozen(_), _) => None,
        };
        *is_outermost = false;
        Ok(rest)
    }

    /// Whether reaching the goal is all that there is to show, apart from some path onward.
    fn is_safety_goal(&self, goal: TermId) -> bool {
        let terms = self.terms();
        let is_plain = |&part: &TermId| {
            !terms.is_temporal(part) || matches!(terms[part], Term::Globally(Terms::TRUE, _))
        };
        is_plain(&goal) || matches!(&terms[goal], Term::And(parts) if parts.iter().all(is_plain))
    }

    fn is_met(&self, claim: Claim, is_outermost: bool) -> Result<bool> {
        match is_outermost {
            true => self.judge.is_met_initially(claim.term, self.slice_of(claim), claim.holds),
            false => self.trail.here()?.intersects(&self.states(claim)?),
        }
    }

    fn follow_bounded(&mut self, term: TermId) -> Result<Option<Claim>> {
        let (stages, relation) =
            (self.judge.stages(term, self.slice)?, self.guide.path_relation(self.slice)?);
        let (last, earliest, latest, operand) = match self.terms()[term] {
            Term::BoundedUntil(_, goal, bounds) => (goal, bounds.low, bounds.high, goal),
            Term::BoundedRelease(release, held, bounds) => (release, 0, bounds.high, held),
            _ => unreachable!("only bounded operators have stages"),
        };
        let ends = self.judge.states(last, self.slice)?.and(&self.judge.fair(self.slice)?)?;
        self.trail.narrow(stages.at(0))?;
        self.trail.settle();
        for steps in self.elapsed..=latest {
            if steps >= earliest && self.trail.state_is_in(self.trail.end(), &ends) {
                return Ok(Some(Claim { term: last, holds: true }));
            }
            if steps < latest {
                self.trail.step(&relation, stages.at(steps + 1))?;
            }
        }
        self.note(operand, false);
        Ok(None)
    }

    /// Speaks of the user's own subformulas that the term is made of.
    fn note(&mut self, mut term: TermId, for_ever: bool) {
        while let (None, &Term::Not(operand)) = (self.terms().source(term), &self.terms()[term]) {
            term = operand;
        }
        match (self.terms().source(term), &self.terms()[term]) {
            (None, Term::And(parts) | Term::Or(parts)) => {
                parts.iter().for_each(|&part| self.note(part, for_ever))
            }
            (None, _) => {}
            (Some(_), _) => self.remarks.push((self.trail.end(), term, for_ever)),
        }
    }

    fn remark(&self, state: usize, term: TermId, for_ever: bool) -> Result<Option<Remark>> {
        let Some(subformula) = self.terms().source(term) else { return Ok(None) };
        let space = self.judge.space();
        let sets = space.slices().map(|slice| self.judge.states(term, slice)).collect::<Result<Vec<_>>>()?;
        let slices_at = |at| sets.iter().map(move |set| self.trail.state_is_in(at, set));
        let for_ever =
            for_ever && (state..=self.trail.end()).all(|later| slices_at(later).eq(slices_at(state)));
        let value = space.value_of(|slice| Ok(self.trail.state_is_in(state, &sets[slice])))?;
        Ok(Some(Remark { state, subformula, value, for_ever }))
    }
}
