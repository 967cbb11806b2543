//! Tasks that ask for a formula's value, or for a query's solution.

use super::draft::{Draft, formula, value_named};
use super::{Evidence, Grader, Judged, Setback, finding, wrong};
use tertium_report::Logic;
use tertium_source::join_words;

const RECORDED: &str = "The prediction is recorded.";
const RIGHT: &str = "The prediction is right.";

impl Grader<'_> {
    pub(super) fn prediction(&self, answer: &str, text: &str) -> Judged<&'static str> {
        let formulas = vec![formula("the formula", text, Logic::Either)];
        let draft = self.read_own(self.exercise.model_of(self.task), formulas)?;
        if !draft.model.properties[0].placeholders.is_empty() {
            return self.solution(answer, draft);
        }
        let algebra = draft.model.algebra().clone();
        let Some(predicted) = value_named(&algebra, answer) else {
            let values = algebra.elements().map(|value| algebra.name_of(value).to_string());
            return wrong(format!("The answer must be {}.", join_words(values, "or")));
        };
        if !self.is_final() {
            return Ok(RECORDED);
        }
        let mut trial = self.load(draft)?;
        let checked = trial.check(0)?;
        match checked.value() {
            Some(value) if value == predicted => Ok(RIGHT),
            // A student who is still at work may try again.
            Some(value) if !self.exercise.is_for_students => {
                let shown = finding(&checked.property.summary, trial.trace(&checked)?.map(Evidence::Trace));
                let [value, predicted] = [value, predicted].map(|it| algebra.name_of(it));
                Err(Setback::Wrong(format!("The value is {value}, not {predicted}."), vec![shown]))
            }
            _ => wrong(format!("The value is not {}.", algebra.name_of(predicted))),
        }
    }

    /// Any one of the best solutions will do, however it is written.
    fn solution(&self, answer: &str, query: Draft) -> Judged<&'static str> {
        let model = self.exercise.model_of(self.task);
        if self.read_answer(model, answer, Logic::Ltl, None)?.formula(0).is_temporal() {
            return wrong("The answer must be a condition on one state, with no temporal operator.");
        }
        if !self.is_final() {
            return Ok(RECORDED);
        }
        let solutions = self.load(query)?.check(0)?.property.solutions.unwrap_or_default();
        let mut setback = Setback::Broken("the query has no solution".into());
        for filling in solutions.iter().flat_map(|solution| solution.values()) {
            let draft = self.read_answer(model, answer, Logic::Ltl, Some(&filling.formula))?;
            setback = match self.compare_on_all_sequences(draft) {
                Ok(()) => return Ok(RIGHT),
                Err(Setback::Wrong(..)) if self.exercise.is_for_students => {
                    Setback::Wrong("That is not a best solution.".into(), Vec::new())
                }
                Err(Setback::Wrong(..)) => Setback::Wrong(
                    format!("That is not a best solution, as `{}` is.", filling.formula),
                    Vec::new(),
                ),
                Err(other) => return Err(other),
            };
        }
        Err(setback)
    }
}
