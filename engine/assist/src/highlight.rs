//! Styles from tokens alone, so that they are quick and do not change when a line is broken.

use crate::tokens::{Kind, Tokens};
use crate::{Desk, Style, glossary, is_macro_file};
use rustc_hash::FxHashSet;
use std::ops::Range;
use tertium_algebra::Algebra;
use tertium_syntax::Dialect;
use tiny_sort::stable::sort_by_key;

pub fn highlights(desk: Desk) -> Vec<(Range<usize>, Style)> {
    let dialect = desk.dialect();
    let tokens = Tokens::of(desk.text(), dialect);
    let mut values: FxHashSet<&str> = labels(&tokens).collect();
    for (_, file) in desk.model_files().iter().enumerate().filter(|&(index, _)| index != desk.shown) {
        values.extend(labels(&Tokens::of(&file.text, dialect)));
    }
    let named =
        (1..tokens.code.len()).find(|&at| tokens.before(at, 1) == "ALGEBRA").map(|at| tokens.text(at));
    let truth_values = truth_values(desk, named);
    values.extend(truth_values.iter().map(String::as_str));

    let mut is_formula = is_macro_file(&desk.files[desk.shown]);
    let mut styled: Vec<_> = tokens.comments.iter().map(|range| (range.clone(), Style::Comment)).collect();
    for (index, token) in tokens.code.iter().enumerate() {
        let (text, next) = (token.text, tokens.text(index + 1));
        let style = match token.kind {
            Kind::Number => Style::Number,
            _ if is_formula && is_placeholder(&tokens, index) => Style::Placeholder,
            Kind::Symbol => continue,
            Kind::Word if tokens.before(index, 1) == "." => continue,
            Kind::Word if tokens.is_section(index) => {
                is_formula = holds_formulas(text);
                Style::Keyword
            }
            Kind::Word if is_formula && is_temporal(&tokens, index) => Style::Temporal,
            Kind::Word if values.contains(text) => Style::Value,
            Kind::Word if dialect.keywords().contains(&text) || text == "NAME" => Style::Keyword,
            Kind::Word if next == "(" && tertium_lower::functions(dialect).any(|(name, _)| name == text) => {
                Style::Function
            }
            Kind::Word if dialect.type_words().contains(&text) => Style::Type,
            Kind::Word => continue,
        };
        styled.push((token.range(), style));
    }
    sort_by_key(&mut styled, |(range, _)| range.start);
    styled
}

pub fn holds_formulas(section: &str) -> bool {
    section.ends_with("SPEC") || section == "COMPUTE"
}

/// The names of top and bottom, and those of the algebra that the model names or else the chosen one.
pub fn truth_values(desk: Desk, named: Option<&str>) -> Vec<String> {
    if desk.dialect() == Dialect::Smv {
        return vec!["TRUE".into(), "FALSE".into()];
    }
    let mut values = vec!["true".into(), "false".into()];
    let algebra = named.or(desk.algebra).and_then(Algebra::built_in);
    match (algebra, desk.algebra_file()) {
        (Some(algebra), _) => {
            values.extend(algebra.elements().map(|element| algebra.name_of(element).into()))
        }
        (None, Some(file)) => values.extend(crate::xml::node_ids(&file.text).into_iter().map(String::from)),
        (None, None) => {}
    }
    values
}

/// The names that stand between braces in a section of declarations.
fn labels<'a>(tokens: &Tokens<'a>) -> impl Iterator<Item = &'a str> {
    let (mut declares, mut is_listing) = (false, false);
    tokens.code.iter().enumerate().filter_map(move |(index, token)| {
        match token.text {
            section if tokens.is_section(index) => (declares, is_listing) = (section.ends_with("VAR"), false),
            "{" => is_listing = declares && matches!(tokens.before(index, 1), ":" | "of"),
            "}" | ";" => is_listing = false,
            _ => {}
        }
        (is_listing && token.kind == Kind::Word).then_some(token.text)
    })
}

/// The `?` or the name of a placeholder, where no operand ends before it.
fn is_placeholder(tokens: &Tokens, index: usize) -> bool {
    let starts = |at: usize| {
        tokens.text(at) == "?"
            && tokens.text(at + 2) != ":"
            && tokens.code.get(at + 1).is_some_and(|name| name.kind == Kind::Word)
            && (tokens.text(at + 2) == "{"
                || !ends_operand(tokens, at)
                || glossary::temporal(tokens.before(at, 1)).is_some())
    };
    starts(index) || index > 0 && starts(index - 1)
}

/// Whether the token before this one can be the last of an operand.
fn ends_operand(tokens: &Tokens, index: usize) -> bool {
    let Some(last) = index.checked_sub(1) else { return false };
    let token = tokens.code[last];
    token.kind != Kind::Symbol && !tokens.is_section(last) || matches!(token.text, ")" | "]" | "}")
}

/// Models use these words as names and values too, so one is an operator only if an operand follows it.
pub fn is_temporal(tokens: &Tokens, index: usize) -> bool {
    let (text, next) = (tokens.text(index), tokens.text(index + 1));
    let starts_operand = tokens.code.get(index + 1).is_some_and(|token| token.kind != Kind::Symbol)
        && !tokens.is_section(index + 1)
        || matches!(next, "(" | "[" | "!" | "~" | "¬")
        || next == "?" && is_placeholder(tokens, index + 1);
    match text {
        _ if glossary::temporal(text).is_none() => false,
        "A" | "E" => next == "[",
        _ if text.len() > 1 => true,
        _ if matches!(tokens.before(index, 1), "=" | "!=") || !starts_operand => false,
        "U" | "V" | "W" | "R" | "S" | "T" => ends_operand(tokens, index),
        _ => !matches!(next, "U" | "V" | "W" | "R" | "S"),
    }
}
