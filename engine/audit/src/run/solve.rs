//! Finds every way to meet some constraints.
//!
//! It takes the constraints apart as far as the known values allow, and fills in each variable that an equation
//! fixes. When nothing is left but to guess, it tries the values of one variable, leaving out only those for
//! which some constraint is sure to be bottom.

use super::frame::{BOTTOM, Frame, Outcome, Plain, code, plain};
use crate::budget::{Budget, Result};
use std::ops::ControlFlow;
use tertium_algebra::Element;
use tertium_model::{Constraint, Domain, ExprId, Exprs, Op, Role, Type, VarId};
use tertium_source::Span;

pub struct Solver {
    constraints: Vec<Constraint>,
    /// The leaves that a solution must fill, even if no constraint cares. It may leave any other open.
    wanted: Vec<ExprId>,
}

/// A part of the constraint with this index.
#[derive(Clone, Copy)]
struct Goal {
    expr: ExprId,
    constraint: u32,
}

/// With no goals left, it is a solution.
#[derive(Clone)]
pub struct Attempt {
    /// The last comes first.
    goals: Vec<Goal>,
    pub weight: Element,
    /// The constraints that count as met only because they are undefined.
    pub undefined: Vec<Span>,
    has_split: bool,
}

enum Choice {
    AnyValue(ExprId),
    OneOf(ExprId, Vec<Plain>),
    /// Of the disjunction that is the goal at this position. A solution may then be found more than once.
    Operand(usize),
}

struct Branch {
    attempt: Attempt,
    choice: Choice,
    tried: u128,
    mark: usize,
}

pub type Visit<'a> = dyn FnMut(&mut Frame, &Attempt) -> Result<ControlFlow<()>> + 'a;

impl Solver {
    pub fn new(constraints: Vec<Constraint>, wanted: Vec<ExprId>) -> Solver {
        Solver { constraints, wanted }
    }

    /// A quick test, which spares most searches: the guard of a rule is false in the frame's state.
    pub fn is_ruled_out(&self, exprs: &Exprs, frame: &mut Frame) -> bool {
        let guard = self.constraints.first().filter(|first| !exprs[first.expr].reads_step());
        guard.is_some_and(|guard| frame.outcome(exprs, guard.expr) == BOTTOM)
    }

    /// Visits each filling of the frame's open leaves whose weight is not bottom. The caller undoes the last.
    pub fn solve(
        &self,
        exprs: &Exprs,
        frame: &mut Frame,
        budget: &Budget,
        visit: &mut Visit,
    ) -> Result<ControlFlow<()>> {
        let goal = |(index, constraint): (usize, &Constraint)| Goal {
            expr: constraint.expr,
            constraint: index as u32,
        };
        let goals = self.constraints.iter().enumerate().rev().map(goal).collect();
        let first = Attempt { goals, weight: exprs.algebra().top(), undefined: Vec::new(), has_split: false };
        let (mut next, mut branches) = (Some(first), Vec::<Branch>::new());
        loop {
            if let Some(mut attempt) = next
                && self.simplify(exprs, frame, budget, &mut attempt)?
            {
                if let Some(choice) = self.choose(exprs, frame, &attempt) {
                    budget.has_room(branches.len(), size_of_val(&attempt.goals[..]))?;
                    branches.push(Branch { attempt, choice, tried: 0, mark: frame.mark() });
                } else if visit(frame, &attempt)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            budget.spend(std::mem::take(&mut frame.work) + 4)?;
            let Some(branch) = branches.last_mut() else { return Ok(ControlFlow::Continue(())) };
            frame.undo(exprs, branch.mark);
            next = branch.next(exprs, frame);
            if next.is_none() {
                branches.pop();
            }
        }
    }

    /// Does all that needs no guess, and says whether there may still be a solution.
    fn simplify(
        &self,
        exprs: &Exprs,
        frame: &mut Frame,
        budget: &Budget,
        attempt: &mut Attempt,
    ) -> Result<bool> {
        let (algebra, goals) = (exprs.algebra(), &mut attempt.goals);
        let (mut waiting, mut has_news) = (Vec::new(), false);
        loop {
            let Some(goal) = goals.pop() else {
                goals.extend(waiting.drain(..).rev());
                if std::mem::take(&mut has_news) {
                    continue;
                }
                return Ok(true);
            };
            budget.spend(1)?;
            let (node, part) = (&exprs[goal.expr], |expr| Goal { expr, ..goal });
            // An undefined operand would hide the weight of the others.
            let is_separable = node.ty == Type::Bool || !node.may_be_undefined;
            if node.op == Op::And && is_separable && (node.reads_step() || !frame.has_state) {
                goals.extend(node.operands.iter().rev().map(|&operand| part(operand)));
                continue;
            }
            if node.op == Op::Case
                && let Some(value) = frame.selected(exprs, node)
            {
                goals.push(part(value));
                continue;
            }
            if let Some((leaf, value)) = equation(exprs, frame, goal.expr) {
                if code(algebra, domain(exprs, leaf), value).is_none() {
                    return Ok(false);
                }
                frame.bind(leaf, value);
                has_news |= !waiting.is_empty();
                continue;
            }
            match frame.outcome(exprs, goal.expr) {
                Outcome::Known(value) => {
                    attempt.weight = algebra.meet(attempt.weight, algebra.element(value as usize));
                    if attempt.weight == algebra.bottom() {
                        return Ok(false);
                    }
                }
                Outcome::Undefined => attempt.undefined.push(self.constraints[goal.constraint as usize].span),
                Outcome::Open { .. } => match only_way(exprs, frame, goal.expr) {
                    Some(operand) => goals.push(part(operand)),
                    None => waiting.push(goal),
                },
            }
        }
    }

    /// Any choice would find the same solutions. This one aims at few wrong guesses.
    fn choose(&self, exprs: &Exprs, frame: &mut Frame, attempt: &Attempt) -> Option<Choice> {
        let mut best = None;
        for (position, goal) in attempt.goals.iter().enumerate().rev() {
            let Outcome::Open { leaf, is_defined } = frame.outcome(exprs, goal.expr) else { continue };
            let node = &exprs[goal.expr];
            let lists_rules = node.op == Op::Or
                && node.ty == Type::Bool
                && node.reads_next
                && node.operands.iter().any(|&operand| exprs[operand].op == Op::And);
            if lists_rules && is_defined && !attempt.has_split {
                return Some(Choice::Operand(position));
            }
            let (cost, choice) = match candidates(exprs, frame, goal.expr, leaf) {
                Some(values) => ((0, values.len() as u128), Choice::OneOf(leaf, values)),
                None => {
                    // A variable that some other goal may yet fix is guessed last.
                    let (var, size) = (var_of(exprs, leaf), domain(exprs, leaf).size(exprs.algebra()));
                    let is_assigned = self.constraints.iter().any(|each| each.assigns == Some(var));
                    let is_state = exprs.variable(var).role == Role::State;
                    ((u8::from(is_state) + u8::from(is_assigned), size), Choice::AnyValue(leaf))
                }
            };
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, choice));
            }
        }
        best.map(|(_, choice)| choice).or_else(|| {
            frame.work += self.wanted.len() / 8;
            let is_open = |leaf: &ExprId| frame.outcome(exprs, *leaf).known().is_none();
            self.wanted.iter().copied().find(is_open).map(Choice::AnyValue)
        })
    }
}

