//! Predicates as expressions, and the flags that some of them need.

use super::Encoder;
use super::steps::{Step, Writes};
use crate::predicate::{Predicate, Test};
use crate::program::{Move, TaskId};
use std::collections::BTreeMap;
use tertium_model::{Action, Constraint, Domain, ExprId, Model, Op, Substitution, VarId};
use tertium_report::Phase;
use tertium_source::Diagnostic;

impl Encoder<'_> {
    /// The model's actions are the steps so far, in their order. Embedded events are added to `fleeting`.
    pub(super) fn predicate(
        &mut self,
        predicate: &Predicate,
        steps: &[(Step, Writes)],
        model: &mut Model,
        fleeting: &mut Vec<VarId>,
    ) -> ExprId {
        if let Test::State(condition) = &predicate.test {
            let condition = self.condition(condition);
            return if predicate.is_embedded { self.mirror(predicate, condition, model) } else { condition };
        }
        let matches: Vec<ExprId> =
            steps.iter().map(|(step, writes)| self.matches(&predicate.test, step, writes)).collect();
        // An embedded event has one flag, which every step sets. A defined one has a flag for each task in which it
        // happens, and only that task's steps set it.
        let keeper = |step: &Step| (!predicate.is_embedded).then_some(step.parties[0].task);
        let mut flags = BTreeMap::<Option<TaskId>, VarId>::new();
        for ((step, _), _) in steps.iter().zip(&matches).filter(|(_, is_match)| **is_match != ExprId::FALSE) {
            flags.entry(keeper(step)).or_insert_with_key(|task| {
                let name = task
                    .map(|task| self.unique(format!("{}.{}", self.program.tasks[task].name, predicate.name)));
                self.flag(name.unwrap_or(predicate.name.clone()), predicate, ExprId::FALSE, model)
            });
        }
        for (((step, _), is_match), action) in steps.iter().zip(matches).zip(&mut model.actions) {
            for task in step.parties.iter().map(|party| Some(party.task)).chain([None]) {
                if let Some(&flag) = flags.get(&task) {
                    self.assign(
                        action,
                        flag,
                        Some(if task == keeper(step) { is_match } else { ExprId::FALSE }),
                    );
                }
            }
        }
        if flags.is_empty() {
            let warning = Diagnostic::warning(predicate.span, format!("`{}` is never true", predicate.name));
            self.diagnostics.push(warning.hint("no step of the program is this event"));
        }
        fleeting.extend(flags.get(&None));
        let flags: Vec<ExprId> = flags.into_values().map(|flag| self.exprs.var(flag)).collect();
        self.exprs.or(flags)
    }

    fn flag(&mut self, name: String, predicate: &Predicate, initial: ExprId, model: &mut Model) -> VarId {
        let flag = self.declare(name, Domain::Bool, predicate.span);
        self.start_with(flag, initial, model);
        flag
    }

    fn matches(&mut self, test: &Test, step: &Step, writes: &Writes) -> ExprId {
        let party = step.parties[0];
        match (test, &party.edge.kind) {
            (Test::Event(wanted), Move::Event(event)) => self.exprs.boolean(wanted == event),
            (Test::Rendezvous { callers, callees, entry }, Move::Call(offer, _))
                if offer.entry == *entry
                    && offer.phase != Phase::Start
                    && callers.binary_search(&party.task).is_ok()
                    && let Ok(at) =
                        callees.binary_search_by_key(&step.parties[1].task, |callee| callee.task) =>
            {
                let mut tests = Vec::new();
                for &(var, value) in &callees[at].values {
                    let now = self.variable(var);
                    let wanted = self.constant(value, self.program.variables[var].sort);
                    // At the end of a body, nothing but the parameters of a later `accept` is written.
                    let passed = writes.get(&var).copied().flatten().filter(|_| offer.phase == Phase::Whole);
                    tests.push(self.exprs.equal(passed.unwrap_or(now), wanted));
                }
                self.exprs.and(tests)
            }
            _ => ExprId::FALSE,
        }
    }

    /// A variable that always has the value of a condition.
    fn mirror(&mut self, predicate: &Predicate, condition: ExprId, model: &mut Model) -> ExprId {
        let (flag, reads) =
            (self.flag(predicate.name.clone(), predicate, condition, model), self.exprs.support([condition]));
        let is_concerned = |action: &&mut Action| action.changes.iter().any(|var| reads.contains(var));
        for action in model.actions.iter_mut().filter(is_concerned) {
            let after = Substitution::default().apply(self.exprs, condition, |exprs, leaf| match leaf {
                Op::Var(var) if action.changes.contains(&var) => Some(exprs.next(var)),
                _ => None,
            });
            self.assign(action, flag, Some(after));
        }
        self.exprs.var(flag)
    }

    /// A path stays at its last state, where an event would then seem to happen for ever. This step ends it.
    pub(super) fn fading(
        &mut self,
        fleeting: &[VarId],
        steps: &[(Step, Writes)],
        span: tertium_source::Span,
    ) -> Action {
        let flags: Vec<ExprId> = fleeting.iter().map(|&flag| self.exprs.var(flag)).collect();
        let mut conditions = vec![self.exprs.or(flags)];
        conditions.extend(steps.iter().map(|(step, _)| self.exprs.not(step.guard)));
        let constraints = conditions.into_iter().map(|condition| Constraint::new(condition, span)).collect();
        let mut action =
            Action { name: Some("no task moves".into()), span, changes: Vec::new(), constraints };
        fleeting.iter().for_each(|&flag| self.assign(&mut action, flag, Some(ExprId::FALSE)));
        action
    }
}
