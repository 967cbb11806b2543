use crate::{position, remarks, successor};
use tertium_report::explore::Graph;
use tertium_report::{Automaton, Lattice, State, TERMINATED, Trace};

const STATES: &str = "  node [shape=box, style=rounded, fontname=monospace];\n  edge [fontname=monospace];\n";

/// States are numbered from 1. An arrow has its step's weight, rule and inputs.
pub fn trace_to_dot(trace: &Trace) -> String {
    let mut dot = format!("digraph trace {{\n{STATES}");
    for (index, (state, remarks)) in trace.states.iter().zip(remarks(trace)).enumerate() {
        let title = format!("State {}", position(trace, index) + 1);
        let lines = [title].into_iter().chain(equations(state)).chain(remarks);
        dot += &format!("  s{index} [label={}];\n", label(lines));
    }
    for (index, step) in trace.steps.iter().enumerate() {
        let Some(next) = successor(trace, index) else { continue };
        let folded = position(trace, next).saturating_sub(position(trace, index) + 1);
        let has_ended = trace.states[index].contains_key(TERMINATED);
        let lines = ([step.weight.clone()].into_iter().chain(step.rule.clone()))
            .chain(equations(&step.inputs))
            .chain(step.stays.then(|| if has_ended { "terminated" } else { "stuck here for ever" }.into()))
            .chain((folded > 0).then(|| format!("and {folded} folded")));
        dot += &format!("  s{index} -> s{next} [label={}];\n", label(lines));
    }
    dot + "}\n"
}

/// An initial state has a double border, and one with successors that are left out a dashed one.
/// `watched` has the texts of the formulas whose values the nodes carry.
pub fn graph_to_dot(graph: &Graph, watched: &[String]) -> String {
    let mut dot = format!("digraph states {{\n{STATES}");
    for (index, node) in graph.nodes.iter().enumerate() {
        let values = watched.iter().zip(&node.watched).filter(|(_, values)| !values.is_empty());
        let values = values.map(|(formula, values)| format!("{formula}: {}", values.join(", ")));
        let initial = if node.is_initial { ", peripheries=2" } else { "" };
        let more = if node.has_more { ", style=\"rounded,dashed\"" } else { "" };
        dot +=
            &format!("  s{index} [label={}{initial}{more}];\n", label(equations(&node.state).chain(values)));
    }
    for edge in &graph.edges {
        let lines = [&edge.weight].into_iter().chain(&edge.rules).cloned();
        dot += &format!("  s{} -> s{} [label={}];\n", edge.from, edge.to, label(lines));
    }
    dot + "}\n"
}

/// A place where the task may end has a double border, and a joint arc is bold.
pub fn automaton_to_dot(automaton: &Automaton) -> String {
    let mut dot = format!("digraph \"{}\" {{\n{STATES}", escaped(&automaton.task));
    dot += "  start [shape=point];\n  start -> s0;\n";
    for (index, place) in automaton.places.iter().enumerate() {
        let end = if place.may_end { ", peripheries=2" } else { "" };
        dot += &format!("  s{index} [label=\"{}\"{end}];\n", escaped(&place.name));
    }
    for arc in &automaton.arcs {
        let joint = if arc.is_joint { ", style=bold" } else { "" };
        dot += &format!("  s{} -> s{} [label=\"{}\"{joint}];\n", arc.from, arc.to, escaped(&arc.label));
    }
    dot + "}\n"
}

/// A Hasse diagram, truest at the top. Dashed lines join each value to its negation.
pub fn lattice_to_dot(lattice: &Lattice) -> String {
    let mut dot = String::from("graph lattice {\n  rankdir=BT;\n  node [fontname=monospace];\n");
    for (index, value) in lattice.values.iter().enumerate() {
        dot += &format!("  v{index} [label=\"{}\"];\n", escaped(value));
    }
    for (lower, upper) in &lattice.covers {
        dot += &format!("  v{lower} -- v{upper};\n");
    }
    for (value, negation) in lattice.negation.iter().enumerate().filter(|(value, negation)| value <= negation)
    {
        dot += &format!("  v{value} -- v{negation} [style=dashed, constraint=false];\n");
    }
    dot + "}\n"
}

fn equations(state: &State) -> impl Iterator<Item = String> {
    state.iter().map(|(name, value)| format!("{name} = {value}"))
}

/// Lines set flush left.
fn label(lines: impl Iterator<Item = String>) -> String {
    format!("\"{}\"", lines.map(|line| escaped(&line) + "\\l").collect::<String>())
}

/// Graphviz reads backslashes and HTML entities even in a quoted string.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::lasso;
    use tertium_report::Scalar;
    use tertium_report::explore::{Edge, Node};

    fn body(dot: &str) -> Vec<&str> {
        dot.lines().skip(3).map(str::trim).collect()
    }

    #[test]
    fn a_loop_leads_back() {
        assert_eq!(
            body(&trace_to_dot(&lasso())),
            [
                r#"s0 [label="State 1\lon = false\ln = 0\lmode = idle\l"];"#,
                r#"s1 [label="State 2\lon = true\ln = -1\lmode = busy\lon is T\l"];"#,
                r#"s0 -> s1 [label="T\lstart(1, 2)\lkey = 4\l"];"#,
                r#"s1 -> s1 [label="M\lspin\lkey = 5\l"];"#,
                "}",
            ]
        );
    }

    #[test]
    fn a_graph_marks_where_it_starts_and_where_it_is_cut() {
        let node = |n, values: &[&str]| Node {
            state: State::from([("n".into(), Scalar::Number(n))]),
            is_initial: n == 0,
            has_more: n == 1,
            watched: vec![values.iter().map(|it| it.to_string()).collect()],
        };
        let graph = Graph {
            nodes: vec![node(0, &["T"]), node(1, &["F", "T"])],
            edges: vec![Edge { from: 0, to: 1, weight: "M".into(), rules: vec!["up".into()] }],
        };
        assert_eq!(
            body(&graph_to_dot(&graph, &["EX p".into()])),
            [
                r#"s0 [label="n = 0\lEX p: T\l", peripheries=2];"#,
                r#"s1 [label="n = 1\lEX p: F, T\l", style="rounded,dashed"];"#,
                r#"s0 -> s1 [label="M\lup\l"];"#,
                "}",
            ]
        );
    }

    #[test]
    fn the_names_in_a_lattice_stay_text() {
        let values = vec!["\"];\n\\N".into(), "&lt;".into()];
        assert_eq!(
            body(&lattice_to_dot(&Lattice { values, covers: vec![(0, 1)], negation: vec![1, 0] })),
            [
                r#"v0 [label="\"]; \\N"];"#,
                r#"v1 [label="&amp;lt;"];"#,
                "v0 -- v1;",
                "v0 -- v1 [style=dashed, constraint=false];",
                "}",
            ]
        );
    }
}
