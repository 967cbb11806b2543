//! Queries. Each valuation of a placeholder's columns gets a parameter bit, which says whether the unknown
//! formula holds there. One check then gives all solutions, as a function of those bits.

mod best;
mod refute;

use crate::checker::{Caveat, Checker, has_fair_path};
use crate::encode::{Columns, Space};
use crate::system::System;
use rustc_hash::FxHashMap;
use tertium_dd::{Bdd, Result, Var};
use tertium_model::{Claim, Connective, ExprId, Exprs, Formula, Op, Paths, Placeholder, Value};
use tiny_sort::stable::sort_by_key;

const MOST_SOLUTIONS: usize = 10_000;
/// Over all solutions together.
const MOST_VALUATIONS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    /// Any weaker formula will do too, so the strongest are the best.
    Positive,
    Negative,
    Mixed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// By placeholder.
    pub polarities: Vec<Polarity>,
    /// For each placeholder, the valuations that its formula holds of. The last column counts fastest.
    pub best: Vec<Vec<Table>>,
    pub is_complete: bool,
    pub caveat: Option<Caveat>,
    /// Whether some would be no solutions if paths stayed at dead ends.
    pub rest_on_dropped_paths: bool,
}

/// The numbers of some valuations, in ascending order.
type Table = Vec<u32>;

/// A placeholder's share of the parameters. A set bit takes a valuation in, or if the placeholder is
/// negative, leaves it out. So fewer are always better.
struct Unknown {
    polarity: Polarity,
    size: u32,
    /// Only a valuation that may be reached needs a bit. Both ascend.
    bits: Vec<(Var, u32)>,
}

impl Checker {
    pub(crate) fn solve(&mut self, property: usize) -> Result<Solutions> {
        let (plan, mut columns) = (self.plan_mut(), Vec::new());
        for placeholder in plan.properties[property].placeholders.clone() {
            columns.push(placeholder.columns.iter().map(|column| plan.adopt(column.expr)).collect());
        }
        let plan = self.plan.clone();
        let ((goal, reads), claim) = (&plan.goals[property], &plan.properties[property].claim);
        let system = self.system(&[&reads[..], &plan.exprs.support(columns.concat())].concat())?;
        let unknowns = self.allocate(property, &columns, &system)?;
        let is_invariant = matches!(claim, Claim::Invariant(_));
        let judge = self.evaluator(system.clone(), plan.paths)?;
        let solving = refute::refuting(&judge, goal, is_invariant)?.not();
        let is_empty = if is_invariant { self.init.is_false() } else { !has_fair_path(&judge)? };
        let caveat = if is_empty { Some(self.why_no_path(Some(&judge))?) } else { None };

        let free = unknowns.iter().filter(|it| it.polarity == Polarity::Mixed).flat_map(|it| &it.bits);
        let free: Vec<Var> = free.map(|&(bit, _)| bit).collect();
        self.space.activity.enter("listing the solutions");
        let found = best::least_members(&solving, &free, MOST_SOLUTIONS + 1)?;
        let mut rest_on_dropped_paths = false;
        if !is_invariant && plan.paths == Paths::Dropped && !self.dead_ends()?.all.is_false() {
            let refuted = refute::refuting(&self.evaluator(system, Paths::Stay)?, goal, false)?;
            rest_on_dropped_paths =
                found.iter().any(|set| refuted.evaluate(|bit| set.binary_search(&bit.var()).is_ok()));
        }
        self.space.placeholders.take();
        let (best, is_complete) = tables(&unknowns, &found);
        let polarities = unknowns.iter().map(|unknown| unknown.polarity).collect();
        Ok(Solutions { polarities, best, is_complete, caveat, rest_on_dropped_paths })
    }

    /// Also tells the space what each placeholder means.
    fn allocate(
        &mut self,
        property: usize,
        columns: &[Vec<ExprId>],
        system: &System,
    ) -> Result<Vec<Unknown>> {
        let (plan, space) = (self.plan.clone(), self.space.clone());
        let (written, care) = (&plan.properties[property], system.racing(|| Ok(system.care()))?);
        let polarities = polarities(&plan.exprs, written.claim.formulas()[0]);
        let (mut unknowns, mut rows) = (Vec::new(), Vec::new());
        for ((placeholder, columns), index) in written.placeholders.iter().zip(columns).zip(0..) {
            let polarity = polarities.get(&index).copied().unwrap_or(Polarity::Positive);
            let found = Columns::new(&space, &plan.exprs, columns)?.rows(&care, usize::MAX)?;
            rows.push(numbered(placeholder, found));
            let size = placeholder.columns.iter().map(|column| column.values.len() as u32).product();
            unknowns.push(Unknown { polarity, size, bits: Vec::new() });
        }
        let missing = rows.iter().map(Vec::len).sum::<usize>().saturating_sub(self.parameters.len());
        self.parameters.extend(space.manager.add_floor(missing));

        // The bits of mixed placeholders come first, as listing the solutions needs.
        let mut order = Vec::from_iter(0..unknowns.len());
        sort_by_key(&mut order, |&at| unknowns[at].polarity != Polarity::Mixed);
        let mut parameters = self.parameters.iter().copied();
        for at in order {
            unknowns[at].bits = rows[at].iter().zip(&mut parameters).map(|(row, bit)| (bit, row.0)).collect();
        }
        let meanings = unknowns.iter().zip(&rows).map(|(unknown, rows)| unknown.meaning(&space, rows));
        space.placeholders.replace(meanings.collect::<Result<_>>()?);
        Ok(unknowns)
    }
}

