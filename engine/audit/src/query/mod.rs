//! Confirms that the solutions listed for a query are exactly its best ones.
//!
//! A solution is taken as a set of *bits*: the valuations that a placeholder holds of, or if it is negative, those
//! that it leaves out. Adding a bit to a solution then gives another, unless its placeholder is mixed. So a list is
//! right if each member is a solution, none includes another, and no largest set that includes none is a solution.

mod needed;
mod sets;

use crate::budget::{Exceeded, Result};
use crate::{Audit, read_value};
use sets::{Set, includes, transversals};
use tertium_model::{Connective, Exprs, Formula, Members, Op, Placeholder, Property, Value};
use tertium_report::{Filling, Solution, Verdict};

/// Every set of them is tried.
const MOST_MIXED_BITS: usize = 24;

/// Numbers are indices into the list of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrongSolutions {
    NoSolution(usize),
    NotBest(usize),
    OneIsMissing,
}

struct Unknown<'a> {
    placeholder: &'a Placeholder,
    /// Whether it occurs under an even number of negations, and under an odd number.
    signs: [bool; 2],
    columns: Vec<Members>,
    bits: std::ops::Range<u32>,
    /// The bit of each state's valuation.
    in_states: Vec<u32>,
}

struct Query<'a> {
    audit: &'a Audit,
    property: &'a Property,
    unknowns: Vec<Unknown<'a>>,
    /// By bit.
    is_reached: Vec<bool>,
}

impl Audit {
    /// Returns the query's verdict. Of a list that is not complete, it confirms only that they are solutions.
    pub fn confirm_solutions(
        &self,
        property: usize,
        solutions: &[Solution],
        is_complete: bool,
    ) -> Result<Result<Verdict, WrongSolutions>> {
        let query = Query::new(self, self.turn_to(property))?;
        let (mut is_unfounded, mut sets) = (self.has_no_path(query.property)?, Vec::new());
        for (index, solution) in solutions.iter().enumerate() {
            match query.read(solution) {
                Some(set) if query.is_solved_by(&set, solutions.len() - index)? => sets.push(set),
                _ => return Ok(Err(WrongSolutions::NoSolution(index))),
            }
            is_unfounded = is_unfounded || self.rests_on_dropped_paths(query.property)?;
        }
        let flaw = if is_complete { query.find_flaw(&sets)? } else { None };
        Ok(flaw.map_or(Ok(if is_unfounded { Verdict::Unfounded } else { Verdict::Answered }), Err))
    }
}

