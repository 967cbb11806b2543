//! A program as communicating automata.

use crate::expr::{Expr, Op, VarId};
use crate::range::Range;
use crate::syntax::tree::Mode;
use tertium_report::Phase;
use tertium_source::Span;

pub type TaskId = usize;

#[derive(Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    /// In the order of their declarations, and last the main procedure.
    pub tasks: Vec<Task>,
    /// The literals of each.
    pub enumerations: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Boolean,
    Integer,
    Enumeration(usize),
}

/// One scalar.
pub struct Variable {
    /// In full, as in `Reader(2).Seen(1)`.
    pub name: String,
    pub span: Span,
    pub sort: Sort,
    pub range: Range,
    /// Empty for one that is assigned before it is read.
    pub initial: Range,
    /// The only task that uses it, but for the callers of the entry whose parameter it is.
    pub owner: Option<TaskId>,
    /// Whether it exists throughout, so that a formula can name it.
    pub is_lasting: bool,
    /// Its type's name, if a range can follow that, and a range to offer.
    pub repair: Option<(Span, Range)>,
}

pub struct Task {
    pub name: String,
    pub span: Span,
    pub entries: Vec<Entry>,
    /// It starts at the first.
    pub nodes: Vec<Node>,
}

pub struct Entry {
    pub name: String,
    /// The scalars of each parameter. The caller writes them, and reads them back at the end.
    pub parameters: Vec<(Mode, Vec<VarId>)>,
}

#[derive(Clone, Default)]
pub struct Node {
    pub span: Span,
    /// In the order in which the statement makes them.
    pub checks: Vec<Check>,
    pub edges: Vec<Edge>,
    /// Where the task is ready to end: at the end of its body, or at an open `terminate`.
    pub may_end: Option<Expr>,
    pub is_completed: bool,
}

/// What must not happen while a task is at a node.
#[derive(Clone)]
pub struct Check {
    pub fails: Expr,
    pub span: Span,
    /// The value, if there is one, stands between the two parts.
    pub message: [String; 2],
    pub value: Option<(Expr, Sort)>,
    pub hint: &'static str,
    pub concern: Concern,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    Program,
    /// A value that is only printed or waited for, which is no reason to refuse a program.
    Output,
    /// A limit of the machine, which is no reason to keep track of a variable.
    Overflow,
}

#[derive(Clone)]
pub struct Edge {
    pub span: Span,
    pub label: String,
    pub kind: Move,
    pub guard: Expr,
    /// All values are computed first. Of two for one variable, the later counts.
    pub effect: Vec<Assignment>,
    pub target: usize,
}

#[derive(Clone)]
pub enum Move {
    Own,
    /// With its name in lower case.
    Event(String),
    /// With the number of the task that is called.
    Call(Offer, Expr),
    Accept(Offer),
    /// An `else` or a `delay`: no partner waits for one of the node's rendezvous.
    Otherwise,
}

#[derive(Clone, Copy)]
pub struct Offer {
    pub entry: usize,
    pub phase: Phase,
    /// Whether the task waits for a partner. Two that do not never meet.
    pub waits: bool,
}

#[derive(Clone)]
pub struct Assignment {
    /// A variable, or a pick among places.
    pub place: Expr,
    /// `None` for any value of the variable.
    pub value: Option<Expr>,
}

impl Assignment {
    pub fn targets(&self) -> Vec<VarId> {
        let outcomes = self.place.outcomes(&|index| index.range);
        outcomes.iter().flat_map(|(_, variable)| variable.variables()).collect()
    }

    pub fn reads(&self) -> Vec<&Expr> {
        self.value.iter().chain(self.place.indices()).collect()
    }
}

impl Edge {
    /// What decides whether it can be taken.
    pub fn conditions(&self) -> Vec<&Expr> {
        let callee = if let Move::Call(_, callee) = &self.kind { Some(callee) } else { None };
        callee.into_iter().chain([&self.guard]).collect()
    }
}

impl Check {
    pub fn reads(&self) -> Vec<&Expr> {
        self.value.iter().map(|(value, _)| value).chain([&self.fails]).collect()
    }

    pub fn map(&mut self, map: &mut dyn FnMut(&Expr) -> Expr) {
        self.fails = map(&self.fails);
        self.value.iter_mut().for_each(|(value, _)| *value = map(value));
    }
}

impl Node {
    pub fn reads(&self) -> Vec<&Expr> {
        let mut reads: Vec<&Expr> = self.checks.iter().flat_map(Check::reads).chain(&self.may_end).collect();
        for edge in &self.edges {
            reads.extend(edge.conditions());
            reads.extend(edge.effect.iter().flat_map(Assignment::reads));
        }
        reads
    }
}

impl Task {
    /// Keeps the nodes that can be reached from `start`, in their order, but with that first and the end last.
    pub fn keep_reachable(&mut self, start: usize) {
        let (mut is_reached, mut pending) = (vec![false; self.nodes.len()], vec![start]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                pending.extend(self.nodes[node].edges.iter().map(|edge| edge.target));
            }
        }
        let others = (0..self.nodes.len()).filter(|&node| is_reached[node] && node != start);
        let (last, others): (Vec<usize>, Vec<usize>) =
            others.partition(|&node| self.nodes[node].is_completed);
        let (mut numbers, mut kept) = (vec![0; self.nodes.len()], Vec::new());
        for node in [start].into_iter().chain(others).chain(last) {
            numbers[node] = kept.len();
            kept.push(std::mem::take(&mut self.nodes[node]));
        }
        kept.iter_mut().flat_map(|node| &mut node.edges).for_each(|edge| edge.target = numbers[edge.target]);
        self.nodes = kept;
    }
}

impl Program {
    pub fn var(&self, var: VarId) -> Expr {
        Expr::leaf(Op::Var(var), self.variables[var].range)
    }

    pub fn spell(&self, value: i128, sort: Sort) -> String {
        match sort {
            Sort::Boolean => if value == 0 { "False" } else { "True" }.into(),
            Sort::Enumeration(id) if let Some(literal) = self.enumerations[id].get(value as usize) => {
                literal.clone()
            }
            Sort::Integer | Sort::Enumeration(_) => value.to_string(),
        }
    }
}
