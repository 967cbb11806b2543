//! Sequential statements.

use super::declare::assignments;
use super::flow::Frame;
use super::library::is_output;
use super::scope::Entity;
use super::select::Alternative;
use super::types::{Operand, Type};
use super::{Builder, Checked};
use crate::expr::{Expr, Op};
use crate::program::{Assignment, Move};
use crate::syntax::tree::{self, Association, ExprKind, Name, Statement, StatementKind, Statements, Suffix};
use tertium_source::Span;

/// A call statement, taken apart.
pub struct Call<'a> {
    pub callee: Entity,
    /// The last name before the arguments.
    pub name: Name<'a>,
    pub arguments: &'a [Association<'a>],
    pub span: Span,
}

impl<'a> Builder<'a> {
    pub(super) fn statements(&mut self, all: &'a [Statement<'a>]) {
        for statement in all {
            if self.nested(statement.span, |this| this.statement(statement)).is_err() {
                self.checks.clear();
            }
        }
    }

    fn statement(&mut self, statement: &'a Statement<'a>) -> Checked<()> {
        let (kind, span) = (&statement.kind, statement.span);
        match kind {
            StatementKind::Null => Ok(()),
            StatementKind::Delay(time) => self.ignore(time).and_then(|()| self.make_checks(span)),
            StatementKind::Assign(target, value) => {
                let place = self.variable(target)?;
                let value = self.assignable(value, &place.ty, target.span)?;
                self.perform(span, self.text(span), Move::Own, assignments(&place, &value))
            }
            StatementKind::Call(written) => match self.call(written)? {
                Call { callee: Entity::Subprogram(id), arguments, .. } => self.inline(id, arguments, span),
                call @ Call { callee: Entity::Library, .. } => {
                    self.library_call(&call).and_then(|()| self.make_checks(span))
                }
                call => self.entry_call(&call, None),
            },
            StatementKind::If(arms, otherwise) => self.if_statement(arms, otherwise),
            StatementKind::Case(value, arms) => self.case_statement(value, arms, span),
            StatementKind::Loop(name, scheme, body) => self.loop_statement(*name, scheme, body, span),
            StatementKind::Exit(name, condition) => self.exit(*name, condition.as_ref(), span),
            StatementKind::Return(None) => {
                let end = self
                    .frames
                    .iter()
                    .rev()
                    .find_map(|it| if let Frame::Return(end) = it { Some(*end) } else { None });
                self.jump(end.expect("every body has a frame"));
                Ok(())
            }
            StatementKind::Return(Some(_)) => {
                self.refuse(span, "only a function returns a value", "use an `out` parameter")
            }
            StatementKind::Block(body) => {
                let scope = self.new_scope(self.scope);
                self.inside(scope, None, |this| {
                    this.declarations(&body.declarations);
                    this.statements(&body.statements);
                });
                Ok(())
            }
            StatementKind::Accept(..) => self.selective_accept(
                vec![Alternative {
                    first: statement,
                    guard: Expr::truth(true),
                    when: String::new(),
                    rest: &[],
                }],
                None,
                span,
            ),
            StatementKind::Select(branches, otherwise) => self.select(branches, otherwise.as_ref(), span),
            StatementKind::Terminate => {
                self.refuse(span, "`terminate` is an alternative of a `select`", "put `or` before it")
            }
            StatementKind::Raise(exception) => {
                let message = format!("`{}` can be raised here", self.text(exception.span));
                self.check(&Expr::truth(true), span, message, "the trace shows how the program gets here");
                self.perform(span, self.text(span), Move::Own, Vec::new())
            }
            StatementKind::Pragma(name, arguments) => self.pragma(*name, arguments, span),
        }
    }

    pub(super) fn variable(&mut self, written: &'a tree::Expr<'a>) -> Checked<Operand> {
        match self.operand(written, None)? {
            operand if operand.is_variable || matches!(operand.ty, Type::Opaque) => Ok(operand),
            _ => {
                let hint = "a constant, an `in` parameter and a loop's counter cannot be changed";
                self.refuse(written.span, format!("`{}` is no variable", self.text(written.span)), hint)
            }
        }
    }

    pub(super) fn call(&mut self, written: &'a tree::Expr<'a>) -> Checked<Call<'a>> {
        let ExprKind::Path(first, suffixes) = &written.kind else { unreachable!("the grammar requires it") };
        let (path, arguments) = match &suffixes[..] {
            [path @ .., Suffix::Apply(arguments, _)] => (path, &arguments[..]),
            path => (path, &[][..]),
        };
        let name = if let [.., Suffix::Member(last)] = path { *last } else { *first };
        let call = Call { callee: self.path(*first, path)?, name, arguments, span: written.span };
        Ok(if self.prints_text(&call)? { Call { callee: Entity::Library, ..call } } else { call })
    }

    pub(super) fn library_call(&mut self, &Call { name, arguments, span, .. }: &Call<'a>) -> Checked<()> {
        match arguments {
            _ if is_output(name.text) => {
                arguments.iter().try_for_each(|argument| self.ignore(&argument.value))
            }
            [input] if name.key() == "get" => {
                let place = self.variable(&input.value)?;
                let effect = match (&place.ty, &place.cells[..]) {
                    (_, [cell]) if cell.operands.is_empty() => {
                        vec![Assignment { place: cell.clone(), value: None }]
                    }
                    (&Type::Scalar(ty), _) => assignments(&place, &Operand::scalar(ty, self.draw(ty, span)?)),
                    (Type::Opaque, _) => Vec::new(),
                    (other, _) => return self.mistyped(input.value.span, other, "a scalar"),
                };
                self.perform(span, self.text(span), Move::Own, effect)
            }
            _ => {
                let hint =
                    "of the library, only output and `Get (Variable)` are; leave it out, or use a task";
                self.refuse(span, format!("`{}` is not supported", name.text), hint)
            }
        }
    }

    fn if_statement(
        &mut self,
        arms: &'a [(tree::Expr<'a>, Statements<'a>)],
        otherwise: &'a [Statement<'a>],
    ) -> Checked<()> {
        let (end, mut choices) = (self.new_node(), Vec::new());
        for (written, statements) in arms {
            let condition = self.condition(written)?;
            let [choice, rest] = self.test(written.span, condition)?;
            choices.push((choice, written.span));
            self.statements(statements);
            self.jump(end);
            self.here = rest;
        }
        self.statements(otherwise);
        self.continue_at(end);
        choices.into_iter().rev().try_for_each(|(choice, span)| self.drop_if_idle(choice, end, span))
    }

    /// For each arm of a `case`, where it is taken.
    pub(super) fn case_conditions(
        &mut self,
        written: &'a tree::Expr<'a>,
        arms: &'a [(Vec<tree::Expr<'a>>, Statements<'a>)],
        span: Span,
    ) -> Checked<Vec<Expr>> {
        let ((ty, value), mut conditions) = (self.any_scalar(written)?, Vec::new());
        for (choices, _) in arms {
            let is_left = || Expr::junction(Op::Max, conditions.clone()).not();
            let is_others = matches!(choices[0].kind, ExprKind::Others);
            conditions.push(if is_others { is_left() } else { self.is_among(&value, ty, choices)? });
        }
        if !arms.iter().any(|(choices, _)| matches!(choices[0].kind, ExprKind::Others)) {
            self.check_covered(&Expr::junction(Op::Max, conditions.clone()).not(), (value, ty.sort), span);
        }
        Ok(conditions)
    }

    fn case_statement(
        &mut self,
        value: &'a tree::Expr<'a>,
        arms: &'a [(Vec<tree::Expr<'a>>, Statements<'a>)],
        span: Span,
    ) -> Checked<()> {
        let (conditions, end) = (self.case_conditions(value, arms, span)?, self.new_node());
        let label = |(choices, _): &(Vec<tree::Expr>, _)| {
            format!(
                "{} is {}",
                self.text(value.span),
                self.text(choices[0].span.to(choices[choices.len() - 1].span))
            )
        };
        let (choice, targets) = self.branch(span, arms.iter().map(label).zip(conditions).collect())?;
        for (target, (_, statements)) in targets.into_iter().zip(arms) {
            self.here = target;
            self.statements(statements);
            self.jump(end);
        }
        self.here = end;
        self.drop_if_idle(choice, end, span)
    }

    /// Ada ignores the pragmas that it does not know.
    fn pragma(&mut self, name: Name<'a>, arguments: &'a [Association<'a>], span: Span) -> Checked<()> {
        let word = |it: &Association| self.sources.snippet(it.value.span).trim_matches('"').to_lowercase();
        let event = match (name.key().as_str(), arguments) {
            ("event", [event]) => word(event),
            ("annotate", [tool, kind, event]) if word(tool) == "tertium" && word(kind) == "event" => {
                word(event)
            }
            ("assert", [condition, ..]) => {
                let fails = self.condition(&condition.value)?.not();
                self.check(&fails, span, "this assertion can fail".into(), "the trace shows how");
                return self.perform(span, self.text(span), Move::Own, Vec::new());
            }
            ("event" | "assert", _) => {
                return self.refuse(span, "this pragma takes one argument", "add it in brackets");
            }
            _ => return Ok(()),
        };
        self.events.insert(event.clone());
        self.step(span, self.text(span), Move::Event(event), Vec::new())
    }
}
