//! Solutions, vacuity, proofs, blame and influence.

use super::trace::{bindings, wrapped};
use super::{BAD, DOUBTFUL, NEUTRAL, PLAIN, Printer, QUIET};
use tertium::{Place, Premise, Proof, Property, Reason, Rule, State, Vacuity};

/// `--json` has them all.
const SHOWN_SOLUTIONS: usize = 100;
const TIMELINE_COLUMNS: usize = 24;

impl Printer {
    pub(super) fn explanations(&mut self, property: &Property) {
        let solutions = property.solutions.as_deref().unwrap_or_default();
        for solution in solutions.iter().take(SHOWN_SOLUTIONS) {
            for (at, (name, filling)) in solution.iter().enumerate() {
                let bullet = if at == 0 { "    • " } else { "      " };
                self.line(&[(NEUTRAL, bullet), (QUIET, &format!("?{name}: ")), (PLAIN, &filling.formula)]);
            }
        }
        if solutions.len() > SHOWN_SOLUTIONS {
            self.say(&format!("    … and {} more, which --json lists.", solutions.len() - SHOWN_SOLUTIONS));
        }
        property.vacuity.iter().for_each(|vacuity| self.vacuity(property, vacuity));
        if let Some(proof) = &property.proof {
            self.heading("Proof");
            let state = proof.statement.claim.as_ref().map(|claim| &claim.state);
            state.iter().for_each(|state| self.values("    in ", "       ", state, None));
            self.line(&[(PLAIN, "    "), (PLAIN, &proof.statement.text)]);
            self.reasons(proof, "    ");
        }
        if let Some(doubts) = property.doubts.as_ref().filter(|doubts| !doubts.is_empty()) {
            self.heading("What is uncertain");
            for doubt in doubts {
                self.line(&[(DOUBTFUL, "    ▪ "), (PLAIN, &doubt.text)]);
                self.values("      in ", "         ", &doubt.state, None);
                doubt.transition.iter().for_each(|(_, target)| {
                    self.values("      to ", "         ", target, Some(&doubt.state))
                });
            }
        }
        if let Some(blame) = &property.blame {
            self.heading("Blame");
            blame.summary.iter().for_each(|sentence| self.line(&[(PLAIN, "    "), (PLAIN, sentence)]));
        }
        if let Some(influence) = &property.influence {
            self.heading("Depends on");
            let rule = |rule: &Rule| format!("{} (line {})", rule.name, rule.location.line);
            self.list("    variables: ", influence.variables.iter().cloned());
            self.list("    rules:     ", influence.rules.iter().map(rule));
        }
    }

    fn heading(&mut self, title: &str) {
        self.line(&[(NEUTRAL, "  "), (NEUTRAL, title)]);
    }

    fn list(&mut self, label: &str, items: impl ExactSizeIterator<Item = String>) {
        let lines = if items.len() == 0 { vec!["none".into()] } else { wrapped(items) };
        for (at, line) in lines.iter().enumerate() {
            self.line(&[
                (QUIET, &if at == 0 { label.into() } else { " ".repeat(label.len()) }),
                (PLAIN, line),
            ]);
        }
    }

    fn values(&mut self, first: &str, others: &str, state: &State, before: Option<&State>) {
        for (at, line) in wrapped(bindings(state, before)).iter().enumerate() {
            self.line(&[(QUIET, if at == 0 { first } else { others }), (QUIET, line)]);
        }
    }

    fn vacuity(&mut self, property: &Property, vacuity: &Vacuity) {
        self.heading("Vacuity");
        if !vacuity.parts.is_empty() {
            let is_vacuous = |at| {
                vacuity.parts.iter().any(|part| (part.offset..part.offset + part.text.len()).contains(&at))
            };
            let marks: String =
                property.text.char_indices().map(|(at, _)| if is_vacuous(at) { '~' } else { ' ' }).collect();
            self.line(&[(PLAIN, "    "), (PLAIN, &property.text)]);
            self.line(&[(PLAIN, "    "), (DOUBTFUL, marks.trim_end())]);
        }
        self.line(&[(PLAIN, "    "), (PLAIN, &vacuity.summary)]);
        vacuity
            .witness
            .iter()
            .filter(|&witness| property.trace.as_ref() != Some(witness))
            .for_each(|it| self.trace(it));
    }

