//! Paths and states.

use super::{DOUBTFUL, NEUTRAL, PLAIN, Printer, QUIET};
use tertium::explore::Choices;
use tertium::{State, Step, Trace};

const LINE_WIDTH: usize = 88;

impl Printer {
    /// The first state in full, and after that what changes.
    pub fn trace(&mut self, trace: &Trace) {
        self.line(&[(PLAIN, "    "), (PLAIN, &trace.caption)]);
        let position = |index: usize| trace.positions.get(index).copied().unwrap_or(index);
        let width = (position(trace.states.len() - 1) + 1).to_string().len();
        for (index, state) in trace.states.iter().enumerate() {
            let in_loop = trace.loop_start.is_some_and(|start| index >= start);
            let rail = if in_loop { "    │ " } else { "      " };
            let indent = format!("{rail}{:width$}  ", "");
            let number = format!(
                "{}{:width$}  ",
                if trace.loop_start == Some(index) { "    ╭▸" } else { rail },
                position(index) + 1
            );
            let lines = wrapped(bindings(state, index.checked_sub(1).map(|before| &trace.states[before])));
            for (at, line) in lines.iter().enumerate() {
                self.line(&[(NEUTRAL, if at == 0 { &number } else { &indent }), (PLAIN, line)]);
            }
            for remark in trace.remarks.iter().filter(|remark| remark.state == index) {
                self.line(&[(NEUTRAL, &indent), (DOUBTFUL, "▪ "), (PLAIN, &remark.text)]);
            }
            let folded = trace.positions.get(index + 1).map_or(0, |next| next - position(index) - 1);
            if folded > 0 {
                self.line(&[(NEUTRAL, &indent), (QUIET, &format!("⋮ {folded} more, with no change here"))]);
            }
            if let Some(label) =
                trace.steps.get(index).map(|step| self.label(step)).filter(|label| !label.is_empty())
            {
                self.line(&[(NEUTRAL, &indent), (QUIET, "↓ "), (QUIET, &label)]);
            }
        }
        if let Some(start) = trace.loop_start {
            self.line(&[(NEUTRAL, "    ╰─"), (PLAIN, &format!("back to state {}", position(start) + 1))]);
        }
    }

    pub fn label(&self, step: &Step) -> String {
        let line = match (&step.parts[..], &step.location) {
            ([caller, acceptor], _) => {
                format!(" (lines {} and {})", caller.location.line, acceptor.location.line)
            }
            (_, location) => {
                location.as_ref().map_or(String::new(), |location| format!(" (line {})", location.line))
            }
        };
        let rule = if step.stays {
            Some("stays at the dead end".into())
        } else {
            step.rule.as_ref().map(|rule| format!("{rule}{line}"))
        };
        let weight = self.top.as_ref().map(|_| format!("weight {}", step.weight));
        rule.into_iter().chain(weight).chain(bindings(&step.inputs, None)).collect::<Vec<_>>().join(", ")
    }

    /// Where a simulation stands.
    pub fn position(&mut self, number: usize, state: &State, remarks: &[String]) {
        self.line(&[]);
        self.line(&[(NEUTRAL, &format!("State {number}"))]);
        wrapped(bindings(state, None)).iter().for_each(|line| self.line(&[(PLAIN, "    "), (PLAIN, line)]));
        remarks.iter().for_each(|remark| self.line(&[(DOUBTFUL, "    ▪ "), (PLAIN, remark)]));
    }

    pub fn choices(&mut self, from: Option<&State>, Choices { listed, total }: &Choices, is_narrowed: bool) {
        let noun = if from.is_some() { "Steps" } else { "Initial states" };
        self.say(&match listed.len() {
            0 if is_narrowed => "None has those values. `b` widens the list again.".into(),
            0 if from.is_some() => "This state has no successor.".into(),
            count if count.to_string() == *total => format!("{noun}:"),
            count => format!("{noun}, {count} of {total}:"),
        });
        for (choice, number) in listed.iter().zip(1..) {
            let label = choice.step.as_ref().map(|step| self.label(step)).filter(|label| !label.is_empty());
            let lines = label.into_iter().map(|label| (QUIET, label));
            for (at, (style, line)) in lines
                .chain(wrapped(bindings(&choice.state, from)).into_iter().map(|it| (PLAIN, it)))
                .enumerate()
            {
                self.line(&[
                    (NEUTRAL, &if at == 0 { format!("{number:4}  ") } else { " ".repeat(6) }),
                    (style, &line),
                ]);
            }
        }
    }
}

pub fn bindings<'a>(state: &'a State, before: Option<&'a State>) -> impl Iterator<Item = String> {
    let changed = state
        .iter()
        .filter(move |&(name, value)| before.is_none_or(|before| before.get(name) != Some(value)));
    changed.map(|(name, value)| format!("{name} = {value}"))
}

pub fn wrapped(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.len() + item.len() < LINE_WIDTH) {
            Some(line) => *line += &format!("   {item}"),
            None => lines.push(item),
        }
    }
    if lines.is_empty() { vec!["(no change)".into()] } else { lines }
}
