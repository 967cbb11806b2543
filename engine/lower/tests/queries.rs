//! Placeholders, and what else a property carries beside its formula.

mod common;

use common::{asking, gclang, messages, model, request, shape, smv};
use tertium_report::{Formula, Logic, Request};

const VARIABLES: &str = "VAR a : boolean; n : {5, 1}; s : {idle, busy}; r : array 0..1 of boolean;";

fn both_dialects(rest: &str) -> [Request; 2] {
    [smv(&format!("{VARIABLES} {rest}")), gclang(&format!("{VARIABLES} RULES true : skip {rest}"))]
}

/// Each column with its values, once it is checked that they all read back as themselves.
fn columns(base: &Request, query: &str) -> String {
    let placeholders = model(&asking(base.clone(), query)).properties.pop().unwrap().placeholders;
    let mut shown = Vec::new();
    for column in placeholders.iter().flat_map(|placeholder| &placeholder.columns) {
        for (index, (_, spelling)) in column.values.iter().enumerate() {
            let test = format!("?x{{{0}}} & {0} = {spelling}", column.name);
            let mut model = model(&asking(base.clone(), &test));
            let property = model.properties.pop().unwrap();
            let column = &property.placeholders[0].columns[0];
            let value = model.exprs.constant_of_type(column.values[index].0, model.exprs[column.expr].ty);
            assert_eq!(
                property.claim.formulas()[0].atoms()[1].0,
                model.exprs.equal(column.expr, value),
                "{test}"
            );
        }
        let values: Vec<&str> = column.values.iter().map(|(_, spelling)| &spelling[..]).collect();
        shown.push(format!("{}: {}", column.name, values.join(" ")));
    }
    shown.join("; ")
}

#[test]
fn a_placeholder_stands_where_a_formula_can() {
    for (formula, expected) in [
        ("AG ?x{a}", "AllGlobally(?x{a})"),
        ("?x { a, s } -> AX ?x", "Implies(?x { a, s }, AllNext(?x))"),
        ("A[?x{a} U ?x] | !?x & EF ?x & a", "Or(AllUntil(?x{a}, ?x), And(Not(?x), ExistsFinally(?x), a))"),
        ("G (?x{a} U ?y{s})", "Globally(Until(?x{a}, ?y{s}))"),
        ("?a{a} & (a ?a : a) & (n = 1 ?a:a)", "And(?a{a}, a ?a : a, n = 1 ?a:a)"),
    ] {
        for base in both_dialects("") {
            assert_eq!(shape(&asking(base, formula)), expected);
        }
    }
    for base in both_dialects(&"INVARSPEC (?x{a}) SPEC ?y{s} -> ?y ".repeat(300)) {
        assert!(model(&base).properties.iter().all(|property| property.placeholders.len() == 1));
    }
}

#[test]
fn columns_are_spelled_as_their_dialect_reads_them() {
    let [in_smv, in_gclang] = both_dialects("DEFINE d := a ? busy : s; k := a ? 7 : n;");
    assert_eq!(
        columns(&in_smv, "?x{r, n} | ?y{d, k}"),
        "r[0]: FALSE TRUE; r[1]: FALSE TRUE; n: 1 5; d: busy idle; k: 1 5 7"
    );
    assert_eq!(columns(&in_gclang, "?x{r[1], s, s}"), "r[1]: false true; s: idle busy");
    let words = smv("VAR p : m(w); w : signed word[2]; MODULE m(v) DEFINE e := [v, !v];");
    let values = "-0sd2_2 -0sd2_1 0sd2_0 0sd2_1";
    assert_eq!(columns(&words, "?x{p.v, p.e[1]}"), format!("w: {values}; p.e[1]: {values}"));
    let kleene = gclang("ALGEBRA kleene VAR T : truth; RULES true : skip");
    assert_eq!(columns(&kleene, "?x{T}"), "T: F M true");
    let node =
        |id| format!("<node ID='{id}' initial='true'><attr type='prop' name='is on' value='T'/></node>");
    let graph = request("m.xml", &format!("<gxl><graph>{}{}</graph></gxl>", node("1"), node("b")));
    assert_eq!(columns(&graph, "?x{state, \"is on\"}"), "state: \"1\" b; \"is on\": false true");
}

