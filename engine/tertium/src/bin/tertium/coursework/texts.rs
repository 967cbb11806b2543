//! Grades as people and Gradescope read them.

use crate::printer::harmless;
use serde_json::{Value, json};
use tertium::State;
use tertium::coursework::{Evidence, Grade, Outcome, Row, Table, TaskGrade};

/// A lone submission comes with its feedback.
pub fn table(table: &Table) -> String {
    let line = |row: &Row| {
        let score = format!("{:3}/{:<3}", row.grade.score, row.grade.max_score);
        let mut cells = vec![score, row.name.clone(), row.number.clone(), row.file.clone(), row.note()];
        cells.retain(|cell| !cell.is_empty());
        harmless(&cells.join("  ")) + "\n"
    };
    let mut text: String = table.submissions.iter().map(line).collect();
    text.extend(table.superseded.iter().map(|row| format!("superseded: {}", line(row))));
    if let [only] = &table.submissions[..] {
        text = feedback(&only.grade) + &text;
    }
    text
}

pub fn file_name(row: &Row, number: usize) -> String {
    let name =
        if row.name.is_empty() { row.file.rsplit(['/', '\\']).next().unwrap_or_default() } else { &row.name };
    let safe: String = name.chars().take(48).map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
    format!("{number:03}-{safe}.txt")
}

pub fn feedback(grade: &Grade) -> String {
    let section = |task: &TaskGrade| {
        let score = if task.outcome == Outcome::Provisional { "?".into() } else { task.score.to_string() };
        format!("{} ({score}/{})\n{}\n", harmless(&task.title), task.max_score, details(task))
    };
    grade.tasks.iter().map(section).collect()
}

fn values(state: &State) -> String {
    state.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join("   ")
}

fn details(task: &TaskGrade) -> String {
    let mut lines = vec![task.message.clone()];
    for finding in &task.findings {
        lines.push(format!("- {}", finding.message));
        match &finding.evidence {
            Some(Evidence::Trace(trace)) => {
                lines.extend(
                    trace.states.iter().zip(1..).map(|(state, at)| format!("{at:5}  {}", values(state))),
                );
                lines.extend(trace.loop_start.map(|start| format!("       back to state {}", start + 1)));
            }
            Some(Evidence::Model(graph)) => {
                for (index, node) in graph.nodes.iter().enumerate() {
                    let edges = graph.edges.iter().filter(|edge| edge.from == index);
                    let weight =
                        |weight: &str| if weight == "T" { String::new() } else { format!(" ({weight})") };
                    let targets: Vec<_> =
                        edges.map(|edge| format!("{}{}", edge.to + 1, weight(&edge.weight))).collect();
                    let role = if node.is_initial { "initial; " } else { "" };
                    lines.push(format!(
                        "{:5}  {}   [{role}next: {}]",
                        index + 1,
                        values(&node.state),
                        targets.join(", ")
                    ));
                }
            }
            Some(Evidence::Diagnostic(error)) => {
                lines.extend(
                    error
                        .location
                        .iter()
                        .map(|at| format!("  in {}, line {}, column {}", at.file, at.line, at.column)),
                );
                lines.extend(error.hints.iter().map(|hint| format!("  hint: {hint}")));
            }
            None => {}
        }
    }
    lines.extend(task.explanation.iter().flat_map(|text| text.lines().map(String::from)));
    lines.iter().map(|line| format!("  {}\n", harmless(line))).collect()
}

/// Students see the public feedback at once, and the scores when they are published.
pub fn gradescope(full: &Grade, public: &Grade) -> Value {
    let shown = public.tasks.iter().map(|task| {
        let status =
            if matches!(task.outcome, Outcome::Right | Outcome::Provisional) { "passed" } else { "failed" };
        json!({"name": format!("{} (public checks)", task.title), "status": status, "output": details(task)})
    });
    let scored = full.tasks.iter().map(|task| {
        json!({"name": task.title, "score": task.score, "max_score": task.max_score,
               "output": details(task), "visibility": "after_published"})
    });
    let tests: Vec<_> = shown.chain(scored).collect();
    json!({"score": full.score, "test_output_format": "text", "stdout_visibility": "hidden", "tests": tests})
}
