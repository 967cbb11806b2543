//! Types, and values with their types.

use super::scope::Entity;
use super::{Builder, Checked};
use crate::expr::Expr;
use crate::limits;
use crate::program::Sort;
use crate::range::Range;
use crate::syntax::tree::{self, Definition, ExprKind, Name};
use std::rc::Rc;
use tertium_source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scalar {
    pub sort: Sort,
    pub range: Range,
    pub modulus: Option<i128>,
}

impl Scalar {
    pub const BOOLEAN: Scalar = Scalar::new(Sort::Boolean, Range::BOOLEAN);
    pub const INTEGER: Scalar = Scalar::new(Sort::Integer, Range::INTEGER);

    pub const fn new(sort: Sort, range: Range) -> Scalar {
        Scalar { sort, range, modulus: None }
    }
}

#[derive(Clone)]
pub enum Type {
    Scalar(Scalar),
    /// Its index and its element. An array with several indices is an array of arrays.
    Array(Scalar, Rc<Type>),
    /// An array whose bounds each object gives.
    Unconstrained(Vec<Scalar>, Rc<Type>),
    /// Which, and the values of its discriminants if they are given.
    Task(usize, Rc<[i128]>),
    /// A real number, a string or a time. It has no scalars, so nothing can depend on it.
    Opaque,
}

impl Type {
    /// How many scalars or tasks it has.
    pub fn size(&self) -> usize {
        match self {
            Type::Scalar(_) | Type::Task(..) => 1,
            Type::Array(index, element) => index.range.length().saturating_mul(element.size()),
            Type::Unconstrained(..) | Type::Opaque => 0,
        }
    }

    /// What is left under all its indices.
    pub fn leaf(&self) -> &Type {
        match self {
            Type::Array(_, element) | Type::Unconstrained(_, element) => element.leaf(),
            _ => self,
        }
    }

    pub fn modulus(&self) -> Option<i128> {
        if let Type::Scalar(scalar) = self { scalar.modulus } else { None }
    }

    fn dimensions(&self) -> usize {
        match self {
            Type::Array(_, element) => 1 + element.dimensions(),
            Type::Unconstrained(indices, element) => indices.len() + element.dimensions(),
            _ => 0,
        }
    }

    /// Whether it takes a value of the other type, whatever their ranges are.
    pub fn takes(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::Scalar(a), Type::Scalar(b)) => a.sort == b.sort,
            (Type::Array(a, of_a), Type::Array(b, of_b)) => {
                a.range.length() == b.range.length() && of_a.takes(of_b)
            }
            (Type::Unconstrained(..), _) => {
                self.dimensions() == other.dimensions() && self.leaf().takes(other.leaf())
            }
            (Type::Task(a, _), Type::Task(b, _)) => a == b,
            _ => matches!(self, Type::Opaque),
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Type::Scalar(Scalar { sort: Sort::Boolean, .. }) => "a boolean".into(),
            Type::Scalar(Scalar { sort: Sort::Integer, .. }) => "an integer".into(),
            Type::Scalar(_) => "a value of an enumeration".into(),
            Type::Array(index, _) => format!("an array of {} elements", index.range.length()),
            Type::Unconstrained(..) => "an array".into(),
            Type::Task(..) => "a task".into(),
            Type::Opaque => "a string, a real number or a time".into(),
        }
    }
}

#[derive(Clone)]
pub struct Operand {
    pub ty: Type,
    /// Its scalars, or the numbers of its tasks, row by row.
    pub cells: Rc<[Expr]>,
    /// Whether it can be assigned.
    pub is_variable: bool,
}

impl Operand {
    pub fn new(ty: Type, cells: impl IntoIterator<Item = Expr>) -> Operand {
        Operand { ty, cells: cells.into_iter().collect(), is_variable: false }
    }

    pub fn scalar(ty: Scalar, value: Expr) -> Operand {
        Operand::new(Type::Scalar(ty), [value])
    }

    pub fn opaque() -> Operand {
        Operand::new(Type::Opaque, [])
    }

    pub fn is_constant(&self) -> bool {
        self.cells.iter().all(|cell| cell.constant().is_some())
    }
}

impl<'a> Builder<'a> {
    pub(super) fn definition(&mut self, definition: &'a Definition<'a>) -> Checked<Type> {
        Ok(match definition {
            Definition::Subtype(subtype) => self.subtype(subtype)?,
            Definition::Real => Type::Opaque,
            Definition::Enumeration(literals) => self.enumeration(literals),
            Definition::Modular(modulus) => {
                let modulus = self.fixed(modulus, Scalar::INTEGER)?.max(1);
                let range = Range { low: 0, high: modulus - 1 };
                Type::Scalar(Scalar { sort: Sort::Integer, range, modulus: Some(modulus) })
            }
            Definition::Array(indices, element) => {
                let bounds = indices.iter().map(|index| self.discrete(index)).collect::<Checked<Vec<_>>>()?;
                let (span, element) = (indices[0].span.to(element.span), self.subtype(element)?);
                let most = tertium_syntax::limits::ARRAY_DIMENSIONS;
                match indices[0].kind {
                    _ if bounds.len() + element.dimensions() > most => {
                        self.too_many(span, most, "indices in an array")?
                    }
                    ExprKind::Constrained(_, None) => Type::Unconstrained(bounds, element.into()),
                    _ => self.array_type(&bounds, element, span)?,
                }
            }
        })
    }

