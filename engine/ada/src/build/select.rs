//! `accept` and `select`.

use super::scope::Entity;
use super::tasks::Entry;
use super::types::Operand;
use super::{Builder, Checked};
use crate::expr::{Expr, Op};
use crate::program::{Assignment, Edge, Move, Offer};
use crate::syntax::tree::{Branch, Mode, Name, Parameter, Statement, StatementKind};
use tertium_report::Phase;
use tertium_source::Span;

/// An alternative's first statement, where it is open, and the statements after it.
pub struct Alternative<'a> {
    pub first: &'a Statement<'a>,
    pub guard: Expr,
    /// The guard as a label starts with it.
    pub when: String,
    pub rest: &'a [Statement<'a>],
}

impl<'a> Builder<'a> {
    pub(super) fn select(
        &mut self,
        branches: &'a [Branch<'a>],
        otherwise: Option<&'a Branch<'a>>,
        span: Span,
    ) -> Checked<()> {
        let mut alternatives = Vec::new();
        for Branch { guard, statements, span } in branches {
            let when =
                guard.as_ref().map_or(String::new(), |guard| format!("when {} => ", self.text(guard.span)));
            let guard = guard.as_ref().map_or(Ok(Expr::truth(true)), |guard| self.condition(guard))?;
            let Some((first, rest)) = statements.split_first() else { return self.misplaced(*span) };
            alternatives.push(Alternative { first, guard, when, rest });
        }
        let StatementKind::Call(call) = &alternatives[0].first.kind else {
            return self.selective_accept(alternatives, otherwise, span);
        };
        let (edge, rest) = match (&alternatives[1..], otherwise) {
            _ if branches.iter().any(|branch| branch.guard.is_some()) => return self.misplaced(span),
            ([], Some(otherwise)) => (self.fallback(otherwise.span), &otherwise.statements[..]),
            (
                [Alternative { first: Statement { kind: StatementKind::Delay(time), span }, rest, .. }],
                None,
            ) => {
                self.ignore(time)?;
                (self.fallback(*span), *rest)
            }
            _ => return self.misplaced(span),
        };
        let (call, instead, end) = (self.call(call)?, edge.target, self.new_node());
        self.entry_call(&call, Some((edge, otherwise.is_none())))?;
        self.statements(alternatives[0].rest);
        self.jump(end);
        self.here = instead;
        self.statements(rest);
        self.continue_at(end);
        Ok(())
    }

    fn fallback(&mut self, span: Span) -> Edge {
        self.edge(span, self.text(span), Move::Otherwise, Expr::truth(true))
    }

    fn misplaced<T>(&mut self, span: Span) -> Checked<T> {
        let hint = "each alternative starts with `accept`, `delay` or `terminate`, and only one of `else`, `delay` and \
            `terminate` is used; or there is one entry call, and then `else` or `or delay`";
        self.refuse(span, "this is not a form that `select` has", hint)
    }

    pub(super) fn selective_accept(
        &mut self,
        mut alternatives: Vec<Alternative<'a>>,
        otherwise: Option<&'a Branch<'a>>,
        span: Span,
    ) -> Checked<()> {
        let has = |is: fn(&StatementKind) -> bool| alternatives.iter().any(|it| is(&it.first.kind));
        let polls = otherwise.is_some() || has(|kind| matches!(kind, StatementKind::Delay(_)));
        if polls && has(|kind| matches!(kind, StatementKind::Terminate)) {
            return self.misplaced(span);
        }
        self.read_ahead(
            span,
            &mut alternatives.iter_mut().map(|it| &mut it.guard).collect::<Vec<_>>(),
            &mut [],
        );
        let (mut is_polled, waits) = (false, otherwise.is_none());
        for Alternative { first, .. } in &alternatives {
            if let StatementKind::Accept(name, parameters, _) = &first.kind {
                let (_, entry) = self.own_entry(*name, parameters)?;
                is_polled |= self.use_of(&entry).caller_polls;
                self.found.entries.entry(entry.name.span).or_default().acceptor_polls |= polls;
            }
        }
        if is_polled && waits {
            self.step(span, format!("start to wait at {}", self.text(span)), Move::Own, Vec::new())?;
        }
        let (node, checks, end) = (self.here, std::mem::take(&mut self.checks), self.new_node());
        let (mut edges, mut endings) = (Vec::new(), Vec::new());
        for Alternative { first, guard, when, rest } in alternatives {
            let edge = match &first.kind {
                StatementKind::Accept(name, parameters, body) => {
                    let (number, entry) = self.own_entry(*name, parameters)?;
                    self.accept(number, &entry, body, waits, first.span)?
                }
                StatementKind::Delay(time) if waits => {
                    self.skip(time)?;
                    let edge = self.fallback(first.span);
                    self.here = edge.target;
                    edge
                }
                StatementKind::Terminate if rest.is_empty() => {
                    endings.push(guard);
                    continue;
                }
                _ => return self.misplaced(first.span),
            };
            edges.push(Edge { guard, label: when + &edge.label, ..edge });
            self.statements(rest);
            self.jump(end);
        }
        if let Some(Branch { statements, span, .. }) = otherwise {
            self.here = edges.push_mut(self.fallback(*span)).target;
            self.statements(statements);
            self.jump(end);
        }
        (self.here, self.checks) = (node, checks);
        self.fill(span, edges)?.may_end = (!endings.is_empty()).then(|| Expr::junction(Op::Max, endings));
        self.here = end;
        Ok(())
    }

    fn own_entry(&mut self, name: Name<'a>, parameters: &[Parameter]) -> Checked<(usize, Entry<'a>)> {
        let Some(ty) = self.instances[self.task].ty.filter(|_| self.calling.is_empty()) else {
            return self.refuse(
                name.span,
                "only the body of a task can accept a call",
                "move the `accept` there",
            );
        };
        let number = self.entry_named(ty, name)?;
        let entry = self.task_types[ty].entries[number].clone();
        let written = parameters.iter().flat_map(|it| it.names.iter().map(|name| (name.key(), it.mode)));
        if !written.eq(entry.formals.iter().map(|formal| (formal.name.key(), formal.mode))) {
            return self.refuse(
                name.span,
                "these are not the entry's parameters",
                "repeat them as the entry declares them",
            );
        }
        if self.accepting.contains(&number) {
            return self.refuse(
                name.span,
                format!("this is inside another `accept {}`", name.text),
                "end that one first",
            );
        }
        Ok((number, entry))
    }

    /// Returns the edge that starts it, and goes on after its end. A body that takes no step needs no second one.
    fn accept(
        &mut self,
        number: usize,
        entry: &Entry<'a>,
        body: &'a [Statement<'a>],
        waits: bool,
        span: Span,
    ) -> Checked<Edge> {
        let offer = |phase, waits| Move::Accept(Offer { entry: number, phase, waits });
        let mut edge = self.edge(span, self.text(span), offer(Phase::Start, waits), Expr::truth(true));
        let (scope, parameters) =
            (self.new_scope_of(entry.name, self.scope), self.instances[self.task].parameters[number].clone());
        self.here = edge.target;
        self.accepting.push(number);
        self.inside(scope, None, |this| {
            for (formal, object) in entry.formals.iter().zip(parameters) {
                let any = object.cells.iter().map(|cell| Assignment { place: cell.clone(), value: None });
                edge.effect.extend(any.filter(|_| formal.mode == Mode::Out));
                this.declare(
                    formal.name,
                    Ok(Entity::Object(Operand { is_variable: formal.mode != Mode::In, ..object })),
                );
            }
            this.returnable(body);
        });
        self.accepting.pop();
        let is_instant = self.landing(edge.target, span)?.0 == self.here
            && entry.formals.iter().all(|it| it.mode == Mode::In);
        let usage = self.found.entries.entry(entry.name.span).or_default();
        if is_instant {
            (usage.is_accepted_at_once, edge.kind) = (true, offer(Phase::Whole, waits));
        } else {
            usage.has_body = true;
            self.step(span, format!("end {}", entry.name.text), offer(Phase::End, true), Vec::new())?;
        }
        Ok(edge)
    }
}
