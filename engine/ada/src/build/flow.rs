//! Adds nodes and edges to the automaton of the present task.

use super::types::Scalar;
use super::{Builder, Checked, Level};
use crate::expr::{Expr, Op, VarId};
use crate::limits;
use crate::program::{Assignment, Concern, Edge, Move, Node, Variable};
use crate::range::Range;
use tertium_source::Span;

#[derive(Default)]
pub struct Draft {
    node: Node,
    /// Where control goes on without a step.
    jump: Option<usize>,
    /// The variables that are declared on the way there with no value, and so may have any.
    forgotten: Vec<VarId>,
}

/// Where a statement that leaves its surroundings goes.
pub enum Frame {
    /// With the loop's name in lower case, if it has one.
    Exit(Option<String>, usize),
    Return(usize),
}

impl Builder<'_> {
    pub(super) fn is_before_tasks(&self) -> bool {
        self.drafts.is_empty()
    }

    pub(super) fn new_node(&mut self) -> usize {
        self.drafts.push(Draft::default());
        self.drafts.len() - 1
    }

    /// What follows cannot be reached, unless something else leads to it.
    pub(super) fn jump(&mut self, target: usize) {
        self.drafts[self.here].jump = Some(target);
        self.here = self.new_node();
    }

    pub(super) fn continue_at(&mut self, target: usize) {
        self.drafts[self.here].jump = Some(target);
        self.here = target;
    }

    /// Ends a loop. One in which nothing happens still takes steps, for it is no deadlock.
    pub(super) fn jump_back(&mut self, head: usize, span: Span) -> Checked<()> {
        if self.landing(head, span)?.0 == self.here {
            self.step(span, "loop".into(), Move::Own, Vec::new())?;
        }
        self.jump(head);
        Ok(())
    }

    pub(super) fn forget(&mut self, variables: Vec<VarId>) {
        self.drafts[self.here].forgotten = variables;
        let next = self.new_node();
        self.continue_at(next);
    }

    /// The node at which the next step from `node` starts, and what is forgotten on the way.
    pub(super) fn landing(&mut self, mut node: usize, span: Span) -> Checked<(usize, Vec<Assignment>)> {
        let mut effect = Vec::new();
        while let Some(target) = self.drafts[node].jump {
            self.spend(1 + self.drafts[node].forgotten.len(), span)?;
            let any = |&var: &VarId| Assignment { place: self.program.var(var), value: None };
            effect.extend(self.drafts[node].forgotten.iter().map(any));
            node = target;
        }
        Ok((node, effect))
    }

    /// One to a new node.
    pub(super) fn edge(&mut self, span: Span, label: String, kind: Move, guard: Expr) -> Edge {
        Edge { span, label, kind, guard, effect: Vec::new(), target: self.new_node() }
    }

    /// Fills the present node, which makes the checks so far. The caller says where to go on.
    pub(super) fn fill(&mut self, span: Span, edges: Vec<Edge>) -> Checked<&mut Node> {
        let node = Node { span, checks: std::mem::take(&mut self.checks), edges, ..Node::default() };
        self.spend(
            node.reads().iter().map(|expr| expr.size).fold(limits::STEP_SIZE, usize::saturating_add),
            span,
        )?;
        let filled = std::mem::replace(&mut self.here, self.drafts.len());
        self.drafts.push(Draft::default());
        self.drafts[filled].node = node;
        Ok(&mut self.drafts[filled].node)
    }

    pub(super) fn step(
        &mut self,
        span: Span,
        label: String,
        kind: Move,
        effect: Vec<Assignment>,
    ) -> Checked<()> {
        let edge = Edge { effect, ..self.edge(span, label, kind, Expr::truth(true)) };
        let target = edge.target;
        self.fill(span, vec![edge])?;
        self.here = target;
        Ok(())
    }

    /// A step in the midst of a statement, which leaves the checks so far to a later one.
    pub(super) fn interpose(&mut self, span: Span, label: String, assignment: Assignment) -> Checked<()> {
        let checks = std::mem::take(&mut self.checks);
        let outcome = self.step(span, label, Move::Own, vec![assignment]);
        self.checks = checks;
        outcome
    }

    /// A step to one of several new nodes, under conditions that exclude each other. A fixed choice is no step.
    /// Returns the node that chooses, and the new ones.
    pub(super) fn branch(
        &mut self,
        span: Span,
        mut arms: Vec<(String, Expr)>,
    ) -> Checked<(usize, Vec<usize>)> {
        self.read_at_most_once(span, &mut arms.iter_mut().map(|(_, guard)| guard).collect::<Vec<_>>())?;
        let edges: Vec<Edge> =
            arms.into_iter().map(|(label, guard)| self.edge(span, label, Move::Own, guard)).collect();
        let (choice, targets) = (self.here, edges.iter().map(|edge| edge.target).collect());
        match edges.iter().find(|edge| edge.guard.is(true)) {
            Some(only) if self.checks.is_empty() => self.jump(only.target),
            _ => _ = self.fill(span, edges)?,
        }
        Ok((choice, targets))
    }

    /// A choice whose arms all come to `end` without a step is no step either, so its condition does not matter.
    pub(super) fn drop_if_idle(&mut self, choice: usize, end: usize, span: Span) -> Checked<()> {
        let Node { edges, checks, .. } = &self.drafts[choice].node;
        let targets: Vec<usize> = edges.iter().map(|edge| edge.target).collect();
        let mut is_idle = !targets.is_empty() && checks.iter().all(|check| check.concern != Concern::Program);
        for target in targets {
            is_idle &= self.landing(target, span)?.0 == end;
        }
        if is_idle {
            self.drafts[choice] = Draft { jump: Some(end), ..Draft::default() };
        }
        Ok(())
    }

    /// Goes on where a condition holds, and returns the node that tests it and the one for where it does not.
    pub(super) fn test(&mut self, span: Span, condition: Expr) -> Checked<[usize; 2]> {
        let (text, negation) = (self.text(span), condition.not());
        let (choice, targets) = self.branch(
            span,
            vec![(format!("{text} is true"), condition), (format!("{text} is false"), negation)],
        )?;
        self.here = targets[0];
        Ok([choice, targets[1]])
    }

    pub(super) fn new_variable(&mut self, name: &str, ty: Scalar, span: Span) -> Checked<VarId> {
        let most = tertium_syntax::limits::VARIABLES;
        if self.program.variables.len() == most {
            return self.too_many(span, most, "variables");
        }
        let (name, owner) =
            (format!("{}{name}", self.prefix), Some(self.task).filter(|_| self.level != Level::Outer));
        self.spend(name.len() / 16, span)?;
        let Scalar { sort, range, .. } = ty;
        self.program.variables.push(Variable {
            name,
            span,
            sort,
            range,
            initial: Range::EMPTY,
            owner,
            is_lasting: false,
            repair: None,
        });
        Ok(self.program.variables.len() - 1)
    }

    /// Any value of a type, as a random number or an input is.
    pub(super) fn draw(&mut self, ty: Scalar, span: Span) -> Checked<Expr> {
        if self.premise.is(false) {
            return Ok(Expr::number(ty.range.low));
        }
        if self.is_ignoring {
            return Ok(Expr::leaf(Op::Unknown(span), ty.range));
        }
        if self.is_before_tasks() || span.file != self.file {
            return self.refuse(
                span,
                "only a running task can draw a random value",
                "assign it after `begin`",
            );
        }
        let label = self.text(span);
        let place = self.new_variable(&label, ty, span).map(|var| self.program.var(var))?;
        self.interpose(span, label, Assignment { place: place.clone(), value: None })?;
        Ok(place)
    }

    /// Ends the task's automaton, which starts at the first node.
    pub(super) fn finish_task(&mut self, end: Span) -> Checked<()> {
        let last = self.fill(end, Vec::new())?;
        (last.may_end, last.is_completed) = (Some(Expr::truth(true)), true);
        let mut nodes: Vec<Node> =
            self.drafts.iter_mut().map(|draft| std::mem::take(&mut draft.node)).collect();
        for edge in nodes.iter_mut().flat_map(|node| &mut node.edges) {
            let (target, effect) = self.landing(edge.target, edge.span)?;
            edge.target = target;
            edge.effect.extend(effect);
        }
        let (start, effect) = self.landing(0, end)?;
        for var in effect.iter().flat_map(Assignment::targets) {
            self.program.variables[var].initial = self.program.variables[var].range;
        }
        self.program.tasks[self.task].nodes = nodes;
        self.program.tasks[self.task].keep_reachable(start);
        Ok(())
    }
}
