//! Grades as a terminal and Gradescope show them.

use crate::printer::harmless;
use serde_json::{Value, json};
use tertium::coursework::{Grade, NOT_FINAL, Outcome, Row, Table};

/// A lone submission comes with its feedback.
pub fn table(table: &Table) -> String {
    let line = |row: &Row| {
        let score = format!("{:>3}/{:<3}", row.grade.shown_score(), row.grade.max_score);
        let mut cells = vec![&*score, &row.name, &row.number, &row.file, &row.note];
        cells.retain(|cell| !cell.is_empty());
        harmless(&cells.join("  ")) + "\n"
    };
    let mut text = match &table.submissions[..] {
        [only] if only.grade.problem.is_none() => only.grade.feedback(),
        _ => String::new(),
    };
    text.extend(table.submissions.iter().map(line));
    text.extend(table.superseded.iter().map(|row| format!("superseded: {}", line(row))));
    if table.is_final { text } else { format!("{text}{NOT_FINAL}\n") }
}

/// Students see the public feedback at once, and the scores when they are published.
pub fn gradescope(full: &Grade, public: &Grade) -> Value {
    let shown = public.tasks.iter().map(|task| {
        let status =
            if matches!(task.outcome, Outcome::Right | Outcome::Provisional) { "passed" } else { "failed" };
        json!({"name": format!("{} (public checks)", task.title), "status": status, "output": task.feedback()})
    });
    let scored = full.tasks.iter().map(|task| {
        json!({"name": task.title, "score": task.score, "max_score": task.max_score,
               "output": task.feedback(), "visibility": "after_published"})
    });
    let tests: Vec<_> = shown.chain(scored).collect();
    json!({"score": full.score, "test_output_format": "text", "stdout_visibility": "hidden", "tests": tests})
}
