//! `if` and `case` as values.

use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked};
use crate::expr::Expr;
use crate::syntax::tree::{self, Association};
use tertium_source::Span;

/// The arms of a conditional value so far.
struct Choice {
    arms: Vec<(Expr, Operand)>,
    /// Where none of them is taken.
    is_open: Expr,
    ty: Option<Type>,
}

impl Choice {
    fn new(wanted: Option<&Type>) -> Choice {
        Choice { arms: Vec::new(), is_open: Expr::truth(true), ty: wanted.cloned() }
    }
}

impl<'a> Builder<'a> {
    /// Works where a condition holds, so that checks are made only there.
    pub(super) fn given<T>(&mut self, condition: &Expr, work: impl FnOnce(&mut Self) -> T) -> T {
        let inner = self.premise.and(condition);
        let outer = std::mem::replace(&mut self.premise, inner);
        let outcome = work(self);
        self.premise = outer;
        outcome
    }

    pub(super) fn conditional(
        &mut self,
        parts: &'a [tree::Expr<'a>],
        wanted: Option<&Type>,
        span: Span,
    ) -> Checked<Operand> {
        let (mut choice, (arms, otherwise)) = (Choice::new(wanted), parts.as_chunks());
        for [condition, value] in arms {
            let condition = self.given(&choice.is_open.clone(), |this| this.condition(condition))?;
            self.add_arm(&mut choice, &condition, value)?;
        }
        match otherwise.first() {
            Some(value) => self.add_arm(&mut choice, &Expr::truth(true), value)?,
            None => {
                choice.arms.push((Expr::truth(true), Operand::scalar(Scalar::BOOLEAN, Expr::truth(true))))
            }
        }
        self.chosen(choice.arms, span)
    }

    pub(super) fn case_value(
        &mut self,
        value: &'a tree::Expr<'a>,
        arms: &'a [Association<'a>],
        wanted: Option<&Type>,
        span: Span,
    ) -> Checked<Operand> {
        let (mut choice, (ty, value)) = (Choice::new(wanted), self.any_scalar(value)?);
        for arm in arms {
            let condition = self.is_among(&value, ty, &arm.choices)?;
            self.add_arm(&mut choice, &condition, &arm.value)?;
        }
        self.check_covered(&choice.is_open, (value, ty.sort), span);
        self.chosen(choice.arms, span)
    }

    fn add_arm(&mut self, choice: &mut Choice, condition: &Expr, value: &'a tree::Expr<'a>) -> Checked<()> {
        let operand =
            self.given(&choice.is_open.and(condition), |this| this.operand(value, choice.ty.as_ref()))?;
        let is_open = Operand::scalar(Scalar::BOOLEAN, choice.is_open.and(&condition.not()));
        choice.is_open = self.bounded(is_open, value.span)?.cells[0].clone();
        choice.ty.get_or_insert_with(|| operand.ty.clone());
        choice.arms.push((condition.clone(), operand));
        Ok(())
    }

    /// The value of the first arm whose condition holds, or else of the last. There is at least one.
    pub(super) fn chosen(&mut self, mut arms: Vec<(Expr, Operand)>, span: Span) -> Checked<Operand> {
        let (_, mut result) = arms.pop().expect("there is an arm");
        for (condition, operand) in arms.into_iter().rev() {
            let operand = self.conform(operand, &result.ty, span)?;
            let ty = if operand.ty.modulus().is_some() { &operand.ty } else { &result.ty };
            let cells = operand.cells.iter().zip(&*result.cells).map(|(a, b)| condition.then_else(a, b));
            result = self.bounded(Operand::new(ty.clone(), cells), span)?;
        }
        Ok(Operand { is_variable: false, ..result })
    }
}
