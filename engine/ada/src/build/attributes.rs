//! Attributes such as `'First` and `'Succ`.

use super::scope::Entity;
use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked};
use crate::expr::{Expr, Op};
use crate::program::Sort;
use crate::range::Range;
use crate::syntax::tree::{Association, Name};
use tertium_source::Span;

impl<'a> Builder<'a> {
    pub(super) fn attribute(
        &mut self,
        of: Entity,
        name: Name<'a>,
        arguments: &'a [Association<'a>],
        span: Span,
    ) -> Checked<Entity> {
        let key = name.key();
        let mut ty = match of {
            Entity::Subprogram(id) => self.function_value(id, &[], span).map(|_| Type::Opaque)?,
            Entity::Type(ty) | Entity::Object(Operand { ty, .. }) if key != "image" && key != "img" => ty,
            _ => Type::Opaque,
        };
        if let (Type::Array(..), [dimension]) = (&ty, arguments) {
            for _ in 1..self.fixed(&dimension.value, Scalar::INTEGER)?.min(64) {
                ty = if let Type::Array(_, element) = ty { (*element).clone() } else { ty };
            }
        }
        let fixed = |ty, value| Ok(Entity::Object(Operand::scalar(ty, Expr::number(value))));
        match (ty, key.as_str()) {
            (Type::Opaque, _) => {
                arguments.iter().try_for_each(|it| self.ignore(&it.value)).map(|()| Entity::Library)
            }
            (Type::Array(ty, _) | Type::Scalar(ty), "first") => fixed(ty, ty.range.low),
            (Type::Array(ty, _) | Type::Scalar(ty), "last") => fixed(ty, ty.range.high),
            (Type::Array(ty, _) | Type::Scalar(ty), "range") => Ok(Entity::Type(Type::Scalar(ty))),
            (Type::Array(ty, _), "length") => fixed(Scalar::INTEGER, ty.range.length() as i128),
            (Type::Scalar(Scalar { modulus: Some(modulus), .. }), "modulus") => {
                fixed(Scalar::INTEGER, modulus)
            }
            (Type::Scalar(ty), _) => self.function_of(ty, name, arguments, span).map(Entity::Object),
            _ => self.unknown_attribute(name),
        }
    }

    fn function_of(
        &mut self,
        ty: Scalar,
        name: Name,
        arguments: &'a [Association<'a>],
        span: Span,
    ) -> Checked<Operand> {
        let key = name.key();
        let (op, value, other) = match (key.as_str(), arguments) {
            ("pos", [a]) => return Ok(Operand::scalar(Scalar::INTEGER, self.scalar(&a.value, ty)?)),
            ("val", [a]) => (Op::Add, self.scalar(&a.value, Scalar::INTEGER)?, Expr::number(0)),
            ("succ", [a]) => (Op::Add, self.scalar(&a.value, ty)?, Expr::number(1)),
            ("pred", [a]) => (Op::Subtract, self.scalar(&a.value, ty)?, Expr::number(1)),
            ("min", [a, b]) => (Op::Min, self.scalar(&a.value, ty)?, self.scalar(&b.value, ty)?),
            ("max", [a, b]) => (Op::Max, self.scalar(&a.value, ty)?, self.scalar(&b.value, ty)?),
            _ => return self.unknown_attribute(name),
        };
        let result = if key == "val" { value } else { value.with(op, &other) };
        // They go by the whole type, and not by the subtype that names them.
        let high = match (ty.sort, ty.modulus) {
            (Sort::Integer, Some(modulus)) if key == "val" => modulus - 1,
            (Sort::Integer, _) => return Ok(self.fitted(result, ty, span)),
            (Sort::Boolean, _) => 1,
            (Sort::Enumeration(id), _) => self.program.enumerations[id].len() as i128 - 1,
        };
        let range = Range { low: 0, high };
        self.check_range(
            &result,
            Scalar::new(Sort::Integer, range),
            span,
            "the position of this value can be",
        );
        let clamped = result.with(Op::Max, &Expr::number(0)).with(Op::Min, &Expr::number(high));
        Ok(Operand::scalar(
            Scalar { range, ..ty },
            if range.encloses(result.range) { result } else { clamped },
        ))
    }

    fn unknown_attribute<T>(&mut self, name: Name) -> Checked<T> {
        let hint = "types and arrays have `First`, `Last`, `Range`, `Length`, `Succ`, `Pred`, `Pos`, `Val`, `Min` and `Max`";
        self.refuse(name.span, format!("`'{}` is not supported here", name.text), hint)
    }
}
