//! Runs the checker on every formula, and compares its verdicts with what the pattern means.

mod definition;
mod graphs;
mod words;

use std::rc::Rc;
use tertium::{Formula, Request, SourceFile, Verdict};
use tertium_patterns::{Pattern, Requirement, Role, Scope};

const ROLES: [Role; 6] = [Role::P, Role::S, Role::T, Role::Z, Role::Q, Role::R];

fn requirements(conditions: [String; 6]) -> impl Iterator<Item = Requirement> {
    let pairs = Pattern::ALL.into_iter().flat_map(|pattern| Scope::ALL.map(|scope| (pattern, scope)));
    pairs.map(move |(pattern, scope)| Requirement { pattern, scope, conditions: conditions.clone() })
}

/// The variables that hold a word's first letter.
fn bit_names() -> [String; 6] {
    ROLES.map(|role| format!("{}0", role.letter().to_lowercase()))
}

/// R is rarer than the rest, so that stretches are long enough for a chain.
fn random_letter(random: &mut fastrand::Rng) -> u8 {
    ROLES
        .iter()
        .map(|&role| u8::from(random.u8(..10) < if role == Role::R { 2 } else { 4 }) << role as u8)
        .sum()
}

/// Whether each formula holds.
fn holding(name: &str, model: &str, formulas: &[String]) -> Vec<bool> {
    let formula =
        |text: &String| Formula { origin: text.clone(), text: text.clone(), logic: tertium::Logic::Either };
    let request = Request {
        files: vec![SourceFile { name: name.into(), text: model.into() }],
        properties: formulas.iter().map(formula).collect(),
        skip_traces: true,
        ..Request::default()
    };
    let report = tertium::check(&request, Rc::new(()));
    assert_eq!(report.properties.len(), formulas.len(), "{:#?}", report.diagnostics);
    assert!(report.properties.iter().all(|it| matches!(it.verdict, Verdict::Holds | Verdict::Fails)));
    report.properties.iter().map(|property| property.verdict == Verdict::Holds).collect()
}

#[test]
fn a_meaning_names_each_of_its_conditions() {
    for requirement in requirements(bit_names()) {
        let meaning = requirement.meaning();
        let named =
            ROLES.into_iter().filter(|&role| meaning.contains(&format!("`{}`", bit_names()[role as usize])));
        assert_eq!(named.count(), requirement.roles().len(), "{meaning}");
    }
}
