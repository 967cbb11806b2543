//! The connectives that are not temporal, applied to lists of values place by place.

use crate::graph::Values;
use tertium_algebra::{Algebra, Element};
use tertium_model::Connective;

pub fn not(algebra: &Algebra, a: &[Element]) -> Values {
    a.iter().map(|&a| algebra.not(a)).collect()
}

pub fn and(algebra: &Algebra, a: &[Element], b: &[Element]) -> Values {
    a.iter().zip(b).map(|(&a, &b)| algebra.meet(a, b)).collect()
}

pub fn or(algebra: &Algebra, a: &[Element], b: &[Element]) -> Values {
    a.iter().zip(b).map(|(&a, &b)| algebra.join(a, b)).collect()
}

pub fn apply(algebra: &Algebra, connective: Connective, operands: &[Values], length: usize) -> Values {
    let at = |place: usize| {
        let all = operands.iter().map(|operand| operand[place]);
        let (a, b) = (|| operands[0][place], || operands[1][place]);
        match connective {
            Connective::Not => algebra.not(a()),
            Connective::And => all.fold(algebra.top(), |a, b| algebra.meet(a, b)),
            Connective::Or => all.fold(algebra.bottom(), |a, b| algebra.join(a, b)),
            Connective::Implies => algebra.join(algebra.not(a()), b()),
            Connective::Iff => {
                algebra.join(algebra.meet(a(), b()), algebra.meet(algebra.not(a()), algebra.not(b())))
            }
            Connective::Equal => algebra.of_bool(a() == b()),
            Connective::AtMost => algebra.of_bool(algebra.at_most(a(), b())),
            Connective::Atom(_) | Connective::Ctl(..) | Connective::Ltl(..) => {
                unreachable!("{connective:?} is not a function of its operands")
            }
        }
    };
    (0..length).map(at).collect()
}
