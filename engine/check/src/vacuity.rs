//! Finds the parts of a property that have no effect on its value.
//!
//! A part has none if the value is the same with the part at its worst and at its best. Parts are told apart
//! by their text, so the copies that a quantifier makes are replaced together.

use crate::checker::Checker;
use crate::plan::Posed;
use crate::trace::Path;
use tertium_algebra::Element;
use tertium_dd::Result;
use tertium_model::{Claim, Connective, ExprId, Formula};
use tertium_source::Span;
use tiny_sort::stable::{sort, sort_by_key};

/// Each equivalence around a part doubles the formula. Past this many, one is taken at its own extremes.
const NESTED_EQUIVALENCES: u32 = 6;

const TRIED_FOR_WITNESS: usize = 64;

/// It goes a part at a time, so that other questions can come in between.
pub struct VacuitySearch {
    property: usize,
    value: Element,
    /// The shortest is last.
    untried: Vec<Span>,

    vacuous: Vec<Span>,
}

impl VacuitySearch {
    /// Each part takes a check of its own, and a copy of the formula.
    pub const MOST_PARTS: usize = 2000;
    /// The largest vacuous parts found so far, from left to right.
    pub fn parts(&self) -> Vec<Span> {
        let mut parts = self.vacuous.clone();
        parts.sort_unstable();
        parts
    }
}

impl Checker {
    /// The property is an invariant, CTL or LTL, and has this value. `None` if it has too many parts.
    pub fn vacuity_search(&self, property: usize, value: Element) -> Option<VacuitySearch> {
        let mut untried = self.written_parts(property, |_| true);
        sort_by_key(&mut untried, |span| std::cmp::Reverse(span.end - span.start));
        (untried.len() <= VacuitySearch::MOST_PARTS).then_some(VacuitySearch {
            property,
            value,
            untried,
            vacuous: Vec::new(),
        })
    }

    /// Tries one more part, and says whether there was one.
    pub fn search_for_vacuity(&mut self, search: &mut VacuitySearch) -> Result<bool> {
        let Some(&part) = search.untried.last() else { return Ok(false) };
        let terms = self.plan.terms.mark();
        let extremes = [false, true].map(|is_best| self.pose_extreme(search.property, part, is_best));
        // A part that keeps another from being undefined has an effect, though what encloses both may not.
        let is_guard = self.is_ever_undefined(&extremes[0])? || self.is_ever_undefined(&extremes[1])?;
        let (limits, mut has_effect) = ([self.space.algebra.bottom(), self.space.algebra.top()], false);
        for (extreme, _) in
            extremes.iter().zip(limits).filter(|&(_, limit)| !is_guard && limit != search.value)
        {
            has_effect = has_effect || self.value_of(extreme)? != search.value;
        }
        if !is_guard && !has_effect {
            search.vacuous.retain(|&inner| !part.encloses(inner));
            search.vacuous.push(part);
        }
        search.untried.retain(|&other| other != part && !(has_effect && other.encloses(part)));
        self.finish_property();
        self.plan_mut().terms.release(terms);
        Ok(true)
    }

    /// A path that the property allows only thanks to one of its atoms, with that atom. The last that has one
    /// is taken, since that is what an implication asks for.
    pub fn interesting_path(&mut self, property: usize, value: Element) -> Result<Option<(Path, Span)>> {
        let atoms = self.written_parts(property, |part| part.operands.is_empty());
        for atom in atoms.into_iter().rev().take(TRIED_FOR_WITNESS) {
            let worst = self.pose_extreme(property, atom, false);
            let lower = if self.is_ever_undefined(&worst)? { value } else { self.value_of(&worst)? };
            if lower != value {
                let (system, paths) = (self.system(&worst.reads)?, self.plan.paths);
                let algebra = &system.space.algebra;
                let mut supports = self.counterexamples(&worst.goal, &system, paths, lower)?.into_iter();
                let telling = supports.find(|support| !algebra.at_most(value, support.bound));
                // The remarks are about the altered formula.
                return Ok(telling.map(|support| (Path { remarks: Vec::new(), ..support.path }, atom)));
            }
        }
        Ok(None)
    }

    /// Each once and from left to right, without those that come from a macro's text.
    fn written_parts(&self, property: usize, is_wanted: fn(&Formula) -> bool) -> Vec<Span> {
        let property = &self.plan.properties[property];
        let parts = property.claim.formulas()[0].parts().into_iter().filter(|part| is_wanted(part));
        let mut spans: Vec<Span> =
            parts.map(|part| part.span).filter(|&span| property.span.encloses(span)).collect();
        sort(&mut spans);
        spans.dedup();
        spans
    }

    fn pose_extreme(&mut self, property: usize, part: Span, is_best: bool) -> Posed {
        let plan = self.plan_mut();
        let claim = match &plan.properties[property].claim {
            Claim::Ctl(formula) => Claim::Ctl(extreme(formula, part, is_best, 0)),
            Claim::Ltl(formula) => Claim::Ltl(extreme(formula, part, is_best, 0)),
            Claim::Invariant(formula) => Claim::Invariant(extreme(formula, part, is_best, 0)),
            Claim::Compute { .. } | Claim::Psl => unreachable!("only these three have a value"),
        };
        plan.pose(property, &claim)
    }

    fn value_of(&mut self, posed: &Posed) -> Result<Element> {
        self.finish_property();
        let judge = self.judge(&posed.reads)?;
        self.value(&posed.goal, &judge)
    }

    fn is_ever_undefined(&mut self, &Posed { undefined, ref reads, .. }: &Posed) -> Result<bool> {
        if undefined == ExprId::FALSE {
            return Ok(false);
        }
        let (system, on_steps) = (self.system(reads)?, self.plan.exprs[undefined].reads_step());
        let mut in_any_slice =
            self.space.slices().map(|slice| self.violations(&system, undefined, on_steps, slice));
        in_any_slice.try_fold(false, |found, states| Ok(found || system.reaches(&system.whole, &states?.0)?))
    }
}

/// A formula that is at least, or else at most, what this one can be with anything in the place of the part.
fn extreme(formula: &Formula, part: Span, is_best: bool, equivalences: u32) -> Formula {
    let is_equivalence = matches!(formula.connective, Connective::Iff | Connective::Equal);
    if is_equivalence && !formula.parts().iter().any(|it| it.span == part) {
        return formula.clone();
    }
    if formula.span == part || is_equivalence && equivalences == NESTED_EQUIVALENCES {
        return Formula::atom(if is_best { ExprId::TRUE } else { ExprId::FALSE }, formula.span);
    }
    let node = |connective, operands: Vec<Formula>| Formula::new(connective, operands, formula.span);
    let operand = |at: usize, is_positive: bool| {
        extreme(&formula.operands[at], part, is_best == is_positive, equivalences + u32::from(is_equivalence))
    };
    match formula.connective {
        Connective::Not => node(Connective::Not, vec![operand(0, false)]),
        Connective::Implies | Connective::AtMost => {
            node(formula.connective, vec![operand(0, false), operand(1, true)])
        }
        Connective::Iff => {
            let both = node(Connective::And, vec![operand(0, true), operand(1, true)]);
            node(
                Connective::Implies,
                vec![node(Connective::Or, vec![operand(0, false), operand(1, false)]), both],
            )
        }
        Connective::Equal => {
            let at_most = |a, b| node(Connective::AtMost, vec![operand(a, false), operand(b, true)]);
            node(Connective::And, vec![at_most(0, 1), at_most(1, 0)])
        }
        other => node(other, (0..formula.operands.len()).map(|at| operand(at, true)).collect()),
    }
}
