//! Compares the warnings about rules that never fire, and values never reached, with the listed moves.

use super::blame::is_default_arm;
use crate::case::{Case, Outcome, SHRINKS, require};
use crate::compare::{Shrinking, Tally};
use std::collections::BTreeSet;
use std::rc::Rc;
use tertium_model::{Domain, ExprId, Role, RuleKind, RuleSite, Valuation, Value, VarId};
use tertium_report::{Diagnostic, Effort, Request};
use tertium_source::Span;

pub fn compare(case: &Case, tally: &mut Tally) -> Outcome {
    let fires = case.audit.ever_fires(&case.audit.moves()?);
    let settings = SHRINKS.map(|shrink| (shrink, Effort::Unlimited));
    for (shrink, coverage) in settings.into_iter().chain([(0, Effort::Glance), (13, Effort::Look)]) {
        let request = Request { coverage, ..case.request.clone() };
        let report = tertium::check(&request, Rc::new(Shrinking(1 << shrink)));
        let saying =
            |words| Vec::from_iter(report.diagnostics.iter().filter(|each| each.message.contains(words)));
        let (on_rules, on_values) = (saying("never fires"), saying("never has the value"));
        let is_complete = coverage == Effort::Unlimited && case.audit.reachable() > 0;
        let outcome = confirm_rules(case, &fires, &on_rules, is_complete)
            .and_then(|()| confirm_values(case, &on_values, is_complete));
        outcome.map_err(|stop| stop.within(&format!("with {coverage:?} and shrink: {shrink}")))?;
        tally.add("idle rules", on_rules.len());
        tally.add("unreached values", on_values.len());
    }
    Ok(())
}

fn is_at(case: &Case, warning: &Diagnostic, span: Span) -> bool {
    warning.location == Some(case.location(span))
}

/// The rules that share a span are reported together or not at all.
fn confirm_rules(case: &Case, fires: &[bool], warnings: &[&Diagnostic], is_complete: bool) -> Outcome {
    let rules = &case.model.rules;
    let is_idle = |span: Span| rules.iter().zip(fires).all(|(rule, fires)| rule.span != span || !fires);
    for warning in warnings {
        let is_true = rules.iter().any(|rule| is_at(case, warning, rule.span) && is_idle(rule.span));
        require(is_true && has_true_hint(case, warning), || format!("{warning:?} is wrong"))?;
    }
    let is_reported = |&index: &usize| warnings.iter().any(|warning| is_at(case, warning, rules[index].span));
    for (index, rule) in rules.iter().enumerate().filter(|_| is_complete) {
        let mut enclosing = std::iter::successors(Some(index), |&inner| rules[inner].parent);
        // An edge of weight bottom is how a graph says that there is none.
        let is_no_edge =
            rule.kind == RuleKind::Edge && rule.guard.iter().any(|&(part, _)| part == ExprId::FALSE);
        // An arm that may stand anywhere counts as firing if any step could meet it, even a forbidden one.
        let mut arms = std::iter::successors(Some(rule), |later| Some(&rules[later.previous?]));
        let reads_step =
            arms.any(|arm| arm.guard.iter().any(|&(part, _)| case.model.exprs[part].reads_step()));
        let may_count = rule.site == RuleSite::Anywhere && (reads_step || rule.parent.is_some());
        let is_missed = !is_no_edge
            && !may_count
            && is_idle(rule.span)
            && !is_default_arm(rule)
            && !enclosing.any(|each| is_reported(&each));
        require(!is_missed, || {
            format!("`{}` never fires, but gets no warning", case.sources.snippet(rule.span))
        })?;
    }
    Ok(())
}

/// A part of a guard that is said never to be met must be bottom in every reachable state.
fn has_true_hint(case: &Case, warning: &Diagnostic) -> bool {
    if !warning.hints.iter().any(|hint| hint.ends_with("is not met in any reachable state")) {
        return true;
    }
    let exprs = &case.model.exprs;
    let mut parts = case.model.rules.iter().flat_map(|rule| &rule.guard).filter(|&&(part, span)| {
        !exprs[part].reads_step()
            && warning.related.iter().any(|related| related.location == case.location(span))
    });
    parts.all(|&(part, _)| {
        let value_in = |state| exprs.evaluate(part, Valuation::of_state(&case.audit.valuation(state)));
        (0..case.audit.reachable()).flat_map(value_in).all(|value| value == Value::Bool(false))
    })
}

fn confirm_values(case: &Case, warnings: &[&Diagnostic], is_complete: bool) -> Outcome {
    let exprs = &case.model.exprs;
    let is_looked_at = |&var: &VarId| !matches!(exprs.variable(var).domain, Domain::Truth | Domain::Word(_));
    let vars: Vec<VarId> = exprs.vars_with_role(Role::State).filter(is_looked_at).collect();
    for warning in warnings {
        let is_known = vars.iter().any(|&var| is_at(case, warning, exprs.variable(var).span));
        require(is_known, || format!("{warning:?} is about no variable"))?;
    }
    for span in vars.iter().map(|&var| exprs.variable(var).span) {
        let twins = vars.iter().filter(|&&var| exprs.variable(var).span == span);
        let never = twins.map(|&var| unreached(case, var)).reduce(|a, b| &a & &b).unwrap_or_default();
        let stated: BTreeSet<String> = warnings
            .iter()
            .filter(|warning| is_at(case, warning, span))
            .flat_map(|warning| values_named(warning))
            .collect();
        let is_right = if is_complete { stated == never } else { stated.is_subset(&never) };
        require(is_right, || {
            format!("`{}` lacks {never:?}, but the warnings are {warnings:?}", case.sources.snippet(span))
        })?;
    }
    Ok(())
}

fn unreached(case: &Case, var: VarId) -> BTreeSet<String> {
    let (exprs, audit) = (&case.model.exprs, &case.audit);
    let domain = &exprs.variable(var).domain;
    let values = (0..domain.size(exprs.algebra())).map(|code| domain.value(exprs.algebra(), code));
    let never = values
        .filter(|value| (0..audit.reachable()).all(|state| audit.valuation(state)[var.index()] != *value));
    never.map(|value| exprs.spell(value, domain.ty())).collect()
}

/// Reads a list such as "red, 1..3 or 5".
fn values_named(warning: &Diagnostic) -> Vec<String> {
    let (_, list) = warning.message.split_once("never has the value").expect("it was chosen for that");
    let words = list.split([' ', ',', '`']).skip(1).filter(|word| !["", "or", "and"].contains(word));
    let spelled_out =
        |word: &str| match word.split_once("..").map(|(low, high)| (low.parse::<i64>(), high.parse())) {
            Some((Ok(low), Ok(high))) => (low..=high).map(|number| number.to_string()).collect(),
            _ => vec![word.to_lowercase()],
        };
    words.flat_map(spelled_out).collect()
}
