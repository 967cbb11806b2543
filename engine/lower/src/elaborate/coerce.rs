//! Demands that an operand be of some kind, and converts it where the dialect allows.

use super::term::Array;
use super::{Checked, Elaborator, Operand, Scalar, Sort, Term};
use std::rc::Rc;
use tertium_model::{ExprId, Type, Value, Word};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::Dialect;
use tertium_syntax::tree::Expr;

impl<'a> Elaborator<'a> {
    pub fn mistyped<T>(&mut self, operand: &Operand, needed: &str, hint: &str) -> Checked<T> {
        let (subject, found) = (self.quote(operand.span), operand.term.describe());
        let hint = match operand.term {
            Term::Set(..) => "a set can be assigned, or tested with `in`",
            Term::Array(_) => "pick one element, as in `a[0]`",
            Term::Instance(_) => "name one of its variables, as in `instance.x`",
            Term::Scalar(_) => hint,
        };
        self.refuse(operand.span, format!("{subject} is {found}, but {needed} is needed here"), hint)
    }

    pub fn scalar(&mut self, operand: &Operand) -> Checked<Scalar> {
        match operand.term {
            Term::Scalar(scalar) => Ok(scalar),
            _ => self.mistyped(operand, "a single value", ""),
        }
    }

    pub fn array(&mut self, operand: &Operand) -> Checked<Rc<Array>> {
        if let Term::Array(array) = &operand.term {
            return Ok(array.clone());
        }
        let message = format!("{} is not an array, or has no such element", self.quote(operand.span));
        self.refuse(operand.span, message, "an array is declared like `a : array 0..3 of boolean;`")
    }

    pub fn truth(&mut self, operand: &Operand) -> Checked<ExprId> {
        match operand.term {
            Term::Scalar(scalar) if self.passes_for_truth(scalar) => {
                Ok(self.convert_scalar(scalar, Sort::Logical, operand.span))
            }
            _ => self.mistyped(operand, "a condition", "compare it with a value, using `=`"),
        }
    }

    /// A condition that is top or bottom in every state.
    pub fn two_valued(&mut self, condition: ExprId, span: Span, role: &str) -> Checked<ExprId> {
        if self.exprs[condition].ty == Type::Bool {
            return Ok(condition);
        }
        let top = self.exprs.algebra().name_of(self.exprs.algebra().top());
        let hint = format!("compare truth values to get a plain answer, as in `u = {top}` or `u != false`");
        self.refuse(span, format!("{role} must be true or false, but this can have a value in between"), hint)
    }

    pub fn integer(&mut self, operand: &Operand) -> Checked<ExprId> {
        match operand.term {
            Term::Scalar(scalar) if self.passes_for_integer(scalar) => {
                Ok(self.convert_scalar(scalar, Sort::Integer, operand.span))
            }
            Term::Scalar(Scalar { sort: Sort::Logical | Sort::Word(_), .. }) => {
                self.mistyped(operand, "an integer", "`toint(x)` converts it")
            }
            _ => self.mistyped(
                operand,
                "an integer",
                "the names in an enumeration have no order and no arithmetic",
            ),
        }
    }

    /// An integer, or a word taken as one.
    pub(super) fn amount(&mut self, operand: &Operand) -> Checked<ExprId> {
        match operand.term {
            Term::Scalar(Scalar { expr, sort: Sort::Word(_) }) => Ok(self.exprs.to_integer(expr)),
            _ => self.integer(operand),
        }
    }

    pub(super) fn word(&mut self, operand: &Operand) -> Checked<(ExprId, Word)> {
        match operand.term {
            Term::Scalar(Scalar { expr, sort: Sort::Word(word) }) => Ok((expr, word)),
            _ => self.mistyped(
                operand,
                "a word",
                "a word is declared like `unsigned word[4]`, and written like `0ud4_9`",
            ),
        }
    }

    pub fn constant(&mut self, expr: &'a Expr<'a>) -> Checked<i128> {
        let operand = self.operand(expr)?;
        self.constant_operand(&operand)
    }

    pub(super) fn constant_operand(&mut self, operand: &Operand) -> Checked<i128> {
        let value = self.amount(operand)?;
        match self.fixed_number(value) {
            Some(number) => Ok(number),
            None => self.not_constant(operand.span),
        }
    }

    pub fn not_constant<T>(&mut self, span: Span) -> Checked<T> {
        let message = format!("{} is not a constant, but one is needed here", self.quote(span));
        self.refuse(
            span,
            message,
            "it may use numbers and names defined as numbers, but no variable or division by zero",
        )
    }

    /// The value of an integer that can have only one.
    pub(super) fn fixed_number(&self, expr: ExprId) -> Option<i128> {
        let (low, high) = self.exprs[expr].ty.bounds()?;
        (low == high && !self.exprs[expr].may_be_undefined).then_some(low)
    }

    /// In old SMV, 0 and 1 are booleans. In XChek's languages, a label such as `T` can name a truth value too.
    fn passes_for_truth(&self, Scalar { expr, sort }: Scalar) -> bool {
        match (sort, self.dialect) {
            (Sort::Logical, _) => true,
            (Sort::Integer, Dialect::Smv) => {
                matches!(self.exprs[expr].ty, Type::Integer { low: 0.., high: ..=1 })
            }
            (Sort::Symbol, Dialect::Xchek) => self.label_as_truth(expr).is_some(),
            _ => false,
        }
    }

