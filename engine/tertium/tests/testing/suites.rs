//! Suites that are written without a program.

use crate::support::request;
use std::collections::HashSet;
use std::rc::Rc;
use tertium::suite::{Plan, suite};
use tertium::{Explorer, Trace};

fn transitions(cases: &[Trace]) -> HashSet<String> {
    let steps = cases.iter().flat_map(|case| case.states.array_windows().zip(&case.steps));
    steps.map(|([from, to], step)| format!("{from:?} {} {to:?}", step.rule.as_ref().unwrap())).collect()
}

#[test]
fn a_covering_suite_has_the_transitions_of_the_state_graph_and_a_random_one_no_others() {
    let model = request(include_str!("../../../../examples/philosophers.gc"));
    let graph = Explorer::open(&model, Rc::new(())).unwrap().graph(&[], 10_000).unwrap();
    let state = |node: usize| &graph.nodes[node].state;
    let edges = graph.edges.iter().flat_map(|edge| {
        edge.rules.iter().map(move |rule| format!("{:?} {rule} {:?}", state(edge.from), state(edge.to)))
    });
    let all: HashSet<String> = edges.collect();
    let cases = |plan| suite(&model, plan, Rc::new(())).unwrap().cases;
    let covering = cases(Plan { covers: true, ..Plan::default() });
    assert_eq!(transitions(&covering), all);
    assert!(covering.iter().all(|case| case.states[0] == *state(0)));

    let walks = |seed| cases(Plan { cases: 3, steps: 40, seed, covers: false });
    assert_eq!(Vec::from_iter(walks(1).iter().map(|case| case.steps.len())), [40; 3]);
    assert!(walks(1) == walks(1) && walks(1) != walks(2) && transitions(&walks(1)).is_subset(&all));
}

#[cfg(unix)]
#[test]
fn the_command_prints_one_itf_trace_a_line() {
    use crate::support::command::{folder, tertium_test};
    let model = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/testing/boiler.smv");
    let output =
        tertium_test(&folder("itf"), &[model, "--itf", "--cases", "2", "--steps", "3"]).output().unwrap();
    assert_eq!(output.stderr, b"2 cases with 6 steps in all, at random.\n");
    let lines = String::from_utf8(output.stdout).unwrap();
    let first_level = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["states"][0]["boiler.level"].to_string()
    };
    assert_eq!(Vec::from_iter(lines.lines().map(first_level)), [r##"{"#bigint":"500"}"##; 2]);
}
