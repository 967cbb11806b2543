//! Recovers the interleaving that a model hides in a large disjunction or behind a scheduler variable.

use rustc_hash::FxHashMap;
use tertium_model::{ActionId, Constraint, ExprId, Exprs, Model, Op, Substitution, Type, VarId};
use tertium_source::Span;
use tiny_sort::stable::sort_by_key;

/// A split must leave its parts keeping, on average, this share of the variables that the whole changes.
const WORTHWHILE_SHARE: f32 = 0.45;
/// The most expression nodes that trying one scheduler variable may visit.
const SCHEDULER_EFFORT: u128 = 20_000_000;

#[derive(Clone, Copy)]
pub struct Conjunct {
    pub expr: ExprId,
    pub span: Span,
    /// The conjunct can be left out of any cone that lacks this variable.
    pub owner: Option<VarId>,
}

impl Conjunct {
    pub fn all_of<'a>(exprs: &Exprs, constraints: impl IntoIterator<Item = &'a Constraint>) -> Vec<Conjunct> {
        let whole = |it: &Constraint| Conjunct { expr: it.expr, span: it.span, owner: it.assigns };
        constraints.into_iter().flat_map(|constraint| whole(constraint).flattened(exprs)).collect()
    }

    fn flattened(self, exprs: &Exprs) -> impl Iterator<Item = Conjunct> + use<> {
        let parts =
            if is_divisible(exprs, self.expr) { exprs.flatten(Op::And, self.expr) } else { vec![self.expr] };
        parts.into_iter().map(move |expr| Conjunct { expr, ..self })
    }
}

/// Counting an undefined constraint as met distributes over `&` and `|` only if it is two-valued.
fn is_divisible(exprs: &Exprs, expr: ExprId) -> bool {
    exprs[expr].ty == Type::Bool || !exprs[expr].may_be_undefined
}

/// Some of an action's steps: those that meet every conjunct and keep each variable outside `changes`.
#[derive(Clone)]
pub struct Piece {
    pub action: ActionId,
    pub changes: Vec<VarId>,
    pub conjuncts: Vec<Conjunct>,
}

pub fn split(model: &mut Model) -> Vec<Piece> {
    let Model { exprs, actions, trans, .. } = model;
    let mut splitter =
        Splitter { is_kept: vec![false; exprs.variables().len()], exprs, kept: FxHashMap::default() };
    let mut pieces = Vec::new();
    for (action, id) in actions.iter().zip(0..) {
        let conjuncts = Conjunct::all_of(splitter.exprs, action.constraints.iter().chain(&*trans));
        let whole = splitter.without_frames(Piece {
            action: ActionId(id),
            changes: action.changes.clone(),
            conjuncts,
        });
        let by_scheduler = if actions.len() == 1 { splitter.by_scheduler(&whole) } else { None };
        let mut pending = by_scheduler.unwrap_or_else(|| vec![whole]);
        pending.reverse();
        while let Some(piece) = pending.pop() {
            // Splits within splits multiply, so they stop once the pieces outnumber the model's nodes.
            let may_split = pieces.len() + pending.len() < splitter.exprs.node_count();
            match may_split.then(|| splitter.by_disjunction(&piece)).flatten() {
                Some(parts) => pending.extend(parts.into_iter().rev()),
                None => pieces.push(piece),
            }
        }
    }
    pieces
}

struct Splitter<'a> {
    exprs: &'a mut Exprs,
    /// For an expression, how many variables a way of meeting it keeps, on average.
    kept: FxHashMap<ExprId, f32>,
    /// All false between uses.
    is_kept: Vec<bool>,
}

