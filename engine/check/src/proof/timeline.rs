//! Every part of an LTL formula along one path, and the atoms that decide its value there.

use super::Outline;
use super::outline::{Part, combine};
use crate::encode::Space;
use crate::trace::Path;
use rustc_hash::FxHashSet;
use tertium_algebra::{Algebra, Element};
use tertium_dd::{Result, Stop};
use tertium_model::{Bounds, Connective, Exprs, Temporal};

/// Both lists are by state.
#[derive(Clone)]
pub struct Row {
    /// `None` where it is undefined.
    pub values: Vec<Option<Element>>,
    pub is_cause: Vec<bool>,
}

/// One row for each part. The loop is unrolled until the past looks the same in every round. A path without
/// a loop is that of an invariant, which it decides on its last step.
pub fn timeline(space: &Space, exprs: &Exprs, outline: &Outline, mut path: Path) -> Result<(Path, Vec<Row>)> {
    let first_start = path.loop_start;
    if let Some(start) = first_start {
        let more = memory(outline, path.states.len() - start);
        if path.states.len() + more > space.longest_trace {
            return Err(Stop::Memory);
        }
        for state in start..start + more {
            path.states.push(path.states[state].clone());
            path.moves.push(path.moves[state]);
        }
        path.loop_start = Some(start + more);
    }
    let blank = Row { values: Vec::new(), is_cause: vec![false; path.states.len()] };
    let mut table = Table {
        algebra: &space.algebra,
        parts: &outline.parts,
        path: &path,
        rows: vec![blank; outline.parts.len()],
    };
    for part in (0..outline.parts.len()).rev() {
        table.rows[part].values = table.evaluate(exprs, part, &|work| space.manager.charge(work))?;
    }
    table.mark_causes(if first_start.is_some() { 0 } else { path.moves.len().saturating_sub(1) }, space)?;

    let mut rows = table.rows;
    while let Some(start) = path.loop_start.filter(|&start| Some(start) > first_start)
        && rows.iter().all(|row| row.values.last() == Some(&row.values[start - 1]))
    {
        for row in &mut rows {
            row.values.pop();
            row.is_cause[start - 1] |= row.is_cause.pop() == Some(true);
        }
        path.states.pop();
        path.moves.pop();
        path.loop_start = Some(start - 1);
    }
    Ok((Path { remarks: Vec::new(), ..path }, rows))
}

/// After this many states of a loop, every part repeats with it.
fn memory(outline: &Outline, period: usize) -> usize {
    let mut needs = vec![0; outline.parts.len()];
    for (number, part) in outline.parts.iter().enumerate().rev() {
        let own = match part.connective {
            Connective::Ltl(Temporal::Previous | Temporal::WeakPrevious, _) => 1,
            Connective::Ltl(temporal, bounds) if looks_back(temporal) => {
                bounds.map_or(period, |it| it.high as usize)
            }
            _ => 0,
        };
        needs[number] = own + part.operands.iter().map(|&operand| needs[operand]).max().unwrap_or(0);
    }
    needs[0]
}

fn looks_back(temporal: Temporal) -> bool {
    use Temporal::*;
    matches!(temporal, Previous | WeakPrevious | Once | Historically | Since | Triggered)
}

/// Whether the operator is `g | f & rest`, and not `g & (f | rest)`. One with a window joins it.
fn is_disjunctive(temporal: Temporal) -> bool {
    use Temporal::*;
    matches!(temporal, Next | Finally | Until | WeakUntil | Previous | Once | Since)
}

/// The distances at which an operator reads its operand, unless it goes on without bound.
fn window(temporal: Temporal, bounds: Option<Bounds>) -> Option<Bounds> {
    let is_step = matches!(temporal, Temporal::Next | Temporal::Previous | Temporal::WeakPrevious);
    if is_step { Some(Bounds { low: 1, high: 1 }) } else { bounds }
}

struct Table<'a> {
    algebra: &'a Algebra,
    parts: &'a [Part],
    path: &'a Path,
    rows: Vec<Row>,
}

