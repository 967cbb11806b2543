//! The command, as a user runs it.

use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;

/// Runs it in the folder of examples, and returns its exit status and all that it printed.
fn tertium(arguments: &[&str]) -> (i32, String) {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tertium"));
    let output = command.args(arguments).current_dir(examples).env("NO_COLOR", "1").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn report(arguments: &[&str]) -> (i32, Value) {
    let (status, output) = tertium(&[&["check", "--json"], arguments].concat());
    (status, serde_json::from_str(&output).unwrap())
}

fn saved(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path.display().to_string()
}

const LAMP: &str = "NAME lamp VAR on : boolean; INIT !on RULES rule press when !on : on := true";

#[test]
fn the_examples_have_the_values_that_their_comments_tell_of() {
    let expected = [
        (&["peterson.gc"][..], "T T F"),
        (&["partial.gc"], "T M T M F"),
        (&["stakeholders.gc"], "TT FT TF FF"),
        (&["semaphore.smv"], "T T F T"),
    ];
    for (arguments, values) in expected {
        let (_, report) = report(arguments);
        let found = report["properties"].as_array().unwrap().iter().map(|it| it["value"].as_str().unwrap());
        assert_eq!(found.collect::<Vec<_>>().join(" "), values, "{arguments:?}");
        assert_eq!((&report["dead_end"], &report["diagnostics"]), (&json!(false), &json!([])));
    }
}

#[test]
fn the_report_has_the_documented_fields() {
    let (status, report) = report(&[&saved("fields.gc", LAMP), "--spec", "AG !on", "--stats"]);
    assert_eq!(status, 1);
    let fields = ["format", "algebra", "dead_end", "reachable"].map(|name| &report[name]);
    assert_eq!(json!(fields), json!([1, "2", true, "2"]));
    let property = &report["properties"][0];
    let fields = ["kind", "text", "value", "verdict"].map(|name| &property[name]);
    assert_eq!(json!(fields), json!(["ctl", "AG !on", "F", "fails"]));
    assert_eq!(property["trace"]["states"], json!([{"on": false}, {"on": true}]));
    assert_eq!(property["trace"].get("loop"), Some(&Value::Null));
}

#[test]
fn the_exit_status_tells_the_outcomes_apart() {
    let lamp = saved("status.gc", LAMP);
    assert_eq!(report(&[&lamp, "--spec", "AF on", "--allow-dead-ends"]).0, 0);
    assert_eq!(report(&[&lamp, "--spec", "AF on"]).0, 1);
    assert_eq!(report(&[&lamp, "--spec", "AF onn"]).0, 2);
    assert_eq!(report(&["missing.gc"]).0, 2);
    assert_eq!(report(&["peterson.gc", "--specs", &saved("none.ctl", "-- nothing\n")]).0, 2);
    let hopeless = saved("status.smv", "MODULE main VAR a : word[32]; b : word[32]; INVARSPEC a * b != a");
    assert_eq!(report(&[&hopeless, "--time-limit", "0"]).0, 3);
    assert_eq!(report(&[&hopeless, "--memory-limit", "1"]).0, 3);
}

#[test]
fn verdicts_come_first_and_then_their_traces() {
    let (_, output) = tertium(&["check", &saved("printed.gc", LAMP), "--spec", "AF on", "--ltl", "G F !on"]);
    let expected = "\
✔ holds    AF on
✘ fails    G F !on

✘ fails    G F !on
    This endless path shows that it fails.
      1  on = false
         ↓ press (line 1)
    ╭▸2  on = true
    │    ↓ stays at the dead end
    ╰─back to state 2

■ dead end A state with no successor can be reached. If that is intended, pass --allow-dead-ends.
    After 1 step, the model is in a state that has no successor.
      1  on = false
         ↓ press (line 1)
      2  on = true

2 properties: 1 holding, 1 failing.
";
    assert_eq!(output, expected);
}

#[test]
fn a_mistake_is_shown_in_its_line_under_every_line_ending() {
    for (number, ending) in ["\n", "\r\n", "\r"].into_iter().enumerate() {
        let text = ["NAME m", "VAR ready : boolean; -- é", "INIT raedy", "RULES true : skip"].join(ending);
        let (status, output) = tertium(&["check", &saved(&format!("mistake{number}.gc"), text)]);
        assert_eq!(status, 2);
        for part in [".gc:3:6", "3 │ INIT raedy", "│      ━━━━━\n", "hint: did you mean `ready`?"]
        {
            assert!(output.contains(part), "no {part} in {output}");
        }
    }
}

#[test]
fn utf_16_gives_the_plain_file_s_result() {
    let bytes: Vec<u8> =
        format!("\u{FEFF}{LAMP} SPEC AF on").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(report(&[&saved("wide.GC", bytes)]).1["properties"][0]["verdict"], "holds");
}

#[test]
fn an_export_checks_like_its_source() {
    let (status, text) = tertium(&["export", "--to", "smv", "peterson.gc"]);
    assert_eq!(status, 0);
    let (_, report) = report(&[&saved("exported.smv", text)]);
    assert_eq!(json!([0, 1, 2].map(|at| &report["properties"][at]["value"])), json!(["T", "T", "F"]));
    assert_eq!(tertium(&["export", "--to", "smv", "partial.gc"]).0, 2);
}

#[test]
fn explanations_are_printed_under_their_property() {
    let lamp = saved("explained.gc", format!("{LAMP} FINAL on"));
    let options =
        ["--proof", "--vacuity", "--blame", "--influence", "--reduced", "--spec", "AG (!on | !on & on)"];
    let (status, output) = tertium(&[&["check", &lamp], &options[..]].concat());
    assert_eq!(status, 1);
    for expected in [
        "    AG (!on | !on & on)\n                    ~~\n",
        "└─ `!on | !on & on` is false 1 step on",
        "Every path that violates it needs `press`.",
        "variables: on",
    ] {
        assert!(output.contains(expected), "{expected} is not in {output}");
    }
    let (status, answered) = report(&[&lamp, "--spec", "AX ?x{on}"]);
    let solutions = json!([{"x": {"formula": "on", "valuations": [{"on": true}]}}]);
    assert_eq!((status, &answered["properties"][0]["solutions"]), (0, &solutions));
}

#[test]
fn a_property_that_is_expected_to_fail_fails_the_run_if_it_holds() {
    let status =
        |claim: &str| tertium(&["check", "peterson.gc", "--spec", &format!("{claim} -- expect: fails")]).0;
    assert_eq!((status("AG want1"), status("EF want1")), (0, 1));
}

#[test]
fn a_simulation_follows_its_seed_and_watches_formulas() {
    let walk = |seed| {
        tertium(&[
            "simulate",
            "peterson.gc",
            "--seed",
            seed,
            "--steps",
            "30",
            "--to",
            "json",
            "--watch",
            "EX want1",
        ])
    };
    assert_eq!(walk("1"), walk("1"));
    let [first, second]: [Value; 2] = ["1", "2"].map(|seed| serde_json::from_str(&walk(seed).1).unwrap());
    assert_ne!(first["states"], second["states"]);
    assert_eq!([&first["states"], &first["remarks"]].map(|list| list.as_array().unwrap().len()), [31, 31]);
}

#[test]
fn a_simulation_can_be_steered_from_standard_input() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tertium"));
    let script = std::fs::File::open(saved("script.txt", "1\nlit = true\n1\nb\n")).unwrap();
    let output = command.args(["simulate", "-i", &saved("steered.gc", LAMP)]).stdin(script).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let landmarks = ["State", "There is", "This state"];
    assert_eq!(
        Vec::from_iter(output.lines().filter(|line| landmarks.iter().any(|start| line.starts_with(start)))),
        ["State 1", "There is no variable `lit`.", "State 2", "This state has no successor.", "State 1"]
    );
}

#[test]
fn the_state_graph_is_exported_whole_or_projected() {
    let edges = |options: &[&str]| {
        let (status, dot) = tertium(&[&["export", "--to", "dot", "peterson.gc"], options].concat());
        (status, dot.matches("ask1").count())
    };
    assert_eq!(edges(&["--project", "pc1"]), (0, 1));
    assert!(edges(&[]).1 > 1);
    assert_eq!(edges(&["--project", "pc3"]).0, 2);
}
