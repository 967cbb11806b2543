//! What a user is told about each kind of mistake.

mod support;

use std::fmt::Write;
use support::{request, translated};
use tertium_source::Severity;

const START: &str = "VARIABLES x, y\nInit == x = 0 /\\ y = <<>>\n";

fn told(cases: &[(&str, &str)]) -> String {
    let mut text = String::new();
    for (body, config) in cases {
        let (translation, sources) = translated(&request(&format!("{START}{body}"), config), usize::MAX);
        writeln!(text, "> {} {config}", body.replace('\n', "\n> ")).unwrap();
        assert!(translation.model.is_none(), "{body}");
        for error in translation.diagnostics.iter().filter(|it| it.is_error()) {
            let (line, place) =
                (sources.position(error.span.file, error.span.start).line, sources.snippet(error.span));
            writeln!(text, "{}:{line} `{place}`: {}", sources.name(error.span.file), error.message).unwrap();
            error.hints.iter().for_each(|hint| writeln!(text, "  {hint}").unwrap());
        }
    }
    text
}

#[test]
fn text() {
    let bodies = [
        "Next == x == 1 /\\ y != 2\nOther == IF x THEN 1\nLast == {1, 2",
        "A == x != 2\nB == if x then 1 else 2\nC == x = 1 and y = 2\nD == x = 1;",
        "Next = x' = 1",
        "Next == /\\ x' = 1\n           y' = 2",
        "Next == x = 1 /\\ y = 2 \\/ x = 3",
        "Next == /\\ x' =\n        /\\ y' = y",
        "Next == x' = [1, 2]\nA == [x EXCEPT [1] = 2]\nB == \\E x + 1 : y",
        "(* open (* inner *)\nNext == x",
        "Next == Step /\\ Inti /\\ Len(x, y) /\\ y(1)\nStep == x' = idle\nStep == @",
        "EXTENDS Natural, Bags",
        "CONSTANT N\nRECURSIVE F(_)",
        "Idle == TRUE",
    ];
    insta::assert_snapshot!(told(&bodies.map(|body| (body, ""))));
}

#[test]
fn no_text_nests_deeply_enough_to_exhaust_the_stack() {
    for piece in [
        "(",
        "~",
        "x + ",
        "/\\ ",
        "<<x>>_",
        "x^+ [] ",
        "x . [] ",
        "WF_ [] ",
        "CASE ",
        "\\E y \\in ",
        "LET a == ",
        "x'",
    ] {
        let (translation, _) =
            translated(&request(&format!("{START}A == {} x", piece.repeat(100_000)), ""), 0);
        assert!(translation.model.is_none() && translation.diagnostics[0].is_error(), "{piece}");
    }
}

#[test]
fn configuration() {
    let body = "CONSTANT N\nASSUME N > 0\nNext == UNCHANGED <<x, y>>\nLive == <>(x = 1)\nAt(i) == x = i";
    let configs = [
        "CONSTANT N = 0",
        "CONSTANT N 1",
        "CONSTANT N = 1 INVARIANT x > 0",
        "CONSTANT N = 1 M = 2 INVARIANT Liev At",
        "CONSTANT N = 1 INVARIANT Live",
        "CONSTANT N = 1 SPECIFICATION Next",
        "CONSTANT N = 1 INIT Init",
        "CONSTANT N = 1 CONSTRAINT Next",
        "SPECIFCATION Spec",
    ];
    insta::assert_snapshot!(
        told(&configs.map(|config| (body, config))).replace(&body.replace('\n', "\n> "), "")
    );
}

#[test]
fn what_would_pass_for_a_poor_reason_is_warned_of() {
    let warnings = |body: &str, config: &str, patience| {
        let (translation, sources) = translated(&request(&format!("{START}{body}"), config), patience);
        assert!(translation.model.is_some(), "{:?}", translation.diagnostics);
        let told = translation.diagnostics.iter().filter(|it| it.severity == Severity::Warning);
        told.map(|it| format!("`{}`: {}", sources.snippet(it.span), it.message))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let slip = "Next == x' = 0 /\\ y' = [y EXCEPT !.cuont = 1]";
    assert_eq!(
        warnings(slip, "", usize::MAX),
        "`!.cuont`: this can change nothing, since `\"cuont\"` is not in the domain"
    );
    let hiding = "Next == UNCHANGED <<x, y>>\nTypeOK == \\A x \\in {1} : x > 0";
    assert_eq!(warnings(hiding, "", usize::MAX), "`x`: this hides the variable `x`");
    // `x = 1` and `y = <<>>` never come together.
    let in_step = "Next == x' = 1 - x /\\ y' = IF x = 0 THEN <<0>> ELSE SubSeq([y EXCEPT ![1] = 1], 1, 0)";
    assert_eq!([0, usize::MAX].map(|patience| warnings(in_step, "", patience)), ["", ""]);

    let body = "Next == x' = x + 1 /\\ y' = y\nSpec == Init /\\ [][Next]_<<x, y>> /\\ WF_x(Next)\nHalf == Init /\\ [][Next]_x\n\
        Small == x < 3\nBack == []<>(x = 0)\nUp == x = 0 /\\ [][x' > x]_x";
    let of = |rest: &str| warnings(body, &format!("CONSTRAINT Small SPECIFICATION {rest}"), 0);
    assert_eq!(of("Spec PROPERTY Back"), "`Small`: this constraint can hide a failure of liveness");
    assert_eq!(of("Spec PROPERTY Up"), "");
    assert_eq!(of("Half PROPERTY Back"), "`x`: this subscript leaves out `y`");
}

#[test]
fn evaluation() {
    let bodies = [
        "Next == x' = 1",
        "Next == x' > x /\\ UNCHANGED y",
        "Next == x' = y[1] /\\ UNCHANGED y",
        "Next == x' = Head(y) /\\ UNCHANGED y",
        "Next == x = \"none\" /\\ UNCHANGED <<x, y>>",
        "Next == x' = (CHOOSE i \\in 1..2 : i < x) /\\ UNCHANGED y",
        "Next == x' = (CASE x = 0 -> 1) /\\ UNCHANGED y",
        "Next == x' \\in Nat /\\ UNCHANGED y",
        "Next == x' = 1 / 2 /\\ UNCHANGED y",
        "Next == Assert(x > 0, \"too small\") /\\ UNCHANGED <<x, y>>",
        "RECURSIVE F(_)\nF(i) == 1 + F(i)\nNext == x' = F(0) /\\ UNCHANGED y",
        "Next == x' = x + 1 /\\ UNCHANGED y",
        "Next == y' = Append(y, 0) /\\ UNCHANGED x",
        "Next == y' = <<y>> /\\ UNCHANGED x",
        "Next == x' = Cardinality(SUBSET (1..99)) /\\ UNCHANGED y",
        "Next == x' = 7 \\div (x - 2) /\\ UNCHANGED y",
        "Spec == \\EE z : Init",
    ];
    insta::assert_snapshot!(told(&bodies.map(|body| (body, ""))));
}
