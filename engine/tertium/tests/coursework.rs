//! The shipped course, and answers that try to earn points that they do not deserve.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use tertium::SourceFile;
use tertium::coursework::*;

fn course() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/exercises")
}

fn read(path: &str) -> String {
    std::fs::read_to_string(course().join(path)).unwrap()
}

fn parsed(text: String) -> Exercise {
    read_exercise(&SourceFile { name: "exercise.toml".into(), text }).unwrap()
}

fn exercise(name: &str) -> Exercise {
    parsed(read(&format!("{name}/exercise.toml")))
}

#[track_caller]
fn refused(exercise: &Exercise, hand_in: HandIn, reason: &str) {
    let task = grade(exercise, &hand_in, None, Rc::new(())).tasks.remove(0);
    assert!(task.outcome == Outcome::Wrong && task.message.contains(reason), "{reason}: {task:?}");
}

fn model(text: String) -> HandIn {
    HandIn { model: Some(text), ..HandIn::default() }
}

#[test]
fn the_course_has_right_solutions_and_wrong_mistakes() {
    let folders: Vec<_> = course().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(folders.len() >= 10);
    for folder in folders {
        let output = Command::new(env!("CARGO_BIN_EXE_tertium"))
            .args(["exercise", "check"])
            .arg(folder)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
        );
    }
}

#[test]
fn students_get_no_secret() {
    for (name, secret) in [("mutex", "AF pc[1] = inside"), ("requests", "F ack"), ("branching", "AG EF")] {
        let exercise = exercise(name);
        assert!(format!("{exercise:?}").contains(secret));
        assert!(!exercise.to_file().contains(secret));
        assert!(!EXERCISE_LINK.decode(&exercise.to_link().unwrap()).unwrap().contains(secret));
    }
    for guess in ["true", "false"] {
        let answers = [("unfair".into(), Answer::Text(guess.into()))].into();
        let graded = grade(
            &exercise("fairness").for_students(),
            &HandIn { answers, ..HandIn::default() },
            None,
            Rc::new(()),
        );
        assert_eq!((graded.score, graded.tasks[0].outcome), (0, Outcome::Provisional));
    }
}

#[test]
fn a_sly_model_earns_nothing() {
    let (mutex, good) = (exercise("mutex"), read("mutex/solutions/peterson.gc"));
    for (from, to, reason) in [
        ("  rule leave(", "  rule leave : skip -- ", "locked"),
        ("pc[1] = inside;", "pc[1] = inside\n-- end locked\n& false;", "locked"),
        ("INIT turn = 0", "INIT false", "no initial state"),
        ("INIT turn = 0", "FAIRNESS pc[0] = inside", "fairness"),
        ("INIT turn = 0", "FAIRNESS rule ask", "fairness"),
        ("INIT turn = 0", "FINAL true", "FINAL"),
        ("INIT turn = 0", "ALGEBRA kleene", "algebra"),
        ("INIT turn = 0", "DEFINE inside := waiting;", "another meaning"),
        (":= waiting;", ":= idle;", "idle"),
        (" | turn = i", "", "dead end"),
    ] {
        assert!(good.contains(from));
        refused(&mutex, model(good.replace(from, to)), reason);
    }
    let unlocked = parsed(read("mutex/exercise.toml").replace(LOCK_BEGIN, "").replace(LOCK_END, ""));
    refused(&unlocked, model(good.replace("both := ", "both := false & ")), "`both`");

    let (light, good) = (exercise("traffic-light"), read("traffic-light/solutions/amber.smv"));
    let locked = "ASSIGN init(light) := red;";
    refused(&light, model(good.replace(locked, &format!("/--\n{locked}\n--/"))), "locked");
    refused(&light, model(good.replace(locked, "") + "MODULE unused\n" + locked), "locked");
    refused(&light, model(good + "INVAR light != amber"), "INVAR");
}

#[test]
fn a_formula_is_judged_by_its_meaning() {
    for (name, task, text, reason) in [
        ("requests", "response", "req -> F ack", "too weak"),
        ("requests", "response", "G (req -> ack)", "too strong"),
        ("requests", "response", "F ack", "incomparable"),
        ("requests", "response", "G ack -- expect: fails", "too strong"),
        ("requests", "response", "TRUE) | (TRUE", "cannot be read"),
        ("requests", "response", "G ?x{req}", "query"),
        ("branching", "recovery", "AG AF ack", "does not say"),
    ] {
        let answers = [(task.into(), Answer::Text(text.into()))].into();
        refused(&exercise(name), HandIn { answers, ..HandIn::default() }, reason);
    }
}

#[test]
fn a_platforms_zip_is_graded_by_each_students_latest_upload() {
    let (good, bad) = (read("counter/solutions/wrap.gc"), read("counter/mistakes/stays.gc"));
    let named = HandIn { number: "=1+1".into(), ..model(good.clone()) };
    let utf16 =
        format!("\u{feff}{}", good.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("class.zip");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    for (name, bytes) in [
        ("ada_1_102_a-1.gc", bad.into_bytes()),
        ("ada_1_101_a.gc", good.into_bytes()),
        ("Bo Li_2_assignsubmission_file_/a.gc", utf16),
        ("cy_3_link.html", format!("<a href='x#{}'>", named.to_link().unwrap()).into_bytes()),
        ("huge.gc", vec![b' '; 2 * MAX_BYTES]),
        ("__MACOSX/a.gc", Vec::new()),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    let (mut command, csv) = (Command::new(env!("CARGO_BIN_EXE_tertium")), path.with_extension("csv"));
    command.arg("grade").arg(course().join("counter")).arg(path).args(["--json", "--csv"]).arg(&csv);
    let table: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let rows = table["submissions"].as_array().unwrap().iter();
    let rows: Vec<_> =
        rows.map(|row| (row["name"].as_str().unwrap(), row["score"].as_u64().unwrap())).collect();
    assert_eq!(rows, [("ada", 0), ("Bo Li", 6), ("cy", 6), ("", 0)]);
    assert!(std::fs::read_to_string(csv).unwrap().contains("cy,'=1+1,"));
}

#[test]
fn a_trap_that_fairness_would_hide_earns_nothing() {
    let fair = parsed(read("counter/exercise.toml").replace("INIT n = 0", "INIT n = 0 FAIRNESS n = 0"));
    let good = fair.starter.text.clone() + "n = 3 : n := 0\n";
    assert_eq!(grade(&fair, &model(good.clone()), None, Rc::new(())).score, 6);
    let trap = good.replace("n = 3 :", "n = 3 & !t :") + "n = 3 : t := true VAR t : boolean; INIT !t";
    refused(&fair, model(trap), "no fair path");
}

#[test]
fn an_authors_slip_is_placed_in_the_file() {
    let good = read("counter/exercise.toml");
    for (from, to) in [
        ("n := n + 1", "n := oops"),
        ("EF n = 3", "EF oops"),
        ("points", "oops"),
        (LOCK_END, "-- end lock oops"),
    ] {
        let text = good.replace(from, to);
        let line = text.lines().position(|line| line.contains("oops")).unwrap() as u32 + 1;
        let errors = read_exercise(&SourceFile { name: "e.toml".into(), text }).unwrap_err();
        assert_eq!(errors[0].location.as_ref().unwrap().line, line, "{errors:?}");
    }
}
