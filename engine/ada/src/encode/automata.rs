//! Where each task is, and the words for that.

use super::Encoder;
use crate::expr::{Expr, Op};
use crate::legend::{Automaton, Place};
use crate::program::{Move, Node, Offer, TaskId};
use rustc_hash::FxHashMap;
use tertium_model::{Domain, ExprId, Model, Value, VarId};
use tertium_report::{Arc, Phase};
use tertium_source::join_words;

pub struct Counter {
    pub var: VarId,
    /// For each node.
    pub values: Vec<Value>,
}

impl Encoder<'_> {
    /// A main procedure that only waits for its tasks needs none.
    pub(super) fn counter(&mut self, task: TaskId, model: &mut Model) -> Option<Counter> {
        let (tasks, mut uses) = (&self.program.tasks, FxHashMap::<u32, usize>::default());
        if task > 0 && task == tasks.len() - 1 && tasks[task].nodes[0].is_completed {
            return None;
        }
        let mut values = Vec::new();
        for node in &tasks[task].nodes {
            let line = self.sources.position(node.span.file, node.span.start).line;
            let name = match uses.entry(line).and_modify(|count| *count += 1).or_insert(1) {
                _ if node.is_completed => "completed".into(),
                1 => format!("line {line}"),
                count => format!("line {line} ({count})"),
            };
            values.push(Value::Symbol(self.exprs.symbol(&name)));
        }
        let name = self.unique(tasks[task].name.clone());
        let var = self.declare(name, Domain::Enum(values.clone().into()), tasks[task].span);
        let start = self.exprs.constant(values[0]);
        self.start_with(var, start, model);
        Some(Counter { var, values })
    }

    pub(super) fn is_at(&mut self, task: TaskId, node: usize) -> ExprId {
        let Some(Counter { var, values }) = &self.counters[task] else { return ExprId::TRUE };
        let (counter, value) = (self.exprs.var(*var), self.exprs.constant(values[node]));
        self.exprs.equal(counter, value)
    }

    pub(super) fn has_completed(&mut self, task: TaskId) -> ExprId {
        let last = self.program.tasks[task].nodes.iter().rposition(|node| node.is_completed);
        last.map_or(ExprId::FALSE, |node| self.is_at(task, node))
    }

    /// Every task has completed, or waits at an open `terminate`.
    pub(super) fn has_terminated(&mut self) -> ExprId {
        let mut of_tasks = Vec::new();
        for (task, automaton) in self.program.tasks.iter().enumerate() {
            let mut cases = Vec::new();
            for (at, may_end) in
                automaton.nodes.iter().enumerate().filter_map(|(at, it)| Some((at, it.may_end.as_ref()?)))
            {
                let parts = [self.is_at(task, at), self.condition(may_end)];
                cases.push(self.exprs.and(parts));
            }
            of_tasks.push(self.exprs.or(cases));
        }
        self.exprs.and(of_tasks)
    }

    pub(super) fn automaton(&mut self, task: TaskId, locals: Vec<VarId>) -> Option<Automaton> {
        let (automaton, (mut places, mut arcs)) = (&self.program.tasks[task], (Vec::new(), Vec::new()));
        for (at, node) in automaton.nodes.iter().enumerate() {
            let name =
                self.exprs.spell(self.counters[task].as_ref()?.values[at], tertium_model::Type::Symbolic);
            let live =
                self.reduced.liveness.live[task][at].iter().filter_map(|&var| self.vars[var]).collect();
            places.push(Place {
                name,
                span: node.span,
                may_end: node.may_end.is_some(),
                live,
                reasons: self.reasons(task, node),
            });
            arcs.extend(node.edges.iter().map(|edge| Arc {
                from: at,
                to: edge.target,
                label: edge.label.clone(),
                is_joint: matches!(edge.kind, Move::Call(..) | Move::Accept(_)),
            }));
        }
        Some(Automaton {
            task: automaton.name.clone(),
            counter: self.counters[task].as_ref()?.var,
            locals,
            places,
            arcs,
        })
    }

    fn reasons(&mut self, task: TaskId, node: &Node) -> Vec<(ExprId, String)> {
        let (tasks, mut reasons) = (&self.program.tasks, Vec::new());
        match node.edges.first().map(|edge| &edge.kind) {
            Some(&Move::Call(Offer { entry, phase, .. }, ref callee)) => {
                for (callee, is_called, _) in self.callees(callee) {
                    let (name, entry) = (&tasks[callee].name, &tasks[callee].entries[entry].name);
                    let is_gone = [is_called, self.has_completed(callee)];
                    let error = format!(
                        "calls `{name}.{entry}`, but `{name}` has completed: Ada raises `Tasking_Error`"
                    );
                    let waits = if phase == Phase::End { "waits for the end of" } else { "waits to call" };
                    reasons.extend([
                        (self.exprs.and(is_gone), error),
                        (is_called, format!("{waits} `{name}.{entry}`")),
                    ]);
                }
            }
            Some(Move::Own | Move::Event(_)) => {}
            _ if node.is_completed => {}
            _ => {
                let guards = node.edges.iter().map(|edge| &edge.guard).chain(&node.may_end);
                let is_closed = self.condition(&Expr::junction(Op::Max, guards.cloned()).not());
                reasons
                    .push((is_closed, "finds every alternative closed: Ada raises `Program_Error`".into()));
                let accepts = node.edges.iter().filter_map(|edge| {
                    if let Move::Accept(offer) = edge.kind { Some((edge, offer)) } else { None }
                });
                let name = |(edge, offer): (&crate::program::Edge, Offer)| {
                    format!(
                        "`{}`{}",
                        tasks[task].entries[offer.entry].name,
                        if edge.guard.is(true) { "" } else { " (if open)" }
                    )
                };
                let entries = join_words(accepts.map(name), "or");
                reasons.extend(
                    (!entries.is_empty()).then(|| (ExprId::TRUE, format!("waits to accept {entries}"))),
                );
            }
        }
        reasons
    }
}
