use super::{Describer, location, steps};
use tertium_algebra::Element;
use tertium_check::{Move, Path};
use tertium_model::{Exprs, Role, Type, Valuation, Value};
use tertium_report::{Remark, Scalar, State, Step, Trace, TraceRole};

/// The greatest integer that JavaScript holds exactly.
const LARGEST_EXACT: i128 = (1 << 53) - 1;

impl Describer {
    pub fn dead_end(&self, exprs: &Exprs, path: &Path) -> Trace {
        let caption = match path.moves.len() {
            0 => "This initial state has no successor.".into(),
            count => format!("After {}, the model is in a state that has no successor.", steps(count)),
        };
        self.trace(exprs, path, TraceRole::DeadEnd, caption)
    }

    pub(super) fn trace(&self, exprs: &Exprs, path: &Path, role: TraceRole, mut caption: String) -> Trace {
        if path.has_detour && path.loop_start.is_none() {
            caption.push_str(" A shorter path may exist.");
        }
        if !path.omitted.is_empty() {
            caption.push_str(" Variables that have no bearing on the result are left out.");
        }
        let mut is_shown = vec![true; exprs.variables().len()];
        path.omitted.iter().for_each(|var| is_shown[var.index()] = false);
        let with_role = |role, values: &[Value]| -> State {
            let shown = exprs.vars_with_role(role).filter(|var| is_shown[var.index()]);
            let entry = |variable: &tertium_model::Variable, value| {
                (variable.name.clone(), scalar(exprs, value, variable.domain == tertium_model::Domain::Truth))
            };
            shown.map(|var| entry(exprs.variable(var), values[var.index()])).collect()
        };
        let state = |values: &Vec<Value>| {
            let mut state = with_role(Role::State, values);
            state.extend(self.labels_in(exprs, values));
            state
        };
        let step = |(&Move { action, weight }, source): (&Move, &Vec<Value>)| {
            let named = action.map(|action| &self.actions[action.index()]).filter(|(name, _)| name.is_some());
            Step {
                rule: named.and_then(|(name, _)| name.clone()),
                location: named.map(|&(_, span)| location(&self.sources, span)),
                weight: self.algebra.name_of(weight).into(),
                inputs: with_role(Role::Input, source),
                stays: action.is_none(),
            }
        };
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
            states: path.states.iter().map(state).collect(),
            steps: path.moves.iter().zip(&path.states).map(step).collect(),
            loop_start: path.loop_start,
            remarks: path.remarks.iter().map(remark).collect(),
            positions: Vec::new(),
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

fn scalar(exprs: &Exprs, value: Value, is_truth: bool) -> Scalar {
    match value {
        Value::Bool(value) if !is_truth => Scalar::Bool(value),
        Value::Number(number) if number.abs() <= LARGEST_EXACT => Scalar::Number(number as i64),
        _ => Scalar::Text(exprs.spell(value, Type::Truth)),
    }
}
