//! Values worked out from the definitions, and traces that must be rejected.

use tertium_audit::{Audit, Exceeded, Limits, Rejection};
use tertium_model::Model;
use tertium_report::{Request, Scalar, SourceFile, Step, Trace, TraceRole, Verdict};

const COUNTER: &str = "MODULE main VAR n : 0..3; INIT n = 0 TRANS next(n) = n + 1";
const LAZY_RING: &str = "MODULE main VAR n : 0..3; INIT n = 0 TRANS next(n) in {n, (n + 1) mod 4}";

fn model(name: &str, text: &str) -> Model {
    let files = vec![SourceFile { name: name.into(), text: text.into() }];
    tertium_lower::lower(&Request { files, ..Request::default() }, &|_, _| None).model.expect(text)
}

fn audit(name: &str, text: &str) -> Audit {
    Audit::new(&model(name, text), Limits::default()).unwrap()
}

fn assert_answers(name: &str, system: &str, cases: &[(&str, &str)]) {
    for (property, expected) in cases {
        let answer = audit(name, &format!("{system}\n{property}")).answer(0).unwrap();
        assert_eq!(format!("{} {}", answer.value.unwrap(), answer.verdict.name()), *expected, "{property}");
    }
}

fn trace(values: &[i64], loop_start: Option<usize>) -> Trace {
    let step = Step { weight: "T".into(), ..Step::default() };
    Trace {
        positions: Vec::new(),
        role: TraceRole::Counterexample,
        caption: String::new(),
        states: values.iter().map(|&n| [("n".into(), Scalar::Number(n))].into_iter().collect()).collect(),
        steps: vec![step; values.len() - usize::from(loop_start.is_none())],
        loop_start,
        remarks: Vec::new(),
    }
}

#[test]
fn weights_bound_values_and_paths_stay_at_dead_ends() {
    let cases = [
        ("SPEC EF a", "M partial"),
        ("SPEC AF a", "T holds"),
        ("SPEC AG EX true", "M partial"),
        ("LTLSPEC G !a", "M partial"),
        ("LTLSPEC X G a", "T holds"),
        ("INVARSPEC !a", "M partial"),
    ];
    assert_answers("m.gc", "NAME m ALGEBRA kleene VAR a : boolean; INIT !a RULES !a & M : a := true", &cases);
}

#[test]
fn smv_drops_paths_that_end() {
    assert_answers("m.smv", COUNTER, &[("SPEC AG n < 3", "T unfounded"), ("INVARSPEC n < 3", "F fails")]);
    let counter = audit("m.smv", COUNTER);
    assert_eq!((counter.reachable(), counter.dead_end_distance()), (4, Some(3)));
}

#[test]
fn fairness_bounds_and_the_past() {
    let cases = [
        ("SPEC AF n = 2", "F fails"),
        ("JUSTICE n = 3 SPEC AF n = 2", "T holds"),
        ("COMPASSION (n = 0, n = 1) LTLSPEC F n = 1", "T holds"),
        ("COMPASSION (n = 0, n = 1) LTLSPEC F n = 2", "F fails"),
        ("SPEC EBF 0..2 n = 3", "F fails"),
        ("SPEC EBF 3..3 n = 3", "T holds"),
        ("LTLSPEC G (n = 2 -> O n = 1)", "T holds"),
        ("LTLSPEC G [0, 2] n < 2", "F fails"),
        ("COMPUTE MIN [n = 0, n = 3]", "3 answered"),
        ("COMPUTE MAX [n = 0, n = 3]", "infinity answered"),
    ];
    assert_answers("m.smv", LAZY_RING, &cases);
}

#[test]
fn faults_have_distances_and_limits_are_values() {
    let overflow = audit("m.smv", "MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := n + 1;");
    assert_eq!((overflow.faults()[0].distance, overflow.faults()[0].on_step), (3, true));
    let limits = Limits { states: 3, ..Limits::default() };
    assert_eq!(Audit::new(&model("m.smv", COUNTER), limits).err(), Some(Exceeded::States));
}

#[test]
fn corrupted_traces_are_rejected() {
    let ring = audit("m.smv", &format!("{LAZY_RING} JUSTICE n != 0 INVARSPEC n < 2 LTLSPEC F n = 2"));
    let replay = |property, trace: Trace| ring.replay(property, Verdict::Fails, &trace);
    assert_eq!(replay(0, trace(&[0, 1, 2], None)), Ok(()));
    assert_eq!(replay(0, trace(&[1, 2], None)), Err(Rejection::NotInitial));
    assert_eq!(replay(0, trace(&[0, 2], None)), Err(Rejection::NoSuchStep(0)));
    assert_eq!(replay(0, trace(&[0, 1], None)), Err(Rejection::ShowsNothing));
    assert_eq!(replay(0, trace(&[0, 0, 1, 2], None)), Err(Rejection::NotShortest));
    assert_eq!(replay(1, trace(&[0, 1], Some(1))), Ok(()));
    assert_eq!(replay(1, trace(&[0, 1], Some(0))), Err(Rejection::NoSuchStep(1)));
    assert_eq!(replay(1, trace(&[0], Some(0))), Err(Rejection::UnfairLoop));
    assert_eq!(replay(1, trace(&[0, 1, 2], Some(2))), Err(Rejection::ShowsNothing));
    let mut light = trace(&[0, 1, 2], None);
    light.steps[1].weight = "F".into();
    assert_eq!(replay(0, light), Err(Rejection::WrongWeight(1)));
}
