//! Chooses each step in the light of the program's replies so far, until a case fails or the plan is done.

use super::ledger::Ledger;
use super::rig::{Rig, Run};
use super::tracker::{Edge, Enabled};
use crate::suite::chart::Chart;
use crate::suite::machine::{Halt, Stimulus};
use crate::suite::tour::Tour;
use crate::suite::wander::Wanderer;
use crate::suite::{Plan, STEP_WORK, counted};
use serde_json::Value as Json;
use std::ops::ControlFlow::{Break, Continue};

/// One step in so many is any action at all, where guards are tested.
const PROBE_EVERY: usize = 4;
/// A program that chooses among outcomes gets more and more tries at each, up to this many in a row.
const MOST_PATIENCE: u32 = 256;
/// A refusal is seldom a matter of chance, so it counts as this many misses.
const REFUSAL_MISSES: u32 = 100;
/// The tour ends once this many requests bring no new transition: before each has had a try, and after.
const MOST_FRUITLESS: [usize; 2] = [500_000, 10_000];

pub struct Campaign<'a, 'b> {
    rig: &'a mut Rig<'b>,
    plan: Plan,
    wanderer: Wanderer<'b>,
    fruitless: usize,
    pub ledger: Ledger,
    pub cases: usize,
    pub steps: usize,
    pub refusals: usize,
    /// Whether a reply ever differed from the first.
    pub has_seen_change: bool,
}

impl<'a, 'b> Campaign<'a, 'b> {
    pub fn new(rig: &'a mut Rig<'b>, plan: Plan) -> Campaign<'a, 'b> {
        let (wanderer, ledger) = (Wanderer::new(rig.machine, plan.seed), Ledger::default());
        let (fruitless, cases, steps, refusals, has_seen_change) = Default::default();
        Campaign { rig, plan, wanderer, ledger, fruitless, cases, steps, refusals, has_seen_change }
    }

    /// Gives the first run that has a flaw.
    pub fn run(&mut self, chart: Option<&Chart>) -> Result<Option<Run>, Halt> {
        let (mut initial, mut last) = (0, None);
        self.rig.machine.stepper.allow(STEP_WORK);
        self.rig.machine.each_initial(&[], &mut |state| {
            initial += usize::from(last.replace(state) != Some(state));
            if initial > 1 { Break(()) } else { Continue(()) }
        })?;
        match chart.filter(|_| self.plan.covers) {
            _ if initial == 0 => Ok(None),
            Some(chart) => self.cover(Tour::new(chart), initial > 1),
            None => self.wander(initial > 1),
        }
    }

    fn wander(&mut self, suggests: bool) -> Result<Option<Run>, Halt> {
        for _ in 0..self.plan.cases {
            let start = self.wanderer.start()?;
            let mut run = self.begin(start.filter(|_| suggests))?;
            while run.flaw.is_none() && run.stimuli.len() < self.plan.steps {
                let stimulus = match self.probe(&run.here)? {
                    Some(stimulus) => Some(stimulus),
                    None => {
                        let (rig, ledger) = (&mut *self.rig, &mut self.ledger);
                        self.wanderer.next(&run.here, &mut |it| is_fair(rig, ledger, &run.here, it))?
                    }
                };
                let stimulus = if stimulus.is_some() { stimulus } else { self.probe(&run.here)? };
                let Some(stimulus) = stimulus else { break };
                self.apply(&mut run, stimulus, None)?;
            }
            if run.flaw.is_some() {
                return Ok(Some(run));
            }
        }
        Ok(None)
    }

