//! The items that SMV and GCLang share.

use super::{Read, Reader};
use crate::Dialect;
use crate::grammar::{self, Pair, Rule};
use crate::tree::{
    Binding, Claim, Declaration, Dimension, Element, Expr, ExprKind, Name, Property, Selector, Target, Type,
};
use tertium_source::{Diagnostic, Span};

impl<'a> Reader<'a, '_> {
    pub(super) fn declaration(&mut self, pair: &Pair) -> Read<Declaration<'a>> {
        let target = self.target(pair)?;
        self.check_not_reserved(target.name);
        Ok(Declaration { target, ty: self.ty(&grammar::child(pair, Rule::type_))? })
    }

    pub(super) fn definition(&mut self, pair: &Pair) -> Read<Binding<'a>> {
        let binding = self.binding(pair)?;
        self.check_not_reserved(binding.target.name);
        Ok(binding)
    }

    pub(super) fn binding(&mut self, pair: &Pair) -> Read<Binding<'a>> {
        let target = self.target(pair)?;
        let value =
            self.expr(pair.clone().into_inner().next_back().expect("the grammar requires a value"))?;
        Ok(Binding { target, span: self.span(pair).to(value.outer_span), value })
    }

    pub(super) fn ty(&mut self, pair: &Pair) -> Read<Type<'a>> {
        let mut dimensions = Vec::new();
        for dimension in grammar::children(pair, Rule::dimension) {
            dimensions.push(match grammar::optional_child(&dimension, Rule::word_type) {
                Some(word) => Dimension::Word(self.expr(grammar::child(&word, Rule::expr))?),
                None => Dimension::Range(self.expr(grammar::child(&dimension, Rule::expr))?),
            });
        }
        let element = match grammar::optional_child(pair, Rule::word_type) {
            Some(word) => Element::Word {
                signed: grammar::keyword(&word) == "signed",
                width: self.expr(grammar::child(&word, Rule::expr))?,
            },
            None => {
                let expr = self.expr(grammar::child(pair, Rule::expr))?;
                self.element(expr, grammar::optional_child(pair, Rule::process_word).is_some())?
            }
        };
        Ok(Type { dimensions, element, span: self.span(pair) })
    }

    fn element(&mut self, expr: Expr<'a>, is_process: bool) -> Read<Element<'a>> {
        let span = expr.span;
        match expr.kind {
            ExprKind::Name(text) => {
                Ok(Element::Named { name: Name { text, span }, arguments: vec![], is_process })
            }
            ExprKind::Call(name, arguments) => Ok(Element::Named { name, arguments, is_process }),
            _ if is_process => self.fail(
                Diagnostic::error(span, "expected a module after `process`")
                    .hint("write `p : process worker(x);`"),
            ),
            ExprKind::Set(members) => {
                members.iter().filter_map(Expr::as_name).for_each(|name| self.check_not_reserved(name));
                Ok(Element::Enumeration(members))
            }
            _ if expr.as_range().is_some() => Ok(Element::Range(expr)),
            _ => self.fail(
                Diagnostic::error(span, "expected a type")
                    .hint("types look like `boolean`, `0..7`, `{idle, busy}` and `array 0..3 of boolean`"),
            ),
        }
    }

    /// A `SPEC`, `LTLSPEC` or `INVARSPEC`.
    pub(super) fn property(&mut self, pair: &Pair) -> Read<Property<'a>> {
        let expr = self.expr(grammar::child(pair, Rule::expr))?;
        let span = expr.outer_span;
        let claim = match grammar::keyword(pair) {
            "LTLSPEC" => Claim::Ltl(expr),
            "INVARSPEC" => Claim::Invariant(expr),
            _ => Claim::Ctl(expr),
        };
        self.property_of(claim, span, pair)
    }

    pub(super) fn property_of(&mut self, claim: Claim<'a>, span: Span, pair: &Pair) -> Read<Property<'a>> {
        let name = grammar::optional_child(pair, Rule::property_name);
        let name = name.map(|name| self.name(&grammar::child(&name, Rule::target)));
        let context = grammar::optional_child(pair, Rule::context).map(|context| self.target(&context));
        let expectation = self.expectations.claim(self.range(pair));
        Ok(Property {
            claim,
            name,
            context: context.transpose()?,
            text: self.one_line(span),
            span,
            expectation,
        })
    }

    pub(super) fn check_not_reserved(&mut self, name: Name) {
        if !self.dialect.reserves(name.text) {
            return;
        }
        let language = if self.dialect == Dialect::Smv { "SMV" } else { "GCLang" };
        let hint = match name.text {
            "TRUE" | "FALSE" | "true" | "false" => "the type that has this value is `boolean`".into(),
            word => format!("choose another name, such as `{word}_`"),
        };
        let message = format!("`{}` is a reserved word in {language}, so it cannot be a name", name.text);
        self.diagnostics.push(Diagnostic::error(name.span, message).hint(hint));
    }
}

impl<'a> Target<'a> {
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        let members = self.selectors.iter().filter_map(|selector| match selector {
            Selector::Member(member) => Some(member.text),
            Selector::Index(_) | Selector::Bits(_) => None,
        });
        members.chain([self.name.text])
    }
}

impl<'a> Declaration<'a> {
    /// The names of the variable and of its values.
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        let members = if let Element::Enumeration(members) = &self.ty.element { &members[..] } else { &[] };
        self.target.names().chain(members.iter().filter_map(|member| Some(member.as_name()?.text)))
    }
}
