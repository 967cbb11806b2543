//! Finds where each declaration and definition of a module starts, so that an error spoils only one.

use super::grammar::{Rule, parse};
use super::operators::{self, POSTFIX};
use super::tokens::{self, Class, Token};
use super::tree::{Module, Name};
use super::{complaint, read};
use tertium_source::{Diagnostic, FileId, Span};

pub const DECLARATIONS: &str = "CONSTANT CONSTANTS VARIABLE VARIABLES";
const THEOREMS: &str = "THEOREM LEMMA PROPOSITION COROLLARY USE HIDE";
const ASSUMPTIONS: &str = "ASSUME ASSUMPTION AXIOM";

/// There is a module unless there is an error.
pub fn read_module(file: FileId, text: &str, errors: &mut Vec<Diagnostic>) -> Option<Module> {
    let (tokens, known) = (marked(tokens::of_module(file, text)), errors.len());
    let (name, body) = match &tokens[..] {
        [rule, word, name, body @ ..]
            if rule.class == Class::Rule && word.is("MODULE") && name.class == Class::Name =>
        {
            (Name { text: name.text.into(), span: name.span }, body)
        }
        _ => {
            let start = tokens.first().map_or(Span::new(file, 0, 0), |token| token.span);
            let error = Diagnostic::error(start, "this file has no TLA+ module");
            errors.push(error.hint("a module starts with `---- MODULE Name ----` and ends with `====`"));
            return None;
        }
    };
    let mut units = Vec::new();
    for unit in split(body) {
        if unit[0].is("MODULE") {
            let error = Diagnostic::error(unit[0].span, "a module inside a module is not supported");
            errors.push(error.hint("move it to a file of its own beside this one"));
            break;
        }
        if let Some(comment) = unit.last().filter(|it| it.class == Class::Stray && it.text.starts_with("(*"))
        {
            errors.push(complaint::stray(comment));
        } else if !unit[0].is(THEOREMS) && !restates_theorem(unit) {
            match parse(Rule::unit, unit).and_then(|node| read::unit(&node)) {
                Ok(unit) => units.push(unit),
                Err(error) => errors.push(*error),
            }
        }
    }
    (errors.len() == known).then_some(Module { name, units })
}

/// `ASSUME Name!:` has TLC test a theorem, which is skipped with the theorem.
fn restates_theorem(unit: &[Token]) -> bool {
    matches!(unit, [assume, _, bang, colon] if assume.is(ASSUMPTIONS) && bang.is("!") && colon.is(":"))
}

/// The tokens but for the comments, with the start of each definition marked.
pub fn marked(mut tokens: Vec<Token>) -> Vec<Token> {
    tokens.retain(|token| token.class != Class::Comment);
    let (mut open, mut last_opener) = (Vec::new(), 0);
    for at in 0..tokens.len() {
        if tokens[at].is("( [") {
            open.push(at);
        } else if tokens[at].is(") ] ]_") {
            last_opener = open.pop().unwrap_or(0);
        } else if tokens[at].is("==")
            && let Some(start) = definition_start(&tokens[..at], last_opener)
        {
            tokens[start].defines = true;
        }
    }
    tokens
}

/// `before` ends just before a `==`.
fn definition_start(before: &[Token], last_opener: usize) -> Option<usize> {
    let can_start = |&at: &usize| {
        let follows = |last: &Token| {
            last.ends_operand() || last.is("LET LOCAL") || last.is(ASSUMPTIONS) || last.class == Class::Rule
        };
        before[at].class == Class::Name && (at == 0 || before[at].starts_line || follows(&before[at - 1]))
    };
    let is_definable =
        |token: &Token| !token.is("/\\ \\/ = => \\in") && operators::infix(token.text).is_some();
    let start = match before {
        [.., last] if last.is(") ]") => last_opener.checked_sub(1)?,
        [.., _, last] if last.is(POSTFIX) && !last.is("'") => before.len() - 2,
        [.., _, operator, right] if is_definable(operator) && !right.starts_line => before.len() - 3,
        _ => before.len().checked_sub(1)?,
    };
    Some(start).filter(can_start)
}

/// A theorem comes with its proof, which reaches to the next unit that is indented no further.
pub fn split<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let (mut units, mut start, mut lets) = (Vec::new(), 0, 0usize);
    for (at, token) in tokens.iter().enumerate() {
        let is_line = matches!(token.class, Class::Rule | Class::End);
        let is_headed =
            at > start && tokens[at - 1].is("LOCAL ==") || at == start + 1 && tokens[start].is(ASSUMPTIONS);
        let starts_unit =
            [DECLARATIONS, THEOREMS, "EXTENDS LOCAL MODULE"].iter().any(|words| token.is(words))
                || !is_headed && lets == 0 && (token.defines || token.is("RECURSIVE INSTANCE"))
                || !is_headed && token.is(ASSUMPTIONS);
        let is_in_proof = at > start
            && tokens[start].is(THEOREMS)
            && (at == start + 1 || !token.starts_line || token.column > tokens[start].column);
        if is_line || starts_unit && !is_in_proof {
            units.push(&tokens[start..at]);
            (start, lets) = (at + usize::from(is_line), 0);
        }
        lets = (lets + usize::from(token.is("LET"))).saturating_sub(usize::from(token.is("IN")));
    }
    units.push(&tokens[start..]);
    units.retain(|unit| !unit.is_empty());
    units
}
