//! Groups a flat list of operators and operands.
//!
//! The recursion shares a small stack with the rest of a browser's worker. `#[inline(never)]` keeps each
//! frame to what its own case needs.

use super::{Read, Reader};
use crate::grammar::{self, Pair, Rule};
use crate::scan::too_deep;
use crate::tree::{Expr, ExprKind, Infix, Link, Modality, Name, Prefix, Quantifier, Temporal};
use crate::{Dialect, limits};
use tertium_source::{Diagnostic, Span};

/// The pairs still to be read, last first.
pub type Tokens<'t> = Vec<Pair<'t>>;

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// Below every operator.
    Whole,
    Implies,
    Iff,
    Branch,
    Or,
    And,
    Until,
    Comparison,
    In,
    Union,
    Range,
    Shift,
    Sum,
    Product,
    Concatenation,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn expr(&mut self, pair: Pair) -> Read<Expr<'a>> {
        self.above(Level::Whole, &mut pair.into_inner().rev().collect())
    }

    pub(super) fn node(&mut self, kind: ExprKind<'a>, span: Span) -> Read<Expr<'a>> {
        let expr = Expr::new(kind, span);
        if expr.depth() > limits::NESTING { self.fail(too_deep(span)) } else { Ok(expr) }
    }

    /// Reads an operand with all the operators that bind tighter than `floor`.
    fn above(&mut self, floor: Level, tokens: &mut Tokens) -> Read<Expr<'a>> {
        let first = tokens.last().expect("the grammar requires an operand");
        let is_prefixed = matches!(first.as_rule(), Rule::prefix | Rule::temporal);
        let outer_depth = self.depth;
        self.depth += 1;
        if self.depth > limits::NESTING {
            return self.fail(too_deep(self.span(first)));
        }
        let mut left = if is_prefixed { self.prefixed(tokens)? } else { self.operand(tokens)? };
        while let Some(level) = self.level(tokens).filter(|&level| level > floor) {
            left = match level {
                Level::Branch => self.branches(left, tokens)?,
                Level::Until => self.ltl_until(left, tokens)?,
                _ => self.chain(left, level, tokens)?,
            };
        }
        self.depth = outer_depth;
        Ok(left)
    }

    fn level(&self, tokens: &Tokens) -> Option<Level> {
        let pair = tokens.last()?;
        Some(match pair.as_rule() {
            Rule::branch => Level::Branch,
            Rule::until => Level::Until,
            _ => match infix(pair.as_str()).0 {
                Infix::Implies => Level::Implies,
                Infix::Iff => Level::Iff,
                Infix::Or | Infix::Xor | Infix::Xnor => Level::Or,
                Infix::And => Level::And,
                Infix::Equal
                | Infix::NotEqual
                | Infix::Less
                | Infix::AtMost
                | Infix::Greater
                | Infix::AtLeast => Level::Comparison,
                Infix::In => Level::In,
                Infix::Union => Level::Union,
                Infix::Range => Level::Range,
                Infix::ShiftLeft | Infix::ShiftRight => Level::Shift,
                Infix::Add | Infix::Subtract => Level::Sum,
                Infix::Multiply | Infix::Divide | Infix::Remainder => Level::Product,
                Infix::Concatenate => Level::Concatenation,
            },
        })
    }

    fn take_at<'t>(&self, level: Level, tokens: &mut Tokens<'t>) -> Option<Pair<'t>> {
        if self.level(tokens) == Some(level) { tokens.pop() } else { None }
    }

    #[inline(never)]
    fn chain(&mut self, first: Expr<'a>, level: Level, tokens: &mut Tokens) -> Read<Expr<'a>> {
        let mut links: Vec<Link> = Vec::with_capacity(1);
        let mut span = first.outer_span;
        while let Some(pair) = self.take_at(level, tokens) {
            let (operator, native) = infix(pair.as_str());
            self.check_spelling(self.name(&pair), native);
            if operator == Infix::Implies && !links.is_empty() && self.dialect == Dialect::Xchek {
                return self.fail(ambiguous_arrows(self.span(&pair)));
            }
            let operand = self.above(level, tokens)?;
            span = span.to(operand.outer_span);
            links.push(Link { operator, operand });
        }
        self.node(ExprKind::Chain(Box::new(first), links), span)
    }

    #[inline(never)]
    fn branches(&mut self, mut last: Expr<'a>, tokens: &mut Tokens) -> Read<Expr<'a>> {
        let (start, mut arms) = (last.outer_span, Vec::new());
        while let Some(branch) = self.take_at(Level::Branch, tokens) {
            arms.push([last, self.expr(grammar::child(&branch, Rule::expr))?]);
            last = self.above(Level::Branch, tokens)?;
        }
        let span = start.to(last.outer_span);
        self.node(ExprKind::Case(arms, Some(Box::new(last))), span)
    }

    #[inline(never)]
    fn prefixed(&mut self, tokens: &mut Tokens) -> Read<Expr<'a>> {
        let pair = tokens.pop().expect("the caller saw it");
        let start = self.span(&pair);
        if pair.as_rule() == Rule::temporal {
            let operand = self.above(Level::Until, tokens)?;
            let span = start.to(operand.outer_span);
            return self.temporal(&pair, None, vec![operand], span);
        }
        let (prefix, native) = match pair.as_str() {
            "+" => (Prefix::Plus, "+"),
            "-" | "−" => (Prefix::Minus, "-"),
            _ => (Prefix::Not, "!"),
        };
        self.check_spelling(self.name(&pair), native);
        let covers_comparison = prefix == Prefix::Not && self.dialect == Dialect::Xchek;
        let operand =
            self.above(if covers_comparison { Level::Until } else { Level::Concatenation }, tokens)?;
        let span = start.to(operand.outer_span);
        self.node(ExprKind::Prefix(prefix, Box::new(operand)), span)
    }

    #[inline(never)]
    fn ltl_until(&mut self, left: Expr<'a>, tokens: &mut Tokens) -> Read<Expr<'a>> {
        let pair = tokens.pop().expect("the caller saw it");
        let right = self.above(Level::Until, tokens)?;
        let span = left.outer_span.to(right.outer_span);
        self.temporal(&pair, None, vec![left, right], span)
    }

    /// `A[f U g]`, where the `U` is the loosest operator, or None if the brackets hold no such word.
    pub(super) fn ctl_until(&mut self, letter: Name<'a>, index: &Pair) -> Option<Read<Expr<'a>>> {
        let quantifier = quantifier(letter.text)?;
        let mut inside = index.clone().into_inner();
        let mut right: Tokens = inside.next()?.into_inner().rev().collect();
        let at =
            right.iter().rposition(|token| token.as_rule() == Rule::until).filter(|_| inside.is_empty())?;
        if let Some(branch) = right.iter().find(|token| token.as_rule() == Rule::branch) {
            let what = format!("`? :` directly inside `{}[ ]`", letter.text);
            self.beyond_nusmv(self.span(branch), what, "put round brackets around it and its condition");
        }
        let mut left = right.split_off(at + 1);
        let until = right.pop()?;
        let span = letter.span.to(self.span(index));
        Some(self.above(Level::Whole, &mut left).and_then(|left| {
            let operands = vec![left, self.above(Level::Whole, &mut right)?];
            self.temporal(&until, Some(quantifier), operands, span)
        }))
    }

    #[inline(never)]
    fn temporal(
        &mut self,
        pair: &Pair,
        outer_quantifier: Option<Quantifier>,
        operands: Vec<Expr<'a>>,
        span: Span,
    ) -> Read<Expr<'a>> {
        let mut parts = pair.clone().into_inner();
        let operator = self.name(&parts.next().expect("the grammar requires a word"));
        let bounds = parts.next().map(|bounds| self.bounds(&bounds)).transpose()?;
        let letter = operator.text.chars().next_back().unwrap_or_default();
        let (modality, native) = modality(letter);
        match letter {
            'W' => {
                let hint = "`f W g` is `(f U g) | G f` in LTL, and `A[f W g]` is `!E[!g U !f & !g]`";
                self.beyond_nusmv(operator.span, "the operator `W`".into(), hint);
            }
            'R' => {
                let hint = "`f R g` is `f V g` in LTL, and `A[f R g]` is `!E[!f U !g]`";
                self.beyond_nusmv(operator.span, "the operator `R`".into(), hint);
            }
            'V' if outer_quantifier.is_some() => {
                self.beyond_nusmv(operator.span, "`V` in CTL".into(), "`A[f V g]` is `!E[!f U !g]`");
            }
            'A'..='Z' => {}
            _ => self.check_spelling(operator, native),
        }
        let quantifier = outer_quantifier.or(operator.text.get(..1).and_then(quantifier));
        self.node(
            ExprKind::Temporal(Box::new(Temporal { quantifier, modality, bounds, operator, operands })),
            span,
        )
    }

    #[inline(never)]
    fn check_spelling(&mut self, written: Name, native: &str) {
        if written.text != native {
            self.beyond_nusmv(
                written.span,
                format!("`{}`", written.text),
                &format!("its spelling is `{native}`"),
            );
        }
    }
}

/// The operator, and SMV's spelling of it.
fn infix(spelling: &str) -> (Infix, &'static str) {
    let entry = Infix::SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&spelling));
    // The one spelling that is not listed is the arrow that the scanner parts from a name.
    entry.map_or((Infix::Implies, "->"), |(operator, spellings)| (*operator, spellings[0]))
}