impl<'a> Query<'a> {
    fn new(audit: &'a Audit, property: &'a Property) -> Result<Query<'a>> {
        let (exprs, mut unknowns, mut is_reached) = (&audit.space.model().exprs, Vec::new(), Vec::new());
        audit.space.budget.has_room(audit.reachable(), 8 * property.placeholders.len())?;
        for (placeholder, index) in property.placeholders.iter().zip(0..) {
            let (mut columns, mut in_states, mut size) = (Vec::new(), vec![0; audit.reachable()], 1);
            for column in &placeholder.columns {
                let values =
                    Members::from(column.values.iter().map(|&(value, _)| value).collect::<Vec<Value>>());
                let evaluate = audit.space.evaluator(column.expr);
                for (state, number) in in_states.iter_mut().enumerate() {
                    let digit = evaluate(state)?.and_then(|value| values.position(value)).unwrap_or_default();
                    *number = *number * values.len() as u32 + digit as u32;
                }
                size *= values.len() as u32;
                columns.push(values);
            }
            let bits = is_reached.len() as u32..is_reached.len() as u32 + size;
            is_reached.resize(bits.end as usize, false);
            for number in &mut in_states {
                *number += bits.start;
                is_reached[*number as usize] = true;
            }
            let signs = signs(exprs, property.claim.formulas()[0], index);
            unknowns.push(Unknown { placeholder, signs, columns, bits, in_states });
        }
        Ok(Query { audit, property, unknowns, is_reached })
    }

    fn read(&self, solution: &Solution) -> Option<Set> {
        let mut set = Vec::new();
        for unknown in &self.unknowns {
            let holds =
                unknown.read(&self.audit.space.model().exprs, solution.get(&unknown.placeholder.name)?)?;
            set.extend(
                unknown.bits.clone().zip(holds).filter(|it| it.1 != unknown.is_negative()).map(|it| it.0),
            );
        }
        Some(set)
    }

    /// Leaves the placeholders filled in. It gives up if `times` such checks would take too long.
    fn is_solved_by(&self, set: &[u32], times: usize) -> Result<bool> {
        let (audit, model) = (self.audit, self.audit.space.model());
        let (budget, mut is_set) = (&audit.space.budget, vec![false; self.is_reached.len()]);
        let before = budget.spent();
        budget.spend(20 + is_set.len() / 8 + audit.reachable())?;
        set.iter().for_each(|&bit| is_set[bit as usize] = true);
        for (atom, _) in self.property.claim.formulas()[0].atoms() {
            if let Op::Placeholder(index) = model.exprs[atom].op {
                let unknown = &self.unknowns[index as usize];
                let value =
                    |&bit: &u32| model.algebra().of_bool(is_set[bit as usize] != unknown.is_negative());
                audit.listing.shape.suppose(atom, unknown.in_states.iter().map(value).collect());
            }
        }
        let value = audit.truth(self.property, model.paths)?;
        budget.can_afford((budget.spent() - before).saturating_mul(times as u64 - 1))?;
        Ok(value == Some(model.algebra().top()))
    }

    /// The sets are known to be solutions.
    fn find_flaw(&self, sets: &[Set]) -> Result<Option<WrongSolutions>> {
        let budget = &self.audit.space.budget;
        let bits = |is_mixed| {
            self.unknowns.iter().filter(move |it| it.is_mixed() == is_mixed).flat_map(|it| it.bits.clone())
        };
        let (mixed, ordered): (Set, Set) = (bits(true).collect(), bits(false).collect());
        if mixed.len() > MOST_MIXED_BITS {
            return Err(Exceeded::Work);
        }
        // Only solutions with the same mixed bits compete.
        let mask_of = |set: &Set| set.iter().flat_map(|bit| mixed.binary_search(bit)).map(|at| 1 << at).sum();
        let mut masks: Vec<(usize, usize)> = sets.iter().map(mask_of).zip(0..).collect();
        tiny_sort::stable::sort(&mut masks);
        let (mut masks, needed) = (&masks[..], self.needed_bits()?);
        for mask in 0..1 << mixed.len() {
            let mut rivals: Vec<Set> = Vec::new();
            while let Some(&(_, index)) = masks.first().filter(|first| first.0 == mask) {
                let own: Set =
                    sets[index].iter().copied().filter(|bit| mixed.binary_search(bit).is_err()).collect();
                budget.spend(rivals.len() * (1 + own.len()))?;
                let is_comparable = |rival: &Set| includes(rival, &own) || includes(&own, rival);
                if own.iter().any(|&bit| !self.is_reached[bit as usize]) || rivals.iter().any(is_comparable) {
                    return Ok(Some(WrongSolutions::NotBest(index)));
                }
                rivals.push(own);
                masks = &masks[1..];
            }

            let mut gaps = transversals(&rivals, budget)?;
            gaps.retain(|gap| !gap.iter().any(|&bit| needed[bit as usize]));
            for (tried, gap) in gaps.iter().enumerate() {
                let chosen =
                    mixed.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1).map(|(_, bit)| bit);
                let rest = ordered.iter().filter(|bit| gap.binary_search(bit).is_err());
                let largest: Set = chosen.chain(rest).copied().collect();
                budget.spend(largest.len())?;
                if self.is_solved_by(&largest, gaps.len() - tried + (1 << mixed.len()) - mask - 1)? {
                    return Ok(Some(WrongSolutions::OneIsMissing));
                }
            }
        }
        Ok(None)
    }
}

impl Unknown<'_> {
    fn is_negative(&self) -> bool {
        self.signs == [false, true]
    }

    fn is_mixed(&self) -> bool {
        self.signs == [true, true]
    }

    /// For each valuation, whether the filling lists it.
    fn read(&self, exprs: &Exprs, filling: &Filling) -> Option<Vec<bool>> {
        let mut holds = vec![false; self.bits.len()];
        for shown in &filling.valuations {
            let mut number = 0;
            for (column, values) in self.placeholder.columns.iter().zip(&self.columns) {
                let value = read_value(exprs, shown.get(&column.name)?, exprs[column.expr].ty.is_logical())?;
                number = number * values.len() + values.position(value)?;
            }
            holds[number] = true;
        }
        Some(holds)
    }
}

fn signs(exprs: &Exprs, formula: &Formula, placeholder: u32) -> [bool; 2] {
    let mut found =
        [formula.as_atom().is_some_and(|atom| exprs[atom].op == Op::Placeholder(placeholder)), false];
    for (position, operand) in formula.operands.iter().enumerate() {
        let [even, odd] = signs(exprs, operand, placeholder);
        let [even, odd] = match (formula.connective, position) {
            (Connective::Not | Connective::Implies | Connective::AtMost, 0) => [odd, even],
            (Connective::Iff | Connective::Equal, _) => [even || odd; 2],
            _ => [even, odd],
        };
        found = [found[0] || even, found[1] || odd];
    }
    found
}
