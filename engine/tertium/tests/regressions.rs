//! Small models that once had a wrong or misleading result.

use std::rc::Rc;
use tertium_report::{Report, Request, SourceFile, Verdict};

fn request(name: &str, text: &str) -> Request {
    Request { files: vec![SourceFile { name: name.into(), text: text.into() }], ..Request::default() }
}

fn smv(text: &str) -> Request {
    request("model.smv", &format!("MODULE main {text}"))
}

fn check(request: &Request) -> Report {
    tertium::check(request, Rc::new(()))
}

fn verdict(text: &str) -> Verdict {
    check(&smv(text)).properties[0].verdict
}

fn export(text: &str) -> String {
    tertium_export::to_smv(&tertium_lower::lower(&smv(text), &|_, _| None).model.unwrap()).unwrap()
}

#[test]
fn an_initial_state_that_is_unfair_anyway_makes_no_pass_unfounded() {
    let model =
        "VAR s : {good, trap, stuck}; TRANS s != stuck & next(s) = s JUSTICE s = good SPEC EF s = good";
    assert_eq!(verdict(model), Verdict::Holds);
}

/// NuSMV 2.7.0 finds no fair path here, and so calls `FALSE` true.
#[test]
fn compassion_keeps_the_paths_that_meet_constraints_on_inputs_in_turn() {
    let model = "VAR p : boolean; IVAR i : boolean; JUSTICE i JUSTICE !i COMPASSION (p, p) LTLSPEC FALSE";
    assert_eq!(verdict(model), Verdict::Fails);
}

const STUCK: &str = "VAR a : boolean; k : boolean; IVAR i : boolean; ASSIGN k := FALSE; TRANS FALSE
    DEFINE idle := i & FALSE; pair := [a, i];";

#[test]
fn an_invariant_that_mentions_a_step_is_not_judged_at_a_dead_end() {
    for invariant in ["next(a) != next(a)", "i != i", "idle", "k & i", "next(k)", "TRUE ? a : next(a)"] {
        let model = format!("{STUCK} INVARSPEC {invariant}");
        assert_eq!(verdict(&model), Verdict::Holds, "{invariant}");
        let exported = check(&request("exported.smv", &export(&model)));
        assert_eq!(exported.properties[0].verdict, Verdict::Holds, "{invariant}");
    }
}

#[test]
fn an_invariant_that_only_seems_to_mention_a_step_is_judged_at_a_dead_end() {
    for invariant in ["next(FALSE)", "pair[0]", "sizeof(word1(i)) = 2"] {
        assert_eq!(verdict(&format!("{STUCK} INVARSPEC {invariant}")), Verdict::Fails, "{invariant}");
    }
}

#[test]
fn staying_at_a_dead_end_meets_a_constraint_whose_input_is_folded_away() {
    let model = "VAR a : boolean; IVAR i : boolean; INIT a TRANS a JUSTICE a & i = i SPEC AG a";
    assert_eq!(verdict(model), Verdict::Unfounded);
}

#[test]
fn what_nusmv_refuses_gets_a_warning() {
    for (text, what) in [
        ("SPEC E [a U a ? a : !a]", "`? :` directly inside `E[ ]`"),
        ("SPEC A [a ? a : !a BU 0..1 a]", "`? :` directly inside `A[ ]`"),
        ("SPEC A [a V a]", "`V` in CTL"),
        ("SPEC bool(0ud2_1)", "`bool` of any word"),
        ("SPEC abs(0sd2_1) = 0sd2_1", "`abs` of a word"),
        ("SPEC NAME p := a LTLSPEC NAME p := a", "a second property named `p`"),
        ("SPEC i = i", "an input in a CTL property"),
        ("INIT i | TRUE", "an input in `INIT`"),
        ("TRANS next(i | TRUE)", "an input in `next`"),
        ("FAIRNESS next(a) = next(a)", "`next` in a fairness constraint"),
    ] {
        let report = check(&smv(&format!("VAR a : boolean; IVAR i : boolean; {text}")));
        assert!(!report.is_refused() && report.diagnostics[0].message.contains(what), "{text}");
    }
}

