//! Restricts a model to a graph of given states.

use super::draft::Draft;
use super::{Judged, wrong};
use crate::loaded::read_state;
use tertium_model::{Constraint, Domain, Exprs, Model, Role, Value, VarId, Variable};
use tertium_report::State;
use tertium_source::Span;

/// Values of some of the variables.
pub type Given = Vec<(VarId, Value)>;

#[derive(Clone)]
pub struct Place {
    pub given: Given,
    pub is_initial: bool,
    /// Indices, each with the weight of the step.
    pub successors: Vec<(usize, Value)>,
}

/// A state may also give the model's definitions, as a simulator's does. They are ignored.
pub fn read_given(exprs: &Exprs, labels: &[String], state: &State) -> Judged<Given> {
    let is_known =
        |name: &String| labels.contains(name) || exprs.variables().iter().any(|it| it.name == *name);
    match state.keys().find(|name| !is_known(name)) {
        Some(name) => wrong(format!("There is no variable `{name}`.")),
        None => Ok(read_state(exprs, state)?),
    }
}

/// One path, whose last state is followed by the one at `loop_start`.
pub fn lasso(states: Vec<Given>, loop_start: usize) -> Vec<Place> {
    let length = states.len();
    let place = |(index, given)| {
        let next = if index + 1 < length { index + 1 } else { loop_start };
        Place { given, is_initial: index == 0, successors: vec![(next, Value::Bool(true))] }
    };
    states.into_iter().enumerate().map(place).collect()
}

impl Draft {
    /// Adds a variable that holds the index of a place, and gives it. There is at least one place.
    pub fn pin(&mut self, places: &[Place]) -> VarId {
        let Model { exprs, init, invar, trans, actions, .. } = &mut self.model;
        let (span, domain) = (Span::default(), Domain::Range { low: 0, high: places.len() as i128 - 1 });
        let position = exprs.declare(Variable { name: "the place".into(), domain, role: Role::State, span });
        actions.iter_mut().for_each(|action| action.changes.push(position));
        let (now, next, mut starts) = (exprs.var(position), exprs.next(position), Vec::new());
        let is_at = |exprs: &mut Exprs, position, index: usize| {
            let index = exprs.integer(index as i128);
            exprs.equal(position, index)
        };
        for (index, place) in places.iter().enumerate() {
            let here = is_at(exprs, now, index);
            starts.extend(place.is_initial.then_some(here));
            let step = |&(target, weight): &(usize, Value)| {
                let parts = [is_at(exprs, next, target), exprs.constant(weight)];
                exprs.and(parts)
            };
            let steps: Vec<_> = place.successors.iter().map(step).collect();
            let (mut on_state, mut on_step) = (Vec::new(), vec![exprs.or(steps)]);
            for &(var, value) in &place.given {
                let read = exprs.var(var);
                let value = exprs.constant_of_type(value, exprs[read].ty);
                let is_state = exprs.variable(var).role == Role::State;
                if is_state { &mut on_state } else { &mut on_step }.push(exprs.equal(read, value));
            }
            for (constraints, parts) in [(&mut *invar, on_state), (&mut *trans, on_step)] {
                let all = exprs.and(parts);
                constraints.push(Constraint::new(exprs.implies(here, all), span));
            }
        }
        init.push(Constraint::new(exprs.or(starts), span));
        position
    }
}
