//! Properties and queries.

use super::Encoder;
use crate::eval::{Outcome, fault};
use crate::limits;
use crate::plan::outline::{self, Logic};
use crate::plan::{self, Condition, Form};
use tertium_model::{Claim, Column, ExprId, Formula, Placeholder, Property, Value, VarId};

pub fn property(claim: &plan::Claim, written: &outline::Claim, formula: Formula) -> Property {
    Property {
        claim: match claim.logic {
            Logic::Invariant => Claim::Invariant(formula),
            Logic::Ctl => Claim::Ctl(formula),
            Logic::Ltl | Logic::Property => Claim::Ltl(formula),
        },
        on_steps: claim.logic == Logic::Invariant && claim.condition.reads_step,
        name: written.name.clone(),
        text: written.text.clone(),
        instance: None,
        span: written.span,
        mentions: Vec::new(),
        placeholders: Vec::new(),
        expected_to_fail: written.is_expected_to_fail,
    }
}

impl Encoder<'_, '_, '_> {
    pub(super) fn property(&mut self, claim: &plan::Claim, written: &outline::Claim) -> Outcome<Property> {
        let (mut placeholders, mut valuations) = (Vec::new(), 0usize);
        for plan::Placeholder { name, span, columns } in &claim.placeholders {
            let columns: Vec<Column> = columns.iter().map(|column| self.column(column)).collect();
            valuations = columns
                .iter()
                .fold(1, |all: usize, it| all.saturating_mul(it.values.len()))
                .saturating_add(valuations);
            if valuations > limits::VALUATIONS {
                let message =
                    format!("this query's placeholders have more than {} valuations", limits::VALUATIONS);
                return fault(*span, message, "list fewer variables, or only parts of them such as `pc[1]`");
            }
            if written.is_expected_to_fail {
                return fault(
                    *span,
                    "a query gives an answer, so it cannot be expected to fail",
                    "remove `expect: fails`",
                );
            }
            placeholders.push(Placeholder { name: name.clone(), columns });
        }
        let formula = self.formula(&claim.condition, &placeholders);
        let exprs = &mut self.cells.exprs;
        let read = exprs.support(formula.atoms().into_iter().map(|(atom, _)| atom));
        let mentions =
            read.into_iter().map(|var| (exprs.variable(var).name.clone(), exprs.var(var))).collect();
        Ok(Property { mentions, placeholders, ..property(claim, written, formula) })
    }

    fn formula(&mut self, condition: &Condition, placeholders: &[Placeholder]) -> Formula {
        let formula = match condition.form {
            Form::Placeholder(index) => {
                let columns: Vec<ExprId> =
                    placeholders[index].columns.iter().map(|column| column.expr).collect();
                Formula::atom(self.cells.exprs.placeholder(index as u32, &columns), condition.span)
            }
            Form::Join(connective) if condition.is_open => {
                let parts: Vec<Formula> =
                    condition.parts.iter().map(|part| self.formula(part, placeholders)).collect();
                Formula::new(connective, parts, condition.span)
            }
            _ => Formula::atom(self.condition(condition), condition.span),
        };
        Formula { indices: condition.indices.clone(), ..formula }
    }

    fn column(&mut self, column: &plan::Column) -> Column {
        let truths = vec![(Value::Bool(false), "FALSE".into()), (Value::Bool(true), "TRUE".into())];
        let cell = match column {
            plan::Column::Truth(name, condition) => {
                return Column { name: name.clone(), expr: self.condition(condition), values: truths };
            }
            plan::Column::Cell(cell) => *cell,
        };
        let (evaluator, expr) = (&self.tables.evaluator, self.cells.exprs.var(VarId(cell as u32)));
        let spelt = |&code: &u32| {
            Some((
                self.cells.value(cell, code)?,
                evaluator.words.spell(&evaluator.store.values[cell][code as usize]),
            ))
        };
        let values = if self.cells.exprs[expr].ty.is_logical() {
            truths
        } else {
            self.cells.codes[cell].iter().filter_map(spelt).collect()
        };
        Column { name: evaluator.layout.cell(cell).name.clone(), expr, values }
    }
}
