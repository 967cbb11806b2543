//! What a user is told about each kind of mistake.

mod support;

use std::fmt::Write;
use support::{request, translated};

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
        "SPECIFCATION Spec",
    ];
    insta::assert_snapshot!(
        told(&configs.map(|config| (body, config))).replace(&body.replace('\n', "\n> "), "")
    );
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
        "Spec == \\EE z : Init",
    ];
    insta::assert_snapshot!(told(&bodies.map(|body| (body, ""))));
}
