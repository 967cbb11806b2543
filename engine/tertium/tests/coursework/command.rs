use crate::{course, model, read};
use serde_json::Value;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;
use tertium::coursework::{HandIn, MAX_BYTES, NOT_FINAL, Stored};

const TERTIUM: &str = env!("CARGO_BIN_EXE_tertium");

/// A test's own folder, in which its commands run.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Folder {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("coursework").join(name);
        _ = std::fs::remove_dir_all(&path);
        std::fs::create_dir_all(path.join("submission")).unwrap();
        Folder(path)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// What it prints, and then its errors.
    #[track_caller]
    fn run_to(&self, status: i32, program: &str, arguments: &[&str]) -> String {
        let mut command = Command::new(program);
        let output =
            command.args(arguments).current_dir(&self.0).env("AUTOGRADER", &self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{text}");
        text
    }

    #[track_caller]
    fn run(&self, program: &str, arguments: &[&str]) -> String {
        self.run_to(0, program, arguments)
    }
}

fn shipped(name: &str) -> String {
    course().join(name).display().to_string()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The name, score and note of each submission that counts.
fn rows(json: &str) -> Vec<String> {
    let table: Value = serde_json::from_str(json).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let line = |row: &Value| format!("{} {} {}", text(&row["name"]), row["score"], text(&row["note"]));
    table["submissions"].as_array().unwrap().iter().map(|row| line(row).trim().into()).collect()
}

#[test]
fn the_course_has_right_solutions_and_wrong_mistakes() {
    let exercises: Vec<_> = course().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(exercises.len() >= 10);
    for exercise in exercises {
        Folder::new("course").run(TERTIUM, &["exercise", "check", exercise.to_str().unwrap()]);
    }
}

#[test]
fn an_author_hears_of_a_starter_that_needs_no_repair() {
    let (folder, check) = (Folder::new("author"), ["exercise", "check", "exercise.toml"]);
    let exercise = include_str!("exercise-v1.toml");
    folder.write("exercise.toml", exercise);
    assert!(folder.run_to(2, TERTIUM, &check).contains("in a folder `solutions`"));
    std::fs::create_dir(folder.0.join("solutions")).unwrap();
    folder.write("solutions/a.toml", include_str!("answers-v1.toml"));
    folder.run(TERTIUM, &check);
    folder.write("exercise.toml", exercise.replace("AG (on -> EX !on)", "M"));
    assert!(folder.run_to(1, TERTIUM, &check).contains("WRONG  the starter"));
}

#[test]
fn answers_that_are_spread_over_two_files_get_a_note() {
    let folder = Folder::new("spread");
    let whole = read("queries/solutions/listed.toml");
    let (model, answers) = whole.split_at(whole.find("[answers]").unwrap());
    folder.write("submission/one_1_101_a.toml", answers);
    folder.write("submission/one_1_102_b.toml", model);
    assert_eq!(
        rows(&folder.run(TERTIUM, &["grade", &shipped("queries"), "submission", "--json"])),
        ["one 4 A superseded file of this student's solves `after`, which this one does not answer."]
    );
}

#[test]
fn a_platforms_zip_is_graded_by_each_students_latest_attempt() {
    let (good, bad) = (read("counter/solutions/wrap.gc"), read("counter/mistakes/stays.gc"));
    let link = HandIn { number: "=1+1".into(), ..model(good.clone()) }.to_link().unwrap();
    let utf16: Vec<_> =
        format!("\u{feff}{}", good.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (good, huge) = (good.as_bytes(), vec![b' '; 2 * MAX_BYTES]);
    let folder = Folder::new("class");
    let class = zipped(&[
        ("one_1_102_a-1.gc", bad.as_bytes()),
        ("one_1_101_a.gc", good),
        ("Student Two_2_assignsubmission_file_/a.gc", &utf16),
        ("Student Two_2_assignsubmission_file_/notes.txt", b"# to do"),
        ("Student Two_2_assignsubmission_file_/report.html", b"<html>It wraps.</html>"),
        ("three_3_link.html", format!("<a href='x#{link}'>x#{link}</a>").as_bytes()),
        ("four_4_400_a.zip", &zipped(&[("a.gc", good), ("report.pdf", &huge)])),
        ("five_5_500_a.zip", &zipped(&[("a.zip", &zipped(&[("a.gc", good)]))])),
        ("six_6_600_a.toml", "[answers]\nrepare\u{a0}= 'x'".as_bytes()),
        ("seven_7_700_a.gc", "RULES n < 3 : n := n – 1".as_bytes()),
        ("huge.gc", &huge),
        ("__MACOSX/a.gc", b""),
    ]);
    folder.write("class.zip", class);
    let options = ["--json", "--csv", "marks.csv", "--feedback", "back"];
    let json = folder.run(TERTIUM, &[&["grade", &shipped("counter"), "class.zip"], &options[..]].concat());
    let expected = [
        "one 0 A superseded file of this student's scores more.",
        "Student Two 6",
        "three 6",
        "four 6",
        "five 0 The file cannot be read: it is a zip within two others.",
        "six 0 There is an answer to `repare`, but no such task.",
        "seven 0 The answer to `repair` has an error, so its meaning was not judged.",
        "0 The file cannot be read: it is larger than 1 MB.",
    ];
    assert_eq!(rows(&json), expected);
    assert!(folder.read("marks.csv").contains("three,'=1+1,"));
    assert_eq!(folder.0.join("back").read_dir().unwrap().count(), expected.len());
    let feedback = folder.read("back/002-Student-Two.txt");
    assert!(
        feedback.starts_with("Wrap round (6/6)\n  The model passes every check.\n  Exactly one"),
        "{feedback}"
    );
    let feedback = folder.read("back/001-one.txt");
    assert!(
        feedback.contains("`AG (n = 3 -> AX n = 0)` must hold") && feedback.contains("4  n = 3"),
        "{feedback}"
    );
}

#[test]
fn a_zip_that_lies_about_a_size_loses_only_that_file() {
    let good = read("counter/solutions/wrap.gc");
    let mut zip = zipped(&[("bomb.gc", &vec![b' '; 8 * MAX_BYTES]), ("good.gc", good.as_bytes())]);
    let size = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    zip[size..size + 4].copy_from_slice(&100_u32.to_le_bytes());
    let folder = Folder::new("bomb");
    folder.write("class.zip", zip);
    let json = folder.run(TERTIUM, &["grade", &shipped("counter"), "class.zip", "--json"]);
    assert_eq!(rows(&json), ["0 The file cannot be read: it is damaged.", "6"]);
}

#[test]
fn a_list_of_links_gives_a_row_for_each_student() {
    let link = |name: &str, file| HandIn { name: name.into(), ..model(read(file)) }.to_link().unwrap();
    let folder = Folder::new("links");
    let links = [link("One", "counter/solutions/wrap.gc"), link("Two", "counter/mistakes/stays.gc")];
    folder.write("links.txt", format!("x#{}\nx#{}\n", links[0], links[1]));
    assert_eq!(
        rows(&folder.run(TERTIUM, &["grade", &shipped("counter"), "links.txt", "--json"])),
        ["One 6", "Two 0"]
    );
}

#[test]
fn the_students_link_gives_feedback_and_no_final_marks() {
    let folder = Folder::new("link");
    let link =
        folder.run(TERTIUM, &["exercise", "link", &shipped("mutex"), "--site", "https://example.edu/t/#old"]);
    assert!(link.starts_with("https://example.edu/t/#exercise1="), "{link}");
    let text =
        folder.run(TERTIUM, &["grade", link.trim(), &shipped("mutex/solutions"), "--csv", "marks.csv"]);
    assert!(text.starts_with("A fair lock (?/6)") && text.contains(NOT_FINAL), "{text}");
    assert!(folder.read("marks.csv").contains("score (not final)"));
    let refusal = folder.run_to(2, TERTIUM, &["grade", link.trim(), "submission", "--gradescope", "r.json"]);
    assert!(refusal.contains("students' copy"), "{refusal}");
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_autograder_shows_public_checks_at_once_and_scores_later() {
    let folder = Folder::new("autograder");
    folder.run(TERTIUM, &["exercise", "autograder", &shipped("mutex"), "autograder.zip"]);
    let zip = std::fs::File::open(folder.0.join("autograder.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(folder.0.join("source")).unwrap();
    let results = || -> Value {
        folder.run("sh", &["-c", "source/setup.sh && source/run_autograder"]);
        serde_json::from_str(&folder.read("results/results.json")).unwrap()
    };
    assert_eq!(results()["score"], 0);

    folder.write("submission/a.gc", read("mutex/solutions/peterson.gc"));
    folder.write("submission/notes.txt", "Peterson's lock");
    assert_eq!(results()["score"], 6);

    folder.write("submission/b.gc", read("mutex/mistakes/pushes-out.gc"));
    let results = results();
    let [shown, scored] = &results["tests"].as_array().unwrap()[..] else { panic!("{results}") };
    assert!(results["score"] == 0 && results["stdout_visibility"] == "hidden");
    assert!(shown["status"] == "passed" && !shown.to_string().contains("push"), "{shown}");
    assert!(scored["visibility"] == "after_published" && scored.to_string().contains("push"), "{scored}");
}

#[cfg(unix)]
#[test]
fn a_process_that_dies_or_runs_out_of_time_costs_only_its_submission() {
    let (folder, good) = (Folder::new("death"), read("mutex/solutions/peterson.gc"));
    let factors =
        "VAR a : 0..1000000000000; b : 0..1000000000000; c : 0..1000000000000; d : 0..1000000000000;";
    folder.write("submission/a.gc", good.replace("turn = i", "turn = i & a * b != c * d") + factors);
    folder.write("submission/b.gc", good);
    // The system kills a process that has computed for a second.
    let script = r#"ulimit -c 0; ulimit -t 1; exec "$0" grade "$1" submission --json --time-limit 600 --memory-limit 8192"#;
    let json = folder.run("sh", &["-c", script, TERTIUM, &shipped("mutex")]);
    assert_eq!(rows(&json), ["0 Grading crashed or ran out of memory.", "6"]);
    let json = folder
        .run(TERTIUM, &["grade", &shipped("mutex"), "submission/a.gc", "--json", "--time-limit", "0.1"]);
    assert_eq!(rows(&json), ["0 Grading ran out of time."]);
}
