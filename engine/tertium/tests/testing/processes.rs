//! Programs that misbehave, as shell scripts.

use crate::support::command::{folder, printed, report, tertium_test};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

const COUNTER: &str = "NAME counter VAR n : 0..9; INIT n = 0 RULES rule up when n < 9 : n := n + 1";

/// The counter, which runs `reply` for each request.
fn counter(reply: &str) -> String {
    format!(
        r#"while read -r line; do case $line in *reset*) n=0;; *) n=$((n + 1));; esac; s='{{"n":'$n'}}'; {reply}; done"#
    )
}

fn with_model(name: &str) -> PathBuf {
    let folder = folder(name);
    std::fs::write(folder.join("counter.gc"), COUNTER).unwrap();
    folder
}

fn expect(name: &str, options: &[&str], script: &str, status: i32, phrases: &[&str]) {
    let arguments = [&["counter.gc", "--cases", "2"], options, &["--", "sh", "-c", script]].concat();
    let (found, text) = printed(&mut tertium_test(&with_model(name), &arguments));
    assert!(
        found == status && phrases.iter().all(|it| text.contains(it)),
        "{script}\ngives {found}:\n{text}"
    );
    assert!(!text.contains('\u{1b}') && text.len() < 10_000, "{text}");
}

#[test]
fn line_ends_marks_and_blank_lines_do_no_harm() {
    let script = format!(r"printf '\357\273\277'; {}", counter(r#"printf '\r\n%s\r\n' "$s"; echo chat >&2"#));
    expect("windows", &[], &script, 0, &["✔ passes  2 cases, 18 steps", "all 9 taken"]);
    expect(
        "logged",
        &["--log"],
        &script,
        0,
        &[r#"> {"action":"up","args":[],"inputs":{}}"#, r#"< {"n":9}"#, "! chat"],
    );
}

#[test]
fn nonsense_is_quoted_and_explained() {
    for (reply, phrases) in [
        (
            r#"printf 'n is \033[2J%s\n%s\n' $n "$s""#,
            ["`n is \u{fffd}[2J0`, which is not JSON", "on standard error"],
        ),
        (r#"echo "{'n': $n}""#, ["not JSON", "JSON writer"]),
        (r#"printf '{\n"n": 0\n}\n'"#, ["`{`", "on one line"]),
        ("echo refused", ["not JSON", "with its quotes"]),
        (r#"printf '%s\n%s\n' "$s" "$s""#, ["more lines than it was asked for", "exactly one line"]),
        (r#"yes "$s""#, ["more lines than it was asked for", "exactly one line"]),
        (r"yes | tr -d '\n'", ["more than 4 MB without a line break", "`yyy"]),
    ] {
        expect("nonsense", &[], &counter(reply), 2, &phrases);
    }
    expect(
        "unasked",
        &[],
        &format!(r#"echo '{{"n":0}}'; {}"#, counter(r#"echo "$s""#)),
        2,
        &["none before the first"],
    );
}

#[test]
fn silence_is_told_apart() {
    let soon = ["--reply-limit", "1.5"];
    let hangs = counter(r#"[ $n = 3 ] && { echo stuck >&2; sleep 600; }; echo "$s""#);
    std::thread::scope(|scope| {
        for (name, script, status, phrases) in [
            (
                "unflushed",
                counter(r#"echo "$s""#) + " | sort",
                2,
                ["only once its standard input was closed", "Flush"],
            ),
            ("unfinished", counter(r#"printf %s "$s""#), 2, [r#"`{"n":0}` and no line break"#, "flush"]),
            ("hangs", hangs, 1, ["did not reply within 1.5 s", "│ stuck"]),
            ("shouts", "yes noise >&2".into(), 2, ["did not reply", "│ noise"]),
            ("blank", "yes ''".into(), 2, ["did not reply", "cannot test"]),
        ] {
            scope.spawn(move || expect(name, &soon, &script, status, &phrases));
        }
    });
}

#[test]
fn a_crash_is_shrunk_and_shows_the_end_of_standard_error() {
    let crash = |how: &str| counter(&format!(r#"[ $n = 2 ] && {{ seq 5000 >&2; {how}; }}; echo "$s""#));
    expect(
        "exits",
        &[],
        &crash("exit 7"),
        1,
        &["with status 7", "2 steps. No step can be removed.", "│ 5000"],
    );
    expect("killed", &[], &crash("kill -KILL $$"), 1, &["ended by signal 9 (SIGKILL)"]);
    expect("orphans", &[], &crash("sleep 600 & exit 1"), 1, &["with status 1"]);
    expect("quits", &[], "true", 2, &["with status 0", "must go on reading"]);
    let (status, found) = report(&with_model("absent"), &["counter.gc", "--", "node absent.js"]);
    assert_eq!((status, found["outcome"].as_str()), (2, Some("broken")));
    assert!(found["failure"]["hints"][0].as_str().unwrap().contains("separate words"));
}

#[test]
fn a_reset_that_leaves_something_behind_is_flaky() {
    let script = counter(r#"all=$((all + 1)); [ $all = 14 ] && s='{"n":0}'; echo "$s""#);
    expect("flaky", &[], &script, 1, &["fails at times", "The failure is flaky", "a reset may leave"]);
}

#[test]
fn the_printed_command_replays_the_failure_in_a_shell() {
    let (folder, script) = (with_model("replay"), counter("[ $n = 4 ] && s='{\"n\":\t77}'\n echo \"$s\""));
    let arguments = ["counter.gc", "--save", "it's $HOME.json", "--guards", "--", "sh", "-c", &script];
    let (_, found) = report(&folder, &arguments);
    let (status, text) =
        printed(Command::new("bash").args(["-c", found["replay"].as_str().unwrap()]).current_dir(&folder));
    assert!(status == 1 && text.contains("4 steps") && text.contains("77"), "{text}");

    let mended = counter(r#"echo "$s""#);
    let replay = |file| report(&folder, &["counter.gc", "--replay", file, "--", "sh", "-c", &mended]);
    assert_eq!(replay("it's $HOME.json").0, 0);
    assert_eq!((replay("counter.gc").0, replay("absent.json").0), (2, 2));
    std::fs::write(folder.join("counter.gc"), COUNTER.replace("up", "rise")).unwrap();
    assert!(replay("it's $HOME.json").1["notes"][0].as_str().unwrap().contains("no action `up`"));
}

/// A program that starts a child, notes the child's id, and never replies.
const PARENT: &str = "sleep 600 & echo $! > starting; mv starting child; wait";

fn eventually(mut holds: impl FnMut() -> bool) {
    assert!((0..6000).any(|_| holds() || {
        std::thread::sleep(Duration::from_millis(10));
        false
    }));
}

fn child_ends(folder: &Path) {
    let id = std::fs::read_to_string(folder.join("child")).unwrap();
    eventually(|| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap().stdout;
        matches!(state.trim_ascii().first(), None | Some(b'Z'))
    });
}

#[test]
fn ctrl_c_and_the_time_limit_stop_the_program_s_children_too() {
    use std::os::unix::process::ExitStatusExt;
    let folder = with_model("interrupted");
    let mut command =
        tertium_test(&folder, &["counter.gc", "--reply-limit", "600", "--", "sh", "-c", PARENT]);
    let mut tertium = command.stdout(Stdio::null()).spawn().unwrap();
    eventually(|| folder.join("child").exists());
    Command::new("sh").args(["-c", &format!("kill -INT {}", tertium.id())]).status().unwrap();
    assert_eq!(tertium.wait().unwrap().signal(), Some(2));
    child_ends(&folder);

    let folder = with_model("late");
    let (status, found) = report(&folder, &["counter.gc", "--time-limit", "2", "--", "sh", "-c", PARENT]);
    assert_eq!((status, found["limit"].as_str(), found["failure"].is_null()), (3, Some("time"), true));
    child_ends(&folder);
}

#[test]
fn a_model_that_is_refused_or_too_large_gets_a_report() {
    let folder = folder("models");
    let run = |model: &str, options: &[&str]| {
        std::fs::write(folder.join("m.smv"), model).unwrap();
        report(&folder, &[&["m.smv"], options, &["--", "sh", "-c", &counter(r#"echo "$s""#)]].concat())
    };
    let (status, found) = run("MODULE main VAR n : 0..3; ASSIGN init(n) := 0; next(n) := n + 1;", &[]);
    assert_eq!((status, &found["diagnostics"][0]["trace"]["states"][3]["n"]), (2, &3.into()));
    assert_eq!(run("MODULE main VAR n : nothing;", &[]).0, 2);
    let wide = "MODULE main VAR n : 0..999; secret : unsigned word[40]; INIT n = 0 TRANS next(n) = n + 1";
    let (status, found) = run(wide, &["--memory-limit", "1"]);
    assert_eq!((status, found["limit"].as_str()), (3, Some("memory")));
    assert!(run(wide, &[]).1["notes"][0].as_str().unwrap().contains("They differ in `secret`"));
}
