//! The proofs of LTL formulas and of invariants on steps: paths, with each subformula's values along them.

use super::interval::Interval;
use super::lasso::Lasso;
use super::{conclude, confirm_counts};
use crate::Rejection;
use crate::replay::path::Path;
use crate::replay::require;
use crate::run::space::Space;
use crate::shown::read_variables;
use tertium_algebra::Element;
use tertium_model::{Claim, ExprId, Formula, Role, Valuation};
use tertium_report::{Proof, TimelineRow, Trace};

/// `low` is what the value is known to be at least.
pub fn confirm(space: &Space, claim: &Claim, low: Element, proof: &Proof) -> Result<Element, Rejection> {
    let algebra = space.algebra();
    let (Claim::Ltl(formula) | Claim::Invariant(formula)) = claim else { return Err(Rejection::Unproved) };
    conclude(algebra, proof, &mut |reason| {
        let Some(trace) = &reason.path else { return Ok(Interval { low, high: algebra.top() }) };
        let path = Path::of_trace(space, trace)?;
        confirm_counts(&path)?;
        let line = path.graph();
        let (position, weight) = match (claim, path.loop_start) {
            (Claim::Ltl(_), Some(_)) => (0, line.fair_globally(&line.top())?[0]),
            (Claim::Invariant(_), None) if !trace.steps.is_empty() && !path.stays() => {
                let weights = line.leaving(&|_, _| algebra.top())?;
                let last = trace.steps.len() - 1;
                (last, weights[..=last].iter().fold(algebra.top(), |a, &b| algebra.meet(a, b)))
            }
            _ => return Err(Rejection::ShowsNothing),
        };
        let value = confirm_timeline(&path, trace, formula, &reason.timeline, position)?;
        Ok(Interval { low, high: algebra.join(algebra.not(weight), value) })
    })
}

/// Returns the formula's value at the position, which the marked causes must be enough to give.
fn confirm_timeline(
    path: &Path,
    trace: &Trace,
    formula: &Formula,
    timeline: &[TimelineRow],
    position: usize,
) -> Result<Element, Rejection> {
    let (exprs, algebra) = (&path.space.model().exprs, path.space.algebra());
    let (parts, length) = (formula.parts(), path.states.len());
    require(timeline.len() == parts.len(), Rejection::Malformed)?;
    let on_path =
        |part: &&Formula| part.as_atom().map_or(Ok(Vec::new()), |atom| atom_values(path, trace, atom));
    let atoms = parts.iter().map(on_path).collect::<Result<Vec<_>, _>>()?;

    // The lasso looks ahead from each position in turn.
    path.space.budget.can_afford((length as u64).pow(2) * parts.len() as u64)?;
    let lasso = Lasso::new(algebra, formula, length, path.loop_start);
    let rows = lasso.rows(formula, |part, at| atoms[part][at]);
    for (row, shown) in timeline.iter().enumerate() {
        let below = &atoms[row..row + parts[row].parts().len()];
        let is_right = |(at, stated): (usize, &Option<String>)| match stated {
            Some(name) => rows[row][at].value().map(|value| algebra.name_of(value)) == Some(name),
            None => below.iter().any(|atom| atom.get(at) == Some(&None)),
        };
        let has_sound_causes = shown.causes.iter().all(|&at| atoms[row].get(at).is_some_and(Option::is_some));
        let on_steps = shown.values.iter().take(trace.steps.len());
        let is_sound = shown.values.len() == length && on_steps.enumerate().all(is_right);
        require(is_sound && has_sound_causes, Rejection::WrongTimeline { row })?;
    }

    let is_constant =
        |part: usize| parts[part].as_atom().is_some_and(|atom| exprs.as_constant(atom).is_some());
    let marked = |part: usize, at: usize| {
        atoms[part][at].filter(|_| is_constant(part) || timeline[part].causes.contains(&at))
    };
    lasso.rows(formula, marked)[0][position].value().ok_or(Rejection::TooFewCauses)
}

/// Nothing where it is undefined, or reads a step that the path does not have.
fn atom_values(path: &Path, trace: &Trace, atom: ExprId) -> Result<Vec<Option<Element>>, Rejection> {
    let (space, model) = (path.space, path.space.model());
    let at = |position: usize| {
        let state = path.states[position];
        if !model.exprs[atom].reads_step() {
            return Ok(space.truth_in(state, atom));
        }
        let Some(step) = trace.steps.get(position) else { return Ok(None) };
        let mut current = space.valuation(state);
        for (var, value) in read_variables(&model.exprs, Role::Input, &step.inputs, position)? {
            current[var.index()] = value;
        }
        let action = model.action_ids().find(|id| !step.stays && model.actions[id.index()].name == step.rule);
        let next = &space.valuation(path.states[path.after(position)]);
        let value = model.exprs.evaluate(atom, Valuation { current: &current, next, action });
        Ok(value.ok().map(|value| value.element(space.algebra())))
    };
    (0..path.states.len()).map(at).collect()
}
