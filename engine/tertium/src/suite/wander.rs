//! Random choices of initial states, operations and inputs.

use super::machine::{Halt, Machine, Stimulus};
use fastrand::Rng;
use std::ops::ControlFlow::{self, Break, Continue};
use tertium_model::{Role, Value, VarId};

/// For one search for values that meet the constraints.
const SEARCH_WORK: u64 = 2_000_000;
/// Among this many solutions or fewer, each is as likely as any other.
const FEW_SOLUTIONS: usize = 128;
const GUESSES: usize = 4;
/// How many operations that were never applied get the first chance at each step.
const NEWCOMERS: usize = 8;
/// The chances that a step repeats the one before it. Without such runs, few walks would fill a buffer.
const HABITS: [f64; 4] = [0.0, 0.0, 0.6, 0.9];

type Visit<'a> = dyn FnMut(Vec<Value>) -> ControlFlow<()> + 'a;
type Search<'a> = dyn FnMut(&[(VarId, Value)], &mut Visit) -> Result<(), Halt> + 'a;
pub type Allows<'a> = dyn FnMut(&Stimulus) -> Result<bool, Halt> + 'a;

pub struct Wanderer<'a> {
    machine: &'a Machine,
    pub rng: Rng,
    order: Vec<usize>,
    never_applied: Vec<usize>,
    habit: f64,
    last: Option<Stimulus>,
}

impl<'a> Wanderer<'a> {
    pub fn new(machine: &'a Machine, seed: u64) -> Wanderer<'a> {
        let order: Vec<usize> = (0..machine.operations.len()).collect();
        let rng = Rng::with_seed(seed);
        Wanderer { machine, rng, never_applied: order.clone(), order, habit: 0.0, last: None }
    }

    /// A number below the bound. It is the same on every platform, which `Rng::usize` is not.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }

    /// Begins a case, in an initial state if one can be found.
    pub fn start(&mut self) -> Result<Option<usize>, Halt> {
        (self.habit, self.last) = (HABITS[self.below(HABITS.len())], None);
        let machine = self.machine;
        let vars: Vec<VarId> = machine.exprs().vars_with_role(Role::State).collect();
        let values = self.sample(&vars, &mut |given, visit| {
            let values = |state| vars.iter().map(|&var| machine.stepper.value(state, var)).collect();
            machine.each_initial(given, &mut |state| visit(values(state)))
        })?;
        let (Some(values), mut found) = (values, None) else { return Ok(None) };
        machine.stepper.allow(u64::MAX);
        machine.each_initial(&Vec::from_iter(vars.into_iter().zip(values)), &mut |state| {
            found = Some(state);
            Break(())
        })?;
        Ok(found)
    }

    /// A stimulus that is allowed. Inputs that are hard to guess are looked for in the states `here`.
    pub fn next(&mut self, here: &[usize], allows: &mut Allows) -> Result<Option<Stimulus>, Halt> {
        if let Some(last) = self.last.as_ref().filter(|_| self.rng.f64() < self.habit)
            && allows(last)?
        {
            return Ok(Some(last.clone()));
        }
        self.last = self.fresh(here, allows)?;
        Ok(self.last.clone())
    }

    /// Any stimulus at all. The model must have an operation.
    #[cfg(feature = "testing")]
    pub fn any(&mut self) -> Stimulus {
        let operation = self.below(self.order.len());
        self.guess(operation)
    }

    fn fresh(&mut self, here: &[usize], allows: &mut Allows) -> Result<Option<Stimulus>, Halt> {
        for _ in 0..NEWCOMERS.min(self.never_applied.len()) {
            let place = self.below(self.never_applied.len());
            if let Some(stimulus) = self.with_inputs(self.never_applied[place], here, allows)? {
                self.never_applied.swap_remove(place);
                return Ok(Some(stimulus));
            }
        }
        for tried in 0..self.order.len() {
            let place = tried + self.below(self.order.len() - tried);
            self.order.swap(tried, place);
            if let Some(stimulus) = self.with_inputs(self.order[tried], here, allows)? {
                return Ok(Some(stimulus));
            }
        }
        Ok(None)
    }

    fn with_inputs(
        &mut self,
        operation: usize,
        here: &[usize],
        allows: &mut Allows,
    ) -> Result<Option<Stimulus>, Halt> {
        let (machine, inputs) = (self.machine, self.machine.stepper.inputs());
        for attempt in 0..if inputs.is_empty() { 1 } else { 2 * GUESSES } {
            let mut stimulus = self.guess(operation);
            if attempt >= GUESSES {
                let state = here[self.below(here.len())];
                let found = self.sample(inputs, &mut |given, visit| {
                    machine.each_successor(state, operation, given, &mut |step| visit(step.inputs)).map(drop)
                })?;
                let Some(found) = found else { break };
                stimulus.inputs = found;
            }
            if allows(&stimulus)? {
                return Ok(Some(stimulus));
            }
        }
        Ok(None)
    }

    fn guess(&mut self, operation: usize) -> Stimulus {
        let inputs = self.machine.stepper.inputs().iter().map(|&var| self.value(var)).collect();
        Stimulus { operation, inputs }
    }

    /// Faults gather at the ends of a range, and at a signed word's middle, where its sign changes.
    fn value(&mut self, var: VarId) -> Value {
        let exprs = self.machine.exprs();
        let (domain, algebra) = (&exprs.variable(var).domain, exprs.algebra());
        let size = domain.size(algebra);
        let code = match size > 8 && self.below(4) == 0 {
            true => [0, 1, size / 2 - 1, size / 2, size - 2, size - 1][self.below(6)],
            false => (u128::from(self.rng.u64(..)) << 64 | u128::from(self.rng.u64(..))) % size,
        };
        domain.value(algebra, code)
    }

    /// One of the solutions that the search visits, each of which has a value for each of the variables.
    fn sample(&mut self, vars: &[VarId], search: &mut Search) -> Result<Option<Vec<Value>>, Halt> {
        let machine = self.machine;
        let mut list = |given: &[(VarId, Value)], most: usize| {
            let mut found = Vec::new();
            machine.stepper.allow(SEARCH_WORK);
            let outcome = search(given, &mut |values| {
                found.push(values);
                if found.len() < most { Continue(()) } else { Break(()) }
            });
            if outcome == Err(Halt::TooHard) { Ok(found) } else { outcome.map(|()| found) }
        };
        let mut few = list(&[], FEW_SOLUTIONS + 1)?;
        if few.is_empty() {
            return Ok(None);
        }
        let has_more = few.len() > FEW_SOLUTIONS;
        let mut solution = few.swap_remove(self.below(few.len()));
        let mut given = Vec::new();
        for (place, &var) in vars.iter().enumerate().filter(|_| has_more) {
            given.push((var, self.value(var)));
            if given[place].1 != solution[place] {
                solution = list(&given, 1)?.pop().unwrap_or(solution);
                given[place].1 = solution[place];
            }
        }
        Ok(Some(solution))
    }
}
