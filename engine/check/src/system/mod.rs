//! The transition system of one cone of influence, and reachability in it.

mod build;
mod closure;
mod fan;
mod product;
mod relation;
mod solo;
mod step;

pub use build::initial_states;
pub use closure::Closure;
pub use fan::Fan;
pub use relation::Relation;
pub use step::Step;

use crate::encode::{Moment, Space};
use crate::plan::{Cone, Plan};
use relation::Reachable;
use std::cell::RefCell;
use std::rc::Rc;
use tertium_dd::{Bdd, Direction, Result, Var};

/// The first turn that the forward search gets in a race. Each further one is twice as long.
const FIRST_TURN: u64 = 1 << 21;
/// Most models are best searched forward, so its rival gets this many times less.
const FORWARD_ADVANTAGE: u64 = 6;

/// The work to spend on finding where some steps start, before the reachable states are called to help.
const QUICK_LOOK: u64 = 1 << 19;

/// A relation, and what it is known to reach from the initial states.
pub struct Explored {
    pub relation: Rc<Relation>,
    reach: RefCell<Closure>,
}

pub struct System {
    pub space: Rc<Space>,
    pub cone: Cone,
    pub state_bits: Vec<Var>,
    pub init: Bdd,
    valid: Bdd,
    reachable: Reachable,
    /// For each slice, the transitions whose weight lies in it.
    pub slices: Vec<Rc<Explored>>,
    /// The transitions whose weight is not bottom.
    pub whole: Rc<Explored>,
}

impl System {
    /// `init` is that of the whole model.
    pub fn new(space: Rc<Space>, plan: &Plan, cone: Cone, init: &Bdd) -> Result<System> {
        space.activity.enter("building the relation");
        let outside = space.state_bits(plan.exprs.var_ids().filter(|&var| !cone.contains(var)));
        let init = init.exists(&space.plain_set(&outside)?)?;
        let reachable = Reachable::default();
        let mut relations = build::relations(&space, plan, &cone, &reachable)?;
        relations.push(build::union(&space, &relations)?);
        let mut slices = unexplored(&init, relations);
        Ok(System {
            whole: slices.pop().expect("the union is last"),
            valid: space.all_valid(plan.state_vars().filter(|&var| cone.contains(var)), Moment::Now)?,
            state_bits: space.state_bits(cone.vars()),
            space,
            cone,
            init,
            reachable,
            slices,
        })
    }

    /// The same system with only the steps that meet some conditions.
    pub fn meeting(&self, conditions: &[Bdd]) -> Result<System> {
        let all: Vec<&Rc<Explored>> = self.slices.iter().chain([&self.whole]).collect();
        let mut relations: Vec<Rc<Relation>> = Vec::new();
        for explored in &all {
            relations.push(
                match all[..relations.len()].iter().position(|other| Rc::ptr_eq(other, explored)) {
                    Some(first) => relations[first].clone(),
                    None => Rc::new(explored.relation.meeting(&self.space, conditions, &[])?),
                },
            );
        }
        let mut slices = unexplored(&self.init, relations);
        Ok(System {
            whole: slices.pop().expect("the union is last"),
            slices,
            space: self.space.clone(),
            cone: self.cone.clone(),
            state_bits: self.state_bits.clone(),
            init: self.init.clone(),
            valid: self.care(),
            reachable: Reachable::default(),
        })
    }

    /// Takes over the reachable states of a system with a larger cone, if it knows them.
    pub fn learn_from(&self, larger: &System) -> Result<()> {
        if let Some(reachable) = larger.known_reachable().filter(|_| self.known_reachable().is_none()) {
            let outside = self.space.state_bits(larger.cone.vars().filter(|&var| !self.cone.contains(var)));
            let reachable = reachable.exists(&self.space.plain_set(&outside)?)?;
            self.resume(reachable, self.space.constant(false));
        }
        Ok(())
    }

    /// Goes on from states that are known to be reachable. All their successors are among them, except
    /// perhaps those of the frontier.
    pub fn resume(&self, found: Bdd, frontier: Bdd) {
        self.whole.reach.replace(Closure::resumed(Direction::Forward, found, frontier));
    }

    pub fn known_reachable(&self) -> Option<Bdd> {
        let reach = self.whole.reach.borrow();
        reach.is_complete().then(|| self.reachable.get_or_init(|| reach.set.clone()).clone())
    }

    pub fn reachable(&self) -> Result<Bdd> {
        self.reachable_in(&self.whole)
    }

    pub fn reachable_in(&self, explored: &Explored) -> Result<Bdd> {
        self.space.activity.enter("finding reachable states");
        explored.reach.borrow_mut().finish(&self.space, &explored.relation)
    }

    /// The smallest known set that holds every reachable state. No result need be right outside it.
    pub fn care(&self) -> Bdd {
        self.known_reachable().unwrap_or_else(|| self.valid.clone())
    }

    /// Runs a job that works within [`System::care`]. Knowing the reachable states mostly makes such a job
    /// far cheaper, but is sometimes out of reach itself, so the two take turns.
    pub fn racing<T>(&self, mut job: impl FnMut() -> Result<T>) -> Result<T> {
        let manager = &self.space.manager;
        let mut turn = manager.threshold(FIRST_TURN);
        while manager.within_budget(turn, || self.reachable())?.is_none() {
            if let Some(result) = manager.within_budget(turn / FORWARD_ADVANTAGE, &mut job)? {
                return Ok(result);
            }
            turn = turn.saturating_mul(2);
        }
        job()
    }

    /// The states that have one of these steps. Some unreachable ones may be missing.
    pub fn sources(&self, steps: &Relation) -> Result<Bdd> {
        let find = || steps.before(&self.space.constant(true), &self.care());
        let manager = &self.space.manager;
        manager.within_budget(manager.threshold(QUICK_LOOK), find)?.map_or_else(|| self.racing(find), Ok)
    }

    /// Whether a path leads from an initial state to `target`.
    pub fn reaches(&self, explored: &Explored, target: &Bdd) -> Result<bool> {
        let care = self.care();
        let backward = Closure::new(Direction::Backward, target.and(&care)?, care);
        self.connects(&explored.relation, &mut explored.reach.borrow_mut(), backward)
    }

    /// Whether two closures meet. They take turns.
    pub fn connects(
        &self,
        relation: &Relation,
        forward: &mut Closure,
        mut backward: Closure,
    ) -> Result<bool> {
        let space = &self.space;
        if backward.is_complete() {
            return Ok(false);
        }
        let mut turn = space.manager.threshold(FIRST_TURN);
        loop {
            space.activity.enter("finding reachable states");
            if let Some(answer) =
                space.manager.within_budget(turn, || forward.seek(space, relation, &backward.set))?
            {
                return Ok(answer);
            }
            let share = turn / FORWARD_ADVANTAGE;
            if let Some(answer) =
                space.manager.within_budget(share, || backward.seek(space, relation, &forward.set))?
            {
                return Ok(answer);
            }
            turn = turn.saturating_mul(2);
        }
    }
}

/// Equal relations share one search.
fn unexplored(init: &Bdd, relations: Vec<Rc<Relation>>) -> Vec<Rc<Explored>> {
    let mut all: Vec<Rc<Explored>> = Vec::new();
    for relation in relations {
        let known = all.iter().find(|known| Rc::ptr_eq(&known.relation, &relation)).cloned();
        let reach =
            RefCell::new(Closure::new(Direction::Forward, init.clone(), init.manager().constant(true)));
        all.push(known.unwrap_or_else(|| Rc::new(Explored { relation, reach })));
    }
    all
}
