//! The values that an expression can have, judged without looking at any state.

use super::{ExprId, Exprs, Op};
use crate::{Domain, Type, Value};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tiny_sort::stable::sort_by_key;

impl Exprs {
    /// The parts of an expression that are no `Case`, and of which one gives it its value.
    pub fn outcomes(&self, expr: ExprId) -> Vec<ExprId> {
        let (mut seen, mut outcomes, mut pending) = (FxHashSet::default(), Vec::new(), vec![expr]);
        while let Some(expr) = pending.pop() {
            match self[expr].op {
                _ if !seen.insert(expr) => {}
                Op::Undefined(_) => {}
                Op::Case => {
                    let (arms, default) = self[expr].arms();
                    pending.push(default);
                    pending.extend(arms.iter().rev().map(|&[_, value]| value));
                }
                _ => outcomes.push(expr),
            }
        }
        outcomes
    }

    /// At least every value of the expression, with the numbers first and ascending. None past the limit.
    pub fn possible_values(&self, expr: ExprId, limit: usize) -> Option<Vec<Value>> {
        let mut values = IndexSet::<Value, FxBuildHasher>::default();
        let outcomes = if self[expr].ty.is_logical() { vec![expr] } else { self.outcomes(expr) };
        for outcome in outcomes {
            let domain = match (self[outcome].op, self[outcome].ty) {
                (_, Type::Bool) => Domain::Bool,
                (_, Type::Truth) => Domain::Truth,
                (Op::Const(value), _) => Domain::Enum(vec![value].into()),
                (Op::Var(var) | Op::Next(var), _) => self.variable(var).domain.clone(),
                (_, ty) => ty.bounds().map(|(low, high)| Domain::Range { low, high })?,
            };
            let size = Some(domain.size(&self.algebra)).filter(|&size| size <= limit as u128)?;
            values.extend((0..size).map(|code| domain.value(&self.algebra, code)));
            if values.len() > limit {
                return None;
            }
        }
        let mut values: Vec<Value> = values.into_iter().collect();
        sort_by_key(&mut values, |&value| if let Value::Number(number) = value { number } else { i128::MAX });
        Some(values)
    }
}
