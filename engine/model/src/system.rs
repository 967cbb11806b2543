use crate::{ExprId, Exprs, Property, Rule, VarId};
use tertium_algebra::Algebra;
use tertium_source::Span;

/// A state gives a value to each state variable, and meets every `invar` constraint.
///
/// A step from one state to another is an action and a value for each input. Its weight is the meet of
/// the action's constraints and of `trans`, or bottom if a variable outside the action's `changes`
/// differs. The weight of a transition is the join of the weights of its steps.
#[derive(Clone, Debug)]
pub struct Model {
    pub exprs: Exprs,
    /// On one state. Two-valued.
    pub init: Vec<Constraint>,
    /// On one state. Two-valued.
    pub invar: Vec<Constraint>,
    pub trans: Vec<Constraint>,
    pub actions: Vec<Action>,
    /// A fair path meets each of these infinitely often. They may read the step as well as its source.
    pub justice: Vec<Condition>,
    /// A fair path that meets the first infinitely often meets the second infinitely often. Two-valued.
    pub compassion: Vec<(Condition, Condition)>,
    /// A dead end that meets one of these is no defect. On one state, and two-valued.
    pub final_states: Vec<Condition>,
    pub paths: Paths,
    /// Named expressions on one state that a trace shows beside the variables.
    pub labels: Vec<(String, ExprId)>,
    pub rules: Vec<Rule>,
    pub properties: Vec<Property>,
    /// Whether lowering found the variables' values, so that one which is never reached is no slip.
    pub has_inferred_domains: bool,
    /// Whether this is only some paths of a system that could not be explored to its end. An invariant that
    /// fails here, or a dead end, is the system's own. Nothing else about the system follows.
    pub is_excerpt: bool,
    /// The names of actions, each with the states in which it has a step that a bound on the search leaves out.
    /// They are found only for a model without properties, which is what a program is tested against.
    pub cut_steps: Vec<(String, ExprId)>,
}

impl Model {
    pub fn new(algebra: Algebra, paths: Paths) -> Model {
        Model {
            exprs: Exprs::new(algebra),
            init: Vec::new(),
            invar: Vec::new(),
            trans: Vec::new(),
            actions: Vec::new(),
            justice: Vec::new(),
            compassion: Vec::new(),
            final_states: Vec::new(),
            paths,
            labels: Vec::new(),
            rules: Vec::new(),
            properties: Vec::new(),
            has_inferred_domains: false,
            is_excerpt: false,
            cut_steps: Vec::new(),
        }
    }

    pub fn algebra(&self) -> &Algebra {
        self.exprs.algebra()
    }

    pub fn action_ids(&self) -> impl Iterator<Item = ActionId> + use<> {
        (0..self.actions.len() as u32).map(ActionId)
    }

    /// The justice conditions, and both halves of each compassion pair.
    pub fn fairness_conditions(&self) -> impl Iterator<Item = &Condition> {
        self.justice.iter().chain(self.compassion.iter().flat_map(|(trigger, response)| [trigger, response]))
    }
}

/// What becomes of a path that runs into a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paths {
    /// It stays there for ever.
    Stay,
    /// It does not count, as in NuSMV. Neither does an initial state from which no fair path starts.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActionId(pub u32);

impl ActionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A rule, a process, or the whole of a synchronous model.
#[derive(Clone, Debug)]
pub struct Action {
    /// What a trace calls a step of this action. A model's only action needs no name.
    pub name: Option<String>,
    pub span: Span,
    /// The state variables that it does not keep, in ascending order. One that nothing constrains is free.
    pub changes: Vec<VarId>,
    pub constraints: Vec<Constraint>,
}

/// Where its expression is undefined, a constraint counts as met, and flags the state or step.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub expr: ExprId,
    pub span: Span,
    /// Set on an assignment, and a promise that it cannot block: it is two-valued, and some value of
    /// this variable meets it whatever the others are. (In `trans` and in an action, that is the next
    /// value.) No two assignments that bind one state or step have the same target, and they depend on
    /// each other in no cycle, counting those of `invar` on the state that is being chosen.
    pub assigns: Option<VarId>,
}

impl Constraint {
    pub fn new(expr: ExprId, span: Span) -> Constraint {
        Constraint { expr, span, assigns: None }
    }
}

/// Like a property, a condition must be defined wherever the model can get to.
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    pub expr: ExprId,
    pub span: Span,
    /// Whether its text reads a step, even in a part that was folded away.
    pub reads_step: bool,
}