impl Splitter<'_> {
    /// The `v` of `next(v) = v`.
    fn framed_var(&self, expr: ExprId) -> Option<VarId> {
        let (Op::Equal, &[a, b]) = (self.exprs[expr].op, &*self.exprs[expr].operands) else { return None };
        match (self.exprs[a].op, self.exprs[b].op) {
            (Op::Var(var), Op::Next(other)) | (Op::Next(var), Op::Var(other)) if var == other => Some(var),
            _ => None,
        }
    }

    fn without_frames(&mut self, mut piece: Piece) -> Piece {
        let mut kept = Vec::new();
        piece.conjuncts.retain(|conjunct| {
            let framed = self.framed_var(conjunct.expr);
            kept.extend(framed);
            framed.is_none() && conjunct.expr != ExprId::TRUE
        });
        kept.iter().for_each(|var| self.is_kept[var.index()] = true);
        piece.changes.retain(|var| !self.is_kept[var.index()]);
        kept.iter().for_each(|var| self.is_kept[var.index()] = false);
        piece.conjuncts.shrink_to_fit();
        piece.changes.shrink_to_fit();
        piece
    }

    fn mean_kept(&mut self, root: ExprId) -> f32 {
        let is_done = |expr| !self.exprs[expr].reads_next || self.kept.contains_key(&expr);
        for expr in self.exprs.post_order([root], is_done) {
            let node = &self.exprs[expr];
            let sum = || node.operands.iter().filter_map(|operand| self.kept.get(operand)).sum::<f32>();
            let kept = match node.op {
                Op::And => sum(),
                Op::Or => sum() / node.operands.len() as f32,
                Op::Case => sum() / node.operands.len().div_ceil(2) as f32,
                _ => f32::from(self.framed_var(expr).is_some()),
            };
            self.kept.insert(expr, kept);
        }
        self.kept.get(&root).copied().unwrap_or(0.0)
    }

    fn by_disjunction(&mut self, piece: &Piece) -> Option<Vec<Piece>> {
        let needed = (piece.changes.len() as f32 * WORTHWHILE_SHARE).max(1.0);
        let (at, alternatives) = piece.conjuncts.iter().enumerate().find_map(|(at, conjunct)| {
            let is_choice =
                matches!(self.exprs[conjunct.expr].op, Op::Or | Op::Case) && conjunct.owner.is_none();
            let pays = is_choice
                && is_divisible(self.exprs, conjunct.expr)
                && self.mean_kept(conjunct.expr) >= needed;
            Some((at, pays.then(|| self.alternatives(conjunct.expr))??))
        })?;
        let part = |expr| {
            let mut part = piece.clone();
            let whole = part.conjuncts.remove(at);
            part.conjuncts.extend(Conjunct { expr, ..whole }.flattened(self.exprs));
            self.without_frames(part)
        };
        Some(alternatives.into_iter().map(part).collect())
    }

    fn alternatives(&mut self, expr: ExprId) -> Option<Vec<ExprId>> {
        let node = self.exprs[expr].clone();
        if node.op == Op::Or {
            return Some(self.exprs.flatten(Op::Or, expr));
        }
        let (arms, default) = node.arms();
        let (mut alternatives, mut earlier) = (Vec::new(), ExprId::FALSE);
        for &[guard, result] in arms.iter().chain([&[ExprId::TRUE, default]]) {
            if self.exprs[guard].may_be_undefined {
                return None;
            }
            let is_first = self.exprs.not(earlier);
            alternatives.push(self.exprs.and([is_first, guard, result]));
            earlier = self.exprs.or([earlier, guard]);
        }
        Some(alternatives)
    }

    /// One piece for each value of the variable that the most assignments read, if each value leaves most
    /// of them idle.
    fn by_scheduler(&mut self, piece: &Piece) -> Option<Vec<Piece>> {
        let mut readers = vec![0usize; self.exprs.variables().len()];
        for conjunct in &piece.conjuncts {
            if self.mean_kept(conjunct.expr) > 0.0 {
                self.exprs.support([conjunct.expr]).iter().for_each(|var| readers[var.index()] += 1);
            }
        }
        let needed = (piece.changes.len() as f32 * WORTHWHILE_SHARE).max(2.0);
        let nodes = self.exprs.node_count() as u128;
        let size = |var: VarId| self.exprs.variable(var).domain.size(self.exprs.algebra());
        let is_likely =
            |&var: &VarId| readers[var.index()] as f32 >= needed && size(var) <= SCHEDULER_EFFORT / nodes;
        let mut candidates: Vec<VarId> =
            self.exprs.var_ids().filter(is_likely).filter(|&var| size(var) > 2).collect();
        sort_by_key(&mut candidates, |var| std::cmp::Reverse(readers[var.index()]));
        // A program counter also leaves most variables idle, but its values do not interleave.
        let is_independent = |exprs: &mut Exprs, var: VarId| {
            let next = exprs.next(var);
            let moves_it = |conjunct: &&Conjunct| {
                exprs.post_order([conjunct.expr], |part| !exprs[part].reads_next).contains(&next)
            };
            piece.conjuncts.iter().filter(moves_it).all(|conjunct| exprs.support([conjunct.expr]) == [var])
        };
        candidates.truncate(4);
        candidates.retain(|&var| is_independent(self.exprs, var));
        candidates.into_iter().take(2).find_map(|var| self.by_values_of(piece, var, needed))
    }

    fn by_values_of(&mut self, piece: &Piece, scheduler: VarId, needed: f32) -> Option<Vec<Piece>> {
        let variable = self.exprs.variable(scheduler).clone();
        let (mut parts, mut kept) = (Vec::new(), 0);
        for code in 0..variable.domain.size(self.exprs.algebra()) {
            let value = variable.domain.value(self.exprs.algebra(), code);
            let (value, leaf) =
                (self.exprs.constant_of_type(value, variable.domain.ty()), self.exprs.var(scheduler));
            let turn =
                Conjunct { expr: self.exprs.equal(leaf, value), span: variable.span, owner: Some(scheduler) };
            let (mut conjuncts, mut fixing) = (vec![turn], Substitution::default());
            for &conjunct in &piece.conjuncts {
                let expr = fixing.apply(self.exprs, conjunct.expr, |_, leaf| {
                    (leaf == Op::Var(scheduler)).then_some(value)
                });
                conjuncts.extend(Conjunct { expr, ..conjunct }.flattened(self.exprs));
            }
            let part = self.without_frames(Piece {
                action: piece.action,
                changes: piece.changes.clone(),
                conjuncts,
            });
            kept += piece.changes.len() - part.changes.len();
            parts.push(part);
            if parts.len() >= 4 && (kept as f32) < needed * parts.len() as f32 / 2.0 {
                return None;
            }
        }
        (kept as f32 >= needed * parts.len() as f32).then_some(parts)
    }
}
