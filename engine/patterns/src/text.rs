//! Writes formulas with enough brackets that SMV and GCLang, whose operators bind differently, agree.

use crate::Logic;

#[derive(Clone)]
pub struct Text {
    pub text: String,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Safe as any operand.
    Tight,
    Conjunction,
    Loose,
}

impl Text {
    pub fn condition(text: &str) -> Text {
        let is_name = text.chars().all(|it| it.is_alphanumeric() || "_.".contains(it));
        Text::tight(if is_name { text.into() } else { format!("({text})") })
    }

    fn tight(text: String) -> Text {
        Text { text, shape: Shape::Tight }
    }

    fn operand(&self) -> String {
        if self.shape == Shape::Tight { self.text.clone() } else { format!("({})", self.text) }
    }

    fn conjunct(&self) -> String {
        if self.shape == Shape::Conjunction { self.text.clone() } else { self.operand() }
    }

    /// For conditions and their negations only.
    pub fn not(&self) -> Text {
        Text::tight(self.text.strip_prefix('!').map_or_else(|| format!("!{}", self.text), String::from))
    }

    pub fn and(&self, other: &Text) -> Text {
        Text { text: format!("{} & {}", self.conjunct(), other.conjunct()), shape: Shape::Conjunction }
    }

    pub fn or(&self, other: &Text) -> Text {
        Text { text: format!("{} | {}", self.operand(), other.operand()), shape: Shape::Loose }
    }

    pub fn implies(&self, other: &Text) -> Text {
        Text { text: format!("{} -> {}", self.conjunct(), other.operand()), shape: Shape::Loose }
    }
}

/// In CTL each temporal operator gets an `A`.
impl Logic {
    pub(crate) fn unary(self, operator: char, operand: &Text) -> Text {
        let quantifier = if self == Logic::Ctl { "A" } else { "" };
        Text::tight(format!("{quantifier}{operator} {}", operand.operand()))
    }

    pub(crate) fn binary(self, left: &Text, operator: char, right: &Text) -> Text {
        let text = format!("{} {operator} {}", left.operand(), right.operand());
        match self {
            Logic::Ctl => Text::tight(format!("A[{text}]")),
            Logic::Ltl => Text { text, shape: Shape::Loose },
        }
    }
}
