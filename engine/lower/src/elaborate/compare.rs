//! Equality and order.

use super::{Checked, Elaborator, Operand, Origin, Scalar, Sort, Term};
use tertium_model::{Domain, ExprId, Op, Value, VarId};
use tertium_source::{Diagnostic, Severity, Span};
use tertium_syntax::tree::{Expr, Infix, Link, Name};
use tertium_syntax::{Dialect, limits};

pub const TRUTH_HINT: &str =
    "a `boolean` is only ever true or false; the type `truth` has all the algebra's values";

#[derive(Clone, Copy)]
pub struct Comparison {
    pub var: VarId,
    pub value: Value,
    /// That of the value.
    pub span: Span,
}

impl<'a> Elaborator<'a> {
    /// A lone `=` or `!=`, whose left side can decide what a name on its right means.
    pub(super) fn equation(&mut self, left: &'a Expr<'a>, link: &'a Link<'a>) -> Checked<Term> {
        let left = self.operand(left);
        let label = left.as_ref().ok().and_then(|left| self.label_for(left, &link.operand));
        let right = match label {
            Some(term) => Operand { term, span: link.operand.outer_span },
            None => {
                left.iter().try_for_each(|left| self.check_value_name(left, &link.operand))?;
                self.operand(&link.operand)?
            }
        };
        self.comparison(link.operator, &left?, &right).map(Term::logical)
    }

    #[inline(never)]
    fn check_value_name(&mut self, left: &Operand, right: &Expr) -> Checked<()> {
        match (&left.term, right.as_name()) {
            (&Term::Scalar(Scalar { expr, sort: Sort::Symbol | Sort::Mixed }), Some(name))
                if self.is_unknown(name.text)
                    && let Op::Var(var) | Op::Next(var) = self.exprs[expr].op =>
            {
                self.unknown_value(name, var)
            }
            _ => Ok(()),
        }
    }

    /// If a property compares a variable with a value, checks that the variable can have it.
    pub(super) fn note_comparison(&mut self, variable: ExprId, constant: ExprId, span: Span) {
        let (Op::Var(var) | Op::Next(var), Op::Const(value)) =
            (self.exprs[variable].op, self.exprs[constant].op)
        else {
            return;
        };
        let text = &self.exprs.spell(value, self.exprs[variable].ty);
        // An index may well run past the values of one variable.
        if !self.indices.is_empty() && self.sources.snippet(span) != text {
            return;
        }
        if self.exprs.variable(var).domain.code(self.exprs.algebra(), value).is_some() {
            self.comparisons.push(Comparison { var, value, span });
        } else if !self.exprs[variable].ty.is_logical()
            && self.doubted.len() < limits::ERRORS
            && self.doubted.insert(span)
        {
            let mut warning = self.no_such_value(Severity::Warning, Name { text, span }, var);
            warning.fixes.retain(|_| self.sources.snippet(span) == text);
            self.report(warning);
        }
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
                if self.origin != Origin::Model {
                    self.note_comparison(a, b, right.span);
                    self.note_comparison(b, a, left.span);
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
