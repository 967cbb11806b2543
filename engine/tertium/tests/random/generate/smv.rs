//! SMV in the styles that people use, and within what NuSMV 2.7 reads.

use super::expr::{COLOURS, Scope, Type};
use super::syntax::{Level, Text};
use super::{Dice, formula, memory};
use fastrand::Rng;
use tertium_report::SourceFile;

type Name = (String, Type);

const TYPES: [Type; 12] = [
    Type::Bool,
    Type::Bool,
    Type::Bool,
    Type::Range(0, 2),
    Type::Range(0, 4),
    Type::Range(-2, 1),
    COLOURS,
    Type::Enum(&["red", "black"]),
    Type::Enum(&["off", "1", "5"]),
    Type::Word { signed: false, width: 2 },
    Type::Word { signed: false, width: 3 },
    Type::Word { signed: true, width: 3 },
];

pub fn model(rng: &mut Rng) -> Vec<SourceFile> {
    let scope = Scope { is_smv: true, is_risky: rng.chance(12), ..Scope::default() };
    let mut main =
        Main { rng, scope, inputs: Vec::new(), text: "MODULE main\n".into(), modules: String::new() };
    let style = main.rng.u8(..10);
    let variables = main.variables(if style < 3 { 12 } else { 48 });
    main.initial_values(&variables);
    match style {
        0 => main.instances(&variables, false),
        1 | 2 => main.instances(&variables, true),
        3 | 4 => main.disjunctive_trans(&variables),
        5 => main.scheduler(&variables),
        _ => main.next_values(&variables),
    }
    if style > 5 && main.rng.chance(25) {
        main.memory();
    }
    main.independent_part();
    main.constraints(&variables);
    main.properties(&variables);
    let is_split = !main.modules.is_empty() && main.rng.bool();
    let texts = if is_split { vec![main.modules, main.text] } else { vec![main.text + &main.modules] };
    texts.into_iter().zip(1..).map(|(text, n)| SourceFile { name: format!("random{n}.smv"), text }).collect()
}

struct Main<'a> {
    rng: &'a mut Rng,
    /// What can be read in a state.
    scope: Scope,
    /// What can be read on a step only.
    inputs: Vec<Name>,
    text: String,
    modules: String,
}

fn advanced(names: &[Name]) -> Vec<Name> {
    names.iter().map(|(name, ty)| (format!("next({name})"), *ty)).collect()
}

/// What may stand on the right of `:=`.
fn choice(rng: &mut Rng, scope: &Scope, ty: Type) -> Text {
    let arm = |rng: &mut Rng| match ty {
        Type::Word { .. } => scope.value(rng, ty, 2),
        _ if rng.chance(25) => scope.set(rng, ty),
        _ => scope.value(rng, ty, 1),
    };
    if rng.bool() { scope.case(rng, 1, &arm) } else { arm(rng) }
}

