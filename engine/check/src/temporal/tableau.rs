//! A symbolic tableau for the LTL formulas that do not reduce to CTL.
//!
//! A variable that is set is a promise that its subformula holds from the current state on, or for a past
//! operator, that it held one step ago. A promise is checked on the step that leaves the state, so atoms
//! may read inputs and next values like any others.

use super::{Arena, Core, Evaluator};
use crate::encode::{Encoder, Space};
use crate::plan::{Ltl, LtlId, Plan};
use crate::trace::Path;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::rc::Rc;
use tertium_dd::{Bdd, Result, Var};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Promise(LtlId),
    Memory(LtlId),
}

pub struct Tableau {
    pub root: LtlId,
    pub vars: Vec<Var>,
    pub start: Bdd,
    rules: Vec<Bdd>,
    /// No promise of an until stays open for ever.
    justice: Vec<Bdd>,
}

/// The fair paths of a model's product with a tableau.
#[derive(Clone)]
pub struct Accepted {
    /// The initial states that start one.
    pub initial: Bdd,
    /// All states of the product that do.
    pub states: Bdd,
    pub core: Core,
}

impl Tableau {
    pub fn new(space: &Space, plan: &Plan, root: LtlId) -> Result<Tableau> {
        let parts = plan.ltl.parts(root);
        let slots = allocate(space, plan, &parts, root);
        let (manager, mut encoder) = (&space.manager, Encoder::new(space, &plan.exprs));
        let (now, next) =
            (|slot| manager.literal(slots[&slot].plain()), |slot| manager.literal(slots[&slot].primed()));
        let (mut start, mut rules, mut justice) = (vec![now(Slot::Promise(root))?], Vec::new(), Vec::new());
        // What makes each subformula hold at a state, in terms of the step that leaves it.
        let mut holds: FxHashMap<LtlId, Bdd> = FxHashMap::default();
        for part in parts {
            let (promise, memory) = (Slot::Promise(part), Slot::Memory(part));
            let value = match plan.ltl[part] {
                Ltl::Atom(expr) => encoder.boolean(expr)?,
                Ltl::And(ref operands) => {
                    manager.all(operands.iter().map(|operand| holds[operand].clone()))?
                }
                Ltl::Or(ref operands) => {
                    manager.any(operands.iter().map(|operand| holds[operand].clone()))?
                }
                Ltl::Next(operand) => next(Slot::Promise(operand))?,
                Ltl::Until(f, g) => {
                    justice.push(now(promise)?.not().or(&holds[&g])?);
                    holds[&g].or(&holds[&f].and(&next(promise)?)?)?
                }
                Ltl::Release(f, g) => holds[&g].and(&holds[&f].or(&next(promise)?)?)?,
                Ltl::Previous { .. } => now(memory)?,
                Ltl::Since(f, g) => holds[&g].or(&holds[&f].and(&now(memory)?)?)?,
                Ltl::Triggered(f, g) => holds[&g].and(&holds[&f].or(&now(memory)?)?)?,
            };
            if slots.contains_key(&promise) {
                rules.push(now(promise)?.not().or(&value)?);
            }
            if slots.contains_key(&memory) {
                let (remembered, at_start) = match plan.ltl[part] {
                    Ltl::Previous { operand, at_start } => (&holds[&operand], at_start),
                    ref other => (&value, matches!(other, Ltl::Triggered(..))),
                };
                rules.push(next(memory)?.not().or(remembered)?);
                start.push(now(memory)?.iff(&manager.constant(at_start))?);
            }
            holds.insert(part, value);
        }
        Ok(Tableau { root, vars: slots.into_values().collect(), start: manager.all(start)?, rules, justice })
    }

    pub fn product(&self, evaluator: &Evaluator, slice: usize) -> Result<Arena> {
        let space = evaluator.space();
        let mut constraints = evaluator.constraints(slice, &[])?;
        constraints.justice.extend(self.justice.iter().cloned());
        let relation = evaluator.path_relation(slice)?.meeting(space, &self.rules, &self.vars)?;
        Arena::new(space, Rc::new(relation), constraints)
    }

