//! The steps that a lowered model allows, found by trying every valuation.

mod common;

use common::{gclang, messages, model, request, smv};
use std::collections::BTreeMap;
use tertium_model::{ExprId, Model, Role, Valuation, Value, VarId};
use tertium_report::Request;

fn valuations(model: &Model, role: impl Fn(Role) -> bool) -> Vec<Vec<Value>> {
    let mut all = vec![Vec::new()];
    for variable in model.exprs.variables() {
        let size = if role(variable.role) { variable.domain.size(model.algebra()) } else { 1 };
        let extend = |start: Vec<Value>| {
            (0..size).map(move |code| [&start[..], &[variable.domain.value(model.algebra(), code)]].concat())
        };
        all = all.into_iter().flat_map(extend).collect();
    }
    all
}

/// Each step from an initial state: its action, the values of the next state, and its weight unless that
/// is top. An action's undefined steps show as one `undefined`.
fn first_steps(request: &Request) -> Vec<String> {
    let model = model(request);
    let (exprs, algebra) = (&model.exprs, model.algebra());
    let state_vars: Vec<VarId> = exprs.vars_with_role(Role::State).collect();
    let is_initial = |state: &Vec<Value>| {
        model
            .init
            .iter()
            .all(|init| exprs.evaluate(init.expr, Valuation::of_state(state)) == Ok(Value::Bool(true)))
    };
    let mut steps = BTreeMap::new();
    for current in valuations(&model, |_| true).into_iter().filter(is_initial) {
        for next in valuations(&model, |role| role == Role::State) {
            for (id, action) in model.action_ids().zip(&model.actions) {
                if state_vars
                    .iter()
                    .any(|var| !action.changes.contains(var) && current[var.index()] != next[var.index()])
                {
                    continue;
                }
                let valuation = Valuation { current: &current, next: &next, action: Some(id) };
                let values: Vec<_> = action
                    .constraints
                    .iter()
                    .chain(&model.trans)
                    .map(|c| exprs.evaluate(c.expr, valuation))
                    .collect();
                let weight = values
                    .iter()
                    .flatten()
                    .fold(algebra.top(), |sum, value| algebra.meet(sum, value.element(algebra)));
                let spell = |var: &VarId| exprs.spell(next[var.index()], exprs.variable(*var).domain.ty());
                let outcome = match values.iter().all(Result::is_ok) {
                    true => state_vars.iter().map(spell).collect::<Vec<_>>().join(" "),
                    false => "undefined".into(),
                };
                let name = action.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
                let sum = steps.entry(name + &outcome).or_insert(weight);
                *sum = algebra.join(*sum, weight);
            }
        }
    }
    steps.retain(|_, weight| *weight != algebra.bottom());
    let show = |(step, weight)| {
        if weight == algebra.top() { step } else { format!("{step} @{}", algebra.name_of(weight)) }
    };
    steps.into_iter().map(show).collect()
}

#[track_caller]
fn check_command(command: &str, expected: &[&str]) {
    let text = format!(
        "ALGEBRA kleene VAR x : 0..3; a : array 0..1 of 0..1; INIT x = 1 & a = [0, 0] RULES true : {command}"
    );
    let steps = first_steps(&gclang(&text));
    assert_eq!(steps.iter().map(|step| &step["rule 1: ".len()..]).collect::<Vec<_>>(), expected);
}

#[test]
fn a_command_reads_what_it_wrote() {
    check_command("x := x + 1; x := x + 1", &["3 0 0"]);
    check_command("x := x - 1; a[x] := 1; x := a[x] + 2", &["3 1 0"]);
    check_command("a[x] := 1; a := [a[1], a[0]]", &["1 1 0"]);
    check_command("x := 2; if x = 2 then a[0] := 1 fi; if (x = 1) a[1] := 1 else x := 0 fi", &["0 1 0"]);
}

#[test]
fn choices_bind_tighter_than_sequences() {
    check_command("x := 0 || x := 2; x := x + 1", &["1 0 0", "3 0 0"]);
    check_command("x := {0, x + 2} || (a[0] := 1; x := 1..2)", &["0 0 0", "1 1 0", "2 1 0", "3 0 0"]);
}

#[test]
fn a_multi_valued_condition_weighs_both_branches() {
    check_command("if M then x := 2 fi", &["1 0 0 @M", "2 0 0 @M"]);
    check_command("if M & x = 0 then x := 2 fi", &["1 0 0"]);
}

#[test]
fn an_undefined_value_flags_the_step_even_if_it_is_overwritten() {
    check_command("x := x + 3; x := 0", &["undefined"]);
    check_command("a[x + 1] := 1", &["undefined"]);
    check_command("if 1 / a[0] = 1 then skip fi", &["undefined"]);
    check_command("if x = 0 then x := x - 2; x := 0 fi", &["1 0 0"]);
}

#[test]
fn a_family_has_one_action_and_one_fairness_constraint_for_each_member() {
    let text = "VAR x : 0..3; INIT x = 0 RULES rule add(i in 1..2, j in i + 1..3) when j - i = 1 : x := j FAIRNESS rule add, add(1, 2)";
    assert_eq!(first_steps(&gclang(text)), ["add(1, 2): 2", "add(2, 3): 3"]);
    assert_eq!(model(&gclang(text)).justice.len(), 4);
}

