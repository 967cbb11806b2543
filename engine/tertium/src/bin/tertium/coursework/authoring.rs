//! What an author does before setting an exercise.

use super::collect::{self, Submission};
use super::isolate::{Limits, grade_all};
use super::{Fallible, open, save, texts};
use crate::SOMETHING_FAILS;
use crate::arguments::Authoring;
use crate::printer::harmless;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Duration;
use tertium::coursework::{Exercise, Goal, HandIn, Kind, Outcome, Stored};
use zip::write::{SimpleFileOptions, ZipWriter};

const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory_mb: 512 };
const RUN_AUTOGRADER: &str = "#!/bin/sh\ncd /autograder\nchmod +x source/tertium\n\
    exec source/tertium grade source/exercise.toml submission --gradescope results/results.json\n";

pub fn author(action: &Authoring) -> Fallible<u8> {
    match action {
        Authoring::Check { exercise } => return check(exercise),
        Authoring::Export { exercise, folder } => export(&open(exercise)?.for_students(), folder)?,
        Authoring::Autograder { exercise, zip } => autograder(exercise, zip)?,
    }
    Ok(0)
}

fn check(path: &Path) -> Fallible<u8> {
    let exercise = open(path)?;
    let folder = |name| if path.is_dir() { path.join(name) } else { path.with_file_name(name) };
    let [solutions, mistakes] =
        ["solutions", "mistakes"].map(|name| collect::all(&[folder(name).display().to_string()]));
    let (solutions, mut mistakes) =
        (solutions?, if folder("mistakes").exists() { mistakes? } else { Vec::new() });
    if solutions.is_empty() {
        return Err("there is no file in `solutions`".into());
    }
    let starter = HandIn { model: Some(exercise.starter.text.clone()), ..HandIn::default() };
    mistakes.push(Submission { file: "the starter".into(), modified: None, hand_in: Ok(starter) });
    let mut is_sound = true;
    let public = exercise.for_students();
    for (form, files, must_pass) in
        [(&exercise, &solutions, true), (&public, &solutions, true), (&exercise, &mistakes, false)]
    {
        for row in grade_all(form, files, LIMITS)? {
            let outcomes = || row.grade.tasks.iter().map(|task| task.outcome);
            let passes = outcomes().all(|it| matches!(it, Outcome::Right | Outcome::Provisional));
            let is_due = passes == must_pass && outcomes().all(|it| it != Outcome::Undecided);
            let (file, score) = (harmless(&row.file), row.grade.score);
            if !is_due {
                let due = if must_pass { "pass every task" } else { "be graded, and lose points" };
                println!("WRONG  {file} should {due}\n{}", texts::feedback(&row.grade));
            } else if !form.is_for_students {
                println!("ok     {score}/{}  {file}", row.grade.max_score);
            }
            is_sound &= is_due;
        }
    }
    Ok(if is_sound { 0 } else { SOMETHING_FAILS })
}

/// The statement, a form for the answers, and the exercise with which `tertium grade` checks them.
fn export(exercise: &Exercise, folder: &Path) -> Fallible<()> {
    let code = |text: &str| format!("\n```\n{}\n```\n", text.trim_end());
    let mut page =
        format!("# {}\n\n{}\n{}", exercise.title, exercise.statement, code(&exercise.starter.text));
    page += "\nFill in `answers.toml`, and check it with `tertium grade exercise.json answers.toml`.\n";
    let mut form = format!("exercise = \"{}\"\nname = \"\"\nnumber = \"\"\n", exercise.id);
    if exercise.has_modelling_task() {
        form += &format!("model = '''\n{}'''\n", exercise.starter.text);
    }
    form += "\n[answers]\n";
    for task in &exercise.tasks {
        page += &format!("\n## {} (`{}`, points: {})\n\n{}\n", task.title, task.id, task.points, task.text);
        page.extend(task.model.iter().map(|model| code(&model.text)));
        page.extend(task.fair.iter().map(|fair| format!("\nAssume that `{fair}` holds infinitely often.\n")));
        let (asked, blank) = match &task.kind {
            Kind::Model { checks, possible } => {
                let lines = checks.iter().chain(possible).map(|it| {
                    format!("- `{}` must be {}.", it.formula, it.value.as_deref().unwrap_or("true"))
                });
                (lines.collect::<Vec<_>>().join("\n"), None)
            }
            Kind::Formula { logic, .. } => {
                (format!("Answer in {}.", format!("{logic:?}").to_uppercase()), Some("\"\""))
            }
            Kind::Predict { formula, choices } if choices.is_empty() => {
                (format!("Solve `{formula}`."), Some("\"\""))
            }
            Kind::Predict { formula, choices } => {
                (format!("What is `{formula}`: {}?", choices.join(", ")), Some("\"\""))
            }
            Kind::Trace { goal: Goal::Reach(goal), .. } => {
                (format!("Reach `{goal}`."), Some("[] # states, such as [{ n = 0 }, { n = 1 }]"))
            }
            Kind::Trace { goal: Goal::Satisfy(goal), .. } => {
                (format!("Satisfy `{goal}`."), Some("{ states = [], loop = 0 } # `loop` counts from 0"))
            }
        };
        page += &format!("\n{asked}\n");
        page.extend(
            task.hints
                .iter()
                .map(|hint| format!("\n<details><summary>Hint</summary>\n\n{hint}\n\n</details>\n")),
        );
        form.extend(blank.map(|blank| format!("{} = {blank}\n", task.id)));
    }
    save(&folder.join("README.md"), page)?;
    save(&folder.join("answers.toml"), form)?;
    save(&folder.join("exercise.json"), exercise.to_file())
}

fn autograder(exercise: &Path, target: &Path) -> Fallible<()> {
    open(exercise)?;
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Err("Gradescope runs Linux on x86-64, so make the zip on such a machine".into());
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("setup.sh", b"#!/bin/sh\n".to_vec()),
        ("run_autograder", RUN_AUTOGRADER.into()),
        ("exercise.toml", std::fs::read(exercise)?),
        ("tertium", std::fs::read(std::env::current_exe()?)?),
    ] {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(&content)?;
    }
    save(target, zip.finish()?.into_inner())
}
