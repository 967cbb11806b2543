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
use std::path::{Path, PathBuf};
use tertium::coursework::{EXERCISE_LINK, Exercise, Grade, Row, Submission, Table, read_exercise};
use tertium::{Report, SourceFile};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub fn run(job: impl FnOnce() -> Fallible<u8>) -> u8 {
    job().unwrap_or_else(|error| {
        _ = writeln!(std::io::stderr(), "error: {}", harmless(&error.to_string()));
        BAD_INPUT
    })
}

/// A folder stands for its `exercise.toml`.
fn file_of(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("exercise.toml") } else { path.into() }
}

/// The path may be the students' link.
fn open(path: &Path) -> Fallible<Exercise> {
    let file = match path.to_str().filter(|text| EXERCISE_LINK.find(text).is_some()) {
        Some(link) => SourceFile { name: "the link".into(), text: link.into() },
        None => {
            let path = file_of(path);
            input::read(&path).map_err(|error| format!("cannot read `{}`: {error}", path.display()))?
        }
    };
    read_exercise(&file).map_err(|diagnostics| {
        // An excerpt would be the whole link.
        if file.text.trim().lines().count() < 2
            && let Some(error) = diagnostics.first()
        {
            return error.message.clone().into();
        }
        let mut printer = Printer::default();
        printer.remember(&file.name, &file.text);
        printer.finish(&Report { diagnostics, ..Report::default() });
        "the exercise has errors".into()
    })
}

fn open_with_secrets(path: &Path) -> Fallible<Exercise> {
    let exercise = Some(open(path)?).filter(|it| !it.is_for_students);
    Ok(exercise.ok_or("this is the students' copy; give the exercise.toml")?)
}

fn save(path: &Path, content: impl AsRef<[u8]>) -> Fallible<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written = folder.and_then(|()| std::fs::write(path, content));
    Ok(written.map_err(|error| format!("cannot write `{}`: {error}", path.display()))?)
}

pub fn grade(options: &arguments::Grade) -> Fallible<u8> {
    // Gradescope would take the marks as final.
    let exercise = if options.gradescope.is_some() { open_with_secrets } else { open }(&options.exercise)?;
    let limits = Limits { time: options.time_limit, memory_mb: options.memory_limit };
    let submissions = collect::all(&options.submissions)?;
    let rows = isolate::grade_all(&exercise, &submissions, limits)?;
    let table = Table::new(&exercise, &rows);
    if let Some(path) = &options.csv {
        save(path, table.to_csv())?;
    }
    if let Some(folder) = &options.feedback {
        for (name, text) in table.feedback_files() {
            save(&folder.join(name), text)?;
        }
    }
    if let Some(path) = &options.gradescope {
        save(path, gradescope(&exercise, &submissions, &rows, limits)?)?;
    }
    let text = if options.json { table.to_json() } else { texts::table(&table) };
    // A reader that has gone away does not change the outcome.
    _ = std::io::stdout().write_all(text.as_bytes());
    Ok(0)
}

fn gradescope(exercise: &Exercise, files: &[Submission], rows: &[Row], limits: Limits) -> Fallible<String> {
    // Not the best of several files, or a student could hand in every guess.
    let Some(last) = (0..rows.len()).max_by_key(|&index| rows[index].is_attempt) else {
        let nothing = Grade::nothing(exercise, "There is no submission.", None);
        return Ok(texts::gradescope(&nothing, &nothing).to_string());
    };
    let public = isolate::grade_all(&exercise.for_students(), &files[last..=last], limits)?;
    Ok(texts::gradescope(&rows[last].grade, &public[0].grade).to_string())
}
