//! Reads a trace as a path of the model.

use super::{Rejection, require};
use crate::budget::Result;
use crate::graph::{Graph, Shape};
use crate::run::space::{Space, Step, VisitStep};
use crate::shown::{read_some, read_state, read_value, read_variables, show_state};
use std::ops::ControlFlow::{Break, Continue};
use tertium_model::{Role, Valuation, Value, VarId};
use tertium_report::{State, Trace};

/// How often a loop is followed, in the hope that the variables that it leaves out repeat too.
const MOST_ROUNDS: usize = 64;

pub struct Path<'a> {
    pub space: &'a Space,
    /// The state at each position.
    pub states: Vec<usize>,
    /// For each step of the trace, the steps of the model that it could be.
    steps: Vec<Vec<Step>>,
    pub loop_start: Option<usize>,
}

impl<'a> Path<'a> {
    pub fn of_trace(space: &'a Space, trace: &Trace) -> Result<Path<'a>, Rejection> {
        let path = Path::from_anywhere(space, trace)?;
        require(space.as_initial(path.states[0])?.is_some(), Rejection::NotInitial)?;
        Ok(path)
    }

    /// Likewise, with values of its own choice for the variables that the trace leaves out. If they do not fit,
    /// others might.
    pub fn completing(space: &'a Space, trace: &Trace) -> Result<Path<'a>, Rejection> {
        match Path::of_trace(space, trace) {
            Err(Rejection::LeftOut) => {}
            whole => return whole,
        }
        completed(space, trace).and_then(|whole| Path::of_trace(space, &whole)).map_err(|why| match why {
            Rejection::Exceeded(_) => why,
            _ => Rejection::LeftOut,
        })
    }

    /// It may start in any state.
    pub fn from_anywhere(space: &'a Space, trace: &Trace) -> Result<Path<'a>, Rejection> {
        let length = trace.states.len();
        let is_sound = match trace.loop_start {
            Some(start) => start < length && trace.steps.len() == length,
            None => trace.steps.len() + 1 == length,
        };
        require(is_sound, Rejection::Malformed)?;

        let mut path = Path { space, states: Vec::new(), steps: Vec::new(), loop_start: trace.loop_start };
        for (position, shown) in trace.states.iter().enumerate() {
            path.states.push(read_state(space, shown, position)?);
            confirm_labels(space, path.last(), shown, position)?;
        }
        for (position, shown) in trace.steps.iter().enumerate() {
            let steps = path.matching_steps(position, shown)?;
            path.steps.push(steps);
        }
        Ok(path)
    }

    pub fn last(&self) -> usize {
        self.states[self.states.len() - 1]
    }

    pub fn stays(&self) -> bool {
        self.steps.iter().flatten().any(|step| step.stays)
    }

    /// The part that ends at this position.
    pub fn up_to(&self, position: usize) -> Path<'a> {
        let (states, steps) = (self.states[..=position].to_vec(), self.steps[..position].to_vec());
        Path { space: self.space, states, steps, loop_start: None }
    }

    /// Its nodes are the positions.
    pub fn graph(&self) -> Graph<'a> {
        let mut shape = Shape::of_states(self.states.clone());
        (0..self.states.len()).for_each(|position| shape.push(&self.steps_at(position)));
        Graph { space: self.space, shape: shape.into(), initial: [0].into(), with_stays: true }
    }

    /// The graph of a path without a loop, continued in every way that the model's graph allows.
    pub fn continued(&self, model: &Graph) -> Graph<'a> {
        let length = self.states.len();
        let mut shape = Shape::of_states(self.states.iter().copied().chain(0..model.size()).collect());
        (0..length - 1).for_each(|position| shape.push(&self.steps_at(position)));
        for state in [self.last()].into_iter().chain(0..model.size()) {
            let shifted = model.steps(state).map(|step| Step { target: step.target + length as u32, ..step });
            shape.push(&shifted.collect::<Vec<_>>());
        }
        Graph { space: self.space, shape: shape.into(), initial: [0].into(), with_stays: true }
    }

    pub fn after(&self, position: usize) -> usize {
        self.loop_start.filter(|_| position + 1 == self.states.len()).unwrap_or(position + 1)
    }

    fn steps_at(&self, position: usize) -> Vec<Step> {
        let (steps, target) = (self.steps.get(position).into_iter().flatten(), self.after(position) as u32);
        steps.map(|&step| Step { target, ..step }).collect()
    }

