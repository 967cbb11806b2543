//! Rules that never fire, and values that are never reached.
//!
//! The instances of a module and the members of a family share their text, which is reported only if it is
//! idle in all of them.

use crate::checker::Checker;
use crate::encode::{Columns, Encoder};
use crate::plan::{Firing, Plan};
use crate::system::System;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tertium_dd::{Bdd, Result};
use tertium_model::{ActionId, Domain, ExprId, Role, Rule, RuleKind, RuleSite, Value, VarId};
use tertium_source::Span;

/// A wider range is seldom meant to be filled.
const LARGEST_DOMAIN: u128 = 4096;
/// What preparing one rule or variable costs, in the kernel's units.
const PREPARATION: usize = 40;

pub enum Gap {
    /// The rules with one text.
    Rule(Vec<usize>, Obstacle),
    /// The variables with one declaration, and the values that none of them has.
    Values(Vec<VarId>, Vec<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// This part of the guard is never met.
    Part(Span),
    /// This part is never met together with those before it.
    PartAfterOthers(Span),
    EarlierArm,
    /// Something other than its guard, or different things in different instances.
    Other,
}

impl Checker {
    /// Adds what it finds within about `effort` units of work.
    pub fn find_gaps(&mut self, effort: u64, gaps: &mut Vec<Gap>) -> Result<()> {
        let manager = self.space.manager.clone();
        let search = || {
            manager.charge(PREPARATION * (self.plan.rules.len() + self.plan.exprs.variables().len()))?;
            let system = self.whole_system()?;
            let reachable = system.reachable()?;
            if reachable.is_false() {
                return Ok(());
            }
            let plan = self.plan_mut();
            let firings = plan.firings();
            let values: Vec<ExprId> = plan.exprs.var_ids().map(|var| plan.adopt_variable(var)).collect();
            system.space.activity.enter("looking for rules that never fire");
            let encoder = Encoder::new(&system.space, &plan.exprs);
            let mut survey =
                Survey { plan, system: &system, reachable, encoder, enabled: FxHashMap::default() };
            survey.idle_rules(&firings, gaps)?;
            survey.unreached_values(&values, gaps)
        };
        manager.within_budget(effort, search).map(drop)
    }

    /// The work done so far, in the same units.
    pub fn work(&self) -> u64 {
        self.space.manager.work()
    }
}

struct Survey<'a> {
    plan: &'a Plan,
    system: &'a System,
    reachable: Bdd,
    encoder: Encoder<'a>,
    /// The states with a step of one action, or of any.
    enabled: FxHashMap<Option<ActionId>, Bdd>,
}

fn by_span<T>(items: impl Iterator<Item = (Span, T)>) -> IndexMap<Span, Vec<T>, FxBuildHasher> {
    let mut groups: IndexMap<Span, Vec<T>, FxBuildHasher> = IndexMap::default();
    items.for_each(|(span, item)| groups.entry(span).or_default().push(item));
    groups
}

