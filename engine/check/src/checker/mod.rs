//! The questions that a model can be asked.

mod answer;
mod clash;
mod dead_ends;
mod evidence;
mod faults;
mod focus;

pub use answer::{Answer, Caveat};
pub use evidence::{Evidence, Support};
pub use faults::{Fault, Faults};

use crate::encode::{Activity, Space};
use crate::plan::{Cone, Plan};
use crate::system::{System, initial_states};
use crate::temporal::{Evaluator, Tableau};
use crate::trace::{Path, with_derived};
use dead_ends::DeadEnds;
use num_bigint::BigUint;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium_dd::{Bdd, Limits, Manager, Result, Stop};
use tertium_model::{Exprs, Model, Paths, Value, VarId};

/// The systems of this many cones are kept for later questions.
const KEPT_SYSTEMS: usize = 6;
/// A system whose reachable states take no more nodes than this is cheaper to share than to slice.
const LIGHT_SYSTEM: usize = 4000;
/// A product or quotient whose operands have fewer values between them always has a small diagram.
const COSTLY_OPERANDS: u64 = 1 << 11;
/// The least work that a trace through every variable may take, before one through the cone will do.
const FULL_TRACE_EFFORT: u64 = 3_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub memory_bytes: u64,
    /// Whether [`Checker::count_reachable`] will be called, so that other questions can share its work.
    pub will_count: bool,
    /// See [`Limits::shrink`].
    pub shrink: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub phase: &'static str,
    pub iteration: u32,
    pub nodes: usize,
}

/// Ask for [`Checker::faults`] first: no other answer means anything if the model reaches one.
pub struct Checker {
    plan: Rc<Plan>,
    space: Rc<Space>,
    init: Bdd,
    /// The cone that serves every question.
    widest: Cone,
    /// The most recently used is last.
    systems: Vec<Rc<System>>,
    evaluators: Vec<Rc<Evaluator>>,
    tableaux: Vec<Rc<Tableau>>,
    dead_ends: Option<DeadEnds>,
    /// Why no path counts, once that is known to be so.
    emptiness: Option<Caveat>,
}

impl Checker {
    /// `monitor` is called about once a millisecond, and may stop the work.
    pub fn new(
        model: Model,
        options: Options,
        mut monitor: impl FnMut(Progress) -> ControlFlow<()> + 'static,
    ) -> Result<Checker> {
        let activity = Rc::new(Activity::default());
        activity.enter("encoding the model");
        let watched = activity.clone();
        let report = move |nodes| {
            monitor(Progress { phase: watched.phase.get(), iteration: watched.iteration.get(), nodes })
        };
        let manager = Manager::new(
            Limits { shrink: options.shrink, ..Limits::for_bytes(options.memory_bytes) },
            Box::new(report),
        );
        let plan = Rc::new(Plan::new(model, manager.threshold(COSTLY_OPERANDS)));
        let space = Rc::new(Space::new(manager, &plan, activity, options.memory_bytes)?);
        let read = plan.goals.iter().flat_map(|(_, reads)| reads.iter().copied());
        let counted = plan.exprs.var_ids().filter(|_| options.will_count);
        Ok(Checker {
            init: initial_states(&space, &plan)?,
            widest: plan.dependencies.cone(read.chain(counted)),
            systems: Vec::new(),
            evaluators: Vec::new(),
            tableaux: Vec::new(),
            dead_ends: None,
            emptiness: None,
            plan,
            space,
        })
    }

    /// Extends those of the model, and holds the hazards that faults name.
    pub fn exprs(&self) -> &Exprs {
        &self.plan.exprs
    }

    pub fn count_reachable(&mut self) -> Result<BigUint> {
        let system = self.whole_system()?;
        Ok(system.reachable()?.count(&system.state_bits))
    }

    /// After running out of memory, gives the next question the same start as the first.
    pub fn recover(&mut self) -> Result<()> {
        self.forget();
        self.space.manager.start_afresh()
    }

    /// Frees all that is kept only to save time.
    fn forget(&mut self) {
        self.evaluators.clear();
        self.systems.clear();
    }

    fn initial_state_in(&self, set: &Bdd) -> Result<Option<Vec<Value>>> {
        let Some(bits) = self.init.and(set)?.pick(|_| false) else { return Ok(None) };
        let mut point = vec![false; self.space.manager.var_count()];
        bits.into_iter().for_each(|(bit, value)| point[bit.var().index()] = value);
        Ok(Some(with_derived(&self.plan, self.space.decode(&point))))
    }

    fn whole_system(&mut self) -> Result<Rc<System>> {
        self.system(&Vec::from_iter(self.plan.exprs.var_ids()))
    }

    /// A system whose cone holds `roots`. One that is only a little larger than needed is shared.
    fn system(&mut self, roots: &[VarId]) -> Result<Rc<System>> {
        let needed = self.plan.dependencies.cone(roots.iter().copied());
        let bits = |cone: &Cone| self.space.state_bits(cone.vars()).len();
        let is_close = |cone: &Cone, slack: f64| {
            cone.includes(&needed) && bits(cone) as f64 <= bits(&needed) as f64 * slack
        };
        let serves = |system: &Rc<System>| {
            let is_light = || system.known_reachable().is_some_and(|states| states.size() <= LIGHT_SYSTEM);
            is_close(&system.cone, 1.25) || is_close(&system.cone, 3.0) && is_light()
        };
        let system = match self.systems.iter().rposition(serves) {
            Some(at) => self.systems.remove(at),
            None => {
                let cone = if is_close(&self.widest, 1.6) { self.widest.clone() } else { needed };
                Rc::new(System::new(self.space.clone(), &self.plan, cone, &self.init)?)
            }
        };
        if self.systems.len() == KEPT_SYSTEMS {
            let oldest = self.systems.remove(0);
            self.evaluators.retain(|evaluator| !Rc::ptr_eq(&evaluator.system, &oldest));
        }
        self.systems.push(system.clone());
        for larger in self.systems.iter().filter(|larger| larger.cone.includes(&system.cone)) {
            system.learn_from(larger)?;
        }
        Ok(system)
    }

    fn evaluator(&mut self, system: Rc<System>, paths: Paths) -> Result<Rc<Evaluator>> {
        let serves =
            |evaluator: &&Rc<Evaluator>| Rc::ptr_eq(&evaluator.system, &system) && evaluator.paths == paths;
        if let Some(known) = self.evaluators.iter().find(serves) {
            return Ok(known.clone());
        }
        let dead_ends = self.dead_ends()?.all;
        self.evaluators.push(Rc::new(Evaluator::new(self.plan.clone(), system, paths, dead_ends)));
        Ok(self.evaluators[self.evaluators.len() - 1].clone())
    }

    /// Finds a path through all variables if that is affordable, and otherwise through those of `system`.
    fn trace(
        &mut self,
        system: &Rc<System>,
        mut find: impl FnMut(&mut Checker, Rc<System>) -> Result<Path>,
    ) -> Result<Path> {
        let is_whole = self.space.state_bits(self.plan.state_vars()).len() == system.state_bits.len();
        let manager = self.space.manager.clone();
        let effort =
            if is_whole { u64::MAX } else { manager.threshold(FULL_TRACE_EFFORT).max(manager.work() / 2) };
        match manager.within_budget(effort, || self.whole_system().and_then(|whole| find(self, whole))) {
            Ok(Some(path)) => Ok(path),
            Ok(None) => find(self, system.clone()),
            Err(Stop::Memory) if !is_whole => find(self, system.clone()),
            Err(stop) => Err(stop),
        }
    }
}
