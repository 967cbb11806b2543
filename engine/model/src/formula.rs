use crate::{ExprId, Exprs, Op, Value};
use tertium_source::{Excerpt, Span};

#[derive(Clone, Debug)]
pub struct Property {
    pub claim: Claim,
    /// Whether it is an invariant whose text reads a step, even in a part that was folded away.
    pub on_steps: bool,
    pub name: Option<String>,
    pub text: Excerpt,
    /// The SMV instance whose names the text uses, unless that is `main`.
    pub instance: Option<String>,
    pub span: Span,
    /// The variables and definitions that its text names, in full and each once. An array gives its elements.
    pub mentions: Vec<(String, ExprId)>,
    /// With any of these, a claim of CTL or LTL or an invariant is a query.
    pub placeholders: Vec<Placeholder>,
    pub expected_to_fail: bool,
}

/// The unknown formula `?name{columns}`. Each occurrence is an atom made by [`Exprs::placeholder`].
#[derive(Clone, Debug)]
pub struct Placeholder {
    pub name: String,
    pub columns: Vec<Column>,
}

/// A variable or definition on one state that a placeholder's formula may speak of.
#[derive(Clone, Debug)]
pub struct Column {
    /// As a formula beside the model would write it.
    pub name: String,
    pub expr: ExprId,
    /// All that it can have, each as a formula would write it. Numbers ascend.
    pub values: Vec<(Value, String)>,
}

#[derive(Clone, Debug)]
pub enum Claim {
    /// Its atoms read one state.
    Ctl(Formula),
    /// Its atoms may read the step that leaves a state.
    Ltl(Formula),
    /// Free of temporal operators and blind to fairness. With `on_steps`, it is about every step.
    Invariant(Formula),
    /// The least or greatest number of steps between the states of two CTL formulas. Two-valued.
    Compute { extreme: Extreme, from: Formula, to: Formula },
    /// Not supported, so never answered.
    Psl,
}

impl Claim {
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => vec![formula],
            Claim::Compute { from, to, .. } => vec![from, to],
            Claim::Psl => vec![],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Min,
    Max,
}

/// A formula in the shape that the user gave it. Its depth is bounded by the parsers' nesting limit.
#[derive(Clone, Debug)]
pub struct Formula {
    pub connective: Connective,
    pub operands: Vec<Formula>,
    pub span: Span,
    /// On one of the copies that a quantifier makes of its body, such as "i = 2".
    pub indices: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    /// An expression of type `Bool` or `Truth`.
    Atom(ExprId),
    Not,
    /// Of any number of operands.
    And,
    Or,
    Implies,
    /// `a & b | !a & !b`
    Iff,
    /// Compares two truth values, and gives top or bottom.
    Equal,
    AtMost,
    /// Only `Finally`, `Globally` and `Until` take bounds.
    Ctl(Quantifier, Temporal, Option<Bounds>),
    /// Only `Finally`, `Globally`, `Once` and `Historically` take bounds.
    Ltl(Temporal, Option<Bounds>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Exists,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temporal {
    Next,
    Finally,
    Globally,
    Until,
    WeakUntil,
    /// `f R g`, which SMV writes `f V g`: `g` holds up to and including the first `f`.
    Release,
    /// `Y`. This and the rest look back, and belong to LTL.
    Previous,
    /// `Z`, which holds at the first position.
    WeakPrevious,
    Once,
    Historically,
    Since,
    Triggered,
}

/// Numbers of steps, both included, with `low <= high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub low: u32,
    pub high: u32,
}

impl Formula {
    pub fn atom(expr: ExprId, span: Span) -> Formula {
        Formula::new(Connective::Atom(expr), [], span)
    }

    pub fn new(connective: Connective, operands: impl Into<Vec<Formula>>, span: Span) -> Formula {
        Formula { connective, operands: operands.into(), span, indices: None }
    }

    /// The formula and then the parts of each operand. A proof numbers them in this order.
    pub fn parts(&self) -> Vec<&Formula> {
        let (mut parts, mut pending) = (Vec::new(), vec![self]);
        while let Some(part) = pending.pop() {
            parts.push(part);
            pending.extend(part.operands.iter().rev());
        }
        parts
    }

    pub fn is_temporal(&self) -> bool {
        matches!(self.connective, Connective::Ctl(..) | Connective::Ltl(..))
            || self.operands.iter().any(Formula::is_temporal)
    }

    /// Turns each largest part without a temporal operator or placeholder into one atom, within which an
    /// operand that decides the result hides an undefined one.
    pub fn with_merged_atoms(&self, exprs: &mut Exprs) -> Formula {
        let mut operands: Vec<Formula> =
            self.operands.iter().map(|part| part.with_merged_atoms(exprs)).collect();
        let atoms: Vec<ExprId> = operands.iter().filter_map(|operand| operand.as_known_atom(exprs)).collect();
        let merged = match self.connective {
            Connective::And => Some(exprs.and(atoms.iter().copied())),
            Connective::Or => Some(exprs.or(atoms.iter().copied())),
            _ if atoms.len() < operands.len() => None,
            Connective::Not => Some(exprs.not(atoms[0])),
            Connective::Implies => Some(exprs.implies(atoms[0], atoms[1])),
            Connective::Iff => Some(exprs.iff(atoms[0], atoms[1])),
            Connective::Equal => Some(exprs.equal(atoms[0], atoms[1])),
            Connective::AtMost => Some(exprs.at_most(atoms[0], atoms[1])),
            Connective::Atom(_) | Connective::Ctl(..) | Connective::Ltl(..) => None,
        };
        match merged {
            Some(expr) if atoms.len() == operands.len() => return Formula::atom(expr, self.span),
            Some(expr) if atoms.iter().any(|&atom| exprs[atom].may_be_undefined) => {
                operands.retain(|operand| operand.as_known_atom(exprs).is_none());
                operands.insert(0, Formula::atom(expr, self.span));
            }
            _ => {}
        }
        Formula::new(self.connective, operands, self.span)
    }

    pub fn as_atom(&self) -> Option<ExprId> {
        if let Connective::Atom(expr) = self.connective { Some(expr) } else { None }
    }

    fn as_known_atom(&self, exprs: &Exprs) -> Option<ExprId> {
        self.as_atom().filter(|&atom| !matches!(exprs[atom].op, Op::Placeholder(_)))
    }

    pub fn atoms(&self) -> Vec<(ExprId, Span)> {
        match self.as_atom() {
            Some(expr) => vec![(expr, self.span)],
            None => self.operands.iter().flat_map(Formula::atoms).collect(),
        }
    }
}
