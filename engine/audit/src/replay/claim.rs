//! What a path shows about a property.

use super::path::Path;
use super::{Rejection, require};
use crate::ctl::Reading;
use crate::graph::{Graph, Values};
use crate::pointwise::{and, not};
use crate::{Audit, invariant, ltl};
use tertium_algebra::Element;
use tertium_model::{Claim, Connective, Formula, Paths, Property, Quantifier, Temporal};
use tertium_report::{TraceRole, Verdict};

pub fn confirm(
    audit: &Audit,
    path: &Path,
    property: &Property,
    verdict: Verdict,
    role: TraceRole,
) -> Result<(), Rejection> {
    let (space, algebra) = (path.space, path.space.algebra());
    let is_witness = match role {
        TraceRole::Witness => true,
        TraceRole::Counterexample => false,
        TraceRole::DeadEnd | TraceRole::Simulation | TraceRole::UndefinedValue => {
            return Err(Rejection::ShowsNothing);
        }
    };
    // Such a trace shows what the result would be if no path were dropped.
    let contradicts_value = verdict == if is_witness { Verdict::Fails } else { Verdict::Unfounded };
    let paths = if contradicts_value { Paths::Stay } else { space.model().paths };
    require(paths == Paths::Stay || !path.stays(), Rejection::ShowsNothing)?;

    let (reading, line) = (audit.reading(paths)?, path.graph());
    if path.loop_start.is_some() && matches!(property.claim, Claim::Ctl(_) | Claim::Ltl(_)) {
        require(line.fair_globally(&line.top())?[0] != algebra.bottom(), Rejection::UnfairLoop)?;
    }
    match &property.claim {
        Claim::Ctl(formula) => {
            let counts =
                space.model().paths == Paths::Stay || reading.fair[path.states[0]] != algebra.bottom();
            require(counts, Rejection::ShowsNothing)?;
            confirm_ctl(path, &reading, formula, is_witness)
        }
        Claim::Ltl(formula) => confirm_ltl(path, &reading.graph, formula, is_witness),
        Claim::Invariant(formula) => {
            require(!is_witness, Rejection::ShowsNothing)?;
            let everywhere = invariant::violations(&reading.graph, formula, property.on_steps)?;
            let on_path = invariant::violations(&line, formula, property.on_steps)?;
            confirm_shortest(&line, &on_path, &reading.graph, &everywhere)
        }
        Claim::Compute { .. } | Claim::Psl => Ok(()),
    }
}

/// A path without a loop must show it however it goes on.
fn confirm_ltl(path: &Path, model: &Graph, formula: &Formula, is_witness: bool) -> Result<(), Rejection> {
    let top = model.algebra().top();
    let negation = Formula::new(Connective::Not, [formula.clone()], formula.span);
    let (refuted, opposite) = if is_witness { (&negation, formula) } else { (formula, &negation) };
    if path.loop_start.is_some() {
        return require(ltl::result(&path.graph(), refuted)? != top, Rejection::ShowsNothing);
    }
    let continued = path.continued(model);
    let is_settled = ltl::result(&continued, opposite)? != model.algebra().bottom();
    require(is_settled && ltl::result(&continued, refuted)? != top, Rejection::ShowsNothing)
}

fn confirm_ctl(path: &Path, model: &Reading, formula: &Formula, is_witness: bool) -> Result<(), Rejection> {
    if formula.connective == Connective::Not {
        return confirm_ctl(path, model, &formula.operands[0], !is_witness);
    }
    let algebra = model.graph.algebra();
    let nothing = algebra.of_bool(!is_witness);
    require(model.values(formula)?[path.states[0]] != nothing, Rejection::ShowsNothing)?;
    let Connective::Ctl(quantifier, temporal, bounds) = formula.connective else { return Ok(()) };
    if is_witness != (quantifier == Quantifier::Exists) {
        // No single path can show anything about all of them.
        return Ok(());
    }

    let along = |values: &[Element]| -> Values { path.states.iter().map(|&state| values[state]).collect() };
    let operands = model.operands(formula)?;
    let line = Reading { graph: path.graph(), fair: along(&model.fair) };
    let on_path: Vec<Values> = operands.iter().map(|operand| along(operand)).collect();
    require(line.apply(quantifier, temporal, bounds, &on_path)?[0] != nothing, Rejection::ShowsNothing)?;

    let reaches = if is_witness { Temporal::Finally } else { Temporal::Globally };
    if temporal != reaches || bounds.is_some() || formula.operands[0].is_temporal() {
        return Ok(());
    }
    let goal = if is_witness { operands[0].clone() } else { not(algebra, &operands[0]) };
    let goal = and(algebra, &goal, &model.fair);
    // A witness speaks for its own initial state only.
    let initial = if is_witness { [path.states[0]].into() } else { model.graph.initial.clone() };
    confirm_shortest(&line.graph, &along(&goal), &Graph { initial, ..model.graph.clone() }, &goal)
}

/// The path must attain some irreducible part of the goal as early as any path of the model does.
fn confirm_shortest(
    line: &Graph,
    on_path: &[Element],
    model: &Graph,
    goal: &[Element],
) -> Result<(), Rejection> {
    let mut flaw = Rejection::ShowsNothing;
    for &part in model.algebra().irreducibles() {
        let Some(steps) = line.distance(part, &line.initial, &line.top(), on_path)? else { continue };
        if model.distance(part, &model.initial, &model.top(), goal)? == Some(steps) {
            return Ok(());
        }
        flaw = Rejection::NotShortest;
    }
    Err(flaw)
}
