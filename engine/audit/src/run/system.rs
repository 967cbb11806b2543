//! A model, made ready to be run one state at a time.

use super::solve::Solver;
use tertium_model::{
    ActionId, Claim, Condition, Constraint, ExprId, Formula, Model, Op, Property, Role, Substitution, VarId,
};

pub struct System {
    /// Each largest part of a property that has no temporal operator is one atom.
    pub model: Model,
    /// The properties as they were lowered.
    pub written: Vec<Property>,
    pub state_vars: Vec<VarId>,
    /// The leaves of each variable, and of each action.
    pub current: Vec<ExprId>,
    pub next: Vec<ExprId>,
    pub running: Vec<ExprId>,
    /// The atoms of properties and conditions that read a step. Each step records their values.
    pub on_steps: Vec<Condition>,
    /// The other atoms, if they can be undefined.
    pub risky: Vec<Condition>,
    next_invar: Vec<Constraint>,
}

impl System {
    pub fn new(original: &Model) -> System {
        let mut model = original.clone();
        let (actions, exprs) = (model.action_ids(), &mut model.exprs);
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
        let (current, next) = exprs.var_ids().map(|var| (exprs.var(var), exprs.next(var))).unzip();
        let running = actions.map(|action| exprs.running(action)).collect();

        let exprs = &model.exprs;
        let mut atoms: Vec<Condition> =
            model.fairness_conditions().chain(&model.final_states).copied().collect();
        for formula in model.properties.iter().flat_map(|property| property.claim.formulas()) {
            let condition = |(expr, span)| Condition { expr, span, reads_step: exprs[expr].reads_step() };
            atoms.extend(Formula::atoms(formula).into_iter().map(condition));
        }
        let (on_steps, mut risky): (_, Vec<_>) = atoms.iter().partition(|atom| exprs[atom.expr].reads_step());
        risky.retain(|atom: &Condition| exprs[atom.expr].may_be_undefined);
        let (written, state_vars) =
            (original.properties.clone(), exprs.vars_with_role(Role::State).collect());
        System { written, state_vars, current, next, running, on_steps, risky, next_invar, model }
    }

    pub fn initial_states(&self) -> Solver {
        let wanted = self.state_vars.iter().map(|var| self.current[var.index()]).collect();
        Solver::new([&self.model.init[..], &self.model.invar].concat(), wanted)
    }

    /// The steps of an action, or without one, the ways to stay at a dead end. Each fills the `listed` inputs.
    pub fn steps(&self, action: Option<ActionId>, listed: &[VarId]) -> Solver {
        let inputs = listed.iter().map(|var| self.current[var.index()]);
        let changes = self.changes(action).iter().map(|var| self.next[var.index()]);
        let constraints = action.map_or(Vec::new(), |action| self.step_constraints(action));
        Solver::new(constraints, inputs.chain(changes).collect())
    }

    pub fn changes(&self, action: Option<ActionId>) -> &[VarId] {
        action.map_or(&[], |action| &self.model.actions[action.index()].changes)
    }

    pub fn step_constraints(&self, action: ActionId) -> Vec<Constraint> {
        [&self.model.actions[action.index()].constraints[..], &self.model.trans, &self.next_invar].concat()
    }

    /// The inputs that these expressions or the atoms read. No other can tell two steps apart.
    pub fn inputs_read(&self, mut roots: Vec<ExprId>) -> Vec<VarId> {
        roots.extend(self.on_steps.iter().map(|atom| atom.expr));
        let mut read = self.model.exprs.support(roots);
        read.retain(|&var| self.model.exprs.variable(var).role != Role::State);
        read
    }

    /// Whether some action has nothing but assignments to meet, so that no state is a dead end.
    pub fn is_total(&self) -> bool {
        let never_blocks = |action| self.step_constraints(action).iter().all(|each| each.assigns.is_some());
        self.model.action_ids().any(never_blocks)
    }
}
