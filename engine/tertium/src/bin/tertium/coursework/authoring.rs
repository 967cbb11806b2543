//! What an author does before setting an exercise.

use super::isolate::{Limits, grade_all};
use super::{Fallible, collect, file_of, open, save};
use crate::SOMETHING_FAILS;
use crate::arguments::Authoring;
use crate::printer::harmless;
use std::path::Path;
use std::time::Duration;
use tertium::coursework::{Exercise, HandIn, Outcome, Stored, Submission, archive};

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
        Authoring::Link { exercise, site } => {
            let fragment = open(exercise)?.to_link().ok_or("the exercise is too large for a link")?;
            println!("{site}#{fragment}");
        }
        Authoring::Autograder { exercise, zip } => autograder(exercise, zip)?,
    }
    Ok(0)
}

fn open_with_secrets(path: &Path) -> Fallible<Exercise> {
    let exercise = Some(open(path)?).filter(|it| !it.is_for_students);
    Ok(exercise.ok_or("this is the students' copy; give the exercise.toml")?)
}

fn check(path: &Path) -> Fallible<u8> {
    let exercise = open_with_secrets(path)?;
    let folder = |name| file_of(path).with_file_name(name);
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
