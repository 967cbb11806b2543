//! Real proofs, each spoiled in one way, which the replay must reject.

use super::proofs::expand;
use crate::case::Case;
use tertium_audit::Rejection;
use tertium_report::{Bound, Place, Proof, Reason, Request, SourceFile, Statement, Topic};

/// A counter that may wait, or go one up round a ring.
const RING: &str = "NAME ring VAR n : 0..2; INIT n = 0
    RULES rule wait when true : skip rule up when true : n := (n + 1) mod 3";

fn case(text: &str) -> Case {
    let files = vec![SourceFile { name: "model.gc".into(), text: text.into() }];
    Case::new(&Request { files, ..Request::default() }).ok().expect(text)
}

/// Replays the proof that one model gives against another.
fn replay(prover: &Case, judge: &Case, corrupt: impl Fn(&mut Proof)) -> Option<Rejection> {
    let mut session = prover.session(0);
    let outcome = judge.audit.replay_proof(0, &mut |claim| {
        let mut proof = expand(&mut session, 0, claim)?;
        corrupt(&mut proof);
        Some(proof)
    });
    outcome.err().map(|flaw| flaw.rejection)
}

fn corrupted(property: &str, corrupt: impl Fn(&mut Proof)) -> Option<Rejection> {
    let case = case(&format!("{RING} {property}"));
    assert_eq!(replay(&case, &case, |_| {}), None, "{property}");
    replay(&case, &case, corrupt)
}

fn with_reasons(property: &str, corrupt: impl Fn(&mut Reason)) -> Option<Rejection> {
    corrupted(property, |proof| proof.reasons.iter_mut().for_each(&corrupt))
}

/// The proof that holds with one set of constraints, judged with another.
fn transplanted(property: &str, proved_with: &str, judged_with: &str) -> Option<Rejection> {
    let [prover, judge] = [proved_with, judged_with].map(|more| case(&format!("{RING} {more} {property}")));
    assert_eq!(replay(&prover, &prover, |_| {}), None, "{property}");
    replay(&prover, &judge, |_| {})
}

fn flip(value: &mut String) {
    *value = if value == "T" { "F" } else { "T" }.into();
}

#[test]
fn a_wrong_value_is_rejected() {
    assert_eq!(
        corrupted("SPEC EF n = 2", |proof| flip(&mut proof.statement.value)),
        Some(Rejection::DoesNotFollow)
    );
    let is_atom = |statement: &Statement| {
        statement.claim.as_ref().is_some_and(|claim| claim.topic == Topic::Part { part: 1, elapsed: 0 })
    };
    let flip_own_value = |proof: &mut Proof| {
        if is_atom(&proof.statement) {
            flip(&mut proof.statement.value);
        }
    };
    assert_eq!(corrupted("SPEC EF n = 2", flip_own_value), Some(Rejection::Inconsistent));

    // Every step follows from the one before, but from atoms that the model does not have.
    let [prover, judge] = [0, 1].map(|least| case(&format!("{RING} SPEC AG (n = 0 | n > {least})")));
    assert_eq!(replay(&prover, &judge, |_| {}), Some(Rejection::DoesNotFollow));
}

#[test]
fn a_dropped_premise_or_reason_is_rejected() {
    for property in ["SPEC EF n = 2", "SPEC EX n = 1 & EX n = 0", "SPEC AG EF n = 0", "INVARSPEC n != 2"] {
        let drop_first =
            |reason: &mut Reason| reason.premises = reason.premises.iter().skip(1).cloned().collect();
        assert!(with_reasons(property, drop_first).is_some(), "{property}");
        assert_eq!(corrupted(property, |proof| proof.reasons.clear()), Some(Rejection::DoesNotFollow));
    }
    for bound in [Bound::AtLeast, Bound::AtMost] {
        let case = case("NAME m ALGEBRA kleene VAR a : boolean; INIT !a RULES !a & M : a := true SPEC EF a");
        let drop_bound = |proof: &mut Proof| proof.reasons.retain(|reason| reason.bound != bound);
        assert_eq!(replay(&case, &case, drop_bound), Some(Rejection::DoesNotFollow));
    }
}

#[test]
fn a_dropped_successor_is_rejected() {
    let drop_waiting = |reason: &mut Reason| {
        let is_wait =
            |place: &Place| matches!(place, Place::Successor(step) if step.rule.as_deref() == Some("wait"));
        reason.premises.retain(|premise| !is_wait(&premise.place));
    };
    assert_eq!(with_reasons("SPEC AX n != 2", drop_waiting), Some(Rejection::Incomplete));
    assert_eq!(with_reasons("SPEC AG EF n = 0", drop_waiting), Some(Rejection::Incomplete));
}

#[test]
fn a_wrong_step_is_rejected() {
    let on_paths = |corrupt: fn(&mut tertium_report::Step)| {
        with_reasons("SPEC EF n = 2", |reason| {
            reason.path.iter_mut().flat_map(|path| &mut path.steps).for_each(corrupt)
        })
    };
    assert_eq!(on_paths(|step| step.rule = Some("wait".into())), Some(Rejection::NoSuchStep(0)));
    assert_eq!(on_paths(|step| flip(&mut step.weight)), Some(Rejection::WrongWeight(0)));
    let rename_successors = |reason: &mut Reason| {
        for premise in &mut reason.premises {
            if let Place::Successor(step) = &mut premise.place {
                step.rule = Some("up".into());
            }
        }
    };
    assert_eq!(with_reasons("SPEC AX n != 2", rename_successors), Some(Rejection::NoSuchStep(0)));
}

#[test]
fn an_unfair_loop_is_rejected() {
    for property in ["SPEC EG n = 0", "LTLSPEC F n = 1"] {
        assert_eq!(transplanted(property, "", "FAIRNESS rule up"), Some(Rejection::UnfairLoop));
    }
}

/// Without the constraint, each step of these proofs still follows, but their cycles are fair.
#[test]
fn a_circular_proof_is_rejected() {
    for property in ["SPEC AF n = 2", "SPEC A[n < 2 U n = 2]", "SPEC !EG n = 0", "SPEC !E[n = 0 W n = 2]"] {
        assert_eq!(
            transplanted(property, "FAIRNESS rule up", "FAIRNESS rule wait"),
            Some(Rejection::Circular)
        );
    }
}

#[test]
fn a_wrong_timeline_is_rejected() {
    let property = "LTLSPEC G (n = 1 -> F n = 2)";
    let flip_last_row = |reason: &mut Reason| {
        reason.timeline.last_mut().into_iter().flat_map(|row| row.values.iter_mut().flatten()).for_each(flip);
    };
    assert_eq!(with_reasons(property, flip_last_row), Some(Rejection::WrongTimeline { row: 4 }));
    let unmark_last_row =
        |reason: &mut Reason| reason.timeline.last_mut().into_iter().for_each(|row| row.causes.clear());
    assert_eq!(with_reasons(property, unmark_last_row), Some(Rejection::TooFewCauses));
}
