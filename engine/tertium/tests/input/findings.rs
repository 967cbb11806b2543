//! What fuzzing, round trips and scaling up have found.

use crate::support::check;
use crate::{each, report, saved, times};

const SMV: &str = "MODULE main VAR a : boolean;\n";

/// The limits are far above what any of these needs.
fn messages_under_limits(name: &str, text: String) -> Vec<String> {
    let (status, report) = report(&[&saved(name, text), "--time-limit", "60", "--memory-limit", "400"]);
    assert_ne!(status, 3, "{name}");
    each(&report["diagnostics"], "message").into_iter().map(String::from).collect()
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let modules =
        times(40_000, |n| format!("v{n} : lost{n};")) + &times(40_000, |n| format!("MODULE kept{n}"));
    let long = "x".repeat(500_000);
    for (name, text, count, last) in [
        ("comments", "//\n".repeat(1_000_000), 101, "more than 100 errors"),
        ("modules", modules, 101, "more than 100 errors"),
        ("long-names", format!("{long}y : boolean; SPEC {long}z"), 1, "is not declared"),
        ("marks", "-- expect: fails\n".repeat(1000), 500, "marks no property"),
        ("marks-on-a-line", "/-- expect: fails --/".repeat(200_000), 1, "marks no property"),
    ] {
        let messages = messages_under_limits(name, format!("{SMV}{text}"));
        assert!(messages.len() == count && messages[count - 1].contains(last), "{name}");
    }
}

#[test]
fn a_doctype_cannot_hide_deep_elements() {
    let text = format!("<!DOCTYPE gxl SYSTEM '<!--'>{}", "<a>".repeat(100_000));
    assert!(check(&text).diagnostics[0].message.contains("DOCTYPE"));
    let plain = "<?xml version='1.0'?><!DOCTYPE gxl SYSTEM 'gxl.dtd'><!-- <!ENTITY --><gxl><graph>
                 <node ID='s' initial='true'/></graph></gxl>";
    assert!(!check(plain).is_refused());
}

#[test]
fn a_constant_named_like_an_operator_can_end_a_dimension() {
    let report = check(
        "NAME m CONST H := 2; VAR a : array 0..H of boolean; of : boolean; INIT of RULES true : skip
         LTLSPEC G of LTLSPEC F of U of SPEC a[H] | !a[2]",
    );
    assert!(report.passed(), "{:?}", report.diagnostics);
}
