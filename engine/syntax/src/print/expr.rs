//! Expressions and types, one level at a time.

use super::Printer;
use super::brackets::{Level, Place};
use crate::Dialect;
use crate::tree::{
    Binder, Dimension, Element, Expr, ExprKind, Infix, Link, Prefix, Quantifier, Selector, Temporal, Type,
};

impl<'t> Printer<'t> {
    pub(super) fn open(&mut self, expr: &'t Expr<'t>, place: Place) {
        // The reader takes very deep nesting only in brackets, so within a part those that were written stay.
        let is_kept = self.part.is_some_and(|part| part.encloses(expr.span)) && expr.outer_span != expr.span;
        if is_kept || place.needs_brackets(expr, self.dialect) {
            self.text("(").bare(expr, Place::default()).text(")");
        } else {
            self.bare(expr, place);
        }
    }

    fn bare(&mut self, expr: &'t Expr<'t>, place: Place) -> &mut Self {
        match &expr.kind {
            ExprKind::Name(name) => self.word(name),
            ExprKind::Number(number) => self.text(number.to_string()),
            ExprKind::Word { signed, is_decimal, width, digits } => {
                self.text(if *signed { "0s" } else { "0u" });
                self.text(if *is_decimal {
                    format!("d{width}_{digits}")
                } else {
                    format!("b{width}_{digits:b}")
                })
            }
            ExprKind::Select(base, selectors) => {
                // Outside SMV, a dot straight after a name is part of it.
                let would_merge = self.dialect == Dialect::Xchek
                    && matches!((&base.kind, &selectors[0]), (ExprKind::Name(_), Selector::Member(_)));
                match would_merge {
                    true => self.text("(").expr(base).text(")"),
                    false => self.placed(base, place.before_opener(Level::Selector)),
                };
                self.selectors(selectors)
            }
            ExprKind::Prefix(operator, operand) => {
                let starts_comment =
                    matches!((operator, &operand.kind), (Prefix::Minus, ExprKind::Prefix(Prefix::Minus, _)));
                self.text(operator.spelling()).text(if starts_comment { " " } else { "" });
                self.placed(operand, place.after(Level::of_prefix(*operator, self.dialect), ""))
            }
            ExprKind::Chain(first, links) => self.chain(first, links, place),
            ExprKind::Case(arms, Some(default)) => {
                let mut place = place;
                for [condition, value] in arms {
                    self.placed(condition, place.before_opener(Level::Branch))
                        .text(" ? ")
                        .expr(value)
                        .text(" : ");
                    place = place.after(Level::Branch, "");
                }
                self.placed(default, place)
            }
            ExprKind::Case(arms, None) => {
                self.text("case ");
                for [condition, value] in arms {
                    // `? case {a}` would be a placeholder.
                    self.placed(condition, Place::default().after(Level::Whole, "{"));
                    self.text(" : ").expr(value).text("; ");
                }
                self.text("esac")
            }
            ExprKind::Set(members) => self.list("{", members, "}"),
            ExprKind::Array(elements) => self.list("[", elements, "]"),
            ExprKind::Call(name, arguments) => self.name(name).list("(", arguments, ")"),
            ExprKind::ConstArray(ty, value) => {
                self.text("CONSTARRAY(").ty(ty).text(", ").expr(value).text(")")
            }
            ExprKind::Quantified(quantifier, binders, body) => {
                self.text(if *quantifier == Quantifier::All { "all(" } else { "some(" });
                self.separated(binders, ", ", Self::binder).text(" : ").expr(body).text(")")
            }
            ExprKind::Temporal(temporal) => self.temporal(temporal, place),
            ExprKind::Placeholder(name, columns) if columns.is_empty() => self.text("?").name(name),
            ExprKind::Placeholder(name, columns) => self.text("?").name(name).list("{", columns, "}"),
            ExprKind::Part(part) => {
                self.part = self.part.filter(|outer| outer.encloses(expr.span)).or(Some(expr.span));
                self.bare(&part.body, Place::default())
            }
        }
    }

