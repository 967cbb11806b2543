//! Temporal formulas. `size` bounds the number of operators.

use super::Dice;
use super::expr::{Scope, Type};
use super::syntax::{Level, Text};
use fastrand::Rng;

pub fn atom(rng: &mut Rng, scope: &Scope) -> Text {
    let depth = rng.pick(&[0, 0, 1, 1, 2]);
    if scope.is_smv {
        return scope.condition(rng, depth);
    }
    // Outside SMV a word such as `G` may be a name, so a minus sign after it subtracts.
    let atom = scope.expr(rng, Type::Truth, depth);
    if atom.to_string().starts_with('-') { Text::primary(format!("({atom})")) } else { atom }
}

pub fn ctl(rng: &mut Rng, scope: &Scope, size: u32) -> Text {
    if size == 0 {
        return atom(rng, scope);
    }
    let (quantifier, left) = (rng.pick(&['E', 'A']), rng.u32(..size));
    let low = rng.u8(..3);
    let bounds = (scope.is_smv && rng.chance(20)).then(|| format!("{low}..{}", low + rng.u8(..4)));
    match rng.u8(..10) {
        0..=4 => {
            let operator = match bounds {
                Some(bounds) => format!("{quantifier}B{} {bounds}", rng.pick(&['F', 'G'])),
                None => format!("{quantifier}{}", rng.pick(&['X', 'F', 'F', 'G', 'G'])),
            };
            prefix(&operator, &ctl(rng, scope, size - 1))
        }
        5 | 6 => {
            let plain = rng.pick(if scope.is_smv { &["U"][..] } else { &["U", "W", "R"] });
            let operator = bounds.map_or(plain.into(), |bounds| format!("BU {bounds}"));
            let [f, g] = [left, size - 1 - left].map(|size| ctl(rng, scope, size));
            // A minus sign after the bounds would continue them.
            let g = if operator == plain { g.to_string() } else { format!("({g})") };
            Text::new(Level::Temporal, format!("{quantifier} [{f} {operator} {g}]"))
        }
        _ => {
            let [f, g] = [left, size - 1 - left].map(|size| ctl(rng, scope, size));
            connective(rng, scope, &f, &g)
        }
    }
}

pub fn ltl(rng: &mut Rng, scope: &Scope, size: u32) -> Text {
    if size == 0 {
        return atom(rng, scope);
    }
    let (left, low) = (rng.u32(..size), rng.u8(..2));
    match rng.u8(..12) {
        0..=5 => prefix(
            rng.pick(&["X", "F", "F", "F", "G", "G", "G", "Y", "Z", "O", "H"]),
            &ltl(rng, scope, size - 1),
        ),
        6 => {
            let operator = format!("{} [{low}, {}]", rng.pick(&['F', 'G', 'O', 'H']), low + rng.u8(..3));
            prefix(&operator, &ltl(rng, scope, (size - 1) / 2))
        }
        roll => {
            let [f, g] = [left, size - 1 - left].map(|size| ltl(rng, scope, size));
            let operators: &[&str] =
                if scope.is_smv { &["U", "U", "V", "S", "T"] } else { &["U", "W", "R", "S"] };
            if roll < 10 { scope.infix(&f, rng.pick(operators), &g) } else { connective(rng, scope, &f, &g) }
        }
    }
}

fn prefix(operator: &str, operand: &Text) -> Text {
    let operand = operand.up_to(Level::Temporal);
    let needs_brackets = operand.starts_with('-') && operator.contains("..");
    Text::new(
        Level::Temporal,
        if needs_brackets { format!("{operator} ({operand})") } else { format!("{operator} {operand}") },
    )
}

fn connective(rng: &mut Rng, scope: &Scope, f: &Text, g: &Text) -> Text {
    let operators: &[&str] = match scope.is_smv {
        true => &["&", "|", "->", "->", "<->", "xor", "xnor"],
        false => &["&", "|", "->", "->", "<->", "=", ">="],
    };
    match rng.u8(..4) {
        0 => f.not(),
        _ => scope.infix(f, rng.pick(operators), g),
    }
}

/// Mostly free in form, and sometimes in a shape that people write and a checker may single out.
pub fn ctl_property(rng: &mut Rng, scope: &Scope) -> String {
    let size = rng.u32(1..=4);
    let shapes = ["AG p", "!EF p", "EF p", "AF p", "AG (p -> AF q)", "AG EF p", "AG (p -> EX q)"];
    if rng.chance(35) { shaped(rng, scope, &shapes) } else { ctl(rng, scope, size).to_string() }
}

pub fn ltl_property(rng: &mut Rng, scope: &Scope) -> String {
    let size = rng.u32(1..=4);
    let shapes = ["G p", "F p", "G F p", "F G p", "G (p -> F q)", "G F p -> G F q", "G (p -> X q)"];
    if rng.chance(30) { shaped(rng, scope, &shapes) } else { ltl(rng, scope, size).to_string() }
}

fn shaped(rng: &mut Rng, scope: &Scope, shapes: &[&str]) -> String {
    let shape = rng.pick(shapes);
    let fill =
        |letter| if "pq".contains(letter) { format!("({})", atom(rng, scope)) } else { String::from(letter) };
    shape.chars().map(fill).collect()
}
