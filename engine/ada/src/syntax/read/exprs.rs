use super::{Pair, Parts, Reader, Rule};
use crate::syntax::tokens;
use crate::syntax::tree::{Association, Expr, ExprKind, Infix, Precedence, Prefix, Suffix};

impl<'a> Reader<'a> {
    pub(super) fn expr(&mut self, pair: Pair) -> Expr<'a> {
        let mut parts = Parts::of(pair);
        let expr = self.chain(&mut parts, Precedence::Logical);
        if let Some(rest) = parts.0.front() {
            self.refuse(self.first(rest).span, "this operator needs brackets before it", "add them");
        }
        expr
    }

    pub(super) fn exprs(&mut self, pair: Pair) -> Vec<Expr<'a>> {
        pair.into_inner().map(|part| self.expr(part)).collect()
    }

    fn chain(&mut self, parts: &mut Parts, level: Precedence) -> Expr<'a> {
        // A sign covers a whole product, so `-A mod B` is `-(A mod B)`.
        let sign = if level == Precedence::Adding { parts.take(Rule::sign) } else { None };
        let first = self.link(parts, level);
        let (first, mut links) = (self.prefixed(sign, first), Vec::new());
        if level == Precedence::Relational
            && let Some(within) = parts.take(Rule::within)
        {
            let (span, is_negated) = (first.span.to(self.span(&within)), self.first(&within).is("not"));
            let choices = within.into_inner().map(|member| self.range(Parts::of(member))).collect();
            return Expr { kind: ExprKind::Within { value: first.into(), choices, is_negated }, span };
        }
        while let Some(infix) = parts.0.front().and_then(|pair| Infix::spelt(pair.as_str().trim_end()))
            && infix.precedence() == level
        {
            let span = self.span(&parts.next());
            let is_mixed = links.first().is_some_and(|&(first, _)| match level {
                Precedence::Logical => first != infix,
                Precedence::Adding | Precedence::Multiplying => false,
                Precedence::Relational | Precedence::Highest => true,
            });
            if is_mixed {
                self.refuse(span, "Ada needs brackets between these operators", "add them");
            }
            links.push((infix, self.link(parts, level)));
        }
        match links.last() {
            Some((_, last)) => {
                Expr { span: first.span.to(last.span), kind: ExprKind::Chain(first.into(), links) }
            }
            None => first,
        }
    }

    /// One operand of the operators of a precedence.
    fn link(&mut self, parts: &mut Parts, level: Precedence) -> Expr<'a> {
        match level {
            Precedence::Logical => self.chain(parts, Precedence::Relational),
            Precedence::Relational => self.chain(parts, Precedence::Adding),
            Precedence::Adding => self.chain(parts, Precedence::Multiplying),
            Precedence::Multiplying => self.chain(parts, Precedence::Highest),
            Precedence::Highest => {
                let (sign, prefix) = (parts.take(Rule::sign), parts.take(Rule::prefix));
                let primary = self.primary(parts.next());
                let operand = self.prefixed(prefix, primary);
                self.prefixed(sign, operand)
            }
        }
    }

    fn prefixed(&self, operator: Option<Pair>, operand: Expr<'a>) -> Expr<'a> {
        let Some(operator) = operator else { return operand };
        let prefix = match operator.as_str() {
            "+ " => Prefix::Plus,
            "- " => Prefix::Minus,
            "not " => Prefix::Not,
            _ => Prefix::Abs,
        };
        Expr { span: self.span(&operator).to(operand.span), kind: ExprKind::Prefix(prefix, operand.into()) }
    }

    pub(super) fn primary(&mut self, pair: Pair) -> Expr<'a> {
        let (span, text) = (self.span(&pair), self.first(&pair).text);
        let kind = match pair.as_rule() {
            Rule::number => ExprKind::Number(tokens::integer(text).unwrap_or_else(|| {
                self.refuse(
                    span,
                    "this is no number of at most 64 bits",
                    "write it like `12`, `1_000` or `16#FF#`",
                );
                0
            })),
            Rule::character => ExprKind::Character(text),
            Rule::literal => ExprKind::Literal,
            Rule::path => {
                let mut parts = Parts::of(pair);
                let name = self.name(parts.next());
                ExprKind::Path(name, parts.0.into_iter().map(|suffix| self.suffix(suffix)).collect())
            }
            _ => {
                let mut all = self.associations(pair);
                match &all[..] {
                    [only] if only.choices.is_empty() => all.remove(0).value.kind,
                    _ => ExprKind::Aggregate(all),
                }
            }
        };
        Expr { kind, span }
    }

    fn suffix(&mut self, pair: Pair) -> Suffix<'a> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        if rule == Rule::brackets {
            return Suffix::Apply(self.associations(pair), span);
        }
        match Parts::of(pair).next() {
            value if value.as_rule() == Rule::brackets => Suffix::Qualify(self.primary(value)),
            name if rule == Rule::field => Suffix::Member(self.name(name)),
            name => Suffix::Attribute(self.name(name)),
        }
    }

    pub(super) fn associations(&mut self, brackets: Pair) -> Vec<Association<'a>> {
        brackets.into_inner().map(|pair| self.association(pair)).collect()
    }

    fn association(&mut self, pair: Pair) -> Association<'a> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::if_value => ExprKind::If(self.exprs(pair)),
            Rule::case_value => {
                let (mut parts, mut arms) = (Parts::of(pair), Vec::new());
                let value = self.expr(parts.next());
                while let Some(choices) = parts.take(Rule::choices) {
                    arms.push(Association { choices: self.choices(choices), value: self.expr(parts.next()) });
                }
                ExprKind::Case(value.into(), arms)
            }
            _ => {
                let mut parts = Parts::of(pair);
                let mut choices = self.choices(parts.next());
                let value = parts.take(Rule::expr).map(|value| self.expr(value));
                if value.is_none() && choices.len() > 1 {
                    self.refuse(span, "these choices have no value", "add `=>` and one");
                }
                return Association { value: value.unwrap_or_else(|| choices.remove(0)), choices };
            }
        };
        Association { choices: Vec::new(), value: Expr { kind, span } }
    }

    pub(super) fn choices(&mut self, pair: Pair) -> Vec<Expr<'a>> {
        pair.into_inner().map(|choice| self.choice(choice)).collect()
    }

    pub(super) fn choice(&mut self, pair: Pair) -> Expr<'a> {
        let (span, mut parts) = (self.span(&pair), Parts::of(pair));
        if parts.has(Rule::others) {
            return Expr { kind: ExprKind::Others, span };
        }
        let Some(constraint) = parts.0.pop_back_if(|part| part.as_rule() == Rule::constraint) else {
            return self.range(parts);
        };
        let (ty, ends) = (self.expr(parts.next()), Parts::of(constraint));
        let range = (!ends.0.is_empty()).then(|| self.range(ends).into());
        Expr { kind: ExprKind::Constrained(ty.into(), range), span }
    }

    /// Of two ends, or else the one expression.
    fn range(&mut self, mut ends: Parts) -> Expr<'a> {
        let low = self.expr(ends.next());
        let Some(high) = ends.0.pop_front().map(|high| self.expr(high)) else { return low };
        Expr { span: low.span.to(high.span), kind: ExprKind::Range([low, high].into()) }
    }
}
