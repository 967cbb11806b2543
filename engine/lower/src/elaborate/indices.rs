//! Names that run over constant values: `all`, `some` and families of rules.

use super::{Checked, Elaborator, Scalar, Sort, Term, all};
use tertium_model::{Type, Value};
use tertium_syntax::tree::{Binder, Expr, ExprKind, Quantifier};

impl<'a> Elaborator<'a> {
    pub(super) fn quantified(
        &mut self,
        quantifier: Quantifier,
        binders: &'a [Binder<'a>],
        body: &'a Expr<'a>,
    ) -> Checked<Term> {
        let instances = self.for_each_index(binders, |this, _| this.condition(body))?;
        Ok(Term::logical(match quantifier {
            Quantifier::All => self.exprs.and(instances),
            Quantifier::Exists => self.exprs.or(instances),
        }))
    }

    /// Calls `visit` with the indices bound to each combination of their values. Later ranges may use
    /// earlier indices.
    pub fn for_each_index<T>(
        &mut self,
        binders: &'a [Binder<'a>],
        mut visit: impl FnMut(&mut Self, &[Value]) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut combinations: Vec<Vec<Value>> = vec![Vec::new()];
        for binder in binders {
            let mut longer = Vec::new();
            for combination in &combinations {
                let values =
                    self.with_indices(binders, combination, |this| this.index_values(&binder.values))?;
                self.spend(values.len() * (combination.len() + 4), binder.values.span)?;
                longer.extend(values.into_iter().map(|value| [&combination[..], &[value]].concat()));
            }
            combinations = longer;
        }
        all(combinations.iter().map(|values| self.with_indices(binders, values, |this| visit(this, values))))
    }

    /// Such as "i = 2, j = 0".
    pub(super) fn spell_indices(&self, binders: &[Binder], values: &[Value]) -> String {
        let spell = |(binder, &value): (&Binder, &Value)| {
            format!("{} = {}", binder.name.text, self.exprs.spell(value, Type::Bool))
        };
        binders.iter().zip(values).map(spell).collect::<Vec<_>>().join(", ")
    }

    fn with_indices<T>(
        &mut self,
        binders: &[Binder<'a>],
        values: &[Value],
        act: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.indices.len();
        for (binder, &value) in binders.iter().zip(values) {
            let sort = match value {
                Value::Bool(_) | Value::Partial(_) => Sort::Logical,
                Value::Number(_) => Sort::Integer,
                Value::Symbol(_) => Sort::Symbol,
            };
            self.indices.push((binder.name.text, Scalar { expr: self.exprs.constant(value), sort }));
        }
        let result = act(self);
        self.indices.truncate(outer);
        result
    }

    /// A range here may be empty, as `i + 1..N` is for the last `i`.
    fn index_values(&mut self, values: &'a Expr<'a>) -> Checked<Vec<Value>> {
        if let Some((low, high)) = values.as_range() {
            let (low, high) = (self.constant(low), self.constant(high));
            return Ok(self.enumerable(low?, high?, values.span)?.map(Value::Number).collect());
        }
        let ExprKind::Set(members) = &values.kind else {
            let hint = "write a range such as `0..N - 1`, or a list such as `{red, green}`";
            return self.refuse(values.span, "expected the values that the index runs over", hint);
        };
        let mut values = all(members.iter().map(|member| self.constant_value(member)))?;
        let mut seen = rustc_hash::FxHashSet::default();
        values.retain(|&value| seen.insert(value));
        Ok(values)
    }

    pub fn constant_value(&mut self, expr: &'a Expr<'a>) -> Checked<Value> {
        let operand = self.operand(expr)?;
        let scalar = self.scalar(&operand)?;
        self.exprs.as_constant(scalar.expr).map_or_else(|| self.not_constant(expr.span), Ok)
    }
}
