//! The part of the state graph that is nearest to the initial states.

use crate::checker::Checker;
use crate::encode::{Columns, contains};
use crate::plan::Goal;
use crate::system::Fan;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tertium_algebra::{Algebra, Element};
use tertium_dd::{Bdd, Direction, Result, Var};
use tertium_model::{ActionId, ExprId, Value, VarId};

#[derive(Default)]
pub struct Graph {
    /// By the values of all variables, or of those that it is projected on.
    pub nodes: IndexMap<Vec<Value>, Vertex, FxBuildHasher>,
    /// By the numbers of two nodes, the weight and the actions.
    pub edges: IndexMap<(usize, usize), (Element, Vec<ActionId>), FxBuildHasher>,
}

#[derive(Default)]
pub struct Vertex {
    pub is_initial: bool,
    pub has_more: bool,
    /// For each property, its values in the states that the node stands for.
    pub watched: Vec<Vec<Element>>,
}

impl Graph {
    fn starting_at(initial: impl Iterator<Item = Vec<Value>>) -> Graph {
        let nodes =
            initial.map(|values| (values, Vertex { is_initial: true, ..Vertex::default() })).collect();
        Graph { nodes, ..Graph::default() }
    }

    fn link(
        &mut self,
        algebra: &Algebra,
        from: usize,
        to: Vec<Value>,
        (action, weight): (ActionId, Element),
        limit: usize,
    ) {
        if self.nodes.len() >= limit && !self.nodes.contains_key(&to) {
            self.nodes[from].has_more = true;
            return;
        }
        let entry = self.nodes.entry(to);
        let (sum, actions) = self.edges.entry((from, entry.index())).or_insert((weight, Vec::new()));
        entry.or_default();
        *sum = algebra.join(*sum, weight);
        actions.extend((!actions.contains(&action)).then_some(action));
    }
}

impl Checker {
    pub fn graph(&mut self, limit: usize) -> Result<Graph> {
        let (whole, space) = (self.whole_system()?, self.space.clone());
        let initial = self.choices(None, &[], limit)?.listed;
        let mut graph = Graph::starting_at(initial.into_iter().map(|(_, state)| state));
        for from in 0.. {
            let Some((state, _)) = graph.nodes.get_index(from) else { break };
            let fan = Fan::new(&whole, &self.plan, space.encode(state))?;
            graph.nodes[from].watched = self.watch(&state.clone())?.into_iter().map(Vec::from_iter).collect();
            for spoke in fan.spokes()? {
                let targets = spoke.set.exists(&space.plain_set(&fan.inputs)?)?;
                let written: Vec<Var> =
                    spoke.bits.iter().copied().filter(|var| !fan.inputs.contains(var)).collect();
                // One more than fits shows that there are more, but may crowd out some that the graph has.
                let mut listed = space.members(&targets, &written, Some(&fan.source), limit + 1)?;
                if listed.len() > limit {
                    let (known, all) = (
                        graph.nodes.keys().map(|state| space.encode(state)),
                        fan.frame(&spoke)?.and(&targets)?,
                    );
                    listed.extend(known.filter(|point| contains(&all, point)));
                }
                for target in listed {
                    let step = (spoke.action, fan.transition_weight(&target)?);
                    graph.link(&space.algebra, from, self.values_of(&target), step, limit);
                }
            }
        }
        Ok(graph)
    }

    /// Reachable states that agree on some variables are one node.
    pub fn projection(&mut self, vars: &[VarId], limit: usize) -> Result<Graph> {
        let plan = self.plan_mut();
        let exprs: Vec<ExprId> = vars.iter().map(|&var| plan.adopt_variable(var)).collect();
        let (whole, plan, space) = (self.whole_system()?, self.plan.clone(), self.space.clone());
        let (reachable, mut columns) = (whole.reachable()?, Columns::new(&space, &plan.exprs, &exprs)?);
        let (seen, mut relations) = (space.state_bits(plan.exprs.support(exprs.iter().copied())), Vec::new());
        for action in (0..plan.action_count as u32).map(ActionId) {
            for (explored, &weight) in whole.slices.iter().zip(space.algebra.irreducibles()) {
                let relation = explored.relation.of_action(&space, action)?;
                // Most actions of a large model leave the projection as it is, and need no image.
                let is_unseen =
                    relation.steps.iter().flat_map(|step| &step.writes).all(|var| !seen.contains(var));
                let sources = is_unseen.then(|| relation.sources_among(&reachable)).transpose()?;
                relations.push(((action, weight), relation, sources));
            }
        }
        let mut graph = Graph::starting_at(columns.rows(&whole.init, limit)?.into_iter().map(|(row, _)| row));
        for from in 0.. {
            let Some((row, _)) = graph.nodes.get_index(from) else { break };
            let (own, states) = (row.clone(), columns.states_with(row)?.and(&reachable)?);
            graph.nodes[from].watched = self.values_among(&states)?;
            for (step, relation, sources) in &relations {
                if let Some(sources) = sources {
                    if sources.intersects(&states)? {
                        graph.link(&space.algebra, from, own.clone(), *step, limit);
                    }
                    continue;
                }
                let targets = relation.step(Direction::Forward, &states, &reachable)?;
                let listed: Vec<Vec<Value>> =
                    columns.rows(&targets, limit + 1)?.into_iter().map(|(row, _)| row).collect();
                let mut known = Vec::new();
                for row in graph.nodes.keys().filter(|_| listed.len() > limit) {
                    known.extend(columns.states_with(row)?.intersects(&targets)?.then(|| row.clone()));
                }
                known
                    .into_iter()
                    .chain(listed)
                    .for_each(|row| graph.link(&space.algebra, from, row, *step, limit));
            }
        }
        Ok(graph)
    }

    fn values_among(&mut self, states: &Bdd) -> Result<Vec<Vec<Element>>> {
        let (plan, space) = (self.plan.clone(), self.space.clone());
        let mut values = vec![Vec::new(); plan.goals.len()];
        for (property, (goal, reads)) in plan.goals.iter().enumerate() {
            let (&Goal::Ctl { formula, .. }, true) = (goal, self.is_watchable(property)) else { continue };
            let judge = self.judge(reads)?;
            for value in space.algebra.elements() {
                let having = space.where_value_is(value, |slice| judge.states(formula, slice))?;
                values[property].extend(having.intersects(states)?.then_some(value));
            }
        }
        Ok(values)
    }
}
