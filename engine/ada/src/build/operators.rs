//! Ada's operators.

use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked};
use crate::expr::{Expr, Op};
use crate::program::Sort;
use crate::range::Range;
use crate::syntax::tree::{self, Infix, Precedence, Prefix};
use tertium_source::Span;

type Link<'a> = (Infix, tree::Expr<'a>);

impl<'a> Builder<'a> {
    pub(super) fn prefixed(
        &mut self,
        prefix: Prefix,
        written: &'a tree::Expr<'a>,
        wanted: Option<&Type>,
        span: Span,
    ) -> Checked<Operand> {
        if prefix == Prefix::Not {
            return Ok(Operand::scalar(Scalar::BOOLEAN, self.condition(written)?.not()));
        }
        let operand = self.operand(written, wanted)?;
        let Some((ty, value)) = self.number(operand, written.span)? else { return Ok(Operand::opaque()) };
        let negated = Expr::number(0).with(Op::Subtract, &value);
        let result = match prefix {
            Prefix::Minus => negated,
            Prefix::Abs if ty.modulus.is_none() => {
                value.with(Op::Max, &negated).with(Op::Max, &Expr::number(0))
            }
            _ => value,
        };
        Ok(self.fitted(result, ty, span))
    }

    /// None for a real number or a time.
    fn number(&mut self, operand: Operand, span: Span) -> Checked<Option<(Scalar, Expr)>> {
        match operand.ty {
            Type::Scalar(ty) if ty.sort == Sort::Integer => Ok(Some((ty, operand.cells[0].clone()))),
            Type::Opaque => Ok(None),
            other => self.mistyped(span, &other, "an integer"),
        }
    }

    /// The result of arithmetic, which wraps round or else can overflow.
    pub(super) fn fitted(&mut self, result: Expr, ty: Scalar, span: Span) -> Operand {
        if let Some(modulus) = ty.modulus {
            return Operand::scalar(ty, result.with(Op::Mod, &Expr::number(modulus)));
        }
        let range = if Range::INTEGER.encloses(ty.range) { Range::INTEGER } else { Range::LONG };
        let ty = Scalar { range, ..ty };
        if result.constant().is_none() {
            self.check_range(&result, ty, span, &format!("`{}` can be", self.text(span)));
        }
        Operand::scalar(ty, result)
    }

    pub(super) fn chain(
        &mut self,
        first: &'a tree::Expr<'a>,
        links: &'a [Link<'a>],
        wanted: Option<&Type>,
    ) -> Checked<Operand> {
        let (infix, second) = &links[0];
        let value = match infix.precedence() {
            Precedence::Logical => self.logical(first, links)?,
            Precedence::Relational => self.comparison(first, *infix, second)?,
            _ => {
                let mut result = self.operand(first, wanted)?;
                for (infix, operand) in links {
                    let span = first.span.to(operand.span);
                    result = self.arithmetic(result, *infix, operand, span)?;
                    result = self.bounded(result, span)?;
                }
                return Ok(result);
            }
        };
        Ok(Operand::scalar(Scalar::BOOLEAN, value))
    }

    fn logical(&mut self, first: &'a tree::Expr<'a>, links: &'a [Link<'a>]) -> Checked<Expr> {
        let mut result = self.condition(first)?;
        for (infix, written) in links {
            let is_needed = match infix {
                Infix::AndThen => result.clone(),
                Infix::OrElse => result.not(),
                _ => Expr::truth(true),
            };
            let operand = self.given(&is_needed, |this| this.condition(written))?;
            result = match infix {
                Infix::And | Infix::AndThen => result.and(&operand),
                Infix::Or | Infix::OrElse => result.or(&operand),
                _ => result.with(Op::Equal, &operand).not(),
            };
            self.bounded(Operand::scalar(Scalar::BOOLEAN, result.clone()), written.span)?;
        }
        Ok(result)
    }

    fn comparison(
        &mut self,
        left: &'a tree::Expr<'a>,
        infix: Infix,
        right: &'a tree::Expr<'a>,
    ) -> Checked<Expr> {
        let [a, b] = self.alike(left, right)?;
        if let Type::Opaque = a.ty.leaf() {
            return Ok(Expr::leaf(Op::Unknown(left.span.to(right.span)), Range::BOOLEAN));
        }
        if let Infix::Equal | Infix::NotEqual = infix {
            let same =
                Expr::junction(Op::Min, a.cells.iter().zip(&*b.cells).map(|(a, b)| a.with(Op::Equal, b)));
            return Ok(if infix == Infix::Equal { same } else { same.not() });
        }
        let (a, b) = (self.as_scalar(a, left.span)?.1, self.as_scalar(b, right.span)?.1);
        Ok(match infix {
            Infix::Less => a.with(Op::Less, &b),
            Infix::Greater => b.with(Op::Less, &a),
            Infix::AtMost => b.with(Op::Less, &a).not(),
            _ => a.with(Op::Less, &b).not(),
        })
    }

    fn arithmetic(
        &mut self,
        left: Operand,
        infix: Infix,
        right: &'a tree::Expr<'a>,
        span: Span,
    ) -> Checked<Operand> {
        if infix == Infix::Concatenate || matches!(left.ty, Type::Opaque) {
            return self.ignore(right).map(|()| Operand::opaque());
        }
        let operand = self.operand(right, Some(&left.ty).filter(|_| infix != Infix::Power))?;
        let (Some((a_ty, a)), Some((b_ty, b))) =
            (self.number(left, span)?, self.number(operand, right.span)?)
        else {
            return Ok(Operand::opaque());
        };
        // A literal takes the type of the other operand.
        let ty = if a_ty == Scalar::INTEGER && infix != Infix::Power { b_ty } else { a_ty };
        let op = match infix {
            Infix::Add => Op::Add,
            Infix::Subtract => Op::Subtract,
            Infix::Multiply => Op::Multiply,
            Infix::Divide => Op::Divide,
            Infix::Mod => Op::Mod,
            Infix::Rem => Op::Rem,
            _ => return self.power(&a, &b, right.span).map(|power| self.fitted(power, ty, span)),
        };
        if matches!(op, Op::Divide | Op::Mod | Op::Rem) {
            let is_zero = b.with(Op::Equal, &Expr::number(0));
            self.check(&is_zero, span, "this can divide by zero".into(), "test the divisor first");
        }
        Ok(self.fitted(a.with(op, &b), ty, span))
    }

    fn power(&mut self, base: &Expr, exponent: &Expr, span: Span) -> Checked<Expr> {
        match self.as_fixed(exponent, span)? {
            count @ 0..=64 => Ok((0..count).fold(Expr::number(1), |power, _| power.with(Op::Multiply, base))),
            _ => self.refuse(span, "an exponent must be in `0 .. 64`", "use a smaller one"),
        }
    }
}
