//! Puts a failing run into words, with what was expected in place of what was observed.

use super::reader::{Observation, Seen};
use super::report::{Failure, FailureKind};
use super::rig::{Rig, Run};
use super::shrink::Shrunk;
use crate::suite::counted;
use crate::suite::machine::{Halt, UNNAMED};
use tertium_check::Move;
use tertium_interchange::{Difference, SavedRun};
use tertium_model::Value;
use tertium_report::{Remark, Step, Trace, TraceRole};
use tertium_source::join_words;

/// The steps that are looked at for the values that a variable could have had.
const MOST_OUTCOMES: usize = 5_000;
const MOST_SPELLED: usize = 6;

pub fn describe(rig: &mut Rig, shrunk: &Shrunk, original_steps: usize) -> Failure {
    let (run, steps) = (&shrunk.run, shrunk.run.stimuli.len());
    let flaw = run.flaw.as_ref().expect("only a run with a flaw is described");
    let action = run.stimuli.last().map(|it| rig.machine.operations[it.operation].name.as_str());
    let (mut differences, mut hints) = (Vec::new(), Vec::new());
    let message = match (&flaw.fault, flaw.kind, action) {
        (Some(fault), ..) => {
            hints.clone_from(&fault.hints);
            fault.message.clone()
        }
        (_, FailureKind::Refused, Some(action)) => {
            format!("The program refuses `{action}`, which the model says it must do here.")
        }
        (_, FailureKind::Forbidden, Some(action)) => {
            hints.push("With `--guards`, a program must reply `\"refused\"` to what it cannot do.".into());
            format!("The program does `{action}`, which the model does not allow here.")
        }
        _ => {
            // The failure stands even if a limit keeps the details from being found.
            differences = compare(rig, run).unwrap_or_default();
            match action {
                None => "After a reset, the program is in no initial state of the model.".into(),
                Some(UNNAMED) => {
                    format!("After step {steps}, the program is in a state that the model does not allow.")
                }
                Some(action) => {
                    format!("After `{action}`, the program is in a state that the model does not allow.")
                }
            }
        }
    };
    if shrunk.is_flaky() {
        hints.push(format!(
            "The failure is flaky: {} of {} failed. The program may depend on chance or time, or a reset may leave something behind.",
            shrunk.failed_replays,
            counted(shrunk.replays, "replay"),
        ));
    }
    let mut caption = match steps < original_steps {
        true => format!("{}, shrunk from {original_steps}.", counted(steps, "step")),
        false => format!("{}.", counted(steps, "step")),
    };
    match () {
        () if steps == 0 => caption = "It fails at the reset.".into(),
        () if shrunk.is_minimal => caption += " No step can be removed.",
        () if shrunk.halt.is_some() => caption += " Shrinking was cut short.",
        () => {}
    }
    let trace = trace(rig, run, caption, &differences);
    Failure {
        kind: flaw.kind,
        run: SavedRun::new(message, hints, trace, differences),
        suggested: run.suggested.clone(),
        original_steps,
        is_minimal: shrunk.is_minimal,
        is_flaky: shrunk.is_flaky(),
        log: flaw.log.clone(),
    }
}

/// The states are the program's own, so they lack the hidden variables.
fn trace(rig: &Rig, run: &Run, caption: String, differences: &[Difference]) -> Trace {
    let (mut states, mut remarks) = (Vec::new(), Vec::new());
    let has_fault = run.flaw.as_ref().is_some_and(|flaw| flaw.fault.is_some());
    for (state, reply) in run.replies.iter().enumerate() {
        states.push(match reply {
            Some(observation) => rig.reader.show_all(observation),
            None => {
                let is_fault = has_fault && state == run.stimuli.len();
                remarks.push(Remark {
                    state,
                    text: if is_fault { "no usable reply" } else { "refused" }.into(),
                });
                states.last().cloned().unwrap_or_default()
            }
        });
    }
    remarks.extend(differences.iter().map(|Difference { name, expected, .. }| Remark {
        state: run.stimuli.len(),
        text: format!("`{name}` should be {expected}"),
    }));
    let weight = rig.machine.exprs().algebra().top();
    let steps = run.stimuli.iter().map(|stimulus| {
        let action = Some(rig.machine.operations[stimulus.operation].actions[0]);
        Step { weight: String::new(), ..rig.machine.show_step(stimulus, Move { action, weight }) }
    });
    let (role, steps) = (TraceRole::Counterexample, steps.collect());
    Trace { role, caption, states, steps, loop_start: None, remarks, positions: Vec::new() }
}

/// Keeps each observed value that fits with those kept before it. The others are the wrong ones.
fn compare(rig: &mut Rig, run: &Run) -> Result<Vec<Difference>, Halt> {
    let (mut kept, mut wrong): (Observation, Vec<&Seen>) = Default::default();
    for seen in run.replies.last().into_iter().flatten().flatten() {
        kept.push(seen.clone());
        if seen.values.is_empty() || rig.tracker.fits(run.origin(), &rig.reader, &kept, 1)?.is_empty() {
            kept.pop();
            wrong.push(seen);
        }
    }
    let outcomes = rig.tracker.fits(run.origin(), &rig.reader, &kept, MOST_OUTCOMES)?;
    let difference = |seen: &Seen| {
        let mut values: Vec<Value> =
            outcomes.iter().filter_map(|it| rig.reader.value(it.target, seen.probe)).collect();
        values.sort_unstable();
        values.dedup();
        let spell = |&value: &Value| rig.reader.show(seen.probe, value).to_string();
        let follows =
            |a: &Value, b: &Value| matches!((a, b), (Value::Number(a), Value::Number(b)) if a + 1 == *b);
        let runs = values.chunk_by(follows).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{}..{}", spell(first), spell(last))],
            _ => run.iter().map(spell).collect(),
        });
        let mut words: Vec<String> = runs.collect();
        if words.len() > MOST_SPELLED || outcomes.len() == MOST_OUTCOMES {
            words.truncate(MOST_SPELLED);
            words.push(if outcomes.len() == MOST_OUTCOMES { "perhaps others" } else { "others" }.into());
        }
        let name = rig.reader.probes[seen.probe].name.clone();
        Difference { name, expected: join_words(words, "or"), observed: seen.shown.to_string() }
    };
    Ok(wrong.into_iter().map(difference).collect())
}
