//! A program's expressions as the model's.

use super::Encoder;
use crate::expr::{Expr, Op, options};
use crate::program::Sort;
use crate::range::Range;
use tertium_model::{Arithmetic, Domain, ExprId, Value};

impl Encoder<'_> {
    pub(super) fn value(&mut self, number: i128, sort: Sort) -> Value {
        match sort {
            Sort::Boolean => Value::Bool(number != 0),
            Sort::Integer => Value::Number(number),
            Sort::Enumeration(_) => Value::Symbol(self.exprs.symbol(&self.program.spell(number, sort))),
        }
    }

    pub(super) fn constant(&mut self, number: i128, sort: Sort) -> ExprId {
        let value = self.value(number, sort);
        self.exprs.constant(value)
    }

    pub(super) fn domain(&mut self, Range { low, high }: Range, sort: Sort) -> Domain {
        match sort {
            Sort::Boolean => Domain::Bool,
            Sort::Integer => Domain::Range { low, high },
            Sort::Enumeration(_) => {
                Domain::Enum((low..=high).map(|it| self.value(it, sort)).collect::<Vec<_>>().into())
            }
        }
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> ExprId {
        self.term(expr, Sort::Boolean)
    }

    /// The sort must have every value of the expression's range.
    pub(super) fn term(&mut self, expr: &Expr, sort: Sort) -> ExprId {
        if let Some((_, known)) = self.terms.get(&(expr.identity(), sort)) {
            return *known;
        }
        let term = match expr.op {
            Op::Const => self.constant(expr.range.low, sort),
            Op::Pick(first) => {
                let (index, mut arms) = (&expr.operands[0], Vec::new());
                for at in options(first, index.range, expr.operands.len()) {
                    arms.push((
                        self.has_value(index, first + at as i128 - 1),
                        self.term(&expr.operands[at], sort),
                    ));
                }
                let (_, last) = arms.pop().expect("a pick has options");
                self.exprs.case(arms, last)
            }
            _ => {
                let own = self.sort_of(expr);
                let term = self.operation(expr, own);
                self.converted(term, expr.range, own, sort)
            }
        };
        self.terms.insert((expr.identity(), sort), (expr.clone(), term));
        term
    }

    pub(super) fn has_value(&mut self, expr: &Expr, value: i128) -> ExprId {
        self.condition(&expr.with(Op::Equal, &Expr::number(value)))
    }

    /// The one in which it needs no conversion.
    fn sort_of(&self, expr: &Expr) -> Sort {
        let is_boolean = |expr: &Expr| Range::BOOLEAN.encloses(expr.range);
        match expr.op {
            Op::Var(var) => self.program.variables[var].sort,
            Op::Equal | Op::Less => Sort::Boolean,
            Op::Min | Op::Max if expr.operands.iter().all(is_boolean) => Sort::Boolean,
            Op::Pick(_) => expr.operands[1..]
                .iter()
                .find(|it| it.op != Op::Const)
                .map_or(Sort::Integer, |it| self.sort_of(it)),
            _ => Sort::Integer,
        }
    }

    pub(super) fn fits(&self, range: Range, sort: Sort) -> bool {
        match sort {
            Sort::Boolean => Range::BOOLEAN.encloses(range),
            Sort::Integer => true,
            Sort::Enumeration(id) => {
                range.low >= 0 && range.high < self.program.enumerations[id].len() as i128
            }
        }
    }

    fn converted(&mut self, term: ExprId, range: Range, from: Sort, to: Sort) -> ExprId {
        if from == to {
            return term;
        }
        let mut arms = Vec::new();
        for number in range.low..range.high {
            let before = self.constant(number, from);
            arms.push((self.exprs.equal(term, before), self.constant(number, to)));
        }
        let last = self.constant(range.high, to);
        self.exprs.case(arms, last)
    }

    fn operation(&mut self, expr: &Expr, sort: Sort) -> ExprId {
        if let Op::Var(var) = expr.op {
            return self.exprs.var(self.vars[var].expect("what is read is tracked"));
        }
        let (first, second) = (&expr.operands[0], &expr.operands[1]);
        let of_operands = match expr.op {
            Op::Equal => {
                let own = self.sort_of(if first.op == Op::Const { second } else { first });
                if self.fits(first.range.hull(second.range), own) { own } else { Sort::Integer }
            }
            Op::Min | Op::Max => sort,
            _ => Sort::Integer,
        };
        let (a, b) = (self.term(first, of_operands), self.term(second, of_operands));
        match expr.op {
            Op::Equal => self.exprs.equal(a, b),
            Op::Less => self.exprs.less(a, b),
            Op::Min if sort == Sort::Boolean => self.exprs.and([a, b]),
            Op::Max if sort == Sort::Boolean => self.exprs.or([a, b]),
            Op::Min | Op::Max => {
                let takes_first =
                    if expr.op == Op::Min { self.exprs.less(a, b) } else { self.exprs.less(b, a) };
                self.exprs.if_then_else(takes_first, a, b)
            }
            Op::Add => self.arithmetic(Arithmetic::Add, a, b),
            Op::Subtract => self.arithmetic(Arithmetic::Subtract, a, b),
            Op::Multiply => self.arithmetic(Arithmetic::Multiply, a, b),
            Op::Divide => self.arithmetic(Arithmetic::Divide, a, b),
            _ => self.remainder(a, b, expr.op == Op::Mod),
        }
    }

    fn arithmetic(&mut self, op: Arithmetic, a: ExprId, b: ExprId) -> ExprId {
        self.exprs.arithmetic(op, a, b).unwrap_or_else(|_| {
            self.is_too_wide = true;
            a
        })
    }

    /// `rem` has the sign of the dividend, and `mod` that of the divisor. Both are 0 for a divisor of 0.
    fn remainder(&mut self, a: ExprId, b: ExprId, is_mod: bool) -> ExprId {
        let (zero, mut rest) = (self.exprs.integer(0), self.arithmetic(Arithmetic::Remainder, a, b));
        let is_undefined = self.exprs.equal(b, zero);
        if is_mod {
            let signs = [[(rest, zero), (zero, b)], [(zero, rest), (b, zero)]].map(|pair| {
                let pair = pair.map(|(low, high)| self.exprs.less(low, high));
                self.exprs.and(pair)
            });
            let (differs, moved) = (self.exprs.or(signs), self.arithmetic(Arithmetic::Add, rest, b));
            rest = self.exprs.if_then_else(differs, moved, rest);
        }
        self.exprs.if_then_else(is_undefined, zero, rest)
    }
}
