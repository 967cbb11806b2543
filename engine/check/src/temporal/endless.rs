//! The states from which a path can stay in a set for ever.
//!
//! Peeling off those with no successor takes a round for each step of the longest path that ends, and with many
//! processes the sets on the way are huge. But if one step of a process's loop is ruled out, none of the others can
//! repeat either, and without such steps little is left to peel.

use crate::encode::{Moment, Space};
use crate::system::{Relation, Step};
use rustc_hash::FxHashSet;
use tertium_dd::{Bdd, Bit, Result};
use tertium_model::VarId;

/// The least work that peeling may take before the steps are looked at.
const PATIENCE: u64 = 100_000;

pub fn endless_within(space: &Space, relation: &Relation, mut set: Bdd) -> Result<Bdd> {
    // Looking at the steps costs about an image each.
    let cost = relation.steps.len() as u64 * set.size() as u64 / 4;
    let patience = if relation.steps.len() > 2 { space.manager.threshold(PATIENCE + cost) } else { u64::MAX };
    if peel(space, relation, &mut set, patience)? {
        return Ok(set);
    }
    let (recurring, mut core) = (recurring_steps(space, relation, &set)?, set.clone());
    if recurring.len() == relation.steps.len() {
        return peel(space, relation, &mut set, u64::MAX).map(|_| set);
    }
    peel(space, &relation.with_steps(space, recurring)?, &mut core, u64::MAX)?;
    relation.until(space, &set, &core)
}

/// Says whether it got to the end with so much work.
fn peel(space: &Space, relation: &Relation, set: &mut Bdd, work: u64) -> Result<bool> {
    let end = space.manager.work().saturating_add(work);
    while space.manager.work() < end {
        space.activity.iterate();
        let narrower = relation.before(set, set)?;
        if std::mem::replace(set, narrower) == *set {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A variable that a step writes, with its code before and after if the step allows only one.
struct Change {
    var: VarId,
    from: Option<u128>,
    to: Option<u128>,
}

/// At least those that a path inside the set can take again and again.
fn recurring_steps(space: &Space, relation: &Relation, set: &Bdd) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for step in &relation.steps {
        if !relation.with_steps(space, vec![step.clone()])?.before(set, set)?.is_false() {
            steps.push((step, changes(space, step)?));
        }
    }
    loop {
        let (count, all) = (steps.len(), || steps.iter().flat_map(|(_, changes)| changes));
        space.manager.charge(count)?;
        let entered: FxHashSet<_> = all().map(|change| (change.var, change.to)).collect();
        let left: FxHashSet<_> = all().map(|change| (change.var, change.from)).collect();
        let can_be_undone = |&Change { var, from, to }: &Change| {
            let has = |ends: &FxHashSet<_>, code| ends.contains(&(var, code)) || ends.contains(&(var, None));
            from.is_none() || to.is_none() || has(&entered, from) && has(&left, to)
        };
        steps.retain(|(_, changes)| changes.iter().all(can_be_undone));
        if steps.len() == count {
            return Ok(steps.into_iter().map(|(step, _)| step.clone()).collect());
        }
    }
}

fn changes(space: &Space, step: &Step) -> Result<Vec<Change>> {
    let mut vars: Vec<VarId> = step.writes.iter().filter_map(|&bit| space.owner(bit.plain())).collect();
    vars.sort_unstable();
    vars.dedup();
    let code = |var, moment: Moment| {
        let mut code = 0;
        for &bit in space.bits(var).iter().rev() {
            let Some(value) = forced_value(step, moment.of(bit), space.valid(var, moment))? else {
                return Ok(None);
            };
            code = 2 * code + u128::from(value);
        }
        Ok(Some(code))
    };
    vars.into_iter()
        .map(|var| Ok(Change { var, from: code(var, Moment::Now)?, to: code(var, Moment::Next)? }))
        .collect()
}

/// Among the valid codes of its variable.
fn forced_value(step: &Step, bit: Bit, valid: &Bdd) -> Result<Option<bool>> {
    for value in [false, true] {
        let otherwise = valid.and(&valid.manager().cube([(bit, !value)])?)?;
        for cluster in &step.clusters {
            if !cluster.intersects(&otherwise)? {
                return Ok(Some(value));
            }
        }
    }
    Ok(None)
}
