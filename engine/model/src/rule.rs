//! The parts of a model's text that can fire. They explain a model, and add nothing to its meaning.

use crate::{ActionId, ExprId, Exprs, VarId};
use tertium_source::Span;

/// It fires where its action runs, its parent fires, no earlier arm's guard holds, and its own guard is
/// not bottom. A module's text gives one rule for each instance, and a family one for each member.
#[derive(Clone, Debug)]
pub struct Rule {
    pub kind: RuleKind,
    /// Tells it from the other rules with its span, and may be empty if there are none.
    pub name: String,
    pub span: Span,
    pub site: RuleSite,
    /// The index of the rule within which it is written. It comes before this one.
    pub parent: Option<usize>,
    /// The index of the arm before it in the same `case`.
    pub previous: Option<usize>,
    /// The parts that `&` joins, as they are written. They may be undefined. A default arm has none.
    pub guard: Vec<(ExprId, Span)>,
    /// The variables that it gives a value.
    pub writes: Vec<VarId>,
}

impl Rule {
    /// One that stands alone, has no guard and writes nothing.
    pub fn new(kind: RuleKind, name: String, span: Span, site: RuleSite) -> Rule {
        Rule { kind, name, span, site, parent: None, previous: None, guard: Vec::new(), writes: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Command,
    Process,
    /// Of a `case` or an `if`.
    Arm,
    /// An operand of the outermost `|` in `TRANS`.
    Alternative,
    Edge,
    /// Of a task. A rendezvous has one for each side.
    Statement,
}

/// Where a rule is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleSite {
    InitialState,
    /// In any state or step, as a definition may be.
    Anywhere,
    /// In exactly the steps of one action, or of all.
    Step(Option<ActionId>),
}

impl Exprs {
    /// Where a truth value is not bottom.
    pub fn is_possible(&mut self, value: ExprId) -> ExprId {
        let is_bottom = self.equal(value, ExprId::FALSE);
        self.not(is_bottom)
    }
}
