//! The states that have been met so far, and the steps that leave any of them.

use super::frame::{self, BOTTOM, Frame, Outcome, Plain, plain};
use super::solve::{Attempt, Solver};
use super::store::Store;
use super::system::System;
use crate::budget::{Budget, Exceeded, Result};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::cell::{RefCell, RefMut};
use std::ops::ControlFlow::{self, Break, Continue};
use tertium_algebra::{Algebra, Element};
use tertium_model::{ActionId, ExprId, Model, Value, VarId};
use tertium_source::Span;

/// A step, as far as properties and conditions can tell it from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub target: u32,
    pub weight: Element,
    /// Whether this is the loop at a dead end.
    pub stays: bool,
    /// The number of its row in [`Space::labels`].
    pub label: u16,
}

impl Step {
    pub fn target(self) -> usize {
        self.target as usize
    }
}

/// Distinct lists of truth values, numbered.
pub type Rows = IndexSet<Vec<Element>, FxBuildHasher>;

/// Gets a step, the frame that has its values, and the places that are undefined on it.
pub type VisitStep<'a> = dyn FnMut(Step, &mut Frame, &[Span]) -> Result<ControlFlow<()>> + 'a;

pub struct Space {
    pub system: System,
    pub budget: Budget,
    /// The values that a step gives to the atoms that read it.
    pub labels: RefCell<Rows>,
    store: RefCell<Store>,
    frame: RefCell<Frame>,
    /// For each action, and then for staying at a dead end.
    solvers: Vec<Solver>,
}

impl Space {
    pub fn new(model: &Model, budget: Budget) -> Space {
        let system = System::new(model);
        let mut frame = Frame::new(&system.model.exprs);
        system.current.iter().chain(&system.next).for_each(|&leaf| frame.set(leaf, Outcome::open(leaf)));
        system.running.iter().for_each(|&leaf| frame.set(leaf, BOTTOM));
        let inputs = system.inputs_read(Vec::new());
        let solvers =
            model.action_ids().map(Some).chain([None]).map(|it| system.steps(it, &inputs)).collect();
        let store = Store::new(&model.exprs).into();
        Space { system, budget, labels: RefCell::default(), store, frame: frame.into(), solvers }
    }

    pub fn model(&self) -> &Model {
        &self.system.model
    }

    pub fn algebra(&self) -> &Algebra {
        self.model().algebra()
    }

    pub fn has_fairness(&self) -> bool {
        self.model().fairness_conditions().next().is_some()
    }

    pub fn states_met(&self) -> usize {
        self.store.borrow().len()
    }

    pub fn value(&self, state: usize, var: VarId) -> Value {
        self.model().exprs.variable(var).domain.value(self.algebra(), self.store.borrow().code(state, var))
    }

    /// Indexed by variable, with each input at its first value.
    pub fn valuation(&self, state: usize) -> Vec<Value> {
        self.model().exprs.var_ids().map(|var| self.value(state, var)).collect()
    }

    /// The number of the state that has these values, one for each variable and from its domain.
    pub fn number(&self, values: &[(VarId, Value)]) -> Result<usize> {
        let store = &mut self.store.borrow_mut();
        values.iter().for_each(|&(var, value)| self.write(store, var, plain(self.algebra(), value)));
        self.number_of_draft(store)
    }

    fn write(&self, store: &mut Store, var: VarId, value: Plain) {
        let code = frame::code(self.algebra(), &self.model().exprs.variable(var).domain, value);
        store.write(var, code.expect("only values of the domain are tried"));
    }

    fn number_of_draft(&self, store: &mut Store) -> Result<usize> {
        if let Some(state) = store.find_draft() {
            return Ok(state);
        }
        if store.len() >= self.budget.limits.states {
            return Err(Exceeded::States);
        }
        self.budget.held.set(self.budget.held.get() + store.bytes_per_state() as u64);
        self.budget.has_room(0, 0).map(|()| store.add_draft())
    }

    /// Puts the frame in a state, as far as these variables go.
    fn enter(&self, frame: &mut Frame, state: usize, vars: &[VarId]) {
        frame.reset(&self.model().exprs, true);
        frame.work += vars.len();
        for &var in vars {
            let value = Outcome::Known(plain(self.algebra(), self.value(state, var)));
            frame.set(self.system.current[var.index()], value);
            frame.set(self.system.next[var.index()], value);
        }
    }

