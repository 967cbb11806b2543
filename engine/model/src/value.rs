use std::sync::Arc;
use tertium_algebra::{Algebra, Element};
use tertium_source::Span;
use tiny_sort::stable::sort_by_key;

/// Every number, a word's too, fits in an `i128` with room for one more addition.
pub const MAX_WORD_WIDTH: u32 = 125;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VarId(pub u32);

impl VarId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(pub u32);

/// Equal values are spelled alike: top and bottom are always `Bool`, and a word is its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Bool(bool),
    /// Strictly between bottom and top. Make one with [`Value::of_element`].
    Partial(Element),
    Number(i128),
    Symbol(SymbolId),
}

impl Value {
    pub fn of_element(algebra: &Algebra, element: Element) -> Value {
        let is_extreme = element == algebra.top() || element == algebra.bottom();
        if is_extreme { Value::Bool(element == algebra.top()) } else { Value::Partial(element) }
    }

    pub fn element(self, algebra: &Algebra) -> Element {
        match self {
            Value::Bool(value) => algebra.of_bool(value),
            Value::Partial(element) => element,
            Value::Number(_) | Value::Symbol(_) => {
                unreachable!("lowering checks types: {self:?} is no truth value")
            }
        }
    }

    pub fn number(self) -> i128 {
        let Value::Number(number) = self else {
            unreachable!("lowering checks types: {self:?} is no number")
        };
        number
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    pub signed: bool,
    pub width: u32,
}

impl Word {
    pub fn bounds(self) -> (i128, i128) {
        let low = if self.signed { -(1 << (self.width - 1)) } else { 0 };
        (low, low + ((1 << self.width) - 1))
    }

    /// The number of this type that has the same low bits.
    pub fn wrap(self, number: i128) -> i128 {
        let spare = i128::BITS - self.width;
        if self.signed { (number << spare) >> spare } else { number & ((1 << self.width) - 1) }
    }
}

/// What an expression can yield. `Bool` is part of `Truth`, and `Integer` of `Symbolic`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    Truth,
    /// The bounds hold in every state, but need not be tight.
    Integer {
        low: i128,
        high: i128,
    },
    /// A symbol or an integer.
    Symbolic,
    Word(Word),
}

impl Type {
    pub fn is_logical(self) -> bool {
        matches!(self, Type::Bool | Type::Truth)
    }

    /// The least and greatest value of an integer or word.
    pub fn bounds(self) -> Option<(i128, i128)> {
        match self {
            Type::Integer { low, high } => Some((low, high)),
            Type::Word(word) => Some(word.bounds()),
            Type::Bool | Type::Truth | Type::Symbolic => None,
        }
    }

    /// The least type that includes both. Values can be compared, or share a `case`, if there is one.
    pub fn join(self, other: Type) -> Option<Type> {
        match (self, other) {
            _ if self == other => Some(self),
            _ if self.is_logical() && other.is_logical() => Some(Type::Truth),
            (Type::Integer { low, high }, Type::Integer { low: other_low, high: other_high }) => {
                Some(Type::Integer { low: low.min(other_low), high: high.max(other_high) })
            }
            (Type::Integer { .. }, Type::Symbolic) | (Type::Symbolic, Type::Integer { .. }) => {
                Some(Type::Symbolic)
            }
            _ => None,
        }
    }

    /// Some value of the type.
    pub fn sample(self) -> Value {
        match self {
            Type::Bool | Type::Truth => Value::Bool(false),
            Type::Integer { low, .. } => Value::Number(low),
            Type::Symbolic | Type::Word(_) => Value::Number(0),
        }
    }
}

/// The values of a variable. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    Bool,
    /// Every value of the algebra.
    Truth,
    Range {
        low: i128,
        high: i128,
    },
    /// Distinct symbols and numbers.
    Enum(Members),
    Word(Word),
}

/// A list of values that can be searched quickly, as the states of a large graph need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Members {
    values: Arc<[Value]>,
    /// The indices of the values, in ascending order of the values.
    sorted: Arc<[u32]>,
}

impl Members {
    pub fn position(&self, value: Value) -> Option<usize> {
        let found = self.sorted.binary_search_by_key(&value, |&at| self.values[at as usize]);
        found.ok().map(|rank| self.sorted[rank] as usize)
    }

    pub fn contains(&self, value: &Value) -> bool {
        self.position(*value).is_some()
    }
}

impl From<Vec<Value>> for Members {
    fn from(values: Vec<Value>) -> Members {
        let mut sorted: Vec<u32> = (0..values.len() as u32).collect();
        sort_by_key(&mut sorted, |&at| values[at as usize]);
        Members { values: values.into(), sorted: sorted.into() }
    }
}

impl std::ops::Deref for Members {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values
    }
}

impl Domain {
    pub fn ty(&self) -> Type {
        match *self {
            Domain::Bool => Type::Bool,
            Domain::Truth => Type::Truth,
            Domain::Range { low, high } => Type::Integer { low, high },
            Domain::Word(word) => Type::Word(word),
            Domain::Enum(ref values) => {
                let types = values.iter().map(|value| match *value {
                    Value::Number(number) => Some(Type::Integer { low: number, high: number }),
                    _ => None,
                });
                types.reduce(|a, b| a?.join(b?)).flatten().unwrap_or(Type::Symbolic)
            }
        }
    }

    pub fn size(&self, algebra: &Algebra) -> u128 {
        match self {
            Domain::Bool => 2,
            Domain::Truth => algebra.size() as u128,
            Domain::Range { low, high } => high.abs_diff(*low) + 1,
            Domain::Enum(values) => values.len() as u128,
            Domain::Word(word) => 1 << word.width,
        }
    }

    /// The value numbered `code`, which is below the size. A word's code is its bit pattern.
    pub fn value(&self, algebra: &Algebra, code: u128) -> Value {
        match self {
            Domain::Bool => Value::Bool(code == 1),
            Domain::Truth => Value::of_element(algebra, algebra.element(code as usize)),
            Domain::Range { low, .. } => Value::Number(low + code as i128),
            Domain::Enum(values) => values[code as usize],
            Domain::Word(word) => Value::Number(word.wrap(code as i128)),
        }
    }

    /// The inverse of [`Domain::value`].
    pub fn code(&self, algebra: &Algebra, value: Value) -> Option<u128> {
        match (self, value) {
            (Domain::Bool, Value::Bool(value)) => Some(value.into()),
            (Domain::Truth, Value::Bool(_) | Value::Partial(_)) => {
                Some(value.element(algebra).index() as u128)
            }
            (Domain::Range { low, high }, Value::Number(number)) => {
                (*low..=*high).contains(&number).then(|| number.abs_diff(*low))
            }
            (Domain::Enum(values), _) => values.position(value).map(|at| at as u128),
            (Domain::Word(word), Value::Number(number)) => {
                (word.wrap(number) == number).then(|| Word { signed: false, ..*word }.wrap(number) as u128)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    State,
    /// Chosen afresh for each step, which it labels.
    Input,
    /// An input that lowering made up to stand for a choice. Users never see it.
    Choice,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub domain: Domain,
    pub role: Role,
    pub span: Span,
}
