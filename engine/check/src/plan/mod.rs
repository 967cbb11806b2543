//! Everything that is decided on expressions, before any diagram exists.

mod cone;
mod derived;
mod firing;
mod goal;
mod ltl;
mod pieces;
mod settling;
mod terms;

pub use cone::{Cone, Dependencies};
pub use firing::Firing;
pub use goal::{Goal, Refutation};
pub use ltl::{Ltl, LtlId, LtlPool};
pub use pieces::{Conjunct, Piece};
pub use settling::{Site, Suspect};
pub use terms::{Term, TermId, Terms};

use derived::Inliner;
use settling::Settling;
use tertium_model::{
    ActionId, Arithmetic, Claim, Condition, Connective, ExprId, Exprs, Formula, Model, Op, Paths, Property,
    Role, Rule, Settler, VarId,
};
use tertium_source::Span;

/// No expression that is to be encoded can be undefined. Later questions add to a plan.
pub struct Plan {
    pub exprs: Exprs,
    pub paths: Paths,
    pub action_count: usize,
    /// Variables that are a function of the others. They get no bits.
    pub derived: Vec<(VarId, ExprId)>,
    pub init: Vec<Conjunct>,
    pub invar: Vec<Conjunct>,
    pub pieces: Vec<Piece>,
    pub justice: Vec<Fairness>,
    pub compassion: Vec<[Fairness; 2]>,
    pub final_states: ExprId,
    pub suspects: Vec<Suspect>,
    /// Products and quotients of wide numbers in ascending order, with the variables that each reads.
    pub costly: Vec<(ExprId, Vec<VarId>)>,
    pub dependencies: Dependencies,
    pub terms: Terms,
    pub ltl: LtlPool,
    /// For each property, what to compute and the variables that it reads.
    pub goals: Vec<(Goal, Vec<VarId>)>,
    /// Their formulas read no derived variable, but may be undefined.
    pub properties: Vec<Property>,
    /// As the model has them.
    pub rules: Vec<Rule>,
    inliner: Inliner,
    settler: Settler,
}

pub struct Posed {
    pub goal: Goal,
    pub reads: Vec<VarId>,
    /// The states or steps in which the claim has no value.
    pub undefined: ExprId,
}

#[derive(Clone, Copy)]
pub struct Fairness {
    pub expr: ExprId,
    pub span: Span,
    pub reads_step: bool,
}

impl Plan {
    /// An operation is costly if its operands have `costly_operands` values between them.
    pub fn new(mut model: Model, costly_operands: u64) -> Plan {
        let (mut inliner, mut settler) = (Inliner::default(), Settler::default());
        let derived = derived::inline(&mut model, &mut inliner);
        let dependencies = Dependencies::new(&model, derived.iter().map(|&(var, _)| var));
        let mut pieces = pieces::split(&mut model);
        let conditions: Vec<Condition> = model.fairness_conditions().copied().collect();
        let Model {
            mut exprs,
            init,
            invar,
            trans,
            actions,
            justice,
            final_states,
            paths,
            properties,
            rules,
            ..
        } = model;
        let mut settling = Settling { exprs: &mut exprs, settler: &mut settler, suspects: Vec::new() };

        let (init, invar) = (settling.conjuncts(&init, Site::Init), settling.conjuncts(&invar, Site::Invar));
        let of_actions =
            actions.iter().zip(0..).map(|(action, id)| (&action.constraints, Some(ActionId(id))));
        for (constraints, action) in of_actions.chain([(&trans, None)]) {
            constraints.iter().for_each(|constraint| _ = settling.watch(constraint.expr, Site::Step(action)));
        }
        for conjunct in pieces.iter_mut().flat_map(|piece| &mut piece.conjuncts) {
            conjunct.expr = settling.relax(conjunct.expr);
        }
        let settle =
            |Condition { expr, span, reads_step }| Fairness { expr: settling.atom(expr), span, reads_step };
        let mut fairness: Vec<Fairness> = conditions.into_iter().map(settle).collect();
        let compassion = fairness.split_off(justice.len()).as_chunks().0.to_vec();
        let final_states: Vec<ExprId> =
            final_states.iter().map(|condition| settling.atom(condition.expr)).collect();

        let (mut terms, mut ltl) = (Terms::default(), LtlPool::default());
        let goals = properties
            .iter()
            .map(|it| Goal::new(it, &it.claim, &mut settling, &mut terms, &mut ltl))
            .collect();
        let suspects = settling.suspects;
        let mut plan = Plan {
            costly: Vec::new(),
            final_states: exprs.or(final_states),
            action_count: actions.len(),
            justice: fairness,
            exprs,
            paths,
            derived,
            init,
            invar,
            pieces,
            compassion,
            suspects,
            dependencies,
            terms,
            ltl,
            goals,
            properties,
            rules,
            inliner,
            settler,
        };
        let is_costly = |&expr: &ExprId| is_costly(&plan.exprs, expr, costly_operands.ilog2());
        let costly = plan.all_exprs().into_iter().filter(is_costly);
        plan.costly = costly.map(|expr| (expr, plan.exprs.support([expr]))).collect();
        plan
    }