impl Survey<'_> {
    fn idle_rules(&mut self, firings: &[Firing], gaps: &mut Vec<Gap>) -> Result<()> {
        let (plan, mut idle) = (self.plan, FxHashSet::default());
        let groups = by_span(plan.rules.iter().enumerate().map(|(index, rule)| (rule.span, index)));
        'groups: for (span, group) in groups {
            let is_inside_idle = |&rule: &usize| {
                plan.rules[rule].parent.is_some_and(|parent| idle.contains(&plan.rules[parent].span))
            };
            if group.iter().all(is_inside_idle) {
                idle.insert(span);
                continue;
            }
            for &rule in &group {
                if self.fires(plan.rules[rule].site, &firings[rule])? {
                    continue 'groups;
                }
            }
            // A `case` must cover everything, so an idle default is no slip. Nor is an edge of weight bottom.
            let Rule { kind, guard, .. } = &plan.rules[group[0]];
            let is_struck_out =
                *kind == RuleKind::Edge && guard.iter().any(|&(part, _)| part == ExprId::FALSE);
            if plan.is_default_arm(group[0]) || is_struck_out {
                continue;
            }
            idle.insert(span);
            let mut obstacles: Vec<Obstacle> =
                group.iter().map(|&rule| self.obstacle(rule, &firings[rule])).collect::<Result<_>>()?;
            obstacles.dedup();
            gaps.push(Gap::Rule(group, if let [only] = obstacles[..] { only } else { Obstacle::Other }));
        }
        Ok(())
    }

    fn fires(&mut self, site: RuleSite, firing: &Firing) -> Result<bool> {
        let (space, condition) = (&self.system.space, self.encoder.boolean(firing.fires)?);
        let RuleSite::Step(action) = site else { return self.is_met(site, &condition) };
        let whole = &self.system.whole.relation;
        let own = || action.map(|action| whole.of_action(space, action)).transpose();
        if self.plan.exprs[firing.fires].reads_step() {
            let steps = own()?.as_ref().unwrap_or(whole).meeting(space, &[condition], &[])?;
            return steps.sources_among(&self.reachable)?.intersects(&self.reachable);
        }
        if !self.enabled.contains_key(&action) {
            self.enabled.insert(action, own()?.as_ref().unwrap_or(whole).sources_among(&self.reachable)?);
        }
        self.enabled[&action].and(&condition)?.intersects(&self.reachable)
    }

    /// In a state where the rule is looked at, with any step at all.
    fn is_met(&self, site: RuleSite, condition: &Bdd) -> Result<bool> {
        let states = if site == RuleSite::InitialState { &self.system.init } else { &self.reachable };
        states.intersects(&self.system.space.with_valid_codes(condition)?)
    }

    fn obstacle(&mut self, rule: usize, firing: &Firing) -> Result<Obstacle> {
        let (rule, around) = (&self.plan.rules[rule], self.encoder.boolean(firing.around)?);
        if !self.is_met(rule.site, &around)? {
            return Ok(Obstacle::Other);
        }
        let (mut so_far, mut obstacle) = (around.clone(), None);
        for (&part, &(_, span)) in firing.parts.iter().zip(&rule.guard) {
            let part = self.encoder.boolean(part)?;
            if !self.is_met(rule.site, &around.and(&part)?)? {
                return Ok(Obstacle::Part(span));
            }
            so_far = so_far.and(&part)?;
            if obstacle.is_none() && !self.is_met(rule.site, &so_far)? {
                obstacle = Some(Obstacle::PartAfterOthers(span));
            }
        }
        let fires = self.encoder.boolean(firing.fires)?;
        let is_shadowed =
            rule.kind == RuleKind::Arm && rule.previous.is_some() && !self.is_met(rule.site, &fires)?;
        Ok(obstacle.unwrap_or(if is_shadowed { Obstacle::EarlierArm } else { Obstacle::Other }))
    }

    fn unreached_values(&self, values: &[ExprId], gaps: &mut Vec<Gap>) -> Result<()> {
        let (exprs, space) = (&self.plan.exprs, &self.system.space);
        let is_listable = |&var: &VarId| {
            let domain = &exprs.variable(var).domain;
            !matches!(domain, Domain::Truth | Domain::Word(_))
                && domain.size(&space.algebra) <= LARGEST_DOMAIN
        };
        let vars = exprs.vars_with_role(Role::State).filter(is_listable);
        for group in by_span(vars.map(|var| (exprs.variable(var).span, var))).into_values() {
            let domain = &exprs.variable(group[0]).domain;
            let mut missing: Vec<Value> =
                (0..domain.size(&space.algebra)).map(|code| domain.value(&space.algebra, code)).collect();
            for var in &group {
                if !missing.is_empty() {
                    space.manager.charge(exprs.variables().len())?;
                    let rows = Columns::new(space, exprs, &[values[var.index()]])?
                        .rows(&self.reachable, usize::MAX)?;
                    missing.retain(|value| rows.binary_search_by_key(value, |(row, _)| row[0]).is_err());
                }
            }
            gaps.extend((!missing.is_empty()).then_some(Gap::Values(group, missing)));
        }
        Ok(())
    }
}