    fn matching_steps(&self, position: usize, shown: &tertium_report::Step) -> Result<Vec<Step>, Rejection> {
        let algebra = self.space.algebra();
        let ends = [position, self.after(position)].map(|position| self.states[position]);
        let mut steps = steps_between(self.space, ends, shown, position)?;

        // A trace cannot tell apart the steps that differ in a hidden choice, so their join will do too.
        let stated = algebra.element_named(&shown.weight).ok_or(Rejection::WrongWeight(position))?;
        steps.retain(|step| algebra.at_most(step.weight, stated));
        let weight = steps.iter().map(|step| step.weight).reduce(|a, b| algebra.join(a, b));
        require(weight == Some(stated), Rejection::WrongWeight(position))?;
        Ok(steps)
    }
}

/// The steps between two states that have the rule and the inputs shown. There is at least one.
pub fn steps_between(
    space: &Space,
    [source, target]: [usize; 2],
    shown: &tertium_report::Step,
    position: usize,
) -> Result<Vec<Step>, Rejection> {
    let next: Vec<_> = space.system.state_vars.iter().map(|&var| (var, space.value(target, var))).collect();
    let mut steps = Vec::new();
    each_shown_step(space, source, &next, shown, position, &mut |step, _, _| {
        steps.extend(Some(step).filter(|step| !steps.contains(step)));
        Ok(Continue(()))
    })?;
    require(!steps.is_empty(), Rejection::NoSuchStep(position))?;
    Ok(steps)
}

fn each_shown_step(
    space: &Space,
    source: usize,
    next: &[(VarId, Value)],
    shown: &tertium_report::Step,
    position: usize,
    visit: &mut VisitStep,
) -> Result<(), Rejection> {
    let (system, model) = (&space.system, space.model());
    let mut given: Vec<_> = next.iter().map(|&(var, value)| (system.next[var.index()], value)).collect();
    if !shown.stays || !shown.inputs.is_empty() {
        let inputs = read_variables(&model.exprs, Role::Input, &shown.inputs, position)?;
        given.extend(inputs.into_iter().map(|(var, value)| (system.current[var.index()], value)));
    }
    if shown.stays {
        require(space.is_dead_end(source)?, Rejection::NoSuchStep(position))?;
    }
    for action in model.action_ids().map(Some).chain([None]) {
        let is_shown =
            action.map_or(shown.stays, |id| !shown.stays && model.actions[id.index()].name == shown.rule);
        if is_shown && space.each_step(source, (action, None), &given, visit)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn confirm_labels(space: &Space, state: usize, shown: &State, position: usize) -> Result<(), Rejection> {
    let exprs = &space.model().exprs;
    for (name, expr) in &space.model().labels {
        let Ok(value) = exprs.evaluate(*expr, Valuation::of_state(&space.valuation(state))) else { continue };
        let stated =
            shown.get(name).and_then(|scalar| read_value(exprs, scalar, exprs[*expr].ty.is_logical()));
        require(stated == Some(value), Rejection::BadValue { position, name: name.clone() })?;
    }
    Ok(())
}

/// The trace with every variable, and its loop unrolled until they all repeat.
fn completed(space: &Space, trace: &Trace) -> Result<Trace, Rejection> {
    let (exprs, length) = (&space.model().exprs, trace.states.len());
    let shown_at = |position: usize| read_some(exprs, Role::State, &trace.states[position], position);
    let mut found = None;
    space.each_initial(&shown_at(0)?, &mut |state, _| {
        found = Some(state);
        Break(())
    })?;

    let mut whole = Trace { states: Vec::new(), steps: Vec::new(), loop_start: None, ..trace.clone() };
    // The state in which each round of the loop starts, and where.
    let (mut position, mut rounds) = (0, Vec::new());
    loop {
        let state = found.take().ok_or(Rejection::LeftOut)?;
        if trace.loop_start == Some(position) {
            if let Some(&(_, start)) = rounds.iter().find(|&&(first, _)| first == state) {
                return Ok(Trace { loop_start: Some(start), ..whole });
            }
            require(rounds.len() < MOST_ROUNDS, Rejection::LeftOut)?;
            rounds.push((state, whole.states.len()));
        }
        whole.states.push(show_state(space, state));
        let Some(shown) = trace.steps.get(position) else { return Ok(whole) };
        whole.steps.push(shown.clone());
        position = trace.loop_start.filter(|_| position + 1 == length).unwrap_or(position + 1);
        each_shown_step(space, state, &shown_at(position)?, shown, position, &mut |step, _, _| {
            found = Some(step.target());
            Ok(Break(()))
        })?;
    }
}
