//! Proofs, vacuity, queries, blame, reduced traces and idle rules, as a user reads them.

mod support;

use std::rc::Rc;
use support::{check, request};
use tertium::{
    Bound, Claim, Effort, Place, Proof, Property, Question, Reply, Request, Scalar, Session, Stage, Topic,
    Verdict,
};

const DOOR: &str = "NAME door
VAR at : {shut, open, jammed}; n : 0..3;
INIT at = shut & n = 0
RULES
  rule push when at = shut : at := open
  rule pull when at = open : at := shut
  rule count when at = shut & n < 2 : n := n + 1
  rule kick when at = open & n = 2 : at := jammed
  rule rest when at = jammed : skip
";

const PROOF: Question = Question::Proof { claim: None, width: 10, depth: 1 };

fn asked(text: &str, question: Question) -> Property {
    tertium::check(&Request { questions: vec![question], ..request(text) }, Rc::new(())).properties.remove(0)
}

fn proof(text: &str) -> Proof {
    *asked(text, PROOF).proof.unwrap()
}

fn answers(model: &str, query: &str) -> Vec<String> {
    let solutions = check(&format!("{model} SPEC {query}")).properties.remove(0).solutions.unwrap();
    let formulas =
        |solution: &tertium::Solution| solution.values().map(|it| it.formula.clone()).collect::<Vec<_>>();
    solutions.iter().map(|solution| formulas(solution).join("; ")).collect()
}

#[test]
fn a_proof_speaks_of_the_formula_as_it_is_written() {
    let proof = proof(&format!("{DOOR} SPEC AG (at = open -> EF at = shut) & AG at != jammed"));
    assert_eq!(proof.reasons[0].text, "One false part is enough.");
    let inner = proof.reasons[0].premises[0].proof.as_ref().unwrap();
    assert_eq!(inner.statement.text, "`AG at != jammed` is false");
    assert_eq!(inner.reasons[0].text, "This path of 4 steps leads to a state where `at != jammed` is false.");
    assert_eq!(inner.reasons[0].premises[0].place, Place::OnPath(4));
}

#[test]
fn a_part_that_lowering_adds_does_not_borrow_the_text_of_another() {
    let proof = proof(&format!("{DOOR} SPEC (EX at = open) xor n = 1"));
    assert_eq!(proof.statement.text, "`(EX at = open) xor n = 1` is true");
    assert_eq!(proof.reasons[0].premises[0].statement.text, "`(EX at = open) <-> n = 1` is false");
}

#[test]
fn a_join_of_incomparable_values_has_a_path_for_each_and_a_partial_value_both_bounds() {
    let views = "NAME views ALGEBRA 2x2 VAR n : 0..2; INIT n = 0 RULES n = 0 & TF : n := 1  n = 0 & FT : n := 2  n > 0 : skip";
    let bounds = |claim: &str| {
        let reasons = proof(&format!("{views} SPEC {claim}")).reasons;
        let mut bounds: Vec<_> =
            reasons.into_iter().map(|it| format!("{:?} {}", it.bound, it.value)).collect();
        bounds.sort();
        bounds
    };
    assert_eq!(bounds("EX n > 0"), ["AtLeast FT", "AtLeast TF"]);
    assert_eq!(bounds("EF n = 1"), ["AtLeast TF", "AtMost TF"]);
    let doubts = asked(&format!("{views} SPEC EF n = 1"), Question::Doubts).doubts.unwrap();
    assert_eq!(
        Vec::from_iter(doubts.iter().map(|doubt| &doubt.text)),
        ["a step of `rule 1` has the weight TF"]
    );
}

#[test]
fn a_proof_is_expanded_lazily_in_a_model_of_10_to_the_30_states() {
    let model = "MODULE main VAR bits : array 0..99 of boolean; INIT bits[0] SPEC AG EX bits[0]";
    let proof = proof(model);
    assert_eq!(proof.reasons[0].more.as_deref(), Some("633825300114114700748351602678"));
    let inner = proof.reasons[0].premises[0].proof.as_ref().unwrap();
    assert!(inner.reasons[0].text.contains("each of the 1267650600228229401496703205376 successors"));
}

