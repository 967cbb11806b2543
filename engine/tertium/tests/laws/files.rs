//! The files of laws, and the settings in which each is checked.

use std::fs;
use std::path::{Path, PathBuf};
use tertium::{AlgebraChoice, BUILT_IN_ALGEBRAS, Request, SourceFile};
use tertium_algebra::Algebra;
use tertium_model::Model;

pub struct File {
    pub name: &'static str,
    /// There are `states.0` reachable states for each valuation of `states.1` variables of type `truth`.
    states: (usize, u32),
    /// The file is checked both with these constraints and without.
    fairness: &'static [&'static str],
}

const fn file(name: &'static str, factor: usize, truths: u32) -> File {
    File { name, states: (factor, truths), fairness: &[] }
}

pub const FILES: [File; 15] = [
    file("future.gc", 1, 3),
    file("until.gc", 1, 3),
    file("bounded.gc", 1, 3),
    file("past.gc", 1, 3),
    File { fairness: &["r | at < 2", "at != 2 & q | at = 5"], ..file("ctl.gc", 6, 3) },
    file("fairness.gc", 5 * 2, 2),
    file("lattice.gc", 1, 3),
    file("commands.gc", 4 * 4 * 12, 1),
    file("integers.smv", 19 * 14 * 6, 0),
    file("unsigned.smv", 16 * 16 * 16, 0),
    file("signed.smv", 32 * 32, 0),
    file("sets.smv", 5 * 5 * 5 * 5 * 4, 0),
    file("arrays.smv", 27 * 3 * 3 * 3 * 4 * 2, 0),
    file("paths.smv", 5 * 2 * 2 * 2, 0),
    file("dropped.smv", 5 * 2, 0),
];

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/laws")
}

pub struct Setting {
    pub label: String,
    pub algebra: Algebra,
    pub request: Request,
    pub states: usize,
}

impl File {
    pub fn is_smv(&self) -> bool {
        self.name.ends_with(".smv")
    }

    pub fn text(&self) -> String {
        fs::read_to_string(folder().join(self.name)).unwrap()
    }

    /// An SMV model is two-valued whatever the algebra.
    pub fn settings(&self) -> Vec<Setting> {
        let algebras = BUILT_IN_ALGEBRAS.iter().filter(|(name, _)| *name == "2" || !self.is_smv());
        let mut fairness = vec![&[][..], self.fairness];
        fairness.dedup();
        algebras.flat_map(|(name, _)| fairness.iter().map(|fairness| self.setting(name, fairness))).collect()
    }

    fn setting(&self, algebra: &str, fairness: &[&str]) -> Setting {
        let label = format!("{} in {algebra}{}", self.name, if fairness.is_empty() { "" } else { ", fair" });
        let request = Request {
            files: vec![SourceFile { name: self.name.into(), text: self.text() }],
            algebra: Some(AlgebraChoice::BuiltIn(algebra.into())),
            fairness: fairness.iter().map(ToString::to_string).collect(),
            count_states: true,
            ..Request::default()
        };
        let algebra = Algebra::built_in(algebra).unwrap();
        Setting { label, request, states: self.states.0 * algebra.size().pow(self.states.1), algebra }
    }
}

pub fn lower(request: &Request) -> Option<Model> {
    tertium_lower::lower(request, &|_, _| None).model
}

/// What the comment after a property says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope<'t> {
    Everywhere,
    OnlyIn(&'t str),
    OnlyWithoutFairness,
    Unfounded,
    Nowhere,
    AllStatesButOne,
}

impl<'t> Scope<'t> {
    pub fn of_line(line: &'t str) -> Scope<'t> {
        match line.split_once(" -- ").map(|(_, comment)| comment) {
            None => Scope::Everywhere,
            Some("only without fairness") => Scope::OnlyWithoutFairness,
            Some("unfounded") => Scope::Unfounded,
            Some("expect: fails") => Scope::Nowhere,
            Some("expect: fails in one state") => Scope::AllStatesButOne,
            Some(other) => Scope::OnlyIn(other.strip_prefix("only in ").unwrap_or_else(|| panic!("{line}"))),
        }
    }

    pub fn includes(self, setting: &Setting) -> bool {
        match self {
            Scope::Everywhere | Scope::Unfounded => true,
            Scope::OnlyIn(algebras) => algebras.split(", ").any(|name| name == setting.algebra.name()),
            Scope::OnlyWithoutFairness => setting.request.fairness.is_empty(),
            Scope::Nowhere | Scope::AllStatesButOne => false,
        }
    }
}
