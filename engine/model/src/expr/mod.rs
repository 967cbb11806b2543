//! One shared graph of expressions. It can be of any depth, so nothing walks it by recursion.

mod arithmetic;
mod build;
mod evaluate;
mod settle;
mod values;
mod walk;

pub use arithmetic::{Arithmetic, TooWide};
pub use evaluate::Valuation;
pub use settle::{Settled, Settler};
pub use walk::Substitution;

use crate::{ActionId, Role, SymbolId, Type, Value, VarId, Variable};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tertium_algebra::Algebra;
use tertium_source::Span;

/// Equal expressions have equal ids, and an expression's id is greater than those of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExprId(u32);

impl ExprId {
    pub const FALSE: ExprId = ExprId(0);
    pub const TRUE: ExprId = ExprId(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An operation is undefined if an operand is, except where it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Const(Value),
    /// A state variable in the current state, or an input of the step that leaves it.
    Var(VarId),
    Next(VarId),
    /// Whether the step is one of this action.
    Running(ActionId),
    Undefined(HazardId),
    Not,
    /// A defined operand of value bottom decides the result, whatever the others are.
    And,
    /// A defined operand of value top decides the result, whatever the others are.
    Or,
    Equal,
    /// On two integers, or two words of one type.
    Less,
    /// Two-valued guards and their values in turn, then a default. Nothing past the first true guard and
    /// its value is looked at.
    Case,
    Arithmetic(Arithmetic),
    /// An integer or word as the node's type. A word wraps.
    Convert,
    /// A query's unknown formula over the operands, by its index in the property. It evaluates to false.
    Placeholder(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    pub operands: Box<[ExprId]>,
    pub ty: Type,
    pub may_be_undefined: bool,
    pub reads_next: bool,
    /// Whether it reads an input, or which action runs.
    pub reads_input: bool,
}

impl Node {
    pub fn reads_step(&self) -> bool {
        self.reads_next || self.reads_input
    }

    /// The guards and values of a `Case`, and its default.
    pub fn arms(&self) -> (&[[ExprId; 2]], ExprId) {
        let (arms, default) = self.operands.as_chunks();
        (arms, default[0])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HazardId(u32);

/// A place in the source whose value can be undefined, and why.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hazard {
    pub kind: HazardKind,
    pub span: Span,
}

/// The expressions in a hazard are evaluated for its message, where it strikes. Substitution keeps them
/// up to date.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HazardKind {
    OutOfRange {
        target: VarId,
        value: ExprId,
    },
    CaseGap {
        guards: Vec<ExprId>,
    },
    DivisionByZero,
    BadIndex {
        index: ExprId,
        low: i128,
        high: i128,
    },
    BadShift {
        amount: ExprId,
        width: u32,
    },
    /// The message has the value between its two parts.
    Showing {
        before: String,
        value: ExprId,
        after: String,
        hint: String,
    },
    /// Lowering knows the values already.
    Worded {
        message: String,
        hint: String,
    },
}

impl HazardKind {
    fn exprs_mut(&mut self) -> &mut [ExprId] {
        match self {
            HazardKind::OutOfRange { value: expr, .. }
            | HazardKind::Showing { value: expr, .. }
            | HazardKind::BadIndex { index: expr, .. }
            | HazardKind::BadShift { amount: expr, .. } => std::slice::from_mut(expr),
            HazardKind::CaseGap { guards } => guards,
            HazardKind::DivisionByZero | HazardKind::Worded { .. } => &mut [],
        }
    }
}

/// The expressions of one model, with the names and the algebra that they use.
///
/// The constructors fold constants. They take operands of the right types for granted.
#[derive(Clone, Debug)]
pub struct Exprs {
    algebra: Algebra,
    variables: Vec<Variable>,
    variable_types: Vec<Type>,
    symbols: IndexSet<String, FxBuildHasher>,
    hazards: IndexSet<Hazard, FxBuildHasher>,
    nodes: IndexSet<Node, FxBuildHasher>,
}

impl Exprs {
    pub fn new(algebra: Algebra) -> Exprs {
        let mut exprs = Exprs {
            algebra,
            variables: Vec::new(),
            variable_types: Vec::new(),
            symbols: IndexSet::default(),
            hazards: IndexSet::default(),
            nodes: IndexSet::default(),
        };
        assert_eq!(
            [false, true].map(|value| exprs.constant(Value::Bool(value))),
            [ExprId::FALSE, ExprId::TRUE]
        );
        exprs
    }

    pub fn algebra(&self) -> &Algebra {
        &self.algebra
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn declare(&mut self, variable: Variable) -> VarId {
        self.variable_types.push(variable.domain.ty());
        self.variables.push(variable);
        VarId(self.variables.len() as u32 - 1)
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn variable(&self, var: VarId) -> &Variable {
        &self.variables[var.index()]
    }

    pub fn var_ids(&self) -> impl DoubleEndedIterator<Item = VarId> + use<> {
        (0..self.variables.len() as u32).map(VarId)
    }

    pub fn vars_with_role(&self, role: Role) -> impl Iterator<Item = VarId> {
        self.var_ids().filter(move |&var| self.variable(var).role == role)
    }

    pub fn symbol(&mut self, name: &str) -> SymbolId {
        self.symbol_named(name).unwrap_or_else(|| SymbolId(self.symbols.insert_full(name.into()).0 as u32))
    }

    pub fn symbol_named(&self, name: &str) -> Option<SymbolId> {
        self.symbols.get_index_of(name).map(|index| SymbolId(index as u32))
    }

    pub fn symbol_name(&self, symbol: SymbolId) -> &str {
        &self.symbols[symbol.0 as usize]
    }

    pub fn symbol_names(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().map(String::as_str)
    }

    pub fn hazard(&self, hazard: HazardId) -> &Hazard {
        &self.hazards[hazard.0 as usize]
    }

    pub fn as_constant(&self, expr: ExprId) -> Option<Value> {
        if let Op::Const(value) = self[expr].op { Some(value) } else { None }
    }

    /// How a message spells a value of the given type.
    pub fn spell(&self, value: Value, ty: Type) -> String {
        match value {
            Value::Bool(value) if ty == Type::Bool => value.to_string(),
            Value::Bool(_) | Value::Partial(_) => self.algebra.name_of(value.element(&self.algebra)).into(),
            Value::Number(number) => number.to_string(),
            Value::Symbol(symbol) => self.symbol_name(symbol).into(),
        }
    }

    fn intern(&mut self, op: Op, operands: &[ExprId], ty: Type) -> ExprId {
        let any = |has: fn(&Node) -> bool| operands.iter().any(|&operand| has(&self[operand]));
        let is_input = match op {
            Op::Var(var) => self.variable(var).role != Role::State,
            _ => matches!(op, Op::Running(_)),
        };
        let node = Node {
            may_be_undefined: matches!(op, Op::Undefined(_)) || any(|node| node.may_be_undefined),
            reads_next: matches!(op, Op::Next(_)) || any(|node| node.reads_next),
            reads_input: is_input || any(|node| node.reads_input),
            operands: operands.into(),
            op,
            ty,
        };
        ExprId(self.nodes.insert_full(node).0 as u32)
    }
}

impl std::ops::Index<ExprId> for Exprs {
    type Output = Node;

    fn index(&self, expr: ExprId) -> &Node {
        &self.nodes[expr.index()]
    }
}
