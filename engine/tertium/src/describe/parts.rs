//! The text of each part of a property.

use super::Describer;
use tertium_model::{Connective, Formula, Temporal};
use tertium_source::Span;

pub(super) struct Part<'a> {
    pub formula: &'a Formula,
    pub depth: usize,
    /// Whether the user wrote it. Lowering adds some, as when it turns `a xor b` into `!(a <-> b)`.
    is_written: bool,
    /// Those of the quantifiers around it, such as "i = 2".
    pub indices: String,
    pub operands: Vec<usize>,
}

/// In the order of [`Formula::parts`].
pub(super) fn parts(formula: &Formula) -> Vec<Part<'_>> {
    let (mut parts, mut pending) = (Vec::<Part>::new(), vec![(formula, None::<usize>)]);
    while let Some((formula, parent)) = pending.pop() {
        let number = parts.len();
        parent.inspect(|&parent| parts[parent].operands.push(number));
        let parent = parent.map(|parent| &parts[parent]);
        let inherited = parent.map(|parent| parent.indices.as_str()).filter(|indices| !indices.is_empty());
        parts.push(Part {
            formula,
            depth: parent.map_or(0, |parent| parent.depth + 1),
            is_written: parent.is_none_or(|parent| parent.formula.span != formula.span)
                || formula.operands.is_empty(),
            indices: inherited.into_iter().chain(formula.indices.as_deref()).collect::<Vec<_>>().join(", "),
            operands: Vec::new(),
        });
        pending.extend(formula.operands.iter().rev().map(|operand| (operand, Some(number))));
    }
    parts
}

impl Describer {
    /// Where a span starts in a property's text, and what it says, unless it lies in a macro.
    pub(super) fn excerpt(&self, property: usize, span: Span) -> Option<(usize, &str)> {
        let property = &self.properties[property];
        let range = property.span.encloses(span).then(|| property.text.range_of(span))?;
        Some((range.start, property.text.as_str().get(range)?))
    }

    pub(super) fn text_of(&self, property: usize, parts: &[Part], number: usize) -> String {
        let Part { formula, is_written, operands, .. } = &parts[number];
        if *is_written {
            return self
                .excerpt(property, formula.span)
                .map_or_else(|| self.one_line(formula.span), |(_, text)| text.into());
        }
        let operand = |&operand: &usize| match parts[operand].operands.is_empty() {
            true => self.text_of(property, parts, operand),
            false => format!("({})", self.text_of(property, parts, operand)),
        };
        let operator = match formula.connective {
            Connective::Ltl(temporal, bounds) => {
                let letter = match temporal {
                    Temporal::Finally => "F",
                    Temporal::Globally => "G",
                    Temporal::Once => "O",
                    Temporal::Historically => "H",
                    Temporal::Since => "S",
                    _ => "U",
                };
                bounds.map_or(letter.into(), |bounds| format!("{letter}[{},{}]", bounds.low, bounds.high))
            }
            Connective::Implies => "->".into(),
            Connective::Iff => "<->".into(),
            Connective::Equal => "=".into(),
            Connective::And => "&".into(),
            _ => return self.one_line(formula.span),
        };
        match &operands[..] {
            [only] => format!("{operator} {}", operand(only)),
            all => all.iter().map(operand).collect::<Vec<_>>().join(&format!(" {operator} ")),
        }
    }
}
