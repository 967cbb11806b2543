//! Macros in the formulas that are given beside a model.

mod common;

use common::{asking, file, gclang, lowered, messages, model, smv};
use tertium_model::{Claim, Connective, Formula};
use tertium_report::Request;

const VARIABLES: &str = "VAR a : boolean; n : 0..3; r : array 0..1 of boolean;";

fn with_macros(base: Request, macros: &str, formula: &str) -> Request {
    Request { macros: Some(file("m.macros", macros)), ..asking(base, formula) }
}

fn in_gclang(macros: &str, formula: &str) -> Request {
    with_macros(gclang(&format!("{VARIABLES} RULES true : skip")), macros, formula)
}

fn connectives(formula: &Formula) -> Vec<Connective> {
    formula.parts().iter().map(|part| part.connective).collect()
}

#[test]
fn a_macro_means_its_body_with_the_arguments_in_brackets() {
    let macros = "-- patterns\nresponds(p, q) := AG (p->AF q);\nlow := twice(n - 1) < 2;\ntwice(n) := n * 2;
        often(p) := G F p; first(list) := list[0]";
    for (formula, meaning) in [
        ("responds(a | low, EX a)", "AG ((a | (n - 1) * 2 < 2) -> AF EX a)"),
        ("twice(twice(n)) = 4", "n * 2 * 2 = 4"),
        ("often(first(r))", "G F r[0]"),
        ("responds(?x{a}, ?x)", "AG (?x{a} -> AF ?x)"),
    ] {
        for request in [in_gclang(macros, formula), with_macros(smv(VARIABLES), macros, formula)] {
            let model = model(&asking(request, meaning));
            let [used, written] = [0, 1].map(|index| &model.properties[index].claim);
            assert_eq!(matches!(used, Claim::Ltl(_)), matches!(written, Claim::Ltl(_)));
            assert_eq!(connectives(used.formulas()[0]), connectives(written.formulas()[0]), "{formula}");
        }
    }
    let mut request = in_gclang(macros, "a");
    request.fairness = vec!["first(r)".into(), "r[0]".into()];
    let justice = model(&request).justice;
    assert_eq!(justice[0].expr, justice[1].expr);
}

#[test]
fn each_part_lies_in_the_property_or_in_the_macros() {
    let request = in_gclang("m(p, q) := p -> AF (q xor a);", "EX m((n = 1), a & a)");
    let (sources, model) = (lowered(&request).sources, model(&request));
    let place = |part: &&Formula| format!("{}: {}", sources.name(part.span.file), sources.snippet(part.span));
    let places: Vec<String> = model.properties[0].claim.formulas()[0].parts().iter().map(place).collect();
    assert_eq!(
        places[..7],
        [
            "formula: EX m((n = 1), a & a)",
            "formula: m((n = 1), a & a)",
            "formula: n = 1",
            "m.macros: AF (q xor a)",
            "m.macros: q xor a",
            "m.macros: q xor a",
            "formula: a & a",
        ]
    );
}

#[test]
fn mistakes_are_located_and_reported_once() {
    let doubling: String = (1..40).map(|n| format!("d{n}(p) := d{0}(p) & d{0}(p);", n - 1)).collect();
    let chain: String = (0..5000).map(|n| format!("c{n} := c{};", n + 1)).collect();
    for (macros, formula, expected) in [
        ("f := g; g := !f;", "a", "«f»: circular macro: `f` depends on `g`, which depends on `f`"),
        ("f(p) := p;", "AG f", "«f»: `f` takes 1 argument, but is given 0"),
        ("n := a;", "a", "«n»: `n` is already a name in the model"),
        ("f := a; f := a;", "f", "`f` is already a macro"),
        ("min(p) := p;", "a", "`min` is already an operator or a function"),
        ("f(p, p) := p;", "f(a, a)", "two parameters `p`"),
        ("f(p) := p & ; g := a;", "f(a) & g", "«;»: expected a value"),
        ("f(p) := p & a;", "f(n + 1)", "«f(n + 1)»: this formula uses the macro"),
        ("often(p) := G F p;", "oftn(a)", "did you mean `often`?"),
        ("f(p) := all(i in 0..1 : p);", "all(i in 0..1 : f(r[i]))", "another `i` hides this one"),
        ("f := n = 0;", "all(n in 0..1 : f)", "another `n` hides this one"),
        (&format!("d0(p) := p; {doubling}"), "a", "has more than 100000 parts"),
        (&chain, "a", "«c0»: with its macros written out, this is nested"),
    ] {
        let found = messages(&in_gclang(macros, formula));
        assert!(found.contains(expected) && found.matches("Error").count() == 1, "{formula}: {found}");
    }
}
