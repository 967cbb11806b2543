//! What a program may do, what it must, and what is said of its coverage.

use crate::support::{actions, add, cover, guards, test, walks};
use serde_json::{Value as Json, json};
use std::cell::Cell;
use std::collections::BTreeSet;
use tertium::testing::{Action, FailureKind, Options, Outcome, Plan, Reason, Tally};

#[test]
fn a_maybe_may_be_refused_and_a_true_may_not() {
    let lift = "NAME lift ALGEBRA kleene VAR floor : 0..2; light : truth; INIT floor = 0 & light = M RULES
        rule up when floor < 2 : floor := floor + 1  rule express when floor = 0 & M : floor := 2";
    let refusing = |refused: &'static str, light: Json| {
        test(
            lift,
            &cover(),
            |_| json!({"floor": 0, "light": light}),
            |state, action| {
                action.name != refused && add(&mut state["floor"], if action.name == "up" { 1 } else { 2 })
            },
        )
    };
    assert_eq!(refusing("", json!(true)).coverage.unwrap().missed_rules, []);
    assert_eq!(refusing("", json!("M")).outcome, Outcome::Passed);
    let modest = refusing("express", json!(false));
    assert_eq!(modest.outcome, Outcome::Passed);
    let missed = &modest.coverage.unwrap().missed_rules[0];
    assert_eq!((&*missed.name, missed.reason), ("`express`", Reason::Refused));
    assert_eq!(refusing("up", json!(true)).failure.unwrap().kind, FailureKind::Refused);

    let idle =
        test(&lift.replace("floor < 2", "floor < 2 & M"), &walks(), |_| json!({"floor": 0}), |_, _| false);
    assert_eq!(idle.outcome, Outcome::Untested);
}

#[test]
fn an_action_that_hidden_variables_may_forbid_is_sent_only_with_guards() {
    let tank = "NAME tank VAR size : 2..3; n : 0..3; INIT n = 0 RULES
        rule fill when n < size : n := n + 1  rule drain when n > 0 : n := 0";
    let holding = |size: i64, options: &Options| {
        test(
            tank,
            options,
            |_| json!({"n": 0}),
            |state, action| match (&*action.name, state["n"].as_i64().unwrap()) {
                ("fill", n) => n < size && add(&mut state["n"], 1),
                (_, n) => n > 0 && add(&mut state["n"], -n),
            },
        )
    };
    let trusting = holding(2, &walks());
    assert_eq!((trusting.outcome, trusting.refusals), (Outcome::Passed, 0));
    assert!(trusting.notes[0].contains("--guards"));
    assert_eq!([2, 3].map(|size| holding(size, &guards()).outcome), [Outcome::Passed; 2]);
    // Its first steps fit either size, but a later one shows which it has.
    let missed = holding(3, &Options { plan: Plan { cases: 1, steps: 200, ..Plan::default() }, ..guards() })
        .coverage
        .unwrap()
        .missed_transitions;
    assert!(!missed.is_empty() && missed.iter().all(|it| it.reason != Reason::OtherOutcome), "{missed:?}");
    assert_eq!(actions(&holding(1, &guards())), ["fill"; 2]);
    let overfull = holding(4, &guards());
    let replay = overfull.failure.as_ref().map(Into::into);
    assert_eq!(holding(4, &Options { replay, ..walks() }).outcome, Outcome::Untested, "it needs the guards");
    assert_eq!((actions(&overfull).len(), overfull.failure.unwrap().kind), (4, FailureKind::Forbidden));
}

