//! Replays the whole proof of every property.

use crate::case::{Case, Outcome, SHRINKS, Stop, ask, finished_session};
use crate::compare::{Tally, same};
use std::collections::HashSet;
use tertium::Session;
use tertium_audit::{Flaw, Rejection};
use tertium_report::{Bound, Claim, Place, Premise, Proof, Reason, Request};

const NARROW: usize = 2;

pub fn expand(session: &mut Session, property: usize, claim: Option<&Claim>) -> Option<Proof> {
    let reply = ask!(session, property, Proof { claim: claim.cloned(), width: 100_000, depth: 0 });
    reply.ok().map(|proof| *proof)
}

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    for shrink in SHRINKS {
        // No proof may depend on the traces having been found.
        let request = Request { skip_traces: shrink == SHRINKS[1], ..case.request.clone() };
        let mut session = finished_session(request, shrink);
        for (index, _) in case.formulas() {
            let claims = case.about(index, shrink, replay(case, &mut session, index))?;
            case.about(index, shrink, confirm_abridged(&mut session, index))?;
            tally.count("proofs", true);
            tally.add("claims", claims);
        }
    }
    Ok(())
}

fn replay(case: &Case, session: &mut Session, property: usize) -> Outcome<usize> {
    match case
        .audit
        .replay_proof(property, &mut |claim| expand(session, property, claim))
        .map_err(|flaw| *flaw)
    {
        Ok((value, claims)) => {
            same("the value proved", Some(value), case.audit.value(property)?)?;
            Ok(claims)
        }
        Err(Flaw { rejection: Rejection::Exceeded(_), .. }) => Err(Stop::TooLarge),
        Err(Flaw { claim, rejection }) => {
            let proof = serde_json::to_string(&expand(session, property, claim.as_ref())).unwrap();
            Err(format!("{rejection:?} at {claim:?} in {proof}").into())
        }
    }
}

/// A narrow proof, two levels deep, must own up to what it leaves out of the full one.
fn confirm_abridged(session: &mut Session, property: usize) -> Outcome {
    let mut pending = vec![(*ask!(session, property, Proof { claim: None, width: NARROW, depth: 2 })?, 2)];
    while let Some((abridged, depth)) = pending.pop() {
        let full = expand(session, property, abridged.statement.claim.as_ref());
        let full = full.ok_or_else(|| format!("{:?} has no proof", abridged.statement))?;
        same("the abridged statement", &abridged.statement, &full.statement)?;
        same(&format!("the count of states in {abridged:?}"), count_states(&abridged), count_states(&full))?;
        for premise in abridged.reasons.into_iter().flat_map(|reason| reason.premises) {
            let Some(proof) = premise.proof else { continue };
            same("what a premise's proof states", (&proof.statement, depth > 0), (&premise.statement, true))?;
            pending.push((*proof, depth - 1));
        }
    }
    Ok(())
}

/// The successors or initial states that a proof goes through one by one, listed or not.
fn count_states(proof: &Proof) -> usize {
    let count = |reason: &Reason| {
        let is_one_of_all = |premise: &&Premise| match premise.place {
            Place::Successor(_) => true,
            Place::Initial => reason.bound != Bound::AtMost,
            Place::Same | Place::OnPath(_) => false,
        };
        let claims =
            reason.premises.iter().filter(is_one_of_all).flat_map(|premise| &premise.statement.claim);
        let listed = HashSet::<String>::from_iter(claims.map(|claim| format!("{:?}", claim.state))).len();
        listed + reason.more.as_ref().filter(|_| listed > 0).map_or(0, |more| more.parse().unwrap())
    };
    proof.reasons.iter().map(count).sum()
}
