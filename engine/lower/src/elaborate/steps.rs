//! `next`, and the places where an expression may not read a step.

use super::sets::Part;
use super::{Checked, Elaborator, Operand, Shape, Term};
use tertium_model::{ExprId, Exprs, Op, Role};
use tertium_source::Span;
use tertium_syntax::tree::Expr;

/// What an expression may read besides the current state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    State,
    Inputs,
    Step,
}

impl Reading {
    fn allows(self, exprs: &Exprs, expr: ExprId) -> bool {
        match self {
            Reading::State => !exprs[expr].reads_step(),
            Reading::Inputs => !exprs[expr].reads_next,
            Reading::Step => true,
        }
    }
}

impl<'a> Elaborator<'a> {
    pub(super) fn in_next_state(&mut self, operand: &Operand, span: Span) -> Checked<Term> {
        if let Term::Instance(_) = operand.term {
            return self.mistyped(operand, "a value", "");
        }
        self.spend(operand.term.size(), span)?;
        match self.forbidden_part(&operand.term, Reading::State) {
            None => Ok(self.advance(&operand.term)),
            Some(part) if self.exprs[part].reads_next => self.refuse(
                span,
                "`next` cannot be used inside `next`",
                "keep the value in a variable for one step",
            ),
            Some(part) => {
                let message = format!("{} has no next value", self.input_in(part));
                self.refuse(
                    span,
                    message,
                    "an input belongs to a step; declare it under `VAR` to make it part of the state",
                )
            }
        }
    }

    fn advance(&mut self, term: &Term) -> Term {
        match term {
            Term::Scalar(scalar) => Term::of(self.advance_expr(scalar.expr), scalar.sort),
            Term::Array(array) => {
                Term::array(array.axis, array.elements.iter().map(|part| self.advance(part)).collect())
            }
            Term::Instance(_) => term.clone(),
            &Term::Set(_, sort) => {
                let advance = |this: &mut Self, shape| match shape {
                    Shape::One(expr) => Part::One(this.advance_expr(expr)),
                    Shape::Case(mut arms, default) => {
                        arms.iter_mut().for_each(|(guard, _)| *guard = this.advance_expr(*guard));
                        this.part(Shape::Case(arms, default))
                    }
                    shape => this.part(shape),
                };
                self.fold(term, false, advance).term(sort)
            }
        }
    }

    fn advance_expr(&mut self, expr: ExprId) -> ExprId {
        let next = |exprs: &mut Exprs, op| if let Op::Var(var) = op { Some(exprs.next(var)) } else { None };
        self.next_state.apply(&mut self.exprs, expr, next)
    }

    /// The operand of an expression that stands in `place`, which allows only some reading.
    pub fn restricted(&mut self, expr: &'a Expr<'a>, reading: Reading, place: &str) -> Checked<Operand> {
        let (operand, mentions) = self.mentioning(|this| this.operand(expr));
        let operand = operand?;
        let Some(mut part) = self.forbidden_part(&operand.term, reading) else {
            self.warn_of_idle_step(mentions, reading, place, expr.span);
            return Ok(operand);
        };
        let mut culprit = expr;
        while let Some(inner) = self.forbidden_inner(culprit, reading) {
            (culprit, part) = inner;
        }
        let (what, hint) = if self.exprs[part].reads_next {
            let what = if culprit.as_name().is_some() { " uses `next`, which" } else { "" };
            let hint = "`next` belongs in `TRANS`, `next(x) :=`, `INVARSPEC` and `LTLSPEC`; CTL looks ahead with `AX` and `EX`";
            (format!("{}{what}", self.quote(culprit.span)), hint)
        } else {
            let hint = "an input belongs to a step, not to a state; `TRANS`, `next(x) :=`, `FAIRNESS` and `LTLSPEC` can read it";
            (self.input_in(part), hint)
        };
        self.refuse(culprit.span, format!("{what} cannot be used in {place}"), hint)
    }

    pub fn restricted_condition(
        &mut self,
        expr: &'a Expr<'a>,
        reading: Reading,
        place: &str,
    ) -> Checked<ExprId> {
        let operand = self.restricted(expr, reading, place)?;
        self.truth(&operand)
    }

    fn forbidden_part(&mut self, term: &Term, reading: Reading) -> Option<ExprId> {
        match term {
            _ if reading == Reading::Step => None,
            Term::Scalar(scalar) => Some(scalar.expr).filter(|&expr| !reading.allows(&self.exprs, expr)),
            _ => self.ingredients(term).into_iter().find(|&expr| !reading.allows(&self.exprs, expr)),
        }
    }

    fn forbidden_inner(&mut self, expr: &'a Expr<'a>, reading: Reading) -> Option<(&'a Expr<'a>, ExprId)> {
        let mut parts = Vec::new();
        if !matches!(expr.kind, tertium_syntax::tree::ExprKind::Select(..)) && expr.depth() > 0 {
            expr.kind.for_each_part(&mut |part| parts.push(part));
        }
        // A part may mean nothing on its own, which is no further error.
        let known = self.diagnostics.len();
        let inner = parts.into_iter().find_map(|part| {
            let term = self.term(part).ok()?;
            Some((part, self.forbidden_part(&term, reading)?))
        });
        self.diagnostics.truncate(if self.is_exhausted() { usize::MAX } else { known });
        inner
    }

    fn input_in(&self, expr: ExprId) -> String {
        let mut variables = self.exprs.support([expr]).into_iter().map(|var| self.exprs.variable(var));
        match variables.find(|variable| variable.role == Role::Input) {
            Some(input) => format!("the input `{}`", input.name),
            None => "the input `running`".into(),
        }
    }
}
