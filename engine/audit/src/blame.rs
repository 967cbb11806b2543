//! Whether a property can be violated or satisfied with only some of the model's moves.

use crate::budget::Result;
use crate::ctl::{Reading, dual};
use crate::graph::{Graph, Shape, Values};
use crate::pointwise::{self, and, not};
use crate::replay::path::Path;
use crate::{Audit, Move, Rejection, invariant, ltl};
use tertium_model::{Claim, Connective, Formula, Paths, Quantifier, Temporal};
use tertium_report::Trace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Violating,
    Satisfying,
}

impl Audit {
    /// Whether such a path can be made of these moves. Dead ends and fairness stay those of the whole model.
    pub fn has_path<'m>(
        &self,
        property: usize,
        side: Side,
        moves: impl Iterator<Item = &'m Move>,
    ) -> Result<bool> {
        let (property, model, algebra) = (self.turn_to(property), self.space.model(), self.space.algebra());
        let whole = self.reading(model.paths)?;
        let stays = |state| Vec::from_iter(whole.graph.steps(state).filter(|step| step.stays));
        let (mut rows, mut shape) = (Vec::from_iter((0..self.reachable()).map(stays)), Shape::default());
        moves.for_each(|each| rows[each.source()].push(each.step));
        for mut steps in rows {
            steps.sort_unstable();
            steps.dedup();
            shape.push(&steps);
        }
        let graph = Graph { shape: shape.into(), ..whole.graph.clone() };

        match (&property.claim, side) {
            (Claim::Ltl(formula), Side::Violating) => Ok(ltl::result(&graph, formula)? != algebra.top()),
            (Claim::Ltl(formula), Side::Satisfying) => can_satisfy(&graph, formula),
            (Claim::Invariant(formula), Side::Violating) => {
                Ok(invariant::result(&graph, formula, property.on_steps)? != algebra.top())
            }
            (Claim::Invariant(formula), Side::Satisfying) => can_satisfy(&graph, &always(formula)),
            (Claim::Ctl(formula), _) => {
                let part = Reading { graph, fair: whole.fair.clone() };
                let restriction = Restriction { whole: &whole, part };
                let mut values = restriction.values(formula, side == Side::Violating, true)?;
                if model.paths == Paths::Dropped {
                    values = and(algebra, &values, &whole.fair);
                }
                Ok(whole.graph.join_of_initial(&values) != algebra.bottom())
            }
            (Claim::Compute { .. } | Claim::Psl, _) => Ok(false),
        }
    }

    /// The first position of a counterexample after which no fair path satisfies the property. In CTL, that
    /// has a meaning only for one temporal operator under any negations.
    pub fn unavoidable_from(&self, property: usize, trace: &Trace) -> Result<Option<usize>, Rejection> {
        let (path, model) = (Path::of_trace(&self.space, trace)?, self.space.model());
        let whole = self.reading(model.paths)?;
        for position in 0..path.states.len() {
            let prefix = path.up_to(position);
            let continued = prefix.continued(&whole.graph);
            let is_avoidable = match &model.properties[property].claim {
                Claim::Ltl(formula) => can_satisfy(&continued, formula)?,
                Claim::Invariant(formula) => can_satisfy(&continued, &always(formula))?,
                Claim::Ctl(formula) => {
                    let continued = Reading::new(Graph { with_stays: whole.graph.with_stays, ..continued })?;
                    can_satisfy_outermost(&whole, &prefix, &continued, formula, false)?
                }
                Claim::Compute { .. } | Claim::Psl => true,
            };
            if !is_avoidable {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

fn always(formula: &Formula) -> Formula {
    Formula::new(Connective::Ltl(Temporal::Globally, None), [formula.clone()], formula.span)
}

fn can_satisfy(graph: &Graph, formula: &Formula) -> Result<bool> {
    let negation = Formula::new(Connective::Not, [formula.clone()], formula.span);
    Ok(ltl::result(graph, &negation)? != graph.algebra().top())
}

fn can_satisfy_outermost(
    whole: &Reading,
    prefix: &Path,
    continued: &Reading,
    formula: &Formula,
    is_negated: bool,
) -> Result<bool> {
    let algebra = whole.graph.algebra();
    let (temporal, bounds) = match formula.connective {
        Connective::Not => {
            return can_satisfy_outermost(whole, prefix, continued, &formula.operands[0], !is_negated);
        }
        Connective::Ctl(_, temporal, bounds) => (temporal, bounds),
        _ => return Ok(true),
    };
    let operands = whole.operands(formula)?.into_iter().map(|values| {
        let values: Values = prefix.states.iter().map(|&state| values[state]).chain(values.clone()).collect();
        if is_negated { not(algebra, &values) } else { values }
    });
    let (temporal, operands) =
        if is_negated { dual(algebra, temporal, operands.collect()) } else { (temporal, operands.collect()) };
    Ok(continued.exists(temporal, bounds, &operands)?[0] != algebra.bottom())
}

/// Reads a CTL formula as a statement about the paths that show it, which keep to a part of the model.
struct Restriction<'a> {
    whole: &'a Reading<'a>,
    part: Reading<'a>,
}

impl Restriction<'_> {
    /// An operator `is_outermost` if no temporal one encloses it. It then asks for just one path.
    fn values(&self, formula: &Formula, is_negated: bool, is_outermost: bool) -> Result<Values> {
        let algebra = self.whole.graph.algebra();
        let operand =
            |at: usize, flips: bool| self.values(&formula.operands[at], is_negated != flips, is_outermost);
        let junction = |is_and: bool, operands: &[Values]| {
            let connective = if is_and != is_negated { Connective::And } else { Connective::Or };
            Ok(pointwise::apply(algebra, connective, operands, self.whole.graph.size()))
        };
        match formula.connective {
            Connective::Not => operand(0, true),
            Connective::And | Connective::Or => {
                let operands =
                    (0..formula.operands.len()).map(|at| operand(at, false)).collect::<Result<Vec<_>>>()?;
                junction(formula.connective == Connective::And, &operands)
            }
            Connective::Implies => junction(false, &[operand(0, true)?, operand(1, false)?]),
            Connective::Iff => {
                let agreeing = |flips| junction(true, &[operand(0, flips)?, operand(1, flips)?]);
                junction(false, &[agreeing(false)?, agreeing(true)?])
            }
            Connective::Ctl(quantifier, temporal, bounds)
                if is_outermost || (quantifier == Quantifier::Exists) != is_negated =>
            {
                let operands = formula
                    .operands
                    .iter()
                    .map(|each| self.values(each, is_negated, false))
                    .collect::<Result<_>>()?;
                let (temporal, operands) =
                    if is_negated { dual(algebra, temporal, operands) } else { (temporal, operands) };
                self.part.exists(temporal, bounds, &operands)
            }
            _ if is_negated => Ok(not(algebra, &self.whole.values(formula)?)),
            _ => self.whole.values(formula),
        }
    }
}
