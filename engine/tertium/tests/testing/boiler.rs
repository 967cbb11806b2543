//! The steam boiler and its three programs, which Node runs.

use crate::support::command::{folder, printed, report, tertium_test};
use crate::support::request;
use serde_json::{Value as Json, json};
use std::rc::Rc;
use tertium::Explorer;
use tertium::testing::SavedRun;

fn example(name: &str) -> String {
    format!("{}/../../examples/testing/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_model_has_its_properties_and_the_correct_program_passes() {
    let (model, program) = (example("boiler.smv"), example("correct.js"));
    let text = request(&std::fs::read_to_string(&model).unwrap());
    let checked = tertium::check(&text, Rc::new(()));
    assert!(checked.passed() && checked.properties.len() == 4, "{checked:#?}");

    let (status, found) = report(&folder("correct"), &[&model, "--", "node", &program]);
    assert_eq!((status, &found["cases"], &found["steps"]), (0, &json!(100), &json!(20_000)));
    let graph = Explorer::open(&text, Rc::new(())).unwrap().graph(&[], 10_000).unwrap();
    assert_eq!(found["coverage"]["transitions"]["total"], graph.edges.len());
}

/// Gives the failure, once it has failed again in a replay and passed without each of its steps.
fn caught_and_shrunk(name: &str) -> Json {
    let (folder, model, program) = (folder(name), example("boiler.smv"), example(name));
    let (status, text) = printed(&mut tertium_test(&folder, &[&model, "--", "node", &program]));
    assert!(status == 1 && text.contains("No step can be removed.") && text.contains("expected"), "{text}");
    let saved = folder.join("boiler.failure.json");
    let failure: Json = serde_json::from_str(&std::fs::read_to_string(&saved).unwrap()).unwrap();
    let replay = || report(&folder, &[&model, "--replay", "boiler.failure.json", "--", "node", &program]);
    assert_eq!(replay().1["failure"]["differences"], failure["differences"]);

    let mut tried = Vec::new();
    for step in 0..failure["trace"]["steps"].as_array().unwrap().len() {
        let mut shorter = failure.clone();
        shorter["trace"]["steps"].as_array_mut().unwrap().remove(step);
        shorter["trace"]["states"].as_array_mut().unwrap().pop();
        shorter["trace"]["remarks"] = json!([]);
        // Removing either of two equal neighbours leaves the same run.
        if !tried.contains(&shorter) {
            std::fs::write(&saved, shorter.to_string()).unwrap();
            assert_eq!(replay().0, 0, "without step {step}");
            tried.push(shorter);
        }
    }
    assert!(!tried.is_empty());
    failure
}

#[test]
fn a_level_out_of_bounds_is_caught() {
    let failure = caught_and_shrunk("overflows.js");
    let level = &failure["differences"][2];
    assert_eq!(level["name"], "boiler.level");
    assert!(level["observed"].as_str().unwrap().parse::<u32>().unwrap() > 800);
}

#[test]
fn a_pump_that_ignores_its_signal_is_caught() {
    let failure = caught_and_shrunk("deaf-pump.js");
    assert_eq!(
        failure["differences"][0],
        json!({"name": "converter.pump", "expected": "off", "observed": "on"})
    );
    // The page's tests open this file.
    let kept = SavedRun::read(
        &std::fs::read_to_string(example("../../tests/browser/models/boiler.failure.json")).unwrap(),
    )
    .unwrap();
    assert_eq!(json!(kept.differences[0]), failure["differences"][0]);
}
