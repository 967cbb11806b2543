//! Steps in full detail: with their action, all their inputs, and the rules that fire.

use crate::Audit;
use crate::budget::Result;
use crate::run::frame::typed;
use crate::run::space::Step;
use std::ops::ControlFlow;
use tertium_algebra::Element;
use tertium_model::{ActionId, ExprId, Model, Role, Rule, RuleSite, Value};

/// One way to leave a state. Staying at a dead end is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    source: usize,
    pub(crate) step: Step,
    pub action: ActionId,
    /// The source's values and the inputs, indexed by variable.
    pub values: Vec<Value>,
    /// For each of the model's rules.
    pub fires: Vec<bool>,
}

impl Move {
    pub fn source(&self) -> usize {
        self.source
    }

    pub fn target(&self) -> usize {
        self.step.target()
    }

    pub fn weight(&self) -> Element {
        self.step.weight
    }
}

impl Audit {
    /// Every move from a reachable state, in the order of their sources.
    pub fn moves(&self) -> Result<Vec<Move>> {
        let (space, system, model) = (&self.space, &self.space.system, self.space.model());
        let (exprs, mut moves) = (&model.exprs, Vec::new());
        let solver = |action| {
            let constraints = system.step_constraints(action).into_iter().map(|constraint| constraint.expr);
            let guards = model.rules.iter().flat_map(|rule| &rule.guard).map(|&(part, _)| part);
            let mut inputs = system.inputs_read(constraints.chain(guards).collect());
            inputs.extend(exprs.vars_with_role(Role::Input));
            system.steps(Some(action), &inputs)
        };
        let solvers: Vec<_> = model.action_ids().map(solver).collect();
        space.budget.renew();
        for source in 0..self.reachable() {
            for (action, solver) in model.action_ids().zip(&solvers) {
                let (state, first) = (space.valuation(source), moves.len());
                _ = space.each_step(source, (Some(action), Some(solver)), &[], &mut |step, frame, _| {
                    let mut values = state.clone();
                    for (value, &leaf) in values.iter_mut().zip(&system.current) {
                        let filled = frame.outcome(exprs, leaf).known();
                        *value = filled
                            .map_or(*value, |it| typed(model.algebra(), it, exprs[leaf].ty.is_logical()));
                    }
                    let fires = firing(
                        model,
                        |part| frame.truth(exprs, part),
                        |rule| match rule.site {
                            RuleSite::InitialState => false,
                            RuleSite::Anywhere => true,
                            RuleSite::Step(own) => own.is_none_or(|own| own == action),
                        },
                    );
                    let found = Move { source, step, action, values, fires };
                    if !moves[first..].contains(&found) {
                        moves.push(found);
                    }
                    space.budget.spend(moves.len() - first)?;
                    space.budget.has_room(moves.len(), size_of::<Move>() + size_of_val(&state[..]))?;
                    Ok(ControlFlow::Continue(()))
                })?;
            }
        }
        Ok(moves)
    }

    /// For each of the model's rules, whether it fires in one of these moves or in a reachable state.
    pub fn ever_fires(&self, moves: &[Move]) -> Vec<bool> {
        let model = self.space.model();
        let in_states = (0..self.reachable()).map(|state| {
            firing(
                model,
                |part| self.space.truth_in(state, part),
                |rule| match rule.site {
                    RuleSite::InitialState => self.distance(state) == 0,
                    RuleSite::Anywhere => rule.guard.iter().all(|&(part, _)| !model.exprs[part].reads_step()),
                    RuleSite::Step(_) => false,
                },
            )
        });
        let in_states: Vec<Vec<bool>> = in_states.collect();
        let everywhere = || in_states.iter().chain(moves.iter().map(|each| &each.fires));
        (0..model.rules.len()).map(|rule| everywhere().any(|fires| fires[rule])).collect()
    }
}

pub(crate) fn firing(
    model: &Model,
    mut truth: impl FnMut(ExprId) -> Option<Element>,
    is_looked_at: impl Fn(&Rule) -> bool,
) -> Vec<bool> {
    let algebra = model.algebra();
    let (mut fires, mut is_passed) = (Vec::<bool>::new(), Vec::<bool>::new());
    for rule in &model.rules {
        let is_tried = is_looked_at(rule)
            && rule.parent.is_none_or(|parent| fires[parent])
            && rule.previous.is_none_or(|previous| is_passed[previous]);
        let parts = rule.guard.iter().take_while(|_| is_tried);
        let parts = parts.map(|&(part, _)| truth(part).unwrap_or(algebra.bottom()));
        let guard = parts.fold(algebra.top(), |a, b| algebra.meet(a, b));
        fires.push(is_tried && guard != algebra.bottom());
        is_passed.push(is_tried && guard != algebra.top());
    }
    fires
}
