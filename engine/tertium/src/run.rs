//! One check, from the request to the report.

use crate::Host;
use crate::describe::{self, Describer};
use std::cell::RefCell;
use std::rc::Rc;
use tertium_check::{Answer, Checker, Faults, Options, Stop};
use tertium_model::Model;
use tertium_report::{Event, FORMAT, Language, Limit, Progress, PropertyKind, Report, Request};

const DEFAULT_MEMORY_MB: u32 = 4096;

/// Checks every property, and tells the host of each result as it comes.
pub fn check(request: &Request, host: Rc<dyn Host>) -> Report {
    let lowered = tertium_lower::lower(request, &|from, link| host.linked_file(from, link));
    let mut report = Report {
        format: FORMAT,
        language: lowered.language,
        algebra_from_model: lowered.algebra_from_model,
        dead_ends_allowed: request.allow_dead_ends,
        diagnostics: lowered
            .diagnostics
            .iter()
            .map(|it| describe::diagnostic(&lowered.sources, it))
            .collect(),
        ..Report::default()
    };
    let Some(model) = lowered.model else { return report };
    if request.skip_model_properties && model.properties.is_empty() {
        // Checking nothing in place of the model's properties would look like a pass.
        report.diagnostics.extend(request.properties.iter().map(describe::no_formula));
        if report.is_refused() {
            return report;
        }
    }
    let describer = Describer::new(lowered.sources, &model);
    report.algebra = Some(model.algebra().name().into());
    report.lattice = Some(describe::lattice(model.algebra()));
    report.properties = model.properties.iter().map(|property| describer.unanswered(property)).collect();
    host.event(Event::Outline(Box::new(report.clone())));

    let mut run = Run { request, host, describer, report, task: Rc::default() };
    if let Err(stop) = run.all(model) {
        run.reach_limit(stop);
    }
    if let Some(limit) = run.report.limit {
        run.report.properties.iter_mut().for_each(|property| describe::give_up(property, limit));
    }
    run.report
}

struct Run<'a> {
    request: &'a Request,
    host: Rc<dyn Host>,
    describer: Describer,
    report: Report,
    /// What a progress line puts before the checker's phase.
    task: Rc<RefCell<String>>,
}

impl Run<'_> {
    fn all(&mut self, model: Model) -> Result<(), Stop> {
        let mut checker = self.start(model)?;
        match checker.faults()? {
            Faults::Reached(fault, path) => {
                let path = Some(&*path).filter(|_| !self.request.skip_traces);
                self.report.diagnostics.push(self.describer.reached_fault(checker.exprs(), &fault, path));
                self.report.properties.clear();
                return Ok(());
            }
            Faults::Unreachable(faults) if self.report.language == Some(Language::Smv) => {
                self.report.diagnostics.extend(self.describer.unreachable_faults(checker.exprs(), &faults));
            }
            Faults::Unreachable(_) => {}
        }
        self.report.dead_end = self.attempt(&mut checker, Checker::has_dead_end)?;
        self.host.event(Event::Outline(Box::new(self.report.clone())));

        let answers = self.answer_all(&mut checker)?;
        if self.request.count_states {
            self.report.reachable =
                self.attempt(&mut checker, Checker::count_reachable)?.map(|count| count.to_string());
        }
        if !self.request.skip_traces {
            self.trace_dead_end(&mut checker)?;
            answers
                .iter()
                .try_for_each(|(index, answer)| self.trace_property(&mut checker, *index, answer))?;
        }
        Ok(())
    }

    fn start(&self, model: Model) -> Result<Checker, Stop> {
        let megabytes = self.request.memory_limit_mb.unwrap_or(DEFAULT_MEMORY_MB);
        let options = Options {
            memory_bytes: u64::from(megabytes) << 20,
            will_count: self.request.count_states,
            shrink: self.host.shrink_thresholds(),
        };
        let (host, task) = (self.host.clone(), self.task.clone());
        Checker::new(model, options, move |progress| {
            let phase = format!("{}{}", task.borrow(), progress.phase);
            host.progress(&Progress { phase, iteration: progress.iteration, nodes: progress.nodes as u32 })
        })
    }

    /// All verdicts come before any trace, so that a costly trace cannot hold one up.
    fn answer_all(&mut self, checker: &mut Checker) -> Result<Vec<(usize, Answer)>, Stop> {
        let mut answers = Vec::new();
        for index in 0..self.report.properties.len() {
            // Only an invariant's value does not depend on the dead ends.
            if self.report.dead_end.is_none() && self.report.properties[index].kind != PropertyKind::Invar {
                continue;
            }
            self.turn_to(index);
            if let Some(answer) = self.attempt(checker, |checker| checker.answer(index))? {
                self.describer.answer(index, &mut self.report.properties[index], &answer);
                self.announce(index);
                answers.push((index, answer));
            }
        }
        self.task.take();
        Ok(answers)
    }

    fn trace_dead_end(&mut self, checker: &mut Checker) -> Result<(), Stop> {
        if self.report.dead_end == Some(true) {
            let path = self.attempt(checker, Checker::path_to_dead_end)?;
            self.report.dead_end_trace = path.map(|path| self.describer.dead_end(checker.exprs(), &path));
        }
        Ok(())
    }

    fn trace_property(&mut self, checker: &mut Checker, index: usize, answer: &Answer) -> Result<(), Stop> {
        self.turn_to(index);
        let evidence = self.attempt(checker, |checker| checker.evidence(index, answer))?;
        let property = &mut self.report.properties[index];
        let before = property.clone();
        match evidence {
            Some(evidence) => self.describer.evidence(checker.exprs(), property, &evidence),
            None => property.notes.push("There was not enough memory to find a trace.".into()),
        }
        if *property != before {
            self.announce(index);
        }
        Ok(())
    }

    fn turn_to(&self, index: usize) {
        self.task.replace(format!("property {} of {}: ", index + 1, self.report.properties.len()));
    }

    fn announce(&self, index: usize) {
        self.host.event(Event::Property { index, property: Box::new(self.report.properties[index].clone()) });
    }

    /// A job that runs out of memory gives nothing, but the next one may still fit.
    fn attempt<T>(
        &mut self,
        checker: &mut Checker,
        job: impl FnOnce(&mut Checker) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        match job(checker) {
            Err(Stop::Memory) => {
                self.reach_limit(Stop::Memory);
                checker.recover()?;
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    fn reach_limit(&mut self, stop: Stop) {
        self.report.limit = Some(if stop == Stop::Memory { Limit::Memory } else { Limit::Time });
    }
}
