//! Steps in full detail: with their action, all their inputs, and the rules that fire.

use crate::solve::Frame;
use crate::space::Step;
use crate::system::System;
use crate::{Audit, TooLarge};
use tertium_algebra::Element;
use tertium_model::{ActionId, ExprId, Model, Role, Rule, RuleSite, Value};

/// One way to leave a state. Staying at a dead end is none.
#[derive(Clone, Debug)]
pub struct Move {
    pub(crate) step: Step,
    pub action: ActionId,
    /// The source's values and the inputs, indexed by variable.
    pub values: Vec<Value>,
    /// For each of the model's rules.
    pub fires: Vec<bool>,
}

impl Move {
    pub fn source(&self) -> usize {
        self.step.source
    }

    pub fn target(&self) -> usize {
        self.step.target
    }

    pub fn weight(&self) -> Element {
        self.step.weight
    }
}

impl Audit {
    /// Every move from a reachable state, in the order of their sources.
    pub fn moves(&self) -> Result<Vec<Move>, TooLarge> {
        let (space, search) = (&self.space, self.space.new_search());
        let System { model, on_steps, .. } = &space.system;
        let (exprs, guards) = (&model.exprs, guard_nodes(model));
        let mut inputs = exprs.support(guards.iter().copied());
        inputs.retain(|&var| exprs.variable(var).role == Role::Choice);
        inputs.extend(exprs.vars_with_role(Role::Input));
        let solvers: Vec<_> =
            model.action_ids().map(|action| space.system.steps_told_apart(action, &inputs)).collect();

        let (mut moves, mut frame) = (Vec::new(), Frame::new(exprs));
        for (source, valuation) in space.valuations.iter().enumerate() {
            for (action, solver) in model.action_ids().zip(&solvers) {
                frame.action = Some(action);
                frame.current.clone_from(valuation);
                frame.next.clone_from(valuation);
                solver.solve(&search, &mut frame, |frame, solution| {
                    let target = space.valuations.get_index_of(&frame.next).expect("it was explored");
                    let atoms = on_steps.read(frame, model.algebra().bottom(), drop);
                    let step = Step { source, target, weight: solution.weight, stays: false, atoms };
                    frame.evaluate(&guards);
                    let fires = firing(model, frame, |rule| match rule.site {
                        RuleSite::InitialState => false,
                        RuleSite::Anywhere => true,
                        RuleSite::Step(own) => own.is_none_or(|own| own == action),
                    });
                    moves.push(Move { step, action, values: frame.current.clone(), fires });
                    if moves.len() > space.limits.steps { Err(TooLarge::Steps) } else { Ok(()) }
                })?;
            }
        }
        Ok(moves)
    }

    /// For each of the model's rules, whether it fires in one of these moves or in a reachable state.
    pub fn ever_fires(&self, moves: &[Move]) -> Vec<bool> {
        let model = self.space.model();
        let (guards, mut frame) = (guard_nodes(model), Frame::new(&model.exprs));
        let in_states = (0..self.reachable()).map(|state| {
            frame.current.clone_from(&self.space.valuations[state]);
            frame.evaluate(&guards);
            firing(model, &frame, |rule| match rule.site {
                RuleSite::InitialState => self.distance(state) == 0,
                RuleSite::Anywhere => rule.guard.iter().all(|&(part, _)| !model.exprs[part].reads_step()),
                RuleSite::Step(_) => false,
            })
        });
        let in_states: Vec<Vec<bool>> = in_states.collect();
        let everywhere = || in_states.iter().chain(moves.iter().map(|each| &each.fires));
        (0..model.rules.len()).map(|rule| everywhere().any(|fires| fires[rule])).collect()
    }
}

fn guard_nodes(model: &Model) -> Vec<ExprId> {
    let parts = model.rules.iter().flat_map(|rule| &rule.guard).map(|&(part, _)| part);
    model.exprs.post_order(parts, |_| false)
}

/// The frame must have evaluated the guards.
fn firing(model: &Model, frame: &Frame, is_looked_at: impl Fn(&Rule) -> bool) -> Vec<bool> {
    let algebra = model.algebra();
    let (mut fires, mut is_passed) = (Vec::<bool>::new(), Vec::<bool>::new());
    for rule in &model.rules {
        let parts = rule.guard.iter().map(|&(part, _)| frame.truth(part).unwrap_or(algebra.bottom()));
        let guard = parts.fold(algebra.top(), |a, b| algebra.meet(a, b));
        let is_tried = is_looked_at(rule)
            && rule.parent.is_none_or(|parent| fires[parent])
            && rule.previous.is_none_or(|previous| is_passed[previous]);
        fires.push(is_tried && guard != algebra.bottom());
        is_passed.push(is_tried && guard != algebra.top());
    }
    fires
}
