//! Evaluation on concrete values.

use super::{ExprId, Exprs, HazardId, Op};
use crate::{ActionId, Type, Value};
use rustc_hash::FxHashMap;

/// A state and the step that leaves it. Both lists are indexed by variable.
#[derive(Clone, Copy, Debug)]
pub struct Valuation<'a> {
    /// The state, and the inputs of the step.
    pub current: &'a [Value],
    pub next: &'a [Value],
    pub action: Option<ActionId>,
}

impl<'a> Valuation<'a> {
    /// For expressions that read no step.
    pub fn of_state(state: &'a [Value]) -> Valuation<'a> {
        Valuation { current: state, next: state, action: None }
    }
}

impl Exprs {
    pub fn evaluate(&self, expr: ExprId, valuation: Valuation) -> Result<Value, HazardId> {
        self.evaluate_all([expr], valuation)[0]
    }

    /// Shared parts are evaluated once.
    pub fn evaluate_all(
        &self,
        roots: impl IntoIterator<Item = ExprId, IntoIter: Clone>,
        valuation: Valuation,
    ) -> Vec<Result<Value, HazardId>> {
        let (roots, mut values) = (roots.into_iter(), FxHashMap::default());
        for part in self.post_order(roots.clone(), |_| false) {
            let value = self.evaluate_node(part, valuation, |operand| values[&operand]);
            values.insert(part, value);
        }
        roots.map(|root| values[&root]).collect()
    }

    /// The value of one node, given those of its operands.
    pub fn evaluate_node(
        &self,
        expr: ExprId,
        valuation: Valuation,
        value_of: impl Fn(ExprId) -> Result<Value, HazardId>,
    ) -> Result<Value, HazardId> {
        let node = &self[expr];
        let mut operands = node.operands.iter().map(|&operand| value_of(operand));
        match node.op {
            Op::Const(value) => Ok(value),
            Op::Var(var) => Ok(valuation.current[var.index()]),
            Op::Next(var) => Ok(valuation.next[var.index()]),
            Op::Running(action) => Ok(Value::Bool(valuation.action == Some(action))),
            Op::Undefined(hazard) => Err(hazard),
            Op::And | Op::Or => {
                let decisive = Value::Bool(node.op == Op::Or);
                if operands.clone().any(|operand| operand == Ok(decisive)) {
                    return Ok(decisive);
                }
                let unit = Value::Bool(node.op == Op::And);
                operands.try_fold(unit, |sum, operand| Ok(self.apply(node.op, node.ty, &[sum, operand?])))
            }
            Op::Case => {
                let (arms, default) = node.arms();
                for &[guard, value] in arms {
                    if value_of(guard)? == Value::Bool(true) {
                        return value_of(value);
                    }
                }
                value_of(default)
            }
            Op::Placeholder(_) => {
                operands.try_for_each(|operand| operand.map(drop)).map(|()| Value::Bool(false))
            }
            Op::Not | Op::Convert => Ok(self.apply(node.op, node.ty, &[value_of(node.operands[0])?])),
            Op::Equal | Op::Less | Op::Arithmetic(_) => {
                Ok(self.apply(node.op, node.ty, &[value_of(node.operands[0])?, value_of(node.operands[1])?]))
            }
        }
    }

    pub(super) fn apply(&self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let algebra = &self.algebra;
        let elements = operands.iter().map(|operand| operand.element(algebra));
        let truth = |element| Value::of_element(algebra, element);
        match (op, ty) {
            (Op::Not, _) => truth(algebra.not(operands[0].element(algebra))),
            (Op::And, _) => truth(elements.fold(algebra.top(), |a, b| algebra.meet(a, b))),
            (Op::Or, _) => truth(elements.fold(algebra.bottom(), |a, b| algebra.join(a, b))),
            (Op::Equal, _) => Value::Bool(operands[0] == operands[1]),
            (Op::Less, _) => Value::Bool(operands[0].number() < operands[1].number()),
            (Op::Arithmetic(op), _) => {
                Value::Number(op.apply(operands[0].number(), operands[1].number(), ty))
            }
            (Op::Convert, Type::Word(word)) => Value::Number(word.wrap(operands[0].number())),
            (Op::Convert, _) => operands[0],
            _ => unreachable!("{op:?} is not a function of its operands"),
        }
    }
}
