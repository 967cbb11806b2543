//! The values of expressions.

use super::library::CHARACTER;
use super::scope::Entity;
use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked};
use crate::expr::{Expr, Op};
use crate::limits;
use crate::program::Sort;
use crate::range::Range;
use crate::syntax::tree::{self, ExprKind};
use tertium_source::Span;

impl<'a> Builder<'a> {
    /// `wanted` tells which enumeration a literal is of, and gives an aggregate its bounds.
    pub(super) fn operand(&mut self, written: &'a tree::Expr<'a>, wanted: Option<&Type>) -> Checked<Operand> {
        let mut operand = self.nested(written.span, |this| this.evaluate(written, wanted))?;
        // A literal or a named number is of the modular type that its place asks for.
        if let (Type::Scalar(own @ Scalar { sort: Sort::Integer, .. }), Some(wanted)) =
            (&mut operand.ty, wanted)
        {
            own.modulus = own.modulus.or(wanted.modulus());
        }
        self.bounded(operand, written.span)
    }

    fn evaluate(&mut self, written: &'a tree::Expr<'a>, wanted: Option<&Type>) -> Checked<Operand> {
        let span = written.span;
        match &written.kind {
            ExprKind::Number(number) => Ok(Operand::scalar(Scalar::INTEGER, Expr::number(*number))),
            ExprKind::Character(text) => Ok(self.character(text, wanted)),
            ExprKind::Literal => Ok(Operand::opaque()),
            ExprKind::Path(name, suffixes) => {
                self.path(*name, suffixes).and_then(|it| self.value_of(it, wanted, span))
            }
            ExprKind::Prefix(prefix, operand) => self.prefixed(*prefix, operand, wanted, span),
            ExprKind::Chain(first, links) => self.chain(first, links, wanted),
            ExprKind::Within { value, choices, is_negated } => {
                let (ty, value) = self.any_scalar(value)?;
                let is_within = self.is_among(&value, ty, choices)?;
                Ok(Operand::scalar(Scalar::BOOLEAN, if *is_negated { is_within.not() } else { is_within }))
            }
            ExprKind::Aggregate(associations) => self.aggregate(associations, wanted, span),
            ExprKind::If(parts) => self.conditional(parts, wanted, span),
            ExprKind::Case(value, arms) => self.case_value(value, arms, wanted, span),
            ExprKind::Range(_) | ExprKind::Constrained(..) => self.refuse(
                span,
                "a range is no value, and slices are not supported",
                "use a loop over the elements",
            ),
            ExprKind::Others => self.refuse(span, "`others` is no value", "add `=>` and one"),
        }
    }

    /// Nothing that walks an expression then needs much stack or time.
    pub(super) fn bounded(&mut self, operand: Operand, span: Span) -> Checked<Operand> {
        let sample = &operand.cells
            [..if operand.is_variable { operand.cells.len().min(1) } else { operand.cells.len() }];
        if sample.iter().any(|cell| cell.depth > limits::DEPTH) {
            return self.too_many(span, limits::DEPTH, "operators inside each other");
        }
        if sample.iter().any(|cell| cell.size > limits::EXPRESSION_SIZE) {
            return self.too_many(span, limits::EXPRESSION_SIZE, "parts in one expression");
        }
        if sample.iter().any(|cell| cell.range.low > 1 << 64 || cell.range.high < -(1 << 64)) {
            return self.refuse(span, "this number has more than 64 bits", "use a smaller one");
        }
        self.spend(sample.len(), span).map(|()| operand)
    }

    fn character(&self, text: &str, wanted: Option<&Type>) -> Operand {
        if let Some(&Type::Scalar(ty @ Scalar { sort: Sort::Enumeration(id), .. })) = wanted
            && let Some(position) = self.program.enumerations[id].iter().position(|literal| literal == text)
        {
            return Operand::scalar(ty, Expr::number(position as i128));
        }
        Operand::scalar(CHARACTER, Expr::number(text.chars().nth(1).map_or(0, u32::from).into()))
    }

