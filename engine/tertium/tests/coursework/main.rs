//! The shipped course, answers that are given the wrong marks all too easily, and the command.

mod command;
mod marks;

use std::path::{Path, PathBuf};
use tertium::SourceFile;
use tertium::coursework::{Exercise, HandIn, read_exercise};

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

fn model(text: String) -> HandIn {
    HandIn { model: Some(text), ..HandIn::default() }
}
