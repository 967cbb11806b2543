//! Seeded random models, checked by both checkers.
//!
//! `SEEDS=5000` runs that many of each kind, and `SEEDS=17..18` runs a range.

mod case;
mod chains;
mod compare;
mod explain;
mod explore;
mod export;
mod generate;
mod programs;
mod seeds;

use case::{Case, Outcome};
use compare::Tally;
use tertium_report::{Language, Request};

type Generator = fn(Language, u64) -> Request;

const LANGUAGES: [Language; 3] = [Language::Xml, Language::Gclang, Language::Smv];

/// `expected` gives outcomes, each with the fewest that a hundred seeds must yield.
fn run(
    language: Language,
    generate: Generator,
    count: u64,
    comparison: impl Fn(&Request, u64, &mut Tally) -> Result<(), String>,
    expected: &[(&str, u64)],
) {
    let (seeds, mut tally, mut failures) = (seeds::from_environment(count), Tally::default(), Vec::new());
    for seed in seeds.clone() {
        let request = generate(language, seed);
        if let Err(error) = seeds::catching(|| comparison(&request, seed, &mut tally)) {
            println!("=== {language:?} seed {seed}: {error}\n{}", generate::describe(&request));
            failures.push(seed);
        }
    }
    println!("{language:?}, seeds {seeds:?}: {:?}", tally.0);
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");

    let (fifties, seen) =
        ((seeds.end - seeds.start) / 50, |outcome| tally.0.get(outcome).copied().unwrap_or(0));
    for &(outcome, least) in expected {
        assert!(2 * seen(outcome) >= least * fifties, "the generator seldom reaches `{outcome}`");
    }
    assert!(seen("too large") <= 5 * (fifties + 2), "too much is left unchecked");
}

fn any_model(language: Language, seed: u64) -> Request {
    generate::request(language, seed, false)
}

const COMMON: [(&str, u64); 5] =
    [("models", 90), ("holds", 50), ("fails", 50), ("dead ends", 10), ("lassos", 40)];

#[test]
fn xml_models_get_the_audit_s_results() {
    let expected = [&COMMON[..], &[("partial", 40), ("unfounded", 5)]].concat();
    run(Language::Xml, any_model, 300, compare::with_audit, &expected);
}

#[test]
fn gclang_models_get_the_audit_s_results() {
    let expected = [&COMMON[..], &[("partial", 10), ("unfounded", 5), ("refused", 1)]].concat();
    run(Language::Gclang, any_model, 300, compare::with_audit, &expected);
}

#[test]
fn smv_models_get_the_audit_s_results() {
    let expected = [&COMMON[..], &[("answered", 30), ("unfounded", 30), ("refused", 1)]].concat();
    run(Language::Smv, any_model, 300, compare::with_audit, &expected);
}

/// Of each three rounds of settings, one has plain properties, one has macros and bounds, and one has queries.
fn any_case(language: Language, seed: u64) -> Request {
    [any_model, with_copies, with_queries][seed as usize / compare::SETTINGS.len() % 3](language, seed)
}

#[test]
fn both_chains_agree() {
    let expected =
        [("wholly confirmed", 90), ("by states", 250), ("queries by states", 60), ("negations", 250)];
    LANGUAGES.into_iter().for_each(|language| run(language, any_case, 400, chains::by_states, &expected));
}

#[test]
fn replays_agree() {
    let expected = [("by trace", 30), ("by proof", 30), ("unconfirmed", 50)];
    LANGUAGES.into_iter().for_each(|language| run(language, any_case, 150, chains::by_replay, &expected));
}

#[test]
fn exported_models_keep_their_values() {
    let two_valued = |language, seed| generate::request(language, seed, true);
    for language in LANGUAGES {
        run(
            language,
            two_valued,
            200,
            |request, _, tally| export::round_trip(request, tally),
            &[("models", 80), ("holds", 40), ("fails", 40)],
        );
    }
}

fn explain(
    languages: &[Language],
    generate: Generator,
    count: u64,
    comparison: fn(&Case, &mut Tally) -> Outcome,
    expected: &[(&str, u64)],
) {
    for &language in languages {
        run(
            language,
            generate,
            count,
            |request, _, tally| Case::compare(request, tally, comparison),
            expected,
        );
    }
}

fn with_copies(language: Language, seed: u64) -> Request {
    explain::copies::add_to(any_model(language, seed), language, seed)
}

fn with_queries(language: Language, seed: u64) -> Request {
    explain::placeholders::put_into(with_copies(language, seed), seed)
}

#[test]
fn proofs_are_sound() {
    explain(&LANGUAGES, with_copies, 70, explain::proofs::compare, &[("proofs", 1000), ("claims", 5000)]);
}

#[test]
fn vacuity_equals_brute_force() {
    explain(
        &LANGUAGES,
        with_copies,
        100,
        explain::vacuity::compare,
        &[("vacuous parts", 500), ("witnesses", 50)],
    );
}

#[test]
fn queries_equal_brute_force() {
    explain(
        &LANGUAGES,
        with_queries,
        50,
        explain::queries::compare,
        &[("queries", 300), ("several solutions", 80), ("mixed", 50)],
    );
}

#[test]
fn blame_equals_brute_force() {
    explain(
        &LANGUAGES,
        with_copies,
        100,
        explain::blame::compare,
        &[("needed rules", 200), ("unavoidable later", 10)],
    );
}

#[test]
fn coverage_warnings_are_exact() {
    explain(
        &LANGUAGES,
        any_model,
        100,
        explain::coverage::compare,
        &[("idle rules", 200), ("unreached values", 100)],
    );
}

/// The SMV models are two-valued, so they have none.
#[test]
fn doubts_are_real() {
    explain(
        &[Language::Xml, Language::Gclang],
        with_copies,
        100,
        explain::doubts::compare,
        &[("doubts", 50)],
    );
}

#[test]
fn reduced_traces_agree_with_the_full_ones() {
    explain(&LANGUAGES, with_copies, 100, explain::reduced::compare, &[("folded", 20)]);
}

#[test]
fn the_explorer_finds_the_listed_states() {
    explain(&LANGUAGES, any_model, 100, explore::compare, &[("choices", 500), ("steps walked", 2000)]);
}

#[test]
fn a_program_that_follows_its_model_passes_and_one_that_errs_is_caught() {
    for language in LANGUAGES {
        let expected = [("passed", 100), ("refusals", 20), ("doubts", 5), ("caught", 60)];
        run(language, any_model, 100, programs::with_simulators, &expected);
    }
}
