//! `--audit` as a user of the library sees it: what it confirms, what it leaves open, and what it catches.

mod saved;
#[path = "../support/mod.rs"]
#[allow(dead_code)]
mod support;

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::{
    Agreement, Formula, Host, Limit, Logic, Progress, Question, Report, Request, Scalar, Session, Stage,
    Verdict,
};

const RING: &str = "MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := {n, (n + 1) mod 4};";
const ENDING: &str = "MODULE main VAR n : 0..3; INIT n = 0 TRANS next(n) = n + 1";
const OVERFLOW: &str = "MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := n + 1;";
/// It has about 10^30 states.
const VAST: &str = "NAME vast VAR on : array 0..99 of boolean; INIT all(i in 0..99 : !on[i])
    RULES rule flip(i in 0..99) when true : on[i] := !on[i]";

fn request(text: &str) -> Request {
    Request { audit: true, ..support::request(text) }
}

fn unlisted(text: &str) -> Request {
    Request { audit_states: Some(0), ..request(text) }
}

/// The method that confirmed each property, or else the outcome; and then the same for the model.
fn outcomes(report: &Report) -> String {
    let spell = |(audit, method): (Option<Agreement>, Option<_>)| match method {
        Some(method) if audit == Some(Agreement::Agrees) => format!("{method:?}"),
        _ => format!("{:?}", audit.unwrap()),
    };
    let properties = Vec::from_iter(report.properties.iter().map(|it| spell((it.audit, it.audit_method))));
    let findings = report.audit.as_ref().unwrap().findings.iter();
    let findings = Vec::from_iter(
        findings.map(|it| format!("{:?}: {}", it.subject, spell((Some(it.audit), it.method)))),
    );
    format!("{}; {}", properties.join(" "), findings.join(", "))
}

fn audited(request: &Request) -> String {
    outcomes(&tertium::check(request, Rc::new(())))
}

fn tampered(request: Request, tamper: impl FnOnce(&mut Report)) -> Report {
    let mut session = Session::open(request, Rc::new(()));
    while session.stage() < Stage::Audit {
        session.advance();
    }
    tamper(session.report_mut());
    while session.advance() {}
    session.report().clone()
}

#[test]
fn every_kind_of_result_is_confirmed_by_states() {
    let properties =
        "SPEC AG EF n = 0 LTLSPEC F n = 2 INVARSPEC n < 3 COMPUTE MIN [n = 0, n = 3] SPEC EF ?x{n}";
    let on_model = "UndefinedValue: States, Reachable: States, DeadEnd: States";
    assert_eq!(
        audited(&request(&format!("{RING} {properties}"))),
        format!("{}; {on_model}", ["States"; 5].join(" "))
    );

    let unfounded = tertium::check(&request(&format!("{ENDING} SPEC AG n < 3")), Rc::new(()));
    assert_eq!((unfounded.properties[0].verdict, unfounded.dead_end), (Verdict::Unfounded, Some(true)));
    assert_eq!(unfounded.properties[0].audit_negation, Some(Agreement::Agrees));
    assert_eq!(outcomes(&unfounded), format!("States; {on_model}"));

    let in_a_state = format!("{RING} VAR m : 0..3; ASSIGN m := n + 1;");
    for faulty in [
        OVERFLOW,
        &in_a_state,
        &format!("{RING} INVAR 3 / (3 - n) > 0"),
        &format!("{RING} SPEC AG 3 / (3 - n) > 0"),
    ] {
        assert_eq!(audited(&request(faulty)), "; UndefinedValue: Trace", "{faulty}");
    }
    assert_eq!(audited(&Request { skip_traces: true, ..request(OVERFLOW) }), "; UndefinedValue: States");
}

