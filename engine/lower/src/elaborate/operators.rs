//! Logic and arithmetic.

use super::{Checked, Elaborator, Operand, Scalar, Sort, Term, all};
use tertium_model::{Arithmetic, ExprId, HazardKind, MAX_WORD_WIDTH};
use tertium_source::Span;
use tertium_syntax::Dialect;
use tertium_syntax::tree::{Expr, Infix, Link, Prefix};

impl<'a> Elaborator<'a> {
    pub(super) fn number(&mut self, number: i128, span: Span) -> Checked<Term> {
        if number >> MAX_WORD_WIDTH != 0 {
            return self.too_wide(span);
        }
        Ok(Term::of(self.exprs.integer(number), Sort::Integer))
    }

    pub(super) fn prefix(&mut self, prefix: Prefix, operand: &'a Expr<'a>) -> Checked<Term> {
        let operand = self.operand(operand)?;
        self.apply_prefix(prefix, &operand)
    }

    pub(super) fn apply_prefix(&mut self, prefix: Prefix, operand: &Operand) -> Checked<Term> {
        match (prefix, self.scalar(operand)?) {
            (Prefix::Not, Scalar { expr, sort: sort @ Sort::Word(word) }) => {
                Ok(Term::of(self.invert(expr, word), sort))
            }
            (Prefix::Not, _)
                if self.dialect == Dialect::Smv && !self.passes_for(&operand.term, Sort::Logical) =>
            {
                self.mistyped(
                    operand,
                    "a condition",
                    "`!` binds tighter than `=`, so write `!(x = v)` or `x != v`",
                )
            }
            (Prefix::Not, _) => {
                let condition = self.truth(operand)?;
                Ok(Term::logical(self.exprs.not(condition)))
            }
            (Prefix::Minus | Prefix::Plus, _) => {
                let Scalar { expr, sort } = self.numeric(operand)?;
                let zero = self.number_of_sort(0, sort);
                let op = if prefix == Prefix::Minus { Arithmetic::Subtract } else { Arithmetic::Add };
                Ok(Term::of(self.arithmetic(op, zero, expr, operand.span)?, sort))
            }
        }
    }

