//! The results of a class.

use crate::platform::uploader;
use crate::{Evidence, Exercise, Finding, Grade, HandIn, Kind, Outcome, Submission};
use serde::Serialize;
use tertium_interchange::csv_cell;

pub const NOT_FINAL: &str =
    "These are not final marks: the students' copy of the exercise lacks the secrets.";

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Table {
    pub exercise: String,
    /// False if the exercise is a students' copy that cannot settle every task.
    pub is_final: bool,
    /// The ids of the tasks.
    pub tasks: Vec<String>,
    /// The submissions that count, in the order given.
    pub submissions: Vec<Row>,
    /// Those that gave way to a later one of the same student.
    pub superseded: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    pub file: String,
    pub name: String,
    pub number: String,
    /// The student's id on the learning platform, if the file's name tells it.
    pub account: Option<String>,
    /// What a lecturer should look into, if anything.
    pub note: String,
    #[serde(flatten)]
    pub grade: Grade,
    /// Whether the file tries any task. A report that was uploaded beside a hand-in does not take its place.
    #[serde(skip)]
    pub is_attempt: bool,
    /// The platform's number for the upload, the time in the hand-in, and the time of the file.
    #[serde(skip)]
    recency: [Option<u64>; 3],
}

impl Row {
    pub fn new(
        exercise: &Exercise,
        Submission { file, modified, hand_in }: &Submission,
        grade: Grade,
    ) -> Row {
        let (uploader, hand_in) = (uploader(file), hand_in.as_ref().ok());
        let (name, number) = hand_in.map_or(("", ""), |it| (it.name.trim(), it.number.trim()));
        let is_answered = grade.tasks.iter().any(|task| task.outcome != Outcome::Unanswered);
        Row {
            file: file.clone(),
            name: uploader.as_ref().map_or(name, |it| &it.name).into(),
            number: number.into(),
            note: note(exercise, hand_in, &grade),
            is_attempt: is_answered && hand_in.is_some_and(|it| it.is_for(exercise)),
            recency: [uploader.as_ref().map(|it| it.upload), hand_in.and_then(|it| it.time), *modified],
            account: uploader.map(|it| it.id),
            grade,
        }
    }

    /// Rows with the same key are one student's. A number alone is not enough, since it can be mistyped.
    fn student(&self) -> Option<String> {
        match &self.account {
            Some(account) => Some(format!("{account}\n{}", self.name)),
            None if self.name.is_empty() && self.number.is_empty() => None,
            None => Some(format!("\n{}\n{}", self.name, self.number).to_lowercase()),
        }
    }
}

fn note(exercise: &Exercise, hand_in: Option<&HandIn>, grade: &Grade) -> String {
    if let Some(problem) = &grade.problem {
        return problem.clone();
    }
    if let Some(task) = grade.tasks.iter().find(|task| task.outcome == Outcome::Undecided) {
        return task.message.clone();
    }
    // A typing slip may be all that is wrong.
    let is_error = |it: &Finding| matches!(it.evidence, Some(Evidence::Diagnostic(_)));
    if let Some(task) = grade.tasks.iter().find(|task| task.findings.iter().any(is_error)) {
        return format!("The answer to `{}` has an error, so its meaning was not judged.", task.id);
    }
    let is_task = |key: &String| {
        let is_model = |kind: &Kind| key == "model" && matches!(kind, Kind::Model { .. });
        exercise.tasks.iter().any(|task| task.id.eq_ignore_ascii_case(key) || is_model(&task.kind))
    };
    match hand_in.and_then(|it| it.answers.keys().find(|key| !is_task(key))) {
        Some(key) => format!("There is an answer to `{key}`, but no such task."),
        None if grade.tasks.iter().all(|task| task.outcome == Outcome::Unanswered) => {
            "The file answers no task.".into()
        }
        None => String::new(),
    }
}

/// What a student loses because only one file counts. Answers may have been spread over several.
fn advantage(superseded: &Grade, counted: &Grade) -> Option<String> {
    if superseded.score > counted.score {
        return Some("scores more".into());
    }
    let mut pairs = superseded.tasks.iter().zip(&counted.tasks);
    let (task, _) = pairs.find(|(old, new)| old.score > 0 && new.outcome == Outcome::Unanswered)?;
    Some(format!("solves `{}`, which this one does not answer", task.id))
}

impl Table {
    /// A student's latest attempt counts.
    pub fn new(exercise: &Exercise, rows: &[Row]) -> Table {
        let mut table = Table {
            exercise: exercise.id.clone(),
            is_final: exercise.is_final(),
            tasks: exercise.tasks.iter().map(|task| task.id.clone()).collect(),
            ..Table::default()
        };
        let students: Vec<_> = rows.iter().map(Row::student).collect();
        let rank = |index: usize| (rows[index].is_attempt, rows[index].recency, index);
        for (index, student) in students.iter().enumerate() {
            let mut own = (0..rows.len()).filter(|&other| student.is_some() && students[other] == *student);
            let mut row = rows[index].clone();
            if own.clone().any(|other| rank(other) > rank(index)) {
                table.superseded.push(row);
                continue;
            }
            if let Some(advantage) = own.find_map(|other| advantage(&rows[other].grade, &row.grade)) {
                row.note =
                    format!("A superseded file of this student's {advantage}. {}", row.note).trim().into();
            }
            table.submissions.push(row);
        }
        table
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data has a JSON form") + "\n"
    }

    /// The byte order mark makes a spreadsheet read names as UTF-8.
    pub fn to_csv(&self) -> String {
        let score = if self.is_final { "score" } else { "score (not final)" };
        let headings = ["name", "number", "account", "file", "note", score, "max_score"];
        let headings = headings.into_iter().chain(self.tasks.iter().map(String::as_str));
        let mut csv = format!("\u{feff}{}\r\n", headings.map(csv_cell).collect::<Vec<_>>().join(","));
        for row in &self.submissions {
            let account = row.account.as_deref().unwrap_or_default();
            let mut cells = Vec::from([&row.name, &row.number, account, &row.file, &row.note].map(csv_cell));
            cells.extend([row.grade.score, row.grade.max_score].map(|it| it.to_string()));
            cells.extend(row.grade.tasks.iter().map(|task| task.shown_score()));
            csv += &(cells.join(",") + "\r\n");
        }
        csv
    }
}
