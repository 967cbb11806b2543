//! Runs a command on expressions in place of values. Branches merge at once, so the result stays small.

use super::choice::{choice_guards, chosen_member};
use super::written_parts;
use crate::elaborate::{Checked, Elaborator, Operand, TRUTH_HINT, all, some_of};
use std::collections::{BTreeMap, BTreeSet};
use tertium_model::{
    Arithmetic, Constraint, Domain, ExprId, Exprs, HazardKind, Op, Rule, RuleKind, RuleSite, Substitution,
    Type, Value, VarId, Variable,
};
use tertium_source::Span;
use tertium_syntax::tree::gclang::{Command, Conditional};
use tertium_syntax::tree::{Binding, Selector};

/// What a command has done so far, in terms of the state before its rule and of its choices.
#[derive(Clone)]
pub struct Effect {
    values: BTreeMap<VarId, ExprId>,
    /// The meet of the multi-valued conditions of the branches taken.
    weight: ExprId,
    /// True, or undefined if something was that `values` no longer shows.
    soundness: ExprId,
    /// The rule within which the command is written, and the site of the arms in it.
    parent: usize,
    site: RuleSite,
}

impl Effect {
    pub fn none(parent: usize, site: RuleSite) -> Effect {
        Effect { values: BTreeMap::new(), weight: ExprId::TRUE, soundness: ExprId::TRUE, parent, site }
    }

    /// The assignments come last, in the order of their variables.
    pub fn constraints(self, exprs: &mut Exprs, span: Span) -> Vec<Constraint> {
        let conditions =
            [self.weight, self.soundness].into_iter().filter(|&condition| condition != ExprId::TRUE);
        let mut constraints: Vec<Constraint> =
            conditions.map(|condition| Constraint::new(condition, span)).collect();
        for (var, value) in self.values {
            if value != exprs.var(var) {
                let next = exprs.next(var);
                constraints.push(Constraint { expr: exprs.equal(next, value), span, assigns: Some(var) });
            }
        }
        constraints
    }

