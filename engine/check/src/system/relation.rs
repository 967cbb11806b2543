//! A two-valued transition relation, kept as separate steps.

use super::Step;
use super::product::Product;
use super::solo::Solos;
use crate::encode::Space;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::OnceCell;
use std::rc::Rc;
use tertium_dd::{Bdd, Direction, Event, Events, Result, Var};
use tertium_model::ActionId;

/// The reachable states, once they are known. All relations of one system share it.
pub type Reachable = Rc<OnceCell<Bdd>>;

pub struct Relation {
    pub steps: Vec<Step>,
    /// The steps that fit one diagram, without their inputs.
    pub(super) local: Events,
    /// For each of those, what it writes and how many steps it joins.
    events: Vec<(Vec<Var>, usize)>,
    pub(super) products: Vec<Product>,
    pub(super) solos: Option<Solos>,
    reachable: Reachable,
}

impl Relation {
    pub fn new(space: &Space, steps: Vec<Step>, reachable: Reachable) -> Result<Relation> {
        // Steps that write the same variables and start at the same level are better off as one event.
        let mut alike: IndexMap<(&[Var], usize), Vec<Bdd>, FxBuildHasher> = IndexMap::default();
        let mut products = Vec::new();
        for step in &steps {
            let [whole] = &step.clusters[..] else {
                products.push(Product::new(space, step)?);
                continue;
            };
            let (inputs, read): (Vec<_>, Vec<_>) =
                whole.support().into_iter().partition(|&bit| space.input_of(bit).is_some());
            let touched = read.first().map(|bit| bit.var()).into_iter().chain(step.writes.iter().copied());
            let top = touched.map(|var| space.manager.group_position(var)).min().unwrap_or(usize::MAX);
            alike
                .entry((&step.writes, top))
                .or_default()
                .push(whole.exists(&space.manager.bit_set(inputs)?)?);
        }
        let events =
            alike.iter().map(|((writes, _), relations)| (writes.to_vec(), relations.len())).collect();
        let event = |((writes, _), relations)| {
            Ok(Event { relation: space.manager.any(relations)?, writes: space.plain_set(writes)? })
        };
        let local = Events::new(alike.into_iter().map(event).collect::<Result<_>>()?);
        Ok(Relation { steps, local, events, products, solos: None, reachable })
    }

    /// Another relation of the same system.
    pub fn with_steps(&self, space: &Space, steps: Vec<Step>) -> Result<Relation> {
        Relation::new(space, steps, self.reachable.clone())
    }

    pub fn of_action(&self, space: &Space, action: ActionId) -> Result<Relation> {
        self.with_steps(
            space,
            self.steps.iter().filter(|step| step.action == Some(action)).cloned().collect(),
        )
    }

    /// A preimage need only be right on the reachable states, whose successors are reachable too. So the
    /// set may say anything about the others, and without their shape it is often far smaller.
    fn simplified(&self, direction: Direction, set: &Bdd) -> Result<Bdd> {
        let Some(reachable) =
            self.reachable.get().filter(|_| direction == Direction::Backward && !self.products.is_empty())
        else {
            return Ok(set.clone());
        };
        let simple = set.restrict(reachable)?;
        Ok(if simple.size() < set.size() { simple } else { set.clone() })
    }

    /// The steps that meet some conditions, which may also write further variables.
    pub fn meeting(&self, space: &Space, conditions: &[Bdd], also_writes: &[Var]) -> Result<Relation> {
        let steps =
            self.steps.iter().filter_map(|step| step.meeting(space, conditions, also_writes).transpose());
        self.with_steps(space, steps.collect::<Result<_>>()?)
    }

    /// The members of `within` that are one step after `set`, or backward, one step before it.
    pub fn step(&self, direction: Direction, set: &Bdd, within: &Bdd) -> Result<Bdd> {
        let set = &self.simplified(direction, set)?;
        let mut result = self.local.fire(direction, set, within)?;
        for product in &self.products {
            result = result.or(&product.fire(direction, set)?.and(within)?)?;
        }
        Ok(result)
    }

    pub fn before(&self, set: &Bdd, within: &Bdd) -> Result<Bdd> {
        self.step(Direction::Backward, set, within)
    }

    /// Agrees within `care` with the states that have a step. For local steps it is just their guards.
    pub fn sources_among(&self, care: &Bdd) -> Result<Bdd> {
        let anywhere = care.manager().constant(true);
        self.before(&anywhere, if self.products.is_empty() { &anywhere } else { care })
    }

    /// How many parts [`Relation::fire_part`] can fire.
    pub fn part_count(&self) -> usize {
        self.local.list().len() + self.products.len()
    }

    pub fn steps_in(&self, part: usize) -> usize {
        self.events.get(part).map_or(1, |&(_, steps)| steps)
    }

    /// Nothing, for a part that is too large to be an event.
    pub fn written_by(&self, part: usize) -> &[Var] {
        self.events.get(part).map_or(&[], |(writes, _)| writes)
    }

    /// For each bit, the events that write it.
    pub fn writers(&self) -> FxHashMap<Var, Vec<usize>> {
        let mut writers = FxHashMap::<Var, Vec<usize>>::default();
        for (part, (writes, _)) in self.events.iter().enumerate() {
            writes.iter().for_each(|&var| writers.entry(var).or_default().push(part));
        }
        writers
    }

    pub fn fire_part(&self, part: usize, direction: Direction, set: &Bdd) -> Result<Bdd> {
        let set = &self.simplified(direction, set)?;
        match self.local.list().get(part) {
            Some(event) => event.fire(direction, set),
            None => self.products[part - self.local.list().len()].fire(direction, set),
        }
    }
}
