//! Formulas, which keep the shape that the user gave them down to comparisons and names.

use super::{Checked, Elaborator, Reading, all};
use tertium_model::{Connective, Formula};
use tertium_source::Span;
use tertium_syntax::limits;
use tertium_syntax::tree::{self, Expr, ExprKind, Infix, Link, Prefix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    Ctl,
    Ltl,
    Invariant,
}

pub fn compound(connective: Connective, operands: impl Into<Vec<Formula>>, span: Span) -> Formula {
    Formula::new(connective, operands, span)
}

impl<'a> Elaborator<'a> {
    pub fn formula(&mut self, expr: &'a Expr<'a>, logic: Logic) -> Checked<Formula> {
        self.subformula(expr, logic, 0)
    }

    fn subformula(&mut self, expr: &'a Expr<'a>, logic: Logic, depth: usize) -> Checked<Formula> {
        self.spend(1, expr.span)?;
        let levels = added_levels(expr);
        if depth + levels > limits::NESTING {
            return self.too_deep(expr, logic);
        }
        let depth = depth + levels;
        match &expr.kind {
            ExprKind::Prefix(Prefix::Not, operand) => {
                Ok(compound(Connective::Not, [self.subformula(operand, logic, depth)?], expr.span))
            }
            ExprKind::Chain(first, links) if is_connective(links[0].operator, expr) => {
                let parts = std::iter::once(&**first).chain(links.iter().map(|link| &link.operand));
                let operands = self.subformulas(parts, logic, depth)?;
                self.join(first, links, operands).map(|joined| Formula { span: expr.span, ..joined })
            }
            ExprKind::Temporal(temporal) => {
                let connective = self.temporal_connective(temporal, logic);
                let operands = self.subformulas(&temporal.operands, logic, depth);
                self.expand_bounded(compound(connective?, operands?, expr.span))
            }
            ExprKind::Placeholder(name, columns) => self.placeholder(*name, columns, expr.span),
            ExprKind::Quantified(quantifier, binders, body) if expr.is_formula() => {
                let operands = self.for_each_index(binders, |this, values| {
                    let copy = this.subformula(body, logic, depth)?;
                    Ok(Formula { indices: Some(this.spell_indices(binders, values).into()), ..copy })
                })?;
                let is_all = *quantifier == tree::Quantifier::All;
                Ok(match operands.is_empty() {
                    true => Formula::atom(self.exprs.boolean(is_all), expr.span),
                    false => {
                        compound(if is_all { Connective::And } else { Connective::Or }, operands, expr.span)
                    }
                })
            }
            _ => self.atom(expr, logic),
        }
    }

    fn subformulas(
        &mut self,
        parts: impl IntoIterator<Item = &'a Expr<'a>>,
        logic: Logic,
        depth: usize,
    ) -> Checked<Vec<Formula>> {
        all(parts.into_iter().map(|part| self.subformula(part, logic, depth)))
    }

    fn atom(&mut self, expr: &'a Expr<'a>, logic: Logic) -> Checked<Formula> {
        let reading = if logic == Logic::Ctl { Reading::State } else { Reading::Step };
        Ok(Formula::atom(self.restricted_condition(expr, reading, "a CTL property")?, expr.span))
    }

    fn too_deep(&mut self, expr: &'a Expr<'a>, logic: Logic) -> Checked<Formula> {
        if !expr.is_formula() {
            return self.atom(expr, logic);
        }
        let message = format!("this formula is nested more than {} levels deep", limits::NESTING);
        self.refuse(expr.span, message, "split it into several properties")
    }

    #[inline(never)]
    fn join(&mut self, first: &Expr, links: &[Link], mut operands: Vec<Formula>) -> Checked<Formula> {
        let whole = first.outer_span.to(links[links.len() - 1].operand.outer_span);
        match links[0].operator {
            Infix::And => return Ok(compound(Connective::And, operands, whole)),
            Infix::Or if is_flat(links) => return Ok(compound(Connective::Or, operands, whole)),
            Infix::Implies => {
                let starts = std::iter::once(first).chain(links.iter().map(|link| &link.operand));
                let conclusion = operands.pop().expect("a chain has operands");
                let premises: Vec<(Formula, &Expr)> = operands.into_iter().zip(starts).collect();
                return Ok(premises.into_iter().rfold(conclusion, |conclusion, (premise, start)| {
                    compound(Connective::Implies, [premise, conclusion], start.outer_span.to(whole))
                }));
            }
            _ => {}
        }
        let mut operands = operands.into_iter();
        let mut left = operands.next().expect("a chain has operands");
        for (link, right) in links.iter().zip(operands) {
            let span = first.outer_span.to(link.operand.outer_span);
            left = match link.operator {
                Infix::Or => compound(Connective::Or, [left, right], span),
                Infix::Iff | Infix::Xnor => compound(Connective::Iff, [left, right], span),
                Infix::Xor => {
                    compound(Connective::Not, [compound(Connective::Iff, [left, right], span)], span)
                }
                Infix::Equal => compound(Connective::Equal, [left, right], span),
                Infix::NotEqual => {
                    compound(Connective::Not, [compound(Connective::Equal, [left, right], span)], span)
                }
                Infix::AtMost => compound(Connective::AtMost, [left, right], span),
                Infix::AtLeast => compound(Connective::AtMost, [right, left], span),
                other => {
                    let message = format!("`{}` cannot compare temporal formulas", other.spelling());
                    return self.refuse(span, message, "use `=`, `!=`, `<=` or `>=`");
                }
            };
            if !matches!(link.operator, Infix::Or | Infix::Iff | Infix::Xnor | Infix::Xor) {
                self.beyond_nusmv(
                    span,
                    "a comparison of temporal formulas",
                    "write `<->` for `=`, and `->` for `<=`",
                );
            }
        }
        Ok(left)
    }
}

/// Whether a chain that starts with this operator joins formulas, and is not part of an atom.
fn is_connective(operator: Infix, chain: &Expr) -> bool {
    match operator {
        Infix::Implies | Infix::Iff | Infix::Or | Infix::Xor | Infix::Xnor | Infix::And => true,
        Infix::Equal | Infix::NotEqual | Infix::Less | Infix::AtMost | Infix::Greater | Infix::AtLeast => {
            chain.is_formula()
        }
        _ => false,
    }
}

fn is_flat(links: &[Link]) -> bool {
    links.iter().all(|link| matches!(link.operator, Infix::And | Infix::Or))
}

/// At most how many levels of a formula one node of a tree becomes.
fn added_levels(expr: &Expr) -> usize {
    match &expr.kind {
        ExprKind::Chain(_, links) if !is_flat(links) => links
            .iter()
            .map(|link| if matches!(link.operator, Infix::Xor | Infix::NotEqual) { 2 } else { 1 })
            .sum(),
        ExprKind::Temporal(temporal) if temporal.bounds.is_some() && temporal.operands.len() == 2 => 4,
        _ => 1,
    }
}
