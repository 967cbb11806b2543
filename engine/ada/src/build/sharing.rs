//! Variables that several tasks use. Another task can come between any two accesses to them, so no step makes two.

use super::types::Scalar;
use super::{Builder, Checked};
use crate::expr::{Expr, Op, VarId};
use crate::program::{Assignment, Check, Move};
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_source::Span;

/// For each read of a shared variable, by its identity: the read, and the variable that holds its result.
type Copies = FxHashMap<usize, (Expr, Expr)>;

impl Builder<'_> {
    /// Gives each outer variable its owner, or notes that it is shared.
    pub(super) fn find_sharing(&mut self, outer: usize) {
        let (mut users, mut is_written) = (vec![Vec::new(); outer], vec![false; outer]);
        for (id, task) in self.program.tasks.iter().enumerate() {
            for node in &task.nodes {
                let assignments = node.edges.iter().flat_map(|edge| &edge.effect);
                let written: Vec<VarId> =
                    assignments.flat_map(Assignment::targets).filter(|&var| var < outer).collect();
                written.iter().for_each(|&var| is_written[var] = true);
                for var in node
                    .reads()
                    .into_iter()
                    .flat_map(Expr::variables)
                    .chain(written)
                    .filter(|&var| var < outer)
                {
                    if users[var].last() != Some(&id) {
                        users[var].push(id);
                    }
                }
            }
        }
        for (var, variable) in
            self.program.variables[..outer].iter_mut().enumerate().filter(|(_, it)| it.owner.is_none())
        {
            match users[var][..] {
                [only] => variable.owner = Some(only),
                _ if is_written[var] => _ = self.found.shared.insert(var),
                _ => {}
            }
        }
    }

    /// The shared variable that a place is, or one of those that it can be.
    pub(super) fn shared_at(&self, place: &Expr) -> Option<VarId> {
        match place.op {
            Op::Var(var) => Some(var).filter(|var| self.known.shared.contains(var)),
            Op::Pick(_) if is_place(place) => {
                place.operands[1..].iter().find_map(|option| self.shared_at(option))
            }
            _ => None,
        }
    }

    /// How many reads of shared variables these and the checks so far make.
    pub(super) fn shared_reads<'e>(&'e self, exprs: impl IntoIterator<Item = &'e Expr>) -> usize {
        if self.known.shared.is_empty() {
            return 0;
        }
        let mut pending: Vec<&Expr> =
            exprs.into_iter().chain(self.checks.iter().flat_map(Check::reads)).collect();
        let (mut seen, mut count) = (FxHashSet::default(), 0);
        while let Some(expr) = pending.pop() {
            match self.shared_at(expr) {
                _ if !seen.insert(expr.identity()) => {}
                Some(_) => {
                    count += 1;
                    pending.extend(expr.indices());
                }
                None => pending.extend(&expr.operands),
            }
        }
        count
    }

    /// Reads from left to right, each in a step of its own.
    fn copied(&mut self, expr: &Expr, copies: &mut Copies, span: Span) -> Expr {
        if let Some((_, copy)) = copies.get(&expr.identity()) {
            return copy.clone();
        }
        let copy = match self.shared_at(expr) {
            None => expr.map_operands(&mut |operand| self.copied(operand, copies, span)),
            Some(var) => {
                let read = expr.map_indices(&mut |index| self.copied(index, copies, span));
                // Only a limit can make this fail, and then the program is refused.
                self.copy_of(read, var, span).unwrap_or_else(|_| expr.clone())
            }
        };
        copies.insert(expr.identity(), (expr.clone(), copy.clone()));
        copy
    }

    fn copy_of(&mut self, read: Expr, var: VarId, span: Span) -> Checked<Expr> {
        let variable = &self.program.variables[var];
        let whole = if read.operands.is_empty() {
            &variable.name
        } else {
            variable.name.split('(').next().unwrap_or_default()
        };
        let (name, label) = (format!("copy of {whole}"), format!("read {whole}"));
        let place = self
            .new_variable(&name, Scalar::new(variable.sort, read.range), span)
            .map(|it| self.program.var(it))?;
        self.interpose(span, label, Assignment { place: place.clone(), value: Some(read) })?;
        Ok(place)
    }

    /// Afterwards neither these, nor the effect, nor the checks so far read a shared variable.
    pub(super) fn read_ahead(&mut self, span: Span, exprs: &mut [&mut Expr], effect: &mut [Assignment]) {
        if self.known.shared.is_empty() {
            return;
        }
        let (mut copies, mut checks) = (Copies::default(), std::mem::take(&mut self.checks));
        let mut copy = |expr: &Expr| self.copied(expr, &mut copies, span);
        exprs.iter_mut().for_each(|expr| **expr = copy(expr));
        for Assignment { place, value } in effect {
            *place = place.map_indices(&mut copy);
            *value = value.as_ref().map(&mut copy);
        }
        checks.iter_mut().for_each(|check| check.map(&mut copy));
        self.checks = checks;
    }

    pub(super) fn read_at_most_once(&mut self, span: Span, exprs: &mut [&mut Expr]) -> Checked<()> {
        if self.shared_reads(exprs.iter().map(|expr| &**expr)) > 1 {
            self.read_ahead(span, exprs, &mut []);
        }
        self.spend(0, span)
    }

    /// A statement's step, or its steps if it makes several accesses.
    pub(super) fn perform(
        &mut self,
        span: Span,
        label: String,
        kind: Move,
        mut effect: Vec<Assignment>,
    ) -> Checked<()> {
        let mut writes = effect.iter().filter(|it| self.shared_at(&it.place).is_some()).count();
        if writes + self.shared_reads(effect.iter().flat_map(Assignment::reads)) > 1 {
            self.read_ahead(span, &mut [], &mut effect);
        }
        let mut rest = Vec::new();
        for assignment in effect {
            if writes > 1 && self.shared_at(&assignment.place).is_some() {
                writes -= 1;
                self.step(span, format!("{label}, in part"), Move::Own, vec![assignment])?;
            } else {
                rest.push(assignment);
            }
        }
        self.step(span, label, kind, rest)
    }
}

/// Whether one access reads it, as it does an element of an array.
fn is_place(expr: &Expr) -> bool {
    match expr.op {
        Op::Pick(_) => expr.operands[1..].iter().all(is_place),
        op => matches!(op, Op::Var(_)),
    }
}