    pub fn accepted(&self, evaluator: &Evaluator, slice: usize) -> Result<Accepted> {
        let key = (self.root, evaluator.first_alike(slice), evaluator.constraints(slice, &[])?);
        evaluator.accepted.get_or(key, || self.accept(evaluator, slice))
    }

    /// Remembers nothing.
    pub fn accept(&self, evaluator: &Evaluator, slice: usize) -> Result<Accepted> {
        let (space, product) = (evaluator.space(), self.product(evaluator, slice)?);
        let (states, core) = evaluator.racing(|care| product.fair_paths(space, &care))?;
        Ok(Accepted { initial: states.and(&self.start)?.and(&evaluator.system.init)?, states, core })
    }

    /// The first state of a path after which no fair continuation is accepted. If that takes a second round
    /// of the loop, it is the number of states.
    pub fn last_chance(&self, evaluator: &Evaluator, slice: usize, path: &Path) -> Result<Option<usize>> {
        let (space, accepted) = (evaluator.space(), self.accepted(evaluator, slice)?);
        let (own, exprs) = (space.plain_set(&self.vars)?, &evaluator.plan.exprs);
        let bits: Vec<Var> = exprs.var_ids().flat_map(|var| space.bits(var)).copied().collect();
        let (mut promises, mut at) = (self.start.clone(), 0);
        #[expect(clippy::mutable_key_type, reason = "a diagram hashes by its edge, which never changes")]
        let mut seen = FxHashSet::default();
        // A past operator can tell the rounds of a loop apart.
        while seen.insert((at, promises.clone())) {
            let here = space.cube(&bits, &space.encode(&path.states[at]))?;
            if !accepted.states.intersects(&promises.and(&evaluator.states_like(path, at)?)?)? {
                return Ok(Some(if seen.len() > path.states.len() { path.states.len() } else { at }));
            }
            let Some(next) = path.after(at) else { break };
            let there =
                space.cube(&bits, &space.encode(&path.states[next]))?.prime(&space.plain_set(&bits)?)?;
            let step = here.and(&there)?.and(&space.running(path.moves[at].action)?)?;
            let kept = self.rules.iter().try_fold(promises, |all, rule| all.and(&rule.restrict(&step)?))?;
            (promises, at) = (kept.exists(&own)?.unprime(&own)?, next);
        }
        Ok(None)
    }
}

/// Each variable goes below one that its subformula reads.
fn allocate(space: &Space, plan: &Plan, parts: &[LtlId], root: LtlId) -> IndexMap<Slot, Var, FxBuildHasher> {
    let mut anchors: FxHashMap<LtlId, Option<Var>> = FxHashMap::default();
    let mut slots: IndexMap<Slot, Option<Var>, FxBuildHasher> = IndexMap::default();
    for &part in parts {
        let mut near: Vec<Var> =
            plan.ltl[part].operands().iter().filter_map(|operand| anchors[operand]).collect();
        if let Ltl::Atom(expr) = plan.ltl[part] {
            near.extend(plan.exprs.support([expr]).into_iter().filter_map(|var| space.bits(var).first()));
        }
        let anchor = near.into_iter().max_by_key(|&var| space.manager.group_position(var));
        anchors.insert(part, anchor);
        match plan.ltl[part] {
            Ltl::Next(operand) => slots.insert(Slot::Promise(operand), anchor),
            Ltl::Until(..) | Ltl::Release(..) => slots.insert(Slot::Promise(part), anchor),
            Ltl::Previous { .. } | Ltl::Since(..) | Ltl::Triggered(..) => {
                slots.insert(Slot::Memory(part), anchor)
            }
            Ltl::Atom(_) | Ltl::And(_) | Ltl::Or(_) => None,
        };
    }
    slots.insert(Slot::Promise(root), anchors[&root]);
    let vars = space.manager.insert_vars(&slots.values().copied().collect::<Vec<_>>());
    slots.into_keys().zip(vars).collect()
}
