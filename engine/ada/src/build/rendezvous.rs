//! Entry calls.
//!
//! A task that is about to wait takes no step to do so, unless its partner has an `else` or a `delay`. That
//! partner can tell a task that has arrived from one that has not, so then arriving is a step.

use super::declare::assignments;
use super::scope::Entity;
use super::statements::Call;
use super::tasks::Entry;
use super::types::{Operand, Type};
use super::{Builder, Checked, EntryUse};
use crate::expr::Expr;
use crate::program::{Assignment, Edge, Move, Offer};
use crate::syntax::tree::Mode;
use tertium_report::Phase;
use tertium_source::Span;

/// What a caller does if it is not accepted, and whether it waits a while first.
pub type Fallback = (Edge, bool);

impl<'a> Builder<'a> {
    pub(super) fn use_of(&self, entry: &Entry) -> EntryUse {
        let known = self.known.entries.get(&entry.name.span).copied().unwrap_or_default();
        EntryUse { has_body: known.has_body || entry.formals.iter().any(|it| it.mode != Mode::In), ..known }
    }

    /// A parameter of the task that `callee` numbers.
    fn parameter_of(&self, callee: &Expr, entry: usize, parameter: usize, cell: usize) -> Expr {
        let Some(task) = callee.constant() else {
            let options = callee.operands[1..].iter().map(|it| self.parameter_of(it, entry, parameter, cell));
            return Expr::new(callee.op, callee.operands[..1].iter().cloned().chain(options).collect());
        };
        self.instances[task as usize].parameters[entry][parameter].cells[cell].clone()
    }

    pub(super) fn entry_call(&mut self, call: &Call<'a>, fallback: Option<Fallback>) -> Checked<()> {
        let (Entity::Entry(callee, ty, number), span) = (&call.callee, call.span) else {
            return self.refuse(
                call.span,
                format!("`{}` is no entry or procedure", call.name.text),
                "to assign, write `:=`",
            );
        };
        let (entry, mut callee) = (self.task_types[*ty].entries[*number].clone(), callee.clone());
        let (mut sent, mut results) = (Vec::new(), Vec::new());
        for ((at, formal), written) in
            entry.formals.iter().enumerate().zip(self.matched(&entry.formals, call.arguments, span)?)
        {
            let actual = self.argument(formal, written)?;
            self.spend(callee.size.saturating_mul(actual.cells.len()), span)?;
            let cells = (0..formal.ty.size()).map(|cell| self.parameter_of(&callee, *number, at, cell));
            let parameter = Operand::new(formal.ty.clone(), cells);
            sent.extend(assignments(&parameter, &actual).into_iter().filter(|_| formal.mode != Mode::Out));
            results.extend((formal.mode != Mode::In).then_some((formal, actual, parameter)));
        }
        let (sent_count, mut later) = (sent.len(), Vec::new());
        // A result that needs a check, or goes to a shared variable, is assigned in a step after the rendezvous.
        for (formal, actual, parameter) in results {
            let fits = |ty: &Type| matches!(ty.leaf(), Type::Scalar(it) if parameter.cells.iter().all(|cell| it.range.encloses(cell.range)));
            if fits(&actual.ty) && actual.cells.iter().all(|cell| self.shared_at(cell).is_none()) {
                sent.extend(assignments(&actual, &parameter));
            } else {
                let result =
                    self.new_object(&format!("{}.{}", entry.name.text, formal.name.text), &formal.ty, span)?;
                let mut saved = Vec::new();
                later.push((self.pinned(&actual, &mut saved, span)?, result.clone()));
                sent.extend(saved.into_iter().chain(assignments(&result, &parameter)));
            }
        }
        self.read_ahead(span, &mut [&mut callee], &mut sent);
        let received = sent.split_off(sent_count);
        self.meet(&entry, *number, callee, [sent, received], fallback, span)?;
        let effect = self.copied_back(&later, span);
        if effect.is_empty() {
            Ok(())
        } else {
            self.perform(span, format!("take the result of {}", entry.name.text), Move::Own, effect)
        }
    }

    fn meet(
        &mut self,
        entry: &Entry,
        number: usize,
        callee: Expr,
        [sent, received]: [Vec<Assignment>; 2],
        fallback: Option<Fallback>,
        span: Span,
    ) -> Checked<()> {
        let (usage, text) = (self.use_of(entry), self.text(span));
        let waits = fallback.as_ref().is_none_or(|&(_, waits)| waits);
        self.found.entries.entry(entry.name.span).or_default().caller_polls |= fallback.is_some();
        if waits && usage.acceptor_polls {
            self.step(span, format!("start to wait for {text}"), Move::Own, Vec::new())?;
        }
        let (during, after) = (self.new_node(), self.new_node());
        let edge = |phase, effect: &[Assignment], target| {
            let kind = Move::Call(
                Offer { entry: number, phase, waits: waits || phase == Phase::End },
                callee.clone(),
            );
            let label =
                if phase == Phase::End { format!("return from {}", entry.name.text) } else { text.clone() };
            Edge { span, label, kind, guard: Expr::truth(true), effect: effect.to_vec(), target }
        };
        let whole = (usage.is_accepted_at_once || !usage.has_body).then(|| edge(Phase::Whole, &sent, after));
        let start = usage.has_body.then(|| edge(Phase::Start, &sent, during));
        self.fill(span, whole.into_iter().chain(start).chain(fallback.map(|(edge, _)| edge)).collect())?;
        self.here = during;
        self.fill(span, vec![edge(Phase::End, &received, after)])?;
        self.here = after;
        Ok(())
    }
}