    fn passes_for_integer(&self, Scalar { expr, sort }: Scalar) -> bool {
        sort == Sort::Integer || self.dialect == Dialect::Smv && self.exprs[expr].ty == Type::Bool
    }

    fn label_as_truth(&self, expr: ExprId) -> Option<Value> {
        let Value::Symbol(symbol) = self.exprs.as_constant(expr)? else { return None };
        self.truth_value_named(self.exprs.symbol_name(symbol))
    }

    /// Whether a scalar, or each member of a set, can be taken as a value of the sort.
    pub fn passes_for(&mut self, term: &Term, wanted: Sort) -> bool {
        let Some(sort) = term.sort() else { return false };
        let passes = match wanted {
            _ if sort == wanted => return true,
            Sort::Mixed => return sort.is_enumerable(),
            Sort::Logical => Self::passes_for_truth,
            Sort::Integer => Self::passes_for_integer,
            Sort::Symbol | Sort::Word(_) => return false,
        };
        self.leaves(term).into_iter().all(|expr| passes(self, Scalar { expr, sort }))
    }

    /// The sort that all the operands pass for, which are at least one.
    pub(super) fn common_sort(&mut self, operands: &[Operand]) -> Checked<Sort> {
        if let Some(odd) = operands.iter().find(|operand| operand.term.sort().is_none()) {
            return self.mistyped(odd, "a single value", "");
        }
        let first = &operands[0];
        let sort = first.term.sort().expect("each has one");
        let Some(other) = operands.iter().find(|operand| operand.term.sort() != Some(sort)) else {
            return Ok(sort);
        };
        let is_common =
            |this: &mut Self, sort| operands.iter().all(|operand| this.passes_for(&operand.term, sort));
        let has_logical = operands.iter().any(|operand| operand.term.sort() == Some(Sort::Logical));
        let candidates: &[Sort] = if has_logical { &[Sort::Logical, Sort::Integer] } else { &[Sort::Mixed] };
        match candidates.iter().find(|&&sort| is_common(self, sort)) {
            Some(&sort) => Ok(sort),
            None => self.mismatch(first, other),
        }
    }

    pub fn mismatch<T>(&mut self, first: &Operand, second: &Operand) -> Checked<T> {
        let hint = match (first.term.sort(), second.term.sort()) {
            (Some(Sort::Word(_)), Some(Sort::Word(_))) => {
                "`resize`, `signed` and `unsigned` convert between words".into()
            }
            (Some(Sort::Word(word)), Some(Sort::Integer)) | (Some(Sort::Integer), Some(Sort::Word(word))) => {
                let sign = if word.signed { 's' } else { 'u' };
                format!(
                    "words and integers do not mix; write 1 as `0{sign}d{}_1`, or use `toint`",
                    word.width
                )
            }
            (Some(Sort::Logical), _) | (_, Some(Sort::Logical)) if self.dialect == Dialect::Smv => {
                "the values of a boolean are `TRUE` and `FALSE`".into()
            }
            (Some(Sort::Logical), _) | (_, Some(Sort::Logical)) => {
                "the values of a boolean are `true` and `false`".into()
            }
            _ => "both must have the same type".to_string(),
        };
        let [one, other] = [first, second].map(|operand| operand.term.describe());
        let subject =
            Some(self.quote(first.span)).filter(|quote| quote != "this").unwrap_or("the other part".into());
        let message = format!("{} is {other}, but {subject} is {one}", self.quote(second.span));
        self.fail(Diagnostic::error(second.span, message).hint(hint))
    }

    /// The operand, which passes for the sort, as a term of that sort.
    pub fn convert(&mut self, operand: &Operand, sort: Sort) -> Term {
        match operand.term {
            Term::Scalar(scalar) => Term::of(self.convert_scalar(scalar, sort, operand.span), sort),
            Term::Set(set, old) if old == sort || sort == Sort::Mixed => Term::Set(set, sort),
            _ => self.convert_set(operand, sort),
        }
    }

    pub(super) fn convert_scalar(&mut self, scalar: Scalar, sort: Sort, span: Span) -> ExprId {
        let converted = match (scalar.sort, sort) {
            (Sort::Symbol, Sort::Logical) => {
                return self
                    .label_as_truth(scalar.expr)
                    .map_or(scalar.expr, |value| self.exprs.constant(value));
            }
            (Sort::Integer, Sort::Logical) => {
                let one = self.exprs.integer(1);
                self.exprs.equal(scalar.expr, one)
            }
            (Sort::Logical, Sort::Integer) => self.zero_or_one(scalar.expr),
            _ => return scalar.expr,
        };
        let hint =
            "since version 2.5 it wants `TRUE` and `FALSE`, and converts with `bool(n)` and `toint(b)`";
        self.beyond_nusmv(span, "this mix of booleans and numbers", hint);
        converted
    }

    pub(super) fn zero_or_one(&mut self, condition: ExprId) -> ExprId {
        let [zero, one] = [0, 1].map(|number| self.exprs.integer(number));
        self.exprs.if_then_else(condition, one, zero)
    }
}
