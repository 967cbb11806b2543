use super::{Describer, steps};
use tertium_algebra::Element;
use tertium_check::{Move, Path};
use tertium_model::{Domain, Exprs, Role, Type, Valuation, Value, VarId};
use tertium_report::{Remark, Scalar, State, Step, Trace, TraceRole};

/// The greatest integer that JavaScript holds exactly.
const LARGEST_EXACT: i128 = (1 << 53) - 1;

impl Describer {
    pub fn dead_end(&self, exprs: &Exprs, path: &Path) -> Trace {
        let last = path.states.len() - 1;
        let remarks = self.reasons_for_deadlock(exprs, &path.states[last], last);
        let caption = match path.moves.len() {
            0 if !remarks.is_empty() => {
                "From the start, no task can move, and the program has not terminated.".into()
            }
            count if !remarks.is_empty() => {
                format!("After {}, no task can move, and the program has not terminated.", steps(count))
            }
            0 => "This initial state has no successor.".into(),
            count => format!("After {}, the model is in a state that has no successor.", steps(count)),
        };
        Trace { remarks, ..self.trace(exprs, path, TraceRole::DeadEnd, caption) }
    }

    pub(super) fn trace(&self, exprs: &Exprs, path: &Path, role: TraceRole, mut caption: String) -> Trace {
        if path.has_detour && path.loop_start.is_none() {
            caption.push_str(" A shorter path may exist.");
        }
        if !path.omitted.is_empty() {
            caption.push_str(" Variables that have no bearing on the result are left out.");
        }
        let step = |(&step, source): (&Move, &Vec<Value>)| self.step(exprs, step, source, &path.omitted);
        let remark = |remark: &tertium_check::Remark| {
            let (quote, value) = (self.quote(remark.subformula), self.truth(remark.value));
            let text = if remark.for_ever {
                format!("{quote} is {value} from here on")
            } else {
                format!("{quote} is {value}")
            };
            Remark { state: remark.state, text }
        };
        Trace {
            role,
            caption,
            states: path.states.iter().map(|values| self.state(exprs, values, &path.omitted)).collect(),
            steps: path.moves.iter().zip(&path.states).map(step).collect(),
            loop_start: path.loop_start,
            remarks: path.remarks.iter().map(remark).collect(),
            positions: Vec::new(),
        }
    }

    pub fn state(&self, exprs: &Exprs, values: &[Value], omitted: &[VarId]) -> State {
        let mut state = with_role(exprs, Role::State, values, omitted);
        self.hide_dead_values(exprs, values, omitted, &mut state);
        state.extend(self.labels_in(exprs, values));
        self.mark_termination(exprs, values, omitted, &mut state);
        state
    }

    /// `inputs` is indexed by variable.
    pub fn step(
        &self,
        exprs: &Exprs,
        Move { action, weight }: Move,
        inputs: &[Value],
        omitted: &[VarId],
    ) -> Step {
        let named = action.map(|action| &self.actions[action.index()]).filter(|(name, _)| name.is_some());
        let (parts, rendezvous) = self.parts_of(action);
        Step {
            parts,
            rendezvous,
            rule: named.and_then(|(name, _)| name.clone()),
            location: named.map(|&(_, span)| self.location(span)),
            weight: self.algebra.name_of(weight).into(),
            inputs: with_role(exprs, Role::Input, inputs, omitted),
            stays: action.is_none(),
        }
    }

    fn labels_in(&self, exprs: &Exprs, state: &[Value]) -> impl Iterator<Item = (String, Scalar)> {
        let values =
            exprs.evaluate_all(self.labels.iter().map(|&(_, expr)| expr), Valuation::of_state(state));
        let labelled =
            self.labels.iter().zip(values).filter_map(|((name, _), value)| Some((name.clone(), value.ok()?)));
        labelled.map(|(name, value)| (name, scalar(exprs, value, !self.algebra.is_two_valued())))
    }

    /// A truth value as a sentence spells it.
    pub(super) fn truth(&self, value: Element) -> String {
        match self.algebra.is_two_valued() {
            true => (value == self.algebra.top()).to_string(),
            false => self.algebra.name_of(value).into(),
        }
    }
}

fn with_role(exprs: &Exprs, role: Role, values: &[Value], omitted: &[VarId]) -> State {
    let shown = exprs.vars_with_role(role).filter(|var| omitted.binary_search(var).is_err());
    shown.map(|var| entry(exprs, var, values[var.index()])).collect()
}

pub(super) fn entry(exprs: &Exprs, var: VarId, value: Value) -> (String, Scalar) {
    let variable = exprs.variable(var);
    (variable.name.clone(), scalar(exprs, value, variable.domain == Domain::Truth))
}

pub fn scalar(exprs: &Exprs, value: Value, is_truth: bool) -> Scalar {
    match value {
        Value::Bool(value) if !is_truth => Scalar::Bool(value),
        Value::Number(number) if number.abs() <= LARGEST_EXACT => Scalar::Number(number as i64),
        _ => Scalar::Text(exprs.spell(value, Type::Truth)),
    }
}
