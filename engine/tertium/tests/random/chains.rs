//! Random cases through `--audit`, as a user runs it. The settings of the symbolic checker rotate with the seed.

use crate::compare::{MOST_STATES, SETTINGS, Tally};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::Host;
use tertium_report::{Agreement, Method, Progress, PropertyKind, Report, Request};

/// Ends an audit after this many reports of progress, which take about a millisecond each.
const PATIENCE: u32 = 300;

struct Impatient {
    shrink: u32,
    reports: Cell<u32>,
}

impl Host for Impatient {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        self.reports.set(self.reports.get() + u32::from(progress.phase.starts_with("audit")));
        if self.reports.get() > PATIENCE { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn shrink_thresholds(&self) -> u64 {
        1 << self.shrink
    }
}

pub fn by_states(request: &Request, seed: u64, tally: &mut Tally) -> Result<(), String> {
    let report = audited(request, seed, MOST_STATES as u32, tally)?;
    let on_model = report.audit.iter().flat_map(|audit| &audit.findings).map(|finding| Some(finding.audit));
    let mut all = on_model.chain(report.properties.iter().map(|property| property.audit));
    let is_confirmed = report.limit.is_none() && all.all(|audit| audit == Some(Agreement::Agrees));
    tally.count(if is_confirmed { "wholly confirmed" } else { "too large" }, true);
    Ok(())
}

/// As if the model had too many states to list.
pub fn by_replay(request: &Request, seed: u64, tally: &mut Tally) -> Result<(), String> {
    audited(request, seed, 0, tally).map(drop)
}

fn audited(request: &Request, seed: u64, most_states: u32, tally: &mut Tally) -> Result<Report, String> {
    let (count_states, skip_traces, shrink) = SETTINGS[seed as usize % SETTINGS.len()];
    let request = Request {
        audit: true,
        audit_states: Some(most_states),
        count_states,
        skip_traces,
        ..request.clone()
    };
    let report = tertium::check(&request, Rc::new(Impatient { shrink, reports: Cell::new(0) }));
    let audit = report.audit.as_ref().ok_or_else(|| format!("not audited: {:?}", report.diagnostics))?;
    if report.audit_disagrees() {
        let notes = Vec::from_iter(report.properties.iter().map(|it| (&it.text, it.audit, &it.audit_note)));
        return Err(format!("the audit disagrees, with shrink {shrink}: {notes:#?} {:#?}", audit.findings));
    }
    tally.count("models", true);
    tally.count("refused", report.is_refused());
    for property in &report.properties {
        let how = match property.audit_method {
            Some(Method::States) if property.kind == PropertyKind::Query => "queries by states",
            Some(Method::States) => "by states",
            Some(Method::Trace) => "by trace",
            Some(Method::Proof) => "by proof",
            None => "unconfirmed",
        };
        tally.count(how, true);
        tally.count("negations", property.audit_negation == Some(Agreement::Agrees));
    }
    Ok(report)
}
