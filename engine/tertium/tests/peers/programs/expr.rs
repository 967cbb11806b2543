//! Expressions. An operation that can fail has a variable in it, since a static one that fails is illegal.

use super::{Generator, Object, SCALARS};

pub fn base(ty: &str) -> &str {
    if matches!(ty, "Small" | "Index") { "Integer" } else { ty }
}

pub fn element_type(ty: &'static str) -> &'static str {
    match ty {
        "Row" => "Small",
        "Grid" => "Five",
        _ => ty,
    }
}

impl Generator {
    pub(super) fn literal(&mut self, ty: &str) -> String {
        let range = match ty {
            "Boolean" => return self.pick(&["False", "True"]).into(),
            "Colour" => {
                return self.pick(&["Red", "Amber", "Green", "Blue", "Cool'First", "Colour'Last"]).into();
            }
            _ if self.chance(10) && ty != "Integer" => {
                return format!("{ty}'{}", self.pick(&["First", "Last"]));
            }
            "Index" => -1..=1,
            "Level" => 2..=6,
            "Five" => 0..=4,
            "Eight" => 0..=7,
            _ => -7..=7,
        };
        let number = self.rng.i32(range);
        if number < 0 { format!("({number})") } else { number.to_string() }
    }

    /// A scalar of the object, and its type.
    pub(super) fn element(&mut self, Object { name, ty, .. }: &Object) -> (String, &'static str) {
        let place = match *ty {
            "Row" => format!("{name} ({})", self.value("Index", 0)),
            "Grid" if self.chance(5) => format!("{name} ({}, True)", self.value("Colour", 0)),
            "Grid" => format!(
                "{name} (Colour'Max (Green, {}), {})",
                self.value("Colour", 0),
                self.value("Boolean", 0)
            ),
            _ => name.clone(),
        };
        (place, element_type(ty))
    }

    /// An expression that is not static, and whose type is plain from itself.
    fn unknown(&mut self, ty: &str) -> String {
        let fits = |it: &&Object| base(element_type(it.ty)) == base(ty);
        let object = self.rng.choice(self.objects.iter().filter(fits).collect::<Vec<_>>()).cloned();
        match (object, ty) {
            (Some(object), _) if SCALARS.contains(&object.ty) || self.chance(60) => self.element(&object).0,
            (_, "Integer" | "Small" | "Index") => self.objects[0].name.clone(),
            (_, "Boolean") => format!("({} > 0)", self.unknown("Integer")),
            (_, "Colour") => format!("Colour'Val ({} mod 4)", self.unknown("Integer")),
            _ => format!("{ty} (2 + {} mod 3)", self.unknown("Integer")),
        }
    }

    /// Mostly within the subtype.
    pub(super) fn value(&mut self, ty: &str, depth: u32) -> String {
        match ty {
            "Row" | "Grid" => self.aggregate(ty),
            _ if self.objects.is_empty() || depth == 0 && self.chance(45) => self.literal(ty),
            "Small" | "Index" | "Level" => {
                let value = self.operation(base(ty), depth);
                match ty {
                    _ if self.chance(if depth == 0 && ty != "Index" { 90 } else { 6 }) => value,
                    "Small" => {
                        format!("({value} {})", self.pick(&["rem 8", "mod 8", "mod (-8)", "rem (-5)"]))
                    }
                    "Index" => format!("({value} rem 2)"),
                    _ => format!("({value} mod 5 + 2)"),
                }
            }
            _ => self.operation(ty, depth),
        }
    }

    fn aggregate(&mut self, ty: &'_ str) -> String {
        let element = if ty == "Row" { "Small" } else { "Five" };
        let [a, b, c] = [(); 3].map(|()| self.value(element, 0));
        let same = self.objects.iter().find(|it| it.ty == ty).map(|it| it.name.clone());
        match (ty, self.rng.u32(..5)) {
            (_, 4) if let Some(name) = same => name,
            ("Row", 0) => format!("(others => {a})"),
            ("Row", 1) => format!("(1 => {a}, -1 .. 0 => {b})"),
            ("Row", 2) => format!("({a}, others => {b})"),
            ("Row", _) => format!("({a}, {b}, {c})"),
            (_, 0) => format!("(others => (others => {a}))"),
            (_, 1) => format!("(Blue => (True => {a}, False => {b}), Green => (False | True => {c}))"),
            _ => format!("(({a}, {b}), ({c}, 0))"),
        }
    }

    /// A subject, and choices that cover it.
    pub(super) fn cases(&mut self, depth: u32) -> (String, &'static [&'static str]) {
        let (ty, choices): (_, &[_]) = match self.rng.u32(..4) {
            0 => ("Colour", &["Cool", "Red", "Amber"]),
            1 => ("Five", &["1 | 3", "0", "others"]),
            2 => ("Boolean", &["True", "False"]),
            _ => ("Integer", &["-7 .. -2 | 5", "Index", "others"]),
        };
        (format!("{ty}'({})", self.operation(ty, depth)), choices)
    }

    fn operand(&mut self, ty: &str, depth: u32) -> String {
        if self.chance(30) { self.literal(ty) } else { self.operation(ty, depth) }
    }

    fn operation(&mut self, ty: &str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.unknown(ty) };
        let (a, b) = (self.operation(ty, depth), self.operand(ty, depth));
        let other = base(self.pick(&SCALARS));
        let binary = |it: &mut Self, operators: &[&str]| {
            let (a, b) = if it.chance(30) { (&b, &a) } else { (&a, &b) };
            format!("({a} {} {b})", it.pick(operators))
        };
        match (ty, self.rng.u32(..20)) {
            (_, 0) => format!("{ty}'{} ({a}, {b})", self.pick(&["Min", "Max"])),
            (_, 1) => format!("{ty}'(if {} then {a} else {b})", self.operation("Boolean", depth)),
            (_, 2) => {
                let (subject, choices) = self.cases(depth);
                let arms: Vec<String> =
                    choices.iter().map(|it| format!("when {it} => {}", self.operand(ty, 0))).collect();
                format!("{ty}'(case {subject} is {})", arms.join(", "))
            }
            (_, 3..=5) if let Some(call) = self.call(Some(if ty == "Integer" { "Small" } else { ty })) => {
                call
            }
            ("Boolean", ..=7) => binary(self, &["and", "or", "xor", "and then", "or else", "=", "<"]),
            ("Boolean", 8) => format!("(not {a})"),
            ("Boolean", 9) => {
                let (divisor, dividend) = (self.unknown("Integer"), self.operand("Integer", 0));
                let (test, joint) = self.pick(&[("/=", "and then"), ("=", "or else")]);
                format!("({divisor} {test} 0 {joint} {dividend} / {divisor} < 0)")
            }
            ("Boolean", 10) => format!(
                "({} {})",
                self.operation("Integer", depth),
                self.pick(&["in Index", "not in -3 .. 2", "in 1 | 4 .. 6", "in Row'Range"])
            ),
            ("Boolean", _) => {
                let relation = self.pick(&["=", "/=", "<", "<=", ">", ">="]);
                format!("({} {relation} {})", self.operation(other, depth), self.operand(other, depth))
            }
            (_, 6) => format!("{ty}'{} ({a})", self.pick(&["Succ", "Pred"])),
            ("Colour", 7..=12) => format!("Colour'Val ({} mod 4)", self.operation("Integer", depth)),
            ("Colour", _) => a,
            ("Integer", 7 | 8) if other != "Integer" => {
                format!("Integer ({other}'Pos ({}))", self.operation(other, depth))
            }
            (_, 9) => format!("({} {a})", self.pick(&["-", "abs"])),
            (_, 10) => binary(self, &["/", "mod", "rem"]),
            ("Integer", 11 | 12) => format!(
                "({a} {} {})",
                self.pick(&["/", "mod", "rem"]),
                self.pick(&["2", "(-2)", "3", "(-3)"])
            ),
            // An intermediate value of `Level` must stay within what the compiler chooses as its base range.
            ("Level", _) => binary(self, &["+", "-"]),
            (_, 15) => format!("({a} ** 2)"),
            _ => binary(self, &["+", "-", "*"]),
        }
    }
}
