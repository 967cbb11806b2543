//! A formula's parts by number.

use crate::checker::Checker;
use crate::plan::{Plan, Term, TermId, Terms};
use std::rc::Rc;
use tertium_algebra::{Algebra, Element};
use tertium_model::{Claim, Connective, Formula};

pub struct Outline {
    /// In the order of [`Formula::parts`].
    pub parts: Vec<Part>,
    /// `EG true`.
    pub fair_path: TermId,
    /// For an invariant.
    pub violation: Option<TermId>,
}

pub struct Part {
    pub connective: Connective,
    pub operands: Vec<usize>,
    pub is_temporal: bool,
    /// For an operator of CTL, see [`Plan::pose_operator`].
    pub term: Option<TermId>,
}

impl Checker {
    pub(crate) fn outline(&mut self, property: usize) -> Rc<Outline> {
        if !self.outlines.contains_key(&property) {
            let outline = Outline::new(self.plan_mut(), property);
            self.outlines.insert(property, Rc::new(outline));
        }
        self.outlines[&property].clone()
    }
}

impl Outline {
    fn new(plan: &mut Plan, property: usize) -> Outline {
        let claim = plan.properties[property].claim.clone();
        let (formula, mut parts) = (claim.formulas()[0], Vec::new());
        add(plan, formula, &mut parts);
        Outline {
            parts,
            fair_path: plan.terms.add(Term::Globally(Terms::TRUE, Vec::new())),
            violation: matches!(claim, Claim::Invariant(_)).then(|| plan.pose_violation(formula)),
        }
    }
}

fn add(plan: &mut Plan, formula: &Formula, parts: &mut Vec<Part>) -> usize {
    let (number, connective) = (parts.len(), formula.connective);
    let term = matches!(connective, Connective::Ctl(..)).then(|| plan.pose_operator(formula));
    parts.push(Part { connective, operands: Vec::new(), is_temporal: formula.is_temporal(), term });
    parts[number].operands = formula.operands.iter().map(|operand| add(plan, operand, parts)).collect();
    number
}

/// The value of a connective that is not temporal. `None` is undefined, which a deciding operand hides.
pub fn combine(algebra: &Algebra, connective: Connective, operands: &[Option<Element>]) -> Option<Element> {
    let join = |values: &[Option<Element>]| match values.contains(&Some(algebra.top())) {
        true => Some(algebra.top()),
        false => values.iter().try_fold(algebra.bottom(), |sum, &value| Some(algebra.join(sum, value?))),
    };
    let not = |value: Option<Element>| Some(algebra.not(value?));
    let meet = |values: &[Option<Element>]| not(join(&Vec::from_iter(values.iter().copied().map(not))));
    match connective {
        Connective::Not => not(operands[0]),
        Connective::And => meet(operands),
        Connective::Or => join(operands),
        Connective::Implies => join(&[not(operands[0]), operands[1]]),
        Connective::Iff => join(&[meet(operands), not(join(operands))]),
        Connective::Equal => Some(algebra.of_bool(operands[0]? == operands[1]?)),
        Connective::AtMost => Some(algebra.of_bool(algebra.at_most(operands[0]?, operands[1]?))),
        Connective::Atom(_) | Connective::Ctl(..) | Connective::Ltl(..) => {
            unreachable!("it has a rule of its own")
        }
    }
}
