//! Sets of values. Definitions can nest them to any depth, so they live in one list, walked with a stack.

use super::{Checked, Elaborator, Operand, Origin, Scalar, Sort, Term};
use rustc_hash::FxHashMap;
use tertium_model::{Domain, ExprId, Op};
use tertium_source::Span;
use tertium_syntax::limits;
use tertium_syntax::tree::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    One(ExprId),
    Set(SetId),
}

/// One level of a set, with `T` for the sets inside it.
#[derive(Clone, Debug)]
pub enum Shape<T> {
    One(ExprId),
    Range(i128, i128),
    Union(Vec<T>),
    Case(Vec<(ExprId, T)>, T),
}

impl<T: Copy> Shape<T> {
    fn map<U>(&self, mut convert: impl FnMut(T) -> U) -> Shape<U> {
        match self {
            &Shape::One(expr) => Shape::One(expr),
            &Shape::Range(low, high) => Shape::Range(low, high),
            Shape::Union(parts) => Shape::Union(parts.iter().copied().map(convert).collect()),
            Shape::Case(arms, default) => Shape::Case(
                arms.iter().map(|&(guard, part)| (guard, convert(part))).collect(),
                convert(*default),
            ),
        }
    }
}

impl Part {
    pub fn of(term: &Term) -> Part {
        match *term {
            Term::Scalar(scalar) => Part::One(scalar.expr),
            Term::Set(set, _) => Part::Set(set),
            Term::Array(_) | Term::Instance(_) => unreachable!("the caller checks that it has a sort"),
        }
    }

    pub fn term(self, sort: Sort) -> Term {
        match self {
            Part::One(expr) => Term::of(expr, sort),
            Part::Set(set) => Term::Set(set, sort),
        }
    }
}