    pub fn run<'a>(&mut self, elaborator: &mut Elaborator<'a>, command: &'a Command<'a>) -> Checked<()> {
        match command {
            Command::Assign(binding) => self.assign(elaborator, binding),
            Command::Sequence(commands) => {
                all(commands.iter().map(|command| self.run(elaborator, command))).map(drop)
            }
            Command::Choice(commands, span) => {
                elaborator.spend(commands.len().saturating_mul(commands.len()), *span)?;
                // The guard of an arm does not tell whether its branch is the chosen one.
                let place = (self.parent, RuleSite::Anywhere);
                let branches = all(commands.iter().map(|it| self.branch(elaborator, it, place, *span)))?;
                let guards = choice_guards(elaborator, branches.len(), *span)?;
                self.merge(&mut elaborator.exprs, &guards, &branches);
                Ok(())
            }
            Command::If(conditional) => self.conditional(elaborator, conditional),
        }
    }

    /// The effect after one of several commands, which is written within the rule `parent`.
    fn branch<'a>(
        &self,
        elaborator: &mut Elaborator<'a>,
        command: &'a Command<'a>,
        (parent, site): (usize, RuleSite),
        span: Span,
    ) -> Checked<Effect> {
        elaborator.spend(self.values.len() + 1, span)?;
        let mut branch = Effect { parent, site, ..self.clone() };
        branch.run(elaborator, command).map(|()| branch)
    }

    /// Under a condition between true and false, either branch can be taken, each to a degree.
    fn conditional<'a>(
        &mut self,
        elaborator: &mut Elaborator<'a>,
        written: &'a Conditional<'a>,
    ) -> Checked<()> {
        let span = written.condition.span;
        let parts = written_parts(elaborator, &written.condition);
        let (condition, arms) = self.arms(elaborator, parts.as_deref().unwrap_or_default(), written);
        let mut branches = all(written.branches.iter().zip(arms).map(|(command, arm)| {
            let place = (arm.unwrap_or(self.parent), arm.map_or(self.site, |arm| elaborator.rules[arm].site));
            let branch = self.branch(elaborator, command, place, span)?;
            if let Some(arm) = arm {
                let changed = branch.values.iter().filter(|(var, value)| self.values.get(var) != Some(value));
                elaborator.rules[arm].writes = changed.map(|(&var, _)| var).collect();
            }
            Ok(branch)
        }))?;
        parts?;
        let mut guards = vec![condition];
        if elaborator.exprs[condition].ty != Type::Bool {
            guards = choice_guards(elaborator, 2, span)?;
            let negation = elaborator.exprs.not(condition);
            for (branch, degree) in branches.iter_mut().zip([condition, negation]) {
                branch.weight = elaborator.exprs.and([branch.weight, degree]);
            }
        }
        self.merge(&mut elaborator.exprs, &guards, &branches);
        Ok(())
    }

    /// Adds a rule for each branch that is written. Returns the condition at this point, and their indices.
    #[inline(never)]
    fn arms(
        &self,
        elaborator: &mut Elaborator,
        parts: &[(ExprId, Span)],
        written: &Conditional,
    ) -> (ExprId, [Option<usize>; 2]) {
        let Elaborator { exprs, rules, .. } = elaborator;
        let guard: Vec<_> = parts.iter().map(|&(part, span)| (self.read(exprs, part), span)).collect();
        let condition = exprs.and(guard.iter().map(|&(part, _)| part));
        // Otherwise a hidden choice, and not the guard alone, says which branch a step takes.
        let is_plain = exprs[condition].ty == Type::Bool;
        let (first, site) = (rules.len(), if is_plain { self.site } else { RuleSite::Anywhere });
        let name = rules[self.parent].name.clone();
        let arm =
            |span| Rule { parent: Some(self.parent), ..Rule::new(RuleKind::Arm, name.clone(), span, site) };
        rules.push(Rule { guard, ..arm(written.spans[0]) });
        rules.extend(written.spans.get(1).map(|&span| match is_plain {
            true => Rule { previous: Some(first), ..arm(span) },
            false => Rule { guard: vec![(exprs.not(condition), written.condition.span)], ..arm(span) },
        }));
        (condition, [Some(first), written.spans.get(1).map(|_| first + 1)])
    }

    /// The last branch has no guard.
    fn merge(&mut self, exprs: &mut Exprs, guards: &[ExprId], branches: &[Effect]) {
        let select = |exprs: &mut Exprs, part: &dyn Fn(&Effect) -> ExprId| {
            exprs.case(guards.iter().copied().zip(branches.iter().map(part)), part(&branches[guards.len()]))
        };
        let written: BTreeSet<VarId> =
            branches.iter().flat_map(|branch| branch.values.keys().copied()).collect();
        for var in written {
            let old = exprs.var(var);
            self.values.insert(var, select(exprs, &|branch| branch.values.get(&var).copied().unwrap_or(old)));
        }
        self.weight = select(exprs, &|branch| branch.weight);
        self.soundness = select(exprs, &|branch| branch.soundness);
    }

    /// The expression as it is at this point of the command.
    fn read(&self, exprs: &mut Exprs, expr: ExprId) -> ExprId {
        if self.values.is_empty() {
            return expr;
        }
        Substitution::default().apply(exprs, expr, |exprs, op| {
            let Op::Var(var) = op else { return None };
            let leaf = exprs.var(var);
            Some(narrow(exprs, *self.values.get(&var)?, exprs[leaf].ty))
        })
    }

    fn keep_if_undefined(&mut self, exprs: &mut Exprs, value: ExprId) {
        let probe = exprs.equal(value, value);
        self.soundness = exprs.and([self.soundness, probe]);
    }

    fn assign<'a>(&mut self, elaborator: &mut Elaborator<'a>, binding: &'a Binding<'a>) -> Checked<()> {
        let (places, value) = (self.places(elaborator, binding), elaborator.operand(&binding.value));
        let (places, value) = (places?, value?);
        // Every value is read before any is written.
        let mut writes = Vec::new();
        for (guard, target) in &places {
            for (target, value) in elaborator.scalar_assignments(target, &value)? {
                writes.push((*guard, self.plan(elaborator, &target, &value, binding.span)?));
            }
        }
        let exprs = &mut elaborator.exprs;
        for (guard, (var, value)) in writes {
            let old = self.values.get(&var).copied().unwrap_or_else(|| exprs.var(var));
            self.keep_if_undefined(exprs, old);
            self.values.insert(var, exprs.if_then_else(guard, value, old));
        }
        Ok(())
    }

    /// What the left side can stand for, each with its condition.
    fn places<'a>(
        &mut self,
        elaborator: &mut Elaborator<'a>,
        Binding { target, .. }: &'a Binding<'a>,
    ) -> Checked<Vec<(ExprId, Operand)>> {
        let mut places = vec![(ExprId::TRUE, elaborator.assigned(target, &[])?)];
        for selector in &target.selectors {
            let Selector::Index(index) = selector else {
                return elaborator.refuse(
                    target.span,
                    "only a variable or an array element can be assigned",
                    "write `a[i] := value`",
                );
            };
            let array = elaborator.array(&places[0].1)?;
            let index = elaborator.index(index)?;
            let index = self.read(&mut elaborator.exprs, index);
            let (mut picks, is_total) = elaborator.picks(array.axis, index, target.span)?;
            let exprs = &mut elaborator.exprs;
            if !is_total {
                let is_safe = exprs.or(picks.iter().map(|&(guard, _)| guard));
                let hazard = HazardKind::BadIndex { index, low: array.axis.low, high: array.axis.high };
                let probe = exprs.guarded(is_safe, ExprId::TRUE, hazard, target.span);
                self.keep_if_undefined(exprs, probe);
            }
            if picks.is_empty() {
                // An element that is never picked still gives the value a type to meet.
                picks.push((ExprId::FALSE, 0));
            }
            let mut inner = Vec::new();
            for (outer_guard, place) in &places {
                let array = elaborator.array(place)?;
                inner.extend(picks.iter().map(|&(guard, position)| {
                    let element = Operand { term: array.elements[position].clone(), span: target.span };
                    (elaborator.exprs.and([*outer_guard, guard]), element)
                }));
            }
            places = inner;
        }
        Ok(places)
    }

    /// The variable, and the value that it gets.
    fn plan(
        &self,
        elaborator: &mut Elaborator,
        target: &Operand,
        value: &Operand,
        span: Span,
    ) -> Checked<(VarId, ExprId)> {
        let var = elaborator.variable_of(target)?;
        let term = elaborator.assignable(target, value)?;
        let chosen = chosen_member(elaborator, &term, value.span)?;
        check_literal(elaborator, var, chosen, value.span)?;
        let exprs = &mut elaborator.exprs;
        let chosen = self.read(exprs, chosen);
        let is_safe = exprs.in_domain(chosen, &exprs.variable(var).domain.clone());
        Ok((var, exprs.guarded(is_safe, chosen, HazardKind::OutOfRange { target: var, value: chosen }, span)))
    }
}