    fn chain(&mut self, first: &'t Expr<'t>, links: &'t [Link<'t>], place: Place) -> &mut Self {
        let level = Level::of_infix(links[0].operator);
        let before = |link: &Link| match level == Level::Sum || is_word(link.operator.spelling()) {
            true => place.before_opener(level),
            false => place.before(level),
        };
        self.placed(first, before(&links[0]));
        for (index, Link { operator, operand }) in links.iter().enumerate() {
            let (spelling, space) = (operator.spelling(), if *operator == Infix::Range { "" } else { " " });
            // There a word such as `mod` may also start the next guard.
            let barred = if place.in_gclang && is_word(spelling) { "+[" } else { "" };
            let place = links.get(index + 1).map_or(place, before);
            self.text(space).text(spelling).text(space).placed(operand, place.after(level, barred));
        }
        self
    }

    fn temporal(&mut self, temporal: &'t Temporal<'t>, place: Place) -> &mut Self {
        let Temporal { quantifier, bounds, operator, operands, .. } = temporal;
        let could_be_name = operands.len() == 1 && is_word(operator.text);
        let operator = match (bounds, quantifier) {
            (None, _) => format!("{} ", operator.text),
            (Some((low, high)), Some(_)) => format!("{} {low}..{high} ", operator.text),
            (Some((low, high)), None) => format!("{} [{low},{high}] ", operator.text),
        };
        // An array would be taken for bounds, `? X {a}` for a placeholder, and outside SMV `X - 1` subtracts.
        let barred = match (bounds, quantifier, self.dialect) {
            (Some(_), ..) => "",
            (None, None, Dialect::Xchek) if could_be_name => "[{-",
            _ if could_be_name => "[{",
            _ => "[",
        };
        match (&operands[..], quantifier) {
            ([left, right], Some(quantifier)) => {
                self.text(if *quantifier == Quantifier::All { "A[" } else { "E[" });
                let inside = Place { before_until: true, ..Place::default() };
                self.placed(left, inside.before_opener(Level::Whole)).text(" ").text(operator);
                self.placed(right, Place::default().after(Level::Whole, barred)).text("]")
            }
            ([left, right], None) => {
                self.placed(left, place.before_opener(Level::Until)).text(" ").text(operator);
                self.placed(right, place.after(Level::Until, barred))
            }
            _ => self.text(operator).placed(&operands[0], place.after(Level::Modal, barred)),
        }
    }

    fn list(&mut self, open: &'static str, exprs: &'t [Expr<'t>], close: &'static str) -> &mut Self {
        self.text(open).separated(exprs, ", ", Self::expr).text(close)
    }

    pub(super) fn binder(&mut self, binder: &'t Binder<'t>) -> &mut Self {
        self.name(&binder.name).text(" in ").expr(&binder.values)
    }

    pub(super) fn selectors(&mut self, selectors: &'t [Selector<'t>]) -> &mut Self {
        self.separated(selectors, "", |printer, selector| match selector {
            Selector::Member(name) if name.text.bytes().all(|it| it.is_ascii_digit()) => {
                printer.text(".").text(name.text)
            }
            Selector::Member(name) => printer.text(".").name(name),
            Selector::Index(index) => printer.text("[").expr(index).text("]"),
            Selector::Bits(ends) => printer.text("[").expr(&ends[0]).text(":").expr(&ends[1]).text("]"),
        })
    }

    pub(super) fn ty(&mut self, ty: &'t Type<'t>) -> &mut Self {
        for dimension in &ty.dimensions {
            match dimension {
                Dimension::Range(range) => self
                    .text("array ")
                    .placed(range, Place::default().before_opener(Level::Whole))
                    .text(" of "),
                Dimension::Word(width) => self.text("array word[").expr(width).text("] of "),
            };
        }
        match &ty.element {
            Element::Range(range) => self.expr(range),
            Element::Enumeration(members) => self.list("{", members, "}"),
            Element::Word { signed, width } => {
                self.text(if *signed { "signed word[" } else { "unsigned word[" }).expr(width).text("]")
            }
            Element::Named { name, arguments, is_process } => self
                .text(if *is_process { "process " } else { "" })
                .name(name)
                .arguments(arguments, Self::expr),
        }
    }
}

fn is_word(spelling: &str) -> bool {
    spelling.starts_with(char::is_alphabetic)
}
