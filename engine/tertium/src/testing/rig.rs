//! A program and a model, side by side: sends one request, and judges the reply.

use super::literal::split_call;
use super::program::{Action, Fault, FaultKind, Program, REFUSED};
use super::reader::{Observation, Reader, some_of};
use super::report::FailureKind;
use super::tracker::{Edge, Enabled, MOST_FITS, Origin, Tracker, targets};
use crate::describe::scalar;
use crate::suite::machine::{Halt, Machine, Stimulus};
use serde_json::Value as Json;
use tertium_model::Domain;
use tertium_report::Limit;

pub struct Rig<'a> {
    pub machine: &'a Machine,
    pub reader: Reader<'a>,
    pub tracker: Tracker<'a>,
    pub program: &'a mut dyn Program,
    /// Whether the program has promised to refuse what the model does not allow.
    pub tests_guards: bool,
    /// Why the last [`Halt::TooHard`] came about, if hidden variables were to blame.
    pub crowding: Option<String>,
    has_failed: bool,
}

/// One case, up to its first flaw.
pub struct Run {
    pub suggested: Json,
    pub stimuli: Vec<Stimulus>,
    /// To the reset and to each stimulus. `None` is a refusal, or no reply.
    pub replies: Vec<Option<Observation>>,
    /// The states that fit, ascending. After a flaw, those that did before it.
    pub here: Vec<usize>,
    pub flaw: Option<Flaw>,
}

pub struct Flaw {
    pub kind: FailureKind,
    pub fault: Option<Fault>,
    pub log: Vec<String>,
}

impl Run {
    pub fn origin(&self) -> Origin<'_> {
        self.stimuli.last().map(|stimulus| (&self.here[..], stimulus))
    }
}

impl<'a> Rig<'a> {
    pub fn new(machine: &'a Machine, program: &'a mut dyn Program, tests_guards: bool) -> Rig<'a> {
        let (reader, tracker) = (Reader::new(machine), Tracker::new(machine));
        Rig { machine, reader, tracker, program, tests_guards, crowding: None, has_failed: false }
    }

    pub fn reset(&mut self, suggested: Json) -> Result<Run, Halt> {
        let reply = self.program.reset(&suggested);
        let mut run =
            Run { suggested, stimuli: Vec::new(), replies: Vec::new(), here: Vec::new(), flaw: None };
        self.judge(&mut run, reply).map(|_| run)
    }

    /// Gives the ways in which the step may have gone. There are none if the run now has a flaw.
    pub fn apply(&mut self, run: &mut Run, stimulus: Stimulus) -> Result<Vec<Edge>, Halt> {
        let reply = self.program.apply(&self.action(&stimulus));
        run.stimuli.push(stimulus);
        self.judge(run, reply)
    }

    /// Stimuli that would not be fair to send are left out.
    pub fn replay(&mut self, suggested: &Json, stimuli: &[Stimulus]) -> Result<Run, Halt> {
        let mut run = self.reset(suggested.clone())?;
        for stimulus in stimuli {
            if run.flaw.is_some() {
                break;
            }
            let enabled = self.tracker.enabled(&run.here, stimulus)?;
            if enabled == Enabled::Everywhere || self.tests_guards && enabled != Enabled::OutOfBounds {
                self.apply(&mut run, stimulus.clone())?;
            }
        }
        Ok(run)
    }

    fn action(&self, stimulus: &Stimulus) -> Action {
        let (exprs, (name, args)) =
            (self.machine.exprs(), split_call(&self.machine.operations[stimulus.operation].name));
        let input = |(var, value)| {
            let variable = exprs.variable(var);
            (variable.name.clone(), scalar(exprs, value, variable.domain == Domain::Truth))
        };
        Action {
            name: name.into(),
            args,
            inputs: self.machine.inputs_of(stimulus).into_iter().map(input).collect(),
        }
    }

    fn judge(&mut self, run: &mut Run, reply: Result<Json, Fault>) -> Result<Vec<Edge>, Halt> {
        self.machine.check_time()?;
        let read = reply.and_then(|reply| match reply == REFUSED && !run.stimuli.is_empty() {
            true => Ok(None),
            false => self.reader.read(&reply).map(Some),
        });
        let observation = match read {
            Ok(observation) => observation,
            Err(fault) => {
                run.replies.push(None);
                return self.blame(run, fault);
            }
        };
        let edges = match (&observation, run.origin()) {
            (Some(seen), origin) => self.tracker.fits(origin, &self.reader, seen, MOST_FITS + 1)?,
            (None, Some((here, stimulus))) => self.tracker.refusals(here, stimulus)?,
            (None, None) => unreachable!("a reset cannot be refused"),
        };
        let is_refusal = observation.is_none();
        run.replies.push(observation);
        if edges.len() > MOST_FITS {
            self.crowding = Some(self.describe_crowd(&edges));
            return Err(Halt::TooHard);
        }
        if !edges.is_empty() {
            run.here = targets(&edges);
            return Ok(edges);
        }
        if !std::mem::replace(&mut self.has_failed, true)
            && let Err(fault) = self.program.confirm_silence()
        {
            return self.blame(run, fault);
        }
        let kind = match run.origin() {
            _ if is_refusal => FailureKind::Refused,
            Some((here, it)) if self.tracker.enabled(here, it)? == Enabled::Nowhere => FailureKind::Forbidden,
            _ => FailureKind::WrongState,
        };
        run.flaw = Some(Flaw { kind, fault: None, log: self.program.log() });
        Ok(edges)
    }

    fn blame(&mut self, run: &mut Run, fault: Fault) -> Result<Vec<Edge>, Halt> {
        let kind = match fault.kind {
            FaultKind::OutOfTime => return Err(Halt::Limit(Limit::Time)),
            FaultKind::Crash => FailureKind::Crash,
            FaultKind::Hang => FailureKind::Hang,
            FaultKind::Protocol => FailureKind::Protocol,
        };
        run.flaw = Some(Flaw { kind, fault: Some(fault), log: self.program.log() });
        self.program.restart();
        Ok(Vec::new())
    }

    fn describe_crowd(&self, edges: &[Edge]) -> String {
        let varies = |&probe: &usize| {
            let first = self.reader.value(edges[0].target, probe);
            edges.iter().any(|edge| self.reader.value(edge.target, probe) != first)
        };
        let probes = &self.reader.probes;
        let names: Vec<&str> = (0..probes.len()).filter(varies).map(|probe| &*probes[probe].name).collect();
        let advice = match names.is_empty() {
            true => "Report more of the variables".into(),
            false => format!("They differ in {}: report some of those", some_of(&names)),
        };
        format!(
            "The program's replies fit the model in more than {} ways, which is too many to follow. \
             {advice}, or make inputs of them, which the tester chooses.",
            crate::suite::grouped(MOST_FITS)
        )
    }
}
