//! Everything that has a precedence, from the trees' own lists.

use crate::exprs::{node, word};
use tertium_syntax::tree::{Expr, ExprKind, Infix, Link, Modality, Prefix, Quantifier, Selector, Temporal};

#[derive(Clone, Copy)]
pub enum Form {
    Prefix(Prefix),
    Infix(Infix),
    Branch,
    Index,
    Temporal { quantifier: Option<Quantifier>, modality: Modality, is_bounded: bool, written: &'static str },
}

fn is_binary(modality: Modality) -> bool {
    "UWVST".contains(modality.spelling())
}

pub fn forms() -> Vec<Form> {
    let mut forms = vec![Form::Branch, Form::Index];
    forms.extend(Prefix::all().map(Form::Prefix).chain(Infix::all().map(Form::Infix)));
    let mut add = |quantifier, modality, is_bounded, written| {
        forms.push(Form::Temporal { quantifier, modality, is_bounded, written });
    };
    for modality in Modality::all() {
        add(None, modality, false, modality.spelling());
        add(None, modality, true, modality.spelling());
    }
    for (modality, written) in
        [(Modality::Globally, "[]"), (Modality::Finally, "◇"), (Modality::Release, "R")]
    {
        add(None, modality, false, written);
    }
    for (modality, is_bounded, some, all) in [
        (Modality::Next, false, "EX", "AX"),
        (Modality::Finally, false, "EF", "AF"),
        (Modality::Globally, false, "EG", "AG"),
        (Modality::Finally, true, "EBF", "ABF"),
        (Modality::Globally, true, "EBG", "ABG"),
        (Modality::Until, false, "U", "U"),
        (Modality::Until, true, "BU", "BU"),
        (Modality::WeakUntil, false, "W", "W"),
        (Modality::Release, false, "R", "V"),
    ] {
        add(Some(Quantifier::Exists), modality, is_bounded, some);
        add(Some(Quantifier::All), modality, is_bounded, all);
    }
    forms
}

impl Form {
    pub fn arity(self) -> usize {
        match self {
            Form::Prefix(_) => 1,
            Form::Infix(_) | Form::Index => 2,
            Form::Branch => 3,
            Form::Temporal { modality, .. } => 1 + usize::from(is_binary(modality)),
        }
    }

    /// Takes as many of the operands as it needs.
    pub fn apply(self, operands: Vec<Expr<'static>>) -> Expr<'static> {
        let mut operands = operands.into_iter();
        let mut take = || operands.next().unwrap();
        node(match self {
            Form::Prefix(operator) => ExprKind::Prefix(operator, Box::new(take())),
            Form::Infix(operator) => {
                ExprKind::Chain(Box::new(take()), vec![Link { operator, operand: take() }])
            }
            Form::Branch => ExprKind::Case(vec![[take(), take()]], Some(Box::new(take()))),
            Form::Index => ExprKind::Select(Box::new(take()), vec![Selector::Index(take())]),
            Form::Temporal { quantifier, modality, is_bounded, written } => {
                let (bounds, operator) = (is_bounded.then_some((2, 5)), word(written));
                let operands = (0..self.arity()).map(|_| take()).collect();
                ExprKind::Temporal(Box::new(Temporal { quantifier, modality, bounds, operator, operands }))
            }
        })
    }
}
