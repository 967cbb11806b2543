use super::{Binder, Binding, Declaration, Expr, Name, Property};
use tertium_source::Span;

#[derive(Clone, Debug)]
pub enum Item<'a> {
    Algebra(AlgebraName<'a>),
    Const(Binding<'a>),
    Variable(Declaration<'a>),
    Define(Binding<'a>),
    Init(Expr<'a>),
    Rule(Rule<'a>),
    Fairness(Expr<'a>),
    /// A rule, a whole family, or the member that the arguments pick.
    FairRule(Name<'a>, Vec<Expr<'a>>),
    Final(Expr<'a>),
    Property(Property<'a>),
}

#[derive(Clone, Copy, Debug)]
pub enum AlgebraName<'a> {
    BuiltIn(Name<'a>),
    File(Name<'a>),
}

#[derive(Clone, Debug)]
pub struct Rule<'a> {
    pub name: Option<Name<'a>>,
    /// Empty unless it is a family.
    pub binders: Vec<Binder<'a>>,
    pub guard: Option<Expr<'a>>,
    pub command: Command<'a>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Command<'a> {
    Assign(Box<Binding<'a>>),
    /// `skip` is the empty sequence.
    Sequence(Vec<Command<'a>>),
    Choice(Vec<Command<'a>>, Span),
    If(Box<Conditional<'a>>),
}

#[derive(Clone, Debug)]
pub struct Conditional<'a> {
    pub condition: Expr<'a>,
    pub branches: [Command<'a>; 2],
    /// From `if` to the end of the first branch, and from `else`, if it is there, to the end of the second.
    pub spans: Vec<Span>,
}
