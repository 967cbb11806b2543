//! `tertium grade` and `tertium exercise`.

mod authoring;
mod collect;
mod isolate;
mod texts;

pub use authoring::author;
pub use isolate::serve;

use crate::printer::{Printer, harmless};
use crate::{BAD_INPUT, arguments, input};
use isolate::Limits;
use std::io::Write;
use std::path::Path;
use tertium::Report;
use tertium::coursework::{Exercise, Stored, Table, read_exercise};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub fn run(job: impl FnOnce() -> Fallible<u8>) -> u8 {
    job().unwrap_or_else(|error| {
        _ = writeln!(std::io::stderr(), "error: {}", harmless(&error.to_string()));
        BAD_INPUT
    })
}

fn open(path: &Path) -> Fallible<Exercise> {
    let path = if path.is_dir() { &path.join("exercise.toml") } else { path };
    let file = input::read(path).map_err(|error| format!("cannot read `{}`: {error}", path.display()))?;
    if file.text.trim_start().starts_with('{') {
        return Exercise::from_file(&file.text)
            .map_err(|_| "this is no exercise that this version reads".into());
    }
    read_exercise(&file).map_err(|diagnostics| {
        let mut printer = Printer::default();
        printer.remember(&file.name, &file.text);
        printer.finish(&Report { diagnostics, ..Report::default() });
        "the exercise has errors".into()
    })
}

fn save(path: &Path, content: impl AsRef<[u8]>) -> Fallible<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| std::fs::write(path, content));
    Ok(written.map_err(|error| format!("cannot write `{}`: {error}", path.display()))?)
}

pub fn grade(options: &arguments::Grade) -> Fallible<u8> {
    let exercise = open(&options.exercise)?;
    let limits = Limits { time: options.time_limit, memory_mb: options.memory_limit };
    let submissions = collect::all(&options.submissions)?;
    let table = Table::new(&exercise, isolate::grade_all(&exercise, &submissions, limits)?);
    if let Some(path) = &options.csv {
        save(path, table.to_csv())?;
    }
    if let Some(folder) = &options.feedback {
        for (row, number) in table.submissions.iter().zip(1..) {
            save(&folder.join(texts::file_name(row, number)), texts::feedback(&row.grade))?;
        }
    }
    if let Some(path) = &options.gradescope {
        // Not the best of several files, or a student could hand in every guess.
        let last = table.submissions.iter().max_by_key(|row| row.grade.problem.is_none());
        let last = last.ok_or("there is no submission")?;
        let chosen = submissions.into_iter().filter(|it| it.file == last.file).collect::<Vec<_>>();
        let public = isolate::grade_all(&exercise.for_students(), &chosen, limits)?;
        save(path, texts::gradescope(&last.grade, &public[0].grade).to_string())?;
    }
    let text = if options.json { serde_json::to_string(&table)? + "\n" } else { texts::table(&table) };
    // A reader that has gone away does not change the outcome.
    _ = std::io::stdout().write_all(text.as_bytes());
    Ok(0)
}
