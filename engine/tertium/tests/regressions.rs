//! Small models on which the checkers once disagreed.

use std::rc::Rc;
use tertium_report::{Request, SourceFile, Verdict};

fn verdict(text: &str) -> Verdict {
    let files = vec![SourceFile { name: "model.smv".into(), text: format!("MODULE main {text}") }];
    tertium::check(&Request { files, ..Request::default() }, Rc::new(())).properties[0].verdict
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
