//! Operands: names, brackets, calls, and the selectors after them.

use super::precedence::Tokens;
use super::{Read, Reader};
use crate::grammar::{self, Pair, Rule};
use crate::tree::{Binder, Expr, ExprKind, Name, Quantifier, Selector, Target};
use crate::{Dialect, limits};
use tertium_source::{Diagnostic, Span};

impl<'a> Reader<'a, '_> {
    pub(super) fn operand(&mut self, tokens: &mut Tokens) -> Read<Expr<'a>> {
        let pair = tokens.pop().expect("the grammar requires an operand");
        let span = self.span(&pair);
        // Anything but a round bracket takes about twice the stack.
        let surcharge = usize::from(pair.as_rule() != Rule::group);
        self.depth += surcharge;
        let base = match pair.as_rule() {
            Rule::name => self.named(&pair, tokens)?,
            Rule::group => {
                let mut inner = self.expr(pair.into_inner().next().expect("the grammar requires it"))?;
                inner.outer_span = span;
                inner
            }
            _ => {
                let kind = self.compound(&pair)?;
                self.node(kind, span)?
            }
        };
        let (selectors, span) = self.selectors(base.outer_span, tokens)?;
        self.depth -= surcharge;
        match base.kind {
            _ if selectors.is_empty() => Ok(base),
            ExprKind::Number(_) if matches!(selectors[0], Selector::Member(_)) => self.fail(
                Diagnostic::error(span, "real numbers are not supported")
                    .hint("scale the value to an integer; a range is written with two dots, as in `0..5`"),
            ),
            _ => self.node(ExprKind::Select(Box::new(base), selectors), span),
        }
    }

    #[inline(never)]
    fn compound(&mut self, pair: &Pair) -> Read<ExprKind<'a>> {
        Ok(match pair.as_rule() {
            Rule::number => ExprKind::Number(self.number(pair)?),
            Rule::word_literal => self.word_literal(pair)?,
            Rule::part => self.part(pair)?,
            Rule::set => ExprKind::Set(self.list(pair)?),
            Rule::array => ExprKind::Array(self.list(pair)?),
            Rule::case => {
                let mut arms = Vec::new();
                for arm in grammar::children(pair, Rule::arm) {
                    let guard = self.expr(grammar::child(&arm, Rule::guard))?;
                    arms.push([guard, self.expr(grammar::child(&arm, Rule::expr))?]);
                }
                if arms.is_empty() {
                    let error = Diagnostic::error(self.span(pair), "this `case` is empty");
                    return self
                        .fail(error.hint("give it at least one line of the form `condition : value;`"));
                }
                ExprKind::Case(arms, None)
            }
            Rule::const_array => {
                let ty = self.ty(&grammar::child(pair, Rule::type_))?;
                ExprKind::ConstArray(Box::new(ty), Box::new(self.expr(grammar::child(pair, Rule::expr))?))
            }
            Rule::placeholder => {
                let columns = grammar::optional_child(pair, Rule::set).map(|set| self.list(&set));
                let name = self.name(&grammar::child(pair, Rule::name));
                ExprKind::Placeholder(name, columns.transpose()?.unwrap_or_default())
            }
            Rule::quantified => self.quantified(pair)?,
            rule => unreachable!("{rule:?} is no operand"),
        })
    }

    fn quantified(&mut self, pair: &Pair) -> Read<ExprKind<'a>> {
        self.quantifiers += 1;
        if self.quantifiers > limits::QUANTIFIERS {
            let message = format!("`all` and `some` are nested more than {} deep here", limits::QUANTIFIERS);
            let hint = "one of them can have several indices, as in `all(i in 0..3, j in 0..3 : condition)`";
            return self.fail(Diagnostic::error(self.span(pair), message).hint(hint));
        }
        let quantifier = if grammar::keyword(pair) == "all" { Quantifier::All } else { Quantifier::Exists };
        let (binders, body) = (self.binders(pair)?, self.expr(grammar::child(pair, Rule::expr))?);
        self.quantifiers -= 1;
        Ok(ExprKind::Quantified(quantifier, binders, Box::new(body)))
    }

    #[inline(never)]
    fn named(&mut self, pair: &Pair, tokens: &mut Tokens) -> Read<Expr<'a>> {
        let name = self.dotted_name(pair, tokens);
        if let Some(arguments) = tokens.pop_if(|next| next.as_rule() == Rule::arguments) {
            let kind = ExprKind::Call(name, self.list(&arguments)?);
            return self.node(kind, name.span.to(self.span(&arguments)));
        }
        if let Some(index) = tokens.last().filter(|next| next.as_rule() == Rule::index)
            && let Some(until) = self.ctl_until(name, index)
        {
            tokens.pop();
            return until;
        }
        Ok(Expr::new(ExprKind::Name(name.text), name.span))
    }

    /// Outside SMV a dot is just part of a name.
    fn dotted_name(&self, first: &Pair, tokens: &mut Tokens) -> Name<'a> {
        let mut name = self.name(first);
        while self.dialect == Dialect::Xchek
            && let Some(member) = tokens.pop_if(|next| next.as_rule() == Rule::member)
        {
            name.span = name.span.to(self.span(&member));
            name.text = self.text(name.span);
        }
        name
    }

    #[inline(never)]
    fn selectors(&mut self, mut span: Span, tokens: &mut Tokens) -> Read<(Vec<Selector<'a>>, Span)> {
        let mut selectors = Vec::new();
        while let Some(pair) = tokens.pop_if(|next| matches!(next.as_rule(), Rule::member | Rule::index)) {
            span = span.to(self.span(&pair));
            let mut parts = pair.clone().into_inner();
            let first = parts.next().expect("the grammar requires it");
            selectors.push(match pair.as_rule() {
                Rule::member => Selector::Member(self.name(&first)),
                _ if parts.is_empty() => Selector::Index(self.expr(first)?),
                _ => Selector::Bits(Box::new(self.two_exprs(&pair)?)),
            });
        }
        Ok((selectors, span))
    }

    /// The target among a pair's children.
    pub(super) fn target(&mut self, parent: &Pair) -> Read<Target<'a>> {
        let mut tokens: Tokens = grammar::child(parent, Rule::target).into_inner().rev().collect();
        let first = tokens.pop().expect("the grammar requires a name");
        let name = self.dotted_name(&first, &mut tokens);
        let (selectors, span) = self.selectors(name.span, &mut tokens)?;
        Ok(Target { name, selectors, span })
    }

    pub(super) fn binders(&mut self, parent: &Pair) -> Read<Vec<Binder<'a>>> {
        let binder = |pair: Pair| {
            let values = self.expr(grammar::child(&pair, Rule::expr))?;
            Ok(Binder { name: self.name(&grammar::child(&pair, Rule::name)), values })
        };
        grammar::children(parent, Rule::binder).map(binder).collect()
    }

    pub(super) fn list(&mut self, parent: &Pair) -> Read<Vec<Expr<'a>>> {
        let mut exprs = Vec::with_capacity(1);
        for pair in grammar::children(parent, Rule::expr) {
            exprs.push(self.expr(pair)?);
        }
        Ok(exprs)
    }

    pub(super) fn two_exprs(&mut self, parent: &Pair) -> Read<[Expr<'a>; 2]> {
        Ok(self.list(parent)?.try_into().expect("the grammar requires two"))
    }
}
