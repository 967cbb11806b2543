//! `--time-limit` and `--memory-limit` hold in every phase.

use crate::support::request;
use crate::{each, report, run, saved, times};
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::{Host, Limit, Progress};

/// Reading it takes 5 million steps.
const SLOW_TO_READ: &str = "NAME slow VAR n : 0..3; RULES true : skip
    SPEC all(i in 0..999 : all(j in 0..499 : n != 1000 * i + j + 4))";

#[cfg(unix)]
#[test]
fn a_file_without_end_is_refused_in_every_role() {
    let model = saved("plain.smv", "MODULE main");
    for before in [&[][..], &[&model, "--specs"], &[&model, "--macros"], &[&model, "--algebra"]] {
        let (status, report) = report(&[before, &["/dev/zero"]].concat());
        let expected = ["cannot read `/dev/zero`: it is larger than 32 MB"];
        assert_eq!((status, each(&report["diagnostics"], "message")), (2, expected.into()));
    }
}

#[cfg(unix)]
#[test]
fn the_time_limit_ends_the_wait_for_a_silent_pipe() {
    use std::process::Stdio;
    let complaint = "error: The time limit was reached while reading the model.\n";
    for (command, expected) in [
        (&["check", "--json"][..], r#""limit":"time""#),
        (&["check"], complaint),
        (&["simulate"], complaint),
        (&["export", "--to", "smv"], complaint),
    ] {
        let mut command = crate::tertium(&[command, &["/dev/stdin", "--time-limit", "0"]].concat());
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let _open_pipe = child.stdin.take();
        let output = child.wait_with_output().unwrap();
        let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(output.status.code() == Some(3) && text.contains(expected), "{text}");
    }
}

#[test]
fn the_memory_limit_holds_while_a_model_is_parsed() {
    let large = saved("large.smv", format!("MODULE main VAR a : boolean; {}", "INIT a\n".repeat(500_000)));
    let (status, report) = report(&[&large, "--memory-limit", "20"]);
    assert_eq!((status, report["limit"].as_str(), report["format"].as_u64()), (3, Some("memory"), Some(1)));
    for command in [&["simulate"][..], &["export", "--to", "smv"]] {
        let expected = "error: The memory limit was reached while reading the model.\n";
        assert_eq!(run(&[command, &[&large, "--memory-limit", "20"]].concat()), (3, expected.into()));
    }
}

#[test]
fn a_run_that_is_ended_from_outside_keeps_its_verdicts() {
    // The limit on traces counts their values, and not these long names.
    let name = |index| format!("{}{index}", "long".repeat(2000));
    let model = format!(
        "MODULE main VAR n : 0..999; {} ASSIGN init(n) := 0; next(n) := (n + 1) mod 1000;
         INVARSPEC n < 1000 INVARSPEC n < 999",
        times(50, |index| format!("{} : boolean;", name(index)))
    );
    let (status, report) = report(&[&saved("names.smv", model), "--memory-limit", "50"]);
    assert_eq!((status, report["limit"].as_str()), (3, Some("memory")));
    assert_eq!(each(&report["properties"], "verdict"), ["holds", "fails"]);
}

#[test]
fn a_host_can_stop_the_reading_of_a_model() {
    struct Impatient;
    impl Host for Impatient {
        fn progress(&self, progress: &Progress) -> ControlFlow<()> {
            assert_eq!(progress.phase, "reading the model");
            ControlFlow::Break(())
        }
    }
    let report = tertium::check(&request(SLOW_TO_READ), Rc::new(Impatient));
    assert_eq!(report.limit, Some(Limit::Time));
    assert!(report.diagnostics.is_empty() && report.properties.is_empty() && !report.passed());
}
