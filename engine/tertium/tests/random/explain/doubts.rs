//! Confirms that the labels and transitions blamed for a partial value exist, and are partial.

use crate::case::{Case, Outcome, SHRINKS, ask, require};
use crate::compare::{Tally, same};
use tertium_audit::Move;
use tertium_model::{Formula, Valuation};
use tertium_report::{Doubt, Verdict};

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    let moves = case.audit.moves()?;
    for shrink in SHRINKS {
        let mut session = case.session(shrink);
        for (index, formula) in case.formulas() {
            let is_partial = session.report().properties[index].verdict == Verdict::Partial;
            let outcome = ask!(session, index, Doubts).and_then(|doubts| {
                tally.add("doubts", doubts.len());
                same("having doubts", !doubts.is_empty(), is_partial)?;
                doubts.iter().try_for_each(|doubt| {
                    require(is_real(case, &moves, formula, doubt), || format!("{doubt:?} is not so"))
                })
            });
            case.about(index, shrink, outcome)?;
        }
    }
    Ok(())
}

fn is_real(case: &Case, moves: &[Move], formula: &Formula, doubt: &Doubt) -> bool {
    let (model, algebra) = (&case.model, case.model.algebra());
    let value = algebra
        .element_named(&doubt.value)
        .filter(|&value| value != algebra.top() && value != algebra.bottom());
    let (Some(value), Some(state)) = (value, case.audit.find_state(&doubt.state)) else { return false };
    let leaving = moves.iter().filter(|each| each.source() == state);

    if let Some((step, target)) = &doubt.transition {
        let between: Vec<&Move> =
            leaving.filter(|each| Some(each.target()) == case.audit.find_state(target)).collect();
        let named: Vec<&Move> = between
            .iter()
            .copied()
            .filter(|each| model.actions[each.action.index()].name == step.rule)
            .collect();
        let join = |moves: &[&Move]| moves.iter().map(|each| each.weight()).reduce(|a, b| algebra.join(a, b));
        let is_weight = named.iter().any(|each| each.weight() == value)
            || [join(&named), join(&between)].contains(&Some(value));
        return step.weight == doubt.value && !named.is_empty() && is_weight;
    }
    let states = Vec::from_iter((0..case.audit.reachable()).map(|state| case.audit.valuation(state)));
    let mut valuations = vec![Valuation::of_state(&states[state])];
    valuations.extend(leaving.map(|each| Valuation {
        current: &each.values,
        next: &states[each.target()],
        action: Some(each.action),
    }));
    let conditions = model.fairness_conditions().map(|condition| (condition.expr, condition.span));
    let mut labels = formula
        .atoms()
        .into_iter()
        .chain(conditions)
        .filter(|&(_, span)| Some(case.location(span)) == doubt.location);
    labels.any(|(expr, _)| {
        valuations
            .iter()
            .any(|&at| model.exprs.evaluate(expr, at).is_ok_and(|found| found.element(algebra) == value))
    })
}