    fn value_of(&mut self, entity: Entity, wanted: Option<&Type>, span: Span) -> Checked<Operand> {
        match entity {
            Entity::Object(operand) if operand.is_variable && !self.has_started => {
                let initial = |cell: &Expr| match cell.op {
                    Op::Var(var) if let Some(value) = self.program.variables[var].initial.single() => {
                        Expr::number(value)
                    }
                    _ => cell.clone(),
                };
                Ok(Operand::new(operand.ty, operand.cells.iter().map(initial)))
            }
            // Each mention of a shared variable is a read of its own.
            Entity::Object(operand)
                if operand.is_variable
                    && let [cell] = &operand.cells[..]
                    && let Op::Var(var) = cell.op =>
            {
                Ok(Operand { cells: [self.program.var(var)].into(), ..operand })
            }
            Entity::Object(operand) => Ok(operand),
            Entity::Library => Ok(Operand::opaque()),
            Entity::Subprogram(id) => self.function_value(id, &[], span),
            Entity::Literals(mut all) => {
                if all.len() > 1 {
                    all.retain(|(ty, _)| wanted.is_some_and(|wanted| wanted.takes(&Type::Scalar(*ty))));
                }
                let Some(&(ty, position)) = all.first() else {
                    let text = self.text(span);
                    let message = format!("several enumerations have a `{text}`");
                    return self.refuse(span, message, format!("say which, as in `Its_Type'({text})`"));
                };
                Ok(Operand::scalar(ty, Expr::number(position)))
            }
            _ => self.refuse(
                span,
                format!("`{}` is no value", self.text(span)),
                "use a variable or a constant",
            ),
        }
    }

    /// Of this type, but perhaps outside its range.
    pub(super) fn typed(&mut self, written: &'a tree::Expr<'a>, ty: &Type) -> Checked<Operand> {
        if let Type::Opaque = ty {
            return self.ignore(written).map(|()| Operand::opaque());
        }
        let operand = self.operand(written, Some(ty))?;
        self.conform(operand, ty, written.span)
    }

    pub(super) fn conform(&mut self, operand: Operand, ty: &Type, span: Span) -> Checked<Operand> {
        match (&operand.ty, ty.leaf()) {
            _ if ty.takes(&operand.ty) => Ok(operand),
            (Type::Opaque, Type::Scalar(leaf)) if ty.size() > 0 => Ok(Operand::new(
                ty.clone(),
                vec![Expr::leaf(Op::Unknown(span), self.base_range(*leaf)); ty.size()],
            )),
            (Type::Scalar(Scalar { modulus: Some(_), .. }), Type::Scalar(Scalar::BOOLEAN)) => self.refuse(
                span,
                format!("`{}` is no boolean, and operators on bits are not supported", self.text(span)),
                "use arithmetic or a comparison",
            ),
            _ => self.mistyped(span, &operand.ty, &ty.describe()),
        }
    }

    /// Every value that something of this subtype can be compared with.
    fn base_range(&self, ty: Scalar) -> Range {
        match ty.sort {
            Sort::Boolean => Range::BOOLEAN,
            Sort::Integer => ty.range.hull(Range::INTEGER),
            Sort::Enumeration(id) => Range { low: 0, high: self.program.enumerations[id].len() as i128 - 1 },
        }
    }

    pub(super) fn mistyped<T>(&mut self, span: Span, found: &Type, wanted: &str) -> Checked<T> {
        let (text, found) = (self.text(span), found.describe());
        let message = match found == wanted {
            true => format!("`{text}` is {found}, but of another type than is needed here"),
            false => format!("`{text}` is {found}, but {wanted} is needed here"),
        };
        self.refuse(span, message, "compare its type with the declaration")
    }

    pub(super) fn scalar(&mut self, written: &'a tree::Expr<'a>, ty: Scalar) -> Checked<Expr> {
        Ok(self.typed(written, &Type::Scalar(ty))?.cells[0].clone())
    }

