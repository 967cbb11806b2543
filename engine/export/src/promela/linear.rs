//! Which properties SPIN can check.

use tertium_model::{Claim, Connective, Formula, Model, Quantifier, Settler, Temporal};

/// A formula on paths, once its quantifiers are ignored.
pub struct Linear {
    /// Its atoms are defined everywhere.
    pub formula: Formula,
    pub heeds_fairness: bool,
}

/// The property with this index, or why it is left out.
pub fn of(model: &mut Model, index: usize) -> Result<Linear, &'static str> {
    let property = &model.properties[index];
    let (mut formula, heeds_fairness) = match &property.claim {
        _ if !property.placeholders.is_empty() => return Err("it is a query"),
        Claim::Ltl(formula) => (formula.clone(), true),
        Claim::Ctl(formula) => (formula.clone(), formula.is_temporal()),
        Claim::Invariant(formula) => {
            (Formula::new(Connective::Ltl(Temporal::Globally, None), [formula.clone()], formula.span), false)
        }
        Claim::Compute { .. } | Claim::Psl => return Err("it is no formula on paths"),
    };
    formula.parts().into_iter().try_for_each(|part| match part.connective {
        Connective::Atom(expr) if property.on_steps || model.exprs[expr].reads_step() => {
            Err("it reads a step")
        }
        Connective::Ctl(_, temporal, bounds) | Connective::Ltl(temporal, bounds) => match temporal {
            _ if bounds.is_some() || temporal == Temporal::Next => Err("it counts steps"),
            Temporal::Finally
            | Temporal::Globally
            | Temporal::Until
            | Temporal::WeakUntil
            | Temporal::Release => Ok(()),
            _ => Err("it looks back"),
        },
        _ => Ok(()),
    })?;
    if let Claim::Ctl(_) = property.claim {
        // Fairness on rules or tasks leaves every state a fair path.
        let may_lack_paths = heeds_fairness && model.justice.iter().any(|it| !it.reads_step);
        if !is_linear(&formula, true) || may_lack_paths && !holds_without_paths(&formula, true) {
            return Err("no equivalent in LTL is known");
        }
    }
    settle(&mut formula, model);
    Ok(Linear { formula, heeds_fairness })
}

/// The operands of a connective that is not temporal, each with whether it is affirmed, and whether one suffices.
fn junction(formula: &Formula, is_affirmed: bool) -> Option<(Vec<(&Formula, bool)>, bool)> {
    let (negates_first, is_disjunction) = match formula.connective {
        Connective::Not | Connective::Implies | Connective::AtMost => (true, true),
        Connective::And => (false, false),
        Connective::Or => (false, true),
        _ => return None,
    };
    let operands = formula.operands.iter().enumerate();
    let operands = operands.map(|(at, operand)| (operand, is_affirmed != (negates_first && at == 0)));
    Some((operands.collect(), is_disjunction == is_affirmed))
}

/// Whether a CTL formula, or its negation, means that all paths meet it without its quantifiers. That is so if it
/// is universal, and the state alone decides each choice between two ways to meet it.
fn is_linear(formula: &Formula, is_affirmed: bool) -> bool {
    if !formula.is_temporal() {
        return true;
    }
    if let Some((operands, one_suffices)) = junction(formula, is_affirmed) {
        return operands.iter().all(|&(operand, is_affirmed)| is_linear(operand, is_affirmed))
            && (!one_suffices || operands.iter().filter(|(operand, _)| operand.is_temporal()).count() == 1);
    }
    let Connective::Ctl(quantifier, temporal, _) = formula.connective else { return false };
    // The operands whose truth ends the obligation.
    let deciding = match (temporal, is_affirmed) {
        (Temporal::Globally, true) | (Temporal::Finally, false) => &[][..],
        (Temporal::Until | Temporal::WeakUntil, true) | (Temporal::Release, false) => &formula.operands[1..],
        (Temporal::WeakUntil, false) => &formula.operands,
        _ => &formula.operands[..1],
    };
    (quantifier == Quantifier::All) == is_affirmed
        && !deciding.iter().any(Formula::is_temporal)
        && formula.operands.iter().all(|operand| is_linear(operand, is_affirmed))
}

/// Whether a linear formula is sure to hold in a state from which no fair path starts, as one of LTL does.
fn holds_without_paths(formula: &Formula, is_affirmed: bool) -> bool {
    let holds = |&(operand, is_affirmed): &(&Formula, bool)| holds_without_paths(operand, is_affirmed);
    match junction(formula, is_affirmed) {
        Some((operands, true)) => operands.iter().any(holds),
        Some((operands, false)) => operands.iter().all(holds),
        None => formula.is_temporal(),
    }
}

/// Keeps the user's own connectives where they join few atoms that are always defined.
fn settle(formula: &mut Formula, model: &mut Model) {
    if formula.is_temporal() {
        return formula.operands.iter_mut().for_each(|operand| settle(operand, model));
    }
    let atoms = formula.atoms();
    if atoms.len() > 4 || atoms.iter().any(|&(atom, _)| model.exprs[atom].may_be_undefined) {
        let merged = formula.with_merged_atoms(&mut model.exprs).as_atom().expect("it is not temporal");
        *formula = Formula::atom(Settler::default().settle(&mut model.exprs, merged).value, formula.span);
    }
}
