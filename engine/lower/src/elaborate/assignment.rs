//! What every language asks of the two sides of an assignment.

use super::{Checked, Elaborator, Operand, Term};
use tertium_model::{HazardKind, Op, VarId};

impl Elaborator<'_> {
    /// Splits an assignment of whole arrays into one for each scalar.
    pub fn scalar_assignments(
        &mut self,
        target: &Operand,
        value: &Operand,
    ) -> Checked<Vec<(Operand, Operand)>> {
        self.spend(1, target.span)?;
        let Term::Array(array) = &target.term else { return Ok(vec![(target.clone(), value.clone())]) };
        if value.term.as_array().is_none_or(|other| other.axis != array.axis) {
            return self.mismatch(target, value);
        }
        let mut pairs = Vec::new();
        for (target, value) in target.elements().zip(value.elements()) {
            pairs.extend(self.scalar_assignments(&target, &value)?);
        }
        Ok(pairs)
    }

    pub fn variable_of(&mut self, target: &Operand) -> Checked<VarId> {
        let expr = self.scalar(target)?.expr;
        let subject = self.quote(target.span);
        match self.exprs[expr].op {
            Op::Var(var) => Ok(var),
            Op::Undefined(hazard)
                if let HazardKind::BadIndex { low, high, .. } = self.exprs.hazard(hazard).kind =>
            {
                self.refuse(
                    target.span,
                    format!("{subject} is outside its array"),
                    format!("the indices run from {low} to {high}"),
                )
            }
            Op::Case if subject.contains('[') => self.refuse(
                target.span,
                "an index on the left of `:=` must be a constant",
                "assign each element, as in `next(a[0]) := i = 0 ? value : a[0];`",
            ),
            _ => self.refuse(
                target.span,
                format!("{subject} is not a variable, so it cannot be assigned"),
                "only a name declared under `VAR`, or a parameter that is given one, can stand left of `:=`",
            ),
        }
    }

    /// The value or set, in the sort of the scalar target.
    pub fn assignable(&mut self, target: &Operand, value: &Operand) -> Checked<Term> {
        let sort = self.scalar(target)?.sort;
        if self.passes_for(&value.term, sort) {
            Ok(self.convert(value, sort))
        } else {
            self.mismatch(target, value)
        }
    }
}
