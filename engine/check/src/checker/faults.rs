//! Undefined values.

use super::Checker;
use crate::encode::{Encoder, Moment};
use crate::plan::{Site, Suspect};
use crate::system::System;
use crate::trace::{Effort, Path, Trail, with_derived};
use std::rc::Rc;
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
        // The initial states are known, so a fault there needs none of the model's steps.
        let at_once = self.flags(&self.possible_faults(|site| matches!(site, Site::Init | Site::Invar))?)?;
        if let Some(state) = self.initial_state_in(&at_once.initial.or(&at_once.states)?)? {
            let (fault, path) = self.fault_at_end(Path { states: vec![state], ..Path::default() });
            return Ok(Faults::Reached(fault, path));
        }
        if let Some(reached) = self.focus_arithmetic()? {
            return Ok(reached);
        }
        let possible = self.possible_faults(|_| true)?;
        if let Some((fault, path)) = self.reached_fault(&possible, None)? {
            return Ok(Faults::Reached(fault, path));
        }
        let unreachable =
            possible.iter().filter_map(|(suspect, undefined)| self.sample(suspect, undefined).transpose());
        Ok(Faults::Unreachable(unreachable.collect::<Result<_>>()?))
    }

    /// Searches the given system, or else one that holds what the faults read.
    pub(super) fn reached_fault(
        &mut self,
        possible: &[(Suspect, Bdd)],
        system: Option<Rc<System>>,
    ) -> Result<Option<(Fault, Box<Path>)>> {
        let flags = self.flags(possible)?;
        if flags.states.is_false() && flags.steps.is_false() {
            return Ok(None);
        }
        let reads = self.plan.exprs.support(possible.iter().map(|(suspect, _)| suspect.undefined));
        let system = system.map_or_else(|| self.system(&reads), Ok)?;
        let flagged = system.whole.relation.meeting(&self.space, std::slice::from_ref(&flags.steps), &[])?;
        let sources = system.sources(&flagged)?;
        if !system.reaches(&system.whole, &flags.states.or(&sources)?)? {
            return Ok(None);
        }
        let path =
            self.trace(&system, |checker, guide| checker.path_to_fault(&guide, &system, &flags, &sources))?;
        Ok(Some(self.fault_at_end(path)))
    }

    /// The suspects that are undefined for some values of the variables, and for which.
    pub(super) fn possible_faults(&self, applies: fn(Site) -> bool) -> Result<Vec<(Suspect, Bdd)>> {
        let (space, mut encoder) = (&self.space, Encoder::new(&self.space, &self.plan.exprs));
        let mut possible = Vec::new();
        for &suspect in self.plan.suspects.iter().filter(|suspect| applies(suspect.site)) {
            let undefined = space.within_own_focus(
                &encoder.boolean(suspect.undefined)?,
                &self.plan.exprs,
                suspect.undefined,
            )?;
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
        let everywhere = space.constant(true);
        assert!(trail.walk(relation, &everywhere, &flags.states.or(sources)?)?, "it was reached");
        if !trail.state_is_in(trail.end(), &flags.states) {
            trail.step(&relation.meeting(space, std::slice::from_ref(&flags.steps), &[])?, &everywhere)?;
        }
        trail.finish(&self.plan)
    }

    fn fault_at_end(&self, mut path: Path) -> (Fault, Box<Path>) {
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
        (fault.expect("the path ends in a fault"), Box::new(path))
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