#[test]
fn a_timeline_marks_the_atoms_that_cause_a_failure() {
    let counter = "MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := n < 3 ? n + 1 : 3;";
    let reason = proof(&format!("{counter} LTLSPEC G (n = 2 -> F n = 1)")).reasons.remove(0);
    assert_eq!(reason.bound, Bound::AtMost);
    let row = |at: usize| {
        let row = &reason.timeline[at];
        (row.text.as_str(), row.values.iter().flatten().cloned().collect::<String>(), row.causes.clone())
    };
    assert_eq!(row(2), ("n = 2", "FFTF".into(), vec![2]));
    assert_eq!(row(3), ("F n = 1", "TTFF".into(), vec![]));
    assert_eq!(row(4), ("n = 1", "FTFF".into(), vec![2, 3]));
}

#[test]
fn a_question_overtakes_the_agenda_and_outlives_its_session() {
    let request = request(&format!("{DOOR} SPEC EF n = 1 SPEC EX EX n = 2"));
    let mut first = Session::open(request.clone(), Rc::new(()));
    let Ok(Reply::Proof(proof)) = first.ask(1, &PROOF) else { panic!("no proof") };
    assert_eq!((first.stage(), first.report().properties[0].verdict), (Stage::Verdicts, Verdict::Unknown));

    let premise = &proof.reasons[0].premises[0];
    let about = |claim| Question::Proof { claim, width: 10, depth: 0 };
    let mut second = Session::open(request, Rc::new(()));
    assert_eq!(
        second.ask(1, &about(premise.statement.claim.clone())),
        Ok(Reply::Proof(premise.proof.clone().unwrap()))
    );

    let mut unreachable = premise.statement.claim.clone().unwrap();
    unreachable.state.insert("n".into(), Scalar::Number(3));
    assert_eq!(
        second.ask(1, &about(Some(unreachable))).unwrap_err().message,
        "The model cannot reach such a state."
    );
    let no_part =
        Claim { topic: Topic::Part { part: 9, elapsed: 0 }, ..premise.statement.claim.clone().unwrap() };
    assert!(second.ask(1, &about(Some(no_part))).is_err());
}

#[test]
fn the_largest_vacuous_parts_are_found_and_otherwise_a_witness() {
    let vacuity = |claim: &str| asked(&format!("{DOOR} {claim}"), Question::Vacuity);
    assert_eq!(
        vacuity("SPEC AG (n = 3 -> AF (at = open & n = 0))").vacuous.unwrap(),
        ["AF (at = open & n = 0)"]
    );
    assert_eq!(vacuity("LTLSPEC G (at = jammed -> n = 2 | X n = 0)").vacuous.unwrap(), ["X n = 0"]);
    let part = &vacuity("SPEC AG (n < 3 -- always\n  | at = open)").vacuity.unwrap().parts[0];
    assert_eq!((part.offset, part.location.line), ("AG (n < 3 | ".len(), 11));

    let witness = vacuity("SPEC AG (at = jammed -> n = 2)").vacuity.unwrap().witness.unwrap();
    assert_eq!(witness.states.last().unwrap()["at"], Scalar::Text("jammed".into()));
}

#[test]
fn a_guard_against_an_undefined_value_is_not_vacuous() {
    let model = "MODULE main VAR i : 0..3; a : array 0..2 of boolean; INVAR a[0] & a[1] & a[2] SPEC AG (i < 3 -> a[i])";
    assert_eq!(asked(model, Question::Vacuity).vacuous.unwrap(), [""; 0]);
}

#[test]
fn a_property_with_too_many_parts_is_not_called_free_of_vacuity() {
    let property = asked(&format!("{DOOR} INVARSPEC {}", ["n < 3"; 2000].join(" & ")), Question::Vacuity);
    assert_eq!(property.vacuous, None);
    assert_eq!(property.notes, ["It has more than 2000 parts, too many to search for vacuous ones."]);
}

#[test]
fn answers_are_short() {
    assert_eq!(answers(DOOR, "AG ?x{n}"), ["n <= 2"]);
    assert_eq!(answers(DOOR, "AG ?x{at, n}"), ["at != jammed & n <= 2 | n = 2"]);
    assert_eq!(answers(DOOR, "AG (?x{at} -> EF at = open)"), ["at != jammed"]);
    assert_eq!(answers(DOOR, "AG (?x{at} & n = 9)"), [""; 0]);
    let steps =
        "MODULE main VAR n : 0..99; ASSIGN init(n) := 10; next(n) := n = 40 ? 70 : n = 99 ? 10 : n + 1;";
    assert_eq!(answers(steps, "AG ?x{n}"), ["n in 10..40 | n >= 70"]);
}

