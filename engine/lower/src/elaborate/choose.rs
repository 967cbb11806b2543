//! Terms that depend on conditions: `case`, and arrays under a variable index.

use super::sets::Part;
use super::{Axis, Checked, Elaborator, Operand, Shape, Sort, Term, all};
use tertium_model::{ExprId, HazardKind, Type};
use tertium_source::Span;
use tertium_syntax::limits;
use tertium_syntax::tree::{Element, Expr};

/// The value where no guard holds.
pub enum Fallback {
    /// The last value, whose guard is ignored if it has one.
    Last,
    Undefined(HazardKind, Span),
}

impl<'a> Elaborator<'a> {
    pub(super) fn case(
        &mut self,
        arms: &'a [[Expr<'a>; 2]],
        default: Option<&'a Expr<'a>>,
        span: Span,
    ) -> Checked<Term> {
        let guards = self.operands(arms.iter().map(|[guard, _]| guard));
        let values = self.operands(arms.iter().map(|[_, value]| value).chain(default));
        self.apply_case(&guards?, values, span)
    }

    #[inline(never)]
    fn apply_case(
        &mut self,
        written: &[Operand],
        values: Checked<Vec<Operand>>,
        span: Span,
    ) -> Checked<Term> {
        let guards = all(written.iter().map(|guard| self.plain_condition(guard)))?;
        let values = values?;
        self.note_conditions(written, &guards);
        self.note_values(&values);
        let fallback = match values.len() > guards.len() || guards.contains(&ExprId::TRUE) {
            true => Fallback::Last,
            false => Fallback::Undefined(HazardKind::CaseGap { guards: guards.clone() }, span),
        };
        self.choose(&guards, &values, &fallback)
    }

    /// The value of the first guard that holds.
    pub(super) fn choose(
        &mut self,
        guards: &[ExprId],
        values: &[Operand],
        fallback: &Fallback,
    ) -> Checked<Term> {
        self.spend(values.len(), values[0].span)?;
        if let Term::Array(first) = &values[0].term {
            return self.choose_elements(first.axis, guards, values, fallback);
        }
        let sort = self.common_sort(values)?;
        let mut parts: Vec<Part> = values.iter().map(|value| Part::of(&self.convert(value, sort))).collect();
        let default = match fallback {
            Fallback::Last => parts.pop().expect("there is a value"),
            Fallback::Undefined(hazard, span) => {
                let ty = match (parts[0], sort) {
                    (Part::One(first), _) => self.exprs[first].ty,
                    (_, Sort::Logical) => Type::Bool,
                    (_, Sort::Integer) => Type::Integer { low: 0, high: 0 },
                    (_, Sort::Symbol | Sort::Mixed) => Type::Symbolic,
                    (_, Sort::Word(word)) => Type::Word(word),
                };
                Part::One(self.exprs.undefined(hazard.clone(), *span, ty))
            }
        };
        let arms = guards.iter().copied().zip(parts).collect();
        Ok(self.part(Shape::Case(arms, default)).term(sort))
    }

    fn choose_elements(
        &mut self,
        axis: Axis,
        guards: &[ExprId],
        values: &[Operand],
        fallback: &Fallback,
    ) -> Checked<Term> {
        if let Some(odd) =
            values.iter().find(|value| value.term.as_array().is_none_or(|array| array.axis != axis))
        {
            return self.mismatch(&values[0], odd);
        }
        let mut rows: Vec<_> = values.iter().map(Operand::elements).collect();
        let mut elements = Vec::new();
        while let Some(column) = rows.iter_mut().map(Iterator::next).collect::<Option<Vec<Operand>>>() {
            elements.push(self.choose(guards, &column, fallback)?);
        }
        Ok(Term::array(axis, elements))
    }

    /// The positions that an index can pick, each with its condition, and whether one always holds.
    pub fn picks(&mut self, axis: Axis, index: ExprId, span: Span) -> Checked<(Vec<(ExprId, usize)>, bool)> {
        let (low, high) = self.exprs[index].ty.bounds().expect("an index is an integer");
        let is_total = axis.low <= low && high <= axis.high && !self.exprs[index].may_be_undefined;
        let pick = |number: i128| {
            let constant = self.exprs.integer(number);
            let guard =
                if is_total && low == high { ExprId::TRUE } else { self.exprs.equal(index, constant) };
            (guard, (number - axis.low) as usize)
        };
        let picks: Vec<_> = (low.max(axis.low)..=high.min(axis.high)).map(pick).collect();
        self.spend(picks.len(), span)?;
        Ok((picks, is_total))
    }

    /// `WRITE(array, index, value)`
    pub(super) fn write(
        &mut self,
        old: &Operand,
        index: ExprId,
        value: &Operand,
        span: Span,
    ) -> Checked<Term> {
        let axis = self.array(old)?.axis;
        let (picks, is_total) = self.picks(axis, index, span)?;
        let mut elements: Vec<Operand> = old.elements().collect();
        for &(guard, position) in &picks {
            let values = [value.clone(), elements[position].clone()];
            elements[position].term = self.choose(&[guard], &values, &Fallback::Last)?;
        }
        self.spend(elements.len(), span)?;
        let term = Term::array(axis, elements.into_iter().map(|element| element.term).collect());
        if is_total {
            return Ok(term);
        }
        let is_safe = self.exprs.or(picks.iter().map(|&(guard, _)| guard));
        let hazard = HazardKind::BadIndex { index, low: axis.low, high: axis.high };
        self.choose(&[is_safe], &[Operand { term, span }], &Fallback::Undefined(hazard, span))
    }

    pub(super) fn array_literal(&mut self, elements: &'a [Expr<'a>], span: Span) -> Checked<Term> {
        let elements: Vec<Term> = self.operands(elements)?.into_iter().map(|element| element.term).collect();
        self.bounded_array(Axis { low: 0, high: elements.len() as i128 - 1 }, elements, span)
    }

    pub(super) fn const_array(
        &mut self,
        ty: &'a tertium_syntax::tree::Type<'a>,
        value: &'a Expr<'a>,
    ) -> Checked<Term> {
        let axis = match (&ty.element, ty.dimensions.first()) {
            (_, Some(dimension)) => self.axis(dimension)?,
            (Element::Named { name, arguments, .. }, None)
                if name.text == "typeof" && arguments.len() == 1 =>
            {
                let array = self.operand(&arguments[0])?;
                self.array(&array)?.axis
            }
            _ => {
                return self.refuse(
                    ty.span,
                    "expected an array type",
                    "write `CONSTARRAY(typeof(memory), value)`",
                );
            }
        };
        let elements = vec![self.term(value)?; axis.len()];
        self.bounded_array(axis, elements, ty.span)
    }

    fn bounded_array(&mut self, axis: Axis, elements: Vec<Term>, span: Span) -> Checked<Term> {
        self.spend(elements.len(), span)?;
        let array = Term::array(axis, elements);
        match array.as_array().is_some_and(|array| array.dimensions > limits::ARRAY_DIMENSIONS) {
            false if array.size() <= limits::ELEMENTS => Ok(array),
            _ => self.array_too_large(span),
        }
    }
}