impl Table<'_> {
    /// The states that lie within some distances of one. Behind a state of the loop, each round has its own.
    fn within(&self, state: usize, Bounds { low, high }: Bounds, is_back: bool) -> Vec<usize> {
        let (length, start) = (self.path.states.len(), self.path.loop_start.unwrap_or(0));
        let (period, low, high) = (length - start, low as usize, high as usize);
        if !is_back {
            let fold = |at: usize| if at < length { at } else { start + (at - start) % period };
            return (state + low..=state + high).take(length).map(fold).collect();
        }
        let rounds =
            |at: usize| (at..if state >= start && at < start { length } else { at + 1 }).step_by(period);
        (low..=high.min(state)).flat_map(|distance| rounds(state - distance)).collect()
    }

    fn evaluate(
        &self,
        exprs: &Exprs,
        number: usize,
        charge: &dyn Fn(usize) -> Result<()>,
    ) -> Result<Vec<Option<Element>>> {
        let (algebra, part, length) = (self.algebra, &self.parts[number], self.path.states.len());
        let value = |operand: usize, state: usize| self.rows[part.operands[operand]].values[state];
        let last = part.operands.len().saturating_sub(1);
        let (mut values, mut rest) = (vec![None; length], None);
        // The future is settled by two passes backwards, the first of which only finds the loop's value.
        let states: Vec<usize> = match part.connective {
            Connective::Ltl(temporal, None) if !looks_back(temporal) => {
                (0..length).chain(self.path.loop_start.unwrap_or(0)..length).rev().collect()
            }
            _ => (0..length).collect(),
        };
        for state in states {
            charge(1 + part.operands.len())?;
            values[state] = match part.connective {
                Connective::Atom(expr) if exprs[expr].reads_step() && state >= self.path.moves.len() => None,
                Connective::Atom(expr) => {
                    exprs.evaluate(expr, self.path.valuation(state)).ok().map(|it| it.element(algebra))
                }
                Connective::Ltl(temporal, bounds) => {
                    let is_join = is_disjunctive(temporal);
                    let [outer, inner] = if is_join {
                        [Connective::Or, Connective::And]
                    } else {
                        [Connective::And, Connective::Or]
                    };
                    if let Some(window) = window(temporal, bounds) {
                        let seen = self.within(state, window, looks_back(temporal));
                        charge(seen.len())?;
                        combine(
                            algebra,
                            outer,
                            &Vec::from_iter(seen.into_iter().map(|other| value(0, other))),
                        )
                    } else {
                        let beyond =
                            rest.or(Some(algebra.of_bool(!is_join || temporal == Temporal::WeakUntil)));
                        let onward = if last == 0 {
                            beyond
                        } else {
                            combine(algebra, inner, &[value(0, state), beyond])
                        };
                        rest = combine(algebra, outer, &[value(last, state), onward]);
                        rest
                    }
                }
                connective => combine(
                    algebra,
                    connective,
                    &Vec::from_iter((0..=last).map(|operand| value(operand, state))),
                ),
            };
        }
        Ok(values)
    }

    /// Follows from the whole formula to the atoms whatever makes a value lie in a slice, or outside it.
    fn mark_causes(&mut self, state: usize, space: &Space) -> Result<()> {
        let mut pending: Vec<(usize, usize, usize)> = space.slices().map(|slice| (0, state, slice)).collect();
        let mut seen = FxHashSet::default();
        while let Some(cell @ (number, state, _)) = pending.pop() {
            if seen.insert(cell) && self.rows[number].values[state].is_some() {
                self.rows[number].is_cause[state] |= self.parts[number].operands.is_empty();
                let grounds = self.grounds(cell);
                space.manager.charge(grounds.len())?;
                pending.extend(grounds);
            }
        }
        Ok(())
    }

    fn grounds(&self, (number, state, slice): (usize, usize, usize)) -> Vec<(usize, usize, usize)> {
        let (algebra, Part { connective, operands, .. }) = (self.algebra, &self.parts[number]);
        let lies_in = |&(part, state, slice): &(usize, usize, usize)| {
            self.rows[part].values[state].map(|value| algebra.in_slice(value, slice))
        };
        let holds = lies_in(&(number, state, slice));
        let (here, dual) = (
            |at: usize| (operands[at], state, slice),
            |at: usize| (operands[at], state, algebra.dual_slice(slice)),
        );
        let agrees = |cell: &(usize, usize, usize)| lies_in(cell) == holds;
        match *connective {
            Connective::Not => vec![dual(0)],
            Connective::And | Connective::Or => (0..operands.len()).map(here).filter(agrees).collect(),
            Connective::Implies => [dual(0)]
                .into_iter()
                .filter(|it| !agrees(it))
                .chain([here(1)].into_iter().filter(agrees))
                .collect(),
            Connective::Ltl(temporal, bounds) => {
                let (is_back, is_decided) = (looks_back(temporal), holds == Some(is_disjunctive(temporal)));
                if let Some(window) = window(temporal, bounds) {
                    let cells = self
                        .within(state, window, is_back)
                        .into_iter()
                        .map(|other| (operands[0], other, slice));
                    return cells
                        .filter(agrees)
                        .take(if is_decided && !is_back { 1 } else { usize::MAX })
                        .collect();
                }
                let (goal, first) = (here(operands.len() - 1), (operands.len() == 2).then(|| here(0)));
                let step = self.within(state, Bounds { low: 1, high: 1 }, is_back);
                let rest = step.into_iter().map(|other| (number, other, slice));
                match (is_decided, first) {
                    (true, _) if agrees(&goal) => vec![goal],
                    (true, first) => first.into_iter().chain(rest).collect(),
                    (false, Some(first)) if agrees(&first) => vec![goal, first],
                    (false, _) => rest.chain([goal]).collect(),
                }
            }
            _ => {
                let slices = || 0..algebra.irreducibles().len();
                operands
                    .iter()
                    .flat_map(|&operand| slices().map(move |slice| (operand, state, slice)))
                    .collect()
            }
        }
    }
}
