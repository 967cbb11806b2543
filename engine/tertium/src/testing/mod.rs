//! Tests a program against a model.
//!
//! ```
//! use serde_json::{Value, json};
//! use std::rc::Rc;
//! use tertium::testing::{Action, Fault, Options, Outcome, Program, test};
//! use tertium::{Request, SourceFile};
//!
//! struct Lamp(bool);
//!
//! impl Program for Lamp {
//!     fn reset(&mut self, _: &Value) -> Result<Value, Fault> {
//!         self.0 = false;
//!         Ok(json!({"on": self.0}))
//!     }
//!
//!     fn apply(&mut self, _: &Action) -> Result<Value, Fault> {
//!         self.0 = !self.0;
//!         Ok(json!({"on": self.0}))
//!     }
//! }
//!
//! let text = "MODULE main  VAR on : boolean;  ASSIGN init(on) := FALSE;  next(on) := !on;";
//! let file = SourceFile { name: "lamp.smv".into(), text: text.into() };
//! let model = Request { files: vec![file], ..Request::default() };
//! let report = test(&model, &Options::default(), &mut Lamp(false), Rc::new(()));
//! assert_eq!(report.outcome, Outcome::Passed);
//! ```

mod campaign;
mod failure;
mod ledger;
mod literal;
mod program;
mod reader;
mod replay;
mod report;
mod rig;
mod shrink;
mod tracker;

pub use crate::suite::Plan;
pub use program::{Action, Fault, FaultKind, Program, REFUSED, excerpt};
pub use reader::some_of;
pub use replay::Replay;
pub use report::*;
pub use tertium_interchange::{Difference, SavedRun};

use crate::Host;
use crate::suite::CHART_WORK;
use crate::suite::chart::Chart;
use crate::suite::machine::{Halt, Machine};
use campaign::Campaign;
use rig::{Rig, Run};
use shrink::Shrunk;
use std::rc::Rc;
use tertium_report::{Limit, Request};

/// For listing the transitions only to tell how many there are: a tenth of a second or so.
const GLANCE_WORK: u64 = 5_000_000;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub plan: Plan,
    /// Also send actions that the model does not allow, or may not, which the program must then refuse.
    pub tests_guards: bool,
    /// A run to repeat in place of the plan.
    pub replay: Option<Replay>,
}

/// The model's properties and fairness constraints play no part.
pub fn test(model: &Request, options: &Options, program: &mut dyn Program, host: Rc<dyn Host>) -> TestReport {
    let (outline, machine) = Machine::open(model, host);
    let mut report = TestReport::about(outline);
    let Some(machine) = machine else { return report };
    let mut rig = Rig::new(&machine, program, options.tests_guards);
    let found = match &options.replay {
        Some(saved) => replay::run(&mut rig, saved, &mut report),
        None => search(&mut rig, options.plan, &mut report),
    };

    for (index, probe) in rig.reader.probes.iter().enumerate().filter(|_| !rig.reader.observed.is_empty()) {
        let is_observed = rig.reader.observed.binary_search(&index).is_ok();
        if is_observed { &mut report.observed } else { &mut report.hidden }.push(probe.name.clone());
    }
    match found {
        Ok(None) => {}
        Ok(Some(run)) => conclude(&mut rig, run, options.replay.is_none(), &mut report),
        Err(Halt::Undefined) => return TestReport::about(machine.explain_undefined(model)),
        Err(Halt::Limit(limit)) => (report.outcome, report.limit) = (Outcome::Stopped, Some(limit)),
        Err(Halt::TooHard) => {
            let limit = if rig.crowding.is_some() { Limit::Memory } else { Limit::Time };
            let search = "Finding the model's next states takes too long. Report more variables, or narrow their ranges.";
            report.notes.push(rig.crowding.take().unwrap_or(search.into()));
            (report.outcome, report.limit) = (Outcome::Stopped, Some(limit));
        }
    }
    report
}

fn search(rig: &mut Rig, plan: Plan, report: &mut TestReport) -> Result<Option<Run>, Halt> {
    let machine = rig.machine;
    let chart = Chart::list(machine, if plan.covers { CHART_WORK } else { GLANCE_WORK })?;
    let mut campaign = Campaign::new(rig, plan);
    let found = campaign.run(chart.as_ref());
    campaign.ledger.settle();
    (report.cases, report.steps, report.refusals) = (campaign.cases, campaign.steps, campaign.refusals);
    report.coverage = Some(campaign.ledger.coverage(machine, chart.as_ref()));
    let (has_stepped, is_done) = (report.steps > report.refusals, matches!(found, Ok(None)));
    report.outcome = if has_stepped { Outcome::Passed } else { Outcome::Untested };
    let notes = [
        (
            plan.covers && chart.is_none(),
            "The model has too many transitions to list, so the cases were random.",
        ),
        (
            campaign.ledger.has_withheld,
            "Some actions were not sent, since the hidden variables left open whether the model allows them. \
             Report more variables, or let the program refuse such actions and pass `--guards`.",
        ),
        (
            campaign.ledger.has_met_bound,
            "An action was not sent where it could break a `CONSTRAINT` or `ACTION_CONSTRAINT`.",
        ),
        (report.refusals > 0 && !has_stepped, "The program refused every action."),
        (
            report.steps == 0 && !campaign.ledger.has_withheld && !campaign.ledger.has_met_bound,
            "The model has no step from where the program starts.",
        ),
        (has_stepped && !campaign.has_seen_change, "No reported value ever changed, so this shows little."),
    ];
    report
        .notes
        .extend(notes.into_iter().filter(|&(holds, _)| holds && is_done).map(|(_, note)| note.into()));
    found
}

fn conclude(rig: &mut Rig, run: Run, may_shrink: bool, report: &mut TestReport) {
    let (steps, has_answered) = (run.stimuli.len(), !rig.reader.observed.is_empty());
    let shrinks = may_shrink && has_answered && shrink::can_shrink(&run);
    let shrunk = if shrinks { shrink::shrink(rig, run) } else { Shrunk::unchanged(run) };
    if let Some(Halt::Limit(limit)) = shrunk.halt {
        report.limit = Some(limit);
    }
    let mut failure = failure::describe(rig, &shrunk, steps);
    if !may_shrink && report.cases > 1 {
        failure.is_flaky = true;
        failure.run.hints.push(format!("The failure is flaky: it took {} replays to see it.", report.cases));
    }
    let is_broken = failure.kind == FailureKind::Protocol || !has_answered;
    report.outcome = if is_broken { Outcome::Broken } else { Outcome::Failed };
    report.failure = Some(failure);
}
