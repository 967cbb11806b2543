//! Diagnostics as users see them. The expected text is in `snapshots/`.

mod common;

use common::{asking, gclang, request, smv, transcript};

/// The transcript repeats its sources, so the snapshot need not.
macro_rules! assert_snapshot {
    ($transcript:expr) => {
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!($transcript) })
    };
}

const VARIABLES: &str = "VAR a : boolean; b : boolean; n : 0..3; s : {idle, busy};";

fn smv_with_variables(rest: &str) -> tertium_report::Request {
    smv(&format!("{VARIABLES} {rest}"))
}

#[test]
fn smv_syntax() {
    assert_snapshot!(transcript(
        smv_with_variables,
        &[
            "VAR x : boolean\n y : boolean\n z : 0..;\nSPEC x & y & z & typo",
            "VAR x, y : boolean;",
            "VAR x : ;",
            "VAR x := 0;",
            "VAR count : 0..3; lamp : {R, Y, G};",
            "VAR x : {INIT, RUN};",
            "ASSIGN init(a) : TRUE;\n next(a) = b;",
            "ASSIGN next(n) := (n + 1 mod 4;\n next(a) := b;",
            "ASSIGN next(n) := case a : 1; TRUE : 0;\n next(a) := b;",
            "ASSIGN next(n) := case a : 1\n TRUE : 0 esac;",
            "ASSIGN next(n) := case a : 1; TRUE : 0; esac\n next(a) := b;",
            "ASSIGN next(n) := case a : n := 1; esac;",
            "ASSIGN next(n) := if a then 1 else 0;",
            "\nASIGN\n init(a) := TRUE;\n next(a) := case b : a; TRUE : b; esac;",
            "\n init(a) := TRUE;\n next(a) := b;",
            "INIT a;\n b;",
            "TRANS n' = n % 2",
            "SPEC AG (a and b)",
            "SPEC AG (a -> b))",
            "SPEC A G a",
            "SPEC AG n <> 1",
            "SPEC AG (a &\nSPEC EF b",
            "LTLSPEC GF a",
            "\n#include \"lib.smv\"\n#define N 3\n// note",
            "/-- never closed",
            "INIT n = 1.5",
            "INIT 0ub2_12 = 0ud_1",
        ]
    ));
}

#[test]
fn smv_meaning() {
    assert_snapshot!(transcript(
        smv_with_variables,
        &[
            "ASSIGN next(n) := n-1;",
            "SPEC s = bussy & zzz",
            "VAR x : integer; y : wroker; z : Boolean;\nMODULE worker",
            "VAR x : m(a);\nMODULE m(p, q)",
            "VAR x : m;\nMODULE m VAR y : m;",
            "VAR x : m; SPEC x.vv | v\nMODULE m VAR v : boolean; INIT a",
            "VAR a : 0..1; busy : boolean; x : 0..n; y : 3..1; z : {p, p};",
            "ASSIGN next(a) := next(b);\n next(b) := !next(a);",
            "ASSIGN n := n + 1;",
            "DEFINE p := q;\n q := p & a;",
            "ASSIGN init(a) := TRUE;\n init(a) := FALSE;",
            "ASSIGN a := TRUE;\n next(a) := FALSE;",
            "VAR p : m(a); q : m(a);\nMODULE m(x) ASSIGN next(x) := !x;",
            "DEFINE d := a; ASSIGN next(d) := b;",
            "VAR v : array 0..3 of boolean; ASSIGN next(v[n]) := a; init(v[4]) := a;",
            "IVAR i : boolean; FROZENVAR k : boolean; ASSIGN init(i) := a; next(k) := a; INIT a & (b | i) TRANS next(i)",
            "SPEC AG (a -> next(b))",
            "SPEC AG (a -> F b) SPEC a U b LTLSPEC AG a INVARSPEC AG a",
            "SPEC A(a U b) SPEC AG (a -> A[G b])",
            "FAIRNESS G F a FAIRNESS running",
            "VAR p : process m;\nMODULE m VAR t : {ready, running}; INIT t = running",
            "INIT !s = idle INIT 0 < n < 3 INIT n = {1, 2} INIT s = 1 INIT s < busy INIT n",
            "VAR w : word[4]; INIT w + 1 = w INIT w[4:0] = w INIT w = 0ud4_16 INIT resize(w) = w",
        ]
    ));
}

