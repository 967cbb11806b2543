//! Programs that follow a random model, by way of the symbolic checker, are tested against it.

use crate::compare::{Tally, same};
use fastrand::Rng;
use serde_json::{Value as Json, json};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use tertium::explore::Choice;
use tertium::testing::{Action, FailureKind, Fault, Options, Outcome, Plan, Program, REFUSED, test};
use tertium::{Explorer, Request, State};

const MOST_CHOICES: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mutation {
    /// It goes to a state that the action does not lead to.
    Strays,
    Refuses,
    /// It stays where it is, where it should refuse.
    Accepts,
}

struct Simulator {
    explorer: Explorer,
    choices: HashMap<String, Rc<[Choice]>>,
    rng: Rng,
    shown: Vec<String>,
    here: State,
    met: Vec<State>,
    taken: HashSet<String>,
    /// Whether it was sent an action that has no step from where it really was.
    was_surprised: bool,
    is_too_large: bool,
    mutation: Option<Mutation>,
    has_erred: bool,
}

impl Simulator {
    fn choices(&mut self, from: Option<&State>) -> Rc<[Choice]> {
        let list = || {
            let found = self.explorer.choices(from, &State::new(), MOST_CHOICES).unwrap();
            self.is_too_large |= found.listed.len() == MOST_CHOICES;
            found.listed.into()
        };
        self.choices.entry(format!("{from:?}")).or_insert_with(list).clone()
    }

    fn enter(&mut self, state: &State) -> Result<Json, Fault> {
        self.here = state.clone();
        if self.met.len() < 20 && !self.met.contains(state) {
            self.met.push(state.clone());
        }
        Ok(self.shown.iter().map(|name| (name.clone(), json!(state[name]))).collect())
    }
}

impl Program for Simulator {
    fn reset(&mut self, suggested: &Json) -> Result<Json, Fault> {
        let initial = self.choices(None);
        let adopted = initial.iter().find(|it| json!(it.state) == *suggested).filter(|_| self.rng.bool());
        let state = &adopted.unwrap_or(&initial[self.rng.usize(..initial.len())]).state;
        self.enter(state)
    }

    fn apply(&mut self, action: &Action) -> Result<Json, Fault> {
        let arguments: Vec<String> = action.args.iter().map(|it| it.to_string().replace('"', "")).collect();
        let name = format!("{}({})", action.name, arguments.join(", ")).replace("()", "");
        let (here, top) = (self.here.clone(), self.explorer.outline().lattice.clone().unwrap().values.pop());
        let all = self.choices(Some(&here));
        let step = |choice: &Choice| choice.step.clone().unwrap();
        let is_meant =
            |it: &&Choice| step(it).rule.unwrap_or("step".into()) == name && step(it).inputs == action.inputs;
        let meant: Vec<&Choice> = all.iter().filter(is_meant).collect();
        let is_obliged = meant.iter().any(|it| Some(step(it).weight) == top);
        self.was_surprised |= meant.is_empty();
        let elsewhere =
            self.met.iter().find(|&state| meant.iter().all(|it| !could_pass_for(state, &it.state))).cloned();
        let mistake = match (self.mutation, elsewhere) {
            (Some(Mutation::Strays), Some(state)) if !meant.is_empty() => Some(self.enter(&state)),
            (Some(Mutation::Refuses), _) if is_obliged => Some(Ok(REFUSED.into())),
            (Some(Mutation::Accepts), _) if meant.is_empty() => Some(self.enter(&here)),
            _ => None,
        };
        self.has_erred |= mistake.is_some();
        mistake.unwrap_or_else(|| {
            if meant.is_empty() || !is_obliged && self.rng.bool() {
                return Ok(REFUSED.into());
            }
            let target = &meant[self.rng.usize(..meant.len())].state;
            self.taken.insert(format!("{here:?} {name} {target:?}"));
            self.enter(target)
        })
    }
}

/// A reply of top or bottom also fits the values in between, so only other variables tell for certain.
fn could_pass_for(reply: &State, state: &State) -> bool {
    reply.iter().all(|(name, value)| matches!(value, tertium::Scalar::Text(_)) || state[name] == *value)
}

pub fn with_simulators(request: &Request, seed: u64, tally: &mut Tally) -> Result<(), String> {
    let request =
        Request { properties: vec![], fairness: vec![], skip_model_properties: true, ..request.clone() };
    let Ok(mut explorer) = Explorer::open(&request, Rc::new(())) else { return Ok(()) };
    let Some(first) = explorer.choices(None, &State::new(), 1).unwrap().listed.pop() else { return Ok(()) };
    let (mut rng, names) = (Rng::with_seed(seed), Vec::from_iter(first.state.keys().cloned()));
    let some: Vec<String> =
        names.iter().filter(|&it| rng.bool() || Some(it) == names.last()).cloned().collect();
    let (choices, here, met, taken, was_surprised, is_too_large, has_erred) = Default::default();
    let (shown, mutation) = (names.clone(), None);
    let mut program = Simulator {
        explorer,
        choices,
        rng,
        shown,
        here,
        met,
        taken,
        was_surprised,
        is_too_large,
        mutation,
        has_erred,
    };
    let options = |covers, tests_guards| Options {
        plan: Plan { covers, cases: 8, steps: 12, seed },
        tests_guards,
        replay: None,
    };

    for (round, shown) in [&names, &some, &some, &names].into_iter().enumerate() {
        let (covers, tests_guards) = (round % 2 == 1 && seed.is_multiple_of(2), round >= 2);
        (program.shown, program.taken, program.was_surprised) = (shown.clone(), HashSet::new(), false);
        let report = test(&request, &options(covers, tests_guards), &mut program, Rc::new(()));
        if program.is_too_large {
            tally.count("too large", true);
            return Ok(());
        }
        same("a correct program's failure", &report.failure, &None)?;
        same("an action that was not allowed", program.was_surprised && !tests_guards, false)?;
        same("whether it passes", report.outcome == Outcome::Passed, !program.taken.is_empty())?;
        let (claimed, taken) = (report.coverage.unwrap().transitions, program.taken.len());
        let is_honest = claimed.reached <= taken && taken <= claimed.reached + claimed.perhaps;
        same(
            &format!("{claimed:?} of {taken}"),
            is_honest && claimed.total.is_none_or(|all| taken <= all),
            true,
        )?;
        tally.count("passed", report.outcome == Outcome::Passed);
        tally.count("refusals", report.refusals > 0);
        tally.count("doubts", claimed.perhaps > 0);
    }
    for (mutation, kind) in [
        (Mutation::Strays, FailureKind::WrongState),
        (Mutation::Refuses, FailureKind::Refused),
        (Mutation::Accepts, FailureKind::Forbidden),
    ] {
        (program.mutation, program.has_erred) = (Some(mutation), false);
        let report = test(&request, &options(false, true), &mut program, Rc::new(()));
        // With a third value, a full reply may still leave two states open, in one of which all is well.
        if request.algebra.is_none() || program.explorer.outline().algebra.as_deref() == Some("2") {
            same(
                &format!("{mutation:?}"),
                report.failure.as_ref().map(|it| it.kind),
                program.has_erred.then_some(kind),
            )?;
        }
        same("a failure without a mistake", report.failure.is_some() && !program.has_erred, false)?;
        tally.count("caught", report.failure.is_some());
    }
    Ok(())
}
