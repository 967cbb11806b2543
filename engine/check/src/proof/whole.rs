//! Why a property as a whole has its value.

use super::prover::{Prover, part};
use super::timeline::timeline;
use super::{Basis, Extent, Fact, Place, Proof, Reason};
use crate::checker::{Checker, Support};
use crate::encode::{Point, contains};
use crate::plan::Goal;
use crate::trace::{Path, without_inputs};
use tertium_algebra::Element;
use tertium_dd::{Bdd, Result};
use tertium_model::{Claim, Paths};
use tertium_report::{Bound, Topic};

/// With one initial state, a proof starts there if that takes no more work than this. Otherwise it has a first
/// level of its own, which can be shown at once.
const SHORTCUT_EFFORT: u64 = 400_000;

impl Checker {
    /// The property is an invariant, CTL or LTL, and has this value.
    pub fn prove_whole(&mut self, property: usize, value: Element, extent: Extent) -> Result<Proof> {
        let written = &self.plan.properties[property];
        let is_invariant = matches!(written.claim, Claim::Invariant(_));
        if written.on_steps || matches!(written.claim, Claim::Ltl(_)) {
            return Ok(Proof { node: None, value, reasons: self.timelines(property, value, extent)? });
        }
        let (space, prover) = (self.space.clone(), self.prover(property)?);
        let (algebra, bits) = (&space.algebra, &prover.guide.system.state_bits);
        let topic = if is_invariant { Topic::Always } else { part(0) };
        let count = self.init.count(bits);
        if let Some(only) = space.pick(&self.init, None).filter(|_| count == 1u8.into())
            && (!is_invariant || value == algebra.top())
            && let Ok([(_, fact)]) = <[_; 1]>::try_from(self.initial_premises(&prover, topic, &[only])?)
            && let Some(proof) =
                space.manager.within_budget(SHORTCUT_EFFORT, || prover.prove(fact, extent))?
        {
            return Ok(proof);
        }
        let mut reasons = match is_invariant {
            true => self.violation_reasons(&prover, property, value)?,
            false => Vec::from_iter(self.failing_initial_states(&prover, property, value)?),
        };
        if value != algebra.bottom() {
            let listed = space.members(&self.init, bits, None, extent.successors)?;
            let (premises, more) = (self.initial_premises(&prover, topic, &listed)?, &count - listed.len());
            reasons.push(Reason {
                more,
                ..Reason::new(Bound::AtLeast, value, Basis::AllInitialStates(count), premises)
            });
        }
        Ok(Proof { node: None, value, reasons })
    }

    /// In SMV an initial state counts only as far as a fair path starts there.
    fn initial_premises(
        &self,
        prover: &Prover,
        topic: Topic,
        points: &[Point],
    ) -> Result<Vec<(Place, Fact)>> {
        let mut facts = Vec::new();
        for state in points.iter().map(|point| self.values_of(point)) {
            facts.push(prover.sure_fact(topic, &state)?);
            if topic != Topic::Always && self.plan.paths == Paths::Dropped {
                let fair = prover.sure_fact(Topic::FairPath, &state)?;
                facts.extend((fair.value != self.space.algebra.top()).then_some(fair));
            }
        }
        Ok(facts.into_iter().map(|fact| (Place::Initial, fact)).collect())
    }

    fn failing_initial_states(
        &self,
        prover: &Prover,
        property: usize,
        value: Element,
    ) -> Result<Option<Reason>> {
        let (algebra, judge) = (&self.space.algebra, &prover.judge);
        let Goal::Ctl { negation, .. } = self.plan.goals[property].0 else {
            unreachable!("the rest have timelines")
        };
        let mut points: Vec<Point> = Vec::new();
        for slice in algebra.maximal_slices(algebra.not(value)) {
            // A lone state must be the one, which spares the fixpoint.
            let failing: Bdd = match judge.has_one_initial_state() {
                true => self.init.clone(),
                false => {
                    judge.states(negation, slice)?.and(&judge.counted_initial(slice)?)?.and(&self.init)?
                }
            };
            if !points.iter().any(|point| contains(&failing, point)) {
                points.extend(self.space.pick(&failing, None));
            }
        }
        let premises = self.initial_premises(prover, part(0), &points)?;
        Ok((!points.is_empty())
            .then(|| Reason::new(Bound::AtMost, value, Basis::SomeInitialStates, premises)))
    }

    fn violation_reasons(&mut self, prover: &Prover, property: usize, value: Element) -> Result<Vec<Reason>> {
        let mut reasons = Vec::new();
        for Support { path, bound } in self.whole_counterexamples(property, value)? {
            let end = path.states.len() - 1;
            let fact = prover.sure_fact(part(0), &without_inputs(&self.plan, &path.states[end]))?;
            let reason = Reason::new(Bound::AtMost, bound, Basis::Path, vec![(Place::OnPath(end), fact)]);
            reasons.push(Reason { path: Some(path), ..reason });
        }
        Ok(reasons)
    }

    /// They omit no variable, since a premise names a whole state and a timeline evaluates every atom.
    fn whole_counterexamples(&mut self, property: usize, value: Element) -> Result<Vec<Support>> {
        let (plan, whole) = (self.plan.clone(), self.whole_system()?);
        let (goal, reads) = &plan.goals[property];
        let system = self.system(reads)?;
        let supports = self.counterexamples(goal, &system, plan.paths, value)?;
        let is_whole = supports.iter().all(|support| support.path.omitted.is_empty());
        if is_whole { Ok(supports) } else { self.counterexamples(goal, &whole, plan.paths, value) }
    }

    fn timelines(&mut self, property: usize, value: Element, extent: Extent) -> Result<Vec<Reason>> {
        let outline = self.outline(property);
        let with_timeline = |checker: &Checker, reason: Reason, path: Path| {
            let (path, timeline) = timeline(&checker.space, &checker.plan.exprs, &outline, path)?;
            Ok(Reason { path: Some(path), timeline, ..reason })
        };
        let mut reasons = Vec::new();
        for Support { path, bound } in self.whole_counterexamples(property, value)? {
            reasons.push(with_timeline(
                self,
                Reason::new(Bound::AtMost, bound, Basis::Path, Vec::new()),
                path,
            )?);
        }
        if value != self.space.algebra.bottom() {
            let reason = Reason::new(Bound::AtLeast, value, Basis::AllPaths, Vec::new());
            let wants_example = reasons.is_empty() && extent.successors > 0;
            let example = if wants_example { self.interesting_path(property, value)? } else { None };
            reasons.push(match example.filter(|(path, _)| path.omitted.is_empty()) {
                Some((path, _)) => with_timeline(self, reason, path)?,
                None => reason,
            });
        }
        Ok(reasons)
    }
}