#[test]
fn a_query_heeds_fairness_and_knows_when_its_answers_mean_nothing() {
    assert_eq!(answers(&format!("{DOOR} FAIRNESS at = open"), "AG ?x{at}"), ["at != jammed"]);
    assert_eq!(
        check(&format!("{DOOR} FAIRNESS n = 3 SPEC AG ?x{{at}}")).properties[0].verdict,
        Verdict::Unfounded
    );
}

#[test]
fn blame_names_the_needed_rules_and_the_step_that_seals_a_failure() {
    for claim in ["SPEC AG EF at = shut", "LTLSPEC G at != jammed", "INVARSPEC at != jammed"] {
        let blame = asked(&format!("{DOOR} {claim}"), Question::Blame).blame.unwrap();
        let names = |rules: Option<Vec<tertium::Rule>>| {
            Vec::from_iter(rules.unwrap().into_iter().map(|rule| rule.name))
        };
        assert_eq!(names(blame.violating)[..3], ["push", "count", "kick"], "{claim}");
        assert_eq!(names(blame.satisfying), ["push", "pull"], "{claim}");
        assert_eq!(blame.unavoidable_from, Some(4), "{claim}");
    }
    let doomed = "MODULE main VAR n : 0..5; ASSIGN init(n) := 0; next(n) := case n < 2 : {n, n + 1}; n < 5 : n + 1; TRUE : n; esac;";
    let blame = asked(&format!("{doomed} SPEC AG n < 5"), Question::Blame).blame.unwrap();
    assert_eq!(blame.unavoidable_from, Some(2));
    assert_eq!(
        blame.summary[0],
        "Every path that violates it needs `next(n) when n < 2` and `next(n) when n < 5`."
    );
}

#[test]
fn a_reduced_trace_has_only_what_the_property_names() {
    let trace = asked(&format!("{DOOR} DEFINE stuck := at = jammed; SPEC AG !stuck"), Question::Reduced)
        .trace
        .unwrap();
    assert_eq!(trace.positions, [0, 4]);
    assert_eq!(
        trace.states,
        [false, true].map(|value| tertium::State::from([("stuck".into(), Scalar::Bool(value))]))
    );
    assert_eq!(trace.steps[0].rule.as_deref(), Some("kick"));

    let reduced =
        Request { questions: vec![Question::Reduced; 2], ..request(&format!("{DOOR} SPEC AG at != jammed")) };
    assert_eq!(
        tertium::check(&reduced, Rc::new(())).properties.remove(0).trace.unwrap().positions,
        [0, 3, 4]
    );
}

#[test]
fn idle_rules_and_values_are_warned_of_with_the_reason() {
    let warnings = |text: &str| {
        let report = tertium::check(&Request { coverage: Effort::Unlimited, ..request(text) }, Rc::new(()));
        Vec::from_iter(
            report.diagnostics.into_iter().map(|it| [vec![it.message], it.hints].concat().join(": ")),
        )
    };
    assert_eq!(
        warnings(&format!(
            "{DOOR} rule a when at = open & n = 3 : skip\n rule b when at = jammed & n = 0 : skip"
        )),
        [
            "`n` never has the value `3`",
            "`a` never fires: `n = 3` is not met in any reachable state",
            "`b` never fires: `n = 0` is never met together with what comes before it",
        ]
    );
    let late = "MODULE main VAR a : boolean; c : boolean;
        ASSIGN init(a) := FALSE; next(a) := TRUE; init(c) := case a : TRUE; TRUE : FALSE; esac;";
    assert_eq!(warnings(late), ["this branch never fires: `a` is not met in any initial state"]);
    let cell = "MODULE cell(start) VAR on : boolean; ASSIGN init(on) := start;
        next(on) := case on = start : on; start <-> on : FALSE; TRUE : on; esac;
        MODULE main VAR a : cell(TRUE); b : cell(FALSE);";
    assert_eq!(
        warnings(cell),
        ["this branch never fires: whenever its condition holds, an earlier branch is taken"]
    );
}
