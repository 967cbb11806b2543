//! How formulas are read.

mod common;

use common::{asking, gclang, model, request, shape, smv};
use tertium_model::Claim;
use tertium_report::{Formula, Logic};

const VARIABLES: &str = "VAR a : boolean; b : boolean; c : boolean; n : 0..3;";

fn on_smv(formula: &str) -> String {
    shape(&asking(smv(VARIABLES), formula))
}

fn on_gclang(variables: &str, formula: &str) -> String {
    shape(&asking(gclang(&format!("{VARIABLES} {variables} RULES true : skip")), formula))
}

#[test]
fn operators_group_alike_in_both_dialects() {
    for (formula, expected) in [
        ("EF n = 2 & a", "And(ExistsFinally(n = 2), a)"),
        ("AG a -> b", "Implies(AllGlobally(a), b)"),
        ("a & b U c", "And(a, Until(b, c))"),
        ("a U b U c", "Until(Until(a, b), c)"),
        ("A[a & b U c | a]", "AllUntil(And(a, b), Or(c, a))"),
        ("E [ a W b ] <-> A[a R b]", "Iff(ExistsWeakUntil(a, b), AllRelease(a, b))"),
        ("a | b xor c", "Not(Iff(Or(a, b), c))"),
        ("!X n = 1", "Not(Next(n = 1))"),
        ("(EF a) >= b", "AtMost(b, ExistsFinally(a))"),
        ("AG ((n + 1) * 2 > (n))", "AllGlobally((n + 1) * 2 > (n))"),
        ("[] (a && b -> <> c || a)", "Globally(Implies(And(a, b), Or(Finally(c), a)))"),
        ("□(¬a ∧ b → ◇ n ≥ 1)", "Globally(Implies(And(Not(a), b), Finally(n ≥ 1)))"),
        ("~a /\\ b \\/ c", "Or(And(Not(a), b), c)"),
        ("a->b--note", "Implies(a, b)"),
        ("H [1,2] a T Y b", "Triggered(Historically[1,2](a), Previous(b))"),
        ("a U [2,5] b", "And(Globally[0,1](a), Finally[2,2](And(Until(a, b), Finally[0,3](b))))"),
        ("A[T U F] & AF F", "And(AllUntil(T, F), AllFinally(F))"),
        ("F T U a", "Until(Finally(T), a)"),
        ("F U a", "Until(F, a)"),
    ] {
        assert_eq!(on_smv(formula), expected);
        assert_eq!(on_gclang("", formula), expected);
    }
}

#[test]
fn the_dialects_differ_in_negation_and_arrows() {
    assert_eq!(on_smv("!a = b"), "!a = b");
    assert_eq!(on_gclang("", "!a = b"), "Not(a = b)");
    assert_eq!(on_smv("a -> b -> c"), "Implies(a, Implies(b, c))");
    assert_eq!(on_smv("G -n < 1"), "Globally(-n < 1)");
}

#[test]
fn declared_letters_stay_usable() {
    let letters =
        "G : boolean; X : 0..2; U : boolean; A : array 0..1 of boolean; FINAL : boolean; AG : boolean;";
    for (formula, expected) in [
        ("G G", "Globally(G)"),
        ("G & U", "And(G, U)"),
        ("X X = 1", "Next(X = 1)"),
        ("F X - 1 = 0", "Finally(X - 1 = 0)"),
        ("A[A[0] U U]", "AllUntil(A[0], U)"),
        ("AG AG", "AllGlobally(AG)"),
        ("F FINAL", "Finally(FINAL)"),
        ("all(i in 0..1 : EF A[i])", "And(ExistsFinally(A[i]), ExistsFinally(A[i]))"),
    ] {
        assert_eq!(on_gclang(letters, formula), expected);
    }
    assert_eq!(shape(&smv("VAR W : boolean; R : boolean; LTLSPEC G W U R")), "Until(Globally(W), R)");
}

#[test]
fn any_proposition_of_an_xml_model_has_a_name() {
    let label = |name: &str| format!("<attr type='prop' name='{name}' value='T'/>");
    let labels: String = ["running", "VAR", "door open", "a.b", "x--y"].map(label).concat();
    let xml =
        request("m.xml", &format!("<gxl><graph><node id='s' initial='true'>{labels}</node></graph></gxl>"));
    assert_eq!(
        shape(&asking(xml, "running & VAR & \"door open\" & a.b & x--y & state = s")),
        "And(running, VAR, \"door open\", a.b, x--y, state = s)"
    );
}

#[test]
fn a_history_follows_the_models_own_properties() {
    let mut request = smv(&format!("{VARIABLES} INVARSPEC a | -- or\n  b;"));
    let text = "-- title\r\n\r\nEF a  -- reachable\r\nF b\r\n".into();
    request.properties.push(Formula { origin: "history".into(), text, logic: Logic::History });
    let properties = model(&request).properties;
    assert_eq!(
        properties.iter().map(|property| property.text.as_str()).collect::<Vec<_>>(),
        ["a | b", "EF a", "F b"]
    );
    assert!(matches!((&properties[1].claim, &properties[2].claim), (Claim::Ctl(_), Claim::Ltl(_))));
    request.skip_model_properties = true;
    assert_eq!(model(&request).properties.len(), 2);
}

#[test]
fn an_instances_properties_come_at_its_declaration() {
    let text = "SPEC TRUE VAR p : m; SPEC NAME last := !v IN p MODULE m VAR v : boolean; SPEC v";
    let properties = model(&smv(text)).properties;
    let summary: Vec<_> =
        properties.iter().map(|p| (p.text.as_str(), p.instance.as_deref(), p.name.as_deref())).collect();
    assert_eq!(summary, [("TRUE", None, None), ("v", Some("p"), None), ("!v", Some("p"), Some("last"))]);
}
