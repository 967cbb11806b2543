//! Names the constraints that leave a model without any path.

use super::{Caveat, Checker};
use crate::encode::Encoder;
use crate::temporal::{Arena, Constraints, Evaluator};
use tertium_dd::Result;
use tertium_source::Span;

impl Checker {
    /// There is no initial state, or else none that starts a fair path of the evaluator.
    pub(crate) fn why_no_path(&mut self, evaluator: Option<&Evaluator>) -> Result<Caveat> {
        if let Some(known) = &self.emptiness {
            return Ok(known.clone());
        }
        let caveat = match evaluator.filter(|_| !self.init.is_false()) {
            Some(evaluator) => Caveat::NoFairPath(self.clashing_fairness(evaluator)?),
            None => Caveat::NoInitialState(self.clashing_initial()?),
        };
        Ok(self.emptiness.insert(caveat).clone())
    }

    fn clashing_initial(&self) -> Result<Vec<Span>> {
        let (space, mut encoder) = (&self.space, Encoder::in_full(&self.space, &self.plan.exprs));
        let conjuncts: Vec<_> = self.plan.init.iter().chain(&self.plan.invar).collect();
        let encoded =
            conjuncts.iter().map(|conjunct| encoder.boolean(conjunct.expr)).collect::<Result<Vec<_>>>()?;
        least_clash(conjuncts.iter().map(|conjunct| conjunct.span).collect(), |chosen| {
            let all = chosen.iter().try_fold(space.constant(true), |all, &at| all.and(&encoded[at]))?;
            Ok(space.with_valid_codes(&all)?.is_false())
        })
    }

    fn clashing_fairness(&self, evaluator: &Evaluator) -> Result<Vec<Span>> {
        let (space, system, justice) = (&self.space, &evaluator.system, &self.plan.justice);
        let pairs = self.plan.compassion.iter().map(|[trigger, response]| trigger.span.to(response.span));
        least_clash(justice.iter().map(|condition| condition.span).chain(pairs).collect(), |chosen| {
            for slice in space.slices() {
                let (all, mut some) = (evaluator.constraints(slice, &[])?, Constraints::default());
                for &at in chosen {
                    match at.checked_sub(justice.len()) {
                        None => some.justice.push(all.justice[at].clone()),
                        Some(pair) => some.compassion.push(all.compassion[pair].clone()),
                    }
                }
                let arena = Arena::new(space, evaluator.path_relation(slice)?, some)?;
                if arena.fair_paths(space, &system.care())?.0.intersects(&system.init)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}

/// A set of constraints that clash, from which none can be dropped. All of them together do.
fn least_clash(spans: Vec<Span>, mut clashes: impl FnMut(&[usize]) -> Result<bool>) -> Result<Vec<Span>> {
    let (mut needed, mut candidates) = (Vec::new(), spans.len());
    while candidates > 0 && !clashes(&needed)? {
        // The last member of the shortest run that completes the clash is needed.
        let (mut too_few, mut enough) = (0, candidates);
        while too_few + 1 < enough {
            let count = too_few.midpoint(enough);
            let clash = clashes(&Vec::from_iter(needed.iter().copied().chain(0..count)))?;
            (too_few, enough) = if clash { (too_few, count) } else { (count, enough) };
        }
        needed.push(too_few);
        candidates = too_few;
    }
    let mut culprits: Vec<Span> = needed.into_iter().map(|at| spans[at]).collect();
    culprits.sort_unstable();
    culprits.dedup();
    Ok(culprits)
}