    /// A further claim, made of parts of a property.
    pub fn pose(&mut self, property: usize, claim: &Claim) -> Posed {
        let mut settling =
            Settling { exprs: &mut self.exprs, settler: &mut self.settler, suspects: Vec::new() };
        let (goal, mut reads) =
            Goal::new(&self.properties[property], claim, &mut settling, &mut self.terms, &mut self.ltl);
        let suspects = settling.suspects;
        let undefined = self.exprs.or(suspects.iter().map(|suspect| suspect.undefined));
        // With the property's own cone, the two share their fixpoints.
        reads.extend(self.goals[property].1.iter().copied().chain(self.exprs.support([undefined])));
        Posed { goal, reads, undefined }
    }

    /// A CTL formula's outermost operator, or if that is universal, the existential one that refutes it.
    pub fn pose_operator(&mut self, formula: &Formula) -> TermId {
        let formula = self.settle(formula);
        let term = self.terms.of_ctl(&formula);
        if let Term::Not(refutation) = self.terms[term] { refutation } else { term }
    }

    /// The states from which an invariant's violation can be reached.
    pub fn pose_violation(&mut self, invariant: &Formula) -> TermId {
        let invariant = self.settle(invariant);
        self.terms.of_violation(&invariant)
    }

    /// See [`Terms::of_paths`].
    pub fn pose_paths(&mut self, formula: &Formula, holds: bool) -> TermId {
        let formula = self.settle(formula);
        self.terms.of_paths(&formula, holds)
    }

    /// For each slice, the paths on which an LTL formula's value lies in it.
    pub fn pose_satisfaction(&mut self, formula: &Formula) -> Vec<LtlId> {
        let negation = Formula::new(Connective::Not, [self.settle(formula)], formula.span);
        let slices = 0..self.exprs.algebra().irreducibles().len();
        slices.map(|slice| self.ltl.of_negation(&mut self.exprs, &negation, slice)).collect()
    }

    fn settle(&mut self, formula: &Formula) -> Formula {
        Settling { exprs: &mut self.exprs, settler: &mut self.settler, suspects: Vec::new() }.formula(formula)
    }

    /// An expression of the model in a form that can be encoded, which has any value where it was undefined.
    pub fn adopt(&mut self, expr: ExprId) -> ExprId {
        let inlined = self.inliner.apply(&mut self.exprs, expr);
        self.settler.settle(&mut self.exprs, inlined).value
    }

    /// The variable, or if it is derived, its value.
    pub fn adopt_variable(&mut self, var: VarId) -> ExprId {
        let leaf = self.exprs.var(var);
        self.adopt(leaf)
    }

    /// Every expression that may be encoded, operands first.
    pub fn all_exprs(&self) -> Vec<ExprId> {
        let conjuncts =
            self.pieces.iter().flat_map(|piece| &piece.conjuncts).chain(&self.init).chain(&self.invar);
        let fairness = self.justice.iter().chain(self.compassion.iter().flatten());
        let roots = (conjuncts.map(|conjunct| conjunct.expr))
            .chain(fairness.map(|condition| condition.expr))
            .chain(self.suspects.iter().map(|suspect| suspect.undefined))
            .chain(self.goals.iter().filter_map(|(goal, _)| goal.violation()))
            .chain(self.terms.atoms())
            .chain(self.ltl.atoms());
        self.exprs.post_order(roots.chain([self.final_states]), |_| false)
    }

    pub fn state_vars(&self) -> impl Iterator<Item = VarId> {
        self.exprs.vars_with_role(Role::State)
    }

    pub fn has_fairness(&self) -> bool {
        !self.justice.is_empty() || !self.compassion.is_empty()
    }
}

fn is_costly(exprs: &Exprs, expr: ExprId, least_bits: u32) -> bool {
    use Arithmetic::{Divide, Multiply, Remainder};
    let bits = |&operand: &ExprId| {
        exprs[operand].ty.bounds().map_or(0, |(low, high)| (high.abs_diff(low) + 1).ilog2())
    };
    let varies = |operand: &&ExprId| exprs.as_constant(**operand).is_none();
    matches!(exprs[expr].op, Op::Arithmetic(Multiply | Divide | Remainder))
        && exprs[expr].operands.iter().filter(varies).map(bits).sum::<u32>() >= least_bits
}