impl Branch {
    fn next(&mut self, exprs: &Exprs, frame: &mut Frame) -> Option<Attempt> {
        let (algebra, turn) = (exprs.algebra(), self.tried);
        self.tried += 1;
        match self.choice {
            Choice::AnyValue(leaf) => {
                let domain = Some(domain(exprs, leaf)).filter(|domain| turn < domain.size(algebra))?;
                frame.bind(leaf, plain(algebra, domain.value(algebra, turn)));
            }
            Choice::OneOf(leaf, ref values) => frame.bind(leaf, *values.get(turn as usize)?),
            Choice::Operand(position) => {
                let expr = *exprs[self.attempt.goals[position].expr].operands.get(turn as usize)?;
                let mut attempt = Attempt { has_split: true, ..self.attempt.clone() };
                let goal = attempt.goals.remove(position);
                attempt.goals.push(Goal { expr, ..goal });
                return Some(attempt);
            }
        }
        Some(self.attempt.clone())
    }
}

fn var_of(exprs: &Exprs, leaf: ExprId) -> VarId {
    let (Op::Var(var) | Op::Next(var)) = exprs[leaf].op else { unreachable!("only variables are open") };
    var
}

fn domain(exprs: &Exprs, leaf: ExprId) -> &Domain {
    &exprs.variable(var_of(exprs, leaf)).domain
}

/// An open leaf and a value, if the expression is top when the leaf has that value, and otherwise bottom.
fn equation(exprs: &Exprs, frame: &mut Frame, expr: ExprId) -> Option<(ExprId, Plain)> {
    let (node, top) = (&exprs[expr], exprs.algebra().top().index() as Plain);
    let (leaf, value) = match (node.op, &node.operands[..]) {
        (Op::Var(_) | Op::Next(_), _) if node.ty == Type::Bool => (expr, top),
        (Op::Not, &[operand]) if node.ty == Type::Bool => (operand, 0),
        (Op::Equal, &[a, b]) => match frame.outcome(exprs, a) {
            Outcome::Known(value) => (b, value),
            _ => (a, frame.outcome(exprs, b).known()?),
        },
        _ => return None,
    };
    (frame.outcome(exprs, leaf) == Outcome::open(leaf)).then_some((leaf, value))
}

/// The one operand of a disjunction that is not known to be bottom.
fn only_way(exprs: &Exprs, frame: &mut Frame, expr: ExprId) -> Option<ExprId> {
    let node = Some(&exprs[expr]).filter(|node| node.op == Op::Or)?;
    frame.work += node.operands.len();
    let mut ways = node.operands.iter().filter(|&&operand| frame.outcome(exprs, operand) != BOTTOM);
    ways.next().copied().filter(|_| ways.next().is_none())
}

/// Some values of the leaf, such that with any other the expression is bottom.
fn candidates(exprs: &Exprs, frame: &mut Frame, expr: ExprId, leaf: ExprId) -> Option<Vec<Plain>> {
    /// Shared parts could otherwise be visited exponentially often.
    const MOST_PARTS: usize = 1 << 20;
    let (mut values, mut pending) = (Vec::new(), vec![expr]);
    for _ in 0..MOST_PARTS {
        let Some(expr) = pending.pop() else {
            values.retain(|&value| code(exprs.algebra(), domain(exprs, leaf), value).is_some());
            tiny_sort::stable::sort(&mut values);
            values.dedup();
            return Some(values);
        };
        frame.work += 1;
        let node = &exprs[expr];
        match node.op {
            _ if frame.outcome(exprs, expr) == BOTTOM => {}
            Op::Or => pending.extend(&node.operands),
            Op::Case => pending.push(frame.selected(exprs, node)?),
            Op::And => {
                let awaits_leaf = |operand: &ExprId| matches!(frame.outcome(exprs, *operand), Outcome::Open { leaf: own, .. } if own == leaf);
                pending.push(node.operands.iter().copied().find(awaits_leaf)?);
            }
            _ => values.push(equation(exprs, frame, expr).filter(|&(own, _)| own == leaf)?.1),
        }
    }
    None
}
