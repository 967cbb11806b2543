//! Parameters, and calls of procedures.

use super::declare::assignments;
use super::scope::{Entity, ScopeId};
use super::types::{Operand, Type};
use super::{Builder, Checked};
use crate::program::{Assignment, Move};
use crate::syntax::tree::{self, Association, Body, Mode, Name, Parameter};
use std::rc::Rc;
use tertium_source::Span;

pub struct Formal<'a> {
    pub name: Name<'a>,
    pub mode: Mode,
    pub ty: Type,
    default: Option<&'a tree::Expr<'a>>,
    /// Where its default is computed.
    scope: ScopeId,
}

impl<'a> Builder<'a> {
    pub(super) fn formals(&mut self, parameters: &'a [Parameter<'a>]) -> Checked<Rc<[Formal<'a>]>> {
        let mut formals = Vec::new();
        for Parameter { names, mode, ty, default } in parameters {
            let (ty, default, scope) = (self.subtype(ty)?, default.as_ref(), self.scope);
            formals.extend(names.iter().map(|&name| Formal {
                name,
                mode: *mode,
                ty: ty.clone(),
                default,
                scope,
            }));
        }
        Ok(formals.into())
    }

    /// The argument of each parameter, or none where its default stands in.
    pub(super) fn matched(
        &mut self,
        formals: &[Formal<'a>],
        arguments: &'a [Association<'a>],
        span: Span,
    ) -> Checked<Vec<Option<&'a tree::Expr<'a>>>> {
        self.spend(formals.len().saturating_mul(arguments.len()), span)?;
        let mut matched = vec![None; formals.len()];
        for (position, Association { choices, value }) in arguments.iter().enumerate() {
            let named =
                |key: Option<String>| formals.iter().position(|formal| Some(formal.name.key()) == key);
            let at = choices.first().map_or(Some(position), |choice| named(choice.as_name().map(Name::key)));
            match at.and_then(|at| matched.get_mut(at)) {
                Some(slot @ None) => *slot = Some(value),
                _ => {
                    return self.refuse(
                        value.span,
                        "no parameter is left for this argument",
                        "compare the call with the declaration",
                    );
                }
            }
        }
        match formals.iter().zip(&matched).find(|(formal, argument)| argument.or(formal.default).is_none()) {
            Some((formal, _)) => self.refuse(
                span,
                format!("this gives no value for `{}`", formal.name.text),
                "add one in brackets",
            ),
            None => Ok(matched),
        }
    }

    /// A variable, unless the parameter is only read.
    pub(super) fn argument(
        &mut self,
        formal: &Formal<'a>,
        written: Option<&'a tree::Expr<'a>>,
    ) -> Checked<Operand> {
        let is_task = matches!(formal.ty.leaf(), Type::Task(..));
        match (written, formal.default) {
            (Some(written), _) if formal.mode != Mode::In && !is_task => {
                let variable = self.variable(written)?;
                if !formal.ty.takes(&variable.ty) {
                    return self.mistyped(written.span, &variable.ty, &formal.ty.describe());
                }
                if formal.mode == Mode::InOut {
                    self.check_fits(&variable, &formal.ty, written.span, formal.name.span);
                }
                Ok(variable)
            }
            (Some(written), _) => self.assignable(written, &formal.ty, formal.name.span),
            (None, Some(default)) => {
                self.inside(formal.scope, None, |this| this.assignable(default, &formal.ty, formal.name.span))
            }
            (None, None) => unreachable!("the arguments are matched"),
        }
    }

    /// A subprogram's parameters and body, if it can be written out here.
    pub(super) fn callable(&mut self, id: usize, span: Span) -> Checked<(Rc<[Formal<'a>]>, &'a Body<'a>)> {
        let (subprogram, scope) = self.subprograms[id];
        let name = subprogram.name.text;
        if self.calling.contains(&id) {
            let message = format!("`{name}` calls itself, and recursion is not supported");
            return self.refuse(span, message, "write a loop in its place");
        }
        let Some(body) = &subprogram.body else {
            return self.refuse(
                subprogram.name.span,
                format!("`{name}` has no body"),
                "add one in the same file",
            );
        };
        Ok((self.inside(scope, None, |this| this.formals(&subprogram.parameters))?, body))
    }

    /// The call and the return are a step each, which copy the scalars in and out.
    pub(super) fn inline(&mut self, id: usize, arguments: &'a [Association<'a>], span: Span) -> Checked<()> {
        let ((formals, body), (procedure, scope)) = (self.callable(id, span)?, self.subprograms[id]);
        if procedure.result.is_some() {
            return self.refuse(
                span,
                format!("`{}` is a function", procedure.name.text),
                "assign its value to a variable",
            );
        }
        let matched = formals.iter().zip(self.matched(&formals, arguments, span)?);
        let actuals = matched.map(|(formal, it)| self.argument(formal, it)).collect::<Checked<Vec<_>>>()?;
        let (scope, key) = (self.new_scope_of(procedure.name, scope), procedure.name.key());
        self.inside(scope, Some(procedure.name.text), |this| {
            let (mut effect, mut results) = (Vec::new(), Vec::new());
            for (formal, actual) in formals.iter().zip(actuals) {
                let object = this.passed(formal, &actual, &mut effect)?;
                if formal.mode != Mode::In && matches!(formal.ty, Type::Scalar(_)) {
                    results.push((this.pinned(&actual, &mut effect, span)?, object.clone()));
                }
                this.declare(
                    formal.name,
                    Ok(Entity::Object(Operand { is_variable: formal.mode != Mode::In, ..object })),
                );
            }
            this.perform(span, this.text(span), Move::Event(format!("call_{key}")), effect)?;
            this.calling.push(id);
            this.declarations(&body.declarations);
            this.returnable(&body.statements);
            this.calling.pop();
            let effect = this.copied_back(&results, span);
            this.perform(
                span,
                format!("return from {}", procedure.name.text),
                Move::Event(format!("return_{key}")),
                effect,
            )
        })
    }

    /// Tasks, and arrays that are variables, are passed by reference.
    fn passed(
        &mut self,
        formal: &Formal<'a>,
        actual: &Operand,
        effect: &mut Vec<Assignment>,
    ) -> Checked<Operand> {
        let ty = if let Type::Unconstrained(..) = formal.ty { &actual.ty } else { &formal.ty };
        let is_array = actual.is_variable && matches!(ty, Type::Array(..));
        if is_array || actual.is_constant() || matches!(ty.leaf(), Type::Task(..)) {
            return Ok(Operand { ty: ty.clone(), ..self.pinned(actual, effect, formal.name.span)? });
        }
        actual.cells.iter().for_each(|cell| self.note_index(cell));
        let object = self.new_object(formal.name.text, ty, formal.name.span)?;
        let copy = |it: Assignment| Assignment { value: it.value.filter(|_| formal.mode != Mode::Out), ..it };
        effect.extend(assignments(&object, actual).into_iter().map(copy));
        Ok(object)
    }

    /// For pairs of a variable and the parameter that stood for it.
    pub(super) fn copied_back(&mut self, results: &[(Operand, Operand)], span: Span) -> Vec<Assignment> {
        for (variable, parameter) in results {
            if let &Type::Scalar(leaf) = variable.ty.leaf() {
                parameter
                    .cells
                    .iter()
                    .for_each(|cell| self.check_range(cell, leaf, span, "this call can give back"));
            }
        }
        results.iter().flat_map(|(variable, parameter)| assignments(variable, parameter)).collect()
    }
}
