//! Holds the symbolic checker's reports to the explicit-state checker.

use std::collections::BTreeMap;
use std::rc::Rc;
use tertium::Host;
use tertium_audit::{Answer, Audit, Exceeded, Limits, Rejection};
use tertium_model::Model;
use tertium_report::{Property, Report, Request, Severity, Trace, Verdict};

/// How often each outcome was seen, to show that the generators reach it.
#[derive(Debug, Default)]
pub struct Tally(pub BTreeMap<&'static str, u64>);

impl Tally {
    pub fn count(&mut self, outcome: &'static str, happened: bool) {
        self.add(outcome, happened.into());
    }

    pub fn add(&mut self, outcome: &'static str, times: usize) {
        *self.0.entry(outcome).or_default() += times as u64;
    }
}

pub fn lower(request: &Request) -> Result<Model, String> {
    let lowered = tertium_lower::lower(request, &|_, _| None);
    let errors = lowered.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let errors =
        errors.map(|error| format!("{} at `{}`", error.message, lowered.sources.snippet(error.span)));
    let errors: Vec<String> = errors.collect();
    lowered.model.filter(|_| errors.is_empty()).ok_or_else(|| format!("not read: {errors:?}"))
}

pub const MOST_STATES: usize = 5_000;

pub fn audit(model: &Model) -> Result<Audit, Exceeded> {
    Audit::new(model, Limits { states: MOST_STATES, bytes: 32 << 20, work: 300_000_000 })
}

pub fn same<T: PartialEq + std::fmt::Debug>(what: &str, found: T, expected: T) -> Result<(), String> {
    if found == expected { Ok(()) } else { Err(format!("{what} is {found:?}, but should be {expected:?}")) }
}

/// Makes a small model take the paths of a large one: clusters, races, sifting, and traces on a budget.
pub struct Shrinking(pub u64);

impl Host for Shrinking {
    fn shrink_thresholds(&self) -> u64 {
        self.0
    }
}

/// Whether to count the states, whether to skip the traces, and by which power of two to shrink the thresholds.
pub const SETTINGS: [(bool, bool, u32); 6] = [
    (true, false, 0),
    (false, false, 0),
    (false, true, 8),
    (true, true, 13),
    (false, false, 16),
    (false, false, 27),
];

/// Stricter than `--audit`: it tries every setting, and asks that traces be present and shortest.
pub fn with_audit(request: &Request, _seed: u64, tally: &mut Tally) -> Result<(), String> {
    let model = lower(request)?;
    let Ok(audit) = audit(&model) else {
        tally.count("too large", true);
        return Ok(());
    };
    let answers: Vec<Option<Answer>> =
        (0..model.properties.len()).map(|index| audit.answer(index).ok()).collect();
    tally.count("models", true);
    for (count_states, skip_traces, shrink) in SETTINGS {
        let request = Request { count_states, skip_traces, ..request.clone() };
        let report = tertium::check(&request, Rc::new(Shrinking(1 << shrink)));
        compare(&request, &report, &audit, &answers).map_err(|error| {
            format!(
                "{error}\nwith count_states: {count_states}, skip_traces: {skip_traces}, shrink: {shrink}"
            )
        })?;
        if count_states && !skip_traces {
            record(&report, &answers, tally);
        }
    }
    Ok(())
}

fn compare(
    request: &Request,
    report: &Report,
    audit: &Audit,
    answers: &[Option<Answer>],
) -> Result<(), String> {
    same("refusal", report.is_refused(), !audit.faults().is_empty())
        .map_err(|error| format!("{error}: {:?} against {:?}", report.diagnostics, audit.faults()))?;
    if report.is_refused() {
        let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        let traces: Vec<&Trace> = errors.filter_map(|error| error.trace.as_ref()).collect();
        same("having a trace to the fault", request.skip_traces || !traces.is_empty(), true)?;
        return traces.iter().try_for_each(|trace| replayed("the fault", trace, audit.replay_fault(trace)));
    }
    same("dead_end", report.dead_end, Some(audit.dead_end_distance().is_some()))?;
    same("reachable", report.reachable.clone(), request.count_states.then(|| audit.reachable().to_string()))?;
    match &report.dead_end_trace {
        Some(trace) => replayed("the dead end", trace, audit.replay_dead_end(trace))?,
        None => same(
            "lacking a trace to a dead end",
            report.dead_end == Some(true) && !request.skip_traces,
            false,
        )?,
    }
    same("the number of properties", report.properties.len(), answers.len())?;
    for (index, (property, answer)) in report.properties.iter().zip(answers).enumerate() {
        let Some(answer) = answer else { continue };
        same(&property.text, &Answer { value: property.value.clone(), verdict: property.verdict }, answer)?;
        for trace in traces(property) {
            replayed(&property.text, trace, audit.replay(index, property.verdict, trace))?;
        }
        let is_refuted = matches!(property.verdict, Verdict::Fails | Verdict::Partial);
        let lacks_trace = is_refuted && !request.skip_traces && property.trace.is_none();
        same(&format!("lacking a trace for {}", property.text), lacks_trace, false)?;
    }
    Ok(())
}

fn traces(property: &Property) -> impl Iterator<Item = &Trace> {
    property.trace.iter().chain(&property.more_traces)
}

fn replayed(what: &str, trace: &Trace, outcome: Result<(), tertium_audit::Rejection>) -> Result<(), String> {
    let is_owned_up_to = match &outcome {
        Err(Rejection::NotShortest) => trace.caption.contains("A shorter path may exist"),
        Err(Rejection::LeftOut) => trace.caption.contains("are left out"),
        _ => false,
    };
    if is_owned_up_to {
        return Ok(());
    }
    outcome.map_err(|rejection| {
        let steps = trace.steps.iter().map(|step| (&step.rule, &step.weight, &step.inputs, step.stays));
        let (role, states, steps, start) =
            (trace.role, &trace.states, steps.collect::<Vec<_>>(), trace.loop_start);
        format!("{rejection:?}: the {role:?} for {what}\nstates {states:?}\nsteps {steps:?}\nloop {start:?}")
    })
}

fn record(report: &Report, answers: &[Option<Answer>], tally: &mut Tally) {
    tally.count("refused", report.is_refused());
    tally.count("dead ends", report.dead_end == Some(true));
    for (property, answer) in report.properties.iter().zip(answers) {
        tally.count(if answer.is_some() { property.verdict.name() } else { "too large" }, true);
        for trace in traces(property) {
            tally.count("traces", true);
            tally.count("lassos", trace.loop_start.is_some());
        }
    }
}
