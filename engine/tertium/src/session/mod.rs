//! One check, a piece of work at a time. The model stays loaded for further questions.

mod ask;
mod audit;

use crate::Host;
use crate::describe::{self, Describer};
use crate::loaded::{self, Loaded};
use audit::Auditor;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use tertium_check::{Answer, Checker, Path, VacuitySearch};
use tertium_lower::Lowered;
use tertium_model::{ExprId, Model};
use tertium_report::{Effort, Event, Limit, PropertyKind, Question, Report, Request};

/// In the checker's units of work, of which a second has about twenty million.
const LEAST_GLANCE: u64 = 60_000;
const LOOK: u64 = 6_000_000;
/// A glance may also take this part of what the check took.
const GLANCE_SHARE: u64 = 32;

/// Checks every property, and tells the host of each result as it comes.
pub fn check(request: &Request, host: Rc<dyn Host>) -> Report {
    let mut session = Session::open(request.clone(), host);
    while session.advance() {}
    session.report
}

/// All verdicts come first, so that nothing else can hold one up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Verdicts,
    Traces,
    Audit,
    Questions,
    Coverage,
    Done,
}

#[derive(Clone, PartialEq)]
enum Task {
    Load,
    Verdict(usize),
    Count,
    TraceDeadEnd,
    Trace(usize),
    AuditModel,
    Audit(usize),
    Negation(usize),
    Ask(usize, Question),
    Coverage,
}

impl Task {
    /// An excerpt can show what fails, and nothing else about the system.
    fn suits_excerpt(&self) -> bool {
        matches!(self, Task::Load | Task::Verdict(_) | Task::TraceDeadEnd | Task::Trace(_))
    }
}

/// What is kept about a property for later questions.
#[derive(Default)]
struct Findings {
    answer: Option<Answer>,
    /// Those of its traces, in their order.
    paths: Option<Vec<Path>>,
    vacuity: Option<VacuitySearch>,
    /// Whether a query's list of solutions is cut short.
    lacks_solutions: bool,
}

pub struct Session {
    request: Request,
    host: Rc<dyn Host>,
    report: Report,
    agenda: VecDeque<Task>,
    unloaded: Option<(Describer, Model)>,
    loaded: Option<Loaded>,
    findings: Vec<Findings>,
    /// The checker takes its model apart, so an audit and the questions about the text need another.
    as_written: Option<Model>,
    auditor: Option<Auditor>,
    /// What a progress line says of the audit, unless that is listing states.
    audit_phase: Rc<RefCell<String>>,
}

impl Session {
    /// Reads the model, and checks nothing yet.
    pub fn open(request: Request, host: Rc<dyn Host>) -> Session {
        let (report, unloaded) = loaded::read_as(&request, &*host, Lowered::accepting_excerpt);
        let (properties, mut agenda) = (0..report.properties.len(), VecDeque::new());
        if let Some((describer, _)) = &unloaded {
            host.event(Event::Outline(Box::new(report.clone())));
            agenda.push_back(Task::Load);
            agenda.extend(properties.clone().map(Task::Verdict));
            agenda.extend(request.count_states.then_some(Task::Count));
            if !request.skip_traces {
                agenda.push_back(Task::TraceDeadEnd);
                agenda.extend(properties.clone().map(Task::Trace));
            }
            if request.audit {
                agenda.push_back(Task::AuditModel);
                agenda.extend(properties.clone().map(Task::Audit));
                agenda.extend(properties.clone().map(Task::Negation));
            }
            for question in &request.questions {
                agenda.extend(properties.clone().map(|property| Task::Ask(property, question.clone())));
            }
            agenda.push_back(Task::Coverage);
            agenda.retain(|task| !describer.is_excerpt || task.suits_excerpt());
        }
        let findings = properties.map(|_| Findings::default()).collect();
        let (loaded, as_written, auditor, audit_phase) = Default::default();
        Session {
            request,
            host,
            report,
            agenda,
            unloaded,
            loaded,
            findings,
            as_written,
            auditor,
            audit_phase,
        }
    }

