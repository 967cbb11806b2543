//! The results of a class.

use crate::platform::uploader;
use crate::{Exercise, Grade, HandIn};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tertium_interchange::csv_cell;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub exercise: String,
    /// The ids of the tasks.
    pub tasks: Vec<String>,
    /// The submissions that count, in the order given.
    pub submissions: Vec<Row>,
    /// Those that gave way to a later one of the same student.
    pub superseded: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub file: String,
    pub name: String,
    pub number: String,
    /// The student's id on the learning platform, if the file's name tells it.
    pub account: Option<String>,
    #[serde(flatten)]
    pub grade: Grade,
    /// The platform's number for the upload, the time in the hand-in, and the time of the file.
    #[serde(skip)]
    recency: (u64, Option<u64>, Option<u64>),
    /// A report or a picture that was uploaded beside a hand-in does not take its place.
    #[serde(skip)]
    is_readable: bool,
}

impl Row {
    /// `file` includes the folders within a zip. `modified` is in any unit that all rows share.
    pub fn new(file: &str, modified: Option<u64>, hand_in: Option<&HandIn>, grade: Grade) -> Row {
        let uploader = uploader(file);
        let (name, number) = hand_in.map_or(("", ""), |it| (it.name.trim(), it.number.trim()));
        Row {
            file: file.into(),
            name: uploader.as_ref().map_or(name, |it| &it.name).into(),
            number: number.into(),
            recency: (uploader.as_ref().map_or(0, |it| it.upload), hand_in.and_then(|it| it.time), modified),
            account: uploader.map(|it| it.id),
            is_readable: hand_in.is_some() && (grade.problem.is_none() || grade.limit.is_some()),
            grade,
        }
    }

    /// Rows with the same key are one student's. A number alone is not enough, since it can be mistyped.
    fn student(&self) -> Option<[String; 3]> {
        match &self.account {
            Some(account) => Some([account.clone(), self.name.clone(), String::new()]),
            None if self.name.is_empty() && self.number.is_empty() => None,
            None => Some([String::new(), self.name.to_lowercase(), self.number.to_lowercase()]),
        }
    }

    /// What a lecturer should look into, if anything.
    pub fn note(&self) -> String {
        let limit = self.grade.limit.map(|limit| format!("The {} limit was reached.", limit.resource()));
        self.grade.problem.clone().or(limit).unwrap_or_default()
    }
}

impl Table {
    /// A student's latest hand-in counts.
    pub fn new(exercise: &Exercise, rows: Vec<Row>) -> Table {
        let mut latest = BTreeMap::new();
        for (index, row) in rows.iter().enumerate() {
            if let Some(student) = row.student() {
                let rank = (row.is_readable, row.recency, index);
                let best = latest.entry(student).or_insert(rank);
                *best = rank.max(*best);
            }
        }
        let tasks = exercise.tasks.iter().map(|task| task.id.clone()).collect();
        let mut table = Table { exercise: exercise.id.clone(), tasks, ..Table::default() };
        for (index, row) in rows.into_iter().enumerate() {
            let counts = row.student().is_none_or(|student| latest[&student].2 == index);
            if counts { &mut table.submissions } else { &mut table.superseded }.push(row);
        }
        table
    }

    /// The byte order mark makes a spreadsheet read names as UTF-8.
    pub fn to_csv(&self) -> String {
        let headings = ["name", "number", "account", "file", "note", "score", "max_score"];
        let headings = headings.into_iter().chain(self.tasks.iter().map(String::as_str));
        let mut csv = format!("\u{feff}{}\r\n", headings.map(csv_cell).collect::<Vec<_>>().join(","));
        for row in &self.submissions {
            let account = row.account.as_deref().unwrap_or_default();
            let texts = [&row.name, &row.number, account, &row.file, &row.note()].map(csv_cell);
            let scores = [row.grade.score, row.grade.max_score].into_iter();
            let scores = scores.chain(row.grade.tasks.iter().map(|task| task.score)).map(|it| it.to_string());
            csv += &(texts.into_iter().chain(scores).collect::<Vec<_>>().join(",") + "\r\n");
        }
        csv
    }
}
