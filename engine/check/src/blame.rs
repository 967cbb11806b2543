//! The rules that a result rests on, and the point at which a failure is sealed.

use crate::checker::Checker;
use crate::encode::Encoder;
use crate::plan::{Goal, Posed};
use crate::trace::Path;
use tertium_dd::{Bdd, Result};
use tertium_model::{Claim, Connective, Formula, Quantifier, RuleSite, Temporal};

/// Each lists the rules that every such path needs, unless there is no such path.
pub struct Blame {
    pub violating: Option<Vec<usize>>,
    pub satisfying: Option<Vec<usize>>,
}

impl Checker {
    /// The property is an invariant, CTL or LTL. Only `suspects` among the rules are looked at.
    pub fn blame(&mut self, property: usize, suspects: &[usize]) -> Result<Blame> {
        let [violating, satisfying] = [false, true].map(|satisfies| self.pose_absence(property, satisfies));
        let plan = self.plan_mut();
        let firings = plan.firings();
        let is_exact =
            |&rule: &usize| matches!(plan.rules[rule].site, RuleSite::Step(_)) && !plan.is_default_arm(rule);
        let suspects: Vec<usize> = suspects.iter().copied().filter(is_exact).collect();
        let mut reads = plan.exprs.support(suspects.iter().map(|&rule| firings[rule].fires));
        reads.extend(&violating.reads);

        let (judge, space) = (self.judge(&reads)?, self.space.clone());
        let mut encoder = Encoder::new(&space, &judge.plan.exprs);
        let mut steps_of = |rule: usize| {
            let runs = firings[rule]
                .action
                .map_or(Ok(space.constant(true)), |action| space.running(Some(action)))?;

            Ok((rule, encoder.boolean(firings[rule].fires)?.and(&runs)?))
        };
        let suspects: Vec<(usize, Bdd)> = suspects.into_iter().map(&mut steps_of).collect::<Result<_>>()?;
        let mut needed = |Posed { goal, .. }: &Posed| {
            let mut survives = |removed: &[(usize, Bdd)]| {
                let kept = space.manager.any(removed.iter().map(|(_, steps)| steps.clone()))?.not();
                let fewer = if kept.is_true() { judge.clone() } else { judge.meeting(&kept)? };
                Ok(self.value(goal, &fewer)? != space.algebra.top())
            };
            survives(&[])?.then(|| indispensable(&suspects, &mut survives)).transpose()
        };
        Ok(Blame { violating: needed(&violating)?, satisfying: needed(&satisfying)? })
    }

    /// A goal whose value is top unless some path satisfies the property, or else violates it.
    fn pose_absence(&mut self, property: usize, satisfies: bool) -> Posed {
        let plan = self.plan_mut();
        let claim = plan.properties[property].claim.clone();
        let wrap = |connective, formula: &Formula| Formula::new(connective, [formula.clone()], formula.span);
        let mut posed = match (&claim, satisfies) {
            (Claim::Ltl(formula), true) => plan.pose(property, &Claim::Ltl(wrap(Connective::Not, formula))),
            (Claim::Invariant(formula), true) => {
                let always = wrap(Connective::Ltl(Temporal::Globally, None), formula);
                plan.pose(property, &Claim::Ltl(wrap(Connective::Not, &always)))
            }
            _ => plan.pose(property, &claim),
        };
        if let Claim::Ctl(formula) = &claim {
            let negation = plan.pose_paths(formula, satisfies);
            posed.goal = Goal::Ctl { formula: plan.terms.not(negation), negation };
        }
        posed
    }

    /// The first state of a counterexample from which no path satisfies the property, whose value is bottom.
    pub fn unavoidable_from(&mut self, property: usize, path: &Path) -> Result<Option<usize>> {
        let formula = match self.plan.properties[property].claim.clone() {
            Claim::Ctl(formula) => return self.operator_lost_at(property, &formula, path),
            Claim::Ltl(formula) => formula,
            Claim::Invariant(formula) => {
                Formula::new(Connective::Ltl(Temporal::Globally, None), [formula.clone()], formula.span)
            }
            Claim::Compute { .. } | Claim::Psl => return Ok(None),
        };
        let roots = self.plan_mut().pose_satisfaction(&formula);
        let judge = self.judge(&self.plan.goals[property].1.clone())?;
        let mut latest = Some(0);
        for (slice, root) in roots.into_iter().enumerate() {
            let lost = self.tableau(root)?.last_chance(&judge, slice, path)?;
            latest = latest.zip(lost).map(|(a, b)| a.max(b));
        }
        Ok(latest.filter(|&state| state < path.states.len()))
    }

    fn operator_lost_at(
        &mut self,
        property: usize,
        mut formula: &Formula,
        path: &Path,
    ) -> Result<Option<usize>> {
        let mut holds = true;
        while formula.connective == Connective::Not {
            (formula, holds) = (&formula.operands[0], !holds);
        }
        let Connective::Ctl(_, temporal, bounds) = formula.connective else { return Ok(None) };
        let quantifier = if holds { Quantifier::Exists } else { Quantifier::All };
        let hope = Formula::new(
            Connective::Ctl(quantifier, temporal, bounds),
            formula.operands.clone(),
            formula.span,
        );
        let term = self.plan_mut().pose_operator(&hope);
        let judge = self.judge(&self.plan.goals[property].1.clone())?;
        let stages = |slice| bounds.map(|_| judge.stages(term, slice)).transpose();
        let stages = self.space.slices().map(stages).collect::<Result<Vec<_>>>()?;
        for state in 0..path.states.len() {
            let here = judge.states_like(path, state)?;
            let has_hope = self.space.value_of(|slice| match &stages[slice] {
                Some(stages) => here.intersects(stages.at(state as u32)),
                // One step on, the counterexample has decided `X`.
                None => Ok((temporal != Temporal::Next || state == 0)
                    && here.intersects(&judge.states(term, slice)?)?),
            })?;
            if has_hope == self.space.algebra.bottom() {
                return Ok(Some(state));
            }
        }
        Ok(None)
    }
}

/// The rules whose removal alone leaves no path. If a path survives without a whole group, none of the group
/// is needed, which spares most of the tests.
fn indispensable(
    suspects: &[(usize, Bdd)],
    survives: &mut impl FnMut(&[(usize, Bdd)]) -> Result<bool>,
) -> Result<Vec<usize>> {
    let (mut needed, mut groups) = (Vec::new(), vec![suspects]);
    while let Some(group) = groups.pop() {
        match group {
            _ if group.is_empty() || survives(group)? => {}
            [(rule, _)] => needed.push(*rule),
            _ => {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
        }
    }
    Ok(needed)
}
