//! Hidden inputs that stand for the free choices of a command.

use crate::elaborate::{Checked, Elaborator, Shape, Term, all};
use tertium_model::{Domain, ExprId, Role, Variable};
use tertium_source::Span;

fn new_choice(elaborator: &mut Elaborator, low: i128, high: i128, span: Span) -> Checked<ExprId> {
    let name = format!("choice#{}", elaborator.exprs.variables().len());
    let domain = Domain::Range { low, high };
    let var = elaborator.new_variable(Variable { name, domain, role: Role::Choice, span })?;
    Ok(elaborator.exprs.var(var))
}

/// Conditions on a new choice, one for each alternative but the last.
pub fn choice_guards(elaborator: &mut Elaborator, alternatives: usize, span: Span) -> Checked<Vec<ExprId>> {
    let last = alternatives as i128 - 1;
    let choice = new_choice(elaborator, 0, last, span)?;
    let guard = |number| {
        let number = elaborator.exprs.integer(number);
        elaborator.exprs.equal(choice, number)
    };
    Ok((0..last).map(guard).collect())
}

pub fn chosen_member(elaborator: &mut Elaborator, set: &Term, span: Span) -> Checked<ExprId> {
    elaborator.fold(set, false, |elaborator, shape| match shape {
        Shape::One(value) => Ok(value),
        Shape::Range(low, high) => new_choice(elaborator, low, high, span),
        Shape::Union(members) => {
            let (guards, members) = (choice_guards(elaborator, members.len(), span)?, all(members)?);
            Ok(elaborator
                .exprs
                .case(guards.iter().copied().zip(members.iter().copied()), members[guards.len()]))
        }
        Shape::Case(arms, default) => {
            let arms = all(arms.into_iter().map(|(guard, member)| Ok((guard, member?))))?;
            Ok(elaborator.exprs.case(arms, default?))
        }
    })
}
