//! Grades as plain text.

use crate::{Evidence, Grade, Outcome, Table, TaskGrade};
use tertium_report::State;

impl Table {
    /// The name and the text of a file for each student.
    pub fn feedback_files(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = Vec::new();
        for (row, number) in self.submissions.iter().zip(1..) {
            let base_name = row.file.rsplit(['/', '\\']).next().unwrap_or_default();
            let name = if row.name.is_empty() { base_name } else { &row.name }.chars().take(48);
            let safe: String = name.map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
            files.push((format!("{number:03}-{safe}.txt"), row.grade.feedback().into()));
        }
        files
    }
}

impl Grade {
    pub fn feedback(&self) -> String {
        if let Some(problem) = &self.problem {
            return indented(problem, "");
        }
        let section = |task: &TaskGrade| {
            let heading = format!("{} ({}/{})", task.title, task.shown_score(), task.max_score);
            indented(&heading, "") + &task.feedback() + "\n"
        };
        self.tasks.iter().map(section).collect()
    }
}

impl TaskGrade {
    /// A question mark while the points are still to be given.
    pub fn shown_score(&self) -> String {
        if self.outcome == Outcome::Provisional { "?".into() } else { self.score.to_string() }
    }

    pub fn feedback(&self) -> String {
        let mut text = format!("{}\n", self.message);
        for finding in &self.findings {
            text += &format!("- {}\n", finding.message);
            text.extend(finding.evidence.iter().map(shown));
        }
        indented(&(text + self.explanation.as_deref().unwrap_or_default()), "  ")
    }
}

/// With no control character, which could command a terminal.
fn indented(text: &str, indent: &str) -> String {
    let harmless = |line: &str| line.replace('\t', " ").replace(char::is_control, "\u{FFFD}");
    text.lines().map(|line| format!("{indent}{}\n", harmless(line))).collect()
}

fn numbered(index: usize, state: &State) -> String {
    let values: Vec<_> = state.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    format!("{:5}  {}", index + 1, values.join("   "))
}

fn shown(evidence: &Evidence) -> String {
    let mut text = String::new();
    match evidence {
        Evidence::Trace(trace) => {
            text.extend(trace.states.iter().enumerate().map(|(index, state)| numbered(index, state) + "\n"));
            text.extend(trace.loop_start.map(|start| format!("       back to state {}\n", start + 1)));
        }
        Evidence::Model(graph) => {
            for (index, node) in graph.nodes.iter().enumerate() {
                let edges = graph.edges.iter().filter(|edge| edge.from == index);
                let targets = edges.map(|edge| match edge.weight.as_str() {
                    "T" => (edge.to + 1).to_string(),
                    weight => format!("{} ({weight})", edge.to + 1),
                });
                let role = if node.is_initial { "initial; " } else { "" };
                let targets = targets.collect::<Vec<_>>().join(", ");
                text += &format!("{}   [{role}next: {targets}]\n", numbered(index, &node.state));
            }
        }
        Evidence::Diagnostic(error) => {
            if let Some(at) = &error.location {
                text += &format!("  in {}, line {}, column {}\n", at.file, at.line, at.column);
            }
            text.extend(error.hints.iter().map(|hint| format!("  hint: {hint}\n")));
        }
    }
    text
}
