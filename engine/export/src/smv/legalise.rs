//! Rewrites expressions into ones that NuSMV accepts.
//!
//! NuSMV refuses a file in which something is undefined in any state, reachable or not. So each operation is
//! made total, with its old value wherever that was defined.

use rustc_hash::{FxHashMap, FxHashSet};
use tertium_model::{Arithmetic, Domain, ExprId, Exprs, Op, Settler, Type, Value, Word};

#[derive(Default)]
pub struct Legaliser {
    settler: Settler,
    done: FxHashMap<ExprId, ExprId>,
    /// The results that NuSMV takes for symbols only, and so will not compare with an integer.
    symbols_only: FxHashSet<ExprId>,
}

impl Legaliser {
    pub fn value(&mut self, exprs: &mut Exprs, expr: ExprId) -> ExprId {
        let settled = self.settler.settle(exprs, expr);
        self.rewrite(exprs, settled.value)
    }

    /// A constraint counts as met where it is undefined.
    pub fn constraint(&mut self, exprs: &mut Exprs, expr: ExprId) -> ExprId {
        let settled = self.settler.settle(exprs, expr);
        let met = exprs.or([settled.value, settled.undefined]);
        self.rewrite(exprs, met)
    }

    fn rewrite(&mut self, exprs: &mut Exprs, root: ExprId) -> ExprId {
        for expr in exprs.post_order([root], |expr| self.done.contains_key(&expr)) {
            let operands: Vec<ExprId> =
                exprs[expr].operands.iter().map(|operand| self.done[operand]).collect();
            let result = self.rewrite_node(exprs, expr, operands);
            if self.yields_symbols_only(exprs, result) {
                self.symbols_only.insert(result);
            }
            self.done.insert(expr, result);
        }
        self.done[&root]
    }

    fn rewrite_node(&self, exprs: &mut Exprs, expr: ExprId, mut operands: Vec<ExprId>) -> ExprId {
        let is_integer = |&operand: &ExprId| matches!(exprs[operand].ty, Type::Integer { .. });
        let has_symbols = operands.iter().any(|operand| self.symbols_only.contains(operand));
        match (exprs[expr].op, exprs[expr].ty) {
            (Op::Equal, _) if has_symbols && operands.iter().any(is_integer) => return ExprId::FALSE,
            (Op::Convert, Type::Word(word)) if is_integer(&operands[0]) => {
                return integer_to_word(exprs, operands[0], word);
            }
            (Op::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder), _) => {
                operands[1] = nonzero(exprs, operands[1]);
            }
            (Op::Arithmetic(Arithmetic::ShiftLeft | Arithmetic::ShiftRight), Type::Word(word)) => {
                operands[1] = shift_amount(exprs, operands[1], word.width.into());
            }
            _ => {}
        }
        exprs.with_operands(expr, &operands)
    }

    fn yields_symbols_only(&self, exprs: &Exprs, expr: ExprId) -> bool {
        let is_symbol = |value: &Value| matches!(value, Value::Symbol(_));
        match exprs[expr].op {
            Op::Const(value) => is_symbol(&value),
            Op::Var(var) | Op::Next(var) => {
                matches!(&exprs.variable(var).domain, Domain::Enum(values) if values.iter().all(is_symbol))
            }
            Op::Case => {
                let (arms, default) = exprs[expr].arms();
                arms.iter()
                    .map(|[_, value]| value)
                    .chain([&default])
                    .all(|value| self.symbols_only.contains(value))
            }
            _ => false,
        }
    }
}

fn number_like(exprs: &mut Exprs, model: ExprId, number: i128) -> ExprId {
    exprs.constant_of_type(Value::Number(number), exprs[model].ty)
}

fn nonzero(exprs: &mut Exprs, divisor: ExprId) -> ExprId {
    let [zero, one] = [0, 1].map(|number| number_like(exprs, divisor, number));
    let is_zero = exprs.equal(divisor, zero);
    exprs.if_then_else(is_zero, one, divisor)
}

/// An integer or an unsigned word, from 0 to `width`.
fn shift_amount(exprs: &mut Exprs, mut amount: ExprId, width: i128) -> ExprId {
    if let Type::Word(word) = exprs[amount].ty {
        amount = exprs.to_word(amount, Word { signed: false, ..word });
        if exprs[amount].ty.bounds().is_some_and(|(_, high)| high <= width) {
            return amount;
        }
    }
    let [zero, most] = [0, width].map(|number| number_like(exprs, amount, number));
    let sides = [exprs.at_most(zero, amount), exprs.at_most(amount, most)];
    let is_legal = exprs.and(sides);
    exprs.if_then_else(is_legal, amount, most)
}

/// NuSMV converts constants only, so the word is summed from the bits of the integer's excess over its least.
fn integer_to_word(exprs: &mut Exprs, integer: ExprId, word: Word) -> ExprId {
    let (low, high) = exprs[integer].ty.bounds().expect("it is an integer");
    let apply = |exprs: &mut Exprs, op, a, number| {
        let b = exprs.integer(number);
        exprs.arithmetic(op, a, b).ok()
    };
    let Some(excess) = apply(exprs, Arithmetic::Subtract, integer, low) else {
        // It is refused later, like every integer that is too wide for NuSMV.
        return exprs.to_word(integer, word);
    };
    let (mut sum, nothing, one) = (exprs.word(word, low), exprs.word(word, 0), exprs.integer(1));
    for place in (0..word.width).map(|bit| 1 << bit).take_while(|&place| place <= high - low) {
        let shifted = apply(exprs, Arithmetic::Divide, excess, place).expect("a quotient is no wider");
        let bit = apply(exprs, Arithmetic::Remainder, shifted, 2).expect("a remainder is no wider");
        let (is_set, worth) = (exprs.equal(bit, one), exprs.word(word, place));
        let term = exprs.if_then_else(is_set, worth, nothing);
        sum = exprs.arithmetic(Arithmetic::Add, sum, term).expect("words wrap");
    }
    sum
}
