//! A model as a tester sees it: operations to apply, and the states that they may lead to.

use crate::describe::Describer;
use crate::loaded::{self, DEFAULT_MEMORY_MB};
use crate::{Explorer, Host};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow::{self, Break};
use std::rc::Rc;
use tertium_audit::{Exceeded, Limits, Stepper, Successor};
use tertium_check::Move;
use tertium_model::{Action, ActionId, ExprId, Exprs, Model, Paths, Value, VarId};
use tertium_report::{Limit, Progress, Report, Request, State, Step};

/// What the only action of a model is called, if it has no name.
pub const UNNAMED: &str = "step";

pub struct Machine {
    pub stepper: Stepper,
    pub describer: Describer,
    pub operations: Vec<Operation>,
    /// What the host is told is going on.
    pub progress: Rc<RefCell<Progress>>,
    pub host: Rc<dyn Host>,
}

/// The actions that have one name. Which of them runs is the program's choice.
pub struct Operation {
    pub name: String,
    pub actions: Vec<ActionId>,
    /// Where it has a step that a bound on the model's states leaves out.
    #[cfg_attr(not(feature = "testing"), expect(dead_code))]
    pub cuts: Vec<ExprId>,
}

/// What a tester chooses for a step.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stimulus {
    pub operation: usize,
    pub inputs: Vec<Value>,
}

/// Why the model cannot be run any further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Limit(Limit),
    /// A search used up the work that it was allowed.
    TooHard,
    /// The model reaches an undefined value.
    Undefined,
}

impl From<Exceeded> for Halt {
    fn from(exceeded: Exceeded) -> Halt {
        match exceeded {
            Exceeded::Time => Halt::Limit(Limit::Time),
            Exceeded::Memory | Exceeded::States => Halt::Limit(Limit::Memory),
            Exceeded::Work => Halt::TooHard,
        }
    }
}

impl Machine {
    /// The report has the warnings, or else says why there is no machine.
    pub fn open(request: &Request, host: Rc<dyn Host>) -> (Report, Option<Machine>) {
        let (report, read) = loaded::read(&bare(request), &*host);
        let Some((describer, model)) = read else { return (report, None) };
        let progress = Rc::new(RefCell::new(Progress::default()));
        let (told, news) = (host.clone(), progress.clone());
        let bytes = u64::from(request.memory_limit_mb.unwrap_or(DEFAULT_MEMORY_MB)) << 19;
        let limits = Limits { states: i32::MAX as usize, bytes, ..Limits::default() };
        let operations = operations(&model);
        let stepper = Stepper::new(model, limits, Rc::new(move |_| told.progress(&news.borrow())));
        (report, Some(Machine { stepper, describer, operations, progress, host }))
    }

    pub fn exprs(&self) -> &Exprs {
        &self.stepper.model().exprs
    }

    pub fn announce(&self, phase: String) -> Result<(), Halt> {
        self.progress.borrow_mut().phase = phase;
        self.check_time()
    }

    pub fn check_time(&self) -> Result<(), Halt> {
        self.host.progress(&self.progress.borrow()).continue_value().ok_or(Halt::Limit(Limit::Time))
    }

    pub fn each_initial(
        &self,
        given: &[(VarId, Value)],
        visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let mut outcome = Ok(());
        self.stepper.each_initial(given, &mut |state, is_undefined| {
            if is_undefined {
                outcome = Err(Halt::Undefined);
                return Break(());
            }
            visit(state)
        })?;
        outcome
    }

    /// Visits the steps of an operation whose inputs and target have the `given` values.
    pub fn each_successor(
        &self,
        state: usize,
        operation: usize,
        given: &[(VarId, Value)],
        visit: &mut dyn FnMut(Successor) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Halt> {
        let is_undefined = Cell::new(false);
        let mut visit = |step: Successor| {
            is_undefined.set(step.is_undefined);
            if step.is_undefined { Break(()) } else { visit(step) }
        };
        for &action in &self.operations[operation].actions {
            if self.stepper.each_successor(state, action, given, &mut visit)?.is_break() {
                return if is_undefined.get() { Err(Halt::Undefined) } else { Ok(Break(())) };
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn inputs_of(&self, stimulus: &Stimulus) -> Vec<(VarId, Value)> {
        self.stepper.inputs().iter().copied().zip(stimulus.inputs.iter().copied()).collect()
    }

    pub fn show_state(&self, state: usize) -> State {
        self.describer.state(self.exprs(), &self.stepper.valuation(state), &[])
    }

    pub fn show_step(&self, stimulus: &Stimulus, step: Move) -> Step {
        let mut values = vec![Value::Bool(false); self.exprs().variables().len()];
        self.inputs_of(stimulus).into_iter().for_each(|(var, value)| values[var.index()] = value);
        let rule = Some(self.operations[stimulus.operation].name.clone());
        Step { rule, ..self.describer.step(self.exprs(), step, &values, &[]) }
    }

    /// A report on a model that reaches an undefined value. The checker finds the shortest way there.
    pub fn explain_undefined(&self, request: &Request) -> Report {
        Explorer::open(&bare(request), self.host.clone()).map_or_else(|it| *it, |it| it.outline().clone())
    }
}

/// Without properties, a TLA+ model has no stuttering step either.
fn bare(request: &Request) -> Request {
    Request { properties: Vec::new(), skip_model_properties: true, ..request.clone() }
}

fn operations(model: &Model) -> Vec<Operation> {
    // The turn of an SMV `main` that only holds processes is nothing that a program does.
    let is_idle = |action: &Action| {
        model.paths == Paths::Dropped && action.name.as_deref() == Some("main") && action.changes.is_empty()
    };
    let (mut operations, mut places) = (Vec::new(), FxHashMap::default());
    for (id, action) in model.action_ids().zip(&model.actions).filter(|(_, action)| !is_idle(action)) {
        let name = action.name.as_deref().unwrap_or(UNNAMED);
        let place = *places.entry(name).or_insert(operations.len());
        if place == operations.len() {
            let cuts = model.cut_steps.iter().filter(|(own, _)| own == name).map(|&(_, expr)| expr).collect();
            operations.push(Operation { name: name.into(), actions: Vec::new(), cuts });
        }
        operations[place].actions.push(id);
    }
    operations
}
