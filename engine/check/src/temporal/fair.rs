//! Fair cycles, by Emerson and Lei's fixpoint, for conditions on states or on steps.

use super::endless::endless_within;
use crate::encode::Space;
use crate::system::Relation;
use std::rc::Rc;
use tertium_dd::{Bdd, Result};

/// Two-valued conditions on a state and the step that leaves it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Constraints {
    pub justice: Vec<Bdd>,
    pub compassion: Vec<[Bdd; 2]>,
}

/// A condition, in the form that is cheapest to search for.
pub struct Demand {
    /// Where it holds whichever step follows.
    pub states: Bdd,
    /// The steps from other states that meet it.
    pub steps: Option<Relation>,
}

impl Demand {
    fn new(space: &Space, relation: &Relation, condition: &Bdd) -> Result<Demand> {
        let on_step = condition.support().into_iter().filter(|&bit| space.is_on_step(bit));
        let states = condition.not().exists(&space.manager.bit_set(on_step)?)?.not();
        let rest = condition.minus(&states)?;
        let steps = (!rest.is_false()).then(|| relation.meeting(space, &[rest], &[])).transpose()?;
        Ok(Demand { states, steps })
    }

    /// The members of `set` that can meet the demand at once, without leaving it.
    pub fn met_in(&self, set: &Bdd) -> Result<Bdd> {
        let at_states = self.states.and(set)?;
        self.steps.as_ref().map_or(Ok(at_states.clone()), |steps| at_states.or(&steps.before(set, set)?))
    }
}

/// A relation with the constraints that make its paths fair.
pub struct Arena {
    pub relation: Rc<Relation>,
    pub constraints: Constraints,
    pub justice: Vec<Demand>,
    /// Each trigger and its response.
    pub compassion: Vec<[Demand; 2]>,
}

/// From each of these states a fair cycle can be reached, and every fair cycle lies among them.
#[derive(Clone)]
pub struct Core {
    pub states: Bdd,
    /// The steps that this is true of. Only compassion with a trigger on steps rules any out.
    pub allowed: Bdd,
}

impl Arena {
    pub fn new(space: &Space, relation: Rc<Relation>, constraints: Constraints) -> Result<Arena> {
        let demand = |condition| Demand::new(space, &relation, condition);
        let justice = constraints.justice.iter().map(demand).collect::<Result<_>>()?;
        let pairs = constraints
            .compassion
            .iter()
            .map(|[trigger, response]| Ok([demand(trigger)?, demand(response)?]));
        Ok(Arena { justice, compassion: pairs.collect::<Result<_>>()?, relation, constraints })
    }

    pub fn meeting(&self, space: &Space, condition: &Bdd) -> Result<Arena> {
        Arena::new(
            space,
            Rc::new(self.relation.meeting(space, std::slice::from_ref(condition), &[])?),
            self.constraints.clone(),
        )
    }

    /// The members of `within` that start a fair path inside it, and where such paths end up.
    pub fn fair_paths(&self, space: &Space, within: &Bdd) -> Result<(Bdd, Core)> {
        let core = self.core(space, within)?;
        let all = if self.compassion.is_empty() {
            core.states.clone()
        } else {
            self.relation.until(space, within, &core.states)?
        };
        Ok((all, core))
    }

    fn core(&self, space: &Space, within: &Bdd) -> Result<Core> {
        let mut core = Core { states: within.clone(), allowed: space.constant(true) };
        let mut narrowed: Option<Arena> = None;
        loop {
            let arena = narrowed.as_ref().unwrap_or(self);
            core.states = arena.fixpoint(space, core.states)?;
            let before = core.allowed.clone();
            for ([trigger, response], [condition, _]) in
                arena.compassion.iter().zip(&self.constraints.compassion)
            {
                let Some(steps) = &trigger.steps else { continue };
                let answered = arena.can_meet(space, response, &core.states)?;
                if !steps.before(&core.states, &core.states.minus(&answered)?)?.is_false() {
                    core.allowed = core.allowed.minus(&condition.minus(&answered)?)?;
                }
            }
            if core.allowed == before {
                return Ok(core);
            }
            narrowed = Some(self.meeting(space, &core.allowed)?);
        }
    }

    pub fn can_meet(&self, space: &Space, demand: &Demand, within: &Bdd) -> Result<Bdd> {
        self.relation.until(space, within, &demand.met_in(within)?)
    }

    /// Takes the conditions in turn, until all in a row have left the set as it was.
    fn fixpoint(&self, space: &Space, mut set: Bdd) -> Result<Bdd> {
        let count = self.justice.len() + self.compassion.len() + 1;
        let mut unchanged = 0;
        for turn in (0..count).cycle() {
            if unchanged == count || set.is_false() {
                break;
            }
            let narrower = if let Some(demand) = self.justice.get(turn) {
                self.can_meet(space, demand, &set)?
            } else if let Some([trigger, response]) = self.compassion.get(turn - self.justice.len()) {
                set.minus(&trigger.states.minus(&self.can_meet(space, response, &set)?)?)?
            } else {
                endless_within(space, &self.relation, set.clone())?
            };
            let is_idempotent = turn + 1 == count;
            unchanged = if narrower == set { unchanged + 1 } else { usize::from(is_idempotent) };
            set = narrower;
        }
        Ok(set)
    }
}
