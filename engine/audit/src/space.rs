//! The reachable states and the steps between them, found breadth first.

use crate::solve::{Frame, Search, Solver};
use crate::system::System;
use crate::{Fault, Limits, TooLarge};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;
use tertium_algebra::{Algebra, Element};
use tertium_model::{ExprId, Model, Role, Valuation, Value};
use tertium_source::Span;

/// A step, as far as properties and conditions can tell it from others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub source: usize,
    pub target: usize,
    pub weight: Element,
    /// Whether this is the loop at a dead end.
    pub stays: bool,
    pub atoms: Box<[Element]>,
}

pub struct State {
    /// The fewest steps from an initial state.
    pub distance: usize,
    pub is_dead_end: bool,
    /// What is undefined here, or on a step from here.
    pub undefined: Vec<Span>,
    atoms: Box<[Element]>,
}

pub struct Space {
    pub system: System,
    pub limits: Limits,
    /// Indexed by variable, with each input at its first value.
    pub valuations: IndexSet<Vec<Value>, FxBuildHasher>,
    /// In the order of their distances.
    pub states: Vec<State>,
    /// In the order of their sources.
    pub steps: Vec<Step>,
    /// The nearest for each place in the source.
    pub faults: Vec<Fault>,
}

impl Space {
    pub fn explore(model: &Model, limits: Limits) -> Result<Space, TooLarge> {
        let system = System::new(model, limits.tries);
        let mut explorer = Explorer {
            system: &system,
            limits,
            blank_state: Frame::first_values(&system.model.exprs),
            valuations: IndexSet::default(),
            states: Vec::new(),
            steps: Vec::new(),
            faults: BTreeMap::new(),
        };
        explorer.run()?;
        let Explorer { valuations, states, steps, faults, .. } = explorer;
        let mut faults: Vec<Fault> = faults.into_values().collect();
        faults.sort_by_key(|fault| (fault.distance, fault.on_step));
        Ok(Space { system, limits, valuations, states, steps, faults })
    }

    pub fn model(&self) -> &Model {
        &self.system.model
    }

    pub fn algebra(&self) -> &Algebra {
        self.model().algebra()
    }

    pub fn has_fairness(&self) -> bool {
        self.model().fairness_conditions().next().is_some()
    }

    /// A search with a budget of its own, for work that follows the exploration.
    pub fn new_search(&self) -> Search {
        Search { blank: self.system.search.blank, tries_left: self.limits.tries.into() }
    }

    pub fn steps_from(&self, state: usize) -> &[Step] {
        let start = |state| self.steps.partition_point(|step| step.source < state);
        &self.steps[start(state)..start(state + 1)]
    }

    /// The value of any expression that reads no step, unless it is undefined.
    pub fn truth_in(&self, state: usize, expr: ExprId) -> Option<Element> {
        let value = self.model().exprs.evaluate(expr, Valuation::of_state(&self.valuations[state]));
        value.ok().map(|value| value.element(self.algebra()))
    }

    pub fn initial(&self) -> std::ops::Range<usize> {
        0..self.states.partition_point(|state| state.distance == 0)
    }

    /// The value in each state of an atom that reads no step.
    pub fn in_states(&self, atom: ExprId) -> Vec<Element> {
        let position = self.system.on_states.position(atom);
        self.states.iter().map(|state| state.atoms[position]).collect()
    }

    /// The value of any atom on a step, or in the state that the step leaves.
    pub fn on_step(&self, atom: ExprId) -> impl Fn(&Step) -> Element {
        let reads_step = self.model().exprs[atom].reads_step();
        let position = if reads_step { &self.system.on_steps } else { &self.system.on_states }.position(atom);
        move |step| if reads_step { step.atoms[position] } else { self.states[step.source].atoms[position] }
    }

    /// A dead end that is not final.
    pub fn is_stuck(&self, state: usize) -> bool {
        let State { is_dead_end, atoms, .. } = &self.states[state];
        let holds = |expr| atoms[self.system.on_states.position(expr)] == self.algebra().top();
        *is_dead_end && !self.model().final_states.iter().any(|condition| holds(condition.expr))
    }
}

struct Explorer<'a> {
    system: &'a System,
    limits: Limits,
    blank_state: Vec<Value>,
    valuations: IndexSet<Vec<Value>, FxBuildHasher>,
    states: Vec<State>,
    steps: Vec<Step>,
    faults: BTreeMap<Span, Fault>,
}

impl Explorer<'_> {
    fn run(&mut self) -> Result<(), TooLarge> {
        let System { model, search, .. } = self.system;
        let mut frame = Frame::new(&model.exprs);
        self.system.initial_states().solve(search, &mut frame, |frame, solution| {
            let state = self.discover(&frame.current, 0)?;
            solution.undefined.into_iter().for_each(|span| self.flag(span, state, false));
            Ok(())
        })?;
        let actions: Vec<Solver> = model.action_ids().map(|action| self.system.steps(action)).collect();
        let stays = self.system.stays();
        let mut source = 0;
        while source < self.states.len() {
            self.expand(source, &mut frame, &actions, &stays)?;
            source += 1;
        }
        Ok(())
    }

    fn expand(
        &mut self,
        source: usize,
        frame: &mut Frame,
        actions: &[Solver],
        stays: &Solver,
    ) -> Result<(), TooLarge> {
        let System { model, search, on_states, on_steps, .. } = self.system;
        let (distance, bottom) = (self.states[source].distance, model.algebra().bottom());
        frame.current.clone_from(&self.valuations[source]);
        self.states[source].atoms = on_states.read(frame, bottom, |span| self.flag(span, source, false));

        let mut steps = Vec::new();
        for (action, solver) in model.action_ids().zip(actions) {
            frame.action = Some(action);
            frame.next.clone_from(&self.valuations[source]);
            solver.solve(search, frame, |frame, solution| {
                solution.undefined.into_iter().for_each(|span| self.flag(span, source, true));
                let atoms = on_steps.read(frame, bottom, |span| self.flag(span, source, true));
                let target = self.discover(&frame.next, distance + 1)?;
                steps.push(Step { source, target, weight: solution.weight, stays: false, atoms });
                Ok(())
            })?;
        }
        if steps.is_empty() {
            self.states[source].is_dead_end = true;
            frame.action = None;
            frame.next.clone_from(&self.valuations[source]);
            stays.solve(search, frame, |frame, solution| {
                let atoms = on_steps.read(frame, bottom, drop);
                steps.push(Step { source, target: source, weight: solution.weight, stays: true, atoms });
                Ok(())
            })?;
        }
        steps.sort_unstable();
        steps.dedup();
        self.steps.append(&mut steps);
        if self.steps.len() > self.limits.steps { Err(TooLarge::Steps) } else { Ok(()) }
    }

    fn discover(&mut self, values: &[Value], distance: usize) -> Result<usize, TooLarge> {
        let mut valuation = self.blank_state.clone();
        for var in self.system.model.exprs.vars_with_role(Role::State) {
            valuation[var.index()] = values[var.index()];
        }
        let (index, is_new) = self.valuations.insert_full(valuation);
        if is_new {
            self.states.push(State {
                distance,
                is_dead_end: false,
                undefined: Vec::new(),
                atoms: Box::default(),
            });
        }
        if index < self.limits.states { Ok(index) } else { Err(TooLarge::States) }
    }

    fn flag(&mut self, span: Span, state: usize, on_step: bool) {
        let State { distance, undefined, .. } = &mut self.states[state];
        if !undefined.contains(&span) {
            undefined.push(span);
        }
        self.faults.entry(span).or_insert(Fault { span, distance: *distance, on_step });
    }
}
