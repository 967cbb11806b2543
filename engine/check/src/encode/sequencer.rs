//! Finds a process that deals with many others one after another, as a main program that starts its tasks does.
//!
//! Everything between it and its last partner would have to remember how far it has got. On top, with its first
//! partner lowest, each of its steps finds the levels below saturated already.

use crate::plan::{Piece, Plan};
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_model::{Op, VarId};
use tiny_sort::stable::sort;

const LEAST_PARTNERS: usize = 8;

#[derive(Default)]
pub struct Sequencer {
    pub counter: Option<VarId>,
    /// Their counters, in the order in which it gets to them.
    pub partners: Vec<VarId>,
}

/// The variables that a piece moves on from one value, each with that value's code.
fn counters(plan: &Plan, piece: &Piece) -> Vec<(VarId, u128)> {
    let exprs = &plan.exprs;
    let tested = piece.conjuncts.iter().filter_map(|conjunct| {
        let (Op::Equal, &[a, b]) = (exprs[conjunct.expr].op, &*exprs[conjunct.expr].operands) else {
            return None;
        };
        let ((Op::Var(var), Op::Const(value)) | (Op::Const(value), Op::Var(var))) =
            (exprs[a].op, exprs[b].op)
        else {
            return None;
        };
        Some((var, exprs.variable(var).domain.code(exprs.algebra(), value)?))
    });
    tested.filter(|(var, _)| piece.changes.binary_search(var).is_ok()).collect()
}

pub fn find(plan: &Plan) -> Sequencer {
    let (mut moves, mut meetings) = (FxHashMap::<VarId, usize>::default(), Vec::new());
    for piece in &plan.pieces {
        let counters = counters(plan, piece);
        counters.iter().for_each(|&(var, _)| *moves.entry(var).or_default() += 1);
        if let [(a, at_a), (b, at_b)] = counters[..] {
            meetings.extend([(a, at_a, b), (b, at_b, a)]);
        }
    }
    sort(&mut meetings);
    let sequencer = |own: &[(VarId, u128, VarId)]| {
        // A server meets any client at one place, and a scheduler's partners never move without it.
        let places = own.chunk_by(|a, b| a.1 == b.1).filter(|place| place.len() == 1);
        let mut shared = FxHashMap::<VarId, usize>::default();
        own.iter().for_each(|&(.., partner)| *shared.entry(partner).or_default() += 1);
        let mut seen = FxHashSet::default();
        let partners = places
            .map(|place| place[0].2)
            .filter(|partner| moves[partner] > shared[partner] && seen.insert(*partner));
        Sequencer { counter: Some(own[0].0), partners: partners.collect() }
    };
    let found = meetings.chunk_by(|a, b| a.0 == b.0).map(sequencer).max_by_key(|it| it.partners.len());
    found.filter(|it| it.partners.len() >= LEAST_PARTNERS).unwrap_or_default()
}
