//! A model, made ready to be run one state at a time.

use crate::solve::{Frame, Search, Solver, Unknown};
use std::cell::Cell;
use std::collections::BTreeSet;
use tertium_algebra::Element;
use tertium_model::{
    ActionId, Claim, Condition, Constraint, ExprId, Formula, HazardKind, Model, Op, Property, Role,
    Substitution, Type, VarId,
};
use tertium_source::Span;

pub struct System {
    /// Each largest part of a property that has no temporal operator is one atom.
    pub model: Model,
    /// The properties as they were lowered.
    pub written: Vec<Property>,
    pub search: Search,
    pub on_states: Observed,
    pub on_steps: Observed,
    next_invar: Vec<Constraint>,
}

/// The atoms of properties and conditions, whose values are recorded as the model runs.
pub struct Observed {
    atoms: Vec<Condition>,
    nodes: Vec<ExprId>,
}

impl Observed {
    fn new(model: &Model, atoms: Vec<Condition>) -> Observed {
        Observed { nodes: model.exprs.post_order(atoms.iter().map(|atom| atom.expr), |_| false), atoms }
    }

    pub fn position(&self, expr: ExprId) -> usize {
        self.atoms.iter().position(|atom| atom.expr == expr).expect("every atom is observed")
    }

    /// The value of each atom. One that is undefined is reported, and taken as `fallback`.
    pub fn read(&self, frame: &mut Frame, fallback: Element, mut report: impl FnMut(Span)) -> Box<[Element]> {
        frame.evaluate(&self.nodes);
        let read = |atom: &Condition| {
            frame.truth(atom.expr).unwrap_or_else(|| {
                report(atom.span);
                fallback
            })
        };
        self.atoms.iter().map(read).collect()
    }
}

impl System {
    pub fn new(original: &Model, tries: u64) -> System {
        let mut model = original.clone();
        let exprs = &mut model.exprs;
        for property in &mut model.properties {
            let formulas = match &mut property.claim {
                Claim::Ctl(formula) | Claim::Ltl(formula) | Claim::Invariant(formula) => vec![formula],
                Claim::Compute { from, to, .. } => vec![from, to],
                Claim::Psl => vec![],
            };
            formulas.into_iter().for_each(|formula| *formula = formula.with_merged_atoms(exprs));
        }

        let mut advance = Substitution::default();
        let mut next_invar = model.invar.clone();
        for constraint in &mut next_invar {
            constraint.expr = advance.apply(exprs, constraint.expr, |exprs, leaf| match leaf {
                Op::Var(var) => Some(exprs.next(var)),
                _ => None,
            });
        }

        let blank = exprs.undefined(HazardKind::DivisionByZero, Span::default(), Type::Bool);
        let Op::Undefined(blank) = exprs[blank].op else { unreachable!("it was just made so") };

        let formulas = model.properties.iter().flat_map(|property| property.claim.formulas());
        let atoms = formulas.flat_map(Formula::atoms).map(|(expr, span)| Condition {
            expr,
            span,
            reads_step: model.exprs[expr].reads_step(),
        });
        let (on_steps, on_states) = atoms
            .chain(model.fairness_conditions().chain(&model.final_states).copied())
            .partition(|atom| model.exprs[atom.expr].reads_step());
        System {
            written: original.properties.clone(),
            search: Search { blank, tries_left: Cell::new(tries) },
            on_states: Observed::new(&model, on_states),
            on_steps: Observed::new(&model, on_steps),
            next_invar,
            model,
        }
    }

    pub fn initial_states(&self) -> Solver {
        let Model { exprs, init, invar, .. } = &self.model;
        let unknowns = exprs.vars_with_role(Role::State).map(Unknown::Current).collect();
        Solver::new(exprs, [&init[..], invar].concat(), unknowns)
    }

    /// The steps of an action from a given state. The frame's next state must start as a copy of that one.
    pub fn steps(&self, action: ActionId) -> Solver {
        self.steps_told_apart(action, &[])
    }

    /// Likewise, with every value of the `listed` inputs, even of those that no constraint reads.
    pub fn steps_told_apart(&self, action: ActionId, listed: &[VarId]) -> Solver {
        let constraints = self.step_constraints(action);
        let inputs: BTreeSet<VarId> = self.inputs_read(&constraints).iter().chain(listed).copied().collect();
        let inputs = inputs.into_iter().map(Unknown::Current);
        let changes = self.model.actions[action.index()].changes.iter().copied().map(Unknown::Next);
        Solver::new(&self.model.exprs, constraints, inputs.chain(changes).collect())
    }

    /// The steps of an action between given states and with given inputs, which differ in hidden choices.
    pub fn hidden_choices(&self, action: ActionId) -> Solver {
        let (exprs, constraints) = (&self.model.exprs, self.step_constraints(action));
        let inputs = self.inputs_read(&constraints).into_iter();
        let choices = inputs.filter(|&var| exprs.variable(var).role == Role::Choice);
        Solver::new(exprs, constraints, choices.map(Unknown::Current).collect())
    }

    /// The ways to stay at a dead end, where inputs take any values.
    pub fn stays(&self) -> Solver {
        let inputs = self.inputs_read(&[]).into_iter().map(Unknown::Current);
        Solver::new(&self.model.exprs, Vec::new(), inputs.collect())
    }

    fn step_constraints(&self, action: ActionId) -> Vec<Constraint> {
        [&self.model.actions[action.index()].constraints[..], &self.model.trans, &self.next_invar].concat()
    }

    /// No other input can tell two steps apart, so no other is worth trying.
    fn inputs_read(&self, constraints: &[Constraint]) -> Vec<VarId> {
        let exprs = &self.model.exprs;
        let atoms = self.on_steps.atoms.iter().map(|atom| atom.expr);
        let mut read = exprs.support(constraints.iter().map(|constraint| constraint.expr).chain(atoms));
        read.retain(|&var| exprs.variable(var).role != Role::State);
        read
    }
}
