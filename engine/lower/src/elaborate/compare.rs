//! Equality and order.

use super::{Checked, Elaborator, Operand, Scalar, Sort, Term};
use tertium_model::{Domain, ExprId, Op, Value};
use tertium_source::Diagnostic;
use tertium_syntax::Dialect;
use tertium_syntax::tree::{Expr, Infix, Link};

pub const TRUTH_HINT: &str =
    "a `boolean` is only ever true or false; the type `truth` has all the algebra's values";

impl<'a> Elaborator<'a> {
    /// A lone `=` or `!=`, whose left side can decide what a name on its right means.
    pub(super) fn equation(&mut self, left: &'a Expr<'a>, link: &'a Link<'a>) -> Checked<Term> {
        let left = self.operand(left);
        let label = left.as_ref().ok().and_then(|left| self.label_for(left, &link.operand));
        let right = match label {
            Some(term) => Operand { term, span: link.operand.outer_span },
            None => self.operand(&link.operand)?,
        };
        self.comparison(link.operator, &left?, &right).map(Term::logical)
    }

    /// XChek reads the `w` of `v = w` as a label of `v`, even if there is a variable `w`. SMV has no such
    /// clash, except that its variable `_process_selector_` has the processes' names as values.
    fn label_for(&mut self, left: &Operand, right: &Expr) -> Option<Term> {
        let Term::Scalar(Scalar { expr, sort: Sort::Symbol | Sort::Mixed }) = left.term else { return None };
        if self.dialect == Dialect::Smv {
            return self.process_test(left, right);
        }
        let name =
            right.as_name().filter(|name| self.indices.iter().all(|(index, _)| *index != name.text))?;
        let label = Value::Symbol(self.exprs.symbol_named(name.text)?);
        let has_label = |part: &ExprId| match self.exprs[*part].op {
            Op::Var(var) => self.exprs.variable(var).domain.code(self.exprs.algebra(), label).is_some(),
            op => op == Op::Const(label),
        };
        let is_label = has_label(&expr) || self.exprs[expr].operands.iter().any(has_label);
        is_label.then(|| Term::of(self.exprs.constant(label), Sort::Symbol))
    }

    fn process_test(&mut self, left: &Operand, right: &Expr) -> Option<Term> {
        if self.sources.snippet(left.span) != "_process_selector_" {
            return None;
        }
        let process = self.exprs.symbol_named(&format!("process {}", self.sources.snippet(right.span)))?;
        Some(Term::of(self.exprs.constant(Value::Symbol(process)), Sort::Symbol))
    }

    pub(super) fn comparison(&mut self, operator: Infix, left: &Operand, right: &Operand) -> Checked<ExprId> {
        match operator {
            Infix::Equal => self.equality(left, right),
            Infix::NotEqual => self.equality(left, right).map(|equal| self.exprs.not(equal)),
            _ => self.ordering(operator, left, right),
        }
    }

    fn equality(&mut self, left: &Operand, right: &Operand) -> Checked<ExprId> {
        match (&left.term, &right.term) {
            (&Term::Scalar(a), &Term::Scalar(b)) => {
                let sort = if a.sort == b.sort { a.sort } else { self.comparable_sort(left, right)? };
                let (a, b) =
                    (self.convert_scalar(a, sort, left.span), self.convert_scalar(b, sort, right.span));
                if sort == Sort::Logical {
                    self.warn_of_two_valued_variable(left, a, b);
                }
                Ok(self.exprs.equal(a, b))
            }
            (Term::Array(a), Term::Array(b)) if a.axis == b.axis => {
                self.spend(a.size, left.span)?;
                let pairs = left.elements().zip(right.elements());
                let equalities: Checked<Vec<ExprId>> = pairs.map(|(a, b)| self.equality(&a, &b)).collect();
                Ok(self.exprs.and(equalities?))
            }
            (Term::Scalar(_), Term::Set(..)) if self.dialect == Dialect::Xchek => self.inclusion(left, right),
            (Term::Array(_), Term::Array(_)) => self.mismatch(left, right),
            (Term::Scalar(_), _) => self.mistyped(right, "a single value", ""),
            _ => self.mistyped(left, "a single value", ""),
        }
    }

    /// An integer and a symbol can share a set or a `case`, but comparing them is a mistake.
    pub(super) fn comparable_sort(&mut self, left: &Operand, right: &Operand) -> Checked<Sort> {
        let sort = self.common_sort(&[left.clone(), right.clone()])?;
        let has_mixed = [left, right].iter().any(|operand| operand.term.sort() == Some(Sort::Mixed));
        if sort == Sort::Mixed && !has_mixed { self.mismatch(left, right) } else { Ok(sort) }
    }

    fn warn_of_two_valued_variable(&mut self, left: &Operand, variable: ExprId, value: ExprId) {
        if let (Op::Var(var), Op::Const(value @ Value::Partial(_))) =
            (self.exprs[variable].op, self.exprs[value].op)
            && self.exprs.variable(var).domain == Domain::Bool
        {
            let value = self.exprs.spell(value, tertium_model::Type::Truth);
            let message = format!("{} is never `{value}`", self.quote(left.span));
            self.warn_once(Diagnostic::warning(left.span, message).hint(TRUTH_HINT));
        }
    }

    fn ordering(&mut self, operator: Infix, left: &Operand, right: &Operand) -> Checked<ExprId> {
        let is_lattice = [left, right].iter().any(|side| side.term.sort() == Some(Sort::Logical))
            && [left, right].iter().all(|side| self.passes_for(&side.term, Sort::Logical));
        let (a, b) = if is_lattice {
            let what = format!("`{}` on booleans", operator.spelling());
            self.beyond_nusmv(left.span.to(right.span), &what, "`a <= b` is `a -> b`");
            (self.truth(left)?, self.truth(right)?)
        } else {
            self.numeric_pair(left, right).map(|(a, b, _)| (a, b))?
        };
        let (lower, upper) = if matches!(operator, Infix::Less | Infix::AtMost) { (a, b) } else { (b, a) };
        Ok(match operator {
            Infix::AtMost | Infix::AtLeast => self.exprs.at_most(lower, upper),
            _ if is_lattice => {
                let same = self.exprs.equal(lower, upper);
                let parts = [self.exprs.at_most(lower, upper), self.exprs.not(same)];
                self.exprs.and(parts)
            }
            _ => self.exprs.less(lower, upper),
        })
    }
}
