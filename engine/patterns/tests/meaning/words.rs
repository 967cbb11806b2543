//! Each LTL formula against the meaning, word by word. One model holds many words, each as an initial state.

use crate::definition::Lasso;
use crate::{bit_names, holding, random_letter, requirements};
use tertium_patterns::{Logic, Requirement, Role};

/// All lassos are tried whose letters have at most this many bits in all.
const EXHAUSTIVE_BITS: usize = 12;
const SEEDED_LENGTH: usize = 10;
const SEEDED_WORDS: usize = 128;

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
            let lassos =
                (0..1 << (length * roles.len())).map(|number| Lasso { letters: word(number), loop_start });
            compare(&requirement, &shift_register(&requirement, &lassos.collect::<Vec<_>>()));
        }
    }
}

#[test]
fn ltl_agrees_with_the_meaning_on_longer_lassos() {
    let mut random = fastrand::Rng::with_seed(1);
    for requirement in requirements(bit_names()) {
        let lasso = |_| Lasso {
            letters: (0..SEEDED_LENGTH).map(|_| random_letter(&mut random)).collect(),
            loop_start: random.usize(..SEEDED_LENGTH),
        };
        compare(&requirement, &table(&requirement, &(0..SEEDED_WORDS).map(lasso).collect::<Vec<_>>()));
    }
}

/// In each model, `meets` is what the definition says of the word.
fn compare(requirement: &Requirement, model: &str) {
    let formula = requirement.formula(Logic::Ltl).unwrap();
    assert_eq!(holding("words.smv", model, &[format!("meets <-> ({formula})")]), [true], "{formula}");
}

/// For a few long words, which are looked up by number.
fn table(requirement: &Requirement, lassos: &[Lasso]) -> String {
    let those = |test: &dyn Fn(&Lasso) -> bool| {
        let numbers = lassos.iter().enumerate().filter(|(_, lasso)| test(lasso));
        numbers.fold("(FALSE".to_owned(), |text, (number, _)| format!("{text} | which = {number}")) + ")"
    };
    let by_place = |test: &dyn Fn(&Lasso, usize) -> bool, place: &str| {
        let terms =
            (0..SEEDED_LENGTH).map(|at| format!("{place} = {at} & {}", those(&|lasso| test(lasso, at))));
        terms.collect::<Vec<_>>().join(" | ")
    };
    let (last_word, last) = (lassos.len() - 1, SEEDED_LENGTH - 1);
    let loops = by_place(&|lasso, at| lasso.loop_start == at, "next(at)");
    let meets = those(&|lasso| lasso.meets(requirement.pattern, requirement.scope));
    let define = |role| format!("{} := {};", cell(0, role), by_place(&|lasso, at| lasso.has(role, at), "at"));
    let conditions: String = requirement.roles().into_iter().map(define).collect();
    format!(
        "MODULE main FROZENVAR which : 0..{last_word}; VAR at : 0..{last}; INIT at = 0
         TRANS at < {last} ? next(at) = at + 1 : ({loops}) DEFINE meets := {meets}; {conditions}"
    )
}

/// For very many short words of one shape, whose letters shift past the first place.
fn shift_register(requirement: &Requirement, lassos: &[Lasso]) -> String {
    let (length, loop_start) = (lassos[0].letters.len(), lassos[0].loop_start);
    let cells: Vec<(usize, Role)> =
        (0..length).flat_map(|at| requirement.roles().into_iter().map(move |role| (at, role))).collect();
    let mut model = String::from("MODULE main FROZENVAR meets : boolean;");
    for &(at, role) in &cells {
        let (own, next) = (cell(at, role), cell(if at + 1 < length { at + 1 } else { loop_start }, role));
        model += &format!(" VAR {own} : boolean; ASSIGN next({own}) := {next};");
    }
    format!("{model} INIT {}", decision_tree(requirement, lassos.iter().collect(), &cells))
}

fn cell(at: usize, role: Role) -> String {
    format!("{}{at}", role.letter().to_lowercase())
}

/// Sets `meets`, by the bits of a word, to whether that word meets the requirement.
fn decision_tree(requirement: &Requirement, lassos: Vec<&Lasso>, cells: &[(usize, Role)]) -> String {
    let Some((&(at, role), rest)) = cells.split_first() else {
        return if lassos[0].meets(requirement.pattern, requirement.scope) { "meets" } else { "!meets" }
            .into();
    };
    let (set, clear) = lassos.into_iter().partition(|lasso| lasso.has(role, at));
    let [set, clear] = [set, clear].map(|lassos| decision_tree(requirement, lassos, rest));
    if set == clear { set } else { format!("({} ? {set} : {clear})", cell(at, role)) }
}
