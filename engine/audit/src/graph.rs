//! A graph with weighted edges, and the fixpoints of the temporal operators on it.

use crate::space::{Space, Step};
use tertium_algebra::{Algebra, Element};
use tertium_model::{Condition, ExprId};

/// One value for each node of a graph, or one for each edge.
pub type Values = Vec<Element>;

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub source: usize,
    pub target: usize,
    /// The step of the model that this edge stands for.
    pub step: &'a Step,
}

/// The model's states, the positions of a trace, or either of them paired with guesses about a formula.
#[derive(Clone)]
pub struct Graph<'a> {
    pub space: &'a Space,
    pub size: usize,
    pub initial: Vec<usize>,
    pub edges: Vec<Edge<'a>>,
    /// On edges, as are the halves of `compassion`.
    pub justice: Vec<Values>,
    pub compassion: Vec<[Values; 2]>,
}

impl<'a> Graph<'a> {
    /// The reachable states, with or without the loops at dead ends.
    pub fn of_states(space: &'a Space, with_stays: bool) -> Graph<'a> {
        let steps = space.steps.iter().filter(|step| with_stays || !step.stays);
        let edges = steps.map(|step| Edge { source: step.source, target: step.target, step }).collect();
        Graph::new(space, space.states.len(), space.initial().collect(), edges)
    }

    /// The graph is bound by the model's fairness constraints.
    pub fn new(space: &'a Space, size: usize, initial: Vec<usize>, edges: Vec<Edge<'a>>) -> Graph<'a> {
        let mut graph = Graph { space, size, initial, edges, justice: Vec::new(), compassion: Vec::new() };
        let model = space.model();
        let goal = |condition: &Condition, is_met_by_staying: bool| {
            let mut values = graph.on_edges(condition.expr);
            for (value, edge) in values.iter_mut().zip(&graph.edges) {
                if is_met_by_staying && edge.step.stays {
                    *value = space.algebra().top();
                }
            }
            values
        };
        let justice = model.justice.iter().map(|condition| goal(condition, condition.reads_step)).collect();
        let compassion = model.compassion.iter().map(|(trigger, response)| {
            [graph.on_edges(trigger.expr), goal(response, trigger.reads_step || response.reads_step)]
        });
        (graph.compassion, graph.justice) = (compassion.collect(), justice);
        graph
    }

    pub fn algebra(&self) -> &'a Algebra {
        self.space.algebra()
    }

    pub fn on_edges(&self, atom: ExprId) -> Values {
        let value_on = self.space.on_step(atom);
        self.edges.iter().map(|edge| value_on(edge.step)).collect()
    }

    pub fn top(&self) -> Values {
        vec![self.algebra().top(); self.size]
    }

    /// Each node's join, over the edges that leave it, of the weight and `value`, which takes an edge's index.
    pub fn leaving(&self, value: impl Fn(usize, &Edge) -> Element) -> Values {
        let algebra = self.algebra();
        let mut sums = vec![algebra.bottom(); self.size];
        for (index, edge) in self.edges.iter().enumerate() {
            let term = algebra.meet(edge.step.weight, value(index, edge));
            sums[edge.source] = algebra.join(sums[edge.source], term);
        }
        sums
    }

    pub fn pre(&self, goal: &[Element]) -> Values {
        self.leaving(|_, edge| goal[edge.target])
    }

    /// `μZ. goal | (hold & pre(Z))`
    pub fn until(&self, hold: &[Element], goal: Values) -> Values {
        let usable: Values = self.edges.iter().map(|edge| hold[edge.source]).collect();
        self.reach_along(&self.incoming(), &usable, goal)
    }

    /// The join, over the fair paths from each node, of the path's weight and of `hold` all along it.
    pub fn fair_globally(&self, hold: &[Element]) -> Values {
        let (algebra, incoming) = (self.algebra(), self.incoming());
        let holding: Values = self.edges.iter().map(|edge| hold[edge.source]).collect();
        // How far each edge can be used in the part of a path from which on every condition is honoured.
        let mut usable = holding.clone();
        loop {
            let before = usable.clone();
            let reaching = |usable: &[Element], condition: &[Element]| {
                let goal = self.leaving(|index, _| algebra.meet(usable[index], condition[index]));
                self.reach_along(&incoming, usable, goal)
            };
            let continues = self.leaving(|index, _| usable[index]);
            self.narrow(&mut usable, |_, edge| continues[edge.target]);
            for condition in &self.justice {
                let reaches = reaching(&usable, condition);
                self.narrow(&mut usable, |_, edge| reaches[edge.target]);
            }
            for [trigger, response] in &self.compassion {
                let reaches = reaching(&usable, response);
                self.narrow(&mut usable, |index, edge| {
                    algebra.join(algebra.not(trigger[index]), reaches[edge.target])
                });
            }
            if usable == before {
                return self.reach_along(&incoming, &holding, continues);
            }
        }
    }

    pub fn join_of_initial(&self, values: &[Element]) -> Element {
        let algebra = self.algebra();
        self.initial.iter().fold(algebra.bottom(), |sum, &node| algebra.join(sum, values[node]))
    }

    fn narrow(&self, usable: &mut [Element], bound: impl Fn(usize, &Edge) -> Element) {
        for (index, edge) in self.edges.iter().enumerate() {
            usable[index] = self.algebra().meet(usable[index], bound(index, edge));
        }
    }

    fn incoming(&self) -> Vec<Vec<usize>> {
        let mut incoming = vec![Vec::new(); self.size];
        for (index, edge) in self.edges.iter().enumerate() {
            incoming[edge.target].push(index);
        }
        incoming
    }

    fn reach_along(&self, incoming: &[Vec<usize>], usable: &[Element], mut reached: Values) -> Values {
        let algebra = self.algebra();
        let mut risen: Vec<usize> =
            (0..self.size).filter(|&node| reached[node] != algebra.bottom()).collect();
        while let Some(target) = risen.pop() {
            for &index in &incoming[target] {
                let Edge { source, step, .. } = self.edges[index];
                let gain = algebra.meet(algebra.meet(step.weight, usable[index]), reached[target]);
                if !algebra.at_most(gain, reached[source]) {
                    reached[source] = algebra.join(reached[source], gain);
                    risen.push(source);
                }
            }
        }
        reached
    }
}
