//! Evaluates a constraint of which only one variable's value is known.

use rustc_hash::FxHashMap;
use tertium_model::{ExprId, Exprs, Op, Value};

/// That `leaf` has `value`. If it is a variable's next value, also that the current one is another.
pub struct Supposition<'e> {
    pub exprs: &'e Exprs,
    pub leaf: Op,
    pub value: Value,
}

impl Supposition<'_> {
    /// False only if the constraint is then false, or undefined, which ends a check with an error.
    pub fn allows(&self, constraint: ExprId, effort: &mut usize) -> bool {
        let exprs = self.exprs;
        let is_step = matches!(self.leaf, Op::Next(_));
        let is_skipped = |part: ExprId| {
            *effort = effort.saturating_sub(1);
            *effort == 0 || is_step && !exprs[part].reads_next
        };
        let mut known = FxHashMap::<ExprId, Value>::default();
        for part in exprs.post_order([constraint], is_skipped) {
            let value = |expr: ExprId| exprs.as_constant(expr).or_else(|| known.get(&expr).copied());
            known.extend(self.evaluate(part, &value, effort).map(|value| (part, value)));
        }
        known.get(&constraint) != Some(&Value::Bool(false))
    }

    fn evaluate(
        &self,
        expr: ExprId,
        known: &dyn Fn(ExprId) -> Option<Value>,
        effort: &mut usize,
    ) -> Option<Value> {
        let node = &self.exprs[expr];
        let truth = |expr: ExprId| if let Value::Bool(value) = known(expr)? { Some(value) } else { None };
        let is_leaf = |expr: ExprId| self.exprs[expr].op == self.leaf;
        Some(Value::Bool(match (node.op, &node.operands[..]) {
            (op, _) if op == self.leaf => return Some(self.value),
            (Op::Not, &[operand]) => !truth(operand)?,
            (Op::And | Op::Or, operands) => {
                let decisive = node.op == Op::Or;
                let is_decided = operands.iter().any(|&operand| truth(operand) == Some(decisive));
                (is_decided || operands.iter().all(|&operand| truth(operand).is_some()))
                    .then_some(is_decided == decisive)?
            }
            (Op::Equal, &[a, b]) => match known(a).zip(known(b)) {
                Some((a, b)) => a == b,
                None if is_leaf(a) && !self.can_yield(b, effort)
                    || is_leaf(b) && !self.can_yield(a, effort) =>
                {
                    false
                }
                None => return None,
            },
            (Op::Less, &[a, b]) => known(a)?.number() < known(b)?.number(),
            (Op::Case, _) => {
                let (arms, default) = node.arms();
                let open = arms.iter().filter(|&&[guard, _]| truth(guard) != Some(false));
                let values = open.map(|&[_, value]| value).chain([default]);
                let mut defined = values.filter(|&value| !matches!(self.exprs[value].op, Op::Undefined(_)));
                let first = known(defined.next()?)?;
                return defined.all(|value| known(value) == Some(first)).then_some(first);
            }
            _ => return None,
        }))
    }

    fn can_yield(&self, expr: ExprId, effort: &mut usize) -> bool {
        let exprs = self.exprs;
        let can_be = |&outcome: &ExprId| match (exprs[outcome].op, exprs[outcome].ty.bounds(), self.value) {
            (Op::Const(value), ..) => value == self.value,
            (Op::Var(var), ..) if self.leaf == Op::Next(var) => false,
            (Op::Var(var) | Op::Next(var), ..) => {
                exprs.variable(var).domain.code(exprs.algebra(), self.value).is_some()
            }
            (_, Some((low, high)), Value::Number(number)) => (low..=high).contains(&number),
            (_, bounds, _) => bounds.is_none(),
        };
        if *effort == 0 {
            return true;
        }
        let outcomes = exprs.outcomes(expr);
        *effort = effort.saturating_sub(outcomes.len());
        outcomes.iter().any(can_be)
    }
}
