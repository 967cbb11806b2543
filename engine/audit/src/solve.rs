//! Finds every way to meet some constraints, by trying the values of one variable after another.

use crate::TooLarge;
use std::cell::Cell;
use tertium_algebra::Element;
use tertium_model::{ActionId, Constraint, ExprId, Exprs, HazardId, Op, Valuation, Value, VarId};
use tertium_source::Span;

#[derive(Clone, Copy)]
pub enum Unknown {
    Current(VarId),
    Next(VarId),
}

impl Unknown {
    fn var(self) -> VarId {
        let (Unknown::Current(var) | Unknown::Next(var)) = self;
        var
    }

    fn leaf(self) -> Op {
        match self {
            Unknown::Current(var) => Op::Var(var),
            Unknown::Next(var) => Op::Next(var),
        }
    }
}

/// A [`Valuation`] that can be changed, with the value of each expression evaluated in it so far.
pub struct Frame<'a> {
    exprs: &'a Exprs,
    pub current: Vec<Value>,
    pub next: Vec<Value>,
    pub action: Option<ActionId>,
    values: Vec<Result<Value, HazardId>>,
}

impl<'a> Frame<'a> {
    /// Every variable has its first value.
    pub fn new(exprs: &'a Exprs) -> Frame<'a> {
        let first = Frame::first_values(exprs);
        let values = vec![Ok(Value::Bool(false)); exprs.node_count()];
        Frame { exprs, current: first.clone(), next: first, action: None, values }
    }

    pub fn first_values(exprs: &Exprs) -> Vec<Value> {
        exprs.variables().iter().map(|variable| variable.domain.value(exprs.algebra(), 0)).collect()
    }

    /// Operands must come before the nodes that use them.
    pub fn evaluate(&mut self, nodes: &[ExprId]) {
        let valuation = Valuation { current: &self.current, next: &self.next, action: self.action };
        for &node in nodes {
            self.values[node.index()] =
                self.exprs.evaluate_node(node, valuation, |operand| self.values[operand.index()]);
        }
    }

    /// `None` where it is undefined.
    pub fn truth(&self, expr: ExprId) -> Option<Element> {
        self.values[expr.index()].ok().map(|value| value.element(self.exprs.algebra()))
    }
}

pub struct Solution {
    pub weight: Element,
    /// The constraints that count as met only because they are undefined.
    pub undefined: Vec<Span>,
}

/// What all the searches of one audit share.
pub struct Search {
    /// A variable that has no value yet counts as undefined by this hazard. An expression that is defined
    /// even so has the same value however the variable is filled in, which lets a search turn back early.
    pub blank: HazardId,
    pub tries_left: Cell<u64>,
}

pub struct Solver {
    constraints: Vec<Constraint>,
    levels: Vec<Level>,
    /// Every node but the unknowns.
    nodes: Vec<ExprId>,
}

struct Level {
    unknown: Unknown,
    leaf: Option<ExprId>,
    dependents: Vec<ExprId>,
}

impl Solver {
    pub fn new(exprs: &Exprs, constraints: Vec<Constraint>, unknowns: Vec<Unknown>) -> Solver {
        let mut nodes = exprs.post_order(constraints.iter().map(|constraint| constraint.expr), |_| false);
        let level = |unknown: Unknown| {
            let leaf = nodes.iter().copied().find(|&node| exprs[node].op == unknown.leaf());
            let mut dependents = Vec::new();
            for &node in &nodes {
                let depends =
                    |operand: &ExprId| Some(*operand) == leaf || dependents.binary_search(operand).is_ok();
                if exprs[node].operands.iter().any(depends) {
                    dependents.push(node);
                }
            }
            Level { unknown, leaf, dependents }
        };
        let levels: Vec<Level> = unknowns.into_iter().map(level).collect();
        nodes.retain(|&node| levels.iter().all(|level| level.leaf != Some(node)));
        Solver { constraints, levels, nodes }
    }

    /// Visits each filling of the unknowns whose weight is not bottom. The rest of `frame` is given.
    pub fn solve(
        &self,
        search: &Search,
        frame: &mut Frame,
        mut visit: impl FnMut(&mut Frame, Solution) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        let (exprs, algebra) = (frame.exprs, frame.exprs.algebra());
        for leaf in self.levels.iter().filter_map(|level| level.leaf) {
            frame.values[leaf.index()] = Err(search.blank);
        }
        frame.evaluate(&self.nodes);
        let domain = |level: &Level| &exprs.variable(level.unknown.var()).domain;
        let mut codes: Vec<u128> = Vec::new();
        loop {
            search.tries_left.set(search.tries_left.get().checked_sub(1).ok_or(TooLarge::Search)?);
            let weight = self.weight(frame);
            if weight != algebra.bottom() {
                if let Some(level) = self.levels.get(codes.len()) {
                    codes.push(0);
                    level.fill(frame, Ok(domain(level).value(algebra, 0)));
                    continue;
                }
                let undefined = self.constraints.iter().filter(|each| frame.truth(each.expr).is_none());
                let undefined = undefined.map(|constraint| constraint.span).collect();
                visit(frame, Solution { weight, undefined })?;
            }
            loop {
                let Some(code) = codes.pop() else { return Ok(()) };
                let level = &self.levels[codes.len()];
                if code + 1 < domain(level).size(algebra) {
                    codes.push(code + 1);
                    level.fill(frame, Ok(domain(level).value(algebra, code + 1)));
                    break;
                }
                level.fill(frame, Err(search.blank));
            }
        }
    }

    fn weight(&self, frame: &Frame) -> Element {
        let algebra = frame.exprs.algebra();
        let defined = self.constraints.iter().filter_map(|constraint| frame.truth(constraint.expr));
        defined.fold(algebra.top(), |weight, value| algebra.meet(weight, value))
    }
}

impl Level {
    fn fill(&self, frame: &mut Frame, value: Result<Value, HazardId>) {
        match (self.unknown, value) {
            (Unknown::Current(var), Ok(value)) => frame.current[var.index()] = value,
            (Unknown::Next(var), Ok(value)) => frame.next[var.index()] = value,
            (_, Err(_)) => {}
        }
        if let Some(leaf) = self.leaf {
            frame.values[leaf.index()] = value;
            frame.evaluate(&self.dependents);
        }
    }
}
