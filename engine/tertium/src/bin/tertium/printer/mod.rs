//! The report as text for a terminal.

mod audit;
mod explanation;
mod testing;
mod trace;

use crate::snippet;
use anstyle::{AnsiColor, Style};
use std::collections::HashMap;
use std::io::Write;
use tertium::{Agreement, Event, Language, Limit, Property, Report, Verdict};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const NEUTRAL: Style = AnsiColor::Cyan.on_default().bold();
const QUIET: Style = Style::new().dimmed();
const PLAIN: Style = Style::new();

#[derive(Default)]
pub struct Printer {
    /// By file name.
    texts: HashMap<String, String>,
    diagnostics_shown: usize,
    /// The name of top, unless the algebra is two-valued and values go without saying.
    top: Option<String>,
    is_shown: Vec<bool>,
    buffer: String,
}

impl Printer {
    /// Diagnostics quote the text.
    pub fn remember(&mut self, name: &str, text: &str) {
        self.texts.insert(name.into(), text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::Outline(report) => self.outline(&report),
            Event::Property { index, property } => {
                if !std::mem::replace(&mut self.is_shown[index], true) {
                    self.headline(&property);
                }
            }
        }
    }

    pub fn finish(&mut self, report: &Report) {
        self.outline(report);
        for (index, property) in report.properties.iter().enumerate() {
            if !self.is_shown[index] {
                self.headline(property);
            }
        }
        report.properties.iter().for_each(|property| self.details(property));
        if report.dead_end == Some(true) {
            self.dead_end(report);
        }
        if !report.is_refused() {
            self.tally(report);
        }
        self.audit(report);
    }

    fn outline(&mut self, report: &Report) {
        let values = report.lattice.as_ref().map_or(&[][..], |lattice| &lattice.values);
        self.top = values.last().filter(|_| values.len() > 2).cloned();
        self.is_shown.resize(report.properties.len(), false);
        for diagnostic in &report.diagnostics[self.diagnostics_shown..] {
            self.flush();
            self.buffer = snippet::render(diagnostic, &self.texts) + "\n";
            diagnostic.trace.iter().for_each(|trace| self.trace(trace));
            _ = writeln!(anstream::stderr(), "{}", std::mem::take(&mut self.buffer));
        }
        self.diagnostics_shown = report.diagnostics.len();
    }

    fn headline(&mut self, property: &Property) {
        let (style, word) = match property.verdict {
            _ if property.goal_reached => (NEUTRAL, "→ reached"),
            _ if property.audit == Some(Agreement::Disagrees) => (BAD, "‼ withdrawn"),
            Verdict::Holds if property.expected_to_fail => (BAD, "✘ holds"),
            Verdict::Fails if property.expected_to_fail => (GOOD, "✔ fails"),
            Verdict::Holds => (GOOD, "✔ holds"),
            Verdict::Fails => (BAD, "✘ fails"),
            Verdict::Partial => (DOUBTFUL, "◐ partial"),
            Verdict::Unfounded => (DOUBTFUL, "! unfounded"),
            Verdict::Answered => (NEUTRAL, "="),
            Verdict::Unknown => (DOUBTFUL, "? unknown"),
        };
        let value =
            property.value.as_ref().filter(|_| self.top.is_some() || property.verdict == Verdict::Answered);
        let result = value.map_or(word.into(), |value| format!("{word} {value}"));
        let name = property.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        let instance = property.instance.as_ref().map_or(String::new(), |instance| format!(" in {instance}"));
        let width = if self.top.is_some() { 13 } else { 10 };
        self.line(&[
            (style, &format!("{result:width$} ")),
            (QUIET, &name),
            (PLAIN, &property.text),
            (QUIET, &instance),
        ]);
    }

    fn details(&mut self, property: &Property) {
        let is_obvious = matches!(property.verdict, Verdict::Holds | Verdict::Fails | Verdict::Answered)
            && !property.goal_reached
            && property.solutions.is_none();
        let is_explained = property.vacuity.is_some()
            || property.proof.is_some()
            || property.blame.is_some()
            || property.influence.is_some();
        if is_obvious && !is_explained && property.notes.is_empty() && property.trace.is_none() {
            return;
        }
        self.line(&[]);
        self.headline(property);
        for sentence in [&property.summary].into_iter().filter(|_| !is_obvious).chain(&property.notes) {
            self.line(&[(PLAIN, "    "), (PLAIN, sentence)]);
        }
        property.trace.iter().chain(&property.more_traces).for_each(|trace| self.trace(trace));
        self.explanations(property);
    }

    fn dead_end(&mut self, report: &Report) {
        let (style, advice) = match report.dead_ends_allowed {
            true => (NEUTRAL, ""),
            false => (BAD, " If that is intended, pass --allow-dead-ends."),
        };
        self.line(&[]);
        let (title, sentence) = match report.language {
            Some(Language::Ada) => {
                ("■ deadlock ", "The tasks can all be stuck before the program has terminated.")
            }
            _ => ("■ dead end ", "A state with no successor can be reached."),
        };
        self.line(&[(style, title), (PLAIN, sentence), (PLAIN, advice)]);
        report.dead_end_trace.iter().for_each(|trace| self.trace(trace));
    }

    fn tally(&mut self, report: &Report) {
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for property in &report.properties {
            let word = match property.verdict {
                _ if property.audit == Some(Agreement::Disagrees) => "withdrawn",
                Verdict::Holds if property.expected_to_fail => "holding though expected to fail",
                _ if property.expected_to_fail && property.passed() => "failing as expected",
                _ if property.goal_reached => "with the goal reached",
                Verdict::Holds => "holding",
                Verdict::Fails => "failing",
                other => other.name(),
            };
            match counts.iter_mut().find(|(known, _)| *known == word) {
                Some((_, count)) => *count += 1,
                None => counts.push((word, 1)),
            }
        }
        let counts =
            counts.iter().map(|(word, count)| format!("{count} {word}")).collect::<Vec<_>>().join(", ");
        let mut sentences = vec![match report.properties.len() {
            0 => "The model has no properties; give one with --spec or --ltl.".into(),
            1 => format!("1 property: {counts}."),
            all => format!("{all} properties: {counts}."),
        }];
        sentences.extend(
            report.algebra.as_ref().filter(|_| self.top.is_some()).map(|name| format!("Algebra: {name}.")),
        );
        sentences.extend(report.reachable.as_ref().map(|count| format!("Reachable states: {count}.")));
        let all_clear = if report.language == Some(Language::Ada) { "No deadlock." } else { "No dead end." };
        sentences
            .extend((report.dead_end == Some(false) && !report.dead_ends_allowed).then(|| all_clear.into()));
        sentences.extend(report.limit.map(|limit| match limit {
            Limit::Time => "The time limit was reached.".into(),
            Limit::Memory => "The memory limit was reached; --memory-limit raises it.".into(),
        }));
        self.line(&[]);
        self.line(&[(Style::new().bold(), &sentences.join(" "))]);
    }

    pub fn say(&mut self, text: &str) {
        self.line(&[(PLAIN, text)]);
    }

    fn line(&mut self, parts: &[(Style, &str)]) {
        for (style, text) in parts {
            self.buffer += &format!("{style}{}{style:#}", harmless(text));
        }
        self.buffer.push('\n');
    }

    pub fn flush(&mut self) {
        _ = anstream::stdout().write_all(std::mem::take(&mut self.buffer).as_bytes());
    }
}

/// A model's names are text, never commands to the terminal.
pub fn harmless(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
