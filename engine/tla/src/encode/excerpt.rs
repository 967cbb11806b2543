//! Where not all states could be found: a model of only the shortest paths to what went wrong before that.

use super::cells::Cells;
use super::{claims, new_model, undefined};
use crate::plan::Plan;
use crate::plan::outline::{Logic, Outline};
use crate::tabulate::{Cut, Survey, Tables, Violation};
use std::collections::BTreeMap;
use tertium_model::{Action, Condition, Constraint, ExprId, Formula, Model};
use tertium_source::{Diagnostic, Severity};

/// With a warning, unless it shows the fault that cut the survey short. None if there is nothing to show.
pub fn excerpt(
    tables: &Tables,
    plan: &Plan,
    survey: &Survey,
    outline: &Outline,
    cut: &Cut,
) -> Option<(Model, Option<Diagnostic>)> {
    let violations: Vec<Violation> = survey.violations.iter().flatten().copied().collect();
    let fault = cut.site.filter(|_| violations.is_empty());
    let deadlock = survey.deadlock.filter(|_| !outline.allows_deadlock && fault.is_none());
    let mut ends: Vec<usize> =
        violations.iter().map(|it| it.state).chain(deadlock).chain(fault.map(|(at, _)| at)).collect();
    if ends.is_empty() {
        return None;
    }
    let mut steps: Vec<(usize, usize, u32)> =
        violations.iter().filter_map(|it| it.step.map(|(next, title)| (it.state, next, title))).collect();
    let mut initial = Vec::new();
    while let Some(at) = ends.pop() {
        match survey.states[at] {
            Some((parent, title)) => {
                steps.push((parent as usize, at, title));
                ends.push(parent as usize);
            }
            None => initial.push(at),
        }
    }
    let mut is_live: Vec<Vec<bool>> =
        tables.evaluator.store.values.iter().map(|values| vec![false; values.len()]).collect();
    for at in initial.iter().copied().chain(steps.iter().map(|&(_, next, _)| next)) {
        survey.state(at).iter().zip(&mut is_live).for_each(|(&code, is_live)| is_live[code as usize] = true);
    }
    let (mut cells, span) = (Cells::new(tables.evaluator, &is_live), cut.error.span);
    let mut model = Model { is_excerpt: true, ..new_model(&cells) };
    let at = |cells: &mut Cells, state, next: Option<usize>| {
        cells.has_codes(&[survey.state(state), next.map_or(&[], |next| survey.state(next))].concat())
    };
    let starts: Vec<ExprId> = initial.into_iter().map(|state| at(&mut cells, state, None)).collect();
    model.init.push(Constraint::new(cells.exprs.or(starts), span));
    let mut by_title = BTreeMap::<u32, Vec<ExprId>>::new();
    steps.into_iter().for_each(|(from, to, title)| {
        by_title.entry(title).or_default().push(at(&mut cells, from, Some(to)))
    });
    let mut add = |cells: &Cells, title: Option<&(String, _)>, expr| {
        let (name, span) = title.map_or((None, span), |(name, span)| (Some(name.clone()), *span));
        let changes = cells.exprs.var_ids().collect();
        model.actions.push(Action { name, span, changes, constraints: vec![Constraint::new(expr, span)] });
    };
    for (title, cases) in by_title {
        let expr = cells.exprs.or(cases);
        add(&cells, tables.titles.get_index(title as usize), expr);
    }
    let faulty = fault.map_or(ExprId::FALSE, |(state, _)| {
        let parts = [at(&mut cells, state, Some(state)), undefined(&mut cells, &cut.error)];
        cells.exprs.and(parts)
    });
    add(&cells, fault.and_then(|(_, each)| Some(&plan.moves[each?].title)), faulty);
    let is_stuck = deadlock.map_or(ExprId::FALSE, |state| at(&mut cells, state, None));
    model.final_states.push(Condition { expr: cells.exprs.not(is_stuck), span, reads_step: false });
    for ((claim, written), violation) in plan.claims.iter().zip(&outline.claims).zip(&survey.violations) {
        let is_broken =
            violation.map_or(ExprId::FALSE, |it| at(&mut cells, it.state, it.step.map(|(next, _)| next)));
        let formula = Formula::atom(cells.exprs.not(is_broken), claim.condition.span);
        let mentions = cells
            .exprs
            .var_ids()
            .map(|var| (cells.exprs.variable(var).name.clone(), cells.exprs.var(var)))
            .collect();
        let logic = if violation.is_some() { Logic::Invariant } else { claim.logic };
        let property =
            claims::property(logic, violation.is_some_and(|it| it.step.is_some()), written, formula);
        model.properties.push(tertium_model::Property { mentions, ..property });
    }
    let warning = Diagnostic {
        severity: Severity::Warning,
        message: format!("the search ended early, because {}", cut.error.message),
        ..cut.error.clone()
    };
    let warning = warning.hint("what is shown to fail does fail; nothing else is settled");
    Some((Model { exprs: cells.exprs, ..model }, fault.is_none().then_some(warning)))
}
