//! What an export needs to know of an Ada program, beside its model.

use rustc_hash::FxHashMap;
use tertium_ada::legend::Legend;
use tertium_model::{ExprId, Exprs, Model, Settler};
use tertium_source::{Sources, Span};

pub struct Program<'a> {
    /// The model has each of its predicates.
    pub legend: &'a Legend,
    pub sources: &'a Sources,
    /// The other predicates, each with the reason.
    pub left_out: &'a [(String, String)],
}

impl Program<'_> {
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        self.left_out.iter().map(|(name, reason)| format!("The predicate {name} is left out: {reason}."))
    }

    /// Each is a label or a variable of the model.
    pub(crate) fn predicates(&self, model: &mut Model) -> Vec<(String, ExprId)> {
        let mut values: FxHashMap<String, ExprId> = model.labels.iter().cloned().collect();
        for var in model.exprs.var_ids() {
            values.insert(model.exprs.variable(var).name.clone(), model.exprs.var(var));
        }
        self.legend.predicates.iter().map(|name| (name.clone(), values[name])).collect()
    }
}

pub(crate) fn line(sources: &Sources, span: Span) -> u32 {
    sources.position(span.file, span.start).line
}

/// Where a property, or a condition of fairness or on final states, has no value.
pub(crate) fn undefined_conditions(model: &mut Model) -> Vec<(ExprId, Span)> {
    let conditions = model.fairness_conditions().chain(&model.final_states);
    let mut parts: Vec<(ExprId, Span)> = conditions.map(|it| (it.expr, it.span)).collect();
    for formula in model.properties.iter().flat_map(|property| property.claim.formulas()) {
        parts.extend(formula.with_merged_atoms(&mut model.exprs).atoms());
    }
    let mut settler = Settler::default();
    let mut undefined = |exprs: &mut Exprs, part| settler.settle(exprs, part).undefined;
    parts.iter_mut().for_each(|(part, _)| *part = undefined(&mut model.exprs, *part));
    parts.retain(|&(part, _)| part != ExprId::FALSE && !model.exprs[part].reads_step());
    parts
}