impl Unknown {
    fn meaning(&self, space: &Space, rows: &[(u32, Bdd)]) -> Result<Bdd> {
        let cases = self
            .bits
            .iter()
            .zip(rows)
            .map(|((bit, _), (_, states))| states.and(&space.manager.literal(bit.plain())?));
        let chosen = space.manager.any(cases.collect::<Result<Vec<_>>>()?)?;
        Ok(if self.polarity == Polarity::Negative { chosen.not() } else { chosen })
    }

    fn table(&self, set: &[Var], also: impl Iterator<Item = u32>) -> Table {
        let own = set.iter().filter_map(|var| self.bits.binary_search_by_key(var, |&(bit, _)| bit).ok());
        let mut chosen: Table = own.map(|at| self.bits[at].1).chain(also).collect();
        chosen.sort_unstable();
        match self.polarity {
            Polarity::Negative => {
                (0..self.size).filter(|number| chosen.binary_search(number).is_err()).collect()
            }
            Polarity::Positive | Polarity::Mixed => chosen,
        }
    }
}

/// By the index of each placeholder.
fn polarities(exprs: &Exprs, formula: &Formula) -> FxHashMap<u32, Polarity> {
    let (mut found, mut pending) = (FxHashMap::default(), vec![(formula, Polarity::Positive)]);
    while let Some((formula, polarity)) = pending.pop() {
        if let Some(atom) = formula.as_atom()
            && let Op::Placeholder(index) = exprs[atom].op
        {
            let known = found.entry(index).or_insert(polarity);
            *known = if *known == polarity { polarity } else { Polarity::Mixed };
        }
        let of_operand = |at| match (formula.connective, at, polarity) {
            (Connective::Iff | Connective::Equal, ..) | (.., Polarity::Mixed) => Polarity::Mixed,
            (Connective::Not | Connective::Implies | Connective::AtMost, 0, Polarity::Positive) => {
                Polarity::Negative
            }
            (Connective::Not | Connective::Implies | Connective::AtMost, 0, Polarity::Negative) => {
                Polarity::Positive
            }
            _ => polarity,
        };
        pending.extend(formula.operands.iter().enumerate().map(|(at, operand)| (operand, of_operand(at))));
    }
    found
}

fn numbered(placeholder: &Placeholder, rows: Vec<(Vec<Value>, Bdd)>) -> Vec<(u32, Bdd)> {
    let places: Vec<FxHashMap<Value, u32>> = (placeholder.columns.iter())
        .map(|column| column.values.iter().map(|(value, _)| *value).zip(0..).collect())
        .collect();
    // Only a state that is never reached, where a column is undefined, can have a value that is not listed.
    let number = |row: &[Value]| {
        row.iter()
            .zip(&places)
            .try_fold(0, |number, (value, places)| Some(number * places.len() as u32 + places.get(value)?))
    };
    let mut rows: Vec<(u32, Bdd)> =
        rows.into_iter().filter_map(|(row, states)| Some((number(&row)?, states))).collect();
    sort_by_key(&mut rows, |row| row.0);
    rows
}

/// A mixed placeholder may also hold of any valuations that have no bit. The solutions without come first.
fn tables(unknowns: &[Unknown], found: &[Vec<Var>]) -> (Vec<Vec<Table>>, bool) {
    let mixed = unknowns.iter().enumerate().filter(|(_, unknown)| unknown.polarity == Polarity::Mixed);
    let unreached = mixed.flat_map(|(at, unknown)| {
        let has_bit = |number: &u32| unknown.bits.binary_search_by_key(number, |&(_, number)| number).is_ok();
        (0..unknown.size).filter(move |number| !has_bit(number)).map(move |number| (at, number))
    });
    let unreached: Vec<(usize, u32)> = unreached.take(MOST_SOLUTIONS.ilog2() as usize + 1).collect();
    let (mut solutions, mut valuations) = (Vec::new(), 0);
    for (subset, set) in
        (0..1usize << unreached.len()).flat_map(|subset| found.iter().map(move |set| (subset, set)))
    {
        if solutions.len() == MOST_SOLUTIONS || valuations > MOST_VALUATIONS {
            return (solutions, false);
        }
        let table = |(owner, unknown): (usize, &Unknown)| {
            let chosen =
                unreached.iter().enumerate().filter(|&(bit, &(at, _))| subset >> bit & 1 == 1 && at == owner);
            unknown.table(set, chosen.map(|(_, &(_, number))| number))
        };
        let solution: Vec<Table> = unknowns.iter().enumerate().map(table).collect();
        valuations += solution.iter().map(Vec::len).sum::<usize>();
        solutions.push(solution);
    }
    (solutions, true)
}
