//! Tasks that ask for a model.

use super::draft::{Draft, Trial, formula, refused, value_named};
use super::formula::joined;
use super::{Check, Evidence, Finding, Grader, Judged, Setback, finding, locks, tampering, wrong};
use tertium_check::Checker;
use tertium_model::{
    Claim, Condition, Connective, Constraint, Domain, ExprId, Formula, Model, Quantifier, Role, Temporal,
    Type, Value, Variable,
};
use tertium_report::{Language, Logic, SourceFile, Verdict};
use tertium_source::Span;

impl Grader<'_> {
    pub(super) fn model(&self, text: &str, checks: &[Check], possible: &[Check]) -> Judged<&'static str> {
        let all = || checks.iter().chain(possible);
        let formulas: Vec<_> = all().map(|check| formula("check", &check.formula, Logic::Either)).collect();
        let starter = self.read_own(&self.exercise.starter, formulas.clone())?;
        let file = SourceFile { name: self.exercise.starter.name.clone(), text: text.into() };
        let mut answer = Draft::read(self.exercise, self.task, &file, formulas).map_err(|errors| {
            refused("The model has errors, or lacks a name that the checks use.", errors)
        })?;
        locks::check(&starter, &answer, &self.exercise.forbid)?;
        tampering::check(&starter, &answer)?;

        let escapes = escapes_to_fairness(&answer);
        let stillness = stillness(&mut answer);
        let mut trial = self.load(answer)?;
        self.check_life(&mut trial, stillness)?;
        if let Some((draft, property)) = escapes {
            let mut trial = self.load(draft)?;
            if trial.check(property)?.property.verdict == Verdict::Fails {
                return wrong(
                    "The model can reach a state that no fair path leaves, so no check would see it.",
                );
            }
        }
        let mut findings = Vec::new();
        for (index, check) in all().enumerate() {
            findings.extend(flaw(&mut trial, index, check, index >= checks.len())?);
        }
        match findings.len() {
            0 if self.is_final() => Ok("The model passes every check."),
            0 => Ok("The model passes the public checks."),
            failed => Err(Setback::Wrong(
                format!("The model fails {failed} of {} checks.", all().count()),
                findings,
            )),
        }
    }

    /// A model that cannot start, gets stuck or does nothing would pass too much.
    fn check_life(&self, trial: &mut Trial, stillness: Option<usize>) -> Judged<()> {
        let still = stillness.map(|property| trial.check(property)).transpose()?.map(|it| it.property);
        if let Some(still) = still.as_ref().filter(|it| it.verdict == Verdict::Unfounded) {
            let findings = still.notes.iter().map(|note| finding(note, None)).collect();
            return Err(Setback::Wrong("The model has no initial state.".into(), findings));
        }
        if trial.loaded.attempt(Checker::has_dead_end)? && !self.exercise.allow_dead_ends {
            let path = trial.loaded.attempt(Checker::path_to_dead_end)?;
            let trace = trial.loaded.describer.dead_end(trial.loaded.checker.exprs(), &path);
            let shown = finding("This is a shortest way there.", Some(Evidence::Trace(trace)));
            return Err(Setback::Wrong("The model can get stuck in a dead end.".into(), vec![shown]));
        }
        if still.is_some_and(|it| it.verdict == Verdict::Holds) {
            return wrong("The model is idle: nothing that the checks speak of ever changes.");
        }
        Ok(())
    }
}

/// Adds the property that no step changes a variable of the checks, if there are any checks.
fn stillness(draft: &mut Draft) -> Option<usize> {
    draft.model.properties.first()?;
    let mentions = draft.model.properties.iter().flat_map(|property| &property.mentions);
    let exprs = &mut draft.model.exprs;
    let mut vars = exprs.support(mentions.map(|&(_, expr)| expr));
    vars.retain(|&var| exprs.variable(var).role == Role::State);
    if vars.is_empty() {
        vars.extend(exprs.vars_with_role(Role::State));
    }
    let keeps = |var| {
        let (now, next) = (exprs.var(var), exprs.next(var));
        exprs.equal(now, next)
    };
    let kept: Vec<_> = vars.into_iter().map(keeps).collect();
    let still = Formula::atom(exprs.and(kept), Span::default());
    Some(draft.add(Claim::Invariant(still)))
}

