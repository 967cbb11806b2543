use super::trace::entry;
use super::{Describer, steps};
use tertium_check::Path;
use tertium_model::{Domain, Exprs, Role, Value, VarId};
use tertium_report::explore::{Edge, Graph, Node, Variable};
use tertium_report::{TERMINATED, Trace, TraceRole};

/// The most values of an enumeration that are spelled out.
const LONGEST_DOMAIN: usize = 64;

impl Describer {
    pub fn walk(&self, exprs: &Exprs, path: &Path, asked: usize, seed: u64) -> Trace {
        let caption = format!("A random path of {}, from the seed {seed}.", steps(path.moves.len()));
        let mut trace = self.trace(exprs, path, TraceRole::Simulation, caption);
        trace.caption += match trace.states.last() {
            Some(last) if last.contains_key(TERMINATED) => " The program terminates.",
            _ if path.moves.len() < asked => " It ends in a state that has no successor.",
            _ => "",
        };
        trace
    }

    /// It is projected on `vars`, if there are any.
    pub fn graph(&self, exprs: &Exprs, graph: tertium_check::Graph, vars: &[VarId]) -> Graph {
        let name = |value| self.algebra.name_of(value).to_string();
        let state = |values: &[Value]| match vars {
            [] => self.state(exprs, values, &[]),
            _ => vars.iter().zip(values).map(|(&var, &value)| entry(exprs, var, value)).collect(),
        };
        let nodes = graph.nodes.into_iter().map(|(values, vertex)| Node {
            state: state(&values),
            is_initial: vertex.is_initial,
            has_more: vertex.has_more,
            watched: vertex
                .watched
                .into_iter()
                .map(|values| values.into_iter().map(name).collect())
                .collect(),
        });
        let edges = graph.edges.into_iter().map(|((from, to), (weight, actions))| Edge {
            from,
            to,
            weight: name(weight),
            rules: actions.into_iter().filter_map(|action| self.actions[action.index()].0.clone()).collect(),
        });
        Graph { nodes: nodes.collect(), edges: edges.collect() }
    }

    pub fn variables(&self, exprs: &Exprs) -> Vec<Variable> {
        let describe = |variable: &tertium_model::Variable| Variable {
            name: variable.name.clone(),
            domain: match &variable.domain {
                Domain::Bool => "boolean".into(),
                Domain::Truth => "truth".into(),
                Domain::Range { low, high } => format!("{low}..{high}"),
                Domain::Word(word) => {
                    format!("{}signed word[{}]", if word.signed { "" } else { "un" }, word.width)
                }
                Domain::Enum(values) => {
                    let spelled = values
                        .iter()
                        .take(LONGEST_DOMAIN)
                        .map(|&value| exprs.spell(value, variable.domain.ty()));
                    let rest = (values.len() > LONGEST_DOMAIN).then(|| "…".into());
                    format!("{{{}}}", spelled.chain(rest).collect::<Vec<_>>().join(", "))
                }
            },
            is_input: variable.role == Role::Input,
            location: self.location(variable.span),
        };
        exprs.variables().iter().filter(|variable| variable.role != Role::Choice).map(describe).collect()
    }
}
