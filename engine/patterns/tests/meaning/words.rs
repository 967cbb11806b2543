//! Each LTL formula against the meaning, word by word.
//!
//! One model holds many lassos: its initial states are their letters, which then shift past the first place.

use crate::definition::Lasso;
use crate::{bit_names, holding, random_letter, requirements};
use tertium_patterns::{Logic, Requirement, Role};

/// All lassos are tried whose letters have at most this many bits in all.
const EXHAUSTIVE_BITS: usize = 12;
const SEEDED_LENGTH: usize = 9;
const SEEDED_WORDS: usize = 60;

#[test]
fn ltl_agrees_with_the_meaning_on_all_short_lassos() {
    for requirement in requirements(bit_names()) {
        let roles = requirement.roles();
        // Every shorter lasso can be unrolled to this length.
        let length = (EXHAUSTIVE_BITS / roles.len()).min(6);
        let word = |number: usize| {
            let bit = |at, (index, role): (usize, &Role)| {
                ((number >> (at * roles.len() + index) & 1) as u8) << *role as u8
            };
            (0..length).map(|at| roles.iter().enumerate().map(|role| bit(at, role)).sum()).collect()
        };
        for loop_start in 0..length {
            compare(&requirement, (0..1 << (length * roles.len())).map(word).collect(), loop_start);
        }
    }
}

#[test]
fn ltl_agrees_with_the_meaning_on_longer_lassos() {
    let mut random = fastrand::Rng::with_seed(1);
    for requirement in requirements(bit_names()) {
        for loop_start in [3, SEEDED_LENGTH - 1] {
            let mut word = |_| (0..SEEDED_LENGTH).map(|_| random_letter(&mut random)).collect();
            compare(&requirement, (0..SEEDED_WORDS).map(&mut word).collect(), loop_start);
        }
    }
}

fn compare(requirement: &Requirement, words: Vec<Vec<u8>>, loop_start: usize) {
    let length = words[0].len();
    let lassos: Vec<Lasso> = words.into_iter().map(|letters| Lasso { letters, loop_start }).collect();
    let cells: Vec<(usize, Role)> =
        (0..length).flat_map(|at| requirement.roles().into_iter().map(move |role| (at, role))).collect();
    let mut model = String::from("MODULE main FROZENVAR meets : boolean;");
    for &(at, role) in &cells {
        let (own, next) = (cell(at, role), cell(if at + 1 < length { at + 1 } else { loop_start }, role));
        model += &format!(" VAR {own} : boolean; ASSIGN next({own}) := {next};");
    }
    model += &format!(" INIT {}", decision_tree(requirement, lassos.iter().collect(), &cells));
    let formula = requirement.formula(Logic::Ltl).unwrap();
    let agreement = [format!("meets <-> ({formula})")];
    assert_eq!(holding("words.smv", &model, &agreement), [true], "{formula} with a loop to {loop_start}");
}

fn cell(at: usize, role: Role) -> String {
    format!("{}{at}", role.letter().to_lowercase())
}

/// True for just these lassos, each with `meets` set to whether it meets the requirement.
fn decision_tree(requirement: &Requirement, lassos: Vec<&Lasso>, cells: &[(usize, Role)]) -> String {
    let Some(first) = lassos.first() else { return "FALSE".into() };
    let Some((&(at, role), rest)) = cells.split_first() else {
        return if first.meets(requirement.pattern, requirement.scope) { "meets" } else { "!meets" }.into();
    };
    let (set, clear) = lassos.into_iter().partition(|lasso| lasso.letters[at] >> role as u8 & 1 == 1);
    let [set, clear] = [set, clear].map(|lassos| decision_tree(requirement, lassos, rest));
    if set == clear { set } else { format!("({} ? {set} : {clear})", cell(at, role)) }
}
