//! Loops.

use super::flow::Frame;
use super::scope::Entity;
use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked};
use crate::expr::{Expr, Op};
use crate::limits;
use crate::program::{Assignment, Edge, Move};
use crate::range::Range;
use crate::syntax::tree::{self, Name, Scheme, Statement};
use tertium_source::Span;

impl<'a> Builder<'a> {
    pub(super) fn loop_statement(
        &mut self,
        name: Option<Name<'a>>,
        scheme: &'a Scheme<'a>,
        body: &'a [Statement<'a>],
        span: Span,
    ) -> Checked<()> {
        let (head, end) = (self.here, self.new_node());
        self.frames.push(Frame::Exit(name.map(Name::key), end));
        let outcome = match *scheme {
            Scheme::For { name, ref over, is_reversed, takes_elements: true } => {
                self.elements(over, is_reversed).and_then(|values| self.unrolled(name, values, body))
            }
            Scheme::For { name, ref over, is_reversed, .. } => {
                self.counted(name, over, is_reversed, body, span)
            }
            Scheme::While(ref written) => self.condition(written).and_then(|condition| {
                let [_, done] = self.test(written.span, condition)?;
                self.statements(body);
                self.jump_back(head, span).map(|()| self.here = done)
            }),
            Scheme::Endless => {
                self.statements(body);
                self.jump_back(head, span)
            }
        };
        self.frames.pop();
        self.continue_at(end);
        outcome
    }

    pub(super) fn exit(
        &mut self,
        name: Option<Name<'a>>,
        condition: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> Checked<()> {
        let mut loops = self
            .frames
            .iter()
            .rev()
            .map_while(|it| if let Frame::Exit(name, end) = it { Some((name, *end)) } else { None });
        let Some((_, end)) = loops.find(|(label, _)| name.is_none() || **label == name.map(Name::key)) else {
            return self.refuse(
                span,
                "there is no such loop around this `exit`",
                "it cannot leave an `accept` or a procedure",
            );
        };
        let rest = condition
            .map(|written| self.condition(written).and_then(|it| self.test(written.span, it)))
            .transpose()?;
        self.jump(end);
        self.here = rest.map_or(self.here, |[_, rest]| rest);
        Ok(())
    }

    /// Unrolling a loop whose counter is an index tells which task each call goes to.
    pub(super) fn note_index(&mut self, index: &Expr) {
        self.found.indexing_loops.extend(index.variables().iter().filter_map(|var| self.counters.get(var)));
    }

    fn elements(&mut self, written: &'a tree::Expr<'a>, is_reversed: bool) -> Checked<Vec<Operand>> {
        let array = self.operand(written, None)?;
        let Type::Array(index, _) = array.ty else {
            return self.mistyped(written.span, &array.ty, "an array");
        };
        if array.cells.iter().any(|cell| !cell.operands.is_empty()) || !self.checks.is_empty() {
            return self.refuse(
                written.span,
                "this array must be known before the program runs",
                "loop over its `'Range`",
            );
        }
        in_order(index.range, is_reversed)
            .map(|at| self.element(&array, &Expr::number(at), written.span))
            .collect()
    }

    fn unrolled(&mut self, name: Name<'a>, values: Vec<Operand>, body: &'a [Statement<'a>]) -> Checked<()> {
        let outer = self.copies;
        self.copies = outer.saturating_mul(values.len());
        values.into_iter().for_each(|value| self.iteration(name, value, body));
        self.copies = outer;
        Ok(())
    }

    fn iteration(&mut self, name: Name<'a>, value: Operand, body: &'a [Statement<'a>]) {
        let scope = self.new_scope(self.scope);
        self.inside(scope, None, |this| {
            this.declare(name, Ok(Entity::Object(value)));
            this.statements(body);
        });
    }

    fn counted(
        &mut self,
        name: Name<'a>,
        over: &'a tree::Expr<'a>,
        is_reversed: bool,
        body: &'a [Statement<'a>],
        span: Span,
    ) -> Checked<()> {
        let (ty, [mut low, mut high]) = self.bounds(over, None)?;
        let range = Range { low: low.range.low, high: high.range.high };
        let is_fixed = low.constant().and(high.constant()).is_some() && self.checks.is_empty();
        let is_short = self.copies.saturating_mul(range.length()) <= limits::UNROLLED;
        if is_fixed && (range.is_empty() || is_short && self.known.indexing_loops.contains(&name.span)) {
            let values = in_order(range, is_reversed).map(|at| Operand::scalar(ty, Expr::number(at)));
            return self.unrolled(name, values.collect(), body);
        }
        self.read_ahead(span, &mut [&mut low, &mut high], &mut []);
        let (is_empty, ty) =
            (high.with(Op::Less, &low), Scalar { range: range.hull(Range::point(range.low)), ..ty });
        let (first, mut last, by, limit) =
            if is_reversed { (high, low, -1, Op::Max) } else { (low, high, 1, Op::Min) };
        let var = self.new_variable(name.text, ty, name.span)?;
        self.counters.insert(var, name.span);
        let counter = self.program.var(var);
        let mut enter = self.edge(span, self.text(span), Move::Own, is_empty.not());
        enter.effect.push(Assignment { place: counter.clone(), value: Some(first) });
        // The bounds are computed once.
        if last.constant().is_none() {
            let saved = self
                .new_variable(&format!("last {}", name.text), ty, over.span)
                .map(|it| self.program.var(it))?;
            enter
                .effect
                .push(Assignment { place: saved.clone(), value: Some(std::mem::replace(&mut last, saved)) });
        }
        let skip = self.edge(span, format!("no {}", name.text), Move::Own, is_empty);
        let (head, end) = (enter.target, skip.target);
        self.fill(span, vec![enter, skip])?;
        self.here = head;
        self.iteration(name, Operand::scalar(ty, counter.clone()), body);
        let is_last = counter.with(Op::Equal, &last);
        let value = Some(counter.with(Op::Add, &Expr::number(by)).with(limit, &last));
        let again = self.edge(span, format!("next {}", name.text), Move::Own, is_last.not());
        let again = Edge { effect: vec![Assignment { place: counter, value }], target: head, ..again };
        let leave =
            Edge { target: end, ..self.edge(span, format!("no more {}", name.text), Move::Own, is_last) };
        self.fill(span, vec![again, leave])?;
        self.here = end;
        Ok(())
    }
}

fn in_order(range: Range, is_reversed: bool) -> impl Iterator<Item = i128> {
    (range.low..=range.high).map(move |at| if is_reversed { range.high - (at - range.low) } else { at })
}
