//! The rules inside an SMV expression: the arms of its `case`s, and the alternatives of a `TRANS`.
//!
//! Translation only notes the value of each condition. Once it has succeeded, the tree is walked again.

use super::{Elaborator, NameId, Operand, Term};
use tertium_model::{ExprId, Rule, RuleKind, RuleSite, VarId};
use tertium_source::Span;
use tertium_syntax::tree::{Expr, ExprKind, Infix};
use tiny_sort::stable::sort_by_key;

/// The values of some parts of one expression, by their outer spans.
#[derive(Default)]
pub struct Noted(Vec<(Span, ExprId)>);

impl Noted {
    fn value(&self, part: &Expr) -> Option<ExprId> {
        let found = self.0.binary_search_by_key(&part.outer_span, |&(span, _)| span);
        found.ok().map(|at| self.0[at].1)
    }

    fn guard(&self, condition: &Expr) -> Vec<(ExprId, Span)> {
        condition.joined_by(Infix::And).filter_map(|part| Some((self.value(part)?, part.span))).collect()
    }
}

/// What the rules at some place in an expression have in common.
#[derive(Clone, Copy)]
pub struct Setting<'s> {
    pub name: &'s str,
    pub site: RuleSite,
    pub parent: Option<usize>,
    pub writes: &'s [VarId],
}

impl Setting<'_> {
    pub fn anywhere(name: &str) -> Setting<'_> {
        Setting { name, site: RuleSite::Anywhere, parent: None, writes: &[] }
    }

    /// For a part that may not be looked at whenever the whole is.
    fn inexact(self) -> Self {
        let site = if self.site == RuleSite::InitialState { self.site } else { RuleSite::Anywhere };
        Setting { site, ..self }
    }
}

impl Elaborator<'_> {
    /// The result of a translation, and what the rules in its text need, if it has any.
    pub fn noting<T>(&mut self, has_rules: bool, translate: impl FnOnce(&mut Self) -> T) -> (T, Noted) {
        self.noted = has_rules.then(Noted::default);
        let result = translate(self);
        let mut noted = self.noted.take().unwrap_or_default();
        sort_by_key(&mut noted.0, |&(span, _)| span);
        (result, noted)
    }

    pub(super) fn note_conditions(&mut self, operands: &[Operand], conditions: &[ExprId]) {
        if let Some(noted) = &mut self.noted {
            noted.0.extend(operands.iter().map(|operand| operand.span).zip(conditions.iter().copied()));
        }
    }

    /// Only a value that constrains the next state is of interest.
    pub(super) fn note_values(&mut self, operands: &[Operand]) {
        let Some(noted) = &mut self.noted else { return };
        for operand in operands {
            if let Term::Scalar(scalar) = operand.term
                && self.exprs[scalar.expr].reads_next
            {
                noted.0.push((operand.span, scalar.expr));
            }
        }
    }

    /// Adds the arms in a value.
    pub fn add_arms(&mut self, expr: &Expr, noted: &Noted, setting: Setting) {
        let inner = match &expr.kind {
            _ if !expr.has_case() => return,
            ExprKind::Case(arms, None) => return self.add_case(arms, noted, setting, false),
            // The guards in it are about the next state, which the enclosing ones say nothing of.
            ExprKind::Call(function, _) if function.text == "next" => {
                Setting { site: RuleSite::Anywhere, parent: None, ..setting }
            }
            ExprKind::Prefix(..) => setting,
            ExprKind::Chain(_, links) if links.iter().all(|link| needs_both_sides(link.operator)) => setting,
            _ => setting.inexact(),
        };
        expr.kind.for_each_part(&mut |part| self.add_arms(part, noted, inner));
    }

    /// Adds the alternatives and arms in a `TRANS`, whose value is `condition`.
    pub fn add_transition_rules(&mut self, expr: &Expr, condition: ExprId, noted: &Noted) {
        let owner = match self.scope {
            NameId::ROOT => String::new(),
            instance => format!(" of {}", self.names.path(instance)),
        };
        let site = RuleSite::Step(None);
        if expr.joined_by(Infix::Or).nth(1).is_none() {
            let setting = Setting { name: &format!("TRANS{owner}"), site, parent: None, writes: &[] };
            return self.add_asserted(expr, Some(condition), noted, setting);
        }
        for (number, alternative) in (1..).zip(expr.joined_by(Infix::Or)) {
            let (name, condition) = (format!("alternative {number}{owner}"), noted.value(alternative));
            self.rules.push(Rule {
                guard: noted.guard(alternative),
                writes: self.written_by(condition),
                ..Rule::new(RuleKind::Alternative, name.clone(), alternative.span, site)
            });
            let setting = Setting { name: &name, site, parent: Some(self.rules.len() - 1), writes: &[] };
            self.add_asserted(alternative, condition, noted, setting);
        }
    }

    /// For a condition that holds in each step in which its parent fires.
    fn add_asserted(&mut self, expr: &Expr, condition: Option<ExprId>, noted: &Noted, setting: Setting) {
        match &expr.kind {
            _ if !expr.has_case() => {}
            ExprKind::Case(arms, None) => self.add_case(arms, noted, setting, true),
            ExprKind::Chain(_, links) if links[0].operator == Infix::And => {
                for part in expr.joined_by(Infix::And) {
                    self.add_asserted(part, noted.value(part), noted, setting);
                }
            }
            _ => {
                let writes = &self.written_by(condition);
                self.add_arms(expr, noted, Setting { writes, ..setting });
            }
        }
    }

    fn add_case(&mut self, arms: &[[Expr; 2]], noted: &Noted, setting: Setting, is_asserted: bool) {
        let mut previous = None;
        for [guard, value] in arms {
            self.add_arms(guard, noted, setting.inexact());
            let span = guard.outer_span.to(value.outer_span);
            if self.spend(setting.writes.len() / 4, span).is_err() {
                return;
            }
            let is_default = matches!(guard.kind, ExprKind::Name("TRUE" | "true") | ExprKind::Number(1))
                && noted.value(guard) == Some(ExprId::TRUE);
            self.rules.push(Rule {
                parent: setting.parent,
                previous,
                guard: if is_default { Vec::new() } else { noted.guard(guard) },
                writes: if is_asserted { self.written_by(noted.value(value)) } else { setting.writes.into() },
                ..Rule::new(RuleKind::Arm, setting.name.into(), span, setting.site)
            });
            previous = Some(self.rules.len() - 1);
            let inner = Setting { parent: previous, ..setting };
            if is_asserted {
                self.add_asserted(value, noted.value(value), noted, inner);
            } else {
                self.add_arms(value, noted, inner);
            }
        }
    }

    fn written_by(&self, condition: Option<ExprId>) -> Vec<VarId> {
        condition.map_or(Vec::new(), |condition| self.exprs.written_by(condition))
    }
}

fn needs_both_sides(operator: Infix) -> bool {
    !matches!(operator, Infix::And | Infix::Or | Infix::Implies | Infix::Union)
}
