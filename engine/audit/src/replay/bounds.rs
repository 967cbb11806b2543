//! What one path shows of a property's value, with nothing known of the rest of the model.

use super::{Rejection, Replayer};
use crate::budget::Result;
use crate::ctl::Reading;
use crate::graph::Values;
use crate::proof::Interval;
use crate::{invariant, ltl};
use std::ops::ControlFlow::{Break, Continue};
use tertium_algebra::Element;
use tertium_model::{Claim, Connective, Formula, Paths, Quantifier};
use tertium_report::Trace;

impl Replayer {
    /// Confirms only that the trace is a path from an initial state. The bounds may be bottom and top.
    pub fn bounds(&self, property: usize, trace: &Trace) -> Result<Interval, Rejection> {
        let (space, model, algebra) = (&self.space, self.space.model(), self.space.algebra());
        let (property, mut graph) = (&model.properties[property], self.path(trace)?.graph());
        graph.with_stays = model.paths == Paths::Stay;
        let at_most = |high| Ok(Interval { low: algebra.bottom(), high });
        let formula = match &property.claim {
            Claim::Invariant(formula) => {
                return at_most(invariant::result(&graph, formula, property.on_steps)?);
            }
            Claim::Ltl(formula) if trace.loop_start.is_some() => {
                return at_most(ltl::result(&graph, formula)?);
            }
            Claim::Ctl(formula) => formula,
            Claim::Ltl(_) | Claim::Compute { .. } | Claim::Psl => return at_most(algebra.top()),
        };
        // This is at most the model's own `fair`.
        let fair = if self.every_path_counts() { graph.top() } else { graph.fair_globally(&graph.top())? };
        let counts = if model.paths == Paths::Dropped { fair[0] } else { algebra.top() };
        let Interval { low, high } = along(&Reading { graph, fair }, formula)?[0];

        let mut initial = 0;
        if low != algebra.bottom() {
            space.each_initial(&[], &mut |_, _| {
                initial += 1;
                if initial > 1 { Break(()) } else { Continue(()) }
            })?;
        }
        let low = if initial == 1 { low } else { algebra.bottom() };
        Ok(Interval { low, high: algebra.join(algebra.not(counts), high) })
    }

    /// Whether every finite path is the start of one that counts.
    pub fn every_path_counts(&self) -> bool {
        !self.space.has_fairness() && (self.space.model().paths == Paths::Stay || self.is_total())
    }
}

/// The model has more paths than the line, which can only raise an `E` and lower an `A`.
fn along(line: &Reading, formula: &Formula) -> Result<Vec<Interval>> {
    let algebra = line.graph.algebra();
    let operands = formula.operands.iter().map(|operand| along(line, operand)).collect::<Result<Vec<_>>>()?;
    match formula.connective {
        Connective::Atom(atom) => {
            Ok(line.graph.in_nodes(atom)?.iter().copied().map(Interval::exactly).collect())
        }
        Connective::Ctl(quantifier, temporal, bounds) => {
            let end =
                |known: &Interval| if quantifier == Quantifier::Exists { known.low } else { known.high };
            let ends: Vec<Values> = operands.iter().map(|row| row.iter().map(end).collect()).collect();
            let widen = |value: Element| match quantifier {
                Quantifier::Exists => Interval { low: value, high: algebra.top() },
                Quantifier::All => Interval { low: algebra.bottom(), high: value },
            };
            Ok(line.apply(quantifier, temporal, bounds, &ends)?.into_iter().map(widen).collect())
        }
        connective => Ok(Interval::connect_rows(algebra, connective, &operands, line.graph.size())),
    }
}
