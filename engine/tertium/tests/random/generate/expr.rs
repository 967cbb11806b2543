//! Well-typed expressions over the names in a scope.

use super::Dice;
use super::syntax::{Level, Text};
use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Bool,
    Truth,
    Range(i32, i32),
    Enum(&'static [&'static str]),
    Word { signed: bool, width: u32 },
}

pub const COLOURS: Type = Type::Enum(&["red", "green", "blue"]);

impl Type {
    pub fn size(self) -> u32 {
        match self {
            Type::Bool => 2,
            Type::Truth => 6,
            Type::Range(low, high) => high.abs_diff(low) + 1,
            Type::Enum(values) => values.len() as u32,
            Type::Word { width, .. } => 1 << width,
        }
    }

    pub fn declaration(self) -> String {
        match self {
            Type::Bool => "boolean".into(),
            Type::Truth => "truth".into(),
            Type::Range(low, high) => format!("{low}..{high}"),
            Type::Enum(values) => format!("{{{}}}", values.join(", ")),
            Type::Word { signed, width } => format!("{}signed word[{width}]", if signed { "" } else { "un" }),
        }
    }
}

#[derive(Clone, Default)]
pub struct Scope {
    pub is_smv: bool,
    /// Whether an expression may be undefined.
    pub is_risky: bool,
    /// The algebra's, unless the model is to use `true` and `false` only.
    pub truth_values: Vec<String>,
    pub names: Vec<(String, Type)>,
    /// Each has the indices 0 and 1.
    pub arrays: Vec<(String, Type)>,
}

impl Scope {
    pub fn with(&self, names: impl IntoIterator<Item = (String, Type)>) -> Scope {
        Scope { names: self.names.iter().cloned().chain(names).collect(), ..self.clone() }
    }

    pub fn constant(&self, rng: &mut Rng, ty: Type) -> Text {
        Text::primary(match ty {
            Type::Truth if !self.truth_values.is_empty() => rng.pick(&self.truth_values),
            Type::Bool | Type::Truth if self.is_smv => rng.bool().to_string().to_uppercase(),
            Type::Bool | Type::Truth => rng.bool().to_string(),
            Type::Range(low, high) => rng.i32(low..=high).to_string(),
            Type::Enum(values) => rng.pick(values).into(),
            Type::Word { signed, width } => {
                let (kind, bits) = (if signed { 's' } else { 'u' }, rng.u32(..1 << width));
                match rng.u8(..3) {
                    0 => format!("0{kind}b{width}_{bits:0digits$b}", digits = width as usize),
                    1 if signed => format!("-0sd{width}_{}", bits / 2),
                    _ => format!("0{kind}d{width}_{}", bits >> u32::from(signed)),
                }
            }
        })
    }

    /// An expression whose value is in the type, unless the scope is risky.
    pub fn value(&self, rng: &mut Rng, ty: Type, depth: u32) -> Text {
        let Type::Range(low, high) = ty else { return self.expr(rng, ty, depth) };
        let number = self.integer(rng, depth);
        match rng.u8(..4) {
            0 if self.is_risky => number,
            0 => self.leaf(rng, ty),
            1 if self.is_smv => Text::primary(format!("max({low}, min({number}, {high}))")),
            _ => {
                let size = high - low + 1;
                let wrapped = format!("({} mod {size} + {size}) mod {size}", number.up_to(Level::Product));
                self.infix(&Text::new(Level::Product, wrapped), "+", &Text::primary(low))
            }
        }
    }

    pub fn condition(&self, rng: &mut Rng, depth: u32) -> Text {
        self.expr(rng, Type::Bool, depth)
    }

    pub fn expr(&self, rng: &mut Rng, ty: Type, depth: u32) -> Text {
        if depth > 0 && self.is_smv && rng.chance(12) {
            return self.case(rng, depth - 1, &|rng| self.expr(rng, ty, depth - 1));
        }
        match ty {
            Type::Bool | Type::Truth => self.logical(rng, ty, depth),
            Type::Range(..) => self.integer(rng, depth),
            Type::Enum(_) => self.leaf(rng, ty),
            Type::Word { signed, width } => self.word(rng, signed, width, depth),
        }
    }