#[test]
fn smv_beyond_nusmv() {
    assert_snapshot!(transcript(
        smv_with_variables,
        &[
            "ASSIGN init(a) := 0; next(a) := case b : {0, 1}; 1 : a; esac;",
            "INIT a = true",
            "INIT a->b--note",
            "LTLSPEC [] (a W b)",
            "VAR w : word[1]; ASSIGN init(w) := {0b_0, 0b_1};",
            "VAR x : array 0..1 of m; MODULE m",
            "PSLSPEC always {a;b};",
        ]
    ));
}

#[test]
fn gclang_models() {
    assert_snapshot!(transcript(
        |rest| gclang(&format!("NAME m {VARIABLES} {rest}")),
        &[
            "INIT a",
            "RULES a : n = 1\n b : n := \nSPEC a",
            "RULES a : n := 1 b := true",
            "RULES a : n := 1 || 2",
            "RULES a : if (b) n := 1 else skip\n b : skip",
            "RULES a -> b -> a : skip",
            "RULES a @ b : skip",
            "RULES a : b := 1\n b : s := idel",
            "RULES M : skip",
            "ALGEBRA kleen RULES a : skip",
            "ALGEBRA kleene INIT a & M RULES a = M : b := M",
            "CONST c := n; RULES a : c := 1",
            "RULES rule go(i in 0..1) : skip FAIRNESS rule og, go(2)",
            "ASSIGN a := b; RULES a : skip",
        ]
    ));
}

#[test]
fn formulas() {
    assert_snapshot!(transcript(
        |formula| asking(gclang(&format!("{VARIABLES} RULES a : skip")), formula),
        &[
            "",
            "AG (a",
            "AG a b",
            "AG ?{a}",
            "EF s = Busy",
            "AG (a -> X b)",
            "F [3,2] a",
            "E[a S b]",
            "AGEF a"
        ]
    ));
}

#[test]
fn whole_files() {
    assert_snapshot!(transcript(
        |text| request("model", text),
        &["", "hello", "MODULE Main", "VAR a : boolean;\nMODULE m"]
    ));
}

#[test]
fn xml_models() {
    assert_snapshot!(transcript(
        |graph| request("m.xml", &format!("<gxl><graph>{graph}</graph></gxl>")),
        &[
            "<node ID='a'>",
            "<node ID='a' xbel:initial='true'/>",
            "<node ID='a'/><node ID='a'/><edge from='a' to='b'/>",
            "<node ID='a' initial='true'><attr type='prop' name='p' value='X'/></node><node ID='b'/>",
            "<logic href='mine.xml'/><node ID='a' initial='true'/>",
            "<node ID='T'/><edge from='T' to='T'><type value='neg'/></edge>",
        ]
    ));
}

#[test]
fn algebra_files() {
    let with_algebra = |graph: &str| {
        let algebra =
            common::file("a.xml", &format!("<gxl><graph><node ID='T'/><node ID='F'/>{graph}</graph></gxl>"));
        tertium_report::Request { algebra: Some(tertium_report::AlgebraChoice::File(algebra)), ..smv("") }
    };
    assert_snapshot!(transcript(
        with_algebra,
        &[
            "",
            "<edge from='T' to='F'><type value='above'/></edge><edge from='T' to='F'><type value='neg'/></edge>",
            "<edge from='T' to='F'><type value='above'/></edge><edge from='T' to='F'><type value='not'/></edge>",
        ]
    ));
}
