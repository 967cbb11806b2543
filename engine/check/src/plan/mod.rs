//! Everything that is decided on expressions, before any diagram exists.

mod cone;
mod derived;
mod goal;
mod ltl;
mod pieces;
mod terms;

pub use cone::{Cone, Dependencies};
pub use goal::{Goal, Refutation};
pub use ltl::{Ltl, LtlId, LtlPool};
pub use pieces::{Conjunct, Piece};
pub use terms::{Term, TermId, Terms};

use tertium_model::{
    ActionId, Arithmetic, Condition, Constraint, ExprId, Exprs, Model, Op, Paths, Role, Settler, VarId,
};
use tertium_source::Span;

/// No expression in a plan can be undefined, except the `expr` of a suspect.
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
}

#[derive(Clone, Copy)]
pub struct Fairness {
    pub expr: ExprId,
    pub span: Span,
    pub reads_step: bool,
}

/// An expression that might be undefined.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub expr: ExprId,
    pub undefined: ExprId,
    pub site: Site,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Init,
    Invar,
    /// A property or condition on states.
    State,
    /// On the steps of one action, or of all.
    Step(Option<ActionId>),
}

impl Plan {
    /// An operation is costly if its operands have `costly_operands` values between them.
    pub fn new(mut model: Model, costly_operands: u64) -> Plan {
        let derived = derived::inline(&mut model);
        let dependencies = Dependencies::new(&model, derived.iter().map(|&(var, _)| var));
        let mut pieces = pieces::split(&mut model);
        let conditions: Vec<Condition> = model.fairness_conditions().copied().collect();
        let Model { exprs, init, invar, trans, actions, justice, final_states, paths, properties, .. } =
            model;
        let mut settling = Settling { exprs, settler: Settler::default(), suspects: Vec::new() };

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
        let goals = properties.iter().map(|it| Goal::new(it, &mut settling, &mut terms, &mut ltl)).collect();
        let Settling { mut exprs, suspects, .. } = settling;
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
        };
        let is_costly = |&expr: &ExprId| is_costly(&plan.exprs, expr, costly_operands.ilog2());
        let costly = plan.all_exprs().into_iter().filter(is_costly);
        plan.costly = costly.map(|expr| (expr, plan.exprs.support([expr]))).collect();
        plan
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

/// Makes expressions total, and keeps a list of those that were not.
struct Settling {
    exprs: Exprs,
    settler: Settler,
    suspects: Vec<Suspect>,
}

impl Settling {
    /// Returns the expression's value wherever it is defined.
    fn watch(&mut self, expr: ExprId, site: Site) -> ExprId {
        let settled = self.settler.settle(&mut self.exprs, expr);
        if settled.undefined != ExprId::FALSE {
            self.suspects.push(Suspect { expr, undefined: settled.undefined, site });
        }
        settled.value
    }

    fn atom(&mut self, expr: ExprId) -> ExprId {
        self.watch(expr, if self.exprs[expr].reads_step() { Site::Step(None) } else { Site::State })
    }

    /// A constraint counts as met where it is undefined.
    fn relax(&mut self, expr: ExprId) -> ExprId {
        if !self.exprs[expr].may_be_undefined {
            return expr;
        }
        let settled = self.settler.settle(&mut self.exprs, expr);
        self.exprs.or([settled.undefined, settled.value])
    }

    fn conjuncts(&mut self, constraints: &[Constraint], site: Site) -> Vec<Conjunct> {
        constraints.iter().for_each(|constraint| _ = self.watch(constraint.expr, site));
        let mut conjuncts = Conjunct::all_of(&self.exprs, constraints);
        conjuncts.iter_mut().for_each(|conjunct| conjunct.expr = self.relax(conjunct.expr));
        conjuncts
    }
}
