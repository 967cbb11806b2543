//! The checks that Ada makes while it runs.

use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked};
use crate::expr::{Expr, Op};
use crate::program::{Check, Concern, Sort};
use crate::range::Range;
use crate::syntax::tree;
use tertium_source::Span;

impl<'a> Builder<'a> {
    /// The check, unless it cannot fail.
    pub(super) fn check(
        &mut self,
        fails: &Expr,
        span: Span,
        message: String,
        hint: &'static str,
    ) -> Option<&mut Check> {
        let fails = Some(self.premise.and(fails)).filter(|fails| !fails.is(false))?;
        let message = [message, String::new()];
        Some(self.checks.push_mut(Check {
            fails,
            span,
            message,
            value: None,
            hint,
            concern: Concern::Program,
        }))
    }

    /// The message starts with `subject`, and goes on with the value.
    pub(super) fn check_range(&mut self, value: &Expr, ty: Scalar, span: Span, subject: &str) {
        if ty.range.encloses(value.range) || matches!(value.op, Op::Unknown(_)) {
            return;
        }
        let (Range { low, high }, spelt) = (ty.range, self.spell_range(ty));
        let sides = [
            (low, value.with(Op::Less, &Expr::number(low))),
            (high, Expr::number(high).with(Op::Less, value)),
        ];
        for (end, fails) in sides {
            let hint = "Ada raises `Constraint_Error` here: test the value first, or widen the range";
            if let Some(check) = self.check(&fails, span, format!("{subject} "), hint) {
                check.message[1] = format!(", which is not in `{spelt}`");
                check.value = Some((value.clone(), ty.sort));
                check.concern = if Range::is_far(end) { Concern::Overflow } else { Concern::Program };
            }
        }
    }

    pub(super) fn check_covered(&mut self, is_missed: &Expr, value: (Expr, Sort), span: Span) {
        let message = "no alternative of this `case` is for ".into();
        if let Some(check) = self.check(is_missed, span, message, "add one, or end with `when others`") {
            check.value = Some(value);
        }
    }

    /// A value that is given to something of this type, which the message calls `target`.
    pub(super) fn assignable(
        &mut self,
        written: &'a tree::Expr<'a>,
        ty: &Type,
        target: Span,
    ) -> Checked<Operand> {
        let operand = self.typed(written, ty)?;
        self.check_fits(&operand, ty, written.span, target);
        Ok(operand)
    }

    pub(super) fn check_fits(&mut self, operand: &Operand, ty: &Type, span: Span, target: Span) {
        if let &Type::Scalar(leaf) = ty.leaf() {
            let subject = format!("`{}` can be given", self.text(target));
            operand.cells.iter().for_each(|cell| self.check_range(cell, leaf, span, &subject));
        }
    }

    /// Where there is no step to make the checks so far, one that can fail is an error.
    pub(super) fn refuse_checks(&mut self) -> Checked<()> {
        let mut checks = std::mem::take(&mut self.checks).into_iter();
        let Some(Check { span, message: [before, after], value, hint, .. }) =
            checks.find(|check| check.concern == Concern::Program || check.fails.is(true))
        else {
            return Ok(());
        };
        let shown = value.map_or(String::new(), |(value, sort)| match value.constant() {
            Some(value) => format!("`{}`", self.program.spell(value, sort)),
            None => "a value".into(),
        });
        self.refuse(span, before + &shown + &after, hint)
    }
}
