//! Values that are only printed or waited for. Nothing depends on them, but computing one can fail a check.

use super::library::is_output;
use super::scope::Entity;
use super::statements::Call;
use super::types::Type;
use super::{Builder, Checked};
use crate::expr::Expr;
use crate::program::{Concern, Move};
use crate::syntax::tree::{self, ExprKind, Infix, Suffix};
use tertium_source::Span;

impl<'a> Builder<'a> {
    /// Makes its checks, unless it has something that is not supported.
    pub(super) fn ignore(&mut self, written: &'a tree::Expr<'a>) -> Checked<()> {
        if self.premise.is(false) {
            return self.skip(written);
        }
        let (errors, earlier) = (self.errors.len(), std::mem::take(&mut self.checks));
        let was_ignoring = std::mem::replace(&mut self.is_ignoring, true);
        let outcome = self.operand(written, None);
        self.is_ignoring = was_ignoring;
        let mut checks = std::mem::replace(&mut self.checks, earlier);
        if outcome.is_err() && !self.is_exhausted() {
            self.errors.truncate(errors);
            return self.skip(written);
        }
        checks.retain(|check| check.concern != Concern::Overflow);
        checks.iter_mut().for_each(|check| check.concern = Concern::Output);
        self.checks.append(&mut checks);
        outcome.map(drop)
    }

    /// Makes no checks. Only a function could then make a difference, so that is looked at.
    pub(super) fn skip(&mut self, written: &'a tree::Expr<'a>) -> Checked<()> {
        let mut pending = vec![written];
        while let Some(part) = pending.pop() {
            self.spend(1, part.span)?;
            match part.kind {
                ExprKind::Path(name, _)
                    if matches!(self.meanings(name)[..], [Entity::Subprogram(_) | Entity::Package(_)]) =>
                {
                    self.given(&Expr::truth(false), |this| this.operand(part, None))?;
                }
                _ => pending.extend(part.parts()),
            }
        }
        Ok(())
    }

    /// Output or a `delay` is a step only if it has checks to make.
    pub(super) fn make_checks(&mut self, span: Span) -> Checked<()> {
        if self.checks.is_empty() {
            Ok(())
        } else {
            self.perform(span, self.text(span), Move::Own, Vec::new())
        }
    }

    /// Whether a call that names the program's own `Put` means the library's, since only that takes a string.
    pub(super) fn prints_text(&mut self, call: &Call<'a>) -> Checked<bool> {
        match call.callee {
            Entity::Subprogram(id)
                if is_output(call.name.text) && call.arguments.iter().any(|it| is_text(&it.value)) =>
            {
                let (own, scope) = self.subprograms[id];
                let formals = self.inside(scope, None, |this| this.formals(&own.parameters))?;
                Ok(formals.iter().all(|formal| matches!(formal.ty, Type::Scalar(_) | Type::Array(..))))
            }
            _ => Ok(false),
        }
    }
}

fn is_text(written: &tree::Expr) -> bool {
    let is_image =
        |it: &Suffix| matches!(it, Suffix::Attribute(name) if matches!(&*name.key(), "image" | "img"));
    match &written.kind {
        ExprKind::Literal => true,
        ExprKind::Chain(_, links) => links.iter().any(|(infix, _)| *infix == Infix::Concatenate),
        ExprKind::Path(_, suffixes) => suffixes.iter().any(is_image),
        _ => false,
    }
}
