//! A property with some of its parts replaced, for the second checker to answer.

use crate::case::Outcome;
use crate::compare::audit;
use tertium_algebra::Element;
use tertium_audit::Audit;
use tertium_model::{Claim, Connective, ExprId, Exprs, Formula, Model, Property, Value};
use tertium_source::{FileId, Span};

/// Whether a part lies under an even number of negations somewhere, and under an odd number somewhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Polarity {
    pub positive: bool,
    pub negative: bool,
}

impl Polarity {
    /// That of the outermost parts that are chosen, taken together.
    pub fn of(formula: &Formula, is_chosen: &dyn Fn(&Formula) -> bool) -> Polarity {
        if is_chosen(formula) {
            return Polarity { positive: true, negative: false };
        }
        let mut sum = Polarity::default();
        for (at, operand) in formula.operands.iter().enumerate() {
            let Polarity { positive, negative } = Polarity::of(operand, is_chosen);
            let (keeps, flips) = match (formula.connective, at) {
                (Connective::Not | Connective::Implies | Connective::AtMost, 0) => (false, true),
                (Connective::Iff | Connective::Equal, _) => (true, true),
                _ => (true, false),
            };
            sum.positive |= keeps && positive || flips && negative;
            sum.negative |= keeps && negative || flips && positive;
        }
        sum
    }

    pub fn is_mixed(self) -> bool {
        self.positive && self.negative
    }
}

pub fn replaced(formula: &Formula, replacement: &dyn Fn(&Formula) -> Option<ExprId>) -> Formula {
    if let Some(atom) = replacement(formula) {
        return Formula::atom(atom, formula.span);
    }
    let operands: Vec<Formula> =
        formula.operands.iter().map(|operand| replaced(operand, replacement)).collect();
    Formula::new(formula.connective, operands, formula.span)
}

/// A fault is known by its span, so each formula gets one of its own.
fn marker(index: usize) -> Span {
    Span::new(FileId::default(), index, index)
}

/// The second checker, for a model whose properties are these formulas, in the logic of `property`.
pub fn audit_of(model: &Model, property: &Property, formulas: Vec<Formula>) -> Outcome<Audit> {
    let variants = formulas.into_iter().enumerate().map(|(index, mut formula)| {
        move_to(&mut formula, marker(index));
        let claim = match property.claim {
            Claim::Ltl(_) => Claim::Ltl(formula),
            Claim::Invariant(_) => Claim::Invariant(formula),
            _ => Claim::Ctl(formula),
        };
        Property { claim, placeholders: Vec::new(), ..property.clone() }
    });
    Ok(audit(&Model { properties: variants.collect(), ..model.clone() })?)
}

/// The value that each formula has in the property's place, unless it is undefined in a reachable state.
pub fn values(model: &Model, property: &Property, formulas: Vec<Formula>) -> Outcome<Vec<Option<Element>>> {
    let (count, audit) = (formulas.len(), audit_of(model, property, formulas)?);
    let is_defined = |index| audit.faults().iter().all(|fault| fault.span != marker(index));
    (0..count).map(|index| Ok(audit.value(index)?.filter(|_| is_defined(index)))).collect()
}

fn move_to(formula: &mut Formula, span: Span) {
    formula.span = span;
    formula.operands.iter_mut().for_each(|operand| move_to(operand, span));
}

pub fn has_value(exprs: &mut Exprs, expr: ExprId, value: Value) -> ExprId {
    let constant = exprs.constant_of_type(value, exprs[expr].ty);
    exprs.equal(expr, constant)
}
