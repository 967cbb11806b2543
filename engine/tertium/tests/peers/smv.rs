//! An Ada program that is exported to SMV and read back has the same verdicts.

use crate::spin::{AWKWARD, AWKWARD_QUERY};
use crate::tools::{ada_examples, program};
use std::rc::Rc;
use tertium::{Report, Request, SourceFile};

fn read_back(request: &Request, more: &str) -> Report {
    let text = tertium::export_smv(request, &()).unwrap() + more;
    let files = vec![SourceFile { name: "exported.smv".into(), text }];
    let report = tertium::check(&Request { files, ..Request::default() }, Rc::new(()));
    assert_eq!(report.dead_end, Some(false), "{:#?}", report.diagnostics);
    report
}

fn verdicts(report: &Report) -> Vec<&str> {
    report.properties.iter().map(|property| property.verdict.name()).collect()
}

#[test]
fn the_verdicts_survive_and_a_deadlock_is_found() {
    let awkward = |fair_tasks| Request { fair_tasks, ..program(AWKWARD, AWKWARD_QUERY) };
    for request in ada_examples().into_iter().chain([false, true].map(awkward)) {
        let (original, copy) = (tertium::check(&request, Rc::new(())), read_back(&request, ""));
        let mut expected = verdicts(&original);
        expected.push(if original.has_forbidden_dead_end() { "fails" } else { "holds" });
        expected.resize(copy.properties.len().max(expected.len()), "holds");
        assert_eq!(verdicts(&copy), expected, "{}", request.files[0].text);
    }
}

#[test]
fn a_failed_check_is_found_and_an_unused_predicate_is_there() {
    let copy = read_back(&program(&AWKWARD.replace("X / 2", "X * 2"), AWKWARD_QUERY), "SPEC EF unused");
    let verdict = |text| copy.properties.iter().find(|it| it.text == text).unwrap().verdict.name();
    assert_eq!(["no_failed_check", "EF unused"].map(verdict), ["fails", "holds"]);
}
