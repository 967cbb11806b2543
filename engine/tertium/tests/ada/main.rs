//! Ada programs, through the whole library.

mod messages;
mod predicates;
mod random;
mod round_trip;
mod sequential;
mod subtleties;
mod tasks;

use std::rc::Rc;
use tertium::{Formula, Logic, Report, Request, Severity, SourceFile, Verdict};

/// A main procedure with these declarations and statements.
fn program(declarations: &str, statements: &str) -> String {
    format!("procedure Main is\n{declarations}\nbegin\n{statements}\nend Main;")
}

fn request(program: &str, query: &str, formulas: &[&str]) -> Request {
    let file = |name: &str, text: &str| SourceFile { name: name.into(), text: text.into() };
    let formula =
        |text: &&str| Formula { origin: "formula".into(), text: text.to_string(), logic: Logic::Either };
    Request {
        files: vec![file("main.adb", program), file("main.query", query)],
        properties: formulas.iter().map(formula).collect(),
        count_states: true,
        audit: true,
        ..Request::default()
    }
}

fn run(request: &Request) -> Report {
    let report = tertium::check(request, Rc::new(()));
    assert!(!report.audit_disagrees(), "{report:#?}");
    report
}

fn check(program: &str, query: &str, formulas: &[&str]) -> Report {
    let report = run(&request(program, query, formulas));
    assert!(!report.is_refused(), "{program}\n{:#?}", report.diagnostics);
    report
}

/// Each of `holding` holds, and each of `failing` fails.
#[track_caller]
fn confirm(program: &str, query: &str, holding: &[&str], failing: &[&str]) -> Report {
    let report = check(program, query, &[holding, failing].concat());
    for (at, property) in report.properties.iter().enumerate() {
        let expected = if at < holding.len() { Verdict::Holds } else { Verdict::Fails };
        assert_eq!(property.verdict, expected, "{}", property.text);
    }
    report
}

/// Each error as `line: message`.
fn errors(report: &Report) -> Vec<String> {
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.map(|error| format!("{}: {}", error.location.as_ref().unwrap().line, error.message)).collect()
}
