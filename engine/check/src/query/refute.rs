//! The values of the parameters that refute a query.
//!
//! A fixpoint over states and parameters together can be large. So the states in which a subformula is
//! asked about are pushed forward as far as the formula's shape allows, which for `AG ?x` is all the way.

use crate::plan::{Goal, Refutation, Term, TermId, Terms};
use crate::system::Closure;
use crate::temporal::{Evaluator, Tableau};
use tertium_dd::{Bdd, Direction, Result};
use tertium_model::Op;

pub fn refuting(judge: &Evaluator, goal: &Goal, is_invariant: bool) -> Result<Bdd> {
    let (space, system) = (judge.space(), &judge.system);
    let mut refuted = space.constant(false);
    for slice in space.slices() {
        let parameters = match goal.refutation(slice) {
            Refutation::Ctl(term) => {
                let start = if is_invariant { system.init.clone() } else { judge.counted_initial(slice)? };
                met_among(judge, &start, term, slice, true)?
            }
            Refutation::Tableau(root) => {
                let tableau = Tableau::new(space, &judge.plan, root)?;
                let others = space.plain_set(&[&system.state_bits[..], &tableau.vars].concat())?;
                tableau.accept(judge, slice)?.initial.exists(&others)?
            }
        };
        refuted = refuted.or(&parameters)?;
    }
    Ok(refuted)
}

/// The parameters for which the term's value lies in the slice, or if not `holds` outside it, in one of
/// these reachable states.
fn met_among(judge: &Evaluator, states: &Bdd, term: TermId, slice: usize, holds: bool) -> Result<Bdd> {
    let (space, system, terms) = (judge.space(), &judge.system, &judge.plan.terms);
    let explored = &system.slices[slice];
    let anywhere = space.constant(true);
    let after = |set: &Bdd| explored.relation.step(Direction::Forward, set, &anywhere);
    let reached = |hold: TermId| {
        if hold == Terms::TRUE && *states == system.init {
            return system.reachable_in(explored);
        }
        let hold = judge.states(hold, slice)?;
        let inside =
            Closure::new(Direction::Forward, states.and(&hold)?, hold).finish(space, &explored.relation)?;
        states.or(&after(&inside)?)
    };
    let onward = |states: Bdd, goal| met_among(judge, &states.and(&judge.fair(slice)?)?, goal, slice, true);
    match (&terms[term], holds) {
        _ if states.is_false() => return Ok(states.clone()),
        _ if !is_open(judge, term) => {}
        (&Term::Not(operand), _) => {
            return met_among(judge, states, operand, space.algebra.dual_slice(slice), !holds);
        }
        (Term::Or(operands), true) | (Term::And(operands), false) => {
            let parts = operands.iter().map(|&operand| met_among(judge, states, operand, slice, holds));
            return space.manager.any(parts.collect::<Result<Vec<_>>>()?);
        }
        (Term::And(operands), true) | (Term::Or(operands), false) => {
            let (open, closed): (Vec<TermId>, Vec<TermId>) =
                operands.iter().partition(|&&it| is_open(judge, it));
            if let [only] = open[..] {
                let narrow = |set: Bdd, &other: &TermId| set.and(&judge.states_where(other, slice, holds)?);
                return met_among(
                    judge,
                    &closed.iter().try_fold(states.clone(), narrow)?,
                    only,
                    slice,
                    holds,
                );
            }
        }
        (&Term::Next(goal), true) => return onward(after(states)?, goal),
        (&Term::Until(hold, goal), true) if !is_open(judge, hold) => return onward(reached(hold)?, goal),
        (&Term::Reach(goal), true) => return met_among(judge, &reached(Terms::TRUE)?, goal, slice, true),
        (Term::Next(_) | Term::Until(..), false) if states.count(&system.state_bits) == 1u8.into() => {
            return Ok(met_among(judge, states, term, slice, true)?.not());
        }
        _ => {}
    }
    let set = judge.states_where(term, slice, holds)?;
    let read = set.support();
    let unread = system.state_bits.iter().map(|var| var.plain()).filter(|bit| !read.contains(bit));
    states.exists(&space.manager.bit_set(unread)?)?.and_exists(&set, &space.plain_set(&system.state_bits)?)
}

/// Whether the term has a placeholder.
fn is_open(judge: &Evaluator, root: TermId) -> bool {
    let (terms, exprs) = (&judge.plan.terms, &judge.plan.exprs);
    let (mut seen, mut pending, mut atoms) = (rustc_hash::FxHashSet::default(), vec![root], Vec::new());
    while let Some(term) = pending.pop() {
        match &terms[term] {
            Term::Atom(atom) => atoms.push(*atom),
            Term::Globally(_, assumed) => atoms.extend(assumed),
            _ => {}
        }
        pending.extend(terms[term].operands().into_iter().filter(|&operand| seen.insert(operand)));
    }
    exprs.post_order(atoms, |_| false).into_iter().any(|part| matches!(exprs[part].op, Op::Placeholder(_)))
}
