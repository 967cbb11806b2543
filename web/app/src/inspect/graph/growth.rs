use crate::inspect::widgets::spelled;
use indexmap::IndexSet;
use tertium_report::explore::{Choices, Edge, Graph, Node};

/// Adds the successors of a node. The edges that it has stay as they are.
pub(super) fn grow(graph: &mut Graph, from: usize, choices: &Choices) {
    let mut names: IndexSet<String> = graph.nodes.iter().map(|node| spelled(&node.state)).collect();
    let known = graph.edges.len();
    for choice in &choices.listed {
        let Some(step) = &choice.step else { continue };
        let (to, is_new) = names.insert_full(spelled(&choice.state));
        if is_new {
            let watched = choice.watched.iter().map(|value| value.iter().cloned().collect()).collect();
            graph.nodes.push(Node {
                state: choice.state.clone(),
                is_initial: false,
                has_more: true,
                watched,
            });
        }
        let (old, new) = graph.edges.split_at_mut(known);
        let joins = |edge: &Edge| (edge.from, edge.to) == (from, to);
        match new.iter_mut().find(|edge| joins(edge) && edge.weight == step.weight) {
            _ if old.iter().any(joins) => {}
            Some(edge) => edge.rules.extend(step.rule.clone().filter(|rule| !edge.rules.contains(rule))),
            None => graph.edges.push(Edge {
                from,
                to,
                weight: step.weight.clone(),
                rules: step.rule.iter().cloned().collect(),
            }),
        }
    }
    graph.nodes[from].has_more = choices.listed.len().to_string() != choices.total;
}

#[cfg(test)]
mod tests {
    use super::*;
    use tertium_report::explore::Choice;
    use tertium_report::{Scalar, State, Step};

    fn state(n: i64) -> State {
        State::from([("n".into(), Scalar::Number(n))])
    }

    #[test]
    fn growing_twice_adds_each_state_and_edge_once() {
        let choice = |(rule, n): (&str, i64)| {
            let step = Step { rule: Some(rule.into()), weight: "T".into(), ..Step::default() };
            Choice { step: Some(step), state: state(n), watched: Vec::new() }
        };
        let choices =
            Choices { listed: [("a", 0), ("b", 1), ("c", 1)].map(choice).into(), total: "3".into() };
        let start = Node { state: state(0), is_initial: true, has_more: true, watched: Vec::new() };
        let mut graph = Graph { nodes: vec![start], edges: Vec::new() };
        grow(&mut graph, 0, &choices);
        grow(&mut graph, 0, &choices);

        assert_eq!(graph.nodes.iter().map(|node| node.has_more).collect::<Vec<_>>(), [false, true]);
        assert_eq!(
            graph.edges.iter().map(|edge| (edge.to, edge.rules.concat())).collect::<Vec<_>>(),
            [(0, "a".into()), (1, "bc".into())]
        );
    }
}
