//! Answers queries by trying every set of valuations for every placeholder.

use super::variants::{self, Polarity, has_value, replaced};
use crate::case::{Case, Outcome, SHRINKS, require};
use crate::compare::{Tally, lower, same};
use std::collections::BTreeMap;
use tertium_audit::read_value;
use tertium_model::{Claim, ExprId, Exprs, Formula, Model, Op, Placeholder, Valuation, Value, VarId};
use tertium_report::{Filling, Logic, Property, Solution, Verdict};

/// The most valuations that all placeholders of a query may have together.
pub const MOST_VALUATIONS: usize = 8;

/// A set of valuations for each placeholder, as a mask over [`valuations`].
type Sets = Vec<u32>;

/// Each best solution, with the verdict of the query when it is filled in.
type Best = BTreeMap<Sets, Verdict>;

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    let mut expected = Vec::new();
    for (index, formula) in case.formulas() {
        let placeholders = &case.model.properties[index].placeholders;
        let size: usize = placeholders.iter().map(|placeholder| valuations(placeholder).len()).sum();
        if (1..=MOST_VALUATIONS).contains(&size) {
            expected.push((index, best_solutions(case, index, formula, tally)?));
        }
    }
    for shrink in SHRINKS {
        let report = case.session(shrink).report().clone();
        require(!report.is_refused(), || format!("refused: {:?}", report.diagnostics))?;
        for (index, best) in &expected {
            let found = &report.properties[*index];
            case.about(*index, shrink, confirm(case, *index, found, best))?;
            if shrink == 0 {
                case.about(*index, shrink, confirm_texts(case, *index, found))?;
            }
        }
    }
    Ok(())
}

fn product<T: Clone>(factors: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    factors.fold(vec![Vec::new()], |tuples, factor| {
        let longer = |tuple: &Vec<T>| {
            Vec::from_iter(factor.iter().map(|last| [&tuple[..], std::slice::from_ref(last)].concat()))
        };
        tuples.iter().flat_map(longer).collect()
    })
}

fn valuations(placeholder: &Placeholder) -> Vec<Vec<Value>> {
    product(placeholder.columns.iter().map(|column| column.values.iter().map(|&(value, _)| value).collect()))
}

fn placeholder_of(exprs: &Exprs, part: &Formula) -> Option<usize> {
    if let Op::Placeholder(index) = exprs[part.as_atom()?].op { Some(index as usize) } else { None }
}

fn condition(exprs: &mut Exprs, placeholder: &Placeholder, set: u32) -> ExprId {
    let mut members = Vec::new();
    for (_, values) in valuations(placeholder).into_iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1)
    {
        let tests = placeholder
            .columns
            .iter()
            .zip(values)
            .map(|(column, value)| has_value(exprs, column.expr, value));
        let tests: Vec<ExprId> = tests.collect();
        members.push(exprs.and(tests));
    }
    exprs.or(members)
}

fn best_solutions(case: &Case, index: usize, formula: &Formula, tally: &mut Tally) -> Outcome<Best> {
    let (mut model, property) = (case.model.clone(), &case.model.properties[index]);
    let (placeholders, number) =
        (&property.placeholders, |part: &Formula| placeholder_of(&case.model.exprs, part));
    let candidates = product(placeholders.iter().map(|each| (0..1 << valuations(each).len()).collect()));
    let filled = candidates.iter().map(|sets: &Sets| {
        let atoms = placeholders.iter().zip(sets).map(|(each, &set)| condition(&mut model.exprs, each, set));
        let atoms: Vec<ExprId> = atoms.collect();
        replaced(formula, &|part| Some(atoms[number(part)?]))
    });
    let filled = filled.collect();
    let audit = variants::audit_of(&model, property, filled)?;
    same("what a filling makes undefined", audit.faults(), &[])?;
    let mut solutions = Vec::new();
    for (candidate, sets) in candidates.into_iter().enumerate() {
        if audit.value(candidate)? == Some(model.algebra().top()) {
            solutions.push((sets, candidate));
        }
    }

    let polarities: Vec<Polarity> = (0..placeholders.len())
        .map(|each| Polarity::of(formula, &|part| number(part) == Some(each)))
        .collect();
    let is_as_good = |a: &Sets, b: &Sets| {
        (polarities.iter().zip(a.iter().zip(b))).all(|(polarity, (a, b))| {
            (!polarity.positive || a & b == *a) && (!polarity.negative || a & b == *b)
        })
    };
    let mut best = Best::new();
    for (sets, candidate) in &solutions {
        if !solutions.iter().any(|(other, _)| other != sets && is_as_good(other, sets)) {
            best.insert(sets.clone(), audit.answer(*candidate)?.verdict);
        }
    }
    tally.count("queries", true);
    tally.add("solutions", best.len());
    tally.count("several placeholders", placeholders.len() > 1);
    tally.count("several solutions", best.len() > 1);
    tally.count("mixed", polarities.iter().any(|polarity| polarity.is_mixed()));
    Ok(best)
}

