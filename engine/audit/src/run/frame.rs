//! Evaluates expressions on demand, while some variables may still lack a value.

use tertium_algebra::{Algebra, Element};
use tertium_model::{Domain, ExprId, Exprs, Node, Op, SymbolId, Valuation, Value};

/// A [`Value`] that is quick to compare: a number, the index of a truth value, or a symbol above all numbers.
pub type Plain = i128;

pub const BOTTOM: Outcome = Outcome::Known(0);
const FIRST_SYMBOL: Plain = 1 << 126;

pub fn plain(algebra: &Algebra, value: Value) -> Plain {
    match value {
        Value::Bool(_) | Value::Partial(_) => value.element(algebra).index() as Plain,
        Value::Number(number) => number,
        Value::Symbol(symbol) => FIRST_SYMBOL + Plain::from(symbol.0),
    }
}

pub fn typed(algebra: &Algebra, plain: Plain, is_logical: bool) -> Value {
    match plain {
        _ if is_logical => Value::of_element(algebra, algebra.element(plain as usize)),
        FIRST_SYMBOL.. => Value::Symbol(SymbolId((plain - FIRST_SYMBOL) as u32)),
        number => Value::Number(number),
    }
}

/// The value's number in a domain, if it belongs there.
pub fn code(algebra: &Algebra, domain: &Domain, plain: Plain) -> Option<u128> {
    domain.code(algebra, typed(algebra, plain, matches!(domain, Domain::Bool | Domain::Truth)))
}

/// The first two hold however the variables without a value are filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Known(Plain),
    Undefined,
    /// It waits for a variable's `leaf`. If it `is_defined`, no filling makes it undefined.
    Open {
        leaf: ExprId,
        is_defined: bool,
    },
}

impl Outcome {
    pub fn open(leaf: ExprId) -> Outcome {
        Outcome::Open { leaf, is_defined: true }
    }

    pub fn known(self) -> Option<Plain> {
        if let Outcome::Known(value) = self { Some(value) } else { None }
    }

    fn is_defined(self) -> bool {
        matches!(self, Outcome::Known(_) | Outcome::Open { is_defined: true, .. })
    }
}

/// The values of the variables, and what has been worked out from them.
pub struct Frame {
    /// By expression. A variable's leaves always have one.
    outcomes: Vec<Option<Outcome>>,
    /// What was settled since the search began, to be undone when it turns back.
    trail: Vec<ExprId>,
    /// What was found open, which any change to a variable puts in doubt.
    open: Vec<ExprId>,
    /// What follows from the given state alone, if one is given.
    of_state: Vec<ExprId>,
    pub has_state: bool,
    /// Expressions, each with the position of the operand that it waits for.
    stack: Vec<(ExprId, usize)>,
    /// The operations that are not yet charged to a budget.
    pub work: usize,
}

impl Frame {
    pub fn new(exprs: &Exprs) -> Frame {
        let (trail, open, of_state, stack) = Default::default();
        let outcomes = vec![None; exprs.node_count()];
        Frame { outcomes, trail, open, of_state, has_state: false, stack, work: 0 }
    }

    /// Forgets all that was worked out. The caller then sets the state's leaves.
    pub fn reset(&mut self, exprs: &Exprs, has_state: bool) {
        self.undo(exprs, 0);
        self.of_state.drain(..).for_each(|expr| self.outcomes[expr.index()] = None);
        self.has_state = has_state;
    }

    /// Only for a leaf from which nothing is worked out at present.
    pub fn set(&mut self, leaf: ExprId, outcome: Outcome) {
        self.outcomes[leaf.index()] = Some(outcome);
    }

    /// Gives an open leaf a value, until that is undone.
    pub fn bind(&mut self, leaf: ExprId, value: Plain) {
        self.forget_open();
        self.set(leaf, Outcome::Known(value));
        self.trail.push(leaf);
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, exprs: &Exprs, mark: usize) {
        self.forget_open();
        for expr in self.trail.drain(mark..) {
            self.outcomes[expr.index()] = exprs[expr].operands.is_empty().then_some(Outcome::open(expr));
        }
    }

    fn forget_open(&mut self) {
        while let Some(expr) = self.open.pop() {
            self.outcomes[expr.index()] = None;
        }
    }

    /// `None` where it is undefined or open.
    pub fn truth(&mut self, exprs: &Exprs, expr: ExprId) -> Option<Element> {
        self.outcome(exprs, expr).known().map(|index| exprs.algebra().element(index as usize))
    }

    #[inline]
    pub fn outcome(&mut self, exprs: &Exprs, expr: ExprId) -> Outcome {
        self.outcomes[expr.index()].unwrap_or_else(|| self.work_out(exprs, expr))
    }

