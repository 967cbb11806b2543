//! What an author does before setting an exercise.

use super::isolate::{Limits, grade_all};
use super::{Fallible, collect, file_of, open, open_with_secrets, save};
use crate::SOMETHING_FAILS;
use crate::arguments::Authoring;
use crate::printer::harmless;
use std::path::Path;
use std::time::Duration;
use tertium::coursework::{HandIn, Kind, Outcome, Stored, Submission, archive};

const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory_mb: 512 };
const RUN_AUTOGRADER: &str = r#"#!/bin/sh
set -e
cd "${AUTOGRADER:-/autograder}"
chmod +x source/tertium
exec source/tertium grade source/exercise.toml submission --gradescope results/results.json
"#;

pub fn author(action: &Authoring) -> Fallible<u8> {
    match action {
        Authoring::Check { exercise } => return check(exercise),
        Authoring::Link { exercise, site } => link(exercise, site)?,
        Authoring::Autograder { exercise, zip } => autograder(exercise, zip)?,
    }
    Ok(0)
}

fn link(path: &Path, site: &str) -> Fallible<()> {
    let exercise = open(path)?;
    println!("{site}#{}", exercise.to_link().ok_or("the exercise is too large for a link")?);
    for task in exercise.tasks.iter().filter(|task| task.self_study) {
        eprintln!("note: `{}` is for self-study, so its secrets are in the link", harmless(&task.id));
    }
    Ok(())
}

/// The files in a folder beside the exercise, if there is one.
fn beside(exercise: &Path, name: &str) -> Fallible<Vec<Submission>> {
    let folder = file_of(exercise).with_file_name(name);
    if folder.exists() { collect::all(&[folder.display().to_string()]) } else { Ok(Vec::new()) }
}

fn check(path: &Path) -> Fallible<u8> {
    let exercise = open_with_secrets(path)?;
    let (solutions, mistakes) = (beside(path, "solutions")?, beside(path, "mistakes")?);
    if solutions.is_empty() {
        return Err("put a right answer or hand-in in a folder `solutions`, beside the exercise".into());
    }
    let starter = HandIn { model: Some(exercise.starter.text.clone()), ..HandIn::default() };
    let starter = vec![Submission { file: "the starter".into(), modified: None, hand_in: Ok(starter) }];
    // The starter answers no other task, so those would cost it points even if it needed no repair.
    let mut modelling = exercise.clone();
    if exercise.has_modelling_task() {
        modelling.tasks.retain(|task| matches!(task.kind, Kind::Model { .. }));
    }
    let (public, mut is_sound) = (exercise.for_students(), true);
    for (form, files, must_pass) in [
        (&exercise, &solutions, true),
        (&public, &solutions, true),
        (&exercise, &mistakes, false),
        (&modelling, &starter, false),
    ] {
        for row in grade_all(form, files, LIMITS)? {
            let outcomes = || row.grade.tasks.iter().map(|task| task.outcome);
            let passes = outcomes().all(|it| matches!(it, Outcome::Right | Outcome::Provisional));
            let is_due = passes == must_pass && outcomes().all(|it| it != Outcome::Undecided);
            let (file, score) = (harmless(&row.file), row.grade.score);
            if !is_due {
                let due = if must_pass { "pass every task" } else { "be graded, and lose points" };
                println!("WRONG  {file} should {due}\n{}", row.grade.feedback());
            } else if !form.is_for_students {
                println!("ok     {score}/{}  {file}", row.grade.max_score);
            }
            is_sound &= is_due;
        }
    }
    Ok(if is_sound { 0 } else { SOMETHING_FAILS })
}

fn autograder(exercise: &Path, target: &Path) -> Fallible<()> {
    open_with_secrets(exercise)?;
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Err("Gradescope runs Linux on x86-64, so make the zip on such a machine".into());
    }
    let files = [
        ("setup.sh".into(), "#!/bin/sh\n".into()),
        ("run_autograder".into(), RUN_AUTOGRADER.into()),
        ("exercise.toml".into(), std::fs::read(file_of(exercise))?),
        ("tertium".into(), std::fs::read(std::env::current_exe()?)?),
    ];
    save(target, archive::zip(&files, 0o755))
}