    fn enumeration(&mut self, literals: &[Name<'a>]) -> Type {
        let range = Range { low: 0, high: literals.len() as i128 - 1 };
        let scalar = Scalar::new(Sort::Enumeration(self.program.enumerations.len()), range);
        self.program.enumerations.push(literals.iter().map(|literal| literal.text.into()).collect());
        for (&literal, position) in literals.iter().zip(0..).filter(|(it, _)| !it.text.starts_with('\'')) {
            self.declare(literal, Ok(Entity::Literals(vec![(scalar, position)])));
        }
        Type::Scalar(scalar)
    }

    pub(super) fn array_type(&mut self, indices: &[Scalar], element: Type, span: Span) -> Checked<Type> {
        let lengths = indices.iter().map(|index| index.range.length());
        match lengths.fold(element.size().max(1), usize::saturating_mul) {
            0 => self.refuse(span, "this array has no elements", "in a range, the lower end comes first"),
            size if size > limits::ELEMENTS => self.too_many(span, limits::ELEMENTS, "elements in an array"),
            _ => Ok(indices.iter().rfold(element, |element, &index| Type::Array(index, element.into()))),
        }
    }

    pub(super) fn subtype(&mut self, written: &'a tree::Expr<'a>) -> Checked<Type> {
        match &written.kind {
            ExprKind::Path(name, suffixes) => match self.path(*name, suffixes)? {
                Entity::Type(ty) => return Ok(ty),
                Entity::Library => return Ok(Type::Opaque),
                _ => {}
            },
            ExprKind::Constrained(base, range) => {
                return match (self.subtype(base)?, range) {
                    (Type::Scalar(base), Some(range)) => {
                        let range = self.fixed_range(range, Some(base))?.range;
                        if !base.range.encloses(range) {
                            let hint = format!("its values are `{}`", self.spell_range(base));
                            return self.refuse(written.span, "this range is wider than its type", hint);
                        }
                        Ok(Type::Scalar(Scalar { range, ..base }))
                    }
                    (other, _) => Ok(other),
                };
            }
            ExprKind::Range(_) => return self.fixed_range(written, None).map(Type::Scalar),
            _ => {}
        }
        self.refuse(
            written.span,
            format!("`{}` is no type or range", self.text(written.span)),
            "write one, such as `1 .. 3`",
        )
    }

    pub(super) fn discrete(&mut self, written: &'a tree::Expr<'a>) -> Checked<Scalar> {
        match self.subtype(written)? {
            Type::Scalar(scalar) => Ok(scalar),
            other => self.mistyped(written.span, &other, "integers or an enumeration"),
        }
    }

    /// The type and the ends of a range, which may depend on variables.
    pub(super) fn bounds(
        &mut self,
        written: &'a tree::Expr<'a>,
        of: Option<Scalar>,
    ) -> Checked<(Scalar, [Expr; 2])> {
        match &written.kind {
            ExprKind::Range(ends) => match of {
                Some(ty) => Ok((ty, [self.scalar(&ends[0], ty)?, self.scalar(&ends[1], ty)?])),
                None => {
                    let [low, high] = self.alike(&ends[0], &ends[1])?;
                    let (ty, low) = self.as_scalar(low, ends[0].span)?;
                    Ok((ty, [low, self.as_scalar(high, ends[1].span)?.1]))
                }
            },
            ExprKind::Constrained(base, Some(range)) => {
                self.discrete(base).and_then(|base| self.bounds(range, Some(base)))
            }
            _ => self.discrete(written).map(|ty| (ty, [ty.range.low, ty.range.high].map(Expr::number))),
        }
    }

    fn fixed_range(&mut self, written: &'a tree::Expr<'a>, of: Option<Scalar>) -> Checked<Scalar> {
        let (ty, [low, high]) = self.bounds(written, of)?;
        let range =
            Range { low: self.as_fixed(&low, written.span)?, high: self.as_fixed(&high, written.span)? };
        Ok(Scalar { range, ..ty })
    }

    pub(super) fn spell_range(&self, Scalar { sort, range, .. }: Scalar) -> String {
        format!("{} .. {}", self.program.spell(range.low, sort), self.program.spell(range.high, sort))
    }
}
