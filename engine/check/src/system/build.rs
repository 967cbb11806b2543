//! Encodes the plan's constraints.

use super::{Relation, Step};
use crate::encode::{Encoder, Moment, Space};
use crate::plan::{Cone, Conjunct, Piece, Plan};
use rustc_hash::FxHashSet;
use std::rc::Rc;
use tertium_dd::{Bdd, Result};
use tertium_model::Type;

/// The initial states of the whole model.
pub fn initial_states(space: &Space, plan: &Plan) -> Result<Bdd> {
    let mut encoder = Encoder::new(space, &plan.exprs);
    let init = plan.init.iter().map(|conjunct| encoder.boolean(conjunct.expr)).collect::<Result<Vec<_>>>()?;
    let mut states = space.manager.all(init)?.and(&space.all_valid(plan.state_vars(), Moment::Now)?)?;
    // Together the invariants can be large, but seldom within the initial states.
    for conjunct in &plan.invar {
        states = states.and(&encoder.boolean(conjunct.expr)?)?;
    }
    Ok(states)
}

/// One relation for each slice. Equal ones are shared.
pub fn relations(space: &Space, plan: &Plan, cone: &Cone) -> Result<Vec<Rc<Relation>>> {
    let mut encoder = Encoder::new(space, &plan.exprs);
    let mut invariants = Vec::new();
    let mut invariants_reading = vec![Vec::new(); plan.exprs.variables().len()];
    for conjunct in within(cone, &plan.invar) {
        let reads = plan.exprs.support([conjunct.expr]);
        reads.iter().for_each(|var| invariants_reading[var.index()].push(invariants.len()));
        invariants.push(encoder.boolean(conjunct.expr)?.prime(&space.plain_set(&space.state_bits(reads))?)?);
    }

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
        let mut of_slices = Vec::new();
        for slice in 0..if is_two_valued(plan, piece) { 1 } else { steps.len() } {
            let own = within(cone, &piece.conjuncts).map(|conjunct| encoder.slice(conjunct.expr, slice));
            of_slices.push(own.chain(legal.iter().cloned().map(Ok)).collect::<Result<Vec<_>>>()?);
        }
        conjuncts.push((piece.action, space.state_bits(changes), of_slices));
    }
    drop(encoder);

    for (action, writes, of_slices) in conjuncts {
        let made = of_slices.iter().map(|parts| Step::new(space, Some(action), writes.clone(), parts));
        let made: Vec<Option<Step>> = made.collect::<Result<_>>()?;
        steps.iter_mut().zip(made.iter().cycle()).for_each(|(steps, step)| steps.extend(step.clone()));
    }
    let mut relations: Vec<Rc<Relation>> = Vec::new();
    for steps in steps {
        let known = relations.iter().find(|relation| relation.steps == steps).cloned();
        relations.push(known.map_or_else(|| Relation::new(space, steps).map(Rc::new), Ok)?);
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
    Ok(Rc::new(Relation::new(space, steps.cloned().collect())?))
}

fn within<'a>(cone: &'a Cone, conjuncts: &'a [Conjunct]) -> impl Iterator<Item = &'a Conjunct> {
    conjuncts.iter().filter(|conjunct| conjunct.owner.is_none_or(|var| cone.contains(var)))
}

fn is_two_valued(plan: &Plan, piece: &Piece) -> bool {
    piece.conjuncts.iter().all(|conjunct| plan.exprs[conjunct.expr].ty == Type::Bool)
}
