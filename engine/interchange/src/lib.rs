//! Traces, state graphs, automata and lattices in formats that other tools read.

mod csv;
mod dot;
mod itf;
mod saved_run;

pub use csv::{csv_cell, trace_to_csv};
pub use dot::{automaton_to_dot, graph_to_dot, lattice_to_dot, trace_to_dot};
pub use itf::trace_to_itf;
pub use saved_run::{Difference, SavedRun};

use indexmap::IndexSet;
use tertium_report::{State, Trace};

/// Every name that one of the states has, in order. A state lacks a label that is undefined in it.
fn names<'a>(states: impl IntoIterator<Item = &'a State>) -> IndexSet<&'a str> {
    states.into_iter().flat_map(State::keys).map(String::as_str).collect()
}

/// The index that a state has in the full trace.
fn position(trace: &Trace, index: usize) -> usize {
    trace.positions.get(index).copied().unwrap_or(index)
}

/// The index of the state that the step from this one leads to.
fn successor(trace: &Trace, index: usize) -> Option<usize> {
    if index + 1 < trace.states.len() { Some(index + 1) } else { trace.loop_start }
}

/// The remarks on each state, without their marks for code.
fn remarks(trace: &Trace) -> Vec<Vec<String>> {
    let mut remarks = vec![Vec::new(); trace.states.len()];
    for remark in &trace.remarks {
        remarks[remark.state].push(remark.text.replace('`', ""));
    }
    remarks
}

#[cfg(test)]
mod samples {
    use tertium_report::{Remark, Scalar, State, Step, Trace, TraceRole};

    /// Two states, of which the second repeats.
    pub fn lasso() -> Trace {
        let state = |on, n, mode: &str| {
            let values = [Scalar::Bool(on), Scalar::Number(n), Scalar::Text(mode.into())];
            ["on", "n", "mode"].map(String::from).into_iter().zip(values).collect()
        };
        let step = |rule: &str, weight: &str, key| Step {
            rule: Some(rule.into()),
            weight: weight.into(),
            inputs: State::from([("key".into(), Scalar::Number(key))]),
            ..Step::default()
        };
        Trace {
            role: TraceRole::Counterexample,
            caption: "It fails.".into(),
            states: vec![state(false, 0, "idle"), state(true, -1, "busy")],
            steps: vec![step("start(1, 2)", "T", 4), step("spin", "M", 5)],
            loop_start: Some(1),
            remarks: vec![Remark { state: 1, text: "`on` is T".into() }],
            positions: Vec::new(),
        }
    }
}
