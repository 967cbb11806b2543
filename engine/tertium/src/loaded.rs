//! From a request to a checker that can be asked.

use crate::Host;
use crate::describe::{self, Describer};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tertium_check::{Checker, Faults, Options, Stop};
use tertium_lower::Lowered;
use tertium_model::{Exprs, Model, Role, Value, VarId};
use tertium_report::{FORMAT, Language, Limit, Progress, Refusal, Report, Request, State};

/// For a request that sets no limit.
pub const DEFAULT_MEMORY_MB: u32 = 4096;

pub fn lower(request: &Request, host: &dyn Host) -> Lowered {
    tertium_lower::lower(request, &|from, link| host.linked_file(from, link))
}

/// A report with no results yet, and the model unless it is refused.
pub fn read(request: &Request, host: &dyn Host) -> (Report, Option<(Describer, Model)>) {
    read_as(request, host, |lowered| lowered)
}

/// The same, with a say in what becomes of the lowered text.
pub fn read_as(
    request: &Request,
    host: &dyn Host,
    adopt: fn(Lowered) -> Lowered,
) -> (Report, Option<(Describer, Model)>) {
    let (progress, is_stopped) =
        (Progress { phase: "reading the model".into(), ..Progress::default() }, Cell::new(false));
    let should_stop = || {
        is_stopped.set(host.progress(&progress).is_break());
        is_stopped.get()
    };
    let Lowered { sources, language, model, algebra_from_model, diagnostics, legend, .. } =
        adopt(tertium_lower::lower_until(request, &|from, link| host.linked_file(from, link), &should_stop));
    if is_stopped.get() {
        return (Report { format: FORMAT, language, limit: Some(Limit::Time), ..Report::default() }, None);
    }
    let mut report = Report {
        format: FORMAT,
        language,
        algebra_from_model,
        dead_ends_allowed: request.allow_dead_ends,
        diagnostics: diagnostics.iter().map(|it| describe::diagnostic(&sources, it)).collect(),
        ..Report::default()
    };
    let Some(model) = model else { return (report, None) };
    if request.skip_model_properties && model.properties.is_empty() {
        // Checking nothing in place of the model's properties would look like a pass.
        report.diagnostics.extend(request.properties.iter().map(describe::no_formula));
        if report.is_refused() {
            return (report, None);
        }
    }
    let describer = Describer::new(sources, &model, language).with_legend(legend);
    (report.automata, report.predicates) = (describer.automata(), describer.predicates());
    report.weak_fairness = describer.weak_fairness();
    report.algebra = Some(model.algebra().name().into());
    report.lattice = Some(describe::lattice(model.algebra()));
    report.properties = model.properties.iter().map(|property| describer.unanswered(property)).collect();
    (report, Some((describer, model)))
}

/// A model that reaches no undefined value.
pub struct Loaded {
    pub checker: Checker,
    pub describer: Describer,
    /// What a progress line puts before the checker's phase.
    pub task: Rc<RefCell<String>>,
}

impl Loaded {
    /// What it finds about undefined values goes into the report. `None` if that refuses the model.
    pub fn new(
        (describer, model): (Describer, Model),
        request: &Request,
        host: Rc<dyn Host>,
        report: &mut Report,
    ) -> Result<Option<Loaded>, Stop> {
        let options = Options {
            memory_bytes: u64::from(request.memory_limit_mb.unwrap_or(DEFAULT_MEMORY_MB)) << 20,
            will_count: request.count_states,
            shrink: host.shrink_thresholds(),
        };
        let task: Rc<RefCell<String>> = Rc::default();
        let prefix = task.clone();
        let mut checker = Checker::new(model, options, move |progress| {
            let phase = format!("{}{}", prefix.borrow(), progress.phase);
            host.progress(&Progress { phase, iteration: progress.iteration, nodes: progress.nodes as u32 })
        })?;
        match checker.faults()? {
            Faults::Reached(fault, path) => {
                let path = Some(&*path).filter(|_| !request.skip_traces);
                report.diagnostics.push(describer.reached_fault(checker.exprs(), &fault, path));
                report.properties.clear();
                return Ok(None);
            }
            Faults::Unreachable(faults) if report.language == Some(Language::Smv) => {
                report.diagnostics.extend(describer.unreachable_faults(checker.exprs(), &faults));
            }
            Faults::Unreachable(_) => {}
        }
        Ok(Some(Loaded { checker, describer, task }))
    }

    /// The reachable state that has these values. It may lack some variables, and have other names too.
    pub fn locate(&mut self, state: &State) -> Result<Vec<Value>, Refusal> {
        let mut given = read_state(self.checker.exprs(), state)?;
        given.retain(|&(var, _)| self.checker.exprs().variable(var).role == Role::State);
        self.attempt(|checker| checker.locate(&given))?
            .map_or_else(|| refuse("The model cannot reach such a state."), Ok)
    }

    /// After a job that ran out of memory, the next one may still fit.
    pub fn attempt<T>(&mut self, job: impl FnOnce(&mut Checker) -> Result<T, Stop>) -> Result<T, Limit> {
        let outcome = job(&mut self.checker);
        if let Err(Stop::Memory) = outcome {
            self.checker.recover().map_err(limit)?;
        }
        outcome.map_err(limit)
    }
}

/// Makes a final report of the last one that a host has heard of, if it ends the run itself.
pub fn cut_short(report: &mut Report, limit: Limit) {
    report.limit = Some(limit);
    report.properties.iter_mut().for_each(|property| describe::give_up(property, limit));
}

pub fn limit(stop: Stop) -> Limit {
    if stop == Stop::Memory { Limit::Memory } else { Limit::Time }
}

pub fn refuse<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal { message: message.into(), limit: None })
}

/// The values of the variables that a state names.
pub fn read_state(exprs: &Exprs, state: &State) -> Result<Vec<(VarId, Value)>, Refusal> {
    let (algebra, mut values) = (exprs.algebra(), Vec::new());
    for (var, variable) in exprs.var_ids().zip(exprs.variables()).filter(|(_, it)| it.role != Role::Choice) {
        let Some((scalar, text)) = state.get(&variable.name).map(|it| (it, it.to_string())) else { continue };
        let readings = [
            exprs.symbol_named(&text).map(Value::Symbol),
            text.parse().ok().map(Value::Number),
            text.to_lowercase().parse().ok().map(Value::Bool),
            algebra.element_named(&text).map(|element| Value::of_element(algebra, element)),
            scalar.is_dead().then(|| variable.domain.value(algebra, 0)),
        ];
        match readings.into_iter().flatten().find(|&value| variable.domain.code(algebra, value).is_some()) {
            Some(value) => values.push((var, value)),
            None => return refuse(format!("`{}` cannot have the value `{text}`.", variable.name)),
        }
    }
    Ok(values)
}
