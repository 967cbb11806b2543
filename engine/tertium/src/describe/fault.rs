//! Messages for undefined values.

use super::verdict::listed;
use super::{Describer, diagnostic, steps};
use tertium_check::{Fault, Path};
use tertium_model::{Domain, ExprId, Exprs, HazardKind, Op, Valuation, Value, VarId};
use tertium_report::{Diagnostic, TraceRole};
use tiny_sort::stable::sort_by_key;

/// A gap lists all the values that it leaves out, if its guards read one variable with at most this many.
const LARGEST_LISTED_DOMAIN: u128 = 1024;

pub(super) fn binding(exprs: &Exprs, var: VarId, value: Value) -> String {
    let variable = exprs.variable(var);
    format!("`{} = {}`", variable.name, exprs.spell(value, variable.domain.ty()))
}

impl Describer {
    pub fn reached_fault(&self, exprs: &Exprs, fault: &Fault, path: Option<&Path>) -> Diagnostic {
        let (message, hint) = explain(exprs, fault);
        let error = tertium_source::Diagnostic::error(exprs.hazard(fault.hazard).span, message).hint(hint);
        let trace = path.map(|path| {
            let mut caption = match path.moves.len() {
                0 => "It happens in this initial state".into(),
                count => format!("It happens after {}, in the last state", steps(count)),
            };
            if let Some((Some(rule), _)) = fault.action.map(|action| &self.actions[action.index()]) {
                caption += &format!(", when `{rule}` runs");
            }
            self.trace(exprs, path, TraceRole::UndefinedValue, caption + ".")
        });
        Diagnostic { trace, ..diagnostic(&self.sources, &error) }
    }

    /// A module's fault is told once, however many instances have it.
    pub fn unreachable_faults(&self, exprs: &Exprs, faults: &[Fault]) -> Vec<Diagnostic> {
        let span = |fault: &Fault| exprs.hazard(fault.hazard).span;
        let mut faults: Vec<&Fault> = faults.iter().collect();
        sort_by_key(&mut faults, |fault| span(fault));
        faults.dedup_by_key(|fault| span(fault));
        let warn = |fault: &Fault| {
            let (message, hint) = explain(exprs, fault);
            let warning = tertium_source::Diagnostic::warning(
                span(fault),
                format!("NuSMV would refuse this model: {message}"),
            );
            diagnostic(
                &self.sources,
                &warning.hint("this happens in no reachable state, so the results stand").hint(hint),
            )
        };
        faults.into_iter().map(warn).collect()
    }
}

fn explain<'e>(exprs: &'e Exprs, fault: &Fault) -> (String, &'e str) {
    let shown = |expr: ExprId| match exprs.evaluate(expr, fault.valuation()) {
        Ok(value) => format!("`{}`", exprs.spell(value, exprs[expr].ty)),
        Err(_) => "an undefined value".into(),
    };
    match exprs.hazard(fault.hazard).kind {
        HazardKind::OutOfRange { target, value } => {
            let variable = exprs.variable(target);
            let hint = match variable.domain {
                Domain::Bool => {
                    "a `boolean` has two values under every algebra; declare it as `truth` for more"
                }
                _ => "guard the assignment, or widen the variable's type",
            };
            let values = spell_domain(exprs, &variable.domain);
            (format!("`{}` can be given {}, which is not {values}", variable.name, shown(value)), hint)
        }
        HazardKind::CaseGap { ref guards } => (
            format!("no branch of this `case` applies{}", uncovered(exprs, guards, fault)),
            "add a branch for that, or end with `TRUE : …;`",
        ),
        HazardKind::Showing { ref before, value, ref after, ref hint } => {
            (format!("{before}{}{after}", shown(value)), hint)
        }
        HazardKind::Worded { ref message, ref hint } => (message.clone(), hint),
        HazardKind::DivisionByZero => ("this can divide by zero".into(), "test the divisor first"),
        HazardKind::BadIndex { index, low, high } => (
            format!("this index can be {}, which is not in `{low}..{high}`", shown(index)),
            "test the index first, or narrow its type",
        ),
        HazardKind::BadShift { amount, width } => (
            format!("this can shift by {}, which is not in `0..{width}`", shown(amount)),
            "a word can be shifted by at most its width",
        ),
    }
}

fn spell_domain(exprs: &Exprs, domain: &Domain) -> String {
    match domain {
        Domain::Range { low, high } => format!("in `{low}..{high}`"),
        Domain::Enum(values) if values.len() <= 12 => {
            format!(
                "in `{{{}}}`",
                values.iter().map(|&value| exprs.spell(value, domain.ty())).collect::<Vec<_>>().join(", ")
            )
        }
        Domain::Bool => "a boolean".into(),
        Domain::Enum(_) | Domain::Truth | Domain::Word(_) => "one of its values".into(),
    }
}

/// " when …", with the values that no guard covers.
fn uncovered(exprs: &Exprs, guards: &[ExprId], fault: &Fault) -> String {
    let valuation = fault.valuation();
    let parts = exprs.post_order(guards.iter().copied(), |_| false);
    let leaves: Vec<Op> = parts
        .iter()
        .map(|&part| exprs[part].op)
        .filter(|op| matches!(op, Op::Var(_) | Op::Next(_)))
        .collect();
    let size = |var| exprs.variable(var).domain.size(exprs.algebra());
    match leaves[..] {
        [] => String::new(),
        [Op::Var(var)] if size(var) <= LARGEST_LISTED_DOMAIN => {
            let (variable, mut current) = (exprs.variable(var), valuation.current.to_vec());
            let mut values: Vec<Value> =
                (0..size(var)).map(|code| variable.domain.value(exprs.algebra(), code)).collect();
            values.retain(|&value| {
                current[var.index()] = value;
                let results =
                    exprs.evaluate_all(guards.iter().copied(), Valuation { current: &current, ..valuation });
                results.iter().all(|result| *result == Ok(Value::Bool(false)))
            });
            let spelled =
                values.iter().map(|&value| format!("`{}`", exprs.spell(value, variable.domain.ty())));
            format!(
                " to the {} {} of `{}`",
                if values.len() == 1 { "value" } else { "values" },
                listed(spelled),
                variable.name
            )
        }
        _ => {
            let spell = |leaf: &Op| match *leaf {
                Op::Next(var) => format!("next {}", binding(exprs, var, valuation.next[var.index()])),
                Op::Var(var) => binding(exprs, var, valuation.current[var.index()]),
                _ => unreachable!("only variables were kept"),
            };
            format!(" when {}", listed(leaves.iter().map(spell)))
        }
    }
}
