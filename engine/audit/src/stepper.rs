//! A model that is run a step at a time, with no list of its states.

use crate::budget::{Budget, Limits, Monitor, Result};
use crate::moves::firing;
use crate::run::frame::typed;
use crate::run::solve::Solver;
use crate::run::space::Space;
use std::cell::Cell;
use std::ops::ControlFlow;
use tertium_algebra::Element;
use tertium_model::{ActionId, Model, Role, RuleSite, Value, VarId};

/// States are numbered from 0, in the order in which they are met.
pub struct Stepper {
    space: Space,
    inputs: Vec<VarId>,
    solvers: Vec<Solver>,
    /// The state that the frame is in.
    entered: Cell<Option<usize>>,
}

pub struct Successor {
    pub target: usize,
    pub action: ActionId,
    pub weight: Element,
    /// In the order of [`Stepper::inputs`]. One that plays no part has its first value.
    pub inputs: Vec<Value>,
    /// The indices of the rules that fire on this step, ascending.
    pub fired: Vec<usize>,
    pub is_undefined: bool,
}

impl Stepper {
    /// Properties and fairness play no part.
    pub fn new(model: Model, limits: Limits, monitor: Monitor) -> Stepper {
        let model = Model { properties: Vec::new(), justice: Vec::new(), compassion: Vec::new(), ..model };
        let space = Space::new(&model, Budget::new(limits, monitor));
        let mut guards = vec![Vec::new(); model.actions.len() + 1];
        for rule in &model.rules {
            if let RuleSite::Step(action) = rule.site {
                let list = &mut guards[action.map_or(model.actions.len(), ActionId::index)];
                list.extend(
                    rule.guard.iter().map(|&(part, _)| part).filter(|&it| model.exprs[it].reads_input),
                );
            }
        }
        let solver = |action: ActionId| {
            let read = [&guards[action.index()][..], &guards[model.actions.len()]].concat();
            space.system.steps(Some(action), &space.system.inputs_read(read))
        };
        let solvers = model.action_ids().map(solver).collect();
        Stepper {
            inputs: model.exprs.vars_with_role(Role::Input).collect(),
            solvers,
            space,
            entered: Cell::new(None),
        }
    }

    pub fn model(&self) -> &Model {
        self.space.model()
    }

    pub fn inputs(&self) -> &[VarId] {
        &self.inputs
    }

    pub fn value(&self, state: usize, var: VarId) -> Value {
        self.space.value(state, var)
    }

    /// Indexed by variable, with each input at its first value.
    pub fn valuation(&self, state: usize) -> Vec<Value> {
        self.space.valuation(state)
    }

    /// From now on, searches may do about this much work in all.
    pub fn allow(&self, work: u64) {
        self.space.budget.allow_until(self.space.budget.spent().saturating_add(work));
    }

    /// Visits the initial states that have the `given` values, each with whether it is undefined.
    pub fn each_initial(
        &self,
        given: &[(VarId, Value)],
        visit: &mut dyn FnMut(usize, bool) -> ControlFlow<()>,
    ) -> Result<()> {
        self.entered.set(None);
        self.space.each_initial(given, &mut |state, undefined| visit(state, !undefined.is_empty()))
    }

    /// Visits the steps whose inputs and target have the `given` values. A step may come more than once.
    pub fn each_successor(
        &self,
        state: usize,
        action: ActionId,
        given: &[(VarId, Value)],
        visit: &mut dyn FnMut(Successor) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (system, model) = (&self.space.system, self.model());
        let (exprs, algebra) = (&model.exprs, model.algebra());
        let leaf = |var: VarId| match exprs.variable(var).role {
            Role::State => system.next[var.index()],
            Role::Input | Role::Choice => system.current[var.index()],
        };
        let given: Vec<_> = given.iter().map(|&(var, value)| (leaf(var), value)).collect();
        let is_new = self.entered.replace(Some(state)) != Some(state);
        let (frame, solver) =
            (&mut *self.space.frame_in(is_new.then_some(state)), &self.solvers[action.index()]);
        if solver.is_ruled_out(exprs, frame) {
            return self.space.budget.spend(std::mem::take(&mut frame.work) + 4).map(ControlFlow::Continue);
        }
        self.space.search(frame, state, Some(action), solver, &given, &mut |step, frame, undefined| {
            let input = |&var: &VarId| match frame.outcome(exprs, leaf(var)).known() {
                Some(value) => typed(algebra, value, exprs[leaf(var)].ty.is_logical()),
                None => exprs.variable(var).domain.value(algebra, 0),
            };
            let inputs = self.inputs.iter().map(input).collect();
            let fires = firing(
                model,
                |part| frame.truth(exprs, part),
                |rule| matches!(rule.site, RuleSite::Step(own) if own.is_none_or(|own| own == action)),
            );
            frame.work += fires.len() / 4;
            let fired = (0..fires.len()).filter(|&rule| fires[rule]).collect();
            let (target, weight, is_undefined) = (step.target(), step.weight, !undefined.is_empty());
            Ok(visit(Successor { target, action, weight, inputs, fired, is_undefined }))
        })
    }
}