impl Main<'_> {
    fn line(&mut self, line: String) {
        self.text += &(line + "\n");
    }

    fn on_steps(&self) -> Scope {
        self.scope.with(self.inputs.clone())
    }

    /// Returns those that are still to be given a behaviour.
    fn variables(&mut self, most_states: u32) -> Vec<Name> {
        let (mut states, mut variables) = (1, Vec::new());
        for name in ["a", "b-1", "c$", "d#2"] {
            let ty = self.rng.pick(&TYPES);
            if states * ty.size() > most_states {
                continue;
            }
            states *= ty.size();
            let line = match self.rng.u8(..12) {
                0 if !variables.is_empty() => format!("FROZENVAR {name} : {};", ty.declaration()),
                1 if !variables.is_empty() => {
                    let value = choice(self.rng, &self.scope, ty);
                    format!("VAR {name} : {};\nASSIGN {name} := {value};", ty.declaration())
                }
                2 if !variables.is_empty() && !matches!(ty, Type::Enum(_)) => {
                    format!("DEFINE {name} := {};", self.scope.value(self.rng, ty, 2))
                }
                _ => {
                    variables.push((name.into(), ty));
                    format!("VAR {name} : {};", ty.declaration())
                }
            };
            self.line(line);
            self.scope.names.push((name.into(), ty));
        }
        if states * 2 <= most_states && self.rng.chance(40) {
            let ty = self.rng.pick(&[Type::Bool, Type::Range(0, 1)]);
            let (outer, array) = self.rng.pick(&[("", "cell"), ("array -1..-1 of ", "cell[-1]")]);
            self.line(format!("VAR cell : {outer}array 0..1 of {};", ty.declaration()));
            let cells = [0, 1].map(|index| (format!("{array}[{index}]"), ty));
            variables.extend(cells.clone());
            self.scope.names.extend(cells);
            self.scope.arrays.push((array.into(), ty));
        }
        if self.rng.chance(35) {
            let ty = self.rng.pick(&TYPES[..10]);
            self.line(format!("IVAR key : {};", ty.declaration()));
            self.inputs.push(("key".into(), ty));
        }
        variables
    }

    /// The names declared before a variable, which it may depend on without a cycle.
    fn before(&self, name: &str) -> Vec<Name> {
        self.scope.names.iter().take_while(|(other, _)| other != name).cloned().collect()
    }

    fn initial_values(&mut self, variables: &[Name]) {
        for (name, ty) in variables {
            let earlier = Scope { names: self.before(name), arrays: Vec::new(), ..self.scope.clone() };
            let line = match self.rng.u8(..10) {
                0 => continue,
                1 => format!("ASSIGN init({name}) := {};", choice(self.rng, &earlier, *ty)),
                2 | 3 => format!("INIT {name} = {}", earlier.constant(self.rng, *ty)),
                _ => format!("ASSIGN init({name}) := {};", earlier.constant(self.rng, *ty)),
            };
            self.line(line);
        }
    }

    fn next_values(&mut self, variables: &[Name]) {
        for (name, ty) in variables {
            let earlier = if self.rng.chance(20) { advanced(&self.before(name)) } else { Vec::new() };
            let scope = self.on_steps().with(earlier);
            if self.rng.chance(90) {
                let value = choice(self.rng, &scope, *ty);
                self.line(format!("ASSIGN next({name}) := {value};"));
            }
        }
    }

    fn disjunctive_trans(&mut self, variables: &[Name]) {
        let (scope, rng) = (self.on_steps(), &mut *self.rng);
        let rules = (0..rng.u8(2..=5)).map(|_| {
            let mut parts = vec![scope.condition(rng, 0).up_to(Level::And)];
            for (name, ty) in variables {
                parts.push(match (rng.u8(..12), ty) {
                    (0, _) => continue,
                    (1, Type::Range(..)) => format!("next({name}) = {name} + 1"),
                    (1..=4, _) => format!("next({name}) = {}", scope.value(rng, *ty, 1).up_to(Level::Shift)),
                    (5, _) => format!("{name} = next({name})"),
                    _ => format!("next({name}) = {name}"),
                });
            }
            parts.join(" & ")
        });
        let rules: Vec<String> = rules.collect();
        self.line(format!("TRANS\n    {}", rules.join("\n  | ")));
    }

    fn scheduler(&mut self, variables: &[Name]) {
        let section = self.rng.pick(&["IVAR", "VAR"]);
        self.line(format!("{section} turn : 0..2;"));
        for (name, ty) in variables {
            let scope = self.on_steps();
            let (turn, value) = (self.rng.u8(..3), choice(self.rng, &scope, *ty));
            self.line(format!("ASSIGN next({name}) := case turn = {turn} : {value}; TRUE : {name}; esac;"));
            if self.rng.chance(40) {
                self.line(format!("FAIRNESS turn = {turn}"));
            }
        }
        let names = if section == "VAR" { &mut self.scope.names } else { &mut self.inputs };
        names.push(("turn".into(), Type::Range(0, 2)));
    }

    /// Two instances of one module. As processes, both assign the first variable through a parameter.
    fn instances(&mut self, variables: &[Name], as_processes: bool) {
        let ((shared, shared_type), ty) = (variables[0].clone(), self.rng.pick(&TYPES[..4]));
        let names = [
            ("own", ty),
            ("go", Type::Bool),
            ("shared", shared_type),
            (&format!("top.{shared}"), shared_type),
        ];
        let names = names.map(|(name, ty)| (name.into(), ty)).into();
        let (rng, inner) = (&mut *self.rng, Scope { names, arrays: Vec::new(), ..self.scope.clone() });

        let state =
            format!("VAR own : {};\nASSIGN init(own) := {};\n", ty.declaration(), inner.constant(rng, ty));
        let mut module = String::from("MODULE unit(go, shared, top)\n");
        module += if rng.chance(25) { "ISA base\n" } else { &state };
        module += &format!("ASSIGN next(own) := {};\n", choice(rng, &inner, ty));
        module += &format!("DEFINE out := {};\n", inner.condition(rng, 1));
        if as_processes {
            module += &format!("ASSIGN next(shared) := {};\n", choice(rng, &inner, shared_type));
            let extras = [
                "",
                "FAIRNESS running\n",
                "FAIRNESS running\n",
                "JUSTICE running & !out\n",
                "TRANS running -> go\n",
            ];
            module += rng.pick(&extras);
        }
        if rng.chance(25) {
            module += &format!("SPEC {}\n", formula::ctl_property(rng, &inner));
        }
        if rng.chance(40) {
            self.text += &format!("SPEC {} IN right\n", formula::ctl_property(rng, &inner));
            self.text += &format!("LTLSPEC {} IN left\n", formula::ltl_property(rng, &inner));
        }
        self.modules = format!("{module}MODULE base\n{state}");

        let kind = if as_processes { "process " } else { "" };
        for name in ["left", "right"] {
            let go = self.scope.condition(self.rng, 1);
            self.line(format!("VAR {name} : {kind}unit({go}, {shared}, self);"));
            self.scope.names.extend([(format!("{name}.own"), ty), (format!("{name}.out"), Type::Bool)]);
        }
        if as_processes {
            self.inputs.push(("left.running".into(), Type::Bool));
        }
        let skipped = usize::from(as_processes && self.rng.bool());
        self.next_values(&variables[skipped..]);
    }

    fn memory(&mut self) {
        let scope = Scope { is_risky: false, ..self.scope.clone() };
        let [address, value, probe] = [0; 3].map(|depth| scope.condition(self.rng, depth));
        self.line(format!("VAR store : memory({address}, {value}, {probe});"));
        self.scope.names.push(("store.out".into(), Type::Bool));
        self.modules += memory::WITH_ARRAY;
    }

    /// No property reads it, but it may still end paths or make them unfair.
    fn independent_part(&mut self) {
        let behaviours = [
            "ASSIGN next(clock) := (clock + 1) mod 3;",
            "ASSIGN next(clock) := {clock, 2};\nFAIRNESS clock = 2",
            "ASSIGN next(clock) := min(clock + 1, 2);\nFAIRNESS clock = 0",
            "TRANS next(clock) = clock + 1",
            "TRANS next(clock) > clock | clock = 1 & next(clock) = 1",
        ];
        if self.rng.chance(15) {
            let behaviour = self.rng.pick(&behaviours);
            self.line(format!("VAR clock : 0..2;\nASSIGN init(clock) := 0;\n{behaviour}"));
        }
    }

    fn constraints(&mut self, variables: &[Name]) {
        let (states, steps) = (self.scope.clone(), self.on_steps());
        let transitions = steps.with(advanced(variables));
        for (keyword, scope, percent) in
            [("INIT", &states, 8), ("INVAR", &states, 12), ("TRANS", &transitions, 20)]
        {
            if self.rng.chance(percent) {
                let [a, b] = [0, 1].map(|depth| scope.condition(self.rng, depth));
                self.line(format!("{keyword} {}", scope.infix(&a, "|", &b)));
            }
        }
        let steps = Scope { is_risky: false, ..steps };
        for (keyword, percent) in [("JUSTICE", 25), ("FAIRNESS", 10), ("COMPASSION", 12), ("COMPASSION", 5)] {
            if self.rng.chance(percent) {
                let [a, b] = [0, 1].map(|_| steps.condition(self.rng, 0));
                self.line(if keyword == "COMPASSION" {
                    format!("{keyword} ({a}, {b})")
                } else {
                    format!("{keyword} {a}")
                });
            }
        }
    }

    fn properties(&mut self, variables: &[Name]) {
        let states = Scope { is_risky: self.scope.is_risky && self.rng.chance(30), ..self.scope.clone() };
        let steps = Scope { is_risky: false, ..self.on_steps().with(advanced(&variables[..1])) };
        for index in 0..7 {
            let rng = &mut *self.rng;
            let scope = if rng.chance(35) { &steps } else { &states };
            let name = if rng.chance(10) { format!("NAME claim{index} := ") } else { String::new() };
            let line = match rng.u8(..10) {
                0..=3 => format!(
                    "{} {name}{}",
                    rng.pick(&["SPEC", "CTLSPEC"]),
                    formula::ctl_property(rng, &states)
                ),
                4..=6 => format!("LTLSPEC {name}{}", formula::ltl_property(rng, scope)),
                7 | 8 => format!("INVARSPEC {name}{}", formula::atom(rng, scope)),
                _ => {
                    let [from, to] = [0, rng.u32(..2)].map(|size| formula::ctl(rng, &states, size));
                    format!("COMPUTE {name}{} [{from}, {to}]", rng.pick(&["MIN", "MAX"]))
                }
            };
            self.line(line);
        }
    }
}
