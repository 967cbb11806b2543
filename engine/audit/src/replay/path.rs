//! Reads a trace as a path of the model.

use super::{Rejection, require};
use crate::graph::{Edge, Graph};
use crate::shown::{read_value, read_variables};
use crate::solve::Frame;
use crate::space::{Space, Step};
use crate::system::System;
use tertium_model::{Role, Valuation, Value};
use tertium_report::{State, Trace};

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
        require(space.initial().contains(&path.states[0]), Rejection::NotInitial)?;
        Ok(path)
    }

    /// It may start in any reachable state.
    pub fn from_anywhere(space: &'a Space, trace: &Trace) -> Result<Path<'a>, Rejection> {
        let length = trace.states.len();
        let is_sound = match trace.loop_start {
            Some(start) => start < length && trace.steps.len() == length,
            None => trace.steps.len() + 1 == length,
        };
        require(is_sound, Rejection::Malformed)?;

        let mut states = Vec::new();
        for (position, shown) in trace.states.iter().enumerate() {
            let valuation = read_state(space, shown, position)?;
            let missing = position.checked_sub(1).map_or(Rejection::NotInitial, Rejection::NoSuchStep);
            states.push(space.valuations.get_index_of(&valuation).ok_or(missing)?);
        }

        let mut path = Path { space, states, steps: Vec::new(), loop_start: trace.loop_start };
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
    pub fn graph(&self) -> Graph<'_> {
        let edges = self.steps.iter().enumerate().flat_map(|(source, steps)| {
            steps.iter().map(move |step| Edge { source, target: self.after(source), step })
        });
        Graph::new(self.space, self.states.len(), vec![0], edges.collect())
    }

    /// The graph of a path without a loop, continued in every way that the model's graph allows.
    pub fn continued<'b>(&'b self, model: &Graph<'b>) -> Graph<'b> {
        let (mut edges, length) = (self.graph().edges, self.states.len());
        for &Edge { source, target, step } in &model.edges {
            edges.push(Edge { source: length + source, target: length + target, step });
            if source == self.last() {
                edges.push(Edge { source: length - 1, target: length + target, step });
            }
        }
        Graph::new(self.space, length + model.size, vec![0], edges)
    }

    pub fn after(&self, position: usize) -> usize {
        self.loop_start.filter(|_| position + 1 == self.states.len()).unwrap_or(position + 1)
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
    let System { model, on_steps, .. } = &space.system;
    let (algebra, search) = (space.algebra(), &space.new_search());
    let mut frame = Frame::new(&model.exprs);
    frame.current.clone_from(&space.valuations[source]);
    frame.next.clone_from(&space.valuations[target]);

    let mut steps = Vec::new();
    if shown.stays && shown.inputs.is_empty() {
        steps.extend(space.steps_from(source).iter().filter(|step| step.stays).cloned());
    } else {
        read_variables(&model.exprs, Role::Input, &shown.inputs, position, &mut frame.current)?;
        if shown.stays && space.states[source].is_dead_end {
            let atoms = on_steps.read(&mut frame, algebra.bottom(), drop);
            steps.push(Step { source, target: source, weight: algebra.top(), stays: true, atoms });
        }
    }
    for (id, action) in model.action_ids().zip(&model.actions) {
        let mut kept = model.exprs.vars_with_role(Role::State).filter(|var| !action.changes.contains(var));
        let keeps = kept.all(|var| frame.current[var.index()] == frame.next[var.index()]);
        if !shown.stays && keeps && action.name == shown.rule {
            frame.action = Some(id);
            space.system.hidden_choices(id).solve(search, &mut frame, |frame, solution| {
                let atoms = on_steps.read(frame, algebra.bottom(), drop);
                steps.push(Step { source, target, weight: solution.weight, stays: false, atoms });
                Ok(())
            })?;
        }
    }
    steps.retain(|step| step.target == target);
    require(!steps.is_empty(), Rejection::NoSuchStep(position))?;
    Ok(steps)
}

fn read_state(space: &Space, shown: &State, position: usize) -> Result<Vec<Value>, Rejection> {
    let exprs = &space.model().exprs;
    let mut valuation = Frame::first_values(exprs);
    read_variables(exprs, Role::State, shown, position, &mut valuation)?;
    for (name, expr) in &space.model().labels {
        let Ok(value) = exprs.evaluate(*expr, Valuation::of_state(&valuation)) else { continue };
        let is_logical = exprs[*expr].ty.is_logical();
        let stated = shown.get(name).and_then(|scalar| read_value(exprs, scalar, is_logical));
        require(stated == Some(value), Rejection::BadValue { position, name: name.clone() })?;
    }
    Ok(valuation)
}
