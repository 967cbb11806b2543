//! Seeded random models, checked by both checkers.
//!
//! `SEEDS=5000` runs that many of each kind, and `SEEDS=17..18` runs a range.

mod compare;
mod export;
mod generate;
mod seeds;

use compare::Tally;
use tertium_report::{Language, Request};

type Comparison = fn(&Request, &mut Tally) -> Result<(), String>;

/// `expected` gives outcomes, each with the fewest that a hundred seeds must yield.
fn run(language: Language, two_valued: bool, count: u64, comparison: Comparison, expected: &[(&str, u64)]) {
    let (seeds, mut tally, mut failures) = (seeds::from_environment(count), Tally::default(), Vec::new());
    for seed in seeds.clone() {
        let request = generate::request(language, seed, two_valued);
        if let Err(error) = seeds::catching(|| comparison(&request, &mut tally)) {
            println!("=== {language:?} seed {seed}: {error}\n{}", generate::describe(&request));
            failures.push(seed);
        }
    }
    println!("{language:?}, seeds {seeds:?}: {:?}", tally.0);
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");

    let (hundreds, seen) =
        ((seeds.end - seeds.start) / 100, |outcome| tally.0.get(outcome).copied().unwrap_or(0));
    for &(outcome, least) in expected {
        assert!(seen(outcome) >= least * hundreds, "the generator seldom reaches `{outcome}`");
    }
    assert!(seen("too large") <= 10 * (hundreds + 1), "too much is left unchecked");
}

const COMMON: [(&str, u64); 5] =
    [("models", 90), ("holds", 50), ("fails", 50), ("dead ends", 10), ("lassos", 40)];

#[test]
fn xml_models_get_the_audit_s_results() {
    let expected = [&COMMON[..], &[("partial", 40), ("unfounded", 5)]].concat();
    run(Language::Xml, false, 500, compare::with_audit, &expected);
}

#[test]
fn gclang_models_get_the_audit_s_results() {
    let expected = [&COMMON[..], &[("partial", 10), ("unfounded", 5), ("refused", 1)]].concat();
    run(Language::Gclang, false, 500, compare::with_audit, &expected);
}

#[test]
fn smv_models_get_the_audit_s_results() {
    let expected = [&COMMON[..], &[("answered", 30), ("unfounded", 30), ("refused", 1)]].concat();
    run(Language::Smv, false, 500, compare::with_audit, &expected);
}

#[test]
fn exported_models_keep_their_values() {
    for language in [Language::Xml, Language::Gclang, Language::Smv] {
        run(language, true, 200, export::round_trip, &[("models", 80), ("holds", 40), ("fails", 40)]);
    }
}
