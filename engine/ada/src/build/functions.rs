//! Functions. One that only chooses among values is an expression, and takes no step.

use super::scope::Entity;
use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked, Level};
use crate::expr::Expr;
use crate::syntax::tree::{Association, Mode, Statement, StatementKind};
use tertium_source::Span;

/// The `return` statements so far.
struct Returns {
    ty: Type,
    name: Span,
    /// Each with where it is reached, unless an earlier one is.
    values: Vec<(Expr, Operand)>,
    /// Where none is reached.
    is_open: Expr,
}

impl<'a> Builder<'a> {
    pub(super) fn function_value(
        &mut self,
        id: usize,
        arguments: &'a [Association<'a>],
        span: Span,
    ) -> Checked<Operand> {
        let ((formals, body), (function, scope)) = (self.callable(id, span)?, self.subprograms[id]);
        let Some(result) = &function.result else {
            return self.refuse(
                span,
                format!("`{}` is a procedure", function.name.text),
                "call it as a statement",
            );
        };
        if let Some(formal) = formals.iter().find(|formal| formal.mode != Mode::In) {
            return self.impure(formal.name.span);
        }
        let matched = formals.iter().zip(self.matched(&formals, arguments, span)?);
        let actuals = matched.map(|(formal, it)| self.argument(formal, it)).collect::<Checked<Vec<_>>>()?;
        let scope = self.new_scope_of(function.name, scope);
        self.calling.push(id);
        let value = self.inside(scope, None, |this| {
            let ty = this.subtype(result)?;
            for (formal, actual) in formals.iter().zip(actuals) {
                let ty = if let Type::Unconstrained(..) = formal.ty { actual.ty } else { formal.ty.clone() };
                this.declare(
                    formal.name,
                    Ok(Entity::Object(Operand { ty, cells: actual.cells, is_variable: false })),
                );
            }
            this.level = Level::Function;

            this.declarations(&body.declarations);
            let mut returns =
                Returns { ty, name: function.name.span, values: Vec::new(), is_open: Expr::truth(true) };
            this.gather(&body.statements, &Expr::truth(true), &mut returns)?;
            let (message, hint) =
                (format!("`{}` can end without a value", function.name.text), "add a `return`");
            if returns.values.is_empty() {
                return this.refuse(function.name.span, message, hint);
            }
            this.check(&returns.is_open, function.name.span, message, hint);
            let value = this.chosen(returns.values, span)?;
            Ok(if let Type::Unconstrained(..) = returns.ty {
                value
            } else {
                Operand { ty: returns.ty, ..value }
            })
        });
        self.calling.pop();
        value
    }

    /// `path` is where the conditions around the statements hold.
    fn gather(&mut self, statements: &'a [Statement<'a>], path: &Expr, returns: &mut Returns) -> Checked<()> {
        statements.iter().try_for_each(|it| self.nested(it.span, |this| this.gather_one(it, path, returns)))
    }

    fn gather_one(
        &mut self,
        statement: &'a Statement<'a>,
        path: &Expr,
        returns: &mut Returns,
    ) -> Checked<()> {
        let (is_reached, span) = (path.and(&returns.is_open), statement.span);
        self.bounded(Operand::scalar(Scalar::BOOLEAN, is_reached.clone()), span)?;
        match &statement.kind {
            StatementKind::Null | StatementKind::Delay(_) => Ok(()),
            StatementKind::Return(Some(value)) => {
                let value =
                    self.given(&is_reached, |this| this.assignable(value, &returns.ty, returns.name))?;
                returns.values.push((path.clone(), value));
                returns.is_open = returns.is_open.and(&path.not());
                Ok(())
            }
            StatementKind::If(arms, otherwise) => {
                let mut rest = path.clone();
                for (condition, statements) in arms {
                    let condition =
                        self.given(&rest.and(&returns.is_open), |this| this.condition(condition))?;
                    self.gather(statements, &rest.and(&condition), returns)?;
                    rest = rest.and(&condition.not());
                }
                self.gather(otherwise, &rest, returns)
            }
            StatementKind::Case(value, arms) => {
                let conditions = self.given(&is_reached, |this| this.case_conditions(value, arms, span))?;
                conditions
                    .iter()
                    .zip(arms)
                    .try_for_each(|(it, (_, arm))| self.gather(arm, &path.and(it), returns))
            }
            StatementKind::Call(written) => match self.call(written)? {
                call if matches!(call.callee, Entity::Library) && call.name.key() != "get" => {
                    self.library_call(&call)
                }
                _ => self.impure(span),
            },
            _ => self.impure(span),
        }
    }

    pub(super) fn impure<T>(&mut self, span: Span) -> Checked<T> {
        let hint = match self.is_before_tasks() {
            true => "to number the tasks of an array, let the main procedure call an entry of each",
            false => "make it a procedure with an `out` parameter",
        };
        self.refuse(span, "a function can have only constants, `if`, `case` and `return`", hint)
    }
}
