//! Adds properties in which one piece of text stands for several subformulas.

use fastrand::Rng;
use tertium_model::Claim;
use tertium_report::{Formula, Language, Logic, Request, SourceFile};

const MACROS: &str =
    "responds(f, g) := AG (f -> AF g); leaves(f, g) := f & EX !f | g; lasts(f, g) := f & X f | g;";

/// `P` and `Q` stand for two of the model's conditions, and `C` for one of its CTL formulas.
const SHAPES: [(Logic, &str); 6] = [
    (Logic::Ctl, "responds(P, Q) & C"),
    (Logic::Ctl, "EF leaves(P, C)"),
    (Logic::Ltl, "G lasts(P, Q)"),
    (Logic::Ltl, "P U [1, 2] X Q"),
    (Logic::Ltl, "F (P S [0, 2] Q)"),
    (Logic::Ltl, "G (P -> O [1, 2] Q)"),
];

const QUANTIFIED_SHAPES: [(Logic, &str); 3] = [
    (Logic::Ctl, "all(j in 0..1 : AX (j = 0 & P | j = 1 & Q) | C)"),
    (Logic::Ctl, "EG some(j in 0..2 : j > 0 & (P -> EX Q))"),
    (Logic::Ltl, "all(j in 0..1 : G (P -> F (j = 0 | Q)))"),
];

pub fn add_to(mut request: Request, language: Language, seed: u64) -> Request {
    let lowered = tertium_lower::lower(&request, &|_, _| None);
    let (Some(model), rng) = (&lowered.model, &mut Rng::with_seed(seed)) else { return request };
    let (mut formulas, mut conditions) = (Vec::new(), Vec::new());
    for property in model.properties.iter().filter(|property| property.instance.is_none()) {
        if let Claim::Ctl(formula) = &property.claim {
            formulas.push(property.text.as_str());
            conditions.extend(formula.atoms().into_iter().map(|(_, span)| lowered.sources.snippet(span)));
        }
    }
    if formulas.is_empty() {
        return request;
    }

    let quantified = QUANTIFIED_SHAPES.iter().filter(|_| language != Language::Smv);
    let (logic, shape) =
        rng.choice(Vec::from_iter(SHAPES.iter().chain(quantified))).expect("there are shapes");
    let fill = |letter| match letter {
        'P' | 'Q' => format!("({})", conditions[rng.usize(..conditions.len())]),
        'C' => format!("({})", formulas[rng.usize(..formulas.len())]),
        _ => String::from(letter),
    };
    let text = shape.chars().map(fill).collect();
    request.properties.push(Formula { origin: "copies".into(), text, logic: *logic });
    request.macros = Some(SourceFile { name: "macros".into(), text: MACROS.into() });
    request
}