impl<'a> Elaborator<'a> {
    pub(super) fn set_literal(&mut self, members: &'a [Expr<'a>], span: Span) -> Checked<Term> {
        match &self.operands(members)?[..] {
            [only] => Ok(only.term.clone()),
            members => self.union(members, span),
        }
    }

    pub(super) fn union(&mut self, operands: &[Operand], span: Span) -> Checked<Term> {
        let sort = self.common_sort(operands)?;
        if matches!(sort, Sort::Word(_)) {
            self.beyond_nusmv(span, "a set of words", "there, choose among words with a `case` on an input");
        }
        let parts = operands.iter().map(|operand| Part::of(&self.convert(operand, sort))).collect();
        Ok(self.part(Shape::Union(parts)).term(sort))
    }

    pub(super) fn range(&mut self, low: &Operand, high: &Operand) -> Checked<Term> {
        let (low, high) = self.range_ends(low, high)?;
        Ok(self.part(Shape::Range(low, high)).term(Sort::Integer))
    }

    pub(super) fn range_ends(&mut self, low: &Operand, high: &Operand) -> Checked<(i128, i128)> {
        let ends = (self.constant_operand(low), self.constant_operand(high));
        match (ends.0?, ends.1?) {
            (first, last) if first > last => {
                let message = format!("the range {first}..{last} is empty");
                self.refuse(low.span.to(high.span), message, "the lower end comes first")
            }
            ends => Ok(ends),
        }
    }

    /// A `case` of single values is itself a single value.
    pub(super) fn part(&mut self, shape: Shape<Part>) -> Part {
        let single = |part| if let Part::One(expr) = part { Some(expr) } else { None };
        match &shape {
            &Shape::One(expr) => return Part::One(expr),
            Shape::Case(arms, Part::One(default)) if arms.iter().all(|&(_, part)| single(part).is_some()) => {
                let arms = arms.iter().filter_map(|&(guard, part)| Some((guard, single(part)?)));
                return Part::One(self.exprs.case(arms, *default));
            }
            _ => self.sets.push(shape),
        }
        Part::Set(SetId(self.sets.len() - 1))
    }

    /// Combines a scalar or a set from its leaves up, visiting each part once. `opens_cases` also takes
    /// a single value that is a `case` apart.
    pub fn fold<T: Copy>(
        &mut self,
        term: &Term,
        opens_cases: bool,
        mut combine: impl FnMut(&mut Self, Shape<T>) -> T,
    ) -> T {
        let root = Part::of(term);
        let (mut done, mut pending) = (FxHashMap::<Part, T>::default(), vec![root]);
        while let Some(&part) = pending.last() {
            if done.contains_key(&part) {
                pending.pop();
                continue;
            }
            let shape = self.shape(part, opens_cases);
            let waiting = pending.len();
            shape.map(|inner| pending.extend((!done.contains_key(&inner)).then_some(inner)));
            if pending.len() == waiting {
                let result = combine(self, shape.map(|inner| done[&inner]));
                done.insert(part, result);
            }
        }
        // The work is done by now, and the next expression will notice if it was too much.
        self.size = self.size.saturating_add(done.len()).min(self.size.max(limits::EXPANDED_SIZE));
        done[&root]
    }

    fn shape(&self, part: Part, opens_cases: bool) -> Shape<Part> {
        match part {
            Part::Set(set) => self.sets[set.0].clone(),
            Part::One(expr) if opens_cases && self.exprs[expr].op == Op::Case => {
                let (arms, default) = self.exprs[expr].arms();
                Shape::Case(
                    arms.iter().map(|&[guard, value]| (guard, Part::One(value))).collect(),
                    Part::One(default),
                )
            }
            Part::One(expr) => Shape::One(expr),
        }
    }

    /// The values in a scalar or a set, with the two ends standing for a range.
    pub(super) fn leaves(&mut self, term: &Term) -> Vec<ExprId> {
        let mut leaves = Vec::new();
        self.fold(term, false, |this, shape| match shape {
            Shape::One(expr) => leaves.push(expr),
            Shape::Range(low, high) => leaves.extend([low, high].map(|end| this.exprs.integer(end))),
            Shape::Union(_) | Shape::Case(..) => {}
        });
        leaves
    }

    /// The values and the guards in any term.
    pub fn ingredients(&mut self, term: &Term) -> Vec<ExprId> {
        let mut ingredients = Vec::new();
        match term {
            Term::Instance(_) => {}
            Term::Scalar(scalar) => ingredients.push(scalar.expr),
            Term::Array(array) => {
                ingredients.extend(array.elements.iter().flat_map(|element| self.ingredients(element)))
            }
            Term::Set(..) => self.fold(term, false, |_, shape| match shape {
                Shape::One(expr) => ingredients.push(expr),
                Shape::Case(arms, ()) => ingredients.extend(arms.iter().map(|(guard, ())| guard)),
                Shape::Range(..) | Shape::Union(_) => {}
            }),
        }
        ingredients
    }

    pub(super) fn convert_set(&mut self, set: &Operand, sort: Sort) -> Term {
        let old = set.term.sort().expect("it is a set");
        let convert = |this: &mut Self, expr| {
            Part::One(this.convert_scalar(Scalar { expr, sort: old }, sort, set.span))
        };
        let converted = self.fold(&set.term, false, |this, shape| match shape {
            Shape::One(expr) => convert(this, expr),
            // Only a range within 0..1 passes for another sort.
            Shape::Range(low, high) => {
                let ends = [low, high].map(|end| this.exprs.integer(end)).map(|end| convert(this, end));
                this.part(Shape::Union(ends.into()))
            }
            shape => this.part(shape),
        });
        converted.term(sort)
    }

    /// `left in right`, which is inclusion if `left` is a set too.
    pub(super) fn inclusion(&mut self, left: &Operand, right: &Operand) -> Checked<ExprId> {
        let sort = self.comparable_sort(left, right)?;
        let (members, set) = (self.convert(left, sort), self.convert(right, sort));
        if let (&Term::Scalar(member), Origin::Property | Origin::Request) = (&members, self.origin) {
            self.fold(&set, false, |this, shape| {
                if let Shape::One(value) = shape {
                    this.note_comparison(member.expr, value, right.span);
                }
            });
        }
        self.fold(&members, false, |this, shape| match shape {
            Shape::One(member) => Ok(this.membership(member, &set)),
            Shape::Range(low, high) => {
                let mut tests = Vec::new();
                for number in this.enumerable(low, high, left.span)? {
                    this.spend(1, left.span)?;
                    let member = this.exprs.integer(number);
                    tests.push(this.membership(member, &set));
                }
                Ok(this.exprs.and(tests))
            }
            Shape::Union(tests) => Ok(this.exprs.and(super::all(tests)?)),
            Shape::Case(arms, default) => {
                let arms = super::all(arms.into_iter().map(|(guard, test)| Ok((guard, test?))))?;
                Ok(this.exprs.case(arms, default?))
            }
        })
    }

    fn membership(&mut self, member: ExprId, set: &Term) -> ExprId {
        self.fold(set, false, |this, shape| this.member_of(member, shape))
    }

    /// Whether `member` is in one level of a set, given whether it is in each set inside that.
    pub fn member_of(&mut self, member: ExprId, shape: Shape<ExprId>) -> ExprId {
        match shape {
            Shape::One(value) => self.exprs.equal(member, value),
            Shape::Range(low, high) => self.exprs.in_domain(member, &Domain::Range { low, high }),
            Shape::Case(arms, default) => self.exprs.case(arms, default),
            Shape::Union(tests) => {
                // A match with one value must not hide that another is undefined.
                let probes: Vec<ExprId> = tests.iter().map(|&test| self.exprs.equal(test, test)).collect();
                let (is_defined, any) = (self.exprs.and(probes), self.exprs.or(tests));
                self.exprs.if_then_else(is_defined, any, ExprId::FALSE)
            }
        }
    }

    pub(super) fn enumerable(
        &mut self,
        low: i128,
        high: i128,
        span: Span,
    ) -> Checked<std::ops::RangeInclusive<i128>> {
        if high - low < limits::ELEMENTS as i128 {
            return Ok(low..=high);
        }
        let message = format!("this range has more than {} values to go through", limits::ELEMENTS);
        self.refuse(span, message, "try a smaller one first")
    }
}
