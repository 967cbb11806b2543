//! What one reason offers: its path and its premises, each confirmed to be where it says.

use super::operator::Operand;
use super::{Key, Replay, confirm_counts, path_steps};
use crate::Rejection;
use crate::replay::path::{Path, steps_between};
use crate::replay::require;
use crate::space::Space;
use rustc_hash::FxHashMap;
use tertium_algebra::Element;
use tertium_report::{Place, Reason, Step, Topic};

pub struct Evidence<'a> {
    pub space: &'a Space,
    pub path: Option<Path<'a>>,
    /// The successors or the initial states that it lists.
    pub states: Vec<usize>,
    facts: FxHashMap<Key, Element>,
}

impl<'a> Evidence<'a> {
    /// `here` is the state of the conclusion, unless that is about the whole property.
    pub(super) fn gather(
        replay: &mut Replay<'a>,
        here: Option<usize>,
        reason: &Reason,
    ) -> Result<Self, Rejection> {
        let space = replay.space;
        require(reason.more.is_none(), Rejection::Incomplete)?;
        let path = reason.path.as_ref().map(|trace| Path::from_anywhere(space, trace)).transpose()?;
        if let Some(path) = &path {
            let start = path.states[0];
            require(
                here.map_or(space.initial().contains(&start), |here| here == start),
                Rejection::Misplaced,
            )?;
            confirm_counts(path)?;
        }

        let mut evidence = Evidence { space, path, states: Vec::new(), facts: FxHashMap::default() };
        for premise in &reason.premises {
            let (key @ (_, state), value) = replay.assume(&premise.statement)?;
            evidence.facts.insert(key, value);
            let is_there = match (&premise.place, here) {
                (Place::Same, Some(here)) => state == here,
                (Place::Initial, None) => space.initial().contains(&state),
                (Place::Successor(step), Some(here)) => {
                    confirm_transition(space, here, state, step).map(|()| true)?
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
}

fn confirm_transition(space: &Space, source: usize, target: usize, shown: &Step) -> Result<(), Rejection> {
    steps_between(space, [source, target], shown, 0)?;
    let (algebra, steps) = (space.algebra(), path_steps(space, source).filter(|step| step.target == target));
    let weight = steps.map(|step| step.weight).reduce(|a, b| algebra.join(a, b));
    let weight = weight.ok_or(Rejection::NoSuchStep(0))?;
    require(algebra.name_of(weight) == shown.weight, Rejection::WrongWeight(0))
}
