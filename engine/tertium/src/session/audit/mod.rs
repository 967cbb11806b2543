//! Holds the report to the second checker: by listing the states if they are few enough, and otherwise by replay.

mod listed;
mod model;
mod replayed;
mod words;

use super::Session;
use crate::loaded::DEFAULT_MEMORY_MB;
use std::rc::Rc;
use tertium_audit::{Audit, Exceeded, Limits, Monitor, Replayer};
use tertium_check::{Answer, Negation};
use tertium_model::Model;
use tertium_report::{Agreement, Limit, Method, Progress, Property, Verdict};

/// The least work that the symbolic checker may do for a count or a proof. It takes a few seconds.
const LEAST_EFFORT: u64 = 60_000_000;
/// After this many proofs or negations have cost too much, no more are tried.
const PATIENCE: u8 = 3;
/// A replay takes little work, unless a state on it has vastly many steps.
const REPLAY_WORK: u64 = 200_000_000;
/// It may take this much even if the diagrams have left nothing.
const LEAST_BYTES: u64 = 4 << 20;

/// What is kept from one property's audit to the next.
pub struct Auditor {
    model: Model,
    listed: Option<Audit>,
    effort: u64,
    costly_proofs: u8,
    costly_negations: u8,
}

type Job = fn(&mut Session, &mut Auditor, usize) -> Result<(), Limit>;

/// Each has one sentence for the user.
enum Outcome {
    Agrees(Method, String),
    Unconfirmed(String),
    Disagrees(String),
}

impl Outcome {
    fn parts(self) -> (Agreement, Option<Method>, String) {
        match self {
            Outcome::Agrees(method, note) => (Agreement::Agrees, Some(method), note),
            Outcome::Unconfirmed(note) => (Agreement::Unconfirmed, None, note),
            Outcome::Disagrees(note) => (Agreement::Disagrees, None, note),
        }
    }
}

/// Only the time limit ends an audit. Past any other, it turns to another method or leaves a result unconfirmed.
fn unless_late<T>(outcome: Result<T, Exceeded>) -> Result<Result<T, Exceeded>, Limit> {
    if let Err(Exceeded::Time) = outcome { Err(Limit::Time) } else { Ok(outcome) }
}

impl Session {
    /// Does one of the jobs for a property, unless the model itself has been found at fault.
    pub(super) fn audit(&mut self, index: usize, job: Job) -> Result<(), Limit> {
        let Some(mut auditor) = self.auditor.take() else { return Ok(()) };
        let outcome = job(self, &mut auditor, index);
        self.auditor = Some(auditor);
        self.announce(index);
        outcome
    }

    pub(super) fn confirm(&mut self, auditor: &mut Auditor, index: usize) -> Result<(), Limit> {
        let property = &self.report.properties[index];
        if property.verdict == Verdict::Unknown {
            self.record(index, Outcome::Unconfirmed(words::NO_RESULT.into()));
            return Ok(());
        }
        self.audit_phase.replace(format!("audit of property {} of {}", index + 1, self.findings.len()));
        let is_complete = !self.findings[index].lacks_solutions;
        let by_states =
            auditor.listed.as_ref().map(|audit| listed::confirm(audit, index, property, is_complete));
        let outcome = match by_states.map(unless_late).transpose()? {
            Some(Ok(outcome)) => outcome,
            too_large => match self.replay(auditor, index)? {
                Outcome::Unconfirmed(note) if too_large.is_some() => {
                    Outcome::Unconfirmed(words::too_hard(&note))
                }
                outcome => outcome,
            },
        };
        self.record(index, outcome);
        Ok(())
    }

    /// It shares the encoding with the verdict, so it can withdraw one but not confirm one.
    pub(super) fn evaluate_negation(&mut self, auditor: &mut Auditor, index: usize) -> Result<(), Limit> {
        // The diagrams may now need the memory.
        auditor.listed = None;
        let Some(Answer::Value { value, .. }) = self.findings[index].answer else { return Ok(()) };
        let loaded = self.turn_to(Some(index));
        let outcome = match auditor.costly_negations < PATIENCE {
            true => loaded.attempt(|checker| checker.evaluate_negation(index, value)),
            false => Ok(Negation::TooCostly),
        };
        self.report.properties[index].audit_negation = match outcome {
            Ok(Negation::Agrees) => Some(Agreement::Agrees),
            Ok(Negation::NotApplicable) => None,
            Ok(Negation::Differs(part)) => {
                let part = part.map(|span| self.turn_to(None).describer.quote(span));
                self.record(index, Outcome::Disagrees(words::negation_differs(part)));
                Some(Agreement::Disagrees)
            }
            Ok(Negation::TooCostly) | Err(Limit::Memory) => {
                auditor.costly_negations = auditor.costly_negations.saturating_add(1);
                Some(Agreement::Unconfirmed)
            }
            Err(Limit::Time) => return Err(Limit::Time),
        };
        Ok(())
    }

    fn record(&mut self, index: usize, outcome: Outcome) {
        let (agreement, method, note) = outcome.parts();
        let property = &mut self.report.properties[index];
        if agreement == Agreement::Disagrees {
            let Property { kind, name, text, instance, location, expected_to_fail, .. } =
                std::mem::take(property);
            let summary = words::WITHDRAWN.into();
            *property = Property {
                kind,
                name,
                text,
                instance,
                location,
                expected_to_fail,
                summary,
                ..Property::default()
            };
            self.findings[index] = Default::default();
        }
        (property.audit, property.audit_method, property.audit_note) = (Some(agreement), method, Some(note));
    }

    /// Frees the list of states, and owns up to whatever was left undone.
    pub(super) fn end_audit(&mut self) {
        self.as_written = self.auditor.take().map(|auditor| auditor.model).or(self.as_written.take());
        let reason = match self.report.limit {
            Some(limit) => words::ran_out(limit),
            None if self.is_excerpt() => words::EXCERPT.into(),
            None => return,
        };
        self.report.audit.get_or_insert_with(|| words::audit(None, reason.clone()));
        for index in 0..self.report.properties.len() {
            if self.report.properties[index].audit.is_none() {
                self.record(index, Outcome::Unconfirmed(reason.clone()));
            }
        }
    }

    /// The second checker gets a model that the first has not touched.
    fn fresh_model(&mut self) -> Model {
        self.as_written.take().expect("it was copied before it was loaded")
    }

    /// Of the memory that the diagrams leave, the list may take seven shares and a replay one.
    fn audit_limits(&self, shares: u64) -> Limits {
        let all = u64::from(self.request.memory_limit_mb.unwrap_or(DEFAULT_MEMORY_MB)) << 20;
        let taken = self.loaded.as_ref().map_or(0, |loaded| loaded.checker.bytes());
        Limits { bytes: all.saturating_sub(taken).max(LEAST_BYTES) / 8 * shares, ..Limits::default() }
    }

    fn replayer(&self, model: &Model) -> Replayer {
        Replayer::new(model, Limits { work: REPLAY_WORK, ..self.audit_limits(1) }, self.audit_monitor(0))
    }

    /// With no `expected` number of states, a count of those listed is all that it can tell.
    fn audit_monitor(&self, expected: usize) -> Monitor {
        let (host, phase) = (self.host.clone(), self.audit_phase.clone());
        Rc::new(move |listed| {
            let phase = match &**phase.borrow() {
                "" => words::listing(listed, expected),
                phase => phase.into(),
            };
            host.progress(&Progress { phase, iteration: 0, nodes: 0 })
        })
    }
}