    pub fn case(&self, rng: &mut Rng, depth: u32, value: &dyn Fn(&mut Rng) -> Text) -> Text {
        if rng.chance(30) {
            let (guard, level) = (self.condition(rng, depth), Level::Conditional);
            return Text::new(
                level,
                format!("{} ? {} : {}", guard.below(level), value(rng), value(rng).up_to(level)),
            );
        }
        let mut guards: Vec<String> =
            (0..rng.u8(1..=2)).map(|_| self.condition(rng, depth).to_string()).collect();
        if !(self.is_risky && rng.chance(25)) {
            guards.push("TRUE".into());
        }
        let arms: String = guards.iter().map(|guard| format!("{guard} : {}; ", value(rng))).collect();
        Text::primary(format!("case {arms}esac"))
    }

    /// Values of the type, of which an assignment takes any.
    pub fn set(&self, rng: &mut Rng, ty: Type) -> Text {
        match ty {
            Type::Range(low, high) if self.is_smv && rng.chance(30) => {
                Text::new(Level::Shift, format!("{}..{high}", rng.i32(low..high)))
            }
            _ if self.is_smv && rng.chance(25) => {
                self.infix(&self.leaf(rng, ty), "union", &self.constant(rng, ty))
            }
            _ => Text::primary(format!("{{{}, {}}}", self.leaf(rng, ty), self.constant(rng, ty))),
        }
    }

    pub fn infix(&self, left: &Text, operator: &str, right: &Text) -> Text {
        left.infix(operator, right, self.is_smv)
    }

    fn leaf(&self, rng: &mut Rng, ty: Type) -> Text {
        self.name(rng, |other| other == ty)
            .filter(|_| rng.chance(70))
            .unwrap_or_else(|| self.constant(rng, ty))
    }

    fn name(&self, rng: &mut Rng, fits: impl Fn(Type) -> bool) -> Option<Text> {
        if let Some((array, _)) = self.arrays.iter().find(|(_, ty)| fits(*ty)).filter(|_| rng.chance(25)) {
            let plain = Scope { arrays: Vec::new(), ..self.clone() };
            return Some(Text::primary(format!("{array}[{}]", plain.value(rng, Type::Range(0, 1), 0))));
        }
        let names: Vec<&String> =
            self.names.iter().filter(|(_, ty)| fits(*ty)).map(|(name, _)| name).collect();
        (!names.is_empty()).then(|| Text::primary(rng.pick(&names)))
    }

    fn logical(&self, rng: &mut Rng, ty: Type, depth: u32) -> Text {
        if depth == 0 || rng.chance(30) {
            return self.test(rng, ty, depth);
        }
        let operators: &[&str] = if self.is_smv {
            &["&", "&", "|", "|", "->", "<->", "xor", "xnor", "=", "!="]
        } else {
            &["&", "|", "&", "|", "->", "<->", "xor"]
        };
        let (a, b) = (self.expr(rng, ty, depth - 1), self.expr(rng, ty, depth - 1));
        if rng.chance(15) { a.not() } else { self.infix(&a, rng.pick(operators), &b) }
    }

    /// A question about one name.
    fn test(&self, rng: &mut Rng, wanted: Type, depth: u32) -> Text {
        if self.names.is_empty() || rng.chance(if wanted == Type::Truth { 12 } else { 2 }) {
            return self.constant(rng, wanted);
        }
        let (_, ty) = rng.pick(&self.names);
        let name = self.name(rng, |other| other == ty).unwrap();
        let order = rng.pick(&["=", "=", "!=", "<", "<=", ">", ">="]);
        match ty {
            Type::Truth if wanted == Type::Bool || rng.chance(15) => {
                self.infix(&name, rng.pick(&["=", "!=", "<=", ">="]), &self.leaf(rng, ty))
            }
            Type::Bool | Type::Truth if rng.chance(40) => name.not(),
            Type::Bool | Type::Truth => name,
            Type::Word { signed, width } if depth > 0 && rng.chance(20) => {
                let bit = rng.u32(..width);
                let word = self.word(rng, signed, width, depth).up_to(Level::Primary);
                Text::primary(format!("bool({word}[{bit}:{bit}])"))
            }
            Type::Word { .. } => self.infix(&self.expr(rng, ty, depth), order, &self.leaf(rng, ty)),
            _ if rng.chance(15) => self.infix(&name, "in", &self.set(rng, ty)),
            Type::Enum(_) => self.infix(&name, rng.pick(&["=", "=", "!="]), &self.leaf(rng, ty)),
            Type::Range(..) if depth > 0 => self.infix(&self.integer(rng, depth), order, &self.leaf(rng, ty)),
            Type::Range(..) => self.infix(&name, order, &self.constant(rng, ty)),
        }
    }

