//! Encodes the plan's constraints.

use super::relation::Reachable;
use super::solo::Solos;
use super::{Relation, Step};
use crate::encode::{Encoder, Moment, Space};
use crate::plan::{Cone, Conjunct, Piece, Plan};
use rustc_hash::FxHashSet;
use std::rc::Rc;
use tertium_dd::{Bdd, Result};
use tertium_model::{Type, VarId};

const PROPAGATION_ROUNDS: usize = 4;

/// The initial states of the whole model.
pub fn initial_states(space: &Space, plan: &Plan) -> Result<Bdd> {
    let mut encoder = Encoder::in_full(space, &plan.exprs);
    let conjuncts = plan.init.iter().chain(&plan.invar).map(|conjunct| encoder.boolean(conjunct.expr));
    let mut open = conjuncts.collect::<Result<Vec<_>>>()?;
    drop(encoder);
    open.extend(plan.state_vars().map(|var| space.valid(var, Moment::Now).clone()));
    // Most conjuncts fix a variable, and those that copy it or compute with it then fix theirs.
    let mut fixed = space.constant(true);
    for _ in 0..PROPAGATION_ROUNDS {
        let (cubes, others): (Vec<Bdd>, Vec<Bdd>) = open.into_iter().partition(Bdd::is_cube);
        fixed = fixed.and(&space.manager.all(cubes)?)?;
        open = others.iter().map(|conjunct| conjunct.restrict(&fixed)).collect::<Result<_>>()?;
    }
    fixed.and(&space.manager.all(open)?)
}

/// One relation for each slice. Equal ones are shared.
pub fn relations(
    space: &Space,
    plan: &Plan,
    cone: &Cone,
    reachable: &Reachable,
) -> Result<Vec<Rc<Relation>>> {
    // An invariant decides which states are reached, so it must be right on those that are not.
    let mut encoder = Encoder::in_full(space, &plan.exprs);
    let mut invariants = Vec::new();
    let mut invariants_reading = vec![Vec::new(); plan.exprs.variables().len()];
    for conjunct in within(cone, &plan.invar) {
        let reads = plan.exprs.support([conjunct.expr]);
        reads.iter().for_each(|var| invariants_reading[var.index()].push(invariants.len()));
        invariants.push(encoder.boolean(conjunct.expr)?.prime(&space.plain_set(&space.state_bits(reads))?)?);
    }

    encoder = Encoder::new(space, &plan.exprs);
    let is_in_cone = |reads: &[VarId]| reads.iter().all(|&var| cone.contains(var));
    let focus: Vec<Bdd> = plan
        .costly
        .iter()
        .filter(|(_, reads)| is_in_cone(reads))
        .filter_map(|&(expr, _)| space.focus(expr))
        .collect();
    let mut steps: Vec<Vec<Step>> = vec![Vec::new(); space.slices().len()];
    let mut conjuncts = Vec::new();
    for piece in &plan.pieces {
        let changes: Vec<_> = piece.changes.iter().copied().filter(|&var| cone.contains(var)).collect();
        // A source state meets the invariants, so the step can break only those whose variables it changes.
        let mut seen = FxHashSet::default();
        let at_risk =
            changes.iter().flat_map(|var| &invariants_reading[var.index()]).filter(|&&at| seen.insert(at));
        let mut legal: Vec<Bdd> = at_risk.map(|&at| invariants[at].clone()).collect();
        legal.extend(changes.iter().map(|&var| space.valid(var, Moment::Next).clone()));
        legal.extend(focus.iter().cloned());
        let mut of_slices = Vec::new();
        for slice in 0..if is_two_valued(plan, piece) { 1 } else { steps.len() } {
            let own = within(cone, &piece.conjuncts).map(|conjunct| encoder.slice(conjunct.expr, slice));
            of_slices.push(own.chain(legal.iter().cloned().map(Ok)).collect::<Result<Vec<_>>>()?);
        }
        conjuncts.push((piece.action, space.state_bits(changes), of_slices));
    }
    drop(encoder);

    let lone = if let [(_, _, of_slices)] = &conjuncts[..] { of_slices.clone() } else { Vec::new() };
    for (action, writes, of_slices) in conjuncts {
        let made = of_slices.iter().map(|parts| Step::new(space, Some(action), writes.clone(), parts));
        let made: Vec<Option<Step>> = made.collect::<Result<_>>()?;
        steps.iter_mut().zip(made.iter().cycle()).for_each(|(steps, step)| steps.extend(step.clone()));
    }
    let mut relations: Vec<Rc<Relation>> = Vec::new();
    for (slice, steps) in steps.into_iter().enumerate() {
        if let Some(known) = relations.iter().find(|relation| relation.steps == steps) {
            relations.push(known.clone());
            continue;
        }
        let solos = match (&steps[..], lone.get(slice)) {
            ([step], Some(conjuncts)) => Solos::find(space, step, conjuncts)?,
            _ => None,
        };
        let mut relation = Relation::new(space, steps, reachable.clone())?;
        relation.solos = solos;
        relations.push(Rc::new(relation));
    }
    Ok(relations)
}

/// The steps whose weight is not bottom.
pub fn union(space: &Space, slices: &[Rc<Relation>]) -> Result<Rc<Relation>> {
    let algebra = &space.algebra;
    let is_minimal =
        |&slice: &usize| (0..slice).all(|other| !algebra.in_slice(algebra.irreducibles()[slice], other));
    let widest: Vec<&Rc<Relation>> = space.slices().filter(is_minimal).map(|slice| &slices[slice]).collect();
    if widest.iter().all(|relation| Rc::ptr_eq(relation, widest[0])) {
        return Ok(widest[0].clone());
    }
    #[expect(clippy::mutable_key_type, reason = "a diagram hashes by its edge, which never changes")]
    let mut seen = FxHashSet::default();
    let steps = widest.iter().flat_map(|relation| &relation.steps).filter(|&step| seen.insert(step));
    Ok(Rc::new(slices[0].with_steps(space, steps.cloned().collect())?))
}

fn within<'a>(cone: &'a Cone, conjuncts: &'a [Conjunct]) -> impl Iterator<Item = &'a Conjunct> {
    conjuncts.iter().filter(|conjunct| conjunct.owner.is_none_or(|var| cone.contains(var)))
}

fn is_two_valued(plan: &Plan, piece: &Piece) -> bool {
    piece.conjuncts.iter().all(|conjunct| plan.exprs[conjunct.expr].ty == Type::Bool)
}
