//! What an expression stands for.

use super::sets::SetId;
use super::{Axis, NameId};
use std::rc::Rc;
use tertium_model::{Domain, ExprId, Value, Word};
use tertium_source::Span;

#[derive(Clone, Debug)]
pub enum Term {
    Scalar(Scalar),
    /// A choice among values, made afresh at each use.
    Set(SetId, Sort),
    Array(Rc<Array>),
    Instance(NameId),
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub term: Term,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Scalar {
    pub expr: ExprId,
    pub sort: Sort,
}

/// The type that the text gives an expression. The model's own types depend on which constants fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Logical,
    Integer,
    Symbol,
    /// A symbol or an integer.
    Mixed,
    Word(Word),
}

#[derive(Clone, Debug)]
pub struct Array {
    pub axis: Axis,
    /// Never empty.
    pub elements: Vec<Term>,
    pub dimensions: usize,
    /// How many scalars it holds.
    pub size: usize,
}

impl Term {
    pub fn of(expr: ExprId, sort: Sort) -> Term {
        Term::Scalar(Scalar { expr, sort })
    }

    pub fn logical(expr: ExprId) -> Term {
        Term::of(expr, Sort::Logical)
    }

    pub fn array(axis: Axis, elements: Vec<Term>) -> Term {
        let inner = elements.iter().filter_map(Term::as_array).map(|array| array.dimensions).max();
        let size = elements.iter().map(Term::size).fold(0, usize::saturating_add);
        Term::Array(Rc::new(Array { axis, dimensions: inner.unwrap_or(0) + 1, size, elements }))
    }

    pub fn as_array(&self) -> Option<&Rc<Array>> {
        if let Term::Array(array) = self { Some(array) } else { None }
    }

    pub fn size(&self) -> usize {
        self.as_array().map_or(1, |array| array.size)
    }

    /// The sort of a scalar, or of the members of a set.
    pub fn sort(&self) -> Option<Sort> {
        match *self {
            Term::Scalar(Scalar { sort, .. }) | Term::Set(_, sort) => Some(sort),
            Term::Array(_) | Term::Instance(_) => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Term::Scalar(scalar) => scalar.sort.describe(),
            Term::Set(_, Sort::Logical) => "a set of booleans".into(),
            Term::Set(_, Sort::Integer) => "a set of integers".into(),
            Term::Set(_, Sort::Word(_)) => "a set of words".into(),
            Term::Set(_, Sort::Symbol | Sort::Mixed) => "a set of enumeration values".into(),
            Term::Array(array) => format!("an array over {}..{}", array.axis.low, array.axis.high),
            Term::Instance(_) => "a module instance".into(),
        }
    }
}

impl Operand {
    /// The elements of an array, each blamed on the whole.
    pub fn elements(&self) -> impl Iterator<Item = Operand> {
        let elements = self.term.as_array().map_or(&[][..], |array| &array.elements);
        elements.iter().map(|element| Operand { term: element.clone(), span: self.span })
    }
}

impl Sort {
    pub fn of_domain(domain: &Domain) -> Sort {
        match domain {
            Domain::Bool | Domain::Truth => Sort::Logical,
            Domain::Range { .. } => Sort::Integer,
            Domain::Word(word) => Sort::Word(*word),
            Domain::Enum(values) => {
                match values.iter().filter(|value| matches!(value, Value::Number(_))).count() {
                    0 => Sort::Symbol,
                    numbers if numbers == values.len() => Sort::Integer,
                    _ => Sort::Mixed,
                }
            }
        }
    }

    /// Whether an enumeration could hold its values.
    pub fn is_enumerable(self) -> bool {
        matches!(self, Sort::Integer | Sort::Symbol | Sort::Mixed)
    }

    pub fn describe(self) -> String {
        match self {
            Sort::Logical => "a boolean".into(),
            Sort::Integer => "an integer".into(),
            Sort::Symbol => "an enumeration value".into(),
            Sort::Mixed => "a name or a number".into(),
            Sort::Word(Word { signed: true, width }) => format!("a signed word[{width}]"),
            Sort::Word(Word { signed: false, width }) => format!("an unsigned word[{width}]"),
        }
    }
}