/// NuSMV 2.7.0 overlooks it, since both branches have the same value.
#[test]
fn a_division_by_zero_that_is_reached_is_refused_even_if_it_decides_nothing() {
    let model = "VAR w : word[2]; b : boolean; ASSIGN next(b) := w mod w = w ? !b : !b;";
    assert!(check(&smv(model)).diagnostics[0].message.contains("divide by zero"));
}

#[test]
fn an_exported_ltl_property_has_no_division_by_a_variable() {
    let text = export("VAR n : 0..2; LTLSPEC G (n != 0 -> 2 / n >= 1)");
    assert!(text.contains("LTLSPEC G atom;"), "{text}");
    assert_eq!(check(&request("exported.smv", &text)).properties[0].verdict, Verdict::Holds);
}

#[test]
fn an_instance_named_like_an_enumeration_value_can_be_passed() {
    let model = "VAR idle : cell; s : {idle, busy}; u : outer(idle); SPEC u.v.both & u.is_idle
        MODULE cell DEFINE x := TRUE;
        MODULE outer(p) VAR v : inner(p); DEFINE p.y := TRUE; is_idle := p != busy;
        MODULE inner(q) DEFINE both := q.x & q.y;";
    assert_eq!(verdict(model), Verdict::Holds);
}

#[test]
fn a_broken_instance_does_not_make_its_module_s_values_undeclared() {
    let report =
        check(&smv("VAR a : boolean;\n x : m(a a);\n DEFINE d := up; MODULE m(p, q) VAR s : {up, down};"));
    assert_eq!(report.diagnostics.len(), 1, "{:?}", report.diagnostics);
}

#[test]
fn common_slips_get_their_own_hint() {
    let gclang = request("m.gc", "NAME m VAR a : -1..1; RULES true : skip LTLSPEC G -a < 1");
    for (request, hint) in [
        (smv("VAR a : boolean; DEFINE d := case a : 1; default : 2; esac;"), "`TRUE : value;`"),
        (smv("VAR a : boolean; SPEC AGEF (a)"), "need spaces"),
        (smv("VAR a : boolean; SPEC a LTL G a"), "`LTLSPEC`"),
        (gclang, "`G (-a < 1)`"),
    ] {
        let diagnostics = check(&request).diagnostics;
        assert!(diagnostics.iter().flat_map(|it| &it.hints).any(|it| it.contains(hint)), "{diagnostics:?}");
    }
}

#[test]
fn deeply_bracketed_text_keeps_its_meaning_in_each_instance() {
    let odd = format!("{}p{}", "!(TRUE & ".repeat(1001), ")".repeat(1001));
    let model = format!("VAR x : m(TRUE); y : m(FALSE); SPEC !x.d & y.d MODULE m(p) DEFINE d := {odd};");
    assert_eq!(verdict(&model), Verdict::Holds);
}

#[test]
fn a_gclang_section_may_start_with_a_minus_sign() {
    let text =
        "NAME m VAR a : -1..1; INIT a = 0 RULES true : skip FAIRNESS -1 * a = a SPEC a = 0 INVARSPEC -a < 1";
    let verdicts: Vec<Verdict> =
        check(&request("m.gc", text)).properties.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Verdict::Holds; 2]);
}

#[test]
fn truth_values_between_word_operators_are_operands() {
    let text = "NAME m VAR p : boolean; INIT p RULES true : skip
        SPEC F xor T xor (!p) SPEC A [F xor T U AG p] LTLSPEC F W T INVARSPEC p";
    let verdicts: Vec<Verdict> =
        check(&request("m.gc", text)).properties.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts, [Verdict::Holds; 4]);
}

#[test]
fn a_search_that_ends_early_is_no_pass_even_if_all_fails_as_expected() {
    let module = "---- MODULE Up ----\nEXTENDS Naturals\nVARIABLE n\nInit == n = 0\nNext == n' = n + 1\nLow == n < 3\n====";
    let configuration = "INIT Init\nNEXT Next\nINVARIANT Low \\* expect: fails";
    let mut request = request("Up.tla", module);
    request.files.push(SourceFile { name: "Up.cfg".into(), text: configuration.into() });
    let report = tertium::check(&request, Rc::new(()));
    assert!(report.properties[0].passed() && report.dead_end.is_none());
    assert!(!report.passed());
}
