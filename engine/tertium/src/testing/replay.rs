//! Repeats a saved run.

use super::program::excerpt;
use super::report::{Failure, Outcome, TestReport};
use super::rig::{Rig, Run};
use crate::loaded::read_state;
use crate::suite::counted;
use crate::suite::machine::{Halt, Machine, Stimulus};
use serde_json::{Value as Json, json};
use tertium_interchange::SavedRun;
use tertium_report::Step;

/// A flaky failure gets this many chances to show itself.
const TRIES: usize = 10;

#[derive(Clone, Debug)]
pub struct Replay {
    pub suggested: Json,
    /// Only their rules and inputs matter.
    pub steps: Vec<Step>,
}

impl Replay {
    /// From the file of a failure. The error completes a sentence that starts with the file's name.
    pub fn read(text: &str) -> Result<Replay, &'static str> {
        let steps = SavedRun::read(text)?.trace.steps;
        let suggested =
            serde_json::from_str::<Json>(text).ok().and_then(|mut it| Some(it.get_mut("suggested")?.take()));
        Ok(Replay { suggested: suggested.unwrap_or(json!({})), steps })
    }
}

impl From<&Failure> for Replay {
    fn from(failure: &Failure) -> Replay {
        Replay { suggested: failure.suggested.clone(), steps: failure.run.trace.steps.clone() }
    }
}

pub fn run(rig: &mut Rig, saved: &Replay, report: &mut TestReport) -> Result<Option<Run>, Halt> {
    let stimuli =
        match saved.steps.iter().map(|step| stimulus(rig.machine, step)).collect::<Result<Vec<_>, _>>() {
            Ok(stimuli) => stimuli,
            Err(reason) => {
                report.notes.push(format!("The saved run is not one of this model. {reason}"));
                return Ok(None);
            }
        };
    let mut most_sent = 0;
    for _ in 0..TRIES {
        let run = rig.replay(&saved.suggested, &stimuli)?;
        (report.cases, report.steps) = (report.cases + 1, report.steps + run.stimuli.len());
        if run.flaw.is_some() {
            return Ok(Some(run));
        }
        report.refusals += run.replies.iter().filter(|reply| reply.is_none()).count();
        most_sent = most_sent.max(run.stimuli.len());
    }
    report.outcome = if most_sent < stimuli.len() { Outcome::Untested } else { Outcome::Passed };
    report.notes.push(match stimuli.len() - most_sent {
        0 => format!("The saved run did not fail in {TRIES} replays."),
        left => format!(
            "{} of the saved run could not be sent, since the model does not allow that there. \
             A run that was found with `--guards` needs that option again.",
            counted(left, "step")
        ),
    });
    Ok(None)
}

fn stimulus(machine: &Machine, step: &Step) -> Result<Stimulus, String> {
    let name = step.rule.as_deref().unwrap_or_default();
    let operation = machine.operations.iter().position(|it| it.name == name);
    let operation = operation.ok_or_else(|| format!("There is no action {}.", excerpt(name)))?;
    let given = read_state(machine.exprs(), &step.inputs).map_err(|refusal| refusal.message)?;
    let input = |&var| match given.iter().find(|(own, _)| *own == var) {
        Some(&(_, value)) => Ok(value),
        None => Err(format!("It has no value for `{}`.", machine.exprs().variable(var).name)),
    };
    Ok(Stimulus { operation, inputs: machine.stepper.inputs().iter().map(input).collect::<Result<_, _>>()? })
}