    fn integer(&self, rng: &mut Rng, depth: u32) -> Text {
        if depth == 0 {
            let name = self.name(rng, |ty| matches!(ty, Type::Range(..))).filter(|_| rng.chance(75));
            return name.unwrap_or_else(|| Text::primary(rng.i32(-1..=3)));
        }
        let [a, b] = [depth - 1, rng.u32(..depth)].map(|depth| self.expr(rng, Type::Range(0, 0), depth));
        match rng.u8(..if self.is_smv { 12 } else { 8 }) {
            0..=4 => self.infix(&a, rng.pick(&["+", "+", "-", "*"]), &b),
            5 | 6 => {
                let divisor =
                    if self.is_risky && rng.bool() { b } else { Text::primary(rng.pick(&[2, 3, -2])) };
                self.infix(&a, rng.pick(&["/", "mod"]), &divisor)
            }
            7 => Text::new(Level::Unary, format!("-{}", a.up_to(Level::Primary))),
            8 => Text::primary(format!("{}({a}, {b})", rng.pick(&["min", "max"]))),
            9 => Text::primary(format!("abs({a})")),
            10 => Text::primary(format!("count({}, {})", self.condition(rng, 0), self.condition(rng, 0))),
            _ => {
                let word = self.name(rng, |ty| matches!(ty, Type::Word { .. }));
                Text::primary(format!("toint({})", word.unwrap_or_else(|| self.condition(rng, 0))))
            }
        }
    }

    fn word(&self, rng: &mut Rng, signed: bool, width: u32, depth: u32) -> Text {
        let ty = Type::Word { signed, width };
        let cast = |text: Text| Text::primary(format!("{}signed({text})", if signed { "" } else { "un" }));
        let from_unsigned = |text: Text| if signed { cast(text) } else { text };
        let is_word = |ty| matches!(ty, Type::Word { .. });
        let other = self.names.iter().map(|(_, ty)| *ty).filter(|&ty| is_word(ty)).collect::<Vec<_>>();
        let other = if other.is_empty() { ty } else { rng.pick(&other) };
        let Type::Word { signed: other_signed, width: other_width } = other else { unreachable!() };
        if depth == 0 && (other == ty || rng.chance(30)) {
            return self.leaf(rng, ty);
        }
        let inner = depth.saturating_sub(1);
        let operand =
            |rng: &mut Rng, ty| if depth == 0 { self.leaf(rng, ty) } else { self.expr(rng, ty, inner) };
        let (a, b, foreign) = (operand(rng, ty), operand(rng, ty), operand(rng, other));
        let with_sign = |text: Text| if other_signed == signed { text } else { cast(text) };
        match if depth == 0 { 9 } else { rng.u8(..13) } {
            0..=3 => {
                self.infix(&a, rng.pick(&["+", "+", "-", "*", "&", "|", "xor", "xnor", "->", "<->"]), &b)
            }
            4 => {
                let one = Text::primary(format!("{}wconst(1, {width})", if signed { 's' } else { 'u' }));
                let divisor =
                    if self.is_risky || signed && width == 1 { b } else { self.infix(&b, "|", &one) };
                self.infix(&a, rng.pick(&["/", "mod"]), &divisor)
            }
            5 => {
                let amount = match rng.bool() {
                    true => self.value(rng, Type::Range(0, width as i32), 0),
                    false => self.word(rng, false, (width + 1).ilog2() + u32::from(self.is_risky), 0),
                };
                self.infix(&a, rng.pick(&["<<", ">>"]), &amount)
            }
            6 => Text::new(Level::Unary, format!("{}{}", rng.pick(&["!", "-"]), a.up_to(Level::Primary))),
            7 if width > 1 => {
                let bit = Text::primary(format!("word1({})", self.condition(rng, 0)));
                let rest = self.word(rng, signed && width > 2, width - 1, inner);
                from_unsigned(if rng.bool() {
                    self.infix(&bit, "::", &rest)
                } else {
                    self.infix(&rest, "::", &bit)
                })
            }
            8 if other_width >= width => {
                let low = rng.u32(..=other_width - width);
                from_unsigned(Text::primary(format!(
                    "{}[{}:{low}]",
                    foreign.up_to(Level::Primary),
                    low + width - 1
                )))
            }
            8 => with_sign(Text::primary(format!("extend({foreign}, {})", width - other_width))),
            9 | 10 => with_sign(Text::primary(format!("resize({foreign}, {width})"))),
            _ => self.infix(&a, "+", &self.constant(rng, ty)),
        }
    }
}
