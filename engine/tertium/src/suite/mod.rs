//! Behaviours of a model, as test cases for a program.

pub(crate) mod chart;
pub(crate) mod machine;
pub(crate) mod tour;
pub(crate) mod wander;

use crate::Host;
use chart::Chart;
use machine::{Halt, Machine, Stimulus};
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;
use tertium_check::Move;
use tertium_report::{Limit, Report, Request, Trace, TraceRole};
use tour::Tour;
use wander::Wanderer;

/// For listing the transitions that a suite is to cover: some seconds.
pub(crate) const CHART_WORK: u64 = 200_000_000;
/// For the steps that one stimulus has, in all the states in which a program may be.
pub(crate) const STEP_WORK: u64 = 200_000_000;
/// A suite is held in memory, so it ends with the case in which it comes to this many values.
const MOST_VALUES: usize = 2_000_000;

/// Which behaviours to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Whether to aim at every rule and transition. A model that is too large to list gets random walks.
    pub covers: bool,
    /// The number of random walks.
    pub cases: usize,
    /// In each case. One that covers goes on until it has reached the transition that it aims at.
    pub steps: usize,
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan { covers: false, cases: 100, steps: 200, seed: 0 }
    }
}

pub struct Suite {
    pub cases: Vec<Trace>,
    /// A sentence or two on what the cases are.
    pub summary: String,
}

/// If the model is refused or a limit is reached, the report says so.
pub fn suite(request: &Request, plan: Plan, host: Rc<dyn Host>) -> Result<Suite, Box<Report>> {
    let (mut report, machine) = Machine::open(request, host);
    if let Some(machine) = machine {
        match write(&machine, plan) {
            Ok(suite) => return Ok(suite),
            Err(Halt::Undefined) => report = machine.explain_undefined(request),
            Err(Halt::Limit(limit)) => report.limit = Some(limit),
            Err(Halt::TooHard) => report.limit = Some(Limit::Time),
        }
    }
    Err(Box::new(report))
}

fn write(machine: &Machine, plan: Plan) -> Result<Suite, Halt> {
    let chart = if plan.covers { Chart::list(machine, CHART_WORK)? } else { None };
    let (mut tour, mut wanderer) = (chart.as_ref().map(Tour::new), Wanderer::new(machine, plan.seed));
    let (mut cases, mut steps, mut values) = (Vec::new(), 0, 0);
    while values < MOST_VALUES && (tour.is_some() || cases.len() < plan.cases) {
        machine.announce(format!("case {}", cases.len() + 1))?;
        let Some(mut here) = tour.as_mut().map_or_else(|| wanderer.start(), |it| Ok(it.start()))? else {
            break;
        };
        let mut case = Trace {
            role: TraceRole::Simulation,
            caption: format!("Test case {}.", cases.len() + 1),
            states: vec![machine.show_state(here)],
            steps: Vec::new(),
            loop_start: None,
            remarks: Vec::new(),
            positions: Vec::new(),
        };
        loop {
            let is_late = case.steps.len() >= plan.steps;
            let next = match &mut tour {
                Some(tour) => tour.next(&[here], is_late).map(|link| {
                    tour.is_taken[link] = true;
                    let link = &tour.chart.links[link];
                    (link.stimulus.clone(), link.step, link.target)
                }),
                None if is_late => None,
                None => random_step(machine, &mut wanderer, here)?,
            };
            let Some((stimulus, step, target)) = next else { break };
            case.steps.push(machine.show_step(&stimulus, step));
            case.states.push(machine.show_state(target));
            here = target;
        }
        steps += case.steps.len();
        values += case.states.len() * (case.states[0].len() + 4);
        cases.push(case);
    }
    let size = format!("{} with {} in all", counted(cases.len(), "case"), counted(steps, "step"));
    let mut summary = match tour {
        Some(tour) if tour.is_taken.contains(&false) => format!("{size}, which leave some transitions out."),
        Some(_) => format!("{size}, which take every transition and fire every rule that can fire."),
        None if plan.covers => format!("{size}, at random, since there are too many transitions to list."),
        None => format!("{size}, at random."),
    };
    if values >= MOST_VALUES {
        summary += " That is as large as a suite may be.";
    }
    Ok(Suite { cases, summary })
}

fn random_step(
    machine: &Machine,
    wanderer: &mut Wanderer,
    here: usize,
) -> Result<Option<(Stimulus, Move, usize)>, Halt> {
    const MOST_OUTCOMES: usize = 256;
    let mut outcomes = Vec::new();
    let stimulus = wanderer.next(&[here], &mut |stimulus| {
        let inputs = machine.inputs_of(stimulus);
        machine.stepper.allow(STEP_WORK);
        _ = machine.each_successor(here, stimulus.operation, &inputs, &mut |next| {
            outcomes.push((Move { action: Some(next.action), weight: next.weight }, next.target));
            if outcomes.len() < MOST_OUTCOMES { Continue(()) } else { Break(()) }
        })?;
        Ok(!outcomes.is_empty())
    })?;
    Ok(stimulus.map(|stimulus| {
        let (step, target) = outcomes[wanderer.below(outcomes.len())];
        (stimulus, step, target)
    }))
}

/// Such as "20,000 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
