//! A model with the files that go with it, through the checker, the exporter and the editor's assistant.

use crate::{Budget, MEMORY_MB, file, files};
use std::hash::{DefaultHasher, Hash, Hasher};
use tertium::{AlgebraChoice, Explorer, Formula, Language, Logic, Question, Request, SourceFile};
use tertium_assist::Desk;

/// The models that fuzzed formulas are about.
pub const SUBJECTS: [(&str, &str); 2] = [
    (
        "model.smv",
        "MODULE main VAR a : boolean; b : boolean; n : -1..3; s : {on, off}; w : unsigned word[3];
         r : array 0..1 of boolean; m : cell(a); IVAR i : boolean; ASSIGN next(a) := b | i;
         MODULE cell(p) VAR v : boolean; DEFINE d := v & p;",
    ),
    (
        "model.gc",
        "NAME model ALGEBRA kleene VAR a : boolean; b : boolean; n : -1..3; s : {on, off};
         r : array 0..1 of boolean; INIT !a RULES a & M : b := !b  true : a := !a",
    ),
];

/// An input is a model, then its property file, a fairness constraint, macros and an algebra. A language
/// with a companion file has that in the place of the macros.
pub fn run(name: &str, text: &str) {
    let [model, properties, fairness, macros, algebra] = files(text);
    let given = |name: &str, text: &str| (!text.is_empty()).then(|| file(name, text));
    let algebra_file = given("algebra.xml", algebra).filter(|_| algebra.contains('<'));
    let built_in = (!algebra.is_empty()).then(|| AlgebraChoice::BuiltIn(algebra.into()));
    let model = file(name, model);
    let companion = model.language().and_then(Language::companion).map(|it| format!("model.{it}"));
    let request = Request {
        files: [model].into_iter().chain(companion.as_ref().and_then(|name| given(name, macros))).collect(),
        properties: vec![Formula {
            origin: "history".into(),
            text: properties.into(),
            logic: Logic::History,
        }],
        fairness: (!fairness.is_empty()).then(|| fairness.into()).into_iter().collect(),
        macros: given("own.macros", macros).filter(|_| companion.is_none()),
        algebra: algebra_file.clone().map(AlgebraChoice::File).or(built_in),
        memory_limit_mb: Some(MEMORY_MB),
        ..Request::default()
    };
    // Doing everything with each input would leave the readers little of the time.
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let mut rng = fastrand::Rng::with_seed(hasher.finish());
    let budget = || Budget::new(algebra_file.clone());
    match rng.u8(..8) {
        0 => drop(tertium::export_smv(&request, &*budget())),
        1 => drop(Explorer::open(&request, budget()).map(|mut it| (it.walk(None, 3, 0), it.graph(&[], 4)))),
        2 => {
            drop(tertium::check(&Request { questions: questions(), count_states: true, ..request }, budget()))
        }
        3 | 4 => {
            let desk: Vec<_> = request.files.into_iter().chain(request.macros).chain(algebra_file).collect();
            assist(&desk, &mut rng);
        }
        _ => drop(tertium::check(&request, budget())),
    }
}

fn questions() -> Vec<Question> {
    let proof = Question::Proof { claim: None, width: 2, depth: 2 };
    vec![proof, Question::Doubts, Question::Vacuity, Question::Blame, Question::Influence, Question::Reduced]
}

fn assist(files: &[SourceFile], rng: &mut fastrand::Rng) {
    let shown = rng.usize(..files.len());
    let (desk, text) = (Desk { files, shown, algebra: None }, &files[shown].text);
    let mut end = 0;
    for (token, _) in desk.highlights(0..text.len()) {
        assert!(end <= token.start && text.get(token.clone()).is_some(), "tokens are whole and in order");
        end = token.end;
    }
    for _ in 0..2 {
        let offset = text.floor_char_boundary(rng.usize(..=text.len()));
        let completed = desk.completions(offset, rng.bool()).map(|found| (shown, found.start..offset));
        let hovered = desk.hover(offset).map(|hover| (shown, hover.range));
        let defined = desk.definition(offset).map(|place| (place.file, place.range));
        for (file, range) in [completed, hovered, defined].into_iter().flatten() {
            assert!(files[file].text.get(range).is_some(), "a range lies in its text");
        }
    }
}
