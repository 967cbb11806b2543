//! A trace with only what its property mentions.

use super::Describer;
use super::trace::scalar;
use tertium_check::Path;
use tertium_model::{ExprId, Exprs, Type};
use tertium_report::{Remark, State, Step, Trace};

impl Describer {
    /// `full` shows `path`. Steps that change nothing are folded, unless they are uncertain or remarked on.
    pub fn reduced(&self, exprs: &Exprs, property: usize, full: &Trace, path: &Path) -> Trace {
        let is_known = |(_, expr): &&(String, ExprId)| {
            exprs.support([*expr]).iter().all(|var| !path.omitted.contains(var))
        };
        let known = self.properties[property].mentions.iter().filter(is_known);
        let (of_steps, of_states): (Vec<_>, Vec<_>) = known.partition(|(_, expr)| exprs[*expr].reads_step());
        let show = |mentions: &[&(String, ExprId)], at: usize| -> State {
            let values = exprs.evaluate_all(mentions.iter().map(|(_, expr)| *expr), path.valuation(at));
            let entry = |(&(name, expr), value): (&&(String, ExprId), Result<_, _>)| {
                let is_label =
                    !self.algebra.is_two_valued() && self.labels.iter().any(|(label, _)| label == name);
                Some((name.clone(), scalar(exprs, value.ok()?, is_label || exprs[*expr].ty == Type::Truth)))
            };
            mentions.iter().zip(values).filter_map(entry).collect()
        };
        let states: Vec<State> = (0..path.states.len()).map(|at| show(&of_states, at)).collect();
        let inputs: Vec<State> = (0..path.moves.len()).map(|at| show(&of_steps, at)).collect();
        let is_kept = |&at: &usize| {
            at == 0
                || states[at] != states[at - 1]
                || inputs.get(at) != inputs.get(at - 1)
                || path.loop_start == Some(at)
                || path.moves[at - 1].weight != self.algebra.top()
                || full.remarks.iter().any(|remark| remark.state == at)
        };
        let positions: Vec<usize> = (0..states.len()).filter(is_kept).collect();
        let renumber = |state: usize| positions.partition_point(|&position| position < state);
        let arrivals = positions[1..].iter().copied().chain(path.loop_start.map(|_| states.len()));
        Trace {
            role: full.role,
            caption: full.caption.clone(),
            states: positions.iter().map(|&at| states[at].clone()).collect(),
            steps: arrivals
                .map(|at| Step { inputs: inputs[at - 1].clone(), ..full.steps[at - 1].clone() })
                .collect(),
            loop_start: path.loop_start.map(renumber),
            remarks: full
                .remarks
                .iter()
                .map(|it| Remark { state: renumber(it.state), text: it.text.clone() })
                .collect(),
            positions,
        }
    }
}
