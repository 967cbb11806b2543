//! Input that is not a clean model of ordinary size. `tests/module/limits.test.ts` tries each stated limit.

mod findings;
mod ordinary;
mod resources;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use std::path::Path;
use std::process::Command;

fn tertium(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tertium"));
    command.args(arguments).env("NO_COLOR", "1");
    command
}

/// The exit status, and all that was printed.
fn run(arguments: &[&str]) -> (i32, String) {
    let output = tertium(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn report(arguments: &[&str]) -> (i32, Value) {
    let (status, output) = run(&[&["check", "--json"], arguments].concat());
    (status, serde_json::from_str(&output).unwrap())
}

/// One field of each property, or of each diagnostic.
fn each<'r>(list: &'r Value, field: &str) -> Vec<&'r str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap_or("none")).collect()
}

fn saved(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("input").join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path.display().to_string()
}

fn times(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}
