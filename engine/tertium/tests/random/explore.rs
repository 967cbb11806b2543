//! Compares what an explorer finds with the states and moves that the second checker lists.

use crate::case::{Case, Outcome, SHRINKS, require};
use crate::compare::{Shrinking, Tally, same};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use tertium::Explorer;
use tertium_algebra::Element;
use tertium_audit::{Move, read_value};
use tertium_model::{Role, Value, VarId};
use tertium_report::State;
use tertium_report::explore::{Discovery, Exploration, Graph, Watched};

/// More than any random model has of states, or of steps from one state.
const NO_LIMIT: usize = 10_000;
const STATES_VISITED: usize = 4;
const WALK_LENGTH: usize = 6;

/// The discovery of the same name.
macro_rules! explore {
    ($visit:expr, $exploration:expr, $discovery:pat => $result:expr) => {{
        let exploration = $exploration;
        match $visit.explorer.explore(&exploration) {
            Ok($discovery) => $result,
            other => return Err(format!("{exploration:?} gives {other:?}").into()),
        }
    }};
}

/// A rule, the inputs, a target and a weight. An initial state has only the target.
type Choice = (Option<String>, Vec<Value>, usize, Option<Element>);

struct Visit<'a> {
    case: &'a Case,
    moves: &'a [Move],
    /// For each property, its value in each state.
    watched: &'a [Option<Vec<Element>>],
    explorer: Explorer,
    rng: Rng,
}

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    let (moves, reachable) = (&case.audit.moves()?, case.audit.reachable());
    let watched = &Vec::from_iter(
        (0..case.model.properties.len()).map(|index| case.audit.values_in_states(index).unwrap()),
    );
    for shrink in SHRINKS {
        let explorer = Explorer::open(&case.request, Rc::new(Shrinking(1 << shrink)));
        let explorer = explorer.map_err(|refusal| format!("refused: {refusal:?}"))?;
        let mut visit = Visit { case, moves, watched, explorer, rng: Rng::with_seed(shrink.into()) };
        let starts = (0..reachable.min(STATES_VISITED)).map(|_| Some(visit.rng.usize(..reachable)));
        for from in starts.chain([None]).collect::<Vec<_>>() {
            tally.add("choices", visit.choices(from)?);
            tally.add("steps walked", visit.walk(from)?);
        }
        tally.add("nodes", visit.graphs()?);
        visit.sizes()?;
    }
    Ok(())
}