    /// All that is known so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Lets a test put a wrong result before the audit.
    #[doc(hidden)]
    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.report
    }

    /// What the next piece of work is.
    pub fn stage(&self) -> Stage {
        match self.agenda.front() {
            Some(Task::Load | Task::Verdict(_)) => Stage::Verdicts,
            Some(Task::Count | Task::TraceDeadEnd | Task::Trace(_)) => Stage::Traces,
            Some(Task::AuditModel | Task::Audit(_) | Task::Negation(_)) => Stage::Audit,
            Some(Task::Ask(..)) => Stage::Questions,
            Some(Task::Coverage) => Stage::Coverage,
            None => Stage::Done,
        }
    }

    /// Does one piece of work, and says whether any is left.
    pub fn advance(&mut self) -> bool {
        if let Some(task) = self.agenda.pop_front() {
            self.run(task);
        }
        !self.agenda.is_empty()
    }

    /// Does a task now, if it is still to be done.
    fn bring_forward(&mut self, task: Task) {
        if let Some(at) = self.agenda.iter().position(|other| *other == task) {
            self.agenda.remove(at);
            self.run(task);
        }
    }

    fn run(&mut self, task: Task) {
        let outcome = match task {
            Task::Load => self.load(),
            Task::Verdict(index) => self.answer(index),
            Task::Count => self.count(),
            Task::TraceDeadEnd => self.trace_dead_end(),
            Task::Trace(index) => self.trace(index),
            Task::AuditModel => self.audit_model(),
            Task::Audit(index) => self.audit(index, Session::confirm),
            Task::Negation(index) => self.audit(index, Session::evaluate_negation),
            Task::Ask(index, question) => self.add_reply(index, question),
            Task::Coverage => return self.survey(),
        };
        if let Err(limit) = outcome {
            self.report.limit = Some(limit);
        }
        if outcome == Err(Limit::Time) || self.loaded.is_none() {
            self.agenda.clear();
        }
        if let Some(limit) = self.report.limit.filter(|_| self.stage() != Stage::Verdicts) {
            self.report.properties.iter_mut().for_each(|property| describe::give_up(property, limit));
        }
        if self.request.audit && self.stage() > Stage::Audit {
            self.end_audit();
        }
    }

    /// The progress line then names the property, if there is one.
    fn turn_to(&mut self, property: Option<usize>) -> &mut Loaded {
        let loaded = self.loaded.as_mut().expect("there is no work without a model");
        let name = |index| format!("property {} of {}: ", index + 1, self.findings.len());
        loaded.task.replace(property.map_or(String::new(), name));
        loaded
    }

    fn load(&mut self) -> Result<(), Limit> {
        let Some(unloaded) = self.unloaded.take() else { return Ok(()) };
        // So it is with TLC's `CHECK_DEADLOCK FALSE`. An excerpt may stop anywhere, which says nothing of its model.
        let may_stop = unloaded.1.final_states.iter().any(|it| it.expr == ExprId::TRUE);
        self.report.dead_ends_allowed |= may_stop && !unloaded.1.is_excerpt;
        let is_about_text = |question: &Question| matches!(question, Question::Blame | Question::Influence);
        let needs_copy = self.request.audit || self.request.questions.iter().any(is_about_text);
        self.as_written = needs_copy.then(|| unloaded.1.clone());
        self.loaded = Loaded::new(unloaded, &self.request, self.host.clone(), &mut self.report)
            .map_err(loaded::limit)?;
        let Some(loaded) = &mut self.loaded else {
            return if self.request.audit { self.audit_refusal() } else { Ok(()) };
        };
        let dead_end = loaded.attempt(Checker::has_dead_end);
        self.report.dead_end = dead_end.ok().filter(|&is_found| is_found || !loaded.describer.is_excerpt);
        self.host.event(Event::Outline(Box::new(self.report.clone())));
        dead_end.map(drop)
    }

    fn answer(&mut self, index: usize) -> Result<(), Limit> {
        let is_invariant = self.report.properties[index].kind == PropertyKind::Invar;
        let is_excerpt = self.is_excerpt();
        // Only an invariant's value does not depend on the dead ends.
        let is_answerable = is_invariant || self.report.dead_end.is_some() && !is_excerpt;
        let loaded = self.turn_to(Some(index));
        let top = loaded.checker.exprs().algebra().top();
        let answer = is_answerable.then(|| loaded.attempt(|checker| checker.answer(index))).transpose()?;
        if is_excerpt && !matches!(answer, Some(Answer::Value { value, .. }) if value != top) {
            self.report.properties[index].summary = "The search ended before it had an answer.".into();
            self.announce(index);
            return Ok(());
        }
        let Some(answer) = answer else { return Ok(()) };
        if let Some(Loaded { checker, describer, .. }) = &self.loaded {
            describer.answer(checker.exprs(), index, &mut self.report.properties[index], &answer);
        }
        self.findings[index].lacks_solutions =
            matches!(&answer, Answer::Solutions(found) if !found.is_complete);
        // Solutions can be many, and no later question needs them.
        self.findings[index].answer = Some(answer).filter(|answer| matches!(answer, Answer::Value { .. }));
        self.announce(index);
        Ok(())
    }

    fn is_excerpt(&self) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| loaded.describer.is_excerpt)
    }

    fn count(&mut self) -> Result<(), Limit> {
        self.report.reachable = Some(self.turn_to(None).attempt(Checker::count_reachable)?.to_string());
        Ok(())
    }

    fn trace_dead_end(&mut self) -> Result<(), Limit> {
        if self.report.dead_end == Some(true) {
            let loaded = self.turn_to(None);
            let path = loaded.attempt(Checker::path_to_dead_end)?;
            self.report.dead_end_trace = Some(loaded.describer.dead_end(loaded.checker.exprs(), &path));
        }
        Ok(())
    }

    fn trace(&mut self, index: usize) -> Result<(), Limit> {
        let findings = &self.findings[index];
        let Some(answer) = findings.answer.clone().filter(|_| findings.paths.is_none()) else {
            return Ok(());
        };
        let evidence = self.turn_to(Some(index)).attempt(|checker| checker.evidence(index, &answer));
        let property = &mut self.report.properties[index];
        let before = property.clone();
        let outcome = evidence.as_ref().map(drop).map_err(|&limit| limit);
        match (evidence, &self.loaded) {
            (Ok(evidence), Some(Loaded { checker, describer, .. })) => {
                self.findings[index].paths = Some(describer.evidence(checker.exprs(), property, evidence));
            }
            (Err(Limit::Memory), _) => {
                property.notes.push("There was not enough memory to find a trace.".into())
            }
            _ => {}
        }
        if *property != before {
            self.announce(index);
        }
        outcome
    }

    /// The verdicts stand whatever becomes of this, so a limit is reported only if all of it was asked for.
    fn survey(&mut self) {
        let effort = self.request.coverage;
        let loaded = self.turn_to(None);
        let effort = match effort {
            Effort::Glance => LEAST_GLANCE.max(loaded.checker.work() / GLANCE_SHARE),
            Effort::Look => LOOK,
            Effort::Unlimited => u64::MAX,
        };
        let mut gaps = Vec::new();
        let outcome = loaded.attempt(|checker| checker.find_gaps(effort, &mut gaps));
        let warnings = loaded.describer.gaps(&loaded.checker, &gaps);
        self.report.diagnostics.extend(warnings);
        if effort == u64::MAX {
            self.report.limit = self.report.limit.or(outcome.err());
        }
    }

    fn announce(&self, index: usize) {
        self.host.event(Event::Property { index, property: Box::new(self.report.properties[index].clone()) });
    }
}
