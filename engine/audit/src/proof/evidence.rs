//! What one reason offers: its path and its premises, each confirmed to be where it says.

use super::operator::Operand;
use super::{Key, Replay, confirm_counts};
use crate::Rejection;
use crate::budget::Exceeded;
use crate::replay::path::{Path, steps_between};
use crate::replay::require;
use crate::run::space::{self, Space};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use tertium_algebra::Element;
use tertium_model::Paths;
use tertium_report::{Place, Reason, Step, Topic};

pub struct Evidence<'a> {
    pub space: &'a Space,
    pub path: Option<Path<'a>>,
    /// The successors or the initial states that it lists.
    pub states: Vec<usize>,
    facts: FxHashMap<Key, Element>,
    steps: OnceCell<Vec<space::Step>>,
}

impl<'a> Evidence<'a> {
    /// `here` is the state of the conclusion, unless that is about the whole property.
    pub(super) fn gather(
        replay: &mut Replay<'a>,
        here: Option<usize>,
        reason: &Reason,
    ) -> Result<Self, Rejection> {
        let space = replay.space;
        require(reason.more.is_none(), Exceeded::States.into())?;
        let path = reason.path.as_ref().map(|trace| Path::from_anywhere(space, trace)).transpose()?;
        if let Some(path) = &path {
            let start = path.states[0];
            let is_there =
                here.map_or_else(|| space.as_initial(start).map(|it| it.is_some()), |here| Ok(here == start));
            require(is_there?, Rejection::Misplaced)?;
            confirm_counts(path)?;
        }

        let (states, facts, steps) = Default::default();
        let mut evidence = Evidence { space, path, states, facts, steps };
        for premise in &reason.premises {
            let (key @ (_, state), value) = replay.assume(&premise.statement)?;
            evidence.facts.insert(key, value);
            let is_there = match (&premise.place, here) {
                (Place::Same, Some(here)) => state == here,
                (Place::Initial, None) => space.as_initial(state)?.is_some(),
                (Place::Successor(step), Some(here)) => {
                    evidence.confirm_transition(here, state, step).map(|()| true)?
                }
                (Place::OnPath(position), _) => {
                    evidence.path.as_ref().is_some_and(|path| path.states.get(*position) == Some(&state))
                }
                _ => false,
            };
            require(is_there, Rejection::Misplaced)?;
            if matches!(premise.place, Place::Initial | Place::Successor(_)) {
                evidence.states.push(state);
            }
        }
        Ok(evidence)
    }

    pub fn fact(&self, topic: Topic, state: usize) -> Option<Element> {
        self.facts.get(&(topic, state)).copied()
    }

    pub fn operand(&self, operand: Operand, state: usize) -> Option<Element> {
        match operand {
            Operand::Constant(value) => Some(value),
            Operand::Part(part) => self.fact(Topic::Part { part, elapsed: 0 }, state),
        }
    }

    /// The steps that a path may take from the state of the conclusion, which is `here`.
    pub fn steps(&self, here: usize) -> Result<&[space::Step], Rejection> {
        if let Some(steps) = self.steps.get() {
            return Ok(steps);
        }
        let mut steps = self.space.steps_from(here)?;
        steps.retain(|step| !step.stays || self.space.model().paths == Paths::Stay);
        Ok(self.steps.get_or_init(|| steps))
    }

    fn confirm_transition(&self, here: usize, target: usize, shown: &Step) -> Result<(), Rejection> {
        let algebra = self.space.algebra();
        steps_between(self.space, [here, target], shown, 0)?;
        let steps = self.steps(here)?.iter().filter(|step| step.target() == target);
        let weight = steps.map(|step| step.weight).reduce(|a, b| algebra.join(a, b));
        let weight = weight.ok_or(Rejection::NoSuchStep(0))?;
        require(algebra.name_of(weight) == shown.weight, Rejection::WrongWeight(0))
    }
}