    pub(super) fn chain(&mut self, first: &'a Expr<'a>, links: &'a [Link<'a>]) -> Checked<Term> {
        if let [link] = links
            && matches!(link.operator, Infix::Equal | Infix::NotEqual)
        {
            return self.equation(first, link);
        }
        let operands = self.operands(std::iter::once(first).chain(links.iter().map(|link| &link.operand)))?;
        self.apply_chain(operands, links)
    }

    #[inline(never)]
    fn apply_chain(&mut self, operands: Vec<Operand>, links: &[Link]) -> Checked<Term> {
        let operator = links[0].operator;
        let is_word = matches!(operands[0].term.sort(), Some(Sort::Word(_)));
        let whole = operands[0].span.to(operands[links.len()].span);
        match operator {
            Infix::Union => return self.union(&operands, whole),
            Infix::And | Infix::Or if !is_word && links.iter().all(|link| link.operator == operator) => {
                let conditions = all(operands.iter().map(|operand| self.truth(operand)))?;
                self.note_conditions(&operands, &conditions);
                let junction = if operator == Infix::And {
                    self.exprs.and(conditions)
                } else {
                    self.exprs.or(conditions)
                };
                return Ok(Term::logical(junction));
            }
            _ if links.len() > 1 && links[1..].iter().any(|link| is_ordering(link.operator)) => {
                return self.refuse(whole, "comparisons cannot be chained", "write `a < b & b < c`");
            }
            _ => {}
        }
        let mut operands = operands.into_iter();
        let groups_right = operator == Infix::Implies;
        let mut take =
            || if groups_right { operands.next_back() } else { operands.next() }.expect("one for each link");
        let mut result = take();
        for link in links {
            let (left, right) = if groups_right { (take(), result) } else { (result, take()) };
            result =
                Operand { term: self.binary(link.operator, &left, &right)?, span: left.span.to(right.span) };
        }
        Ok(result.term)
    }

    pub(super) fn binary(&mut self, operator: Infix, left: &Operand, right: &Operand) -> Checked<Term> {
        let op = match operator {
            Infix::Implies | Infix::Iff | Infix::Or | Infix::Xor | Infix::Xnor | Infix::And => {
                return self.connective(operator, left, right);
            }
            Infix::Equal
            | Infix::NotEqual
            | Infix::Less
            | Infix::AtMost
            | Infix::Greater
            | Infix::AtLeast => {
                return self.comparison(operator, left, right).map(Term::logical);
            }
            Infix::In => return self.inclusion(left, right).map(Term::logical),
            Infix::Union => return self.union(&[left.clone(), right.clone()], left.span.to(right.span)),
            Infix::Range => return self.range(left, right),
            Infix::ShiftLeft => return self.shift(Arithmetic::ShiftLeft, left, right),
            Infix::ShiftRight => return self.shift(Arithmetic::ShiftRight, left, right),
            Infix::Concatenate => return self.concatenate(left, right),
            Infix::Add => Arithmetic::Add,
            Infix::Subtract => Arithmetic::Subtract,
            Infix::Multiply => Arithmetic::Multiply,
            Infix::Divide => Arithmetic::Divide,
            Infix::Remainder => Arithmetic::Remainder,
        };
        let span = left.span.to(right.span);
        let (a, b, sort) = self.numeric_pair(left, right)?;
        let mut value = self.arithmetic(op, a, b, span)?;
        if matches!(op, Arithmetic::Divide | Arithmetic::Remainder) {
            let zero = self.number_of_sort(0, sort);
            let is_zero = self.exprs.equal(b, zero);
            let is_safe = self.exprs.not(is_zero);
            value = self.exprs.guarded(is_safe, value, HazardKind::DivisionByZero, span);
        }
        Ok(Term::of(value, sort))
    }

    fn connective(&mut self, operator: Infix, left: &Operand, right: &Operand) -> Checked<Term> {
        if let Some(Sort::Word(word)) = left.term.sort() {
            let (a, b, sort) = self.numeric_pair(left, right)?;
            return Ok(Term::of(self.bitwise(operator, a, b, word), sort));
        }
        let (a, b) = (self.truth(left), self.truth(right));
        let (a, b) = (a?, b?);
        Ok(Term::logical(match operator {
            Infix::And => self.exprs.and([a, b]),
            Infix::Or => self.exprs.or([a, b]),
            Infix::Implies => self.exprs.implies(a, b),
            Infix::Xor => self.exprs.xor(a, b),
            _ => self.exprs.iff(a, b),
        }))
    }

    /// An integer or a word.
    pub(super) fn numeric(&mut self, operand: &Operand) -> Checked<Scalar> {
        match operand.term {
            Term::Scalar(word @ Scalar { sort: Sort::Word(_), .. }) => Ok(word),
            _ => Ok(Scalar { expr: self.integer(operand)?, sort: Sort::Integer }),
        }
    }

    pub(super) fn numeric_pair(
        &mut self,
        left: &Operand,
        right: &Operand,
    ) -> Checked<(ExprId, ExprId, Sort)> {
        let (a, b) = (self.numeric(left), self.numeric(right));
        let (a, b) = (a?, b?);
        if a.sort == b.sort { Ok((a.expr, b.expr, a.sort)) } else { self.mismatch(left, right) }
    }

    pub(super) fn number_of_sort(&mut self, number: i128, sort: Sort) -> ExprId {
        if let Sort::Word(word) = sort { self.exprs.word(word, number) } else { self.exprs.integer(number) }
    }

    pub fn arithmetic(&mut self, op: Arithmetic, a: ExprId, b: ExprId, span: Span) -> Checked<ExprId> {
        self.exprs.arithmetic(op, a, b).or_else(|_| self.too_wide(span))
    }

    fn too_wide<T>(&mut self, span: Span) -> Checked<T> {
        let message = format!("this number could need more than {MAX_WORD_WIDTH} bits");
        self.refuse(span, message, "use smaller ranges, or reduce parts of it with `mod`")
    }
}

fn is_ordering(operator: Infix) -> bool {
    matches!(operator, Infix::Less | Infix::AtMost | Infix::Greater | Infix::AtLeast)
}
