//! Runs the grammar on tokens, and makes the tree of what it matched.

mod declarations;
mod exprs;
mod statements;

use super::tokens::{self, Class, Token};
use super::tree::{Declaration, Name};
use super::{complaint, screen::screen};
use pest::Parser;
use tertium_source::{Diagnostic, FileId, Span};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

type Pair<'p> = pest::iterators::Pair<'p, Rule>;

pub fn read_program(file: FileId, text: &str) -> Result<Vec<Declaration<'_>>, Vec<Diagnostic>> {
    let mut tokens = tokens::scan(file, text);
    tokens.retain(|token| token.class != Class::Comment);
    let errors = screen(&tokens);
    if !errors.is_empty() {
        return Err(errors);
    }
    let (mut spelt, mut starts) = (String::new(), Vec::new());
    for token in &tokens {
        starts.push(spelt.len());
        spelt.extend([spelling(token), " "]);
    }
    spelt.make_ascii_lowercase();
    let pairs = Grammar::parse(Rule::program, &spelt).expect("a program matches any text");
    let mut reader = Reader { tokens, starts, errors };
    let complain = |pair: Pair| complaint::of(pair.as_rule(), &reader.tokens, reader.first_index(&pair));
    if let Some(error) = pairs.clone().flatten().find_map(complain) {
        return Err(vec![error]);
    }
    let program = reader.declarations(Parts::of(Parts(pairs.collect()).next()).next());
    if reader.errors.is_empty() { Ok(program) } else { Err(reader.errors) }
}

fn spelling<'a>(token: &Token<'a>) -> &'a str {
    match token.class {
        Class::Name => "name",
        Class::Number => "number",
        Class::Character => "character",
        Class::Real | Class::Text => "literal",
        Class::Keyword | Class::Symbol | Class::Comment | Class::Stray => token.text,
    }
}

struct Reader<'a> {
    tokens: Vec<Token<'a>>,
    /// Where each token is in the text that the grammar reads.
    starts: Vec<usize>,
    errors: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn index(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start < offset)
    }

    fn first_index(&self, pair: &Pair) -> usize {
        self.index(pair.as_span().start())
    }

    fn first(&self, pair: &Pair) -> Token<'a> {
        self.tokens[self.first_index(pair)]
    }

    fn last(&self, pair: &Pair) -> Token<'a> {
        self.tokens[self.index(pair.as_span().end()) - 1]
    }

    fn span(&self, pair: &Pair) -> Span {
        self.first(pair).span.to(self.last(pair).span)
    }

    fn name(&self, pair: Pair) -> Name<'a> {
        let Token { text, span, .. } = self.first(&pair);
        Name { text, span }
    }

    fn refuse(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        self.errors.push(Diagnostic::error(span, message).hint(hint));
    }
}

/// What the rules inside one rule matched, and is still to be read.
struct Parts<'p>(std::collections::VecDeque<Pair<'p>>);

impl<'p> Parts<'p> {
    fn of(pair: Pair<'p>) -> Parts<'p> {
        Parts(pair.into_inner().collect())
    }

    fn next(&mut self) -> Pair<'p> {
        self.0.pop_front().expect("the grammar requires it")
    }

    fn take(&mut self, rule: Rule) -> Option<Pair<'p>> {
        self.0.pop_front_if(|pair| pair.as_rule() == rule)
    }

    /// The only part of the next one, if that is of this rule.
    fn take_inside(&mut self, rule: Rule) -> Option<Pair<'p>> {
        self.take(rule).map(|pair| Parts::of(pair).next())
    }

    fn has(&mut self, rule: Rule) -> bool {
        self.take(rule).is_some()
    }
}
