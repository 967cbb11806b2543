use super::*;
use crate::work::library::StoredEntry;
use crate::work::link::{self, Focus};
use crate::work::{Change, FormulaKind, course};
use tertium_exercise::{Goal, Path, Stored};
use tertium_report::{Scalar, State};

fn exercise() -> Exercise {
    Exercise::from_link(include_str!("../../../fixtures/exercise-link-v1.txt").trim()).unwrap()
}

fn hand_in() -> HandIn {
    HandIn::from_file(include_str!("../../../fixtures/hand-in-v1.json")).unwrap()
}

fn progress() -> Rc<Workspace> {
    let stored: StoredEntry =
        serde_json::from_str(include_str!("../../../fixtures/progress-v1.json")).unwrap();
    stored.restore(String::new()).unwrap().workspace
}

#[test]
fn a_version_1_student_link_opens_whole() {
    let exercise = exercise();
    assert_eq!((&*exercise.id, &*exercise.title, exercise.max_score()), ("lamp", "A lamp", 8));
    assert!(exercise.statement.contains("**never off**"));
    let [model, formula, predict, trace] = &exercise.tasks[..] else { panic!("four tasks") };
    assert_eq!(model.hints.len(), 2);
    assert!(
        matches!(&model.kind, Kind::Model { checks, possible } if checks.len() == 1 && possible.len() == 1)
    );
    assert!(matches!(&formula.kind, Kind::Formula { accept, .. } if accept[0].loop_start == Some(0)));
    assert_eq!(
        predict.kind,
        Kind::Predict { formula: "AG EF !on".into(), choices: vec!["T".into(), "F".into()] }
    );
    assert_eq!(trace.kind, Kind::Trace { goal: Goal::Satisfy("F G on".into()), max_steps: None });
    let lock = "-- begin locked\nVAR on : boolean;\nINIT !on\n-- end locked";
    assert_eq!(Study::new(&exercise).unwrap().locks(), [lock]);
}

#[test]
fn a_version_1_hand_in_opens_whole() {
    let state = |on| State::from_iter([("on".into(), Scalar::Bool(on))]);
    let answers = [
        ("again".into(), Answer::Text("G F on".into())),
        ("stuck".into(), Answer::Text("F".into())),
        ("lit".into(), Answer::Path(Path { states: vec![state(false), state(true)], loop_start: Some(1) })),
    ];
    let expected = HandIn {
        exercise: "lamp".into(),
        name: "Student One".into(),
        number: "0012".into(),
        time: Some(1_799_094_161),
        model: Some(exercise().starter.text.replace("on := true", "on := !on")),
        answers: answers.into(),
    };
    assert_eq!(hand_in(), expected);
}

#[test]
fn version_1_progress_opens_whole_and_fits_in_a_link() {
    let workspace = progress();
    let mut study = workspace.study.clone().unwrap();
    assert_eq!((&*study.exercise, study.open), (&exercise(), 3));
    assert_eq!(study.hand_in(), HandIn { time: None, ..hand_in() });
    study.apply(Attempt::Open(0));
    assert_eq!(study.hints_shown(), 1);
    assert_eq!(Workspace::from(study).properties, ["EF on"]);
    let link = link::encode(&workspace, Focus::default()).unwrap();
    assert_eq!(link::decode(&link).unwrap().0, *workspace);
}

#[test]
fn a_given_model_and_its_settings_cannot_be_changed() {
    let mut workspace = Workspace::clone(&progress());
    workspace.apply(Change::Text { tab: 0, text: "MODULE main".into() });
    workspace.apply(Change::AddFormulas(FormulaKind::Fairness, vec!["on".into()]));
    assert_eq!((&workspace.files[0], workspace.fairness.len()), (&exercise().starter, 0));
    assert_eq!(workspace.study.unwrap().hand_in().model, hand_in().model);
}

#[test]
fn a_crowded_exercise_is_refused() {
    let mut crowded = exercise();
    crowded.tasks[0].fair = vec![String::new(); MAX_PARTS];
    assert!(Study::new(&crowded).unwrap_err().contains("up to 1000"));
}

#[test]
fn an_authors_file_makes_no_link_under_any_name() {
    let mut workspace = Workspace::of_file("a.smv", "MODULE main");
    workspace.macros = Some(SourceFile { name: "a.macros".into(), text: course::TEMPLATE.into() });
    assert_eq!(link::encode(&workspace, Focus::default()), None);
}

#[test]
fn every_shipped_exercise_is_offered_by_its_title() {
    let shipped =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/exercises")).unwrap();
    assert_eq!(shipped.flatten().filter(|entry| entry.path().is_dir()).count(), course::COURSE.len());
    assert!(course::COURSE.iter().all(|lesson| !lesson.title().is_empty()));
}
