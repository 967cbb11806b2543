//! What a reply may look like.

use crate::support::{test, walks};
use serde_json::{Value as Json, json};
use tertium::testing::{Outcome, TestReport};

const MODEL: &str = "
    MODULE main
    IVAR key : boolean;
    FROZENVAR level : 0..9; on : boolean; big : unsigned word[64]; row : array 1..2 of 0..9;
    VAR pump : part;
    INIT level = 5 & on & big = 0ud64_18446744073709551615 & row[1] = 1 & row[2] = 2
    MODULE part
    FROZENVAR mode : {idle, busy, 3};
    INIT mode = idle";

fn replying(reply: &Json) -> TestReport {
    test(MODEL, &walks(), |_| reply.clone(), |_, _| true)
}

#[test]
fn parts_may_be_nested_or_named_in_full() {
    for reply in [
        json!({"level": 5.0, "#debug": [1], "row": [1, 2], "pump": {"mode": "idle"}}),
        json!({"row[2]": 2, "pump.mode": "idle", "big": u64::MAX}),
        json!({"row": {"1": 1}, "big": "18446744073709551615"}),
    ] {
        let report = replying(&reply);
        assert_eq!((report.outcome, report.failure), (Outcome::Passed, None), "{reply}");
        assert_eq!(report.notes, ["No reported value ever changed, so this shows little."]);
    }
    let report = replying(&json!({"on": true, "row": [1, 2]}));
    assert_eq!(report.observed, ["on", "row[1]", "row[2]"]);
    assert_eq!(report.hidden, ["level", "big", "pump.mode"]);
}

#[test]
fn a_mistake_in_a_reply_is_named() {
    for (reply, phrase) in [
        (json!({}), "every test would pass"),
        (json!({"#level": 5}), "every test would pass"),
        (json!({"levle": 5}), "Did you mean `level`?"),
        (json!({"mode": "idle"}), "Did you mean `pump.mode`?"),
        (json!({"level": 5, "elapsed": 1}), "ignored if its name starts with `#`"),
        (json!({"key": true}), "It is an input"),
        (json!({"state": {"level": 5}}), "nothing around them"),
        (json!({"on": 1}), "`on` is `1`, where `true` or `false` is needed"),
        (json!({"level": null}), "where an integer is needed"),
        (json!({"row": [1]}), "is 1 in the reply, and 2 in the model"),
        (json!({"row": 1}), "Its parts are `row[1]` and `row[2]`"),
        (json!({"row": [1, 2], "row[1]": 1}), "`row[1]` twice"),
        (json!("refused"), "A reset cannot be refused"),
        (json!([5]), r#"such as `{"level":0,"#),
    ] {
        let report = replying(&reply);
        let run = report.failure.unwrap().run;
        let words = run.message + &run.hints.concat();
        assert!(report.outcome == Outcome::Broken && words.contains(phrase), "{reply}: {words}");
    }
    let forgetful = test(
        MODEL,
        &walks(),
        |_| json!({"level": 5, "on": true}),
        |state, _| state.as_object_mut().unwrap().remove("on").is_some(),
    );
    assert_eq!(forgetful.failure.unwrap().run.message, "The reply lacks `on`, which the first reply had.");
}

#[test]
fn a_value_out_of_range_is_a_failure_of_the_program() {
    let report = replying(&json!({"level": 10, "on": true, "row": [1.5, 2], "pump.mode": "Idle"}));
    let differences = report.failure.unwrap().run.differences;
    let found: Vec<_> = differences.iter().map(|it| [&it.name, &it.expected, &it.observed]).collect();
    assert_eq!(found, [["level", "5", "10"], ["row[1]", "1", "1.5"], ["pump.mode", "idle", "Idle"]]);
    assert_eq!(report.outcome, Outcome::Failed);
}