#[test]
fn bad_queries_are_refused() {
    for (rest, expected) in [
        ("SPEC AG ?x", "«?x»: `?x` has no list"),
        ("SPEC ?x{a} & ?x{s}", "«?x{s}»: `?x` already has another list"),
        ("SPEC ?x{a & a}", "«a & a»: `a & a` is not a variable"),
        ("SPEC ?x{idle}", "«idle»: `idle` is not a variable"),
        ("IVAR i : boolean; LTLSPEC ?x{i}", "the input `i` cannot be used in a placeholder"),
        ("INVARSPEC next(a) -> ?x{a}", "an invariant that reads an input or `next` cannot"),
        ("DEFINE d := ?x{a};", "a placeholder cannot be used here"),
        ("FAIRNESS ?x{a}", "a placeholder cannot be used here"),
        ("COMPUTE MIN[?x{a}, a]", "a placeholder cannot be used here"),
        ("SPEC toint(?x{a}) = 1", "a placeholder cannot be used here"),
        ("VAR w : word[64]; SPEC ?x{w}", "more than 65536 valuations"),
        ("VAR w : word[15]; SPEC ?x{w, a} | ?y{a}", "«?y{a}»: this query's placeholders have more"),
        ("SPEC ?x{a} -- expect: fails", "a query gives an answer"),
        ("COMPUTE MIN[a, a] -- expect: fails", "`COMPUTE` gives an answer"),
    ] {
        let found = messages(&smv(&format!("{VARIABLES} {rest}")));
        assert!(found.starts_with("Error") && found.contains(expected), "{rest}: {found}");
    }
    assert_eq!(messages(&smv("VAR w : word[16]; SPEC ?x{w}")), "");
}

#[test]
fn a_comment_marks_a_property_as_expected_to_fail() {
    let marks = |request: &Request| -> Vec<bool> {
        model(request).properties.iter().map(|property| property.expected_to_fail).collect()
    };
    let text = "\nSPEC a -- expect: fails\nSPEC a\n/-- so expect: fails --/\nSPEC a\nSPEC a & -- expect:fails\n a\nSPEC a";
    for ending in ["\n", "\r\n", "\r"] {
        for request in both_dialects(&text.replace('\n', ending)) {
            assert_eq!(marks(&request), [true, false, true, true, false]);
        }
        let mut request = asking(smv(VARIABLES), "a -- expect: fails");
        let text =
            "a\n-- expect: fails\na\na -- expect: fails\na\n-- expect: fails\n\na".replace('\n', ending);
        request.properties.push(Formula { origin: "history".into(), text, logic: Logic::History });
        assert_eq!(marks(&request), [true, false, true, true, false, false]);
        assert!(messages(&request).starts_with("Warning at 6 «-- expect: fails»"));
    }
    assert!(messages(&smv("\n-- expect: fails\n\nSPEC TRUE")).contains("marks no property"));
}

#[test]
fn a_property_lists_what_its_text_names() {
    let base =
        smv(&format!("{VARIABLES} i : 0..1; p : m(a); DEFINE d := a & n = 1; K := 1; MODULE m(v) SPEC v"));
    let names = |request: &Request| {
        let mentions = model(request).properties.pop().unwrap().mentions;
        mentions.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(&base), "a");
    assert_eq!(names(&asking(base.clone(), "AG (d -> r[K] & s = idle | d)")), "d r[1] s");
    assert_eq!(names(&asking(base, "r[i]")), "i r[0] r[1]");
}

#[test]
fn the_copies_of_a_quantified_formula_know_their_indices() {
    let [_, request] = both_dialects("SPEC all(i in 0..1, v in {idle} : AF (r[i] & s = v))");
    let model = model(&request);
    let copies = &model.properties[0].claim.formulas()[0].operands;
    let indices: Vec<_> = copies.iter().map(|copy| copy.indices.as_deref().unwrap()).collect();
    assert_eq!(indices, ["i = 0, v = idle", "i = 1, v = idle"]);
}
