//! What a result says, beyond its value.

mod support;

use support::check;
use tertium::{Property, Scalar, Severity, TraceRole, Verdict};

fn first(sections: &str) -> Property {
    check(&format!("MODULE main\n{sections}")).properties.remove(0)
}

fn messages(sections: &str) -> Vec<(Severity, String)> {
    let diagnostics = check(&format!("MODULE main\n{sections}")).diagnostics;
    diagnostics.into_iter().map(|diagnostic| (diagnostic.severity, diagnostic.message)).collect()
}

#[test]
fn a_puzzle_is_solved_in_the_fewest_steps() {
    let jumps = "VAR n : 0..9; INIT n = 0 TRANS next(n) in {n, n + 1, n + 3}";
    for claim in ["SPEC !EF n = 7", "LTLSPEC !F n = 7", "LTLSPEC !(n != 5 U n = 7)"] {
        let property = first(&format!("{jumps} {claim}"));
        assert!(property.goal_reached);
        assert_eq!(
            (property.verdict, &*property.summary),
            (Verdict::Fails, "The goal is reached in 3 steps.")
        );
    }
    assert!(!first(&format!("{jumps} SPEC AG n != 7")).goal_reached);
}

#[test]
fn a_formula_that_fails_with_its_negation_names_both_initial_states() {
    let property = first("VAR side : {left, right}; ASSIGN next(side) := side; SPEC EF side = left");
    assert_eq!(
        property.notes,
        ["Its negation fails too. The property fails in the initial state with `side = right`, \
          and its negation in the one with `side = left`."]
    );
}

#[test]
fn an_empty_model_names_only_the_constraints_that_clash() {
    let no_start = first("VAR n : 0..3; b : boolean;\nINIT n < 2\nINIT b\nINVAR n > 1\nINVARSPEC FALSE");
    assert_eq!(no_start.verdict, Verdict::Unfounded);
    assert_eq!(no_start.notes, ["No state meets all of `n < 2` (line 3) and `n > 1` (line 5)."]);

    let unfair =
        first("FROZENVAR a : boolean; VAR b : boolean;\nFAIRNESS a\nFAIRNESS b\nFAIRNESS !a\nSPEC FALSE");
    assert_eq!(unfair.summary, "It passes only because the model has no fair path.");
    assert_eq!(unfair.notes, ["No path can keep meeting all of `a` (line 3) and `!a` (line 5)."]);
}

#[test]
fn dropped_paths_are_shown_or_mentioned() {
    let crash = "VAR s : {run, crash}; INIT s = run TRANS s = run";
    let passing = first(&format!("{crash} SPEC AG s = run"));
    assert_eq!(passing.verdict, Verdict::Unfounded);
    assert_eq!(passing.trace.unwrap().states[1]["s"], Scalar::Text("crash".into()));
    let failing = first(&format!("{crash} SPEC EF s = crash"));
    assert_eq!(failing.notes, ["It would hold if the paths that run into a dead end counted."]);
}

#[test]
fn an_undefined_value_is_an_error_only_where_it_is_reached() {
    let gap = "VAR s : {a, b, c, d}; ASSIGN init(s) := a; next(s) := case s = a : b; s = b :";
    let message = "no branch of this `case` applies to the values `c` and `d` of `s`";
    assert_eq!(messages(&format!("{gap} c; esac;")), [(Severity::Error, message.into())]);
    let warning = format!("NuSMV would refuse this model: {message}");
    let unreached = "`s` never has the values `c` and `d`".into();
    assert_eq!(messages(&format!("{gap} a; esac;")), [warning, unreached].map(|it| (Severity::Warning, it)));

    let report = check("MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := n + 1; SPEC TRUE");
    assert_eq!(report.diagnostics[0].message, "`n` can be given `4`, which is not in `0..3`");
    assert_eq!(report.diagnostics[0].trace.as_ref().unwrap().states.len(), 4);
    assert!(report.properties.is_empty());
}

#[test]
fn a_step_names_its_process_and_inputs() {
    let property = first(
        "IVAR press : boolean; VAR lamp : process lamp(press); INVARSPEC !lamp.lit
         MODULE lamp(press) VAR lit : boolean; ASSIGN init(lit) := FALSE; next(lit) := press;",
    );
    let step = &property.trace.unwrap().steps[0];
    assert_eq!((step.rule.as_deref(), &step.inputs["press"]), (Some("lamp"), &Scalar::Bool(true)));
}

#[test]
fn a_partial_value_has_a_path_for_each_bound() {
    let report = check(
        "NAME m ALGEBRA kleene VAR n : 0..2; INIT n = 0
         RULES n = 0 & M : n := 1   n = 0 : n := 2   n > 0 : skip
         SPEC EF n = 1 & AG n != 1",
    );
    let property = &report.properties[0];
    let traces = property.trace.iter().chain(&property.more_traces);
    let shown: Vec<_> = traces.map(|trace| (trace.role, &*trace.steps[0].weight, &*trace.caption)).collect();
    assert_eq!(
        shown,
        [
            (TraceRole::Counterexample, "M", "This path of 1 step shows that its value is at most M."),
            (TraceRole::Witness, "M", "This path of 1 step shows that its value is at least M."),
        ]
    );
}
