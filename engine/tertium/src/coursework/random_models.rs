//! Compares two CTL formulas on small random models, the same ones on every run.

use super::draft::{Draft, Trial};
use super::formula::{ANSWER, REFERENCE};
use super::pinned::{Given, Place};
use super::{Evidence, Grader, Judged, Setback, finding, wrong};
use fastrand::Rng;
use std::collections::BTreeMap;
use tertium_algebra::Algebra;
use tertium_model::{Connective, Domain, ExprId, Exprs, Formula, Temporal, Valuation, Value, VarId};
use tertium_report::Verdict;
use tertium_report::explore::{Edge, Graph, Node};

const SEED: u64 = 0x7e27;
/// Small models come first, since they show a difference most plainly.
const SIZES: [usize; 6] = [1, 2, 3, 4, 6, 12];
const MODELS_OF_EACH_SIZE: usize = 128;
/// The random models are too small to tell a wait of more steps than this from an endless one.
const SHORT_HORIZON: usize = 4;
const LONG_WAITS: usize = 16;
const SAMPLED_STATES: usize = 512;

impl Grader<'_> {
    /// The models of one size are checked as one, in which every state is initial.
    pub(super) fn compare_on_random_models(&self, draft: Draft) -> Judged<()> {
        let (mut free, mut rng) = (draft.unconstrained(), Rng::with_seed(SEED));
        let atoms = [ANSWER, REFERENCE].into_iter().flat_map(|it| free.formula(it).atoms());
        let atoms: Vec<ExprId> = atoms.map(|(atom, _)| atom).collect();
        let kinds = kinds_of_state(&free.model.exprs, &atoms, &mut rng);
        if kinds.is_empty() {
            return wrong("The formula has no defined value.");
        }
        let agreement = free.add_agreement();
        let horizon = horizon(&free.formula(ANSWER)).max(horizon(&free.formula(REFERENCE)));
        for size in SIZES.map(Some).into_iter().chain((horizon > SHORT_HORIZON).then_some(None)) {
            let mut places = Vec::new();
            match size {
                Some(size) => (0..MODELS_OF_EACH_SIZE)
                    .for_each(|_| add_model(&mut places, size, &kinds, free.model.algebra(), &mut rng)),
                None => add_long_waits(&mut places, horizon, &kinds, &mut rng),
            }
            let mut draft = free.clone();
            let position = draft.pin(&places);
            let mut trial = self.load(draft)?;
            if trial.check(agreement)?.property.verdict != Verdict::Holds {
                return Err(difference(&mut trial, &places, position)?);
            }
        }
        Ok(())
    }
}

/// Unlike `Rng::usize`, this draws the same numbers in a browser.
fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.u32(..bound as u32) as usize
}

/// States, grouped by the values of the atoms, so that a rare combination is tried as often as a common one.
fn kinds_of_state(exprs: &Exprs, atoms: &[ExprId], rng: &mut Rng) -> Vec<Vec<Given>> {
    let (algebra, vars) = (exprs.algebra(), exprs.support(atoms.iter().copied()));
    let constants =
        exprs.post_order(atoms.iter().copied(), |_| false).into_iter().map(|it| exprs.as_constant(it));
    let numbers =
        constants.filter_map(|it| if let Some(Value::Number(number)) = it { Some(number) } else { None });
    let landmarks: Vec<Value> = numbers.flat_map(|it| [it - 1, it, it + 1]).map(Value::Number).collect();
    let mut draw = |domain: &Domain| {
        let landmark = (!landmarks.is_empty() && rng.bool()).then(|| landmarks[below(rng, landmarks.len())]);
        let landmark = landmark.filter(|&value| domain.code(algebra, value).is_some());
        landmark.unwrap_or_else(|| domain.value(algebra, rng.u128(..domain.size(algebra))))
    };
    let mut kinds: BTreeMap<Vec<Value>, Vec<Given>> = BTreeMap::new();
    for _ in 0..SAMPLED_STATES {
        let given: Given = vars.iter().map(|&var| (var, draw(&exprs.variable(var).domain))).collect();
        let values =
            exprs.evaluate_all(atoms.iter().copied(), Valuation::of_state(&all_values(exprs, &given)));
        if let Ok(kind) = values.into_iter().collect() {
            kinds.entry(kind).or_default().push(given);
        }
    }
    kinds.into_values().collect()
}

fn all_values(exprs: &Exprs, given: &Given) -> Vec<Value> {
    let mut values = vec![Value::Bool(false); exprs.variables().len()];
    given.iter().for_each(|&(var, value)| values[var.index()] = value);
    values
}

