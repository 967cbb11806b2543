//! Splits an expression that may be undefined into two that never are.

use super::{ExprId, Exprs, Op};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    /// Equal to the original wherever that is defined.
    pub value: ExprId,
    /// Where the original is undefined.
    pub undefined: ExprId,
}

/// Remembers its results from one call to the next.
#[derive(Default)]
pub struct Settler {
    done: FxHashMap<ExprId, Settled>,
}

impl Settler {
    pub fn settle(&mut self, exprs: &mut Exprs, root: ExprId) -> Settled {
        let is_done = |expr| !exprs[expr].may_be_undefined || self.done.contains_key(&expr);
        for expr in exprs.post_order([root], is_done) {
            let operands: Vec<Settled> =
                exprs[expr].operands.iter().map(|&operand| self.known(operand)).collect();
            self.done.insert(expr, settle_node(exprs, expr, &operands));
        }
        self.known(root)
    }

    fn known(&self, expr: ExprId) -> Settled {
        self.done.get(&expr).copied().unwrap_or(Settled { value: expr, undefined: ExprId::FALSE })
    }
}

fn settle_node(exprs: &mut Exprs, expr: ExprId, operands: &[Settled]) -> Settled {
    let (op, ty) = (exprs[expr].op, exprs[expr].ty);
    match op {
        Op::Undefined(_) => {
            return Settled { value: exprs.constant_of_type(ty.sample(), ty), undefined: ExprId::TRUE };
        }
        Op::Case => return settle_case(exprs, operands),
        _ => {}
    }
    let mut conditions = vec![exprs.or(operands.iter().map(|operand| operand.undefined))];
    if matches!(op, Op::And | Op::Or) {
        let decisive = exprs.boolean(op == Op::Or);
        for operand in operands {
            let decides = exprs.equal(operand.value, decisive);
            conditions.push(exprs.implies(decides, operand.undefined));
        }
    }
    let values: Vec<ExprId> = operands.iter().map(|operand| operand.value).collect();
    Settled { value: exprs.with_operands(expr, &values), undefined: exprs.and(conditions) }
}

fn settle_case(exprs: &mut Exprs, operands: &[Settled]) -> Settled {
    let (arms, default) = operands.as_chunks();
    let mut default: Settled = default[0];
    let outcomes =
        arms.iter().flat_map(|[guard, arm]| [(guard.undefined, ExprId::TRUE), (guard.value, arm.undefined)]);
    let undefined = exprs.case(outcomes, default.undefined);

    // Any value will do for an arm that is never defined, and none at all is the simplest.
    let mut arms: Vec<&[Settled; 2]> = arms.iter().filter(|[_, arm]| arm.undefined != ExprId::TRUE).collect();
    if default.undefined == ExprId::TRUE {
        default = arms.pop().map_or(default, |[_, arm]| *arm);
    }
    let value = exprs.case(arms.iter().map(|[guard, arm]| (guard.value, arm.value)), default.value);
    Settled { value, undefined }
}
