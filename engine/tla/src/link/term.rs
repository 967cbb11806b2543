//! Expressions whose names are resolved.

use crate::syntax::operators as spelt;
use crate::syntax::tree::Binder;
use crate::value::{Keys, Value};
use std::cell::Cell;
use tertium_model::{Connective, Quantifier, Temporal};
use tertium_source::Span;

pub struct Term {
    pub op: Op,
    pub parts: Vec<Term>,
    pub span: Span,
    /// As if each parameter that it uses were a constant.
    pub level: Cell<Level>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    #[default]
    Constant,
    State,
    Action,
    Temporal,
}

/// A bound name, a parameter or a definition of a `LET`. No two in a program are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Local(pub u32);

pub enum Op {
    Constant(Value),
    Variable(usize),
    /// A definition of a module, with its arguments.
    Global(usize),
    Local(Local),
    /// The body of a definition that has parameters.
    Lambda(Vec<Local>),
    /// The definitions, and then the body.
    Let(Vec<Local>),
    /// The sets, and then the body.
    Binding(Binder, Vec<Pattern>),
    /// Around the function of `f[x \in S] == …`, which is evaluated only where it is applied.
    Pointwise,
    /// The parts are in the order of the keys.
    Record(Keys),
    RecordSet(Keys),
    /// As in the tree. The name is that of `@`.
    Except(Local),
    Placeholder(String),
    Builtin(Builtin),
    /// A message and a hint, which matter only if this is evaluated.
    Unsupported(String, &'static str),
}

pub struct Pattern {
    pub names: Vec<(Local, String)>,
    pub is_tuple: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Builtin {
    And, Or, Not, Implies, Iff, If, Case, Equal, Unequal,
    In, NotIn, Subset, ProperSubset, Superset, ProperSuperset,
    Set, Union, Intersection, Difference, Subsets, Flatten, Product, Functions, Range,
    Naturals, Integers, Strings, Sequences, Cardinality, IsFinite, Permutations,
    Tuple, Index, Domain, Pair, Merge,
    Add, Subtract, Multiply, Divide, Remainder, Power, Negative, Less, AtMost, Greater, AtLeast,
    Length, Append, Head, Tail, Concatenate, Slice, Select, Sort,
    Assert, Last, ToString,
    Prime, Unchanged, Enabled, BoxAction, AngleAction,
    Modal(Connective), LeadsTo, WeakFairness, StrongFairness,
}

pub const ALWAYS: Builtin = Builtin::Modal(Connective::Ltl(Temporal::Globally, None));
pub const EVENTUALLY: Builtin = Builtin::Modal(Connective::Ltl(Temporal::Finally, None));

/// Each with the number of its arguments, where a text can get that wrong.
#[rustfmt::skip]
pub const BUILTINS: [(&str, Builtin, Option<u8>); 66] = {
    use Builtin::*;
    [
        (spelt::AND, And, None), (spelt::OR, Or, None), ("~", Not, Some(1)), ("=>", Implies, Some(2)),
        ("<=>", Iff, Some(2)), (spelt::IF, If, None), (spelt::CASE, Case, None), ("=", Equal, Some(2)),
        ("#", Unequal, Some(2)), ("\\in", In, Some(2)), ("\\notin", NotIn, Some(2)),
        ("\\subseteq", Subset, Some(2)), ("\\subset", ProperSubset, Some(2)),
        ("\\supseteq", Superset, Some(2)), ("\\supset", ProperSuperset, Some(2)),
        (spelt::SET, Set, None), ("\\cup", Union, Some(2)), ("\\cap", Intersection, Some(2)),
        ("\\", Difference, Some(2)), ("SUBSET", Subsets, Some(1)), ("UNION", Flatten, Some(1)),
        ("\\X", Product, None), (spelt::FUNCTIONS, Functions, None), ("..", Range, Some(2)),
        ("Nat", Naturals, Some(0)), ("Int", Integers, Some(0)), ("STRING", Strings, Some(0)),
        ("Seq", Sequences, Some(1)), ("Cardinality", Cardinality, Some(1)), ("IsFiniteSet", IsFinite, Some(1)),
        ("Permutations", Permutations, Some(1)), (spelt::TUPLE, Tuple, None), (spelt::INDEX, Index, None),
        ("DOMAIN", Domain, Some(1)), (":>", Pair, Some(2)), ("@@", Merge, Some(2)),
        ("+", Add, Some(2)), ("-", Subtract, Some(2)), ("*", Multiply, Some(2)), ("\\div", Divide, Some(2)),
        ("%", Remainder, Some(2)), ("^", Power, Some(2)), (spelt::NEGATIVE, Negative, Some(1)),
        ("<", Less, Some(2)), ("<=", AtMost, Some(2)), (">", Greater, Some(2)), (">=", AtLeast, Some(2)),
        ("Len", Length, Some(1)), ("Append", Append, Some(2)), ("Head", Head, Some(1)), ("Tail", Tail, Some(1)),
        ("\\o", Concatenate, Some(2)), ("SubSeq", Slice, Some(3)), ("SelectSeq", Select, Some(2)),
        ("SortSeq", Sort, Some(2)), ("Assert", Assert, Some(2)), ("Print", Last, Some(2)),
        ("TLCEval", Last, Some(1)), ("ToString", ToString, Some(1)),
        ("'", Prime, Some(1)), ("UNCHANGED", Unchanged, Some(1)), ("ENABLED", Enabled, Some(1)),
        (spelt::BOX_ACTION, BoxAction, None), (spelt::ANGLE_ACTION, AngleAction, None),
        ("WF_", WeakFairness, None), ("SF_", StrongFairness, None),
    ]
};

pub fn builtin(name: &str) -> Option<(Builtin, Option<u8>)> {
    match name {
        "[]" => Some((ALWAYS, Some(1))),
        "<>" => Some((EVENTUALLY, Some(1))),
        "~>" => Some((Builtin::LeadsTo, Some(2))),
        _ => (BUILTINS.iter().find(|(spelling, ..)| *spelling == name))
            .map(|&(_, builtin, arity)| (builtin, arity))
            .or_else(|| Some((Builtin::Modal(modality(name)?), None))),
    }
}

/// Such as `(AG)` or `(U)`.
fn modality(name: &str) -> Option<Connective> {
    let letters = name.strip_prefix('(')?.strip_suffix(')')?.as_bytes();
    let temporal = match letters.last()? {
        b'X' => Temporal::Next,
        b'F' => Temporal::Finally,
        b'G' => Temporal::Globally,
        b'U' => Temporal::Until,
        b'W' => Temporal::WeakUntil,
        b'R' | b'V' => Temporal::Release,
        b'Y' => Temporal::Previous,
        b'Z' => Temporal::WeakPrevious,
        b'O' => Temporal::Once,
        b'H' => Temporal::Historically,
        b'S' => Temporal::Since,
        b'T' => Temporal::Triggered,
        _ => return None,
    };
    Some(match letters {
        [b'A', _] => Connective::Ctl(Quantifier::All, temporal, None),
        [b'E', _] => Connective::Ctl(Quantifier::Exists, temporal, None),
        _ => Connective::Ltl(temporal, None),
    })
}

impl Term {
    pub fn new(op: Op, parts: Vec<Term>, span: Span) -> Term {
        Term { op, parts, span, level: Cell::default() }
    }

