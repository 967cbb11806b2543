//! What each kind of task needs.

use super::written;
use super::{About, Reader};
use crate::coursework::draft::{Draft, value_named};
use crate::coursework::fields::Text;
use crate::coursework::formula::example;
use crate::coursework::pinned::read_given;
use crate::coursework::{Check, Goal, Kind, LONGEST_PATH, Path, Setback};
use tertium_model::Claim;
use tertium_report::Logic;
use toml::Spanned;

impl Reader<'_> {
    /// As `draft`, with no query among the formulas.
    fn claims(&mut self, about: About, model: &Text, formulas: &[(&Text, Logic)]) -> Option<Draft> {
        let draft = self.draft(about, model, formulas)?;
        for (property, (text, _)) in draft.model.properties.iter().zip(formulas) {
            self.require(
                property.placeholders.is_empty(),
                text.span(),
                "only a prediction can have a query",
            )?;
        }
        Some(draft)
    }

    pub(super) fn modelling(&mut self, about: About, model: &Text) -> Option<Kind> {
        let written::Task { kind, checks, possible, .. } = about.written;
        let message =
            "a modelling task needs `possible`: behaviours that a model must keep, such as `EF done`";
        self.require(!possible.is_empty(), kind.span(), message);
        let formulas: Vec<_> = checks.iter().chain(possible).map(|it| (&it.formula, Logic::Either)).collect();
        let draft = self.claims(about, model, &formulas)?;
        for (check, property) in possible.iter().zip(&draft.model.properties[checks.len()..]) {
            let is_on_all_paths = matches!(property.claim, Claim::Ltl(_)) && check.value.is_none();
            let message = "an LTL formula must hold on every path; say what is possible in CTL, with `E`";
            self.require(!is_on_all_paths, check.formula.span(), message);
        }
        let mut read = |check: &written::Check| {
            let value = check.value.as_ref().map(|value| (value.get_ref().to_string(), value.span()));
            if let Some((name, at)) = value.clone() {
                let algebra = draft.model.algebra();
                let message = format!("the algebra `{}` has no such value", algebra.name());
                self.require(value_named(algebra, &name).is_some(), at, message);
            }
            let (formula, value) = (check.formula.get_ref().clone(), value.map(|(name, _)| name));
            Check { formula, value, says: check.says.clone(), hidden: check.hidden }
        };
        let [checks, possible] = [checks, possible].map(|list| list.iter().map(&mut read).collect());
        Some(Kind::Model { checks, possible })
    }

    pub(super) fn formula(&mut self, about: About, model: &Text) -> Option<Kind> {
        let written::Task { kind, logic, reference, accept, reject, compare_on, .. } = about.written;
        let (Some(logic), Some(reference)) = (*logic, reference) else {
            return self.refuse(kind.span(), "a formula task needs `logic` and `reference`");
        };
        let draft = self.claims(about, model, &[(reference, logic)])?;
        for other in compare_on {
            self.require(
                logic == Logic::Ctl,
                other.span(),
                "LTL is compared on all sequences, so needs no model",
            )?;
            self.claims(about, other, &[(reference, logic)])?;
        }
        let has_feedback = about.task.self_study || !accept.is_empty() && !reject.is_empty();
        let message = "a graded formula task needs `accept` and `reject`, which give students their feedback";
        self.require(has_feedback, kind.span(), message);
        let [accept, reject] = [accept, reject]
            .map(|paths| paths.iter().filter_map(|path| self.example(&draft, path)).collect());
        let compare_on = compare_on.iter().map(super::model_file).collect();
        Some(Kind::Formula {
            logic,
            reference: Some(reference.get_ref().clone()),
            accept,
            reject,
            compare_on,
        })
    }

    fn example(&mut self, draft: &Draft, path: &Spanned<Path>) -> Option<Path> {
        let states = match example(path.get_ref()) {
            Ok((states, _)) => states,
            Err(fault) => return self.refuse(path.span(), fault),
        };
        match states.iter().find_map(|state| read_given(&draft.model.exprs, &[], state).err()) {
            Some(Setback::Wrong(fault, _)) => {
                self.refuse(path.span(), fault.trim_end_matches('.').replacen("There", "there", 1))
            }
            _ => Some(path.get_ref().clone()),
        }
    }

    pub(super) fn prediction(&mut self, about: About, model: &Text) -> Option<Kind> {
        let Some(formula) = &about.written.formula else {
            return self.refuse(about.written.kind.span(), "a prediction needs `formula`");
        };
        let draft = self.draft(about, model, &[(formula, Logic::Either)])?;
        let algebra = draft.model.algebra();
        let choices = match draft.model.properties[0].placeholders.len() {
            0 => algebra.elements().rev().map(|value| algebra.name_of(value).into()).collect(),
            1 => Vec::new(),
            _ => return self.refuse(formula.span(), "a query to predict has only one placeholder"),
        };
        Some(Kind::Predict { formula: formula.get_ref().clone(), choices })
    }

    pub(super) fn trace(&mut self, about: About, model: &Text) -> Option<Kind> {
        let written::Task { kind, reach, satisfy, max_steps, .. } = about.written;
        let (text, logic, goal): (_, _, fn(String) -> Goal) = match (reach, satisfy) {
            (Some(text), None) => (text, Logic::Ctl, Goal::Reach),
            (None, Some(text)) => (text, Logic::Ltl, Goal::Satisfy),
            _ => return self.refuse(kind.span(), "a trace task needs either `reach` or `satisfy`"),
        };
        self.claims(about, model, &[(text, logic)])?;
        let message = format!("`max_steps` is at most {LONGEST_PATH}");
        self.require(max_steps.is_none_or(|steps| steps <= LONGEST_PATH), kind.span(), message)?;
        Some(Kind::Trace { goal: goal(text.get_ref().clone()), max_steps: *max_steps })
    }
}
