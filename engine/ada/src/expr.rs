//! Expressions on a program's scalars. Booleans and enumerations are numbers here.
//!
//! Every expression has a value everywhere: what Ada would refuse to compute is a [`Check`] beside it.
//!
//! [`Check`]: crate::program::Check

use crate::range::Range;
use std::rc::Rc;
use tertium_source::Span;

pub type VarId = usize;
/// Indices, each with a value.
pub type Indices = Vec<(Expr, i128)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// The only value of its range.
    Const,
    Var(VarId),
    /// Comes from a real number, a string or the library. It is refused if anything depends on it.
    Unknown(Span),
    Add,
    Subtract,
    Multiply,
    Divide,
    Rem,
    Mod,
    Min,
    Max,
    Equal,
    Less,
    /// An index, and the options for it from this number on. An index outside them picks the nearest.
    Pick(i128),
}

#[derive(Clone, Debug)]
pub struct Expr(Rc<Node>);

#[derive(Debug)]
pub struct Node {
    pub op: Op,
    pub operands: Vec<Expr>,
    pub range: Range,
    pub depth: usize,
    /// With each shared part counted every time.
    pub size: usize,
}

impl std::ops::Deref for Expr {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl Expr {
    pub fn leaf(op: Op, range: Range) -> Expr {
        Expr(Rc::new(Node { op, operands: Vec::new(), range, depth: 0, size: 1 }))
    }

    pub fn number(value: i128) -> Expr {
        Expr::leaf(Op::Const, Range::point(value))
    }

    pub fn truth(value: bool) -> Expr {
        Expr::number(value.into())
    }

    /// Folds what the operands' ranges decide. Picking keeps variables as they are, so that they can be assigned.
    pub fn new(op: Op, mut operands: Vec<Expr>) -> Expr {
        let range = range_of(op, &mut |at| operands[at].range, operands.len());
        match (op, range.single()) {
            (Op::Pick(first), _) => {
                let options = options(first, operands[0].range, operands.len());
                if options.len() == 1 {
                    return operands.swap_remove(options.start);
                }
                if let Some(value) =
                    range.single().filter(|_| operands[options].iter().all(|it| it.op == Op::Const))
                {
                    return Expr::number(value);
                }
            }
            (_, Some(value)) => return Expr::number(value),
            _ => {}
        }
        let depth = operands.iter().map(|it| it.depth + 1).max().unwrap_or(0);
        let size = operands.iter().fold(1, |size: usize, it| size.saturating_add(it.size));
        Expr(Rc::new(Node { op, operands, range, depth, size }))
    }

    pub fn with(&self, op: Op, other: &Expr) -> Expr {
        Expr::new(op, vec![self.clone(), other.clone()])
    }

    pub fn constant(&self) -> Option<i128> {
        (self.op == Op::Const).then_some(self.range.low)
    }

    pub fn is(&self, value: bool) -> bool {
        self.constant() == Some(value.into())
    }

    pub fn not(&self) -> Expr {
        self.with(Op::Equal, &Expr::truth(false))
    }

    pub fn and(&self, other: &Expr) -> Expr {
        Expr::junction(Op::Min, [self.clone(), other.clone()])
    }

    pub fn or(&self, other: &Expr) -> Expr {
        Expr::junction(Op::Max, [self.clone(), other.clone()])
    }

    /// Of booleans: `Min` for all, and `Max` for any. Pairing them off keeps it shallow.
    pub fn junction(op: Op, parts: impl IntoIterator<Item = Expr>) -> Expr {
        let mut parts: Vec<Expr> = parts.into_iter().filter(|part| !part.is(op == Op::Min)).collect();
        while parts.len() > 1 {
            let join = |pair: &[Expr]| pair.get(1).map_or(pair[0].clone(), |second| pair[0].with(op, second));
            parts = parts.chunks(2).map(join).collect();
        }
        parts.pop().unwrap_or_else(|| Expr::truth(op == Op::Min))
    }

    pub fn then_else(&self, then: &Expr, otherwise: &Expr) -> Expr {
        Expr::new(Op::Pick(0), vec![self.clone(), otherwise.clone(), then.clone()])
    }

    pub fn is_between(&self, low: &Expr, high: &Expr) -> Expr {
        self.with(Op::Less, low).or(&high.with(Op::Less, self)).not()
    }

    /// Tells one occurrence of a variable in the text from another.
    pub fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub fn leaves(&self, visit: &mut dyn FnMut(Op)) {
        match self.op {
            Op::Var(_) | Op::Unknown(_) => visit(self.op),
            _ => self.operands.iter().for_each(|operand| operand.leaves(visit)),
        }
    }

