//! Properties and queries.

use super::Encoder;
use crate::eval::{Outcome, fault};
use crate::limits;
use crate::plan::outline::{self, Logic};
use crate::plan::{self, Condition, Form, Safety};
use tertium_model::{Claim, Column, Connective, ExprId, Formula, Placeholder, Property, Value, VarId};

pub fn property(logic: Logic, reads_step: bool, written: &outline::Claim, formula: Formula) -> Property {
    Property {
        claim: match logic {
            Logic::Invariant => Claim::Invariant(formula),
            Logic::Ctl => Claim::Ctl(formula),
            Logic::Ltl | Logic::Property => Claim::Ltl(formula),
        },
        on_steps: logic == Logic::Invariant && reads_step,
        name: None,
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
        let formula = match claim.logic {
            Logic::Invariant => self.formula(&claim.condition, &placeholders),
            _ => self.at_start(&claim.condition, &placeholders),
        };
        let property = property(claim.logic, claim.condition.reads_step, written, formula);
        Ok(Property { placeholders, ..self.with_mentions(property) })
    }

    /// An invariant in the place of a property, one of whose conjuncts is broken in this state or by a step from it.
    pub(super) fn broken(&mut self, safety: &Safety, state: &[u32], written: &outline::Claim) -> Property {
        let Safety { condition, is_initial } = safety;
        let formula = match is_initial {
            true => {
                let is_there = self.cells.has_codes(state);
                Formula::atom(self.cells.exprs.not(is_there), condition.span)
            }
            false => self.formula(condition, &[]),
        };
        self.with_mentions(property(Logic::Invariant, condition.reads_step, written, formula))
    }

    fn with_mentions(&mut self, property: Property) -> Property {
        let exprs = &mut self.cells.exprs;
        let read = exprs.support(property.claim.formulas()[0].atoms().into_iter().map(|(atom, _)| atom));
        let mentions =
            read.into_iter().map(|var| (exprs.variable(var).name.clone(), exprs.var(var))).collect();
        Property { mentions, ..property }
    }

    /// A conjunct that speaks only of the initial states need have no value in the others.
    fn at_start(&mut self, condition: &Condition, placeholders: &[Placeholder]) -> Formula {
        if !condition.is_temporal && !condition.reads_step {
            let expr = self.condition(condition);
            if self.cells.exprs[expr].may_be_undefined {
                return Formula::atom(self.in_order(vec![self.is_initial, expr], true), condition.span);
            }
        } else if let Form::Join(Connective::And) = condition.form
            && condition.is_open
        {
            let parts: Vec<Formula> =
                condition.parts.iter().map(|part| self.at_start(part, placeholders)).collect();
            return Formula {
                indices: condition.indices.clone(),
                ..Formula::new(Connective::And, parts, condition.span)
            };
        }
        self.formula(condition, placeholders)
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
