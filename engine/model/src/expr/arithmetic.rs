//! Integers and words.

use super::{ExprId, Exprs, Op};
use crate::{MAX_WORD_WIDTH, Type, Word};

/// The first five take two integers, or two words of one type, which wrap. The rest are for words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Rounds towards zero. Lowering guards a division by zero, whose result here is 0.
    Divide,
    /// Has the sign of the dividend, and is the dividend when dividing by zero.
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    /// By an integer or any word. An amount outside `0..=width`, which lowering guards, acts as the width.
    ShiftLeft,
    /// Copies the sign of a signed word.
    ShiftRight,
}

/// An integer expression could need more than [`MAX_WORD_WIDTH`] bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooWide;

impl Arithmetic {
    pub(super) fn apply(self, a: i128, b: i128, ty: Type) -> i128 {
        let word = if let Type::Word(word) = ty { Some(word) } else { None };
        let width = word.map_or(0, |word| word.width);
        let amount = u32::try_from(b).map_or(width, |amount| amount.min(width));
        let result = match self {
            Arithmetic::Add => a + b,
            Arithmetic::Subtract => a - b,
            Arithmetic::Multiply => a.wrapping_mul(b),
            Arithmetic::Divide => a.checked_div(b).unwrap_or(0),
            Arithmetic::Remainder => a.checked_rem(b).unwrap_or(a),
            Arithmetic::BitAnd => a & b,
            Arithmetic::BitOr => a | b,
            Arithmetic::BitXor => a ^ b,
            Arithmetic::ShiftLeft => a << amount,
            Arithmetic::ShiftRight => a >> amount,
        };
        word.map_or(result, |word| word.wrap(result))
    }

    fn integer_bounds(self, (a_low, a_high): (i128, i128), (b_low, b_high): (i128, i128)) -> (i128, i128) {
        let hull = |corners: [i128; 4]| {
            (corners.into_iter().fold(i128::MAX, i128::min), corners.into_iter().fold(i128::MIN, i128::max))
        };
        let corners = |apply: fn(i128, i128) -> i128| {
            hull([apply(a_low, b_low), apply(a_low, b_high), apply(a_high, b_low), apply(a_high, b_high)])
        };
        let may_be_zero = b_low <= 0 && 0 <= b_high;
        match self {
            Arithmetic::Add => (a_low + b_low, a_high + b_high),
            Arithmetic::Subtract => (a_low - b_high, a_high - b_low),
            Arithmetic::Multiply => corners(i128::saturating_mul),
            Arithmetic::Divide if !may_be_zero => corners(|a, b| a / b),
            Arithmetic::Divide if b_low < 0 => hull([a_low, a_high, -a_low, -a_high]),
            Arithmetic::Divide => (a_low.min(0), a_high.max(0)),
            Arithmetic::Remainder => {
                let greatest = if may_be_zero { i128::MAX } else { b_low.abs().max(b_high.abs()) - 1 };
                (a_low.clamp(-greatest, 0), a_high.clamp(0, greatest))
            }
            _ => unreachable!("lowering checks types: {self:?} is for words"),
        }
    }
}

impl Exprs {
    pub fn arithmetic(&mut self, op: Arithmetic, a: ExprId, b: ExprId) -> Result<ExprId, TooWide> {
        let ty = match (self[a].ty, self[b].ty.bounds()) {
            (Type::Integer { low, high }, Some(b_bounds)) => {
                let (low, high) = op.integer_bounds((low, high), b_bounds);
                if low.unsigned_abs().max(high.unsigned_abs()) >> MAX_WORD_WIDTH != 0 {
                    return Err(TooWide);
                }
                Type::Integer { low, high }
            }
            (word, _) => word,
        };
        Ok(self.fold(Op::Arithmetic(op), &[a, b], ty))
    }

    /// The word with the low bits of an integer or word. A signed operand is first extended by its sign.
    pub fn to_word(&mut self, operand: ExprId, word: Word) -> ExprId {
        let ty = Type::Word(word);
        if self[operand].ty == ty { operand } else { self.fold(Op::Convert, &[operand], ty) }
    }

    pub fn to_integer(&mut self, operand: ExprId) -> ExprId {
        let Type::Word(word) = self[operand].ty else { return operand };
        let (low, high) = word.bounds();
        self.fold(Op::Convert, &[operand], Type::Integer { low, high })
    }
}
