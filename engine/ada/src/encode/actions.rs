//! The model's actions: the program's steps, and the checks that can fail.

use super::Encoder;
use super::steps::{Party, Step, Writes};
use crate::legend;
use crate::program::{Check, Sort, TaskId};
use tertium_model::{
    Action, ActionId, Condition, Constraint, ExprId, HazardKind, Model, Op, Rule, RuleKind, RuleSite, Type,
    VarId,
};
use tertium_report::{Phase, Rendezvous};
use tertium_source::Span;

impl Encoder<'_> {
    /// With no value, the variable gets any.
    pub(super) fn assign(&mut self, action: &mut Action, var: VarId, value: Option<ExprId>) {
        action.changes.insert(action.changes.partition_point(|&other| other < var), var);
        let next = self.exprs.next(var);
        let constraint =
            |value| Constraint { expr: self.exprs.equal(next, value), span: action.span, assigns: Some(var) };
        action.constraints.extend(value.map(constraint));
    }

    fn guarded(&mut self, name: String, guard: ExprId, span: Span) -> Action {
        let constraints =
            self.exprs.flatten(Op::And, guard).into_iter().map(|it| Constraint::new(it, span)).collect();
        Action { name: Some(name), span, changes: Vec::new(), constraints }
    }

    pub(super) fn add_step(&mut self, step: &Step, mut writes: Writes, model: &mut Model) -> legend::Move {
        let (first, tasks) = (step.parties[0], &self.program.tasks);
        let (own, mut rendezvous) = (&tasks[first.task].name, None);
        let mut name = format!("{own}: {}", first.edge.label);
        if let (Some(offer), [_, partner]) = (first.offer(), &step.parties[..]) {
            let (callee, entry) =
                (&tasks[partner.task].name, tasks[partner.task].entries[offer.entry].name.clone());
            name = format!(
                "{own} {} {callee}.{entry}",
                if offer.phase == Phase::End { "returns from" } else { "calls" }
            );
            rendezvous = Some(Rendezvous { entry, phase: offer.phase });
        }
        let mut action = self.guarded(name.clone(), step.guard, first.edge.span);
        self.reset_dead(step, &mut writes);
        for (var, value) in writes {
            if let Some(var) = self.vars[var] {
                self.assign(&mut action, var, value);
            }
        }
        for &Party { task, edge, .. } in &step.parties {
            let counter = self.counters[task].as_ref().expect("a task that moves has one");
            let (var, target) = (counter.var, self.exprs.constant(counter.values[edge.target]));
            self.assign(&mut action, var, Some(target));
        }
        let site = RuleSite::Step(Some(ActionId(model.actions.len() as u32)));
        let rule = |party: &Party| Rule {
            writes: action.changes.clone(),
            ..Rule::new(RuleKind::Statement, name.clone(), party.edge.span, site)
        };
        model.rules.extend(step.parties.iter().map(rule));
        model.actions.push(action);
        let parts = step
            .parties
            .iter()
            .map(|party| (party.task, party.edge.span, party.edge.label.clone()))
            .collect();
        legend::Move { parts, rendezvous }
    }

    /// Each is an action that is undefined wherever it can be taken.
    pub(super) fn add_checks(&mut self, model: &mut Model) {
        for (task, automaton) in self.program.tasks.iter().enumerate() {
            for (at, node) in automaton.nodes.iter().enumerate() {
                // After one has failed, the values that the later ones look at mean nothing.
                let mut is_reached = self.is_at(task, at);
                for check @ Check { span, .. } in &node.checks {
                    let fails = self.condition(&check.fails);
                    let (guard, holds) = (self.exprs.and([is_reached, fails]), self.exprs.not(fails));
                    let mut action = self.guarded(automaton.name.clone(), guard, *span);
                    action.constraints.push(Constraint::new(self.failure(check), *span));
                    model.actions.push(action);
                    is_reached = self.exprs.and([is_reached, holds]);
                }
            }
        }
    }

    fn failure(&mut self, Check { message: [before, after], value, hint, span, .. }: &Check) -> ExprId {
        let (before, after, hint) = (before.clone(), after.clone(), hint.to_string());
        let kind = match value {
            Some((value, sort)) => {
                let value =
                    self.term(value, if self.fits(value.range, *sort) { *sort } else { Sort::Integer });
                HazardKind::Showing { before, value, after, hint }
            }
            None => HazardKind::Worded { message: before, hint },
        };
        self.exprs.undefined(kind, *span, Type::Bool)
    }

    /// Again and again, each task takes a step or can take none.
    pub(super) fn weak_fairness(&mut self, steps: &[(Step, Writes)]) -> Vec<Condition> {
        let mut of_tasks = vec![(Vec::new(), Vec::new()); self.program.tasks.len()];
        for ((step, _), action) in steps.iter().zip(0..) {
            for party in &step.parties {
                of_tasks[party.task].0.push(step.guard);
                of_tasks[party.task].1.push(self.exprs.running(ActionId(action)));
            }
        }
        let condition = |(task, (guards, moves)): (TaskId, (Vec<ExprId>, Vec<ExprId>))| {
            let (can_move, moves) = (self.exprs.or(guards), self.exprs.or(moves));
            Condition {
                expr: self.exprs.implies(can_move, moves),
                span: self.program.tasks[task].span,
                reads_step: true,
            }
        };
        of_tasks
            .into_iter()
            .enumerate()
            .filter(|(_, (guards, _))| !guards.is_empty())
            .map(condition)
            .collect()
    }
}