fn confirm(case: &Case, index: usize, found: &Property, best: &Best) -> Outcome {
    let placeholders = &case.model.properties[index].placeholders;
    let read = |solution: &Solution| -> Outcome<Sets> {
        same("the number of fillings", solution.len(), placeholders.len())?;
        placeholders.iter().map(|each| read_set(&case.model.exprs, each, &solution[&each.name])).collect()
    };
    let mut solutions = found.solutions.iter().flatten().map(read).collect::<Outcome<Vec<Sets>>>()?;
    solutions.sort();
    let is_cut_short = found.summary.starts_with("It has more");
    let expected = best.keys().filter(|sets| !is_cut_short || solutions.contains(sets)).cloned().collect();
    same("the list of solutions", &solutions, &expected).map_err(|error| format!("{error}: {found:?}"))?;
    require(!is_cut_short || solutions.len() < best.len(), || {
        "it claims more solutions than there are".into()
    })?;
    let is_unfounded =
        solutions.iter().any(|sets| best[sets] == Verdict::Unfounded) || has_no_path(case, index)?;
    Ok(same("the verdict", found.verdict, if is_unfounded { Verdict::Unfounded } else { Verdict::Answered })?)
}

/// Then even `true` is unfounded.
fn has_no_path(case: &Case, index: usize) -> Outcome<bool> {
    let property = &case.model.properties[index];
    let audit = variants::audit_of(&case.model, property, vec![Formula::atom(ExprId::TRUE, property.span)])?;
    Ok(audit.answer(0)?.verdict == Verdict::Unfounded)
}

fn read_set(exprs: &Exprs, placeholder: &Placeholder, filling: &Filling) -> Outcome<u32> {
    let (all, mut set) = (valuations(placeholder), 0);
    for shown in &filling.valuations {
        let values = (placeholder.columns.iter())
            .map(|column| read_value(exprs, shown.get(&column.name)?, exprs[column.expr].ty.is_logical()));
        let values: Option<Vec<Value>> = values.collect();
        let bit = all.iter().position(|each| Some(each) == values.as_ref());
        set |= 1 << bit.ok_or_else(|| format!("{shown:?} is no valuation"))?;
    }
    same("the number of valuations", filling.valuations.len(), u32::count_ones(set) as usize)?;
    Ok(set)
}

/// Reads each formula and each solved query again.
fn confirm_texts(case: &Case, index: usize, found: &Property) -> Outcome {
    let (property, solutions) =
        (&case.model.properties[index], found.solutions.as_deref().unwrap_or_default());
    same("the number of solved queries", found.solved.len(), solutions.len())?;
    if solutions.is_empty() {
        return Ok(());
    }
    let logic = if matches!(property.claim, Claim::Ltl(_)) { Logic::Ltl } else { Logic::Ctl };
    let fillings = || {
        solutions.iter().flat_map(|solution| property.placeholders.iter().map(|each| &solution[&each.name]))
    };
    let texts = found.solved.iter().chain(fillings().map(|filling| &filling.formula));
    let mut request = case.request.clone();
    let first = case.model.properties.len();
    request.properties.extend(texts.map(|text| tertium_report::Formula {
        origin: "solution".into(),
        text: text.clone(),
        logic,
    }));
    let mut model = lower(&request).map_err(|error| format!("{error} in {:?}", found.solved))?;
    let mut formulas: Vec<Formula> =
        model.properties[first..].iter().map(|each| each.claim.formulas()[0].clone()).collect();

    let placeholders = model.properties[index].placeholders.clone();
    for ((formula, filling), placeholder) in
        formulas.split_off(solutions.len()).iter().zip(fillings()).zip(placeholders.iter().cycle())
    {
        let set = read_set(&model.exprs, placeholder, filling)?;
        let expected = condition(&mut model.exprs, placeholder, set);
        let atom = formula.with_merged_atoms(&mut model.exprs).as_atom().expect("a filling is not temporal");
        require(are_equivalent(&model, atom, expected), || {
            format!("{filling:?} does not have its valuations")
        })?;
    }
    for (text, value) in
        found.solved.iter().zip(variants::values(&model, &model.properties[first], formulas)?)
    {
        same(&format!("the value of {text}"), value, Some(model.algebra().top()))?;
    }
    Ok(())
}

/// In every state in which both are defined, reachable or not.
fn are_equivalent(model: &Model, a: ExprId, b: ExprId) -> bool {
    let (exprs, support) = (&model.exprs, model.exprs.support([a, b]));
    let tried = |var: VarId| {
        let domain = &exprs.variable(var).domain;
        let count = if support.contains(&var) { domain.size(model.algebra()) } else { 1 };
        (0..count).map(|code| domain.value(model.algebra(), code)).collect()
    };
    product(exprs.var_ids().map(tried)).iter().all(|state| {
        let values = exprs.evaluate_all([a, b], Valuation::of_state(state));
        values[0] == values[1] || values.iter().any(Result::is_err)
    })
}