    fn work_out(&mut self, exprs: &Exprs, mut expr: ExprId) -> Outcome {
        let mut position = 0;
        loop {
            let node = &exprs[expr];
            self.work += 1;
            match self.apply(exprs, expr, node, position) {
                Err(missing) => {
                    self.stack.push((expr, missing));
                    (expr, position) = (node.operands[missing], 0);
                }
                Ok(outcome) => {
                    self.outcomes[expr.index()] = Some(outcome);
                    match outcome {
                        _ if node.operands.is_empty() => {}
                        Outcome::Open { .. } => self.open.push(expr),
                        _ if self.has_state && !node.reads_step() => self.of_state.push(expr),
                        _ => self.trail.push(expr),
                    }
                    let Some(waiting) = self.stack.pop() else { return outcome };
                    (expr, position) = waiting;
                }
            }
        }
    }

    /// The node's outcome, or the position of an operand that is needed first. Those before `start` decide nothing.
    fn apply(&self, exprs: &Exprs, expr: ExprId, node: &Node, start: usize) -> Result<Outcome, usize> {
        let (algebra, operands) = (exprs.algebra(), &node.operands[..]);
        let operand = |position: usize| self.outcomes[operands[position].index()].ok_or(position);
        let truth = |element: Element| Outcome::Known(element.index() as Plain);
        let element = |value: Plain| algebra.element(value as usize);
        match node.op {
            Op::Const(value) => return Ok(Outcome::Known(plain(algebra, value))),
            Op::Undefined(_) => return Ok(Outcome::Undefined),
            Op::Case => {
                let mut at = start;
                while at.is_multiple_of(2) && at + 1 < operands.len() {
                    at += match operand(at)? {
                        BOTTOM => 2,
                        Outcome::Known(_) => 1,
                        Outcome::Undefined => return Ok(Outcome::Undefined),
                        Outcome::Open { leaf, .. } => {
                            return Ok(Outcome::Open { leaf, is_defined: !node.may_be_undefined });
                        }
                    };
                }
                return operand(at);
            }
            _ => {}
        }

        let decisive = match node.op {
            Op::And => BOTTOM,
            Op::Or => truth(algebra.top()),
            _ => Outcome::Undefined,
        };
        for position in start..operands.len() {
            if operand(position)? == decisive {
                return Ok(decisive);
            }
        }
        if let Some(unsettled) = self.unsettled(exprs, node) {
            // Lowering asks whether `a` is defined by comparing it with itself.
            let is_probe = node.op == Op::Equal && operands[0] == operands[1] && unsettled.is_defined();
            return Ok(if is_probe { truth(algebra.top()) } else { unsettled });
        }

        let value = |expr: ExprId| self.outcomes[expr.index()].and_then(Outcome::known).unwrap_or_default();
        let elements = operands.iter().map(|&operand| element(value(operand)));
        Ok(match node.op {
            Op::Not => truth(algebra.not(element(value(operands[0])))),
            Op::And => truth(elements.fold(algebra.top(), |a, b| algebra.meet(a, b))),
            Op::Or => truth(elements.fold(algebra.bottom(), |a, b| algebra.join(a, b))),
            Op::Equal => truth(algebra.of_bool(value(operands[0]) == value(operands[1]))),
            Op::Less => truth(algebra.of_bool(value(operands[0]) < value(operands[1]))),
            Op::Placeholder(_) => BOTTOM,
            _ => {
                let number = |operand| Ok(Value::Number(value(operand)));
                let result = exprs.evaluate_node(expr, Valuation::of_state(&[]), number);
                Outcome::Known(result.expect("arithmetic is total").number())
            }
        })
    }

    /// The outcome of a node that no operand decides, unless they are all known.
    fn unsettled(&self, exprs: &Exprs, node: &Node) -> Option<Outcome> {
        let (mut awaited, mut is_defined) = (None, true);
        for (position, &operand) in node.operands.iter().enumerate() {
            let outcome = self.outcomes[operand.index()]?;
            is_defined &= outcome.is_defined();
            if let Outcome::Open { leaf, .. } = outcome {
                // In `x = e`, filling `e` first spares the search for `x`.
                let sets_first = position == 1 && node.op == Op::Equal && awaited == Some(node.operands[0]);
                if awaited.is_none() || sets_first && (leaf != operand || !exprs[leaf].reads_next) {
                    awaited = Some(leaf);
                }
            }
        }
        awaited.map(|leaf| Outcome::Open { leaf, is_defined }).or((!is_defined).then_some(Outcome::Undefined))
    }

    /// The value that a `Case` selects, if its guards are known that far.
    pub fn selected(&mut self, exprs: &Exprs, case: &Node) -> Option<ExprId> {
        let (arms, default) = case.arms();
        for &[guard, value] in arms {
            self.work += 1;
            if self.outcome(exprs, guard).known()? != 0 {
                return Some(value);
            }
        }
        Some(default)
    }
}
