//! What is found out about properties before any state is looked at.

mod common;

use common::{asking, gclang, lowered, messages, model, smv};
use tertium_report::Request;

const LIGHT: &str = "VAR s : {off, on, broken}; t : {off, on, dim}; n : 0..3; a : boolean;";

fn is_never_given(request: Request, formula: &str) -> bool {
    let request = asking(request, formula);
    model(&request);
    messages(&request).contains("nothing ever gives")
}

#[test]
fn a_value_that_nothing_gives_is_found_in_each_way_to_write_a_step() {
    for (steps, is_never) in [
        ("ASSIGN init(s) := off; next(s) := case a : {on, off}; TRUE : s; esac;", true),
        ("ASSIGN init(s) := off; next(s) := case a : {on, broken}; TRUE : s; esac;", false),
        ("ASSIGN init(s) := off;", false),
        ("ASSIGN next(s) := s;", false),
        ("ASSIGN s := a ? on : off;", true),
        ("IVAR i : {on, broken}; ASSIGN init(s) := off; next(s) := i;", false),
        ("INIT s = off TRANS next(s) = on | a & next(s) = s", true),
        ("INIT s = off TRANS next(s) = on | a", false),
        ("INIT s = off TRANS next(s) != s", false),
        ("INIT s != off TRANS next(s) = s", false),
        ("INVAR s != broken", true),
    ] {
        assert_eq!(is_never_given(smv(&format!("{LIGHT} {steps}")), "EF s = broken"), is_never, "{steps}");
    }
    for (rules, is_never) in [
        ("a : n := {1, 2}; s := on", true),
        ("a : n := (n + 1) mod 3", true),
        ("a : n := (n + 1) mod 4", false),
        ("a : if a then n := 1 else n := 3 fi", false),
        ("a : skip || n := 1..3", false),
    ] {
        let request = gclang(&format!("{LIGHT} INIT n = 0 RULES {rules}"));
        assert_eq!(is_never_given(request, "AG !(n in {0, 3})"), is_never, "{rules}");
    }
}

#[test]
fn a_diagnostic_says_where_its_variable_or_value_is_declared_and_set() {
    let base = gclang(&format!("{LIGHT}\nINIT s = off\nRULES a : s := on\n!a : t := dim\n"));
    let ask = |formula| messages(&asking(base.clone(), formula));
    let transcript =
        ["s = broken", "s = dim", "n != 7", "t = dimm", "s = gone", "ss = on"].map(ask).join("\n");
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(transcript) });
}

#[test]
fn a_property_depends_on_what_sets_the_variables_that_it_reads() {
    let influence = |request: Request| {
        let model = model(&request);
        let (variables, rules) = model.influence(&model.properties[0]);
        let variables = variables.into_iter().map(|var| &model.exprs.variable(var).name[..]);
        let rules = rules.into_iter().map(|rule| &model.rules[rule].name[..]);
        variables.chain(["/"]).chain(rules).collect::<Vec<_>>().join(" ")
    };
    let rules = "INIT a & n = 0 RULES rule flip when a : s := {on, off} rule add when s = on : n := 1 rule set : a := t = on";
    assert_eq!(influence(gclang(&format!("{LIGHT} {rules} SPEC EF s = on"))), "s t a / flip set");
    assert_eq!(influence(gclang(&format!("{LIGHT} {rules} SPEC EF t = on"))), "t /");
    assert_eq!(influence(gclang(&format!("{LIGHT} {rules} FAIRNESS a SPEC EF t = on"))), "t a / set");
    assert_eq!(influence(gclang(&format!("{LIGHT} {rules} FAIRNESS a INVARSPEC t = on"))), "t /");
    let tied = "INVAR (a | n = 1) & t = on ASSIGN next(s) := case a : on; TRUE : s; esac; SPEC s = on";
    assert_eq!(influence(smv(&format!("{LIGHT} {tied}"))), "s n a / next(s) next(s)");
}

#[test]
fn the_first_fix_mends_each_slip() {
    let in_smv = [
        "VAR x : boolean\nSPEC x",
        "VAR x boolean;",
        "VAR x : bool;",
        "VAR x : integer;",
        "VAR x : {p q};",
        "VAR x : {p, q,};",
        "VAR x : {p, q;",
        "\ninit(a) := TRUE;",
        "\nASIGN init(a) := TRUE;",
        "ASSIGN init(a) : TRUE;",
        "ASSIGN init(a) = TRUE;",
        "ASSIGN next(n) := (n + 1;",
        "ASSIGN next(n) := n-1;",
        "ASSIGN next(n) := n%2;",
        "ASSIGN next(n) := case a : 1; TRUE : 0 esac;",
        "ASSIGN next(n) := case a : 1; TRUE : 0;\nnext(a) := a;",
        "ASSIGN next(n) := case a : 1; default : 0; esac;",
        "SPEC AG (a and a)",
        "SPEC AG (a))",
        "SPEC A G a",
        "SPEC AG n <> 1",
        "SPEC not a",
        "SPEC s = brokn",
        "SPEC mn(n, 1) = 1",
        "LTLSPEC GF a",
        "// note",
        "VAR p : m; SPEC p.redy MODULE m VAR ready : boolean;",
        "VAR p : m; SPEC ready MODULE m VAR ready : boolean;",
    ];
    let in_gclang = ["a || a : skip", "a : if a then skip\nSPEC a", "rule go : skip FAIRNESS rule goo"];
    let requests = (in_smv.map(|rest| smv(&format!("{LIGHT} {rest}"))).into_iter())
        .chain(in_gclang.map(|rest| gclang(&format!("{LIGHT} RULES {rest}"))));
    for mut request in requests {
        let before = messages(&request);
        let diagnostics = lowered(&request).diagnostics;
        let fix =
            diagnostics.iter().flat_map(|it| &it.fixes).next().unwrap_or_else(|| panic!("no fix: {before}"));
        request.files[0].text.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.replacement);
        assert_eq!(messages(&request), "", "{}", request.files[0].text);
    }
}
