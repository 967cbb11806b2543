//! The point on a counterexample at which the failure is sealed.

use crate::checker::Checker;
use crate::plan::{Term, TermId};
use crate::temporal::Evaluator;
use crate::trace::Path;
use tertium_dd::Result;
use tertium_model::{Claim, Connective, Formula, Quantifier, Temporal};

impl Checker {
    /// The first state of a counterexample up to which no path can follow it and still satisfy the property.
    /// The property's value is bottom. In CTL, this is about its outermost operator, if it has just one.
    pub fn unavoidable_from(&mut self, property: usize, path: &Path) -> Result<Option<usize>> {
        let lost = match self.plan.properties[property].claim.clone() {
            Claim::Ctl(formula) => {
                let Some(term) = hope(&formula).map(|hope| self.plan_mut().pose_operator(&hope)) else {
                    return Ok(None);
                };
                let judge = self.judge_of(property)?;
                self.space
                    .slices()
                    .map(|slice| operator_lost_at(&judge, term, slice, path))
                    .collect::<Result<_>>()?
            }
            Claim::Ltl(formula) => self.formula_lost_at(property, &formula, path)?,
            Claim::Invariant(formula) => self.formula_lost_at(property, &always(&formula), path)?,
            Claim::Compute { .. } | Claim::Psl => return Ok(None),
        };
        // A slice is also lost with a step whose weight lies outside it.
        let first_loss = |(slice, lost): (usize, Option<usize>)| {
            let too_light =
                path.moves.iter().position(|step| !self.space.algebra.in_slice(step.weight, slice));
            lost.into_iter()
                .chain(too_light.map(|step| step + 1))
                .min()
                .filter(|&state| state < path.states.len())
        };
        Ok(lost.into_iter().enumerate().map(first_loss).try_fold(0, |latest, lost| Some(lost?.max(latest))))
    }

    /// For each slice.
    fn formula_lost_at(
        &mut self,
        property: usize,
        formula: &Formula,
        path: &Path,
    ) -> Result<Vec<Option<usize>>> {
        let roots = self.plan_mut().pose_satisfaction(formula);
        let judge = self.judge_of(property)?;
        roots
            .into_iter()
            .enumerate()
            .map(|(slice, root)| self.tableau(root)?.last_chance(&judge, slice, path))
            .collect()
    }
}

/// An invariant as LTL.
pub fn always(invariant: &Formula) -> Formula {
    Formula::new(Connective::Ltl(Temporal::Globally, None), [invariant.clone()], invariant.span)
}

/// The formula's one outermost operator, such that [`crate::plan::Plan::pose_operator`] makes of it "some path
/// satisfies the formula".
fn hope(mut formula: &Formula) -> Option<Formula> {
    let mut holds = true;
    while formula.connective == Connective::Not {
        (formula, holds) = (&formula.operands[0], !holds);
    }
    let Connective::Ctl(_, temporal, bounds) = formula.connective else { return None };
    let quantifier = if holds { Quantifier::Exists } else { Quantifier::All };
    Some(Formula { connective: Connective::Ctl(quantifier, temporal, bounds), ..formula.clone() })
}

fn operator_lost_at(judge: &Evaluator, term: TermId, slice: usize, path: &Path) -> Result<Option<usize>> {
    let (terms, fair) = (&judge.plan.terms, judge.fair(slice)?);
    let until = if let Term::Or(parts) = &terms[term] { parts[0] } else { term };
    // The operand that meets the operator for good, and at which steps it does.
    let (goal, steps) = match terms[until] {
        Term::Next(goal) => (Some(goal), 1..=1),
        Term::Until(_, goal) => (Some(goal), 0..=usize::MAX),
        Term::BoundedUntil(_, goal, bounds) => (Some(goal), bounds.low as usize..=bounds.high as usize),
        Term::BoundedRelease(release, _, bounds) => (Some(release), 0..=bounds.high as usize),
        _ => (None, 0..=usize::MAX),
    };
    let goal =
        goal.map_or(Ok(judge.space().constant(false)), |goal| judge.states(goal, slice)?.and(&fair))?;
    let is_bounded = matches!(terms[term], Term::BoundedUntil(..) | Term::BoundedRelease(..));
    let (stages, mut is_met) = (is_bounded.then(|| judge.stages(term, slice)).transpose()?, false);
    for state in 0..path.states.len() {
        let hopeful = match (&stages, &terms[term]) {
            _ if is_met => fair.clone(),
            (Some(stages), _) => stages.at(state as u32).clone(),
            (None, Term::Next(_)) if state == 1 => goal.clone(),
            (None, _) => judge.states(term, slice)?,
        };
        let here = judge.states_like(path, state)?;
        if !here.intersects(&hopeful)? {
            return Ok(Some(state));
        }
        is_met |= state == *steps.end() || steps.contains(&state) && here.intersects(&goal)?;
    }
    Ok(None)
}
