//! Groups a flat list of operators and operands, by how tightly the operators bind and by the columns of
//! bulleted lists: an item ends before the first token that is not to the right of its bullet.

use super::grammar::{Node, Rule};
use super::operators::{self, AND, CASE, NEGATIVE, OR, Strength};
use super::read::{self, too_deep};
use super::tokens::Token;
use super::tree::Expr;
use crate::{Checked, limits};
use tertium_source::Diagnostic;

struct Grouper<'n, 't> {
    rest: &'n [Node<'t>],
    /// That of the innermost bulleted list.
    bullet: Option<&'t Token<'t>>,
    depth: usize,
}

/// `depth` counts the expressions around this one.
pub fn group(list: &Node, depth: usize) -> Checked<Expr> {
    let mut grouper = Grouper { rest: &list.children, bullet: None, depth };
    let expr = grouper.expr(None)?;
    match grouper.rest.first() {
        Some(arm) => Err(Diagnostic::error(arm.first().span, "this `[]` belongs to no `CASE`")
            .hint("indent it further than the bullet before the `CASE`, or put `/\\` before “always”")
            .into()),
        None => Ok(expr),
    }
}

impl<'n, 't> Grouper<'n, 't> {
    fn peek(&self) -> Option<&'n Node<'t>> {
        self.rest.first().filter(|node| self.bullet.is_none_or(|bullet| node.first().column > bullet.column))
    }

    fn take(&mut self, wanted: impl Fn(&Node) -> bool) -> Option<&'n Node<'t>> {
        self.peek().filter(|node| wanted(node)).inspect(|_| self.rest = &self.rest[1..])
    }

    /// The operand of `outer`, or a whole expression.
    fn expr(&mut self, outer: Option<(&Token, Strength, bool)>) -> Checked<Expr> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return too_deep(self.rest[0].span);
        }
        let (mut left, mut last) = (self.operand()?, "");
        while let Some(node) = self.peek().filter(|node| matches!(node.rule, Rule::infix | Rule::sign)) {
            let token = node.first();
            let strength = operators::infix(token.text).expect("the grammar knows it as infix");
            if let Some((other, around, is_prefix)) =
                outer.filter(|(_, around, _)| strength.low <= around.high)
            {
                let is_plain = strength.high < around.low || strength.chains && other.text == token.text;
                if is_prefix || is_plain || strength.low == 130 && around.low == 130 {
                    break;
                }
                return Err(needs_brackets(other, token).into());
            }
            self.rest = &self.rest[1..];
            let right = self.expr(Some((token, strength, false)))?;
            left = joined(left, token, right, last == token.text);
            last = token.text;
            if left.height > limits::NESTING {
                return too_deep(token.span);
            }
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Checked<Expr> {
        while self.take(|node| node.rule == Rule::label).is_some() {}
        let Some(node) = self.take(|_| true) else { return Err(self.outdented().into()) };
        let (token, depth) = (node.first(), self.depth);
        match node.rule {
            Rule::sign if token.text != "-" => self.bulleted(token),
            Rule::sign | Rule::prefix | Rule::always => {
                let strength = operators::prefix(token.text).expect("the grammar knows it as a prefix");
                let operand = self.expr(Some((token, strength, true)))?;
                let span = token.span.to(operand.span);
                let operator = if token.text == "-" { NEGATIVE } else { token.text };
                Ok(Expr::apply(operator, token.span, vec![operand], span))
            }
            Rule::first_arm => self.case(node),
            Rule::if_then | Rule::let_in | Rule::quantifier | Rule::lambda => {
                let last = self.expr(None)?;
                read::opened(node, last, depth)
            }
            _ => {
                let mut expr = read::primary(node, depth)?;
                let is_suffix = |node: &Node| matches!(node.rule, Rule::postfix | Rule::index | Rule::field);
                while let Some((suffix, rest)) = self.rest.split_first().filter(|(node, _)| is_suffix(node)) {
                    (expr, self.rest) = (read::suffixed(expr, suffix, depth)?, rest);
                }
                Ok(expr)
            }
        }
    }

    fn bulleted(&mut self, bullet: &'t Token<'t>) -> Checked<Expr> {
        let outer = self.bullet.replace(bullet);
        let mut items = vec![self.expr(None)?];
        while let Some((next, rest)) = self.rest.split_first()
            && (next.first().text, next.first().column) == (bullet.text, bullet.column)
        {
            self.rest = rest;
            items.push(self.expr(None)?);
        }
        self.bullet = outer;
        let span = bullet.span.to(items[items.len() - 1].span);
        Ok(Expr::apply(bullet.text, bullet.span, items, span))
    }

    fn case(&mut self, first: &'n Node<'t>) -> Checked<Expr> {
        let (mut parts, mut arm) = (Vec::new(), Some(first));
        while let Some(node) = arm {
            for guard in &node.children {
                parts.push(group(guard, self.depth)?);
            }
            parts.push(self.expr(None)?);
            arm = self.take(|next| next.rule == Rule::next_arm && !node.children.is_empty());
        }
        let span = first.span.to(parts[parts.len() - 1].span);
        Ok(Expr::apply(CASE, first.first().span, parts, span))
    }

    fn outdented(&self) -> Diagnostic {
        let bullet = self.bullet.expect("only a bullet keeps an operand away");
        Diagnostic::error(self.rest[0].first().span, "the item before this is not complete")
            .hint("all of an item must stand to the right of its bullet, so indent this, or finish the item")
            .related(bullet.span, "the list starts here")
    }
}

/// `continues` says that `left` is a chain of this operator, without brackets.
fn joined(mut left: Expr, token: &Token, right: Expr, continues: bool) -> Expr {
    let span = left.span.to(right.span);
    let operator = match token.text {
        "(&)" => AND,
        "(|)" => OR,
        other => other,
    };
    if continues && matches!(operator, AND | OR | "\\X") {
        (left.height, left.span) = (left.height.max(right.height + 1), span);
        left.parts.push(right);
        return left;
    }
    Expr::apply(operator, token.span, vec![left, right], span)
}

fn needs_brackets(first: &Token, second: &Token) -> Diagnostic {
    let message =
        format!("`{}` after `{}` needs brackets to say which applies first", second.text, first.text);
    let hint = match second.text {
        AND | OR => "add round brackets, or line the bullets of each list up in one column",
        _ => "put round brackets around one of the two with its operands",
    };
    Diagnostic::error(second.span, message).hint(hint).related(first.span, "the other operator")
}
