//! Finds an interval for each variable's values. That bounds many an `Integer`, and makes a constant of the
//! number that a task is given when it starts.

use super::Budget;
use crate::expr::{Expr, Op, VarId};
use crate::predicate::{Predicate, Test};
use crate::program::{Assignment, Edge, Move, Program};
use crate::range::Range;
use rustc_hash::FxHashMap;
use tertium_source::Diagnostic;

/// A variable that arithmetic has widened in this many rounds is given all that its type allows on that side.
const PATIENCE: usize = 16;

struct Search<'p> {
    program: &'p Program,
    ranges: Vec<Range>,
    /// For each variable, the last round in which arithmetic widened it, and in how many it did.
    growth: Vec<(usize, usize)>,
    round: usize,
    has_grown: bool,
}

pub(super) fn narrow(
    program: &mut Program,
    predicates: &mut [Predicate],
    budget: &mut Budget,
) -> Result<(), Vec<Diagnostic>> {
    let ranges: Vec<Range> = program.variables.iter().map(|variable| variable.initial).collect();
    let mut search =
        Search { program, growth: vec![(0, 0); ranges.len()], ranges, round: 0, has_grown: true };
    while std::mem::take(&mut search.has_grown) {
        search.run_round(budget)?;
    }
    let ranges = search.ranges;
    for (variable, range) in program.variables.iter_mut().zip(&ranges) {
        variable.range = if range.is_empty() { Range::point(variable.range.low) } else { *range };
    }
    let mut done = FxHashMap::default();
    let narrow: Vec<Range> = program.variables.iter().map(|variable| variable.range).collect();
    let map = &mut |expr: &Expr| narrowed(expr, &narrow, &mut done);
    for task in &mut program.tasks {
        for node in &mut task.nodes {
            node.edges.retain(|edge| is_passable(edge, &ranges));
            node.edges.iter_mut().for_each(|edge| map_edge(edge, map));
            node.checks.iter_mut().for_each(|check| check.map(map));
            node.checks.retain(|check| !check.fails.is(false));
            node.may_end = node.may_end.as_ref().map(&mut *map);
        }
        task.keep_reachable(0);
    }
    for predicate in predicates {
        if let Test::State(condition) = &mut predicate.test {
            *condition = map(condition);
        }
    }
    Ok(())
}

fn is_passable(edge: &Edge, ranges: &[Range]) -> bool {
    edge.guard.range_given(ranges).contains(1)
        && edge.conditions().iter().all(|it| !it.range_given(ranges).is_empty())
}

fn map_edge(edge: &mut Edge, map: &mut dyn FnMut(&Expr) -> Expr) {
    edge.guard = map(&edge.guard);
    if let Move::Call(_, callee) = &mut edge.kind {
        *callee = map(callee);
    }
    for Assignment { place, value } in &mut edge.effect {
        (*place, *value) = (place.map_indices(map), value.as_ref().map(&mut *map));
    }
}

/// Parts that were one stay one. `done` keeps the old ones alive, so that their identities are not reused.
fn narrowed(expr: &Expr, ranges: &[Range], done: &mut FxHashMap<usize, (Expr, Expr)>) -> Expr {
    if let Some((_, known)) = done.get(&expr.identity()) {
        return known.clone();
    }
    let result = match expr.op {
        Op::Var(var) => ranges[var].single().map_or_else(|| Expr::leaf(expr.op, ranges[var]), Expr::number),
        _ => expr.map_operands(&mut |operand| narrowed(operand, ranges, done)),
    };
    done.insert(expr.identity(), (expr.clone(), result.clone()));
    result
}

impl Search<'_> {
    /// Follows every edge that can be taken with the values so far.
    fn run_round(&mut self, budget: &mut Budget) -> Result<(), Vec<Diagnostic>> {
        self.round += 1;
        for task in &self.program.tasks {
            let (mut is_seen, mut pending) = (vec![false; task.nodes.len()], vec![0]);
            while let Some(node) = pending.pop() {
                if std::mem::replace(&mut is_seen[node], true) {
                    continue;
                }
                budget.spend(task.nodes[node].reads().iter().map(|expr| 4 + expr.size).sum())?;
                for edge in &task.nodes[node].edges {
                    if is_passable(edge, &self.ranges) {
                        edge.effect.iter().for_each(|assignment| self.assign(assignment));
                        pending.push(edge.target);
                    }
                }
            }
        }
        Ok(())
    }

    fn assign(&mut self, Assignment { place, value }: &Assignment) {
        let given = value.as_ref().map(|value| value.range_given(&self.ranges));
        for (_, target) in place.outcomes(&|index| index.range_given(&self.ranges)) {
            let Op::Var(var) = target.op else { unreachable!("only variables are assigned") };
            let (declared, known) = (self.program.variables[var].range, self.ranges[var]);
            let mut range = known.hull(given.map_or(declared, |given| given.within(declared)));
            if range == known {
                continue;
            }
            // Copies make no new values, so only arithmetic could go on for long.
            if let Some(value) = value.as_ref().filter(|value| !known.is_empty() && computes(value)) {
                range = self.widened(var, value, range);
            }
            (self.ranges[var], self.has_grown) = (range, true);
        }
    }

    /// What a value can come to if its target has gone as far as its type allows, on the sides where it grows.
    fn widened(&mut self, var: VarId, value: &Expr, grown: Range) -> Range {
        let (declared, known) = (self.program.variables[var].range, self.ranges[var]);
        let low = if grown.low < known.low { declared.low } else { known.low };
        let far = Range { low, high: if grown.high > known.high { declared.high } else { known.high } };
        let (last, count) = self.growth[var];
        self.growth[var] = (self.round, count + usize::from(last != self.round));
        self.ranges[var] = far;
        if count >= PATIENCE { far } else { grown.hull(value.range_given(&self.ranges).within(declared)) }
    }
}

fn computes(value: &Expr) -> bool {
    match value.op {
        Op::Const | Op::Var(_) | Op::Unknown(_) => false,
        Op::Pick(_) => value.operands[1..].iter().any(computes),
        _ => true,
    }
}
