//! Tasks that ask for a formula.

use super::draft::{Draft, broken, formula, refused};
use super::pinned::{lasso, read_given};
use super::{Evidence, Grader, Judged, Path, Setback, finding, wrong};
use tertium_check::Checker;
use tertium_model::{Claim, Connective, Formula};
use tertium_report::{Logic, SourceFile, State, Step, Trace, TraceRole, Verdict};
use tertium_source::Span;

/// The most states that are drawn of one of the exercise's models.
const LARGEST_DRAWING: usize = 24;

/// The indices of the properties in a draft.
pub const ANSWER: usize = 0;
pub const REFERENCE: usize = 1;

pub fn joined(connective: Connective, operands: impl Into<Vec<Formula>>) -> Formula {
    Formula::new(connective, operands, Span::default())
}

impl Draft {
    /// Adds the property that the two CTL formulas have the same value.
    pub fn add_agreement(&mut self) -> usize {
        self.add(Claim::Ctl(joined(Connective::Equal, [self.formula(ANSWER), self.formula(REFERENCE)])))
    }
}

impl Grader<'_> {
    pub(super) fn formula(
        &self,
        answer: &str,
        logic: Logic,
        reference: &str,
        compare_on: &[SourceFile],
    ) -> Judged<&'static str> {
        let own = self.exercise.model_of(self.task);
        let draft = self.read_answer(own, answer, logic, Some(reference))?;
        if logic == Logic::Ltl {
            self.compare_on_all_sequences(draft)?;
            return Ok("The formula is equivalent to the requirement.");
        }
        self.compare_on_random_models(draft)?;
        for model in [own].into_iter().chain(compare_on) {
            self.compare_on_model(self.read_answer(model, answer, logic, Some(reference))?)?;
        }
        Ok("The formula agrees with the requirement on every model that was tried.")
    }

    pub(super) fn read_answer(
        &self,
        model: &SourceFile,
        answer: &str,
        logic: Logic,
        reference: Option<&str>,
    ) -> Judged<Draft> {
        let mut formulas = vec![formula(&self.task.id, answer, logic)];
        formulas.extend(reference.map(|text| formula("the reference", text, logic)));
        let draft = Draft::read(self.exercise, self.task, model, formulas).map_err(|mut errors| {
            let own: Vec<_> = errors
                .extract_if(.., |it| it.location.as_ref().is_some_and(|at| at.file == self.task.id))
                .collect();
            if own.is_empty() { broken(errors) } else { refused("The formula cannot be read.", own) }
        })?;
        if !draft.model.properties[ANSWER].placeholders.is_empty() {
            return wrong("The answer must be a formula, and not a query.");
        }
        Ok(draft.without_fairness())
    }

    /// Decides whether two LTL formulas are equivalent.
    pub(super) fn compare_on_all_sequences(&self, draft: Draft) -> Judged<()> {
        let mut draft = draft.unconstrained();
        let at_most =
            if draft.model.algebra().is_two_valued() { Connective::Implies } else { Connective::AtMost };
        let [is_strong_enough, is_weak_enough] = [[ANSWER, REFERENCE], [REFERENCE, ANSWER]]
            .map(|pair| draft.add(Claim::Ltl(joined(at_most, pair.map(|it| draft.formula(it))))));
        let mut trial = self.load(draft)?;
        let mut difference = |property, message: &str| -> Judged<_> {
            let checked = trial.check(property)?;
            if checked.property.verdict == Verdict::Holds {
                return Ok(None);
            }
            // The remarks would quote the reference.
            let plain = |trace| Trace { caption: message.into(), remarks: Vec::new(), ..trace };
            Ok(Some(finding(message, trial.trace(&checked)?.map(plain).map(Evidence::Trace))))
        };
        let too_weak =
            difference(is_strong_enough, "The formula accepts this, but the requirement does not.")?;
        let too_strong =
            difference(is_weak_enough, "The requirement allows this, but the formula does not.")?;
        let message = match (&too_weak, &too_strong) {
            (None, None) => return Ok(()),
            (Some(_), None) => "The formula is too weak: it allows more than the requirement does.",
            (None, Some(_)) => "The formula is too strong: it forbids more than the requirement does.",
            (Some(_), Some(_)) => {
                "The formula and the requirement are incomparable: each allows what the other forbids."
            }
        };
        Err(Setback::Wrong(message.into(), too_weak.into_iter().chain(too_strong).collect()))
    }

    fn compare_on_model(&self, mut draft: Draft) -> Judged<()> {
        let agreement = draft.add_agreement();
        let mut trial = self.load(draft)?;
        if trial.check(agreement)?.property.verdict != Verdict::Fails {
            return Ok(());
        }
        let graph = trial.loaded.attempt(|checker: &mut Checker| checker.graph(LARGEST_DRAWING))?;
        let mut graph = trial.loaded.describer.graph(trial.loaded.checker.exprs(), graph, &[]);
        graph.nodes.iter_mut().for_each(|node| node.watched.clear());
        let shown = finding("They differ in an initial state of this model.", Some(Evidence::Model(graph)));
        Err(Setback::Wrong("The formula does not say what the requirement does.".into(), vec![shown]))
    }

    /// A variable that an example never gives may have any values, and the verdict must not depend on them.
    pub(super) fn formula_on_examples(
        &self,
        answer: &str,
        logic: Logic,
        accept: &[Path],
        reject: &[Path],
    ) -> Judged<&'static str> {
        let mut free =
            self.read_answer(self.exercise.model_of(self.task), answer, logic, None)?.unconstrained();
        let negation = joined(Connective::Not, [free.formula(ANSWER)]);
        let negation =
            free.add(if logic == Logic::Ltl { Claim::Ltl(negation) } else { Claim::Ctl(negation) });
        let mut findings = Vec::new();
        for (paths, property, verb) in [(accept, ANSWER, "accept"), (reject, negation, "reject")] {
            for path in paths {
                let (states, loop_start) = example(path).map_err(|fault| Setback::Broken(fault.into()))?;
                let given = states.iter().map(|state| read_given(&free.model.exprs, &[], state));
                let mut draft = free.clone();
                draft.pin(&lasso(given.collect::<Judged<_>>()?, loop_start));
                let mut trial = self.load(draft)?;
                if trial.check(property)?.property.verdict != Verdict::Holds {
                    let message = format!("The formula must {verb} this path, but does not.");
                    let top = trial.algebra().name_of(trial.algebra().top());
                    findings.push(finding(
                        &message,
                        Some(Evidence::Trace(drawn(states, loop_start, &message, top))),
                    ));
                }
            }
        }
        match (findings.len(), accept.len() + reject.len()) {
            (0, 0) => Ok("The formula can be read."),
            (0, _) => Ok("The formula is right about every example."),
            (failed, all) => Err(Setback::Wrong(
                format!("The formula is wrong about {failed} of {all} examples."),
                findings,
            )),
        }
    }
}

/// The states, and the index of the one after the last. With no loop, the last state repeats.
pub fn example(path: &Path) -> Result<(Vec<State>, usize), &'static str> {
    let last = path.states.len().checked_sub(1).ok_or("an example has no states")?;
    match path.loop_start.unwrap_or(last) {
        start if start <= last => Ok((path.full_states(), start)),
        _ => Err("`loop` is not the index of a state; the first has the index 0"),
    }
}

fn drawn(states: Vec<State>, loop_start: usize, caption: &str, top: &str) -> Trace {
    let step = Step { weight: top.into(), ..Step::default() };
    Trace {
        role: TraceRole::Counterexample,
        caption: caption.into(),
        steps: vec![step; states.len()],
        states,
        loop_start: Some(loop_start),
        remarks: Vec::new(),
        positions: Vec::new(),
    }
}