    pub(super) fn condition(&mut self, written: &'a tree::Expr<'a>) -> Checked<Expr> {
        self.scalar(written, Scalar::BOOLEAN)
    }

    pub(super) fn any_scalar(&mut self, written: &'a tree::Expr<'a>) -> Checked<(Scalar, Expr)> {
        self.operand(written, None).and_then(|operand| self.as_scalar(operand, written.span))
    }

    pub(super) fn as_scalar(&mut self, operand: Operand, span: Span) -> Checked<(Scalar, Expr)> {
        match operand.ty {
            Type::Scalar(ty) => Ok((ty, operand.cells[0].clone())),
            Type::Opaque => Ok((Scalar::INTEGER, Expr::leaf(Op::Unknown(span), Range::INTEGER))),
            other => self.mistyped(span, &other, "an integer or a value of an enumeration"),
        }
    }

    pub(super) fn fixed(&mut self, written: &'a tree::Expr<'a>, ty: Scalar) -> Checked<i128> {
        self.scalar(written, ty).and_then(|value| self.as_fixed(&value, written.span))
    }

    pub(super) fn as_fixed(&mut self, value: &Expr, span: Span) -> Checked<i128> {
        if let Some(value) = value.constant() {
            return Ok(value);
        }
        let message = format!("`{}` must be known before the program runs", self.text(span));
        self.refuse(span, message, "build it from literals and constants")
    }

    /// Two of one type, which a literal or an aggregate takes from the other.
    pub(super) fn alike(&mut self, a: &'a tree::Expr<'a>, b: &'a tree::Expr<'a>) -> Checked<[Operand; 2]> {
        let is_literal = |name| matches!(self.meanings(name)[..], [Entity::Literals(_), ..]);
        let leans = |it: &tree::Expr<'a>| {
            matches!(it.kind, ExprKind::Character(_) | ExprKind::Aggregate(_))
                || it.as_name().is_some_and(is_literal)
        };
        let is_swapped = leans(a) && (!leans(b) || self.is_overloaded(a));
        let (first, second) = if is_swapped { (b, a) } else { (a, b) };
        let (written, mut first) = (first, self.operand(first, None)?);
        let second = self.typed(second, &first.ty)?;
        if first.is_constant() && first.ty.modulus().is_none() && second.ty.modulus().is_some() {
            first = self.operand(written, Some(&second.ty))?;
        }
        Ok(if is_swapped { [second, first] } else { [first, second] })
    }

    fn is_overloaded(&self, literal: &tree::Expr) -> bool {
        literal.as_name().is_some_and(
            |name| !matches!(&self.meanings(name)[..], [Entity::Literals(all)] if all.len() == 1),
        )
    }

    /// For choices such as `1 | 3 .. 5 | Some_Subtype`. `others` takes every value.
    pub(super) fn is_among(
        &mut self,
        value: &Expr,
        ty: Scalar,
        choices: &'a [tree::Expr<'a>],
    ) -> Checked<Expr> {
        let test = |choice: &'a tree::Expr<'a>| {
            let ends = match &choice.kind {
                ExprKind::Others => return Ok(Expr::truth(true)),
                ExprKind::Range(_) | ExprKind::Constrained(..) => self.bounds(choice, Some(ty))?.1,
                ExprKind::Path(name, suffixes) => match self.path(*name, suffixes)? {
                    Entity::Type(Type::Scalar(Scalar { range, .. })) => {
                        [range.low, range.high].map(Expr::number)
                    }
                    entity => {
                        let other = self.value_of(entity, Some(&Type::Scalar(ty)), choice.span)?;
                        return Ok(value.with(
                            Op::Equal,
                            &self.conform(other, &Type::Scalar(ty), choice.span)?.cells[0],
                        ));
                    }
                },
                _ => return Ok(value.with(Op::Equal, &self.scalar(choice, ty)?)),
            };
            Ok(value.is_between(&ends[0], &ends[1]))
        };
        Ok(Expr::junction(Op::Max, choices.iter().map(test).collect::<Checked<Vec<_>>>()?))
    }
}