    fn reasons(&mut self, proof: &Proof, indent: &str) {
        let here = proof.statement.claim.as_ref().map(|claim| &claim.state);
        for reason in &proof.reasons {
            match reason.path.as_ref().filter(|_| !reason.timeline.is_empty()) {
                Some(path) => {
                    self.trace(path);
                    self.timeline(reason);
                }
                None => self.line(&[(QUIET, indent), (QUIET, &reason.text)]),
            }
            for (at, premise) in reason.premises.iter().enumerate() {
                let is_last = at + 1 == reason.premises.len() && reason.more.is_none();
                self.premise(premise, here, indent, is_last);
            }
            reason
                .more
                .iter()
                .for_each(|more| self.line(&[(QUIET, indent), (QUIET, &format!("└─ and {more} more"))]));
        }
    }

    fn premise(&mut self, premise: &Premise, before: Option<&State>, indent: &str, is_last: bool) {
        let place = match &premise.place {
            Place::Same | Place::OnPath(0) => String::new(),
            Place::Initial => " in an initial state".into(),
            Place::Successor(step) => match self.label(step) {
                label if label.is_empty() => " after a step".into(),
                label => format!(" after {label}"),
            },
            Place::OnPath(1) => " 1 step on".into(),
            Place::OnPath(steps) => format!(" {steps} steps on"),
        };
        let (branch, inner) =
            if is_last { ("└─ ", format!("{indent}   ")) } else { ("├─ ", format!("{indent}│  ")) };
        self.line(&[(QUIET, indent), (QUIET, branch), (PLAIN, &premise.statement.text), (QUIET, &place)]);
        if let Some(claim) = premise.statement.claim.as_ref().filter(|claim| Some(&claim.state) != before) {
            self.values(&format!("{inner}with "), &format!("{inner}     "), &claim.state, before);
        }
        premise.proof.iter().for_each(|proof| self.reasons(proof, &inner));
    }

    fn timeline(&mut self, Reason { timeline, .. }: &Reason) {
        let label = |row: &tertium::TimelineRow| format!("{}{}", "  ".repeat(row.depth), row.text);
        let width =
            timeline.iter().flat_map(|row| row.values.iter().flatten()).map(|it| it.chars().count()).max();
        let count = timeline[0].values.len();
        let width = width.unwrap_or(0).max(count.to_string().len()) + 2;
        for first in (0..count).step_by(TIMELINE_COLUMNS) {
            let states = first..count.min(first + TIMELINE_COLUMNS);
            let numbers: String = states.clone().map(|state| format!("{:^width$}", state + 1)).collect();
            self.line(&[(NEUTRAL, "    "), (NEUTRAL, numbers.trim_end())]);
            for row in timeline {
                let cell =
                    |state: usize| match (row.values[state].as_deref(), row.causes.binary_search(&state)) {
                        (Some(value), Ok(_)) => (BAD, format!("{:^width$}", format!("[{value}]"))),
                        (value, _) => (PLAIN, format!("{:^width$}", value.unwrap_or("-"))),
                    };
                let (cells, label): (Vec<_>, _) = (states.clone().map(cell).collect(), label(row));
                let cells = cells.iter().map(|(style, text)| (*style, text.as_str()));
                self.line(&Vec::from_iter(
                    [(PLAIN, "    ")].into_iter().chain(cells).chain([(PLAIN, " "), (PLAIN, &label)]),
                ));
            }
        }
        self.line(&[(QUIET, "    The values in brackets decide that of the formula.")]);
    }
}
