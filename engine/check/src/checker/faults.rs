//! Undefined values.

use super::Checker;
use crate::encode::{Encoder, Moment};
use crate::plan::{Site, Suspect};
use crate::system::System;
use crate::trace::{Effort, Path, Trail, with_derived};
use tertium_dd::{Bdd, Result};
use tertium_model::{ActionId, HazardId, HazardKind, Valuation, Value};

/// A hazard, and a state and step in which it strikes.
#[derive(Clone, Debug)]
pub struct Fault {
    pub hazard: HazardId,
    pub action: Option<ActionId>,
    current: Vec<Value>,
    next: Vec<Value>,
}

impl Fault {
    pub fn valuation(&self) -> Valuation<'_> {
        Valuation { current: &self.current, next: &self.next, action: self.action }
    }
}

pub enum Faults {
    /// The nearest one, with a path to the state in which it strikes. Later ones may be its consequences.
    Reached(Fault, Box<Path>),
    /// Those that the variables' types allow, one for each expression.
    Unreachable(Vec<Fault>),
}

/// The states and steps that are flagged.
struct Flags {
    initial: Bdd,
    states: Bdd,
    steps: Bdd,
}

impl Checker {
    pub fn faults(&mut self) -> Result<Faults> {
        self.space.activity.enter("looking for undefined values");
        let possible = self.possible_faults()?;
        let reads = self.plan.exprs.support(possible.iter().map(|(suspect, _)| suspect.undefined));
        let flags = self.flags(&possible)?;
        let is_initial = self.init.intersects(&flags.initial.or(&flags.states)?)?;
        if is_initial || !flags.states.is_false() || !flags.steps.is_false() {
            let system = self.system(&reads)?;
            let flagged =
                system.whole.relation.meeting(&self.space, std::slice::from_ref(&flags.steps), &[])?;
            let sources = flagged.sources(&system.care())?;
            if is_initial || system.reaches(&system.whole, &flags.states.or(&sources)?)? {
                let path = self.trace(&system, |checker, guide| {
                    checker.path_to_fault(&guide, &system, &flags, &sources)
                })?;
                return Ok(self.fault_at_end(path));
            }
        }
        let unreachable =
            possible.iter().filter_map(|(suspect, undefined)| self.sample(suspect, undefined).transpose());
        Ok(Faults::Unreachable(unreachable.collect::<Result<_>>()?))
    }

    /// The suspects that are undefined for some values of the variables, and for which.
    fn possible_faults(&self) -> Result<Vec<(Suspect, Bdd)>> {
        let (space, mut encoder) = (&self.space, Encoder::new(&self.space, &self.plan.exprs));
        let mut possible = Vec::new();
        for &suspect in &self.plan.suspects {
            let undefined = encoder.boolean(suspect.undefined)?;
            if !space.with_valid_codes(&undefined)?.is_false() {
                possible.push((suspect, undefined));
            }
        }
        Ok(possible)
    }

    fn flags(&self, possible: &[(Suspect, Bdd)]) -> Result<Flags> {
        let (mut initial, mut states, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for (suspect, undefined) in possible {
            match suspect.site {
                Site::Init => initial.push(undefined.clone()),
                Site::Invar | Site::State => states.push(undefined.clone()),
                Site::Step(None) => steps.push(undefined.clone()),
                Site::Step(action) => steps.push(undefined.and(&self.space.running(action)?)?),
            }
        }
        let any = |flags| self.space.manager.any(flags);
        Ok(Flags { initial: any(initial)?, states: any(states)?, steps: any(steps)? })
    }

    /// It ends in a flagged state, or else with a flagged step.
    fn path_to_fault(&self, guide: &System, system: &System, flags: &Flags, sources: &Bdd) -> Result<Path> {
        let (space, relation) = (&self.space, &guide.whole.relation);
        let mut trail = Trail::new(guide, &[], &system.care(), Effort::SAFETY)?;
        let at_once = flags.initial.or(&flags.states)?;
        if guide.init.intersects(&at_once)? {
            trail.narrow(&at_once)?;
            return trail.finish(&self.plan);
        }
        let everywhere = space.constant(true);
        assert!(trail.walk(relation, &everywhere, &flags.states.or(sources)?)?, "it was reached");
        if !trail.state_is_in(trail.end(), &flags.states) {
            trail.step(&relation.meeting(space, std::slice::from_ref(&flags.steps), &[])?, &everywhere)?;
        }
        trail.finish(&self.plan)
    }

    fn fault_at_end(&self, mut path: Path) -> Faults {
        let last = path.states[path.states.len() - 1].clone();
        let on_last_step = path.moves.last().and_then(|&crate::Move { action, .. }| {
            let current = &path.states[path.states.len() - 2];
            self.first_fault(current, &last, action, |site| {
                site == Site::Step(None) || site == Site::Step(action)
            })
        });
        if on_last_step.is_some() {
            path.states.pop();
            path.moves.pop();
        }
        let is_on_state =
            |site| matches!(site, Site::Invar | Site::State) || site == Site::Init && path.moves.is_empty();
        let fault = on_last_step.or_else(|| self.first_fault(&last, &last, None, is_on_state));
        Faults::Reached(fault.expect("the path ends in a fault"), Box::new(path))
    }

    fn first_fault(
        &self,
        current: &[Value],
        next: &[Value],
        action: Option<ActionId>,
        applies: impl Fn(Site) -> bool,
    ) -> Option<Fault> {
        let suspects =
            self.plan.suspects.iter().filter(|suspect| applies(suspect.site)).map(|suspect| suspect.expr);
        let values =
            self.plan.exprs.evaluate_all(Vec::from_iter(suspects), Valuation { current, next, action });
        let hazard = values.into_iter().find_map(Result::err)?;
        Some(Fault { hazard, action, current: current.to_vec(), next: next.to_vec() })
    }

    /// One case of a fault that is never reached, unless NuSMV too would excuse it: there the invariants
    /// hide any fault of their own or of a plain assignment, except a value out of range.
    fn sample(&self, suspect: &Suspect, undefined: &Bdd) -> Result<Option<Fault>> {
        let fault = self.fault_among(suspect, undefined)?;
        let is_range = |fault: &Fault| {
            matches!(self.plan.exprs.hazard(fault.hazard).kind, HazardKind::OutOfRange { .. })
        };
        if suspect.site != Site::Invar || fault.as_ref().is_some_and(is_range) {
            return Ok(fault);
        }
        let mut encoder = Encoder::new(&self.space, &self.plan.exprs);
        let mut constraints = self.plan.invar.iter().filter(|conjunct| conjunct.owner.is_none());
        let allowed = constraints
            .try_fold(undefined.clone(), |all, conjunct| all.and(&encoder.boolean(conjunct.expr)?))?;
        self.fault_among(suspect, &allowed)
    }

    fn fault_among(&self, suspect: &Suspect, cases: &Bdd) -> Result<Option<Fault>> {
        let Some(bits) = self.space.with_valid_codes(cases)?.pick(|_| false) else { return Ok(None) };
        let mut moments = [Moment::Now, Moment::Next].map(|_| vec![false; self.space.manager.var_count()]);
        bits.into_iter()
            .for_each(|(bit, value)| moments[usize::from(bit.is_primed())][bit.var().index()] = value);
        let action = self.space.decode_action(&moments[0]);
        let [current, next] = moments.map(|bits| with_derived(&self.plan, self.space.decode(&bits)));
        let outcome =
            self.plan.exprs.evaluate(suspect.expr, Valuation { current: &current, next: &next, action });
        Ok(outcome.err().map(|hazard| Fault { hazard, action: None, current, next }))
    }
}
