//! Where brackets are needed.
//!
//! The levels restate the manual's tables, and are not shared with the reader: a round trip could not see
//! a mistake that both made.

use crate::tree::{Expr, ExprKind, Infix, Prefix, Temporal};
use crate::{Dialect, may_be_temporal};

/// From the loosest to the tightest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    #[default]
    Whole,
    Implies,
    Iff,
    Branch,
    Or,
    And,
    Until,
    /// A temporal operator before its operand, and `!` outside SMV.
    Modal,
    Comparison,
    In,
    Union,
    Range,
    Shift,
    Sum,
    Product,
    Concatenation,
    Sign,
    Selector,
}

impl Level {
    pub fn of_infix(operator: Infix) -> Level {
        use Infix::*;
        match operator {
            Implies => Level::Implies,
            Iff => Level::Iff,
            Or | Xor | Xnor => Level::Or,
            And => Level::And,
            Equal | NotEqual | Less | AtMost | Greater | AtLeast => Level::Comparison,
            In => Level::In,
            Union => Level::Union,
            Range => Level::Range,
            ShiftLeft | ShiftRight => Level::Shift,
            Add | Subtract => Level::Sum,
            Multiply | Divide | Remainder => Level::Product,
            Concatenate => Level::Concatenation,
        }
    }

    pub fn of_prefix(operator: Prefix, dialect: Dialect) -> Level {
        if operator == Prefix::Not && dialect == Dialect::Xchek { Level::Modal } else { Level::Sign }
    }
}

/// What stands around an expression, as far as the nearest brackets.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// The operator before it.
    pub left: Level,
    /// The operator after it.
    pub right: Level,
    /// The characters that the operator before it cannot be followed by.
    pub barred: &'static str,
    /// The first half of `A[f U g]`, which would end at a `U` of its own.
    pub before_until: bool,
    /// What follows could also start an operand, as a word, a sign or `?` can.
    pub before_opener: bool,
    /// GCLang outside properties, which has temporal operators and words only in brackets.
    pub in_gclang: bool,
}

impl Place {
    pub fn gclang() -> Place {
        Place { in_gclang: true, ..Place::default() }
    }

    pub fn before(self, right: Level) -> Place {
        Place { right, before_opener: false, ..self }
    }

    pub fn before_opener(self, right: Level) -> Place {
        Place { right, before_opener: true, ..self }
    }

    pub fn after(self, left: Level, barred: &'static str) -> Place {
        Place { left, barred, ..self }
    }

    /// GCLang takes the `SPEC` in `SPEC +a` for a name.
    pub fn after_heading(self, dialect: Dialect) -> Place {
        self.after(Level::Whole, if dialect == Dialect::Xchek { "+-[" } else { "" })
    }

    pub fn needs_brackets(self, expr: &Expr, dialect: Dialect) -> bool {
        // A tree tells `(a + b) + c` from `a + b + c`, so a chain within one of its own level has brackets.
        let is_parted = |level| level <= self.left || level <= self.right;
        match &expr.kind {
            ExprKind::Chain(_, links) => is_parted(Level::of_infix(links[0].operator)),
            ExprKind::Case(_, Some(_)) => is_parted(Level::Branch),
            ExprKind::Prefix(operator, _) => {
                self.right > Level::of_prefix(*operator, dialect) || self.barred.contains(operator.spelling())
            }
            ExprKind::Temporal(temporal) => self.in_gclang || self.breaks(temporal),
            ExprKind::Select(..) => self.right == Level::Selector,
            ExprKind::Array(_) => self.barred.contains('['),
            ExprKind::Set(_) => self.barred.contains('{'),
            ExprKind::Word { .. } | ExprKind::ConstArray(..) => self.in_gclang,
            // A value called `F` would take the rest of `F - 1`, `F U -a` or `F ? a : b` for its operand.
            ExprKind::Name(name) => self.before_opener && may_be_temporal(name),
            ExprKind::Placeholder(_, columns) => columns.is_empty(),
            ExprKind::Part(part) => !matches!(part.body.kind, ExprKind::Case(_, None)),
            ExprKind::Number(_) | ExprKind::Case(_, None) | ExprKind::Call(..) | ExprKind::Quantified(..) => {
                false
            }
        }
    }

    fn breaks(self, temporal: &Temporal) -> bool {
        match (temporal.quantifier, temporal.operands.len()) {
            (_, 1) => self.right > Level::Modal,
            (None, _) => self.before_until || self.left >= Level::Until || self.right > Level::Until,
            (Some(_), _) => false,
        }
    }
}
