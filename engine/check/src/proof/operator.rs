//! The rules for temporal operators. Each is read as an existential one, negated if it is universal. Paths
//! show how much that is worth at least, and one step to every successor shows that it is worth no more.

use super::prover::{Prover, part};
use super::{Basis, Extent, Fact, Place, Reason};
use crate::checker::{Support, add_support};
use crate::encode::Point;
use crate::plan::TermId;
use crate::system::Fan;
use crate::trace::{Explainer, Move, Path, with_derived, without_inputs};
use num_bigint::BigUint;
use tertium_algebra::Element;
use tertium_dd::Result;
use tertium_model::{Bounds, Connective, Paths, Quantifier, Temporal, Value};
use tertium_report::{Bound, Topic};

pub struct Operator {
    term: TermId,
    law: Law,
    is_universal: bool,
    /// The first of two operands, and the last of any.
    f: Option<Topic>,
    g: Option<Topic>,
    bounds: Option<Bounds>,
    elapsed: u32,
    heeds_fairness: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Law {
    /// `EX (g & fair)`
    Next,
    /// `g & fair | f & EX self`
    Until,
    /// `g & (f & fair | EX self)`
    Release,
}

impl Operator {
    /// Whether `g` counts this many steps on.
    fn is_due(&self, steps: usize) -> bool {
        self.bounds.is_none_or(|bounds| self.elapsed as usize + steps >= bounds.low as usize)
    }
}

impl Prover {
    pub(super) fn operator(&self, topic: Topic) -> Option<Operator> {
        let plain = |term, law| Operator {
            term,
            law,
            is_universal: false,
            f: None,
            g: None,
            bounds: None,
            elapsed: 0,
            heeds_fairness: false,
        };
        let (own, elapsed) = match topic {
            Topic::Part { part, elapsed } => (&self.outline.parts[part], elapsed),
            Topic::FairPath => return Some(plain(self.outline.fair_path, Law::Release)),
            Topic::Always => {
                return Some(Operator {
                    is_universal: true,
                    g: Some(part(0)),
                    ..plain(self.outline.violation?, Law::Until)
                });
            }
        };
        let Connective::Ctl(quantifier, temporal, bounds) = own.connective else { return None };
        let is_universal = quantifier == Quantifier::All;
        let law = match temporal {
            Temporal::Next => Law::Next,
            _ if matches!(temporal, Temporal::Globally | Temporal::Release) == is_universal => Law::Until,
            _ => Law::Release,
        };
        let (&g, before) = own.operands.split_last()?;
        let (f, g, heeds_fairness) =
            (before.first().copied().map(part), Some(part(g)), self.heeds_fairness());
        Some(Operator { is_universal, f, g, bounds, elapsed, heeds_fairness, ..plain(own.term?, law) })
    }

    /// From the user's value to the existential operator's, or back.
    fn existential(&self, operator: &Operator, value: Element) -> Element {
        if operator.is_universal { self.algebra().not(value) } else { value }
    }

    pub(super) fn temporal_reasons(
        &self,
        operator: &Operator,
        fact: &Fact,
        extent: Extent,
    ) -> Result<Vec<Reason>> {
        let (algebra, worth) = (self.algebra(), self.existential(operator, fact.value));
        let (by_paths, by_steps) = if operator.is_universal {
            (Bound::AtMost, Bound::AtLeast)
        } else {
            (Bound::AtLeast, Bound::AtMost)
        };
        let (point, mut supports) = (self.judge.space().encode(&fact.node.state), Vec::new());
        for slice in algebra.maximal_slices(worth) {
            let term = (operator.term, operator.elapsed);
            let path = Explainer::explain_operator(&self.judge, &self.guide, term, slice, point.clone())?;
            add_support(&mut supports, Support { path, bound: algebra.irreducibles()[slice] }, |a, b| {
                algebra.join(a, b)
            });
        }
        let mut reasons = Vec::new();
        for Support { path, bound } in supports {
            let (premises, more) = self.along(operator, &path, extent.path_states)?;
            let reason = Reason::new(by_paths, self.existential(operator, bound), Basis::Path, premises);
            reasons.push(Reason { path: Some(path), more, ..reason });
        }
        if worth != algebra.top() {
            let mut reason = Reason::new(by_steps, fact.value, Basis::Operands, Vec::new());
            if self.needs_successors(operator, fact, &mut reason)? {
                self.add_successors(operator, fact, point, extent.successors, &mut reason)?;
            }
            reasons.push(reason);
        }
        Ok(reasons)
    }

