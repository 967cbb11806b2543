//! Models that only finish, or only stop cleanly, if a particular technique works. A memory limit stands
//! in for a clock.

mod support;

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use support::{check, request};
use tertium::{Host, Limit, Progress, Report, Request, SourceFile, Verdict};

fn within(megabytes: u32, text: &str) -> Report {
    let request = Request { memory_limit_mb: Some(megabytes), count_states: true, ..request(text) };
    tertium::check(&request, Rc::new(()))
}

fn verdicts(report: &Report) -> Vec<Verdict> {
    report.properties.iter().map(|property| property.verdict).collect()
}

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

const HOPELESS: &str = "MODULE main VAR a : word[32]; b : word[32]; c : word[32];
    INVARSPEC a = a | b = c  INVARSPEC a * b != c  INVARSPEC a != c";

#[test]
fn running_out_of_memory_keeps_the_other_results() {
    for megabytes in [1, 4, 8] {
        let report = within(megabytes, HOPELESS);
        assert_eq!(report.limit, Some(Limit::Memory));
        assert_eq!(verdicts(&report), [Verdict::Holds, Verdict::Unknown, Verdict::Fails]);
        assert_eq!(report.properties[1].summary, "The check ran out of memory before it had an answer.");
    }
}

/// Stops the run after this many reports of progress.
struct Impatient(Cell<u32>);

impl Host for Impatient {
    fn progress(&self, _: &Progress) -> ControlFlow<()> {
        self.0.set(self.0.get().saturating_sub(1));
        if self.0.get() > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

#[test]
fn a_host_can_stop_the_run() {
    let report = tertium::check(&request(HOPELESS), Rc::new(Impatient(Cell::new(20))));
    assert_eq!((report.limit, report.properties[1].verdict), (Some(Limit::Time), Verdict::Unknown));
    assert!(!report.passed());
}

#[test]
fn a_trace_too_long_for_the_memory_limit_leaves_its_verdict() {
    let report = within(
        4,
        "MODULE main VAR n : 0..9999; INIT n = 0 TRANS next(n) = (n + 1) mod 10000 INVARSPEC n < 9999",
    );
    let property = &report.properties[0];
    assert_eq!((property.verdict, &property.trace), (Verdict::Fails, &None));
    assert_eq!(property.notes, ["There was not enough memory to find a trace."]);
}

#[test]
fn wide_division_is_encoded_for_the_operands_that_occur() {
    let report = within(
        32,
        "MODULE main VAR a : 0..1000000000; b : 0..1000000000;
         ASSIGN init(a) := 832040; next(a) := b = 0 ? a : b; init(b) := 514229; next(b) := b = 0 ? 0 : a mod b;
         SPEC AF (a = 1 & b = 0)",
    );
    assert_eq!((verdicts(&report), report.reachable.as_deref()), (vec![Verdict::Holds], Some("29")));
}

#[test]
fn many_wide_ranges_that_copy_each_other_stay_small() {
    let registers =
        each(40, |i| format!("VAR r{} : 0..1000; ASSIGN init(r{0}) := r0; next(r{0}) := r{i};", i + 1));
    let report =
        within(64, &format!("MODULE main VAR r0 : 0..1000; ASSIGN r0 := 7; {registers} INVARSPEC r40 = 7"));
    assert_eq!((verdicts(&report), report.reachable.as_deref()), (vec![Verdict::Holds], Some("1")));
}

#[test]
fn interleaving_behind_a_scheduler_is_counted_exactly() {
    let counters = each(60, |i| {
        format!(
            "VAR c{i} : 0..2; ASSIGN init(c{i}) := 0; next(c{i}) := turn = {i} ? (c{i} + 1) mod 3 : c{i};"
        )
    });
    let report =
        within(8, &format!("MODULE main IVAR turn : 0..59; {counters} SPEC AG EF (c0 = 0 & c59 = 2)"));
    assert_eq!(
        (verdicts(&report), report.reachable),
        (vec![Verdict::Holds], Some(3u128.pow(60).to_string()))
    );
}

#[test]
fn a_counter_outside_the_cone_holds_up_neither_verdict_nor_trace() {
    let report = check(
        "MODULE main VAR clock : word[60]; on : boolean;
         ASSIGN init(clock) := 0ud60_0; next(clock) := clock + 0ud60_1; init(on) := FALSE; next(on) := on;
         SPEC AF on",
    );
    let trace = report.properties[0].trace.as_ref().unwrap();
    assert_eq!(
        (trace.loop_start, Vec::from_iter(trace.states[0].keys())),
        (Some(0), vec![&"on".to_string()])
    );
    assert!(trace.caption.ends_with("Variables that have no bearing on the result are left out."));
}

#[test]
fn a_search_from_the_goal_settles_what_no_forward_search_could() {
    let report = check(
        "MODULE main VAR clock : word[60]; late : boolean;
         ASSIGN init(clock) := 0ud60_0; next(clock) := clock + 0ud60_2; init(late) := FALSE; next(late) := clock[0:0] = 0ub1_1;
         INVARSPEC !late",
    );
    assert_eq!(verdicts(&report), [Verdict::Holds]);
}

#[test]
fn a_search_ends_at_the_first_violation_of_any_part() {
    let request = request(
        "MODULE main VAR clock : word[60]; ASSIGN init(clock) := 0ud60_0; next(clock) := clock + 0ud60_1;
         INVARSPEC clock != 0ud60_300
         SPEC AG clock != 0ud60_700 & AG clock != 0ud60_900
         SPEC !(EF clock = 0ud60_1100 | EF clock = 0ud60_1300)",
    );
    let report =
        tertium::check(&Request { skip_traces: true, ..request }, Rc::new(Impatient(Cell::new(200))));
    assert_eq!(verdicts(&report), [Verdict::Fails; 3]);
}

#[test]
fn tasks_that_are_started_in_turn_are_searched_and_traced_quickly() {
    let deadlocking = include_str!("../../../examples/dining.adb");
    for (text, steps) in
        [(deadlocking, Some(4 * 50)), (include_str!("../../../examples/dining_host.adb"), None)]
    {
        let request = request(&text.replace("constant := 3", "constant := 50"));
        let report = tertium::check(&request, Rc::new(Impatient(Cell::new(2000))));
        assert!(report.automata.len() > 100);
        assert_eq!((report.limit, report.dead_end), (None, Some(steps.is_some())));
        assert_eq!(report.dead_end_trace.map(|trace| trace.steps.len()), steps);
    }
}

#[test]
fn a_step_that_triggers_unanswered_compassion_is_ruled_out() {
    let report = check(
        "MODULE main VAR p : boolean; IVAR i : boolean; ASSIGN init(p) := FALSE; next(p) := i;
         COMPASSION (i, FALSE) LTLSPEC F G !p SPEC AG AF !p SPEC EG !p LTLSPEC G !p",
    );
    assert_eq!(verdicts(&report), [Verdict::Holds, Verdict::Holds, Verdict::Holds, Verdict::Fails]);
}

#[test]
fn steps_that_cannot_repeat_do_not_hold_up_liveness() {
    let text = include_str!("../../../examples/dining_host.adb").replace("constant := 3", "constant := 12");
    let mut request = request(&text);
    let text = r#"(defpredicate "eats" (after "Eat")) (defproperty "G F eats")"#.into();
    request.predicates = Some(SourceFile { name: "query".into(), text });
    assert!(tertium::check(&request, Rc::new(Impatient(Cell::new(1000)))).passed());
}
