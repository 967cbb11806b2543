//! Arrays that are written out.

use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked};
use crate::expr::Expr;
use crate::range::Range;
use crate::syntax::tree::{Association, ExprKind};
use tertium_source::Span;

impl<'a> Builder<'a> {
    pub(super) fn aggregate(
        &mut self,
        all: &'a [Association<'a>],
        wanted: Option<&Type>,
        span: Span,
    ) -> Checked<Operand> {
        let ty = match wanted {
            Some(ty @ Type::Array(..)) => ty.clone(),
            Some(Type::Unconstrained(indices, element))
                if indices.len() == 1 && all.iter().all(|it| it.choices.is_empty()) =>
            {
                let low = indices[0].range.low;
                let index = Scalar { range: Range { low, high: low + all.len() as i128 - 1 }, ..indices[0] };
                self.array_type(&[index], (**element).clone(), span)?
            }
            _ => Type::Opaque,
        };
        let Type::Array(index, element) = &ty else {
            return self.refuse(
                span,
                "this is not a place for an array with these bounds",
                "give them in the array's type",
            );
        };
        let mut elements: Vec<Option<Operand>> = vec![None; index.range.length()];
        for (position, Association { choices, value }) in all.iter().enumerate() {
            let mut is_used = false;
            let places = match &choices[..] {
                [] => Range::point(index.range.low + position as i128),
                [only] if matches!(only.kind, ExprKind::Number(_)) => Range::point(self.fixed(only, *index)?),
                _ => index.range,
            }
            .within(index.range);
            for at in places.low..=places.high {
                self.spend(1, span)?;
                let slot = &mut elements[(at - index.range.low) as usize];
                let is_meant = slot.is_none()
                    && (choices.is_empty()
                        || self
                            .is_among(&Expr::number(at), *index, choices)
                            .and_then(|it| self.as_fixed(&it, span))?
                            == 1);
                // Ada computes the value once for each element.
                if is_meant {
                    (*slot, is_used) = (Some(self.typed(value, element)?), true);
                }
            }
            if !is_used && !choices.iter().any(|choice| matches!(choice.kind, ExprKind::Others)) {
                let hint = format!("the indices are `{}`", self.spell_range(*index));
                return self.refuse(value.span, "no element is left for this value", hint);
            }
        }
        if let Some(missed) = elements.iter().position(Option::is_none) {
            let spelt = self.program.spell(index.range.low + missed as i128, index.sort);
            return self.refuse(
                span,
                format!("this gives no value for the index `{spelt}`"),
                "add `others => …`",
            );
        }
        Ok(Operand::new(
            ty.clone(),
            elements.iter().flatten().flat_map(|element| element.cells.iter().cloned()),
        ))
    }
}