    fn cover(&mut self, mut tour: Tour, suggests: bool) -> Result<Option<Run>, Halt> {
        while tour.patience <= MOST_PATIENCE
            && self.fruitless < MOST_FRUITLESS[usize::from(tour.patience > 1)]
        {
            let Some(start) = tour.start() else {
                tour.patience *= 2;
                continue;
            };
            let mut run = self.begin(suggests.then_some(start))?;
            let misses = &mut tour.start_misses[start];
            *misses = if run.here.binary_search(&start).is_ok() { 0 } else { *misses + 1 };
            while run.flaw.is_none() {
                if let Some(stimulus) = self.probe(&run.here)?
                    && self.rig.tracker.enabled(&run.here, &stimulus)? == Enabled::Nowhere
                {
                    self.apply(&mut run, stimulus, None)?;
                    continue;
                }
                let Some(aim) = tour.next(&run.here, run.stimuli.len() >= self.plan.steps) else { break };
                let stimulus = &tour.chart.links[aim].stimulus;
                tour.link_misses[aim] += 1;
                match is_fair(self.rig, &mut self.ledger, &run.here, stimulus)? {
                    true => self.apply(&mut run, stimulus.clone(), Some((&mut tour, aim)))?,
                    false => tour.route.clear(),
                }
            }
            if run.flaw.is_some() {
                return Ok(Some(run));
            }
        }
        Ok(None)
    }

    fn probe(&mut self, here: &[usize]) -> Result<Option<Stimulus>, Halt> {
        let can_probe = self.rig.tests_guards && !self.rig.machine.operations.is_empty();
        if !can_probe || self.wanderer.below(PROBE_EVERY) != 0 {
            return Ok(None);
        }
        let stimulus = self.wanderer.any();
        Ok((self.rig.tracker.enabled(here, &stimulus)? != Enabled::OutOfBounds).then_some(stimulus))
    }

    fn begin(&mut self, suggested: Option<usize>) -> Result<Run, Halt> {
        self.ledger.settle();
        (self.cases, self.fruitless) = (self.cases + 1, self.fruitless + 1);
        self.rig.machine.announce(format!("case {}, after {}", self.cases, counted(self.steps, "step")))?;
        self.rig.reset(
            suggested.map_or_else(|| Json::Object(Default::default()), |it| self.rig.reader.to_json(it)),
        )
    }

    fn apply(
        &mut self,
        run: &mut Run,
        stimulus: Stimulus,
        aim: Option<(&mut Tour, usize)>,
    ) -> Result<(), Halt> {
        let edges = self.rig.apply(run, stimulus.clone())?;
        (self.steps, self.fruitless) = (self.steps + 1, self.fruitless + 1);
        let [Some(first), .., last] = &run.replies[..] else { unreachable!("the reset had a reply") };
        if edges.is_empty() {
            return Ok(());
        }
        self.refusals += usize::from(last.is_none());
        self.has_seen_change |= last.iter().flatten().zip(first).any(|(now, then)| now.shown != then.shown);
        if let Some((tour, aim)) = aim {
            self.follow(tour, aim, if last.is_some() { &edges } else { &[] });
        }
        self.ledger.record(stimulus, last.is_none(), edges);
        Ok(())
    }

    /// A link that may have been taken is not aimed at again, since no reply would make that more certain.
    fn follow(&mut self, tour: &mut Tour, aim: usize, edges: &[Edge]) {
        let (chart, mut has_hit) = (tour.chart, false);
        let operation = chart.links[aim].stimulus.operation;
        for edge in edges {
            for index in chart.leaving[edge.source].clone() {
                let link = &chart.links[index];
                if (link.stimulus.operation, link.target, &link.fired[..])
                    == (operation, edge.target, &edge.fired)
                {
                    has_hit |= index == aim;
                    tour.link_misses[index] = 0;
                    if !std::mem::replace(&mut tour.is_taken[index], true) {
                        self.fruitless = 0;
                    }
                }
            }
        }
        if edges.is_empty() {
            tour.link_misses[aim] += REFUSAL_MISSES;
        }
        if !has_hit {
            tour.route.clear();
        }
    }
}

/// A program may take for granted that it is asked only what the model allows, unless guards are tested.
fn is_fair(rig: &mut Rig, ledger: &mut Ledger, here: &[usize], stimulus: &Stimulus) -> Result<bool, Halt> {
    Ok(match rig.tracker.enabled(here, stimulus)? {
        Enabled::Somewhere if !rig.tests_guards => {
            ledger.has_withheld = true;
            ledger.withhold(here, stimulus);
            false
        }
        Enabled::OutOfBounds => {
            ledger.has_met_bound = true;
            ledger.withhold(here, stimulus);
            false
        }
        enabled => enabled != Enabled::Nowhere,
    })
}
