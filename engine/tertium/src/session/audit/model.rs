//! The audit of what the report says of the model itself: undefined values, dead ends and the number of states.

use super::words::{self, rejected};
use super::{Auditor, LEAST_EFFORT, Outcome, Session, unless_late};
use tertium_audit::{Audit, Exceeded, Forecast, Limits, Rejection};
use tertium_check::Checker;
use tertium_model::Model;
use tertium_report::{Agreement, Finding, Limit, Method, Subject};

impl Session {
    pub(in crate::session) fn audit_model(&mut self) -> Result<(), Limit> {
        let (model, effort) = (self.fresh_model(), LEAST_EFFORT.max(2 * self.turn_to(None).checker.work()));
        let count = self.symbolic_count(effort)?;
        let listed = self.list(&model, count.as_deref())?;
        let mut auditor = Auditor { model, listed: None, effort, costly_proofs: 0, costly_negations: 0 };
        match listed {
            Ok(audit) if !audit.faults().is_empty() => {
                self.report.audit = Some(words::audit(None, words::LISTED_TO_FAULT.into()));
                self.add_finding(Subject::UndefinedValue, Outcome::Disagrees(words::MISSED_FAULT.into()));
                for index in 0..self.findings.len() {
                    self.record(index, Outcome::Disagrees(words::MISSED_FAULT.into()));
                    self.announce(index);
                }
                return Ok(());
            }
            Ok(audit) => {
                self.report.audit =
                    Some(words::audit(Some(audit.reachable()), words::listed(audit.reachable())));
                self.add_finding(
                    Subject::UndefinedValue,
                    Outcome::Agrees(Method::States, words::NO_FAULT.into()),
                );
                if let Some(count) = count {
                    self.add_finding(Subject::Reachable, words::compare_counts(&count, audit.reachable()));
                }
                auditor.listed = Some(audit);
            }
            Err(why) => {
                let summary = words::not_listed(why, count.as_deref(), self.most_states());
                self.report.audit = Some(words::audit(None, summary));
                self.add_finding(
                    Subject::UndefinedValue,
                    words::needs_list("that no undefined value is reached"),
                );
                if self.report.reachable.is_some() {
                    self.add_finding(Subject::Reachable, words::needs_list("the number of states"));
                }
            }
        }
        if let Some(is_reached) = self.report.dead_end {
            let outcome = self.confirm_dead_end(&auditor, is_reached)?;
            self.add_finding(Subject::DeadEnd, outcome);
        }
        self.auditor = Some(auditor);
        Ok(())
    }

    /// The model was refused for an undefined value.
    pub(in crate::session) fn audit_refusal(&mut self) -> Result<(), Limit> {
        let model = self.fresh_model();
        let trace = self.report.diagnostics.iter().find_map(|it| it.trace.as_ref());
        let (summary, outcome) = match trace.map(|trace| self.replayer(&model).replay_fault(trace)) {
            Some(Ok(())) => (words::REPLAYED_FAULT, Outcome::Agrees(Method::Trace, words::FAULT.into())),
            Some(Err(Rejection::LeftOut | Rejection::Exceeded(_))) | None => match self.list(&model, None)? {
                Ok(audit) if audit.faults().is_empty() => {
                    (words::LISTED_TO_FAULT, Outcome::Disagrees(words::FALSE_FAULT.into()))
                }
                Ok(_) => (words::LISTED_TO_FAULT, Outcome::Agrees(Method::States, words::FAULT.into())),
                Err(_) => (words::LISTED_TO_FAULT, words::needs_list("it without a trace")),
            },
            Some(Err(why)) => (words::REPLAYED_FAULT, rejected("trace to the undefined value", &why)),
        };
        self.report.audit = Some(words::audit(None, summary.into()));
        self.add_finding(Subject::UndefinedValue, outcome);
        Ok(())
    }

    /// A wrong count could make the audit confirm less, but never more.
    fn symbolic_count(&mut self, effort: u64) -> Result<Option<String>, Limit> {
        if self.report.reachable.is_some() {
            return Ok(self.report.reachable.clone());
        }
        match self.turn_to(None).attempt(|checker| checker.within_effort(effort, Checker::count_reachable)) {
            Err(Limit::Time) => Err(Limit::Time),
            count => Ok(count.ok().flatten().map(|count| count.to_string())),
        }
    }

    fn most_states(&self) -> usize {
        self.request.audit_states.map_or(Limits::default().states, |most| most.min(i32::MAX as u32) as usize)
    }

    fn list(&self, model: &Model, count: Option<&str>) -> Result<Result<Audit, Exceeded>, Limit> {
        let states = count.map_or(0, |count| count.parse().unwrap_or(usize::MAX));
        let limits = Limits { states: self.most_states(), ..self.audit_limits(7) };
        let forecast = Forecast { states, stops_at_fault: true };
        unless_late(Audit::monitored(model, limits, forecast, self.audit_monitor(states)))
    }

    fn confirm_dead_end(&self, auditor: &Auditor, is_reached: bool) -> Result<Outcome, Limit> {
        self.audit_phase.replace("audit of dead ends".into());
        let replay = |trace| self.replayer(&auditor.model).replay_dead_end(trace);
        let is_listed = auditor.listed.as_ref().map(|audit| audit.dead_end_distance().is_some());
        Ok(match (is_listed, self.report.dead_end_trace.as_ref().map(replay)) {
            (_, Some(Err(Rejection::Exceeded(Exceeded::Time)))) => return Err(Limit::Time),
            (Some(found), _) if found != is_reached => Outcome::Disagrees(words::dead_end_differs(found)),
            (_, Some(Err(why))) if !why.is_inconclusive() => rejected("trace to the dead end", &why),
            (Some(found), _) => Outcome::Agrees(Method::States, words::dead_end(found)),
            (None, Some(Ok(()))) if is_reached => Outcome::Agrees(Method::Trace, words::dead_end(true)),
            (None, _) if is_reached => words::needs_list("a dead end without a trace that it can follow"),
            (None, _) => words::needs_list("that no dead end is reached"),
        })
    }

    fn add_finding(&mut self, subject: Subject, outcome: Outcome) {
        let ((audit, method, note), report) = (outcome.parts(), &mut self.report);
        match subject {
            Subject::DeadEnd if audit == Agreement::Disagrees => {
                (report.dead_end, report.dead_end_trace) = (None, None)
            }
            Subject::Reachable if audit == Agreement::Disagrees => report.reachable = None,
            _ => {}
        }
        report.audit.get_or_insert_default().findings.push(Finding { subject, audit, method, note });
    }
}