    /// Evaluates an expression that reads no step in each of some states. It gives `None` where undefined.
    pub fn evaluator(&self, expr: ExprId) -> impl Fn(usize) -> Result<Option<Value>> {
        let exprs = &self.model().exprs;
        let read = exprs.support([expr]);
        move |state| {
            let frame = &mut *self.frame.borrow_mut();
            self.enter(frame, state, &read);
            let value = frame.outcome(exprs, expr).known();
            self.budget.spend(std::mem::take(&mut frame.work))?;
            Ok(value.map(|value| frame::typed(self.algebra(), value, exprs[expr].ty.is_logical())))
        }
    }

    pub fn truth_in(&self, state: usize, expr: ExprId) -> Option<Element> {
        let frame = &mut *self.frame.borrow_mut();
        self.enter(frame, state, &self.system.state_vars);
        frame.truth(&self.model().exprs, expr)
    }

    pub fn is_final(&self, state: usize) -> bool {
        let holds = |expr| self.truth_in(state, expr) == Some(self.algebra().top());
        self.model().final_states.iter().any(|condition| holds(condition.expr))
    }

    /// Visits the initial states that have the `given` values, each with the places that are undefined in it.
    pub fn each_initial(
        &self,
        given: &[(VarId, Value)],
        visit: &mut dyn FnMut(usize, &[Span]) -> ControlFlow<()>,
    ) -> Result<()> {
        let (System { model, current, state_vars, .. }, frame) =
            (&self.system, &mut *self.frame.borrow_mut());
        frame.reset(&model.exprs, false);
        current.iter().for_each(|&leaf| frame.set(leaf, Outcome::open(leaf)));
        given.iter().for_each(|&(var, value)| frame.bind(current[var.index()], plain(self.algebra(), value)));
        let solver = self.system.initial_states();
        let outcome = solver.solve(&model.exprs, frame, &self.budget, &mut |frame, solution| {
            for &var in state_vars {
                let value = frame.outcome(&model.exprs, current[var.index()]).known();
                self.write(&mut self.store.borrow_mut(), var, value.expect("it was wanted"));
            }
            frame.work += state_vars.len();
            let state = self.number_of_draft(&mut self.store.borrow_mut())?;
            Ok(visit(state, &solution.undefined))
        });
        outcome.map(drop)
    }

    /// If the state is initial, the places that are undefined in making it so.
    pub fn as_initial(&self, state: usize) -> Result<Option<Vec<Span>>> {
        let values: Vec<_> =
            self.system.state_vars.iter().map(|&var| (var, self.value(state, var))).collect();
        let mut found = None;
        self.each_initial(&values, &mut |_, undefined| {
            found = Some(undefined.to_vec());
            Break(())
        })?;
        Ok(found)
    }

    /// The places that are undefined in starting from the state, or in any step to it.
    pub fn undefined_on_entry(&self, state: usize) -> Result<Vec<Span>> {
        let failing = self.model().invar.iter().filter(|each| self.truth_in(state, each.expr).is_none());
        Ok(self.as_initial(state)?.unwrap_or_else(|| failing.map(|each| each.span).collect()))
    }

    /// Replaces `steps` with those that leave the state, in order and each once. A dead end has its loops.
    /// `flag` is told of each place that is undefined, and whether on a step. It may cut the search short.
    pub fn expand(
        &self,
        state: usize,
        steps: &mut Vec<Step>,
        flag: &mut dyn FnMut(Span, bool) -> ControlFlow<()>,
    ) -> Result<()> {
        let (System { model, state_vars, risky, .. }, frame) = (&self.system, &mut *self.frame.borrow_mut());
        steps.clear();
        self.enter(frame, state, state_vars);
        for atom in risky {
            if frame.truth(&model.exprs, atom.expr).is_none() && flag(atom.span, false).is_break() {
                return Ok(());
            }
        }
        for (action, solver) in model.action_ids().map(Some).chain([None]).zip(&self.solvers) {
            if action.is_none() && !steps.is_empty() || solver.is_ruled_out(&model.exprs, frame) {
                continue;
            }
            let flow = self.search(frame, state, action, solver, &[], &mut |step, _, undefined| {
                if steps.len() == steps.capacity() {
                    steps.sort_unstable();
                    steps.dedup();
                    self.budget.has_room(steps.len(), 4 * size_of::<Step>())?;
                    steps.reserve(steps.len());
                }
                steps.push(step);
                Ok(undefined.iter().filter(|_| !step.stays).try_for_each(|&span| flag(span, true)))
            })?;
            if flow.is_break() {
                break;
            }
        }
        steps.sort_unstable();
        steps.dedup();
        Ok(())
    }