#[test]
fn a_replay_confirms_no_more_than_it_shows() {
    let cases = [
        ("INVARSPEC !(on[0] & on[1])", "Trace"),
        ("SPEC AG (on[0] -> AF !on[0])", "Trace"),
        ("LTLSPEC G F on[0]", "Trace"),
        ("SPEC EF (on[0] & on[1])", "Trace"),
        ("SPEC AX !(on[0] & on[1])", "Proof"),
        ("SPEC EX (on[0] & on[1])", "Proof"),
        ("SPEC AG EF on[0]", "Unconfirmed"),
        ("SPEC !EF AG on[0]", "Unconfirmed"),
        ("INVARSPEC on[0] | !on[0]", "Unconfirmed"),
        ("LTLSPEC G (on[0] | !on[0])", "Unconfirmed"),
        ("SPEC AG ?x{on[0]}", "Unconfirmed"),
    ];
    let (properties, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    assert_eq!(
        audited(&request(&format!("{VAST} {}", properties.join("\n")))),
        format!("{}; UndefinedValue: Unconfirmed, DeadEnd: Unconfirmed", expected.join(" "))
    );

    // A witness speaks for one initial state, and cannot show that no dead end lies off its path.
    let two_starts = RING.replace("init(n) := 0", "init(n) := {0, 1}");
    assert!(audited(&unlisted(&format!("{two_starts} SPEC EF n = 3"))).starts_with("Proof;"));
    let may_end = format!("{ENDING} | next(n) = 0 & n < 3 SPEC EF n = 2");
    assert_eq!(audited(&unlisted(&may_end)), "Unconfirmed; UndefinedValue: Unconfirmed, DeadEnd: Trace");
}

#[test]
fn wide_variables_and_far_sighted_formulas_need_no_search() {
    let counter = "MODULE main VAR w : word[64]; n : 0..1000000000;
        ASSIGN init(w) := 0ud64_0; next(w) := n < 40 ? w + 0ud64_3 : w; init(n) := 0;
        next(n) := n < 40 ? n + 1 : n;
        LTLSPEC G (n = 2 -> F [0, 30] n = 30)";
    assert!(audited(&request(counter)).starts_with("States;"));
}

#[test]
fn a_wrong_result_is_withdrawn() {
    type Tamper = fn(&mut tertium::Property);
    let to_pass: Tamper = |it| (it.value, it.verdict) = (Some("T".into()), Verdict::Holds);
    let to_failure: Tamper = |it| (it.value, it.verdict) = (Some("F".into()), Verdict::Fails);
    let skip_a_state: Tamper = |it| it.trace.as_mut().unwrap().states[1]["n"] = Scalar::Number(2);
    let by_either: [(&str, Tamper); 5] = [
        ("INVARSPEC n < 3", to_pass),
        ("LTLSPEC G F n = 1", to_pass),
        ("SPEC EF n = 3", to_failure),
        ("SPEC AX n < 2", to_failure),
        ("INVARSPEC n < 3", skip_a_state),
    ];
    let by_states: [(&str, Tamper); 6] = [
        ("SPEC AG EF n = 0", |it| it.verdict = Verdict::Unfounded),
        ("COMPUTE MIN [n = 0, n = 3]", |it| it.value = Some("2".into())),
        ("SPEC EF ?x{n}", |it| _ = it.solutions.as_mut().unwrap().pop()),
        ("SPEC AG ?x{n}", |it| _ = it.solutions.as_mut().unwrap()[0]["x"].valuations.pop()),
        ("SPEC AX ?x{n}", |it| {
            let three = [("n".into(), Scalar::Number(3))].into_iter().collect();
            it.solutions.as_mut().unwrap()[0]["x"].valuations.push(three);
        }),
        ("SPEC AG (?x{n} <-> n = 1)", |it| it.solutions.as_mut().unwrap().clear()),
    ];
    let listed = by_either.iter().chain(&by_states).map(|case| (case, None));
    for (&(property, tamper), audit_states) in listed.chain(by_either.iter().map(|case| (case, Some(0)))) {
        let request = Request { audit_states, ..request(&format!("{RING} {property} SPEC EF n = 1")) };
        let report = tampered(request, |report| tamper(&mut report.properties[0]));
        let [wrong, right] = &report.properties[..] else { panic!("{:?}", report.diagnostics) };
        assert_eq!(wrong.audit, Some(Agreement::Disagrees), "{property}, {audit_states:?}: {wrong:?}");
        assert_eq!((wrong.verdict, &wrong.value, &wrong.trace), (Verdict::Unknown, &None, &None));
        assert!(wrong.summary.starts_with("Internal error") && report.audit_disagrees() && !report.passed());
        assert_eq!((right.verdict, right.audit), (Verdict::Holds, Some(Agreement::Agrees)));
    }
}

#[test]
fn a_wrong_fact_about_the_model_is_withdrawn() {
    let counted = Request { count_states: true, ..request(RING) };
    let report = tampered(counted, |report| report.reachable = Some("5".into()));
    assert_eq!(outcomes(&report), "; UndefinedValue: States, Reachable: Disagrees, DeadEnd: States");
    assert!(report.reachable.is_none() && !report.passed());

    let report = tampered(request(ENDING), |report| report.dead_end = Some(false));
    assert!(
        outcomes(&report).ends_with("DeadEnd: Disagrees") && report.dead_end.is_none() && !report.passed()
    );

    let stop_short = |report: &mut Report| {
        let trace = report.dead_end_trace.as_mut().unwrap();
        _ = (trace.states.pop(), trace.steps.pop());
    };
    assert!(outcomes(&tampered(unlisted(ENDING), stop_short)).ends_with("DeadEnd: Disagrees"));
}

struct LateInTheAudit;

impl Host for LateInTheAudit {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        if progress.phase.starts_with("audit") { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[test]
fn running_out_in_the_audit_keeps_the_verdicts() {
    let late = tertium::check(&request(&format!("{RING} SPEC AG n < 3")), Rc::new(LateInTheAudit));
    assert_eq!((late.limit, late.properties[0].verdict), (Some(Limit::Time), Verdict::Fails));
    assert_eq!(outcomes(&late), "Unconfirmed; ");

    let large = format!("{} INVARSPEC !on[0]", VAST.replace("99", "17"));
    let tight = tertium::check(&Request { memory_limit_mb: Some(8), ..request(&large) }, Rc::new(()));
    assert_eq!((tight.limit, tight.properties[0].verdict), (None, Verdict::Fails));
    assert!(outcomes(&tight).starts_with("Trace;") && tight.audit.unwrap().summary.contains("memory limit"));
}

#[test]
fn a_search_that_ended_early_shows_what_fails_and_claims_no_more() {
    let module = r"---- MODULE Grows ----
VARIABLE q
Spec == q = <<>> /\ [][q' = Append(q, 0)]_q
====";
    let formula = |text: &str| Formula { origin: "ltl".into(), text: text.into(), logic: Logic::Ltl };
    let properties = ["q = <<>> /\\ [][Len(q') < 3]_q", "[](Len(q) >= 0)"].map(formula).into();
    let mut session = Session::open(Request { properties, ..request(module) }, Rc::new(()));
    while session.advance() {}
    let report = session.report();
    assert!(report.properties.iter().map(|it| it.verdict).eq([Verdict::Fails, Verdict::Unknown]));
    assert_eq!(report.properties[0].trace.as_ref().unwrap().steps.len(), 3);
    assert_eq!((outcomes(report), report.dead_end), ("Unconfirmed Unconfirmed; ".into(), None));
    assert!(session.ask(0, &Question::Blame).is_err());
}

#[test]
fn a_question_that_reads_the_model_again_heeds_the_time_limit() {
    struct Timer(Cell<bool>);
    impl Host for Timer {
        fn progress(&self, _: &Progress) -> ControlFlow<()> {
            if self.0.get() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }
    let module = "---- MODULE Slow ----\nVARIABLE n\nInit == n = 0\nNext == n' = n\n\
        TypeOK == n = 0\nASSUME \\A i \\in 1..200000 : i > 0\n====";
    let timer = Rc::new(Timer(Cell::new(false)));
    let mut session = Session::open(support::request(module), timer.clone());
    while session.advance() {}
    timer.0.set(true);
    assert_eq!(session.ask(0, &Question::Influence).unwrap_err().limit, Some(Limit::Time));
    timer.0.set(false);
    assert!(session.ask(0, &Question::Influence).is_ok());
}
