//! Fairness as a counter that waits for each condition in turn, and on a fair path goes round for ever.
//!
//! A step passes a condition that it meets by being taken. A process of its own passes one that the state
//! meets, but only a step starts the next round. So that process cannot run for ever, and at a dead end
//! that meets every condition the counter stays at the end of its round.

use super::expr::Binding;
use super::processes::{Process, guarded};
use super::{Checked, Writer};
use crate::program::line;
use std::collections::BTreeMap;
use tertium_ada::legend::Legend;
use tertium_model::{ActionId, Condition, ExprId, Exprs, Op, Settler, Type};
use tertium_source::{Diagnostic, Span};

/// Again and again, the state meets a condition or one of some actions runs.
pub struct Demand {
    of_state: ExprId,
    actions: Vec<ActionId>,
    span: Span,
}

impl Demand {
    pub fn of(exprs: &mut Exprs, &Condition { expr, span, .. }: &Condition) -> Checked<Demand> {
        let (expr, mut of_state, mut actions) =
            (Settler::default().settle(exprs, expr).value, vec![], vec![]);
        for part in exprs.flatten(Op::Or, expr) {
            match exprs[part].op {
                Op::Running(action) => actions.push(action),
                _ if !exprs[part].reads_step() => of_state.push(part),
                _ => {
                    let error =
                        Diagnostic::error(span, "this fairness condition cannot be written in Promela");
                    return Err(error.hint("one on a state or on a rule can; or export with `--to smv`"));
                }
            }
        }
        Ok(Demand { of_state: exprs.or(of_state), actions, span })
    }
}

impl Writer<'_> {
    pub(super) fn fairness_declarations(&self) -> String {
        let count = self.demands.len();
        if count == 0 {
            return String::new();
        }
        let ty = self.printer.type_of(Type::Integer { low: 0, high: count as i128 });
        format!(
            "\n/* The fairness condition that is awaited, or {count} when all have been met. Do not use pan -f. */\n\
             {ty} fair_turn = 0;\n\
             #define COUNT_STEP(meets) \\\n  \
               fair_turn = (fair_turn == {count} -> 0 : ((meets) -> fair_turn + 1 : fair_turn))\n"
        )
    }

    /// For each action, the statement that moves the counter, if there is one.
    pub(super) fn fairness_counts(&self) -> Vec<Option<String>> {
        let mut turns = vec![Vec::new(); self.steps.len()];
        for (turn, demand) in self.demands.iter().enumerate() {
            demand.actions.iter().for_each(|it| turns[it.index()].push(format!("fair_turn == {turn}")));
        }
        let meets = |turns: Vec<String>| if turns.is_empty() { "false".into() } else { turns.join(" || ") };
        turns
            .into_iter()
            .map(|it| (!self.demands.is_empty()).then(|| format!("COUNT_STEP({})", meets(it))))
            .collect()
    }

    pub(super) fn fairness_process(&mut self) -> Process {
        // Each task that has a step has a condition.
        let movers = |legend: &Legend| -> BTreeMap<usize, String> {
            let parts = legend.moves.iter().flat_map(|step| &step.parts);
            parts.map(|&(task, ..)| (task, legend.automata[task].task.clone())).collect()
        };
        let (tasks, mut options) = (self.program.map(|it| movers(it.legend)).unwrap_or_default(), Vec::new());
        // The conditions of the request's own come after those.
        let mut tasks =
            tasks.values().zip(&self.model.justice).take_while(|(_, it)| it.reads_step).map(|it| it.0);
        for (turn, &Demand { of_state, span, .. }) in self.demands.iter().enumerate() {
            let meaning = match tasks.next() {
                Some(task) => format!("{task} cannot move."),
                None => format!("The condition of line {} is met.", line(self.sources, span)),
            };
            let guard =
                format!("fair_turn == {turn} && {}", self.printer.within(of_state, Binding::And, span));
            options.push(guarded(&meaning, "d_step", Some(guard), &["fair_turn++".into()]));
        }
        Process::looping(self.printer.words.claim("watch_fairness"), &options)
    }
}
