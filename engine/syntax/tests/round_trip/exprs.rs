//! Random expressions and types. They are trees and not text, so that the reader has no say in them, and
//! they need mean nothing.

use crate::operators::{Form, forms};
use tertium_source::Span;
use tertium_syntax::Dialect;
use tertium_syntax::tree::{
    Binder, Dimension, Element, Expr, ExprKind, Infix, Link, Name, Quantifier, Selector, Type,
};

const NAMES: &[&str] = &["a", "b", "x1", "_y", "n-1", "é", "p$#", "modest", "inner", "AGE", "cases", "Up"];
/// Outside SMV these need quotes, or are told from keywords by their position.
const XCHEK_NAMES: &[&str] = &["door open", "a.b", "1st", "a--b", "rule", "FINAL", "mod", "all", "case"];
/// The operators that can share a chain.
const LEVELS: [&[Infix]; 7] = {
    use Infix::*;
    [
        &[Or, Xor, Xnor],
        &[And],
        &[Equal, NotEqual, Less, AtMost, Greater, AtLeast],
        &[Union],
        &[ShiftLeft, ShiftRight],
        &[Add, Subtract],
        &[Multiply, Divide, Remainder],
    ]
};

pub fn node(kind: ExprKind<'static>) -> Expr<'static> {
    Expr::new(kind, Span::default())
}

pub fn word(text: &'static str) -> Name<'static> {
    Name { text, span: Span::default() }
}

pub fn name(text: &'static str) -> Expr<'static> {
    node(ExprKind::Name(text))
}

pub struct Generator {
    pub random: fastrand::Rng,
    pub is_smv: bool,
    forms: Vec<Form>,
    /// How many more levels may be nested.
    pub room: u32,
}

impl Generator {
    pub fn new(dialect: Dialect, seed: u64) -> Generator {
        Generator {
            random: fastrand::Rng::with_seed(seed),
            is_smv: dialect == Dialect::Smv,
            forms: forms(),
            room: 3,
        }
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    pub fn some<T>(&mut self, least: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.random.usize(..3)).map(|_| make(self)).collect()
    }

    pub fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.random.bool().then(|| make(self))
    }

    pub fn plain_word(&mut self) -> Name<'static> {
        word(self.pick(NAMES))
    }

    pub fn word(&mut self) -> Name<'static> {
        if self.is_smv || self.random.u8(..4) > 0 { self.plain_word() } else { word(self.pick(XCHEK_NAMES)) }
    }

    pub fn formula(&mut self) -> Expr<'static> {
        self.room = 5;
        self.expr()
    }

    pub fn expr(&mut self) -> Expr<'static> {
        if self.room == 0 || self.random.u8(..6) == 0 {
            return self.leaf();
        }
        self.room -= 1;
        let expr = match self.random.u8(..8) {
            0 | 1 => node(self.compound()),
            2 => self.chain(),
            _ => {
                // Most forms are temporal, so half the draws are from the others, which come first.
                let count = if self.random.bool() { 28 } else { self.forms.len() };
                let form = self.forms[self.random.usize(..count)];
                form.apply((0..form.arity()).map(|_| self.expr()).collect())
            }
        };
        self.room += 1;
        expr
    }

    fn leaf(&mut self) -> Expr<'static> {
        let random = &mut self.random;
        match random.u8(..12) {
            0 | 1 => node(ExprKind::Number(random.i128(0..i128::MAX) >> random.u32(..127))),
            2 => node(ExprKind::Word {
                signed: random.bool(),
                is_decimal: random.bool(),
                width: random.u32(1..99),
                digits: random.u128(..1 << 20),
            }),
            // Values of algebras, and variables that are named like operators.
            3 => name(self.pick(&["T", "F"])),
            4 if !self.is_smv => name(self.pick(&["G", "X", "U", "AG"])),
            _ => name(self.word().text),
        }
    }

    fn chain(&mut self) -> Expr<'static> {
        let level =
            if self.is_smv && self.random.u8(..8) == 0 { &[Infix::Implies] } else { self.pick(&LEVELS) };
        let links = self.some(1, |it| Link { operator: it.pick(level), operand: it.expr() });
        node(ExprKind::Chain(Box::new(self.expr()), links))
    }

    fn compound(&mut self) -> ExprKind<'static> {
        let arm = |it: &mut Self| [it.expr(), it.expr()];
        match self.random.u8(..8) {
            0 => ExprKind::Set(self.some(1, Self::expr)),
            1 => ExprKind::Array(self.some(1, Self::expr)),
            2 => ExprKind::Call(self.word(), self.some(0, Self::expr)),
            3 => ExprKind::Select(Box::new(self.selectable()), self.some(1, Self::selector)),
            4 => ExprKind::Case(self.some(1, arm), Some(Box::new(self.expr()))),
            5 => ExprKind::Placeholder(self.plain_word(), self.some(0, Self::expr)),
            6 => ExprKind::ConstArray(Box::new(self.ty()), Box::new(self.expr())),
            _ if self.is_smv => ExprKind::Case(self.some(1, arm), None),
            _ => {
                let quantifier = self.pick(&[Quantifier::All, Quantifier::Exists]);
                ExprKind::Quantified(quantifier, self.some(1, Self::binder), Box::new(self.expr()))
            }
        }
    }

    /// `1.a` is refused as a real number.
    fn selectable(&mut self) -> Expr<'static> {
        let expr = self.expr();
        if matches!(expr.kind, ExprKind::Number(_)) { name("a") } else { expr }
    }

    pub fn selector(&mut self) -> Selector<'static> {
        match self.random.u8(..4) {
            0 => Selector::Member(self.word()),
            1 => Selector::Bits(Box::new([self.expr(), self.expr()])),
            _ => Selector::Index(self.expr()),
        }
    }

    pub fn binder(&mut self) -> Binder<'static> {
        Binder { name: self.word(), values: self.expr() }
    }

    pub fn ty(&mut self) -> Type<'static> {
        let range = |it: &mut Self| Form::Infix(Infix::Range).apply(vec![it.expr(), it.expr()]);
        let dimensions = self.some(0, |it| {
            if it.random.bool() { Dimension::Range(range(it)) } else { Dimension::Word(it.expr()) }
        });
        let element = match self.random.u8(..4) {
            0 => Element::Range(range(self)),
            1 => Element::Enumeration(self.some(1, |it| name(it.word().text))),
            2 => Element::Word { signed: self.random.bool(), width: self.expr() },
            _ => Element::Named {
                name: self.word(),
                arguments: self.some(0, Self::expr),
                is_process: self.random.bool(),
            },
        };
        Type { dimensions, element, span: Span::default() }
    }
}