    pub fn builtin(&self) -> Option<Builtin> {
        if let Op::Builtin(builtin) = self.op { Some(builtin) } else { None }
    }

    pub fn body(&self) -> &Term {
        &self.parts[self.parts.len() - 1]
    }

    pub fn mentions(&self, name: Local) -> bool {
        matches!(self.op, Op::Local(own) if own == name) || self.parts.iter().any(|part| part.mentions(name))
    }

    /// Works out the level of each part, given those of the definitions so far. Those of `LET`s are updated.
    pub fn find_level(&self, globals: &[Level], locals: &mut [Level]) -> Level {
        let mut level = Level::Constant;
        for (at, part) in self.parts.iter().enumerate() {
            let own = part.find_level(globals, locals);
            match &self.op {
                Op::Let(names) if at < names.len() => locals[names[at].0 as usize] = own,
                _ => level = level.max(own),
            }
        }
        use Builtin::*;
        self.level.set(match self.op {
            Op::Variable(_) | Op::Builtin(Enabled) => Level::State,
            Op::Global(index) => level.max(globals[index]),
            Op::Local(local) => level.max(locals[local.0 as usize]),
            Op::Builtin(Prime | Unchanged | BoxAction | AngleAction) => level.max(Level::Action),
            Op::Builtin(Modal(_) | LeadsTo | WeakFairness | StrongFairness) | Op::Placeholder(_) => {
                Level::Temporal
            }
            _ => level,
        });
        self.level.get()
    }
}
