//! A class's marks, each student's feedback, and the downloads.

use crate::browser::download_bytes;
use crate::view::icon::Icon;
use crate::view::text::{counted, prose};
use std::rc::Rc;
use tertium_exercise::{Outcome, Row, Table, TaskGrade, archive};
use yew::prelude::*;

pub fn summary(table: &Table) -> String {
    let mut text = format!("{} graded", counted(table.submissions.len(), "submission", "submissions"));
    match table.submissions.iter().filter(|row| !row.note.is_empty()).count() {
        0 => {}
        noted => text += &format!(", {noted} with a note to read"),
    }
    text + "."
}

pub fn results(table: &Rc<Table>, open_row: Option<usize>, toggle: &Callback<usize>) -> Html {
    let download = |label: &'static str, ending: &'static str, content: fn(&Table) -> Vec<u8>| {
        let table = table.clone();
        let onclick = move |_| download_bytes(&format!("{}-{ending}", table.exercise), &content(&table));
        html! { <button {onclick}>{Icon::Download.html()}{label}</button> }
    };
    let grid = |label: &'static str, rows: &[Row], first: usize| {
        let line = |(row, index)| line(row, open_row == Some(index), toggle.reform(move |_| index));
        html! {
            <div class="class-table" role="region" aria-label={label} tabindex="0">
                <table>
                    <thead>
                        <tr>
                            <th>{"Student"}</th>
                            <th>{if table.is_final { "Score" } else { "Score (not final)" }}</th>
                            {for table.tasks.iter().map(|task| html! { <th>{task}</th> })}
                        </tr>
                    </thead>
                    {for rows.iter().zip(first..).map(line)}
                </table>
            </div>
        }
    };
    html! {
        <>
            <div class="actions">
                {download("Marks as CSV", "marks.csv", |table| table.to_csv().into())}
                {download("All as JSON", "marks.json", |table| table.to_json().into())}
                {download("Feedback as a zip", "feedback.zip", |table| archive::zip(&table.feedback_files(), 0o644))}
                <span class="tag">{"Feedback tells of hidden checks, so return it after the deadline."}</span>
            </div>
            {grid("Marks", &table.submissions, 0)}
            if !table.superseded.is_empty() {
                <h3>{"Superseded by another file of the same student"}</h3>
                {grid("Superseded", &table.superseded, table.submissions.len())}
            }
        </>
    }
}

fn line(row: &Row, is_open: bool, onclick: Callback<MouseEvent>) -> Html {
    let student = format!("{} {}", row.name, row.number);
    let is_named = !student.trim().is_empty();
    html! {
        <tbody>
            <tr>
                <th scope="row">
                    <button class="link" title="Show the feedback" aria-expanded={is_open.to_string()} {onclick}>
                        {if is_named { student.trim() } else { &row.file }}
                    </button>
                    if is_named {
                        <p class="tag">{&row.file}</p>
                    }
                    if !row.note.is_empty() {
                        <p class="class-note">{prose(&row.note)}</p>
                    }
                </th>
                <td><strong>{row.grade.shown_score()}</strong>{format!("/{}", row.grade.max_score)}</td>
                {for row.grade.tasks.iter().map(cell)}
            </tr>
            if is_open {
                <tr><td colspan={(row.grade.tasks.len() + 2).to_string()}><pre>{row.grade.feedback().trim_end().to_owned()}</pre></td></tr>
            }
        </tbody>
    }
}

fn cell(task: &TaskGrade) -> Html {
    let (tone, icon, title) = match task.outcome {
        Outcome::Right => ("good", Icon::Tick, "Right"),
        Outcome::Provisional => ("answer", Icon::Clock, "Passes the public checks"),
        Outcome::Wrong => ("bad", Icon::Cross, "Wrong"),
        Outcome::Unanswered => ("neutral", Icon::Dots, "Not answered"),
        Outcome::Undecided => ("doubt", Icon::Warning, "Not decided"),
    };
    html! { <td class={tone} {title}>{icon.html()}{task.shown_score()}</td> }
}
