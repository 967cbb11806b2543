//! The report as text for a terminal.

use crate::snippet;
use anstyle::{AnsiColor, Style};
use std::collections::HashMap;
use std::io::Write;
use tertium::{Event, Limit, Property, Report, State, Step, Trace, Verdict};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const NEUTRAL: Style = AnsiColor::Cyan.on_default().bold();
const QUIET: Style = Style::new().dimmed();
const PLAIN: Style = Style::new();
const LINE_WIDTH: usize = 88;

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
        self.flush();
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
        self.flush();
    }

    fn outline(&mut self, report: &Report) {
        let values = report.lattice.as_ref().map_or(&[][..], |lattice| &lattice.values);
        self.top = values.last().filter(|_| values.len() > 2).cloned();
        self.is_shown.resize(report.properties.len(), false);
        for diagnostic in &report.diagnostics[self.diagnostics_shown..] {
            self.buffer = snippet::render(diagnostic, &self.texts) + "\n";
            diagnostic.trace.iter().for_each(|trace| self.trace(trace));
            _ = writeln!(anstream::stderr(), "{}", std::mem::take(&mut self.buffer));
        }
        self.diagnostics_shown = report.diagnostics.len();
    }

    fn headline(&mut self, property: &Property) {
        let (style, word) = match property.verdict {
            _ if property.goal_reached => (NEUTRAL, "→ reached"),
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
            && !property.goal_reached;
        if is_obvious && property.notes.is_empty() && property.trace.is_none() {
            return;
        }
        self.line(&[]);
        self.headline(property);
        for sentence in [&property.summary].into_iter().filter(|_| !is_obvious).chain(&property.notes) {
            self.line(&[(PLAIN, "    "), (PLAIN, sentence)]);
        }
        property.trace.iter().chain(&property.more_traces).for_each(|trace| self.trace(trace));
    }

    fn dead_end(&mut self, report: &Report) {
        let (style, advice) = match report.dead_ends_allowed {
            true => (NEUTRAL, ""),
            false => (BAD, " If that is intended, pass --allow-dead-ends."),
        };
        self.line(&[]);
        self.line(&[
            (style, "■ dead end "),
            (PLAIN, "A state with no successor can be reached."),
            (PLAIN, advice),
        ]);
        report.dead_end_trace.iter().for_each(|trace| self.trace(trace));
    }

    /// The first state in full, and after that what changes.
    fn trace(&mut self, trace: &Trace) {
        self.line(&[(PLAIN, "    "), (PLAIN, &trace.caption)]);
        let width = trace.states.len().to_string().len();
        for (index, state) in trace.states.iter().enumerate() {
            let in_loop = trace.loop_start.is_some_and(|start| index >= start);
            let rail = if in_loop { "    │ " } else { "      " };
            let indent = format!("{rail}{:width$}  ", "");
            let number = format!(
                "{}{:width$}  ",
                if trace.loop_start == Some(index) { "    ╭▸" } else { rail },
                index + 1
            );
            let lines = wrapped(bindings(state, index.checked_sub(1).map(|before| &trace.states[before])));
            for (at, line) in lines.iter().enumerate() {
                self.line(&[(NEUTRAL, if at == 0 { &number } else { &indent }), (PLAIN, line)]);
            }
            for remark in trace.remarks.iter().filter(|remark| remark.state == index) {
                self.line(&[(NEUTRAL, &indent), (DOUBTFUL, "▪ "), (PLAIN, &remark.text)]);
            }
            if let Some(label) =
                trace.steps.get(index).map(|step| self.label(step)).filter(|label| !label.is_empty())
            {
                self.line(&[(NEUTRAL, &indent), (QUIET, "↓ "), (QUIET, &label)]);
            }
        }
        if let Some(start) = trace.loop_start {
            self.line(&[(NEUTRAL, "    ╰─"), (PLAIN, &format!("back to state {}", start + 1))]);
        }
    }

    fn label(&self, step: &Step) -> String {
        let line =
            step.location.as_ref().map_or(String::new(), |location| format!(" (line {})", location.line));
        let rule = if step.stays {
            Some("stays at the dead end".into())
        } else {
            step.rule.as_ref().map(|rule| format!("{rule}{line}"))
        };
        let weight = self.top.as_ref().map(|_| format!("weight {}", step.weight));
        rule.into_iter().chain(weight).chain(bindings(&step.inputs, None)).collect::<Vec<_>>().join(", ")
    }

    fn tally(&mut self, report: &Report) {
        let kinds = [
            (Verdict::Holds, false, "holding"),
            (Verdict::Fails, false, "failing"),
            (Verdict::Fails, true, "with the goal reached"),
            (Verdict::Partial, false, "partial"),
            (Verdict::Unfounded, false, "unfounded"),
            (Verdict::Answered, false, "answered"),
            (Verdict::Unknown, false, "unknown"),
        ];
        let count = |(verdict, reached, word)| {
            let count = report
                .properties
                .iter()
                .filter(|it| it.verdict == verdict && it.goal_reached == reached)
                .count();
            (count > 0).then(|| format!("{count} {word}"))
        };
        let counts = kinds.into_iter().filter_map(count).collect::<Vec<_>>().join(", ");
        let mut sentences = vec![match report.properties.len() {
            0 => "The model has no properties; give one with --spec or --ltl.".into(),
            1 => format!("1 property: {counts}."),
            all => format!("{all} properties: {counts}."),
        }];
        sentences.extend(
            report.algebra.as_ref().filter(|_| self.top.is_some()).map(|name| format!("Algebra: {name}.")),
        );
        sentences.extend(report.reachable.as_ref().map(|count| format!("Reachable states: {count}.")));
        sentences.extend((report.dead_end == Some(false)).then(|| "No dead end.".into()));
        sentences.extend(report.limit.map(|limit| match limit {
            Limit::Time => "The time limit was reached.".into(),
            Limit::Memory => "The memory limit was reached; --memory-limit raises it.".into(),
        }));
        self.line(&[]);
        self.line(&[(Style::new().bold(), &sentences.join(" "))]);
    }

    /// A model's names are text, never commands to the terminal.
    fn line(&mut self, parts: &[(Style, &str)]) {
        for (style, text) in parts {
            self.buffer += &format!("{style}{}{style:#}", text.replace(char::is_control, "\u{FFFD}"));
        }
        self.buffer.push('\n');
    }

    fn flush(&mut self) {
        _ = anstream::stdout().write_all(std::mem::take(&mut self.buffer).as_bytes());
    }
}

fn bindings<'a>(state: &'a State, before: Option<&'a State>) -> impl Iterator<Item = String> {
    let changed = state
        .iter()
        .filter(move |&(name, value)| before.is_none_or(|before| before.get(name) != Some(value)));
    changed.map(|(name, value)| format!("{name} = {value}"))
}

fn wrapped(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.len() + item.len() < LINE_WIDTH) {
            Some(line) => *line += &format!("   {item}"),
            None => lines.push(item),
        }
    }
    if lines.is_empty() { vec!["(no change)".into()] } else { lines }
}