#[test]
fn older_models_can_use_the_new_keywords_as_names() {
    let text = "NAME SPEC VAR FINAL : boolean; rule : {F, DEFINE}; in : boolean; INIT !FINAL & rule = F & !in
        RULES !FINAL : rule := F
              rule = F : rule := DEFINE
              in | !in : FINAL := true
              (FINAL) : skip";
    assert_eq!(
        first_steps(&gclang(text)),
        ["rule 1: false F false", "rule 2: false DEFINE false", "rule 3: true F false"]
    );
}

#[test]
fn a_label_wins_in_a_comparison_and_a_variable_in_an_assignment() {
    let text = "VAR v : {w, z}; w : {w, z}; INIT v = w & w = z RULES v = w : v := w";
    assert_eq!(first_steps(&gclang(text)), ["rule 1: z z"]);
}

#[test]
fn one_bad_member_flags_a_whole_set() {
    let next =
        |value: &str| first_steps(&smv(&format!("VAR n : 0..2; INIT n = 1 ASSIGN next(n) := {value};")));
    assert_eq!(next("case n = 0 : 7; n = 1 : 0..1 union n + 1; esac"), ["0", "1", "2"]);
    assert_eq!(next("{0, 1, 2, n + 2}"), ["undefined"]);
    assert_eq!(next("0..3"), ["undefined"]);
    assert_eq!(next("case n = 0 : 1; esac"), ["undefined"]);
}

#[test]
fn a_process_keeps_what_others_assign_and_frees_what_nobody_does() {
    let text = "VAR n : 0..2; free : 0..1; p : process m(n, 1); q : process m(n, 2); FROZENVAR k : 0..1;
        INIT n = 0 & free = 0 & k = 1 MODULE m(x, v) ASSIGN next(x) := v;";
    assert_eq!(
        first_steps(&smv(text)),
        ["main: 0 0 1", "main: 0 1 1", "p: 1 0 1", "p: 1 1 1", "q: 2 0 1", "q: 2 1 1"]
    );
}

#[test]
fn modules_reach_into_each_other_across_files() {
    let mut files = smv("VAR c : array 0..1 of cell; i : 0..1; l : link(c[1]); DEFINE c[0].in_ := FALSE;
        INIT i = 0 & !c[0].v & !c[1].v ASSIGN next(i) := toint(next(c[1].v) & !c[1 - i].v);");
    let library = "MODULE base VAR v : boolean; MODULE cell ISA base ASSIGN next(v) := in_; MODULE link(to) DEFINE to.in_ := TRUE;";
    files.files.extend(request("library.smv", library).files);
    assert_eq!(first_steps(&files), ["false true 1"]);
}

#[test]
fn a_cycle_through_a_plain_assignment_may_block() {
    let promise = |value: &str| {
        let text = format!("VAR a : boolean; b : boolean; ASSIGN a := b; next(b) := {value};");
        model(&smv(&text)).actions[0].constraints[0].assigns
    };
    assert_eq!((promise("!a"), promise("!next(a)")), (Some(VarId(1)), None));
}

#[test]
fn constant_expressions_have_nusmvs_values() {
    for fact in [
        "-7 / 2 = -3 & -7 mod 2 = -1 & abs(-2) = 2 & max(1, 2) = 2 & count(TRUE, FALSE, TRUE) = 2",
        "0ub2_01 :: 0sb2_10 = 0ub4_0110 & 0sb4_1010[3:1] = 0ub3_101 & 0h_f = 0ud4_15",
        "resize(0sb4_1001, 2) = 0sb2_11 & resize(0sb4_0110, 2) = 0sb2_00 & extend(0sb2_10, 2) = -0sd4_2",
        "-0sd4_7 >> 1 = -0sd4_4 & 0ud4_9 << 0ud2_1 = 0ud4_2 & toint(0sb_11) = -1 & swconst(-2, 2) = 0sb_10",
        "(0b_1100 -> 0b_1010) = 0b_1011 & (0b_1100 xnor 0b_1010) = 0b_1001 & bool(word1(TRUE))",
        "READ(WRITE(CONSTARRAY(array word[1] of 0..3, 2), 0b_1, 3), 0b_1) = 3",
        "{1, 2} in 0..2 & !({1, 4} in 0..2) & 0..1 in {0} union 1",
    ] {
        let request = smv(&format!("INIT {fact}"));
        assert_eq!(
            (model(&request).init[0].expr, messages(&request)),
            (ExprId::TRUE, String::new()),
            "{fact}"
        );
    }
}

#[test]
fn an_enumeration_can_share_a_name_with_an_instance() {
    let text = "VAR p : m; turn : {p, q}; INIT turn = q & p.v ASSIGN next(turn) := p; next(p.v) := p.v; MODULE m VAR v : boolean;";
    assert_eq!(first_steps(&smv(text)), ["true p"]);
}
