//! Tasks that ask for a path. It is replayed, step by step.

use super::draft::{Trial, formula};
use super::formula::joined;
use super::pinned::{Given, lasso, read_given};
use super::{Goal, Grader, Judged, LONGEST_PATH, Path, wrong};
use tertium_model::{Claim, Connective, Role, Value};
use tertium_report::{Logic, Verdict};

impl Grader<'_> {
    pub(super) fn trace(&self, path: &Path, goal: &Goal, max_steps: Option<usize>) -> Judged<&'static str> {
        let (Goal::Reach(text) | Goal::Satisfy(text)) = goal;
        let is_endless = matches!(goal, Goal::Satisfy(_));
        let most = max_steps.unwrap_or(LONGEST_PATH);
        let too_long = |steps| wrong(format!("The path has {steps} steps, and may have at most {most}."));
        if path.states.len() - 1 > most {
            return too_long(path.states.len() - usize::from(!is_endless));
        }
        let logic = if is_endless { Logic::Ltl } else { Logic::Ctl };
        let mut draft =
            self.read_own(self.exercise.model_of(self.task), vec![formula("the goal", text, logic)])?;
        let labels: Vec<String> = draft.model.labels.iter().map(|(name, _)| name.clone()).collect();
        let mut trial = self.load(draft.clone())?;
        let mut states = replay(&mut trial, &labels, path)?;
        if !is_endless {
            let last = &states[states.len() - 1];
            let value = trial.loaded.attempt(|checker| checker.watch(last))?[0];
            return match value == Some(trial.algebra().top()) {
                true => Ok("The path reaches the goal."),
                false => wrong(format!("`{text}` does not hold in the last state.")),
            };
        }
        let Some(start) = path.loop_start.filter(|&start| start < states.len()) else {
            return wrong("The path must end in a loop, back to one of its states.");
        };
        let mut given: Vec<Given> = states.iter().map(|values| state_part(&trial, values)).collect();
        // NuSMV ends a loop by giving its first state again.
        let end = states.len() - 1;
        if start < end
            && given[start] == given[end]
            && step(&mut trial, &states[end], &given[start])?.is_none()
        {
            given.pop();
            states.pop();
        }
        if states.len() > most {
            return too_long(states.len());
        }
        let last = &states[states.len() - 1];
        let is_stuck = trial.loaded.attempt(|checker| checker.choices(Some(last), &[], 1))?.listed.is_empty();
        let stays = is_stuck && start + 1 == states.len();
        if !stays && step(&mut trial, last, &given[start])?.is_none() {
            return wrong(format!("No step leads from the last state back to state {}.", start + 1));
        }
        let denial = draft.add(Claim::Ltl(joined(Connective::Not, [draft.formula(0)])));
        draft.pin(&lasso(given, start));
        match self.load(draft)?.check(denial)?.property.verdict {
            Verdict::Fails => Ok("The path has the property."),
            Verdict::Unfounded => wrong("The path does not count: it is unfair, or runs into a dead end."),
            Verdict::Partial => wrong(format!("This path is not sure to exist and satisfy `{text}`.")),
            _ => wrong(format!("`{text}` does not hold on this path.")),
        }
    }
}

fn state_part(trial: &Trial, values: &[Value]) -> Given {
    let vars = trial.loaded.checker.exprs().vars_with_role(Role::State);
    vars.map(|var| (var, values[var.index()])).collect()
}

fn step(trial: &mut Trial, from: &[Value], to: &Given) -> Judged<Option<Vec<Value>>> {
    let mut choices = trial.loaded.attempt(|checker| checker.choices(Some(from), to, 1))?;
    Ok(choices.listed.pop().map(|(_, values)| values))
}

/// The values of all variables in each state.
fn replay(trial: &mut Trial, labels: &[String], path: &Path) -> Judged<Vec<Vec<Value>>> {
    let mut states: Vec<Vec<Value>> = Vec::new();
    for (state, number) in path.states.iter().zip(1..) {
        let exprs = trial.loaded.checker.exprs();
        let mut given = read_given(exprs, labels, state)?;
        given.retain(|&(var, _)| exprs.variable(var).role == Role::State);
        let Some(before) = states.last() else {
            match &trial.loaded.attempt(|checker| checker.choices(None, &given, 2))?.listed[..] {
                [] => return wrong("The path does not start in an initial state."),
                [(_, values)] => states.push(values.clone()),
                _ => return wrong("Several initial states fit the first state. Give all of its values."),
            }
            continue;
        };
        let mut values = before.clone();
        given.iter().for_each(|&(var, value)| values[var.index()] = value);
        let target = state_part(trial, &values);
        match step(trial, before, &target)? {
            Some(values) => states.push(values),
            None => return wrong(format!("No step leads from state {} to state {number}.", number - 1)),
        }
    }
    Ok(states)
}
