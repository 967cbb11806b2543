//! The typed transition system that every language lowers to.
//!
//! Modules, arrays, sets, sequential commands and definitions are gone by now: what is left is scalar
//! variables, and constraints over them that share one graph of expressions.

mod expr;
mod formula;
mod influence;
mod rule;
mod system;
mod value;

pub use expr::{
    Arithmetic, ExprId, Exprs, Hazard, HazardId, HazardKind, Node, Op, Settled, Settler, Substitution,
    TooWide, Valuation,
};
pub use formula::{
    Bounds, Claim, Column, Connective, Extreme, Formula, Placeholder, Property, Quantifier, Temporal,
};
pub use rule::{Rule, RuleKind, RuleSite};
pub use system::{Action, ActionId, Condition, Constraint, Model, Paths};
pub use value::{Domain, MAX_WORD_WIDTH, Members, Role, SymbolId, Type, Value, VarId, Variable, Word};
