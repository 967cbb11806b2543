//! When each of a model's rules fires.

use super::Plan;
use tertium_model::{ActionId, ExprId, RuleKind, RuleSite};

/// Two-valued conditions on a state or step, which say nothing of the action.
pub struct Firing {
    /// The action whose steps look at the rule, if only one does.
    pub action: Option<ActionId>,
    /// Where the rule around it fires.
    pub around: ExprId,
    /// Where each part of its guard is not bottom.
    pub parts: Vec<ExprId>,
    pub fires: ExprId,
    /// Where its guard or that of an earlier arm holds.
    taken: ExprId,
}

impl Plan {
    /// One for each rule.
    pub fn firings(&mut self) -> Vec<Firing> {
        let mut firings: Vec<Firing> = Vec::with_capacity(self.rules.len());
        for index in 0..self.rules.len() {
            let written: Vec<ExprId> = self.rules[index].guard.iter().map(|&(part, _)| part).collect();
            let values: Vec<ExprId> = written.into_iter().map(|part| self.adopt(part)).collect();
            let (exprs, rule) = (&mut self.exprs, &self.rules[index]);
            let around = rule.parent.map_or(ExprId::TRUE, |parent| firings[parent].fires);
            let earlier = rule.previous.map_or(ExprId::FALSE, |previous| firings[previous].taken);
            let weight = exprs.and(values.iter().copied());
            let (guard, is_first) = (exprs.is_possible(weight), exprs.not(earlier));
            firings.push(Firing {
                action: if let RuleSite::Step(action) = rule.site { action } else { None },
                around,
                parts: values.into_iter().map(|value| exprs.is_possible(value)).collect(),
                fires: exprs.and([around, is_first, guard]),
                taken: exprs.or([earlier, guard]),
            });
        }
        firings
    }

    pub fn is_default_arm(&self, rule: usize) -> bool {
        self.rules[rule].kind == RuleKind::Arm && self.rules[rule].guard.is_empty()
    }
}
