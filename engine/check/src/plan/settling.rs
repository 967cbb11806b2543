//! Undefined values, taken out of the expressions.

use super::Conjunct;
use tertium_model::{ActionId, Connective, Constraint, ExprId, Exprs, Formula, Settler};

/// An expression that might be undefined.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub expr: ExprId,
    pub undefined: ExprId,
    pub site: Site,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Init,
    Invar,
    /// A property or condition on states.
    State,
    /// On the steps of one action, or of all.
    Step(Option<ActionId>),
}

/// Makes expressions total, and keeps a list of those that were not.
pub(super) struct Settling<'a> {
    pub exprs: &'a mut Exprs,
    pub settler: &'a mut Settler,
    pub suspects: Vec<Suspect>,
}

impl Settling<'_> {
    /// Returns the expression's value wherever it is defined.
    pub fn watch(&mut self, expr: ExprId, site: Site) -> ExprId {
        let settled = self.settler.settle(self.exprs, expr);
        if settled.undefined != ExprId::FALSE {
            self.suspects.push(Suspect { expr, undefined: settled.undefined, site });
        }
        settled.value
    }

    pub fn atom(&mut self, expr: ExprId) -> ExprId {
        self.watch(expr, if self.exprs[expr].reads_step() { Site::Step(None) } else { Site::State })
    }

    /// With its atoms merged and settled.
    pub fn formula(&mut self, formula: &Formula) -> Formula {
        let mut merged = formula.with_merged_atoms(self.exprs);
        let mut pending = vec![&mut merged];
        while let Some(formula) = pending.pop() {
            if let Connective::Atom(expr) = &mut formula.connective {
                *expr = self.atom(*expr);
            }
            pending.extend(&mut formula.operands);
        }
        merged
    }

    /// A constraint counts as met where it is undefined.
    pub fn relax(&mut self, expr: ExprId) -> ExprId {
        if !self.exprs[expr].may_be_undefined {
            return expr;
        }
        let settled = self.settler.settle(self.exprs, expr);
        self.exprs.or([settled.undefined, settled.value])
    }

    pub fn conjuncts(&mut self, constraints: &[Constraint], site: Site) -> Vec<Conjunct> {
        constraints.iter().for_each(|constraint| _ = self.watch(constraint.expr, site));
        let mut conjuncts = Conjunct::all_of(self.exprs, constraints);
        conjuncts.iter_mut().for_each(|conjunct| conjunct.expr = self.relax(conjunct.expr));
        conjuncts
    }
}
