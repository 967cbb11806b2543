//! Traversal and substitution.

use super::{ExprId, Exprs, Op};
use crate::{Type, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

impl Exprs {
    /// Every part of `roots` once, operands first, leaving out what `is_done` and all that only it uses.
    pub fn post_order(
        &self,
        roots: impl IntoIterator<Item = ExprId>,
        mut is_done: impl FnMut(ExprId) -> bool,
    ) -> Vec<ExprId> {
        let (mut seen, mut parts) = (FxHashSet::default(), Vec::new());
        let mut pending: Vec<ExprId> = roots.into_iter().collect();
        while let Some(expr) = pending.pop() {
            if !is_done(expr) && seen.insert(expr) {
                parts.push(expr);
                pending.extend(&self[expr].operands);
            }
        }
        parts.sort_unstable();
        parts
    }

    /// The variables that `roots` read in either state, in ascending order.
    pub fn support(&self, roots: impl IntoIterator<Item = ExprId>) -> Vec<VarId> {
        let read =
            |part: ExprId| if let Op::Var(var) | Op::Next(var) = self[part].op { Some(var) } else { None };
        let mut vars: Vec<VarId> = self.post_order(roots, |_| false).into_iter().filter_map(read).collect();
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// The variables whose next value a condition on a step reads, other than to keep it. They ascend.
    pub fn written_by(&self, condition: ExprId) -> Vec<VarId> {
        let is_idle = |part: ExprId| !self[part].reads_next || self.kept_by(part).is_some();
        let next = |part: ExprId| if let Op::Next(var) = self[part].op { Some(var) } else { None };
        let mut vars: Vec<VarId> =
            self.post_order([condition], is_idle).into_iter().filter_map(next).collect();
        vars.sort_unstable();
        vars
    }

    /// The `x` of `next(x) = x`.
    pub fn kept_by(&self, condition: ExprId) -> Option<VarId> {
        let (Op::Equal, &[a, b]) = (self[condition].op, &self[condition].operands[..]) else { return None };
        match (self[a].op, self[b].op) {
            (Op::Var(old), Op::Next(new)) | (Op::Next(new), Op::Var(old)) if old == new => Some(old),
            _ => None,
        }
    }

    /// The operands of nested `And` or `Or` nodes, each once and from left to right.
    pub fn flatten(&self, op: Op, expr: ExprId) -> Vec<ExprId> {
        let (mut seen, mut leaves, mut pending) = (FxHashSet::default(), Vec::new(), vec![expr]);
        while let Some(expr) = pending.pop() {
            match seen.insert(expr) {
                true if self[expr].op == op => pending.extend(self[expr].operands.iter().rev()),
                true => leaves.push(expr),
                false => {}
            }
        }
        leaves
    }

    /// The same operation on other operands, whose types are no wider than before.
    pub fn with_operands(&mut self, expr: ExprId, operands: &[ExprId]) -> ExprId {
        if *self[expr].operands == *operands {
            return expr;
        }
        match self[expr].op {
            Op::Not => self.not(operands[0]),
            Op::And => self.and(operands.iter().copied()),
            Op::Or => self.or(operands.iter().copied()),
            Op::Equal => self.equal(operands[0], operands[1]),
            Op::Less => self.less(operands[0], operands[1]),
            Op::Case => {
                let (arms, default) = operands.as_chunks();
                self.case(arms.iter().map(|&[guard, value]| (guard, value)), default[0])
            }
            Op::Arithmetic(op) => {
                self.arithmetic(op, operands[0], operands[1]).expect("the bounds only shrink")
            }
            Op::Placeholder(index) => self.placeholder(index, operands),
            Op::Convert => match self[expr].ty {
                Type::Word(word) => self.to_word(operands[0], word),
                _ => self.to_integer(operands[0]),
            },
            Op::Const(_) | Op::Var(_) | Op::Next(_) | Op::Running(_) | Op::Undefined(_) => expr,
        }
    }
}

/// Replaces leaves, and remembers its results from one call to the next.
#[derive(Default)]
pub struct Substitution {
    done: FxHashMap<ExprId, ExprId>,
}

impl Substitution {
    /// `replace` is asked about each `Var`, `Next` and `Running`. It must answer alike in every call, and
    /// with a type no wider than the leaf's.
    pub fn apply(
        &mut self,
        exprs: &mut Exprs,
        root: ExprId,
        mut replace: impl FnMut(&mut Exprs, Op) -> Option<ExprId>,
    ) -> ExprId {
        let mut pending = vec![root];
        while let Some(&expr) = pending.last() {
            if self.done.contains_key(&expr) {
                pending.pop();
                continue;
            }
            let op = exprs[expr].op;
            let mut hazard = if let Op::Undefined(id) = op { Some(exprs.hazard(id).clone()) } else { None };
            let mut operands = exprs[expr].operands.clone();
            let parts = hazard.as_mut().map_or(&mut operands[..], |hazard| hazard.kind.exprs_mut());
            let waiting = pending.len();
            for part in parts {
                match self.done.get(part) {
                    Some(&result) => *part = result,
                    None => pending.push(*part),
                }
            }
            if pending.len() == waiting {
                let result = match (op, hazard) {
                    (_, Some(hazard)) => exprs.undefined(hazard.kind, hazard.span, exprs[expr].ty),
                    (Op::Var(_) | Op::Next(_) | Op::Running(_), _) => replace(exprs, op).unwrap_or(expr),
                    _ => exprs.with_operands(expr, &operands),
                };
                self.done.insert(expr, result);
            }
        }
        self.done[&root]
    }
}
