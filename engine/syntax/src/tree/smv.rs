use super::{Binding, Declaration, Expr, Name, Property};

#[derive(Clone, Debug)]
pub struct Module<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<Name<'a>>,
    pub items: Vec<Item<'a>>,
}

#[derive(Clone, Debug)]
pub enum Item<'a> {
    Variable(VariableKind, Declaration<'a>),
    Define(Binding<'a>),
    Assign(Moment, Binding<'a>),
    Constraint(ConstraintKind, Expr<'a>),
    Compassion(Expr<'a>, Expr<'a>),
    Property(Property<'a>),
    Constants(Vec<Name<'a>>),
    Isa(Name<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    State,
    Input,
    Frozen,
}

/// When an assignment holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Init,
    Next,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstraintKind {
    Init,
    Invar,
    Trans,
    Justice,
}
