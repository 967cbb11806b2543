//! A symbolic tableau for the LTL formulas that do not reduce to CTL.
//!
//! A variable that is set is a promise that its subformula holds from the current state on, or for a past
//! operator, that it held one step ago. A promise is checked on the step that leaves the state, so atoms
//! may read inputs and next values like any others.

use super::{Arena, Core, Evaluator};
use crate::encode::{Encoder, Space};
use crate::plan::{Ltl, LtlId, Plan};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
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
    start: Bdd,
    rules: Vec<Bdd>,
    /// No promise of an until stays open for ever.
    justice: Vec<Bdd>,
}

/// The fair paths of a model's product with a tableau.
#[derive(Clone)]
pub struct Accepted {
    /// The initial states that start one.
    pub initial: Bdd,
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
        evaluator.accepted.get_or(key, || {
            let (space, product) = (evaluator.space(), self.product(evaluator, slice)?);
            let (states, core) = evaluator.racing(|care| product.fair_paths(space, &care))?;
            Ok(Accepted { initial: states.and(&self.start)?.and(&evaluator.system.init)?, core })
        })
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
