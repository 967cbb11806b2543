//! What `tests/fuzz/run` does with each text. A finding is a panic, an overflow, a hang or a flood of memory.

mod coursework;
#[allow(dead_code, reason = "only the requests are needed here")]
#[path = "../../../engine/tertium/tests/random/generate/mod.rs"]
mod generate;
mod models;
mod seeds;

pub use seeds::sow;

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium::{Host, Progress, SourceFile};

/// Divides an input into its files.
const DIVIDER: &str = "\u{c}";
const MEMORY_MB: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Smv,
    Gclang,
    /// XML models and GXL algebras.
    Xml,
    /// A module, a property file, a fairness constraint and a configuration.
    Tla,
    /// A program, a property file, a fairness constraint and a `.query` file.
    Ada,
    /// Property files, fairness constraints and macros, about fixed models.
    Formulas,
    /// `exercise.toml` and a submission.
    Coursework,
    /// Links as they are, and the links that hold the text.
    Links,
}

impl Target {
    pub fn named(name: &str) -> Option<Target> {
        Some(match name {
            "smv" => Target::Smv,
            "gclang" => Target::Gclang,
            "xml" => Target::Xml,
            "tla" => Target::Tla,
            "ada" => Target::Ada,
            "formulas" => Target::Formulas,
            "coursework" => Target::Coursework,
            "links" => Target::Links,
            _ => return None,
        })
    }

    pub fn run(self, text: &str) {
        match self {
            Target::Smv => models::run("model.smv", text),
            Target::Gclang => models::run("model.gc", text),
            Target::Xml => models::run("model.xml", text),
            Target::Tla => models::run("model.tla", text),
            Target::Ada => models::run("model.adb", text),
            Target::Formulas => {
                let (name, model) = models::SUBJECTS[text.len() % models::SUBJECTS.len()];
                models::run(name, &[model, text].join(DIVIDER));
            }
            Target::Coursework => coursework::files(text),
            Target::Links => coursework::links(text),
        }
    }
}

/// The first files of an input. Those that it lacks are empty.
fn files<const COUNT: usize>(text: &str) -> [&str; COUNT] {
    let mut files = text.splitn(COUNT, DIVIDER);
    std::array::from_fn(|_| files.next().unwrap_or_default())
}

fn file(name: &str, text: &str) -> SourceFile {
    SourceFile { name: name.into(), text: text.into() }
}

/// Ends a check after a few milliseconds of work. It reads no clock, so that a finding can be repeated.
struct Budget {
    polls: Cell<u32>,
    algebra: Option<SourceFile>,
}

impl Budget {
    const POLLS: u32 = 3;

    fn new(algebra: Option<SourceFile>) -> Rc<Budget> {
        Rc::new(Budget { polls: Cell::new(0), algebra })
    }
}

impl Host for Budget {
    fn progress(&self, _: &Progress) -> ControlFlow<()> {
        self.polls.update(|polls| polls + 1);
        if self.polls.get() < Budget::POLLS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn linked_file(&self, _from: &str, _link: &str) -> Option<SourceFile> {
        self.algebra.clone()
    }
}