/// A chain or a tree, with a few more edges. Only a tree can part for good, as `EF AG` needs.
/// In the larger ones states often repeat, as bounded operators need.
fn add_model(places: &mut Vec<Place>, size: usize, kinds: &[Vec<Given>], algebra: &Algebra, rng: &mut Rng) {
    let (first, is_tree) = (places.len(), rng.bool());
    let parents: Vec<_> =
        (0..size).map(|it| if is_tree && it > 0 { below(rng, it) } else { it.max(1) - 1 }).collect();
    for index in 0..size {
        let kind = &kinds[below(rng, kinds.len())];
        let given = match index > 0 && below(rng, size + 2) >= 5 {
            true => places[first + parents[index]].given.clone(),
            false => kind[below(rng, kind.len())].clone(),
        };
        let mut targets: Vec<_> = (1..size).filter(|&child| parents[child] == index).collect();
        if targets.is_empty() {
            targets.push(if is_tree {
                [index, index, parents[index]][below(rng, 3)]
            } else {
                below(rng, size)
            });
        }
        while below(rng, size + 2) < 2 {
            targets.push(below(rng, size));
        }
        targets.sort_unstable();
        targets.dedup();
        let mut weight = || Value::of_element(algebra, algebra.element(1 + below(rng, algebra.size() - 1)));
        let successors = targets.into_iter().map(|target| (first + target, weight())).collect();
        places.push(Place { given, is_initial: true, successors });
    }
}

/// How many steps a formula counts out, by bounds and by `X`.
fn horizon(formula: &Formula) -> usize {
    let own = match formula.connective {
        Connective::Ctl(_, _, Some(bounds)) => bounds.high as usize,
        Connective::Ctl(_, Temporal::Next, None) => 1,
        _ => 0,
    };
    own + formula.operands.iter().map(horizon).max().unwrap_or(0)
}

/// Paths on which one kind of state lasts past the horizon, and then another for ever.
fn add_long_waits(places: &mut Vec<Place>, horizon: usize, kinds: &[Vec<Given>], rng: &mut Rng) {
    let pairs = kinds.len().pow(2);
    for index in 0..pairs.min(LONG_WAITS) {
        let pair = if pairs > LONG_WAITS { below(rng, pairs) } else { index };
        let last = places.len() + horizon + 1;
        for place in places.len()..=last {
            let kind = if place < last { pair / kinds.len() } else { pair % kinds.len() };
            let successors = vec![(last.min(place + 1), Value::Bool(true))];
            places.push(Place { given: kinds[kind][0].clone(), is_initial: true, successors });
        }
    }
}

/// The first place at which the formulas differ, with all that it leads to.
fn difference(trial: &mut Trial, places: &[Place], position: VarId) -> Judged<Setback> {
    for start in 0..places.len() {
        let values = trial.loaded.attempt(|checker| {
            let state = checker.locate(&[(position, Value::Number(start as i128))])?;
            checker.watch(&state.expect("every place is initial"))
        })?;
        if let [Some(answer), Some(reference)] = [values[ANSWER], values[REFERENCE]]
            && answer != reference
        {
            let algebra = trial.algebra();
            let [answer, reference] = [answer, reference].map(|value| match algebra.is_two_valued() {
                true => (value == algebra.top()).to_string(),
                false => algebra.name_of(value).into(),
            });
            let message =
                format!("In this model the formula is {answer}, but the requirement is {reference}.");
            let shown = finding(message, Some(Evidence::Model(drawn(trial, places, start))));
            return Ok(Setback::Wrong(
                "The formula does not say what the requirement does.".into(),
                vec![shown],
            ));
        }
    }
    unreachable!("the formulas differ in some initial state")
}

fn drawn(trial: &Trial, places: &[Place], start: usize) -> Graph {
    let (exprs, algebra) = (trial.loaded.checker.exprs(), trial.algebra());
    let (mut reached, mut graph) = (vec![start], Graph { nodes: Vec::new(), edges: Vec::new() });
    while let Some(place) = reached.get(graph.nodes.len()).map(|&index| &places[index]) {
        let from = graph.nodes.len();
        let omitted: Vec<_> =
            exprs.var_ids().filter(|var| place.given.iter().all(|it| it.0 != *var)).collect();
        let state = trial.loaded.describer.state(exprs, &all_values(exprs, &place.given), &omitted);
        graph.nodes.push(Node { state, is_initial: from == 0, has_more: false, watched: Vec::new() });
        for &(target, weight) in &place.successors {
            let to = reached.iter().position(|&it| it == target).unwrap_or(reached.len());
            reached.extend((to == reached.len()).then_some(target));
            let weight = algebra.name_of(weight.element(algebra)).into();
            graph.edges.push(Edge { from, to, weight, rules: Vec::new() });
        }
    }
    graph
}