fn quantifier(letter: &str) -> Option<Quantifier> {
    match letter {
        "E" => Some(Quantifier::Exists),
        "A" => Some(Quantifier::All),
        _ => None,
    }
}

/// What the last character of a temporal operator stands for, and its letter in SMV.
fn modality(last: char) -> (Modality, &'static str) {
    match last {
        'X' | '○' | '◯' => (Modality::Next, "X"),
        'F' | '>' | '◇' | '◊' | '♢' | '♦' | '⋄' => (Modality::Finally, "F"),
        'G' | ']' | '□' | '◻' | '☐' => (Modality::Globally, "G"),
        'U' => (Modality::Until, "U"),
        'W' => (Modality::WeakUntil, "W"),
        'R' | 'V' => (Modality::Release, "V"),
        'Y' => (Modality::Previous, "Y"),
        'Z' => (Modality::WeakPrevious, "Z"),
        'O' => (Modality::Once, "O"),
        'H' => (Modality::Historically, "H"),
        'S' => (Modality::Since, "S"),
        'T' => (Modality::Triggered, "T"),
        _ => unreachable!("the grammar has no temporal operator that ends in {last}"),
    }
}

fn ambiguous_arrows(second: Span) -> Diagnostic {
    Diagnostic::error(second, "a chain of `->` needs brackets").hint(
        "XChek reads `a -> b -> c` as `(a -> b) -> c` and NuSMV as `a -> (b -> c)`; write the one you mean",
    )
}