    pub fn variables(&self) -> Vec<VarId> {
        let mut variables = Vec::new();
        self.leaves(&mut |leaf| variables.extend(if let Op::Var(var) = leaf { Some(var) } else { None }));
        variables
    }

    pub fn map_operands(&self, map: &mut dyn FnMut(&Expr) -> Expr) -> Expr {
        if self.operands.is_empty() {
            self.clone()
        } else {
            Expr::new(self.op, self.operands.iter().map(map).collect())
        }
    }

    /// Its range where each variable has a narrower one. That is empty if it needs a variable with no value.
    pub fn range_given(&self, ranges: &[Range]) -> Range {
        match self.op {
            Op::Const | Op::Unknown(_) => self.range,
            Op::Var(var) => ranges[var],
            op => range_of(op, &mut |at| self.operands[at].range_given(ranges), self.operands.len()),
        }
    }

    /// What the picks at its top can lead to, each with the index values that do: the variables that an
    /// assignment can write, or the tasks that a call can go to.
    pub fn outcomes(&self, range: &dyn Fn(&Expr) -> Range) -> Vec<(Indices, Expr)> {
        let Op::Pick(first) = self.op else { return vec![(Vec::new(), self.clone())] };
        let (index, mut outcomes) = (&self.operands[0], Vec::new());
        for at in options(first, range(index), self.operands.len()) {
            for (mut path, outcome) in self.operands[at].outcomes(range) {
                path.push((index.clone(), first + at as i128 - 1));
                outcomes.push((path, outcome));
            }
        }
        outcomes
    }

    /// The same place, with each index of the picks at its top replaced.
    pub fn map_indices(&self, map: &mut dyn FnMut(&Expr) -> Expr) -> Expr {
        let Op::Pick(_) = self.op else { return self.clone() };
        let mut operands = vec![map(&self.operands[0])];
        operands.extend(self.operands[1..].iter().map(|option| option.map_indices(map)));
        Expr::new(self.op, operands)
    }

    /// Those of the picks at its top.
    pub fn indices(&self) -> Vec<&Expr> {
        let Op::Pick(_) = self.op else { return Vec::new() };
        self.operands[1..].iter().flat_map(Expr::indices).chain(&self.operands[..1]).collect()
    }
}

/// Which of a pick's operands an index can choose.
pub fn options(first: i128, index: Range, count: usize) -> std::ops::Range<usize> {
    let operand = |index: i128| index.saturating_sub(first).clamp(0, count as i128 - 2) as usize + 1;
    if index.is_empty() { 0..0 } else { operand(index.low)..operand(index.high) + 1 }
}

fn range_of(op: Op, operand: &mut dyn FnMut(usize) -> Range, count: usize) -> Range {
    if let Op::Pick(first) = op {
        return options(first, operand(0), count).map(operand).fold(Range::EMPTY, Range::hull);
    }
    let (a, b) = (operand(0), operand(1));
    let (is_exact, largest_rest) = (a.single().and(b.single()).is_some(), b.reach().max(1) - 1);
    match op {
        _ if a.is_empty() || b.is_empty() => Range::EMPTY,
        Op::Add => a.corners(b, i128::saturating_add),
        Op::Subtract => a.corners(b, i128::saturating_sub),
        Op::Multiply => a.corners(b, i128::saturating_mul),
        Op::Min => a.corners(b, i128::min),
        Op::Max => a.corners(b, i128::max),
        Op::Divide if !b.contains(0) => a.corners(b, i128::saturating_div),
        Op::Divide if b.low == 0 => a.hull(Range::point(0)),
        Op::Divide => Range { low: -a.reach(), high: a.reach() },
        Op::Rem if is_exact => Range::point(a.low.checked_rem(b.low).unwrap_or(0)),
        Op::Rem => a.hull(Range::point(0)).within(Range { low: -largest_rest, high: largest_rest }),
        Op::Mod if is_exact => {
            let rest = a.low.checked_rem_euclid(b.low).unwrap_or(0);
            Range::point(if b.low < 0 && rest != 0 { rest + b.low } else { rest })
        }
        Op::Mod if a.low >= 0 && a.high < b.low => a,
        Op::Mod => Range { low: b.low.min(-1) + 1, high: b.high.max(1) - 1 },
        Op::Equal => Range { low: (is_exact && a == b).into(), high: (!a.within(b).is_empty()).into() },
        Op::Less => Range { low: (a.high < b.low).into(), high: (a.low < b.high).into() },
        Op::Const | Op::Var(_) | Op::Unknown(_) | Op::Pick(_) => unreachable!("it has not two operands"),
    }
}
