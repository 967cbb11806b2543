use super::expr::{COLOURS, Scope, Type};
use super::{Dice, formula};
use fastrand::Rng;

pub fn model(rng: &mut Rng, values: &[String]) -> String {
    let mut scope = Scope { is_risky: rng.chance(12), truth_values: values.into(), ..Scope::default() };
    let mut text = String::from("NAME random\nVAR\n");
    let mut states = 1;
    for name in ["a", "b", "c", "d"] {
        let ty =
            rng.pick(&[Type::Bool, Type::Bool, Type::Truth, Type::Range(0, 3), Type::Range(-1, 1), COLOURS]);
        states *= ty.size();
        if states <= 40 {
            text += &format!("  {name} : {};\n", ty.declaration());
            scope.names.push((name.into(), ty));
        }
    }
    if rng.chance(30) {
        let ty = rng.pick(&[Type::Bool, Type::Range(0, 1)]);
        text += &format!("  cell : array 0..1 of {};\n", ty.declaration());
        scope.names.extend([0, 1].map(|index| (format!("cell[{index}]"), ty)));
        scope.arrays.push(("cell".into(), ty));
    }
    let targets = scope.clone();
    let mut init =
        vec![if rng.chance(15) { format!("({})", scope.condition(rng, 1)) } else { "true".into() }];
    for (name, ty) in &scope.names {
        if rng.chance(85) {
            init.push(format!("{name} = {}", scope.constant(rng, *ty)));
        }
    }
    if rng.chance(30) {
        text += &format!("DEFINE\n  ready := {};\n", scope.expr(rng, Type::Truth, 1));
        scope.names.push(("ready".into(), Type::Truth));
    }
    text += &format!("INIT {}\nRULES\n", init.join(" & "));

    let rules = rng.u32(1..=5);
    for rule in 0..rules {
        let is_family = rng.chance(15);
        let scope = scope.with(is_family.then(|| ("i".into(), Type::Range(0, 1))));
        let guard = if rng.chance(20) { "true".into() } else { formula::atom(rng, &scope).to_string() };
        let binder = if is_family { "(i in 0..1)" } else { "" };
        text += &format!("  rule r{rule}{binder} when {guard} : {}\n", command(rng, &scope, &targets, 2));
    }
    for _ in 0..rng.pick(&[0, 0, 1, 2]) {
        let condition = if rng.bool() {
            format!("rule r{}", rng.u32(..rules))
        } else {
            formula::atom(rng, &scope).to_string()
        };
        text += &format!("FAIRNESS {condition}\n");
    }
    if rng.chance(25) {
        text += &format!("FINAL {}\n", scope.condition(rng, 0));
    }
    scope.is_risky &= rng.chance(30);
    for _ in 0..3 {
        text += &format!("SPEC {}\n", formula::ctl_property(rng, &scope));
    }
    text + &format!(
        "LTLSPEC {}\nINVARSPEC {}\n",
        formula::ltl_property(rng, &scope),
        formula::atom(rng, &scope)
    )
}

fn command(rng: &mut Rng, scope: &Scope, targets: &Scope, depth: u32) -> String {
    if depth == 0 || rng.chance(35) {
        return assignment(rng, scope, targets);
    }
    let [first, second] = [0, 1].map(|_| command(rng, scope, targets, depth - 1));
    let ty = rng.pick(&[Type::Bool, Type::Truth]);
    match rng.u8(..7) {
        0..=2 => format!("({first}; {second})"),
        3 | 4 => format!("({first} || {second})"),
        5 => format!("if ({}) then {first} else {second} fi", scope.expr(rng, ty, 1)),
        _ => format!("if ({}) then {first} fi", scope.expr(rng, ty, 0)),
    }
}

fn assignment(rng: &mut Rng, scope: &Scope, targets: &Scope) -> String {
    let (target, ty) = match targets.arrays.first() {
        Some((array, ty)) if rng.chance(20) => {
            (format!("{array}[{}]", scope.value(rng, Type::Range(0, 1), 0)), *ty)
        }
        _ => rng.pick(&targets.names),
    };
    match rng.u8(..12) {
        0 => "skip".into(),
        1 => format!("{target} := {}", scope.set(rng, ty)),
        _ => format!("{target} := {}", scope.value(rng, ty, 1)),
    }
}
