//! Runs a command on expressions in place of values. Branches merge at once, so the result stays small.

use crate::elaborate::{Checked, Elaborator, Operand, Shape, TRUTH_HINT, Term, all, some_of};
use std::collections::{BTreeMap, BTreeSet};
use tertium_model::{
    Arithmetic, Constraint, Domain, ExprId, Exprs, HazardKind, Op, Role, Substitution, Type, Value, VarId,
    Variable,
};
use tertium_source::Span;
use tertium_syntax::tree::gclang::Command;
use tertium_syntax::tree::{Binding, Expr, Selector};

/// What a command has done so far, in terms of the state before its rule and of its choices.
#[derive(Clone)]
pub struct Effect {
    values: BTreeMap<VarId, ExprId>,
    /// The meet of the multi-valued conditions of the branches taken.
    weight: ExprId,
    /// True, or undefined if something was that `values` no longer shows.
    soundness: ExprId,
}

impl Effect {
    pub fn none() -> Effect {
        Effect { values: BTreeMap::new(), weight: ExprId::TRUE, soundness: ExprId::TRUE }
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
                let branches = self.branches(elaborator, commands, *span)?;
                let guards = choice_guards(elaborator, branches.len(), *span)?;
                self.merge(&mut elaborator.exprs, &guards, &branches);
                Ok(())
            }
            Command::If(condition, commands) => self.conditional(elaborator, condition, commands),
        }
    }

    fn branches<'a>(
        &self,
        elaborator: &mut Elaborator<'a>,
        commands: &'a [Command<'a>],
        span: Span,
    ) -> Checked<Vec<Effect>> {
        all(commands.iter().map(|command| {
            elaborator.spend(self.values.len() + commands.len(), span)?;
            let mut branch = self.clone();
            branch.run(elaborator, command).map(|()| branch)
        }))
    }

    /// Under a condition between true and false, either branch can be taken, each to a degree.
    fn conditional<'a>(
        &mut self,
        elaborator: &mut Elaborator<'a>,
        condition: &'a Expr<'a>,
        commands: &'a [Command<'a>; 2],
    ) -> Checked<()> {
        let span = condition.span;
        let condition = elaborator.condition(condition);
        let mut branches = self.branches(elaborator, commands, span)?;
        let condition = self.read(&mut elaborator.exprs, condition?);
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

fn new_choice(elaborator: &mut Elaborator, low: i128, high: i128, span: Span) -> Checked<ExprId> {
    let name = format!("choice#{}", elaborator.exprs.variables().len());
    let domain = Domain::Range { low, high };
    let var = elaborator.new_variable(Variable { name, domain, role: Role::Choice, span })?;
    Ok(elaborator.exprs.var(var))
}

/// Conditions on a new choice, one for each alternative but the last.
fn choice_guards(elaborator: &mut Elaborator, alternatives: usize, span: Span) -> Checked<Vec<ExprId>> {
    let last = alternatives as i128 - 1;
    let choice = new_choice(elaborator, 0, last, span)?;
    let guard = |number| {
        let number = elaborator.exprs.integer(number);
        elaborator.exprs.equal(choice, number)
    };
    Ok((0..last).map(guard).collect())
}

fn chosen_member(elaborator: &mut Elaborator, set: &Term, span: Span) -> Checked<ExprId> {
    elaborator.fold(set, false, |elaborator, shape| match shape {
        Shape::One(value) => Ok(value),
        Shape::Range(low, high) => new_choice(elaborator, low, high, span),
        Shape::Union(members) => {
            let (guards, members) = (choice_guards(elaborator, members.len(), span)?, all(members)?);
            Ok(elaborator
                .exprs
                .case(guards.iter().copied().zip(members.iter().copied()), members[guards.len()]))
        }
        Shape::Case(arms, default) => {
            let arms = all(arms.into_iter().map(|(guard, member)| Ok((guard, member?))))?;
            Ok(elaborator.exprs.case(arms, default?))
        }
    })
}
