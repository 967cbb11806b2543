//! Vacuity, doubts, blame and influence in words.

use super::verdict::{listed, shape};
use super::{Describer, quoted, steps};
use tertium_check::{Node, Path};
use tertium_model::{Connective, Exprs, Model, RuleKind, RuleSite};
use tertium_report::{Blame, Doubt, Excerpt, Influence, Rule, Topic, Trace, TraceRole, Vacuity};
use tertium_source::Span;

impl Describer {
    pub fn vacuity(&self, property: usize, parts: &[Span], witness: Option<Trace>) -> Vacuity {
        let excerpt = |&span: &Span| {
            let (offset, text) = self.excerpt(property, span)?;
            Some(Excerpt { text: text.into(), offset, location: self.location(span) })
        };
        let parts: Vec<Excerpt> = parts.iter().filter_map(excerpt).collect();
        let named = listed(parts.iter().map(|part| quoted(&part.text)));
        // The search does not look into a macro, and can miss a part that counts both ways.
        let is_tried_in_full = self.properties[property].claim.formulas()[0].parts().iter().all(|part| {
            self.excerpt(property, part.span).is_some()
                && !matches!(part.connective, Connective::Iff | Connective::Equal)
        });
        let summary = match parts.len() {
            0 if is_tried_in_full => "Every part of it affects the result.".into(),
            0 => "No part of its text was found to be without effect.".into(),
            1 => format!("{named} does not affect the result: anything could stand in its place."),
            _ => format!(
                "{named} do not affect the result: anything could stand in the place of any one of them."
            ),
        };
        Vacuity { summary, parts, witness }
    }

    pub fn interesting(&self, exprs: &Exprs, property: usize, path: &Path, atom: Span) -> Trace {
        let atom = quoted(self.excerpt(property, atom).map_or("", |(_, text)| text));
        self.trace(
            exprs,
            path,
            TraceRole::Witness,
            format!("This {} puts the property to the test: on it, {atom} matters.", shape(path)),
        )
    }

    pub fn doubt(&self, exprs: &Exprs, property: usize, doubt: &tertium_check::Doubt) -> Doubt {
        let (text, value, location, state, transition) = match *doubt {
            tertium_check::Doubt::Atom { part, ref state, value } => {
                let node = Node { topic: Topic::Part { part, elapsed: 0 }, state: state.clone() };
                let statement = self.narrator(exprs, property).statement(Some(&node), value);
                (statement.text, value, statement.location, state, None)
            }
            tertium_check::Doubt::Fairness { span, ref state, value } => {
                let text = format!("the fairness constraint {} is {}", self.quote(span), self.truth(value));
                (text, value, Some(self.location(span)), state, None)
            }
            tertium_check::Doubt::Transition { ref source, step, ref target } => {
                let described = self.step(exprs, step, source, &[]);
                let subject =
                    described.rule.as_ref().map_or("a step".into(), |rule| format!("a step of `{rule}`"));
                let (text, location) =
                    (format!("{subject} has the weight {}", described.weight), described.location.clone());
                (text, step.weight, location, source, Some((described, self.state(exprs, target, &[]))))
            }
        };
        Doubt {
            text,
            value: self.algebra.name_of(value).into(),
            location,
            state: self.state(exprs, state, &[]),
            transition,
        }
    }

    fn rules(&self, model: &Model, indices: &[usize]) -> Vec<Rule> {
        let rule = |&index: &usize| {
            let rule = &model.rules[index];
            let guard = rule
                .guard
                .first()
                .zip(rule.guard.last())
                .map(|(first, last)| self.one_line(first.1.to(last.1)));
            let name = match (rule.kind, guard) {
                (RuleKind::Arm, Some(guard)) => format!("{} when {guard}", rule.name),
                (RuleKind::Arm, None) => format!("{} otherwise", rule.name),
                (RuleKind::Alternative, Some(guard)) => format!("{} {guard}", rule.name),
                _ => rule.name.clone(),
            };
            // Several processes can set one variable by the same text.
            let process = match (rule.kind, rule.site) {
                (RuleKind::Arm, RuleSite::Step(Some(action))) if self.is_smv() => {
                    self.actions[action.index()].0.as_ref()
                }
                _ => None,
            };
            let name = process.map_or(name.trim_start().into(), |process| format!("{process}: {name}"));
            Rule { name, location: self.location(rule.span) }
        };
        indices.iter().map(rule).collect()
    }

    pub fn influence(&self, model: &Model, property: usize) -> Influence {
        let (variables, rules) = model.influence(&model.properties[property]);
        Influence {
            variables: variables.into_iter().map(|var| model.exprs.variable(var).name.clone()).collect(),
            rules: self.rules(model, &rules),
        }
    }

    /// `sealed` is the counterexample, and the state of it from which the failure cannot be avoided.
    pub fn blame(&self, model: &Model, blame: tertium_check::Blame, sealed: Option<(&Path, usize)>) -> Blame {
        let [violating, satisfying] =
            [blame.violating, blame.satisfying].map(|it| it.map(|it| self.rules(model, &it)));
        let names = |rules: Vec<&Rule>| listed(rules.into_iter().map(|rule| quoted(&rule.name)));
        let sentence = |needed: &Option<Vec<Rule>>, verb: &str| match needed {
            None => format!("No path {verb} it."),
            Some(rules) if rules.is_empty() => format!("No one rule is needed by every path that {verb} it."),
            Some(rules) => format!("Every path that {verb} it needs {}.", names(rules.iter().collect())),
        };
        let mut summary = vec![sentence(&violating, "violates"), sentence(&satisfying, "satisfies")];
        if let (Some(violating), Some(satisfying)) = (&violating, &satisfying) {
            let telling: Vec<&Rule> = violating.iter().filter(|rule| !satisfying.contains(rule)).collect();
            if !telling.is_empty() && telling.len() < violating.len() {
                summary.push(format!("So look first at {}.", names(telling)));
            }
        }
        summary.extend(sealed.map(|(path, state)| {
            match state.checked_sub(1).map(|step| path.moves[step].action) {
                None => "From the counterexample's first state, the failure cannot be avoided.".into(),
                Some(action) => {
                    let rule = action.and_then(|action| self.actions[action.index()].0.as_ref());
                    let by = rule.map_or(String::new(), |rule| format!(", the last of them by `{rule}`"));
                    format!(
                        "After {} of the counterexample{by}, the failure cannot be avoided.",
                        steps(state)
                    )
                }
            }
        }));
        Blame { summary, violating, satisfying, unavoidable_from: sealed.map(|(_, state)| state) }
    }
}
