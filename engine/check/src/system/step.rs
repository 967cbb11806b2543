//! One piece of a relation, as a conjunction of diagrams.

use crate::encode::{Moment, Space};
use tertium_dd::{Bdd, Bit, Result, Var};
use tertium_model::{ActionId, VarId};

const CLUSTER_NODES: u64 = 5000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step {
    /// `None` for staying at a dead end.
    pub action: Option<ActionId>,
    /// In ascending order. The step keeps every other variable.
    pub writes: Vec<Var>,
    /// They read the source, the inputs, and the primed twins of `writes`.
    pub clusters: Vec<Bdd>,
}

impl Step {
    /// The conjuncts may read any primed bit, and which action runs. `None` if they plainly clash.
    pub fn new(
        space: &Space,
        action: Option<ActionId>,
        mut writes: Vec<Var>,
        conjuncts: &[Bdd],
    ) -> Result<Option<Step>> {
        writes.sort_unstable();
        let mut step = Step { action, writes, clusters: Vec::new() };
        let mut parts = Vec::new();
        for conjunct in conjuncts.iter().filter(|conjunct| !conjunct.is_true()) {
            parts.push(step.specialized(space, conjunct)?);
        }
        step.clusters = clustered(space, parts)?;
        Ok(Some(step).filter(|step| !step.clusters.iter().any(Bdd::is_false)))
    }

    /// The part of this step that meets some conditions, which may also write further variables.
    pub fn meeting(&self, space: &Space, conditions: &[Bdd], also_writes: &[Var]) -> Result<Option<Step>> {
        let Some(mut step) = Step::new(space, self.action, [&self.writes, also_writes].concat(), conditions)?
        else {
            return Ok(None);
        };
        let (last, earlier) = self.clusters.split_last().expect("a step has a cluster");
        match joined(last, &step.clusters[0])? {
            Some(both) if both.is_false() => return Ok(None),
            Some(both) => step.clusters[0] = both,
            None => step.clusters.push(last.clone()),
        }
        step.clusters.extend_from_slice(earlier);
        Ok(Some(step))
    }

    /// What a condition on any step says about this one, whose inputs must lie in their domains.
    pub fn specialized(&self, space: &Space, condition: &Bdd) -> Result<Bdd> {
        let (mut result, support) = (condition.clone(), condition.support());
        if support.iter().any(|&bit| space.is_selector(bit)) {
            result = result.restrict(&space.running(self.action)?)?;
        }
        let is_kept = |bit: &&Bit| bit.is_primed() && self.writes.binary_search(&bit.var()).is_err();
        let kept: Vec<Var> = support.iter().filter(is_kept).map(|bit| bit.var()).collect();
        if !kept.is_empty() {
            result = result.unprime(&space.plain_set(&kept)?)?;
        }
        let mut inputs: Vec<VarId> = support.iter().filter_map(|&bit| space.input_of(bit)).collect();
        inputs.dedup();
        if inputs.is_empty() { Ok(result) } else { result.and(&space.all_valid(inputs, Moment::Now)?) }
    }
}

/// The conjunction, unless it is larger than a cluster should be and than the larger operand.
fn joined(a: &Bdd, b: &Bdd) -> Result<Option<Bdd>> {
    let manager = a.manager();
    let usual = manager.threshold(CLUSTER_NODES) as usize;
    let limit = usual.max(a.size().max(b.size()) * 9 / 8);
    Ok(manager.within_budget(8 * limit as u64, || a.and(b))?.filter(|both| both.size() <= limit))
}

/// Joins neighbours in the variable order, pair by pair, for as long as the results stay small.
fn clustered(space: &Space, mut parts: Vec<Bdd>) -> Result<Vec<Bdd>> {
    if parts.len() > 8 {
        parts.sort_by_cached_key(|part| {
            let support = part.support();
            let written = support.iter().rfind(|bit| bit.is_primed()).or(support.last());
            written.map(|bit| space.manager.group_position(bit.var()))
        });
    }
    // A part is closed once it has failed to join the one after it.
    let mut parts: Vec<(Bdd, bool)> = parts.into_iter().map(|part| (part, false)).collect();
    while parts.iter().rev().skip(1).any(|(_, is_closed)| !is_closed) {
        let mut pending = std::mem::take(&mut parts).into_iter().peekable();
        while let Some((first, is_closed)) = pending.next() {
            let both = match pending.peek() {
                Some((second, _)) if !is_closed => joined(&first, second)?,
                _ => None,
            };
            parts.push(match both {
                Some(both) => (both, pending.next().is_some_and(|(_, is_closed)| is_closed)),
                None => (first, is_closed || pending.peek().is_some()),
            });
        }
    }
    let clusters: Vec<Bdd> = parts.into_iter().map(|(cluster, _)| cluster).collect();
    Ok(if clusters.is_empty() { vec![space.constant(true)] } else { clusters })
}