impl Visit<'_> {
    fn vars(&self, role: Role) -> Vec<VarId> {
        self.case.model.exprs.vars_with_role(role).collect()
    }

    fn name(&self, var: VarId) -> &String {
        &self.case.model.exprs.variable(var).name
    }

    fn read(&self, vars: &[VarId], shown: &State) -> Outcome<Vec<Value>> {
        let exprs = &self.case.model.exprs;
        let value = |&var: &VarId| {
            read_value(exprs, shown.get(self.name(var))?, exprs.variable(var).domain.ty().is_logical())
        };
        Ok(vars.iter().map(value).collect::<Option<_>>().ok_or_else(|| format!("{shown:?} lacks a value"))?)
    }

    fn find(&self, shown: &State) -> Outcome<usize> {
        Ok(self.case.audit.find_state(shown).ok_or_else(|| format!("{shown:?} is not reachable"))?)
    }

    fn initial(&self) -> impl Iterator<Item = usize> {
        (0..self.case.audit.reachable()).filter(|&state| self.case.audit.distance(state) == 0)
    }

    fn rule(&self, each: &Move) -> Option<String> {
        self.case.model.actions[each.action.index()].name.clone()
    }

    fn watched_in(&self, state: usize) -> Vec<Watched> {
        let name = |values: &Vec<Element>| self.case.model.algebra().name_of(values[state]).into();
        self.watched.iter().map(|values| values.as_ref().map(name)).collect()
    }

    /// Moves that differ only in a hidden choice are one.
    fn all_choices(&self, from: Option<usize>) -> Vec<Choice> {
        let Some(from) = from else {
            return self.initial().map(|state| (None, Vec::new(), state, None)).collect();
        };
        let (algebra, inputs, mut weights) =
            (self.case.model.algebra(), self.vars(Role::Input), BTreeMap::new());
        for each in self.moves.iter().filter(|each| each.source() == from) {
            let key = (self.rule(each), each.action, project(&inputs, &each.values), each.target());
            let weight = weights.entry(key).or_insert(algebra.bottom());
            *weight = algebra.join(*weight, each.weight());
        }
        weights
            .into_iter()
            .map(|((rule, _, inputs, target), weight)| (rule, inputs, target, Some(weight)))
            .collect()
    }

    fn choices(&mut self, from: Option<usize>) -> Outcome<usize> {
        let (audit, all) = (&self.case.audit, self.all_choices(from));
        self.confirm_choices(from, State::default(), NO_LIMIT, &all)?;
        self.confirm_choices(from, State::default(), 2, &all)?;
        let vars = self.vars(Role::State);
        if let (Some(&(_, _, target, _)), Some(var)) = (self.rng.choice(&all), self.rng.choice(vars)) {
            let mut only = audit.show_state(target);
            only.retain(|name, _| name == self.name(var));
            let agrees = |choice: &&Choice| {
                audit.valuation(choice.2)[var.index()] == audit.valuation(target)[var.index()]
            };
            self.confirm_choices(from, only, NO_LIMIT, &Vec::from_iter(all.iter().filter(agrees).cloned()))?;
        }
        if let Some(state) = from {
            let watched =
                explore!(self, Exploration::Watch(audit.show_state(state)), Discovery::Watch(found) => found);
            same("what is watched", watched, self.watched_in(state))?;
        }
        Ok(all.len())
    }

    fn confirm_choices(
        &mut self,
        from: Option<usize>,
        only: State,
        limit: usize,
        expected: &[Choice],
    ) -> Outcome {
        let asked =
            Exploration::Choices { from: from.map(|state| self.case.audit.show_state(state)), only, limit };
        let found = explore!(self, asked.clone(), Discovery::Choices(found) => found);
        same(&format!("the total of {asked:?}"), &found.total, &expected.len().to_string())?;
        same(&format!("the length of {asked:?}"), found.listed.len(), expected.len().min(limit))?;
        let mut left = expected.to_vec();
        for choice in &found.listed {
            let target = self.find(&choice.state)?;
            same("what is watched", &choice.watched, &self.watched_in(target))?;
            let read = match &choice.step {
                None => (None, Vec::new(), target, None),
                Some(step) => {
                    let weight = self.case.model.algebra().element_named(&step.weight);
                    (step.rule.clone(), self.read(&self.vars(Role::Input), &step.inputs)?, target, weight)
                }
            };
            let at = left.iter().position(|each| *each == read);
            left.remove(at.ok_or_else(|| format!("{choice:?} is not among {left:?}, for {asked:?}"))?);
        }
        Ok(())
    }

    fn walk(&mut self, from: Option<usize>) -> Outcome<usize> {
        if self.case.audit.reachable() == 0 {
            return Ok(0);
        }
        let start = from.map(|state| self.case.audit.show_state(state));
        let asked = Exploration::Walk { from: start, steps: WALK_LENGTH, seed: self.rng.u64(..) };
        let (trace, watched) =
            explore!(self, asked.clone(), Discovery::Walk(trace, watched) => (trace, watched));
        same("the same walk again", &explore!(self, asked, Discovery::Walk(again, _) => again), &trace)?;
        let states = self.case.follow(&trace)?.ok_or_else(|| String::from("a walk leaves variables out"))?;
        require(from.map_or(self.case.audit.distance(states[0]) == 0, |from| from == states[0]), || {
            format!("{trace:?} starts elsewhere")
        })?;
        let is_stuck = self.all_choices(states.last().copied()).is_empty();
        let has_length = trace.steps.len() == WALK_LENGTH || is_stuck && trace.steps.len() < WALK_LENGTH;
        require(has_length && trace.steps.iter().all(|step| !step.stays), || {
            format!("{trace:?} ends elsewhere")
        })?;
        same("what a walk watches", watched, states.iter().map(|&state| self.watched_in(state)).collect())?;
        Ok(trace.steps.len())
    }

    fn graphs(&mut self) -> Outcome<usize> {
        let (all, mut nodes) = (self.vars(Role::State), 0);
        let some: Vec<VarId> = all.iter().copied().filter(|_| self.rng.bool()).collect();
        for (chosen, limit) in [(&[][..], NO_LIMIT), (&[], 3), (&some, NO_LIMIT), (&some, 2)] {
            let asked = Exploration::Graph {
                project: chosen.iter().map(|&var| self.name(var).clone()).collect(),
                limit,
            };
            let graph = explore!(self, asked.clone(), Discovery::Graph(found) => found);
            let outcome = self.confirm_graph(if chosen.is_empty() { &all } else { chosen }, limit, &graph);
            outcome.map_err(|stop| stop.within(&format!("for {asked:?}")))?;
            nodes += graph.nodes.len();
        }
        Ok(nodes)
    }

    fn confirm_graph(&self, vars: &[VarId], limit: usize, graph: &Graph) -> Outcome {
        let (audit, algebra) = (&self.case.audit, self.case.model.algebra());
        let class = |state: usize| project(vars, &audit.valuation(state));
        let classes: BTreeSet<Vec<Value>> = (0..audit.reachable()).map(class).collect();
        let listed =
            graph.nodes.iter().map(|node| self.read(vars, &node.state)).collect::<Outcome<Vec<_>>>()?;
        let distinct = classes.iter().filter(|class| listed.contains(class)).count();
        same("the number of nodes", [listed.len(), distinct], [classes.len().min(limit); 2])?;
        let node_of: Vec<Option<usize>> = (0..audit.reachable())
            .map(|state| listed.iter().position(|each| *each == class(state)))
            .collect();
        if classes.len() == audit.reachable() && vars == self.vars(Role::State) {
            let distances = |is_listed: bool| {
                (0..audit.reachable())
                    .filter(|&state| node_of[state].is_some() == is_listed)
                    .map(|state| audit.distance(state))
                    .collect::<Vec<_>>()
            };
            let is_nearest =
                distances(false).first().is_none_or(|left_out| distances(true).last() <= Some(left_out));
            require(is_nearest, || "a nearer state is left out".into())?;
        }

        for (index, node) in graph.nodes.iter().enumerate() {
            let is_member = |&state: &usize| node_of[state] == Some(index);
            same("being initial", node.is_initial, self.initial().any(|state| is_member(&state)))?;
            let has_more =
                self.moves.iter().any(|each| is_member(&each.source()) && node_of[each.target()].is_none());
            same("having more", node.has_more, has_more)?;
            let members: Vec<Vec<Watched>> =
                (0..audit.reachable()).filter(is_member).map(|state| self.watched_in(state)).collect();
            let values =
                |formula: usize| members.iter().filter_map(|watched| watched[formula].as_ref()).collect();
            let found: Vec<BTreeSet<&String>> = node.watched.iter().map(BTreeSet::from_iter).collect();
            same("what a node watches", found, (0..self.watched.len()).map(values).collect())?;
        }

        let mut edges = BTreeMap::new();
        for each in self.moves {
            let Some(ends) = node_of[each.source()].zip(node_of[each.target()]) else { continue };
            let (weight, rules) = edges.entry(ends).or_insert((algebra.bottom(), BTreeSet::new()));
            *weight = algebra.join(*weight, each.weight());
            rules.extend(self.rule(each));
        }
        let expected =
            edges.into_iter().map(|(ends, (weight, rules))| (ends, algebra.name_of(weight), rules));
        let found = graph
            .edges
            .iter()
            .map(|edge| ((edge.from, edge.to), &*edge.weight, edge.rules.iter().cloned().collect()));
        let mut found: Vec<_> = found.collect();
        found.sort();
        Ok(same("the list of edges", found, expected.collect())?)
    }

    fn sizes(&mut self) -> Outcome {
        let (audit, model) = (&self.case.audit, &self.case.model);
        let sizes = self
            .vars(Role::State)
            .into_iter()
            .map(|var| model.exprs.variable(var).domain.size(model.algebra()));
        let expected = [self.initial().count() as u128, audit.reachable() as u128, sizes.product()];
        let found = explore!(self, Exploration::Size, Discovery::Size { initial, reachable, possible } => [initial, reachable, possible]);
        same("the size", found, expected.map(|count| count.to_string()))?;
        let diameter = audit.reachable().checked_sub(1).map_or(0, |last| audit.distance(last));
        Ok(same(
            "the diameter",
            explore!(self, Exploration::Diameter, Discovery::Diameter(found) => found),
            diameter as u64,
        )?)
    }
}

fn project(vars: &[VarId], values: &[Value]) -> Vec<Value> {
    vars.iter().map(|var| values[var.index()]).collect()
}