    /// The operands where a path needs them, and how many of those before its end are left out.
    fn along(&self, operator: &Operator, path: &Path, limit: usize) -> Result<(Vec<(Place, Fact)>, BigUint)> {
        let (end, is_finite) = (path.states.len() - 1, path.loop_start.is_none());
        let fact_at = |state: usize, topic| {
            self.sure_fact(topic, &without_inputs(&self.judge.plan, &path.states[state]))
        };
        let (held, last, span) = match operator.law {
            Law::Next => (None, operator.g, 0..0),
            Law::Until => (operator.f, operator.g, 0..end + usize::from(!is_finite)),
            Law::Release => (operator.g, operator.f, 0..end + 1),
        };
        let mut states =
            span.filter(|&state| held.is_some() && (operator.law == Law::Until || operator.is_due(state)));
        let mut premises = Vec::new();
        for (state, topic) in states.by_ref().take(limit).filter_map(|state| Some((state, held?))) {
            premises.push((Place::OnPath(state), fact_at(state, topic)?));
        }
        let ending = [last, operator.heeds_fairness.then_some(Topic::FairPath)];
        for topic in ending.into_iter().flatten().filter(|_| is_finite) {
            let fact = fact_at(end, topic)?;
            // A bounded release can also end by running out of steps.
            if topic == Topic::FairPath || self.existential(operator, fact.value) != self.algebra().bottom() {
                premises.push((Place::OnPath(end), fact));
            }
        }
        Ok((premises, states.count().into()))
    }

    /// Adds what the law needs of the state itself, and says whether that leaves the value open.
    fn needs_successors(&self, operator: &Operator, fact: &Fact, reason: &mut Reason) -> Result<bool> {
        let (algebra, state) = (self.algebra(), &fact.node.state);
        let fits = |value| algebra.at_most(value, self.existential(operator, fact.value));
        let fair = operator.heeds_fairness.then(|| self.sure_fact(Topic::FairPath, state)).transpose()?;
        if let Some(fair) = fair.clone().filter(|fair| fits(fair.value)) {
            (reason.basis, reason.premises) = (Basis::FairPaths, vec![(Place::Same, fair)]);
            return Ok(false);
        }
        // An operand of value top limits nothing, and is left out.
        let mut cite = |topic: Option<Topic>, absent: Element| -> Result<Element> {
            let Some(topic) = topic else { return Ok(absent) };
            let operand = self.sure_fact(topic, state)?;
            let worth = self.existential(operator, operand.value);
            reason.premises.extend((worth != algebra.top()).then_some((Place::Same, operand)));
            Ok(worth)
        };
        let (top, bottom) = (algebra.top(), algebra.bottom());
        let goal = operator.g.filter(|_| operator.is_due(0));
        let is_last = operator.bounds.is_some_and(|bounds| operator.elapsed == bounds.high);
        // What stopping here is worth before fairness, and whether going on is of no use.
        let (stopping, is_settled) = match operator.law {
            Law::Next => (bottom, false),
            _ if is_last => (cite(goal, bottom)?, true),
            Law::Until => (cite(goal, bottom)?, fits(cite(operator.f, top)?)),
            Law::Release => match cite(goal, top)? {
                held if fits(held) => (held, true),
                held => (algebra.meet(held, cite(operator.f, bottom)?), false),
            },
        };
        reason.premises.extend(fair.filter(|_| !fits(stopping)).map(|fair| (Place::Same, fair)));
        Ok(!is_settled)
    }

    fn add_successors(
        &self,
        operator: &Operator,
        fact: &Fact,
        point: Point,
        limit: usize,
        reason: &mut Reason,
    ) -> Result<()> {
        let (algebra, plan, system) = (self.algebra(), &self.judge.plan, &self.guide.system);
        let (space, fan) = (self.judge.space(), Fan::new(system, plan, point)?);
        let (inputs, mut seen) = (space.plain_set(&fan.inputs)?, space.constant(false));
        let mut steps: Vec<(Move, Vec<Value>)> = Vec::new();
        for spoke in fan.spokes()? {
            let with_inputs = fan.frame(&spoke)?.and(&spoke.set)?;
            let new = with_inputs.exists(&inputs)?.minus(&seen)?;
            for target in space.members(&new, &system.state_bits, Some(&fan.source), limit - steps.len())? {
                let step =
                    space.pick(&with_inputs.and(&space.cube(&system.state_bits, &target)?)?, Some(&target));
                let values = with_derived(plan, space.decode(&step.expect("the target has a step")));
                steps.push((
                    Move { action: Some(spoke.action), weight: fan.transition_weight(&target)? },
                    values,
                ));
            }
            seen = seen.or(&new)?;
        }
        let count = seen.count(&system.state_bits);
        reason.more = &count - steps.len();
        let stays =
            operator.law != Law::Next && fact.node.topic != Topic::Always && self.judge.paths == Paths::Stay;
        if seen.is_false() && stays {
            steps.push((Move { action: None, weight: algebra.top() }, fact.node.state.clone()));
        }
        reason.basis = Basis::Successors(count);
        let onward = match (operator.law, operator.g, fact.node.topic) {
            (Law::Next, Some(operand), _) => operand,
            (.., Topic::Part { part, elapsed }) if operator.bounds.is_some() => {
                Topic::Part { part, elapsed: elapsed + 1 }
            }
            (.., topic) => topic,
        };
        for (step, values) in steps {
            let there = self.sure_fact(onward, &without_inputs(plan, &values))?;
            let worth = algebra.meet(step.weight, self.existential(operator, there.value));
            let needs_fairness = !algebra.at_most(worth, self.existential(operator, fact.value));
            let fair =
                needs_fairness.then(|| self.sure_fact(Topic::FairPath, &there.node.state)).transpose()?;
            let facts = [there].into_iter().chain(fair);
            reason.premises.extend(facts.map(|fact| (Place::Successor(step, values.clone()), fact)));
        }
        Ok(())
    }
}
