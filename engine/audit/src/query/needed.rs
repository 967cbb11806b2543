//! Bits that every solution has. They are found all at once for a query such as `AG (p -> AX ?x)`, which spares a
//! check for each.

use super::Query;
use crate::budget::Result;
use crate::ctl::Reading;
use crate::graph::Graph;
use tertium_algebra::Element;
use tertium_model::{Claim, Connective, Formula, Op, Paths, Quantifier, Temporal};

/// A walk through the formula, to the states in which a false placeholder would make the negation at least `part`.
struct Demands<'a> {
    query: &'a Query<'a>,
    reading: &'a Reading<'a>,
    part: Element,
    is_needed: &'a mut [bool],
}

impl Query<'_> {
    /// By bit. It may miss some.
    pub(super) fn needed_bits(&self) -> Result<Vec<bool>> {
        let (audit, model) = (self.audit, self.audit.space.model());
        let (mut is_needed, reading) = (vec![false; self.is_reached.len()], &audit.reading(model.paths)?);
        for &part in model.algebra().irreducibles() {
            let mut demands = Demands { query: self, reading, part, is_needed: &mut is_needed };
            let initial = audit.initial.to_vec();
            match &self.property.claim {
                Claim::Ctl(formula) if model.paths == Paths::Stay => demands.walk(formula, initial)?,
                Claim::Ctl(formula) => demands.walk(formula, demands.among(initial, &reading.fair))?,
                Claim::Invariant(formula) => {
                    demands.walk(formula, demands.ahead(&reading.graph, initial, true)?)?
                }
                _ => {}
            }
        }
        Ok(is_needed)
    }
}

impl Demands<'_> {
    fn walk(&mut self, formula: &Formula, states: Vec<usize>) -> Result<()> {
        let Reading { graph, fair } = self.reading;
        let exprs = &graph.space.model().exprs;
        match (formula.connective, &formula.operands[..]) {
            (Connective::Atom(atom), _) => {
                if let Op::Placeholder(index) = exprs[atom].op {
                    let bits = &self.query.unknowns[index as usize].in_states;
                    states.iter().for_each(|&state| self.is_needed[bits[state] as usize] = true);
                }
                Ok(())
            }
            (Connective::And, operands) => operands.iter().try_for_each(|it| self.walk(it, states.clone())),
            (Connective::Implies, [premise, conclusion])
                if premise.atoms().iter().all(|&(atom, _)| !matches!(exprs[atom].op, Op::Placeholder(_))) =>
            {
                self.walk(conclusion, self.among(states, &self.reading.values(premise)?))
            }
            (
                Connective::Ctl(Quantifier::All, temporal @ (Temporal::Next | Temporal::Globally), None),
                [operand],
            ) => {
                let moving = Graph { with_stays: false, ..graph.clone() };
                let ahead = self.ahead(&moving, states, temporal == Temporal::Globally)?;
                self.walk(operand, self.among(ahead, fair))
            }
            _ => Ok(()),
        }
    }

    fn among(&self, mut states: Vec<usize>, values: &[Element]) -> Vec<usize> {
        states.retain(|&state| self.reading.graph.algebra().at_most(self.part, values[state]));
        states
    }

    /// The states that lie one step ahead of these, or any number of steps.
    fn ahead(&self, graph: &Graph, mut pending: Vec<usize>, is_repeated: bool) -> Result<Vec<usize>> {
        let mut is_found = vec![false; graph.size()];
        pending.iter().for_each(|&state| is_found[state] = is_repeated);
        while let Some(state) = pending.pop() {
            for step in graph.steps(state).filter(|step| graph.algebra().at_most(self.part, step.weight)) {
                graph.space.budget.spend(1)?;
                if !std::mem::replace(&mut is_found[step.target()], true) && is_repeated {
                    pending.push(step.target());
                }
            }
        }
        Ok((0..graph.size()).filter(|&state| is_found[state]).collect())
    }
}
