//! Runs the grammar on tokens.

use super::complaint;
use super::operators::{self, POSTFIX};
use super::tokens::{Class, Token};
use crate::{Checked, limits, refuse};
use pest::Parser;
use tertium_source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

/// What one rule matched.
pub struct Node<'t> {
    pub rule: Rule,
    /// From its first token to the last one of the whole text.
    pub onwards: &'t [Token<'t>],
    pub span: Span,
    pub children: Vec<Node<'t>>,
}

impl<'t> Node<'t> {
    pub fn first(&self) -> &'t Token<'t> {
        &self.onwards[0]
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = &Node<'t>> {
        self.children.iter().filter(move |child| child.rule == rule)
    }
}

/// There is at least one token, and none is a comment.
pub fn parse<'t>(entry: Rule, tokens: &'t [Token<'t>]) -> Checked<Node<'t>> {
    check_nesting(tokens)?;
    let (mut text, mut starts) = (String::new(), Vec::new());
    for token in tokens {
        starts.push(text.len());
        text.extend([if token.defines { "define " } else { "" }, spelling(token), " "]);
    }
    let pair = Grammar::parse(entry, &text).ok().and_then(|mut pairs| pairs.next());
    let pair = pair.expect("the entry rules match any text");
    let source = Source { tokens, starts: &starts, length: text.len() };
    source.node(pair, entry, 0)
}

struct Source<'t, 's> {
    tokens: &'t [Token<'t>],
    starts: &'s [usize],
    length: usize,
}

impl<'t> Source<'t, '_> {
    fn index(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - usize::from(offset < self.length)
    }

    /// `opener` is the index of the parent's first token.
    fn node(&self, pair: pest::iterators::Pair<Rule>, parent: Rule, opener: usize) -> Checked<Node<'t>> {
        let (rule, place) = (pair.as_rule(), pair.as_span());
        let (start, end) = (self.index(place.start()), self.index(place.end()));
        if let Some(error) = complaint::of(rule, parent, self.tokens, opener, start) {
            return Err(error.into());
        }
        let mut children = Vec::new();
        for child in pair.into_inner().filter(|child| child.as_rule() != Rule::EOI) {
            children.push(self.node(child, rule, start)?);
        }
        let span = self.tokens[start].span.to(self.tokens[end - 1].span);
        Ok(Node { rule, onwards: &self.tokens[start..], span, children })
    }
}

fn spelling<'t>(token: &Token<'t>) -> &'t str {
    match token.class {
        Class::Name => "name",
        Class::Number => "number",
        Class::Text => "string",
        Class::Symbol if token.is("= []") => token.text,
        Class::Symbol if token.is("- /\\ \\/") => "sign",
        Class::Symbol if token.is("(A) (E)") => "paths",
        Class::Symbol if token.is("[U] [W] [R]") => "until",
        Class::Symbol if token.is(POSTFIX) => "postfix",
        Class::Symbol if operators::prefix(token.text).is_some() => "prefix",
        Class::Symbol if operators::infix(token.text).is_some() => "infix",
        Class::Symbol => token.text,
        _ => "stray",
    }
}

/// The grammar recurses between each of these openers and its closer. Only its own closer ends one, so
/// that no text nests more deeply than is counted here.
fn check_nesting(tokens: &[Token]) -> Checked<()> {
    let mut open: Vec<&str> = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Symbol) {
        match token.text {
            "(" => open.push(")"),
            "[" => open.push("] ]_"),
            "{" => open.push("}"),
            "<<" => open.push(">> >>_"),
            "IF" => open.push("ELSE"),
            "LET" => open.push("IN"),
            "CASE" => open.push("->"),
            "[]" if at > 0 && (tokens[at - 1].ends_operand() || tokens[at - 1].is(". ? WF_ SF_ ]_ >>_")) => {
                open.push("->")
            }
            "\\A" | "\\E" | "\\AA" | "\\EE" | "CHOOSE" | "LAMBDA" => open.push(":"),
            _ => _ = open.pop_if(|closers| token.is(closers)),
        }
        if open.len() > limits::BRACKETS {
            let message = format!("more than {} brackets are open here", limits::BRACKETS);
            return refuse(token.span, message, "give some of the parts their own definitions");
        }
    }
    Ok(())
}
