//! The steps that leave one state.

use super::{Relation, Step, System};
use crate::encode::{Moment, Point, contains};
use crate::plan::Plan;
use std::rc::Rc;
use tertium_algebra::Element;
use tertium_dd::{Bdd, Bit, Result, Var};
use tertium_model::{ActionId, Role};
use tiny_sort::stable::sort_by_key;

pub struct Fan<'a> {
    system: &'a System,
    pub source: Point,

    /// The bits of the inputs that users see, and their valid codes.
    pub inputs: Vec<Var>,
    valid_inputs: Bdd,
    choices: Bdd,
}

/// The steps of one action.
pub struct Spoke {
    pub action: ActionId,
    /// The inputs and what the action writes, in ascending order. Every other bit stays as it is.
    pub bits: Vec<Var>,
    /// The values that those bits can have, on the step and after it.
    pub set: Bdd,
}

impl<'a> Fan<'a> {
    pub fn new(system: &'a System, plan: &Plan, source: Point) -> Result<Fan<'a>> {
        let space = &system.space;
        Ok(Fan {
            valid_inputs: space.all_valid(plan.exprs.vars_with_role(Role::Input), Moment::Now)?,
            choices: space.plain_set(&space.bits_with_role(plan, Role::Choice))?,
            system,
            source,
            inputs: space.bits_with_role(plan, Role::Input),
        })
    }

    /// The actions that have a step, in their order.
    pub fn spokes(&self) -> Result<Vec<Spoke>> {
        let mut steps: Vec<&Step> = self.system.whole.relation.steps.iter().collect();
        sort_by_key(&mut steps, |step| step.action);
        steps
            .chunk_by(|a, b| a.action == b.action)
            .filter_map(|steps| self.spoke_of(steps).transpose())
            .collect()
    }

    pub fn spoke(&self, relation: &Relation, action: ActionId) -> Result<Option<Spoke>> {
        self.spoke_of(&Vec::from_iter(relation.steps.iter().filter(|step| step.action == Some(action))))
    }

    fn spoke_of(&self, steps: &[&Step]) -> Result<Option<Spoke>> {
        let space = &self.system.space;
        let known = |bit: Bit| (!space.is_on_step(bit)).then(|| self.source[bit.var().index()]);
        let likely: Vec<&&Step> = steps
            .iter()
            .filter(|step| step.clusters.iter().all(|cluster| cluster.could_hold(known)))
            .collect();
        let mut writes: Vec<Var> = likely.iter().flat_map(|step| &step.writes).copied().collect();
        writes.sort_unstable();
        writes.dedup();
        let mut set = space.constant(false);
        for step in likely {
            let at_source = |cluster: &Bdd| {
                let read = cluster.support().into_iter().filter_map(|bit| Some((bit, known(bit)?)));
                cluster.restrict(&space.manager.cube(read)?)
            };
            let parts = step.clusters.iter().map(at_source).collect::<Result<Vec<_>>>()?;
            let written =
                space.manager.all(parts)?.exists(&self.choices)?.unprime(&space.plain_set(&step.writes)?)?;
            let kept: Vec<Var> =
                writes.iter().copied().filter(|var| step.writes.binary_search(var).is_err()).collect();
            set = set.or(&written.and(&space.cube(&kept, &self.source)?)?)?;
        }
        let action = steps.first().and_then(|step| step.action).filter(|_| !set.is_false());
        let set = set.and(&self.valid_inputs)?;
        let mut bits = [&self.inputs[..], &writes].concat();
        bits.sort_unstable();
        Ok(action.map(|action| Spoke { action, bits, set }))
    }

    /// Where the bits that the spoke keeps are as in the source.
    pub fn frame(&self, spoke: &Spoke) -> Result<Bdd> {
        let kept = self.system.state_bits.iter().filter(|var| spoke.bits.binary_search(var).is_err());
        self.system.space.manager.cube(kept.map(|var| (var.plain(), self.source[var.index()])))
    }

    /// That of one step, whose inputs and target the point holds.
    pub fn step_weight(&self, action: ActionId, target: &Point) -> Result<Element> {
        self.weight(|relation| {
            let Some(spoke) = self.spoke(relation, action)? else { return Ok(false) };
            Ok(contains(&spoke.set, target) && contains(&self.frame(&spoke)?, target))
        })
    }

    /// The join over all steps to the target.
    pub fn transition_weight(&self, target: &Point) -> Result<Element> {
        let only = |point| self.system.space.cube(&self.system.state_bits, point);
        self.weight(|relation| Ok(!relation.before(&only(target)?, &only(&self.source)?)?.is_false()))
    }

    fn weight(&self, is_in: impl Fn(&Relation) -> Result<bool>) -> Result<Element> {
        let System { space, slices, whole, .. } = self.system;
        space.value_of(|slice| Ok(Rc::ptr_eq(&slices[slice], whole) || is_in(&slices[slice].relation)?))
    }
}