#[test]
fn a_frozen_parameter_is_suggested_and_may_be_hidden_but_not_change() {
    let model = "MODULE main FROZENVAR stride : 1..3; VAR n : 0..9; INIT n = 0 TRANS next(n) = n + stride";
    let adopting = test(model, &cover(), Json::clone, |state, _| {
        let stride = state["stride"].as_i64().unwrap();
        add(&mut state["n"], stride)
    });
    assert_eq!(adopting.coverage.unwrap().transitions, Tally { reached: 16, perhaps: 0, total: Some(16) });
    // Only the reply to its first step tells which stride it had before that step.
    let fixed = test(model, &cover(), |_| json!({"n": 0}), |state, _| add(&mut state["n"], 3));
    assert_eq!(fixed.coverage.unwrap().transitions, Tally { reached: 3, perhaps: 0, total: Some(16) });
    let drifting = test(
        model,
        &walks(),
        |_| json!({"n": 0}),
        |state, _| {
            let stride = if state["n"] == 0 { 1 } else { 2 };
            add(&mut state["n"], stride)
        },
    );
    assert_eq!(drifting.failure.unwrap().run.differences[0].expected, "2");
}

#[test]
fn coverage_is_what_the_program_did() {
    let die = "NAME die VAR n : 0..6; INIT n = 0 RULES
        rule roll when n = 0 : n := {1, 2, 3, 4, 5, 6}  rule lift when n > 0 : n := 0  rule never when n > 6 : n := 0";
    let rolling = |faces: i64| {
        let mut rng = fastrand::Rng::with_seed(1);
        let roll = |state: &mut Json, action: &Action| {
            state["n"] = json!(if action.name == "roll" { rng.i64(1..=faces) } else { 0 });
            true
        };
        test(die, &cover(), |_| json!({"n": 0}), roll)
    };
    assert_eq!(rolling(6).coverage.unwrap().transitions.reached, 12);
    let loaded = rolling(5).coverage.unwrap();
    assert_eq!(loaded.rules, Tally { reached: 2, perhaps: 0, total: Some(2) });
    let missed: Vec<_> = loaded.missed_transitions.iter().map(|it| (&*it.action, it.reason)).collect();
    assert_eq!(missed, [("roll", Reason::OtherOutcome), ("lift", Reason::NotReached)]);
    assert_eq!(rolling(7).failure.unwrap().run.differences[0].expected, "1..6");
}

#[test]
fn families_and_processes_are_named_as_in_the_model() {
    let sent = |model: &str| {
        let mut all = BTreeSet::new();
        let report = test(
            model,
            &walks(),
            |_| json!({"on": true}),
            |_, action| {
                all.insert(serde_json::to_string(action).unwrap().replace('"', ""));
                true
            },
        );
        assert_eq!(report.outcome, Outcome::Passed);
        Vec::from_iter(all)
    };
    assert_eq!(
        sent(
            "NAME m VAR on : boolean; side : {left}; INIT on RULES rule go(i in 1..2, s in {left}) when on : on := true"
        ),
        ["{action:go,args:[1,left],inputs:{}}", "{action:go,args:[2,left],inputs:{}}"]
    );
    let processes =
        "MODULE main IVAR key : 0..999; VAR on : boolean; p : process keep(on); INIT on TRANS key = 777
        MODULE keep(on) ASSIGN next(on) := on;";
    assert_eq!(sent(processes), ["{action:p,args:[],inputs:{key:777}}"]);
}

#[test]
fn a_failure_is_shrunk_and_a_flaky_one_is_called_so() {
    let model = "NAME m VAR n : 0..99; INIT n = 0 RULES
        rule up when n < 99 : n := n + 1  rule down when n > 0 : n := n - 1  rule wait when true : n := n";
    let failing_every = |period: u32| {
        let chances = Cell::new(0);
        test(
            model,
            &Options::default(),
            |_| json!({"n": 0}),
            |state, action| {
                let is_chance = action.name == "down" && state["n"] == 7;
                chances.set(chances.get() + u32::from(is_chance));
                let down = if is_chance && chances.get().is_multiple_of(period) { -2 } else { -1 };
                add(
                    &mut state["n"],
                    match &*action.name {
                        "up" => 1,
                        "down" => down,
                        _ => 0,
                    },
                )
            },
        )
    };
    for (period, is_flaky) in [(1, false), (3, true)] {
        let report = failing_every(period);
        assert_eq!(actions(&report), [&["up"; 7][..], &["down"]].concat());
        assert_eq!(report.failure.map(|it| (it.is_flaky, it.is_minimal)), Some((is_flaky, !is_flaky)));
    }
}
