//! The questions that a model can be asked.

mod answer;
mod clash;
mod dead_ends;
mod evidence;
mod faults;
mod focus;
mod negation;

pub(crate) use answer::has_fair_path;
pub use answer::{Answer, Caveat};
pub use evidence::{Evidence, Support, add_support};
pub use faults::{Fault, Faults};
pub use negation::Negation;

use crate::encode::{Activity, Point, Space};
use crate::plan::{Cone, Plan};
use crate::proof::Outline;
use crate::system::{System, initial_states};
use crate::temporal::{Evaluator, Tableau, Workings};
use crate::trace::{Path, with_derived};
use dead_ends::DeadEnds;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium_dd::{Bdd, Limits, Manager, Result, Stop, Var};
use tertium_model::{Exprs, Model, Paths, Rule, Value, VarId};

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
    pub(crate) plan: Rc<Plan>,
    pub(crate) space: Rc<Space>,
    pub(crate) init: Bdd,
    /// The cone that serves every question.
    widest: Cone,
    /// The most recently used is last.
    systems: Vec<Rc<System>>,
    evaluators: Vec<Rc<Workings>>,
    tableaux: Vec<Rc<Tableau>>,
    dead_ends: Option<DeadEnds>,
    /// Why no path counts, once that is known to be so.
    emptiness: Option<Caveat>,
    /// The bits that queries use, from top to bottom.
    pub(crate) parameters: Vec<Var>,
    /// For some properties, the terms that their proofs need.
    pub(crate) outlines: FxHashMap<usize, Rc<Outline>>,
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
            parameters: Vec::new(),
            outlines: FxHashMap::default(),
            plan,
            space,
        })
    }

    /// Extends those of the model, and holds the hazards that faults name.
    pub fn exprs(&self) -> &Exprs {
        &self.plan.exprs
    }

    pub fn rules(&self) -> &[Rule] {
        &self.plan.rules
    }

    pub(crate) fn plan_mut(&mut self) -> &mut Plan {
        Rc::get_mut(&mut self.plan).expect("no evaluator outlives its question")
    }

    pub fn count_reachable(&mut self) -> Result<BigUint> {
        let system = self.whole_system()?;
        Ok(system.reachable()?.count(&system.state_bits))
    }

    /// `None` if the job takes more work than that.
    pub fn within_effort<T>(
        &mut self,
        effort: u64,
        job: impl FnOnce(&mut Checker) -> Result<T>,
    ) -> Result<Option<T>> {
        self.space.manager.clone().within_budget(effort, || job(self))
    }

    /// About how much memory its diagrams have taken.
    pub fn bytes(&self) -> u64 {
        self.space.manager.bytes()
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
        Ok(self.space.pick(&self.init.and(set)?, None).map(|point| self.values_of(&point)))
    }

    pub(crate) fn values_of(&self, point: &Point) -> Vec<Value> {
        with_derived(&self.plan, self.space.decode(point))
    }

    pub(crate) fn whole_system(&mut self) -> Result<Rc<System>> {
        self.system(&Vec::from_iter(self.plan.exprs.var_ids()))
    }

    /// A system whose cone holds `roots`. One that is only a little larger than needed is shared.
    pub(crate) fn system(&mut self, roots: &[VarId]) -> Result<Rc<System>> {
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

    pub(crate) fn evaluator(&mut self, system: Rc<System>, paths: Paths) -> Result<Evaluator> {
        let serves = |known: &Rc<Workings>| Rc::ptr_eq(&known.system, &system) && known.paths == paths;
        let at = self.evaluators.iter().position(serves);
        if at.is_none() {
            let dead_ends = self.dead_ends()?.all;
            self.evaluators.push(Rc::new(Workings::new(system, paths, dead_ends)));
        }
        let workings = self.evaluators[at.unwrap_or(self.evaluators.len() - 1)].clone();
        Ok(Evaluator { plan: self.plan.clone(), workings })
    }

    /// For the model's own paths, in a cone that holds `roots`.
    pub(crate) fn judge(&mut self, roots: &[VarId]) -> Result<Evaluator> {
        let system = self.system(roots)?;
        self.evaluator(system, self.plan.paths)
    }

    pub(crate) fn judge_of(&mut self, property: usize) -> Result<Evaluator> {
        self.judge(&self.plan.goals[property].1.clone())
    }

    /// Lets go of what only the last property needed.
    pub(crate) fn finish_property(&self) {
        self.evaluators.iter().for_each(|workings| workings.finish_property());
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
