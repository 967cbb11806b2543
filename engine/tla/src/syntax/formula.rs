//! A formula given beside a specification. It is TLA+, and may also use the operators of CTL and LTL and
//! the spellings that Tertium's other languages have for the connectives.

use super::grammar::{Rule, parse};
use super::operators::{MODALITIES, has};
use super::precedence::group;
use super::tokens::{Class, Token, expects_failure, scan};
use super::tree::Expr;
use super::units::marked;
use crate::Checked;
use std::ops::Range;
use tertium_source::{Excerpt, FileId, Span};

pub struct Written {
    pub expr: Expr,
    pub text: Excerpt,
    pub is_expected_to_fail: bool,
}

/// The formula in a part of a text, or none if that has only comments. With it comes whether a comment
/// says `expect: fails`.
pub fn read_formula(
    (file, text): (FileId, &str),
    part: Range<usize>,
    is_declared: &dyn Fn(&str) -> bool,
) -> Checked<Result<Written, bool>> {
    let mut tokens = scan(file, &text[part.clone()], 0);
    for token in &mut tokens {
        token.span =
            Span::new(file, part.start + token.span.start as usize, part.start + token.span.end as usize);
    }
    let is_dashed = |token: &Token| token.class == Class::Rule || token.is("--") && !is_declared("--");
    let end = tokens.iter().position(is_dashed).unwrap_or(tokens.len());
    let is_expected_to_fail = tokens.iter().any(|it| it.class == Class::Comment && expects_failure(it.text))
        || tokens.get(end).is_some_and(|dash| expects_failure(&text[dash.span.start as usize..part.end]));
    tokens.truncate(end);
    let has_let = tokens.iter().any(|token| token.is("LET"));
    let mut tokens = marked(tokens);
    tokens.pop_if(|last| last.text == ";");
    if tokens.is_empty() {
        return Ok(Err(is_expected_to_fail));
    }
    let mut excerpt = Excerpt::default();
    for word in tokens.chunk_by(|a, b| a.span.end == b.span.start) {
        let span = word[0].span.to(word[word.len() - 1].span);
        excerpt.push_word(&text[span.start as usize..span.end as usize], span.start);
    }
    let tokens = respelt(&tokens, has_let, is_declared);
    Ok(Ok(Written { expr: read_expression(&tokens)?, text: excerpt, is_expected_to_fail }))
}

pub fn read_expression(tokens: &[Token]) -> Checked<Expr> {
    group(&parse(Rule::formula, tokens)?.children[0], 0)
}

/// Temporal words become symbols in brackets, which no name can be mistaken for.
const BRACKETED: &str =
    "(AX) (AF) (AG) (EX) (EF) (EG) (X) (F) (G) (Y) (Z) (O) (H) (U) (W) (R) (V) (S) (T) (A) (E)";

fn respelt<'a>(tokens: &[Token<'a>], has_let: bool, is_declared: &dyn Fn(&str) -> bool) -> Vec<Token<'a>> {
    let (mut done, mut rest) = (Vec::<Token>::new(), tokens);
    // What awaits its end: brackets, the `(A)` of `A[`, and arms that await their `->`.
    let mut open: Vec<&str> = Vec::new();
    while let [token, later @ ..] = rest {
        let (mut token, next) = (Token { defines: token.defines && has_let, ..*token }, later.first());
        let follows_operand = done.last().is_some_and(Token::ends_operand);
        let touches =
            |symbols| next.is_some_and(|next| next.is(symbols) && next.span.start == token.span.end);
        let bracketed = BRACKETED.split(' ').find(|word| word[1..word.len() - 1] == *token.text);
        let (mut length, innermost) = (1, open.last().copied());
        let symbol = match token.text {
            "!" if touches("=") => Some("#").inspect(|_| length = 2),
            "<-" if touches(">") => Some("<=>").inspect(|_| length = 2),
            "!" if !follows_operand && innermost != Some("EXCEPT") => Some("~"),
            "&" | "&&" if !is_declared(token.text) => Some("(&)"),
            "|" | "||" if !is_declared(token.text) => Some("(|)"),
            "==" if !has_let => Some("="),
            "->" if !matches!(innermost, Some("[" | "CASE")) => Some("=>"),
            "in" if follows_operand => Some("\\in"),
            "U" | "W" | "R" if follows_operand && innermost == Some("(A)") => {
                ["[U]", "[W]", "[R]"].into_iter().find(|word| word[1..2] == *token.text)
            }
            "U" | "W" | "R" | "V" | "S" | "T" if follows_operand => bracketed,
            "A" | "E" if next.is_some_and(|it| it.is("[")) && has_until(later) => bracketed,
            word if has(MODALITIES, word) && !done.last().is_some_and(|last| last.is(".")) => {
                bracketed.filter(|_| next.is_some_and(|next| starts_operand(next, is_declared(word))))
            }
            _ => None,
        };
        if let Some(text) = symbol {
            token = Token { class: Class::Symbol, text, span: token.span.to(rest[length - 1].span), ..token };
        }
        match token.text {
            "[" if done.last().is_some_and(|last| last.is("(A) (E)")) => open.push("(A)"),
            "(" | "[" | "{" | "<<" | "CASE" => open.push(token.text),
            "[]" if follows_operand => open.push("CASE"),
            "->" if innermost == Some("CASE") => _ = open.pop(),
            ")" | "]" | "]_" | "}" | ">>" | ">>_" => _ = open.pop(),
            "EXCEPT" => open.last_mut().into_iter().for_each(|last| *last = "EXCEPT"),
            _ => {}
        }
        done.push(token);
        rest = &rest[length..];
    }
    done
}

/// After a word that the specification declares, a bracket starts its arguments.
fn starts_operand(token: &Token, is_declared: bool) -> bool {
    match token.class {
        Class::Name => !is_declared || !has("U W R V S T in", token.text),
        Class::Symbol if token.is("(") => !is_declared,
        _ => {
            token.class != Class::Symbol
                || token.is("~ ! ? [] <> \\A \\E << ENABLED UNCHANGED")
                || !is_declared && token.is("[ { - IF LET DOMAIN")
        }
    }
}

/// Whether an until follows an operand soon enough to belong to the bracket that starts the tokens.
fn has_until(tokens: &[Token]) -> bool {
    let mut depth = 0;
    for pair in tokens.windows(2).take(10_000) {
        depth += i32::from(pair[0].is("[")) - i32::from(pair[0].is("] ]_"));
        if depth == 0 || depth == 1 && pair[0].ends_operand() && has("U W R", pair[1].text) {
            return depth == 1;
        }
    }
    false
}