    pub fn is_dead_end(&self, state: usize) -> Result<bool> {
        for action in self.model().action_ids() {
            if self.each_step(state, (Some(action), None), &[], &mut |_, _, _| Ok(Break(())))?.is_break() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn steps_from(&self, state: usize) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        self.expand(state, &mut steps, &mut |_, _| Continue(())).map(|()| steps)
    }

    /// Visits the steps of one action in which some inputs and next values, named by their leaves, are `given`.
    /// Without an action, it visits the loops that the state would have as a dead end.
    pub fn each_step(
        &self,
        state: usize,
        (action, solver): (Option<ActionId>, Option<&Solver>),
        given: &[(ExprId, Value)],
        visit: &mut VisitStep,
    ) -> Result<ControlFlow<()>> {
        let usual = &self.solvers[action.map_or(self.solvers.len() - 1, ActionId::index)];
        self.search(&mut self.frame_in(Some(state)), state, action, solver.unwrap_or(usual), given, visit)
    }

    /// Without a state, the frame is as it was left.
    pub fn frame_in(&self, state: Option<usize>) -> RefMut<'_, Frame> {
        let mut frame = self.frame.borrow_mut();
        state.inspect(|&state| self.enter(&mut frame, state, &self.system.state_vars));
        frame
    }

    /// The frame is in the state, and is left so.
    pub fn search(
        &self,
        frame: &mut Frame,
        state: usize,
        action: Option<ActionId>,
        solver: &Solver,
        given: &[(ExprId, Value)],
        visit: &mut VisitStep,
    ) -> Result<ControlFlow<()>> {
        let System { model, current, next, running, on_steps, .. } = &self.system;
        let (exprs, algebra, changes) = (&model.exprs, self.algebra(), self.system.changes(action));
        let running = action.map(|action| running[action.index()]);
        running.inspect(|&leaf| frame.set(leaf, Outcome::Known(algebra.top().index() as Plain)));
        changes.iter().for_each(|var| frame.set(next[var.index()], Outcome::open(next[var.index()])));
        let mut is_possible = true;
        for &(leaf, value) in given {
            match frame.outcome(exprs, leaf).known() {
                Some(kept) => is_possible &= kept == plain(algebra, value),
                None => frame.bind(leaf, plain(algebra, value)),
            }
        }

        let mut label = Vec::new();
        let mut found = |frame: &mut Frame, solution: &Attempt| {
            let mut undefined = solution.undefined.clone();
            label.clear();
            for atom in on_steps {
                let value = frame.truth(exprs, atom.expr);
                undefined.extend(value.is_none().then_some(atom.span));
                label.push(value.unwrap_or(algebra.bottom()));
            }
            frame.work += 8 + on_steps.len();
            let (target, label) = (self.target(frame, state, changes)? as u32, self.label(&label)?);
            visit(Step { target, weight: solution.weight, stays: action.is_none(), label }, frame, &undefined)
        };
        let outcome =
            if is_possible { solver.solve(exprs, frame, &self.budget, &mut found) } else { Ok(Continue(())) };

        frame.undo(exprs, 0);
        running.inspect(|&leaf| frame.set(leaf, BOTTOM));
        for var in changes {
            let kept = frame.outcome(exprs, current[var.index()]);
            frame.set(next[var.index()], kept);
        }
        outcome
    }

    fn target(&self, frame: &mut Frame, source: usize, changes: &[VarId]) -> Result<usize> {
        let (System { model, current, next, .. }, store) = (&self.system, &mut self.store.borrow_mut());
        store.start_draft_from(source);
        for &var in changes {
            let value = frame.outcome(&model.exprs, next[var.index()]);
            if value != frame.outcome(&model.exprs, current[var.index()]) {
                self.write(store, var, value.known().expect("it was wanted"));
            }
        }
        self.number_of_draft(store)
    }

    fn label(&self, values: &[Element]) -> Result<u16> {
        number_row(&mut self.labels.borrow_mut(), values).try_into().map_err(|_| Exceeded::Memory)
    }
}

pub fn number_row(rows: &mut Rows, row: &[Element]) -> usize {
    rows.get_index_of(row).unwrap_or_else(|| rows.insert_full(row.to_vec()).0)
}
