//! Text with no more brackets than precedence needs, so that precedence is tested too.

use std::fmt;

/// SMV's levels, tightest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Primary,
    Unary,
    Concatenation,
    Product,
    Sum,
    Shift,
    Union,
    In,
    Comparison,
    Temporal,
    Until,
    And,
    Or,
    Conditional,
    Iff,
    Implies,
}

#[derive(Clone)]
pub struct Text {
    text: String,
    pub level: Level,
}

impl Text {
    pub fn new(level: Level, text: impl ToString) -> Text {
        Text { text: text.to_string(), level }
    }

    pub fn primary(text: impl ToString) -> Text {
        let text = text.to_string();
        Text { level: if text.starts_with('-') { Level::Unary } else { Level::Primary }, text }
    }

    pub fn up_to(&self, level: Level) -> String {
        if self.level <= level { self.text.clone() } else { format!("({self})") }
    }

    pub fn below(&self, level: Level) -> String {
        if self.level < level { self.text.clone() } else { format!("({self})") }
    }

    /// Groups to the left, but for `->`, which gets brackets outside SMV and groups to the right within.
    pub fn infix(&self, operator: &str, right: &Text, is_smv: bool) -> Text {
        let level = match operator {
            "::" => Level::Concatenation,
            "*" | "/" | "mod" => Level::Product,
            "+" | "-" => Level::Sum,
            "<<" | ">>" => Level::Shift,
            "union" => Level::Union,
            "in" => Level::In,
            "=" | "!=" | "<" | "<=" | ">" | ">=" => Level::Comparison,
            "U" | "V" | "W" | "R" | "S" | "T" => Level::Until,
            "&" => Level::And,
            "|" | "xor" | "xnor" => Level::Or,
            "<->" => Level::Iff,
            "->" => Level::Implies,
            _ => panic!("`{operator}` has no level"),
        };
        let (left, right) = match level {
            Level::Comparison if !is_smv && (self.text.starts_with('!') || right.text.starts_with('!')) => {
                (self.up_to(Level::Primary), right.up_to(Level::Primary))
            }
            Level::Implies | Level::Comparison if !is_smv => (self.below(level), right.below(level)),
            Level::Implies => (self.below(level), right.up_to(level)),
            _ => (self.up_to(level), right.below(level)),
        };
        Text::new(level, format!("{left} {operator} {right}"))
    }

    pub fn not(&self) -> Text {
        match self.level {
            Level::Temporal => Text::new(Level::Temporal, format!("!{self}")),
            _ => Text::new(Level::Unary, format!("!{}", self.up_to(Level::Unary))),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}