/// A name that the variable can never hold is a mistake whether or not the rule can fire.
fn check_literal(elaborator: &mut Elaborator, var: VarId, value: ExprId, span: Span) -> Checked<()> {
    let exprs = &elaborator.exprs;
    let Variable { name, domain, .. } = exprs.variable(var);
    let (value, hint) = match (exprs.as_constant(value), domain) {
        (Some(value @ Value::Partial(_)), Domain::Bool) => (value, TRUTH_HINT.into()),
        (Some(value @ Value::Symbol(_)), Domain::Enum(values)) if !values.contains(&value) => {
            let values =
                values.iter().take(9).map(|&value| format!("`{}`", exprs.spell(value, Type::Symbolic)));
            (value, some_of("its values", values.collect()))
        }
        _ => return Ok(()),
    };
    elaborator.refuse(
        span,
        format!("`{name}` cannot have the value `{}`", exprs.spell(value, Type::Truth)),
        hint,
    )
}

/// A value that is within `ty` wherever it is defined, in a form whose type says so.
fn narrow(exprs: &mut Exprs, value: ExprId, ty: Type) -> ExprId {
    match (exprs[value].ty, ty) {
        (own, _) if own.join(ty) == Some(ty) => value,
        (Type::Integer { low: least, .. }, Type::Integer { low, high }) => {
            let size = high - low + 1;
            // A multiple of the size keeps the dividend from looking negative.
            let turns = ((low - least).max(0) + size - 1) / size;
            let steps = [
                (Arithmetic::Add, turns * size - low),
                (Arithmetic::Remainder, size),
                (Arithmetic::Add, low),
            ];
            let apply = |value, (op, number): (Arithmetic, i128)| {
                let operand = exprs.integer(number);
                if number == 0 { Ok(value) } else { exprs.arithmetic(op, value, operand) }
            };
            steps.into_iter().try_fold(value, apply).unwrap_or(value)
        }
        _ => exprs.equal(value, ExprId::TRUE),
    }
}