/// The model with a switch, and the property that a fair path leaves every reachable state.
///
/// Fairness binds only once the switch is on, which it then stays, so the property also sees unfair states.
fn escapes_to_fairness(draft: &Draft) -> Option<(Draft, usize)> {
    // Fairness to a rule can always be met.
    let is_to_rule = |it: &Condition| it.reads_step && draft.language == Some(Language::Gclang);
    if draft.model.justice.iter().all(is_to_rule) && draft.model.compassion.is_empty() {
        return None;
    }
    draft.model.properties.first()?;
    let (mut draft, span) = (draft.clone(), Span::default());
    count_every_step_in_full(&mut draft.model);
    let Model { exprs, trans, actions, justice, compassion, .. } = &mut draft.model;
    let switch =
        exprs.declare(Variable { name: "the switch".into(), domain: Domain::Bool, role: Role::State, span });
    actions.iter_mut().for_each(|action| action.changes.push(switch));
    let (is_on, stays_on) = (exprs.var(switch), exprs.next(switch));
    trans.push(Constraint::new(exprs.implies(is_on, stays_on), span));
    let on_states: Vec<_> = justice.iter().filter(|it| !it.reads_step).map(|it| it.expr).collect();
    let is_fair_to_stay = Formula::atom(exprs.and(on_states), span);
    justice.iter_mut().for_each(|condition| condition.expr = exprs.implies(is_on, condition.expr));
    compassion.iter_mut().for_each(|(trigger, _)| trigger.expr = exprs.and([is_on, trigger.expr]));

    let next =
        |atom| joined(Connective::Ctl(Quantifier::Exists, Temporal::Next, None), [Formula::atom(atom, span)]);
    let is_dead_end = joined(Connective::Not, [next(exprs.constant(Value::Bool(true)))]);
    let escapes =
        joined(Connective::Or, [next(is_on), joined(Connective::And, [is_dead_end, is_fair_to_stay])]);
    let property =
        draft.add(Claim::Ctl(joined(Connective::Ctl(Quantifier::All, Temporal::Globally, None), [escapes])));
    Some((draft, property))
}

/// Gives each step the weight top. A trap that only a doubtful step reaches would make a property only doubtful.
fn count_every_step_in_full(Model { exprs, trans, actions, .. }: &mut Model) {
    let shared: Vec<_> =
        trans.extract_if(.., |it| exprs[it.expr].ty == Type::Truth).map(|it| it.expr).collect();
    for action in actions {
        let own = action.constraints.extract_if(.., |it| exprs[it.expr].ty == Type::Truth).map(|it| it.expr);
        let weights: Vec<_> = own.chain(shared.iter().copied()).collect();
        let weight = exprs.and(weights);
        let is_absent = exprs.equal(weight, ExprId::FALSE);
        action.constraints.push(Constraint::new(exprs.not(is_absent), action.span));
    }
}

fn flaw(trial: &mut Trial, index: usize, check: &Check, is_behaviour: bool) -> Judged<Option<Finding>> {
    let checked = trial.check(index)?;
    let algebra = trial.algebra();
    let wanted = check.value.as_ref().map_or(Some(algebra.top()), |name| value_named(algebra, name));
    let (Some(wanted), Some(value)) = (wanted, checked.value()) else {
        return Err(Setback::Broken(format!("the check `{}` cannot have its value", check.formula)));
    };
    let text = &checked.property.text;
    let fault = match () {
        () if checked.property.verdict == Verdict::Unfounded => {
            format!("`{text}` is unfounded. {}", checked.property.summary)
        }
        () if value == wanted => return Ok(None),
        () if !algebra.is_two_valued() => {
            format!("`{text}` must be {}, but is {}.", algebra.name_of(wanted), algebra.name_of(value))
        }
        () if wanted != algebra.top() => format!("`{text}` must fail, but holds."),
        () if is_behaviour => format!("`{text}` must stay possible, but is not."),
        () => format!("`{text}` must hold, but fails."),
    };
    let message = check.says.iter().chain([&fault]).map(String::as_str).collect::<Vec<_>>().join(" ");
    Ok(Some(Finding { message, hidden: check.hidden, evidence: trial.trace(&checked)?.map(Evidence::Trace) }))
}
