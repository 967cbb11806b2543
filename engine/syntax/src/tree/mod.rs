//! Syntax trees. They borrow their names from the text, and are at most [`crate::limits::NESTING`] deep.

mod expr;
pub mod gclang;
mod lists;
mod part;
pub mod smv;

pub use expr::{Binder, Expr, ExprKind, Infix, Link, Modality, Prefix, Quantifier, Selector, Temporal};
pub use part::Part;

use tertium_source::{Excerpt, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// What is declared or assigned.
#[derive(Clone, Debug)]
pub struct Target<'a> {
    pub name: Name<'a>,
    pub selectors: Vec<Selector<'a>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Declaration<'a> {
    pub target: Target<'a>,
    pub ty: Type<'a>,
}

/// `target := value`, whether it defines or assigns.
#[derive(Clone, Debug)]
pub struct Binding<'a> {
    pub target: Target<'a>,
    pub value: Expr<'a>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Type<'a> {
    /// Outermost first, and empty unless it is an array.
    pub dimensions: Vec<Dimension<'a>>,
    pub element: Element<'a>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Dimension<'a> {
    Range(Expr<'a>),
    /// Indexed by words of this width.
    Word(Expr<'a>),
}

#[derive(Clone, Debug)]
pub enum Element<'a> {
    Range(Expr<'a>),
    /// Names and integers.
    Enumeration(Vec<Expr<'a>>),
    Word {
        signed: bool,
        width: Expr<'a>,
    },
    /// A module, or a type with a name, such as `boolean`.
    Named {
        name: Name<'a>,
        arguments: Vec<Expr<'a>>,
        is_process: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Property<'a> {
    pub claim: Claim<'a>,
    pub name: Option<Name<'a>>,
    /// The instance after `IN`.
    pub context: Option<Target<'a>>,
    pub text: Excerpt,
    pub span: Span,
    /// The comment that says `expect: fails`.
    pub expectation: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum Claim<'a> {
    Ctl(Expr<'a>),
    Ltl(Expr<'a>),
    Invariant(Expr<'a>),
    Compute { is_max: bool, from: Box<Expr<'a>>, to: Expr<'a> },
    Psl,
}

/// A formula that stands alone.
#[derive(Clone, Debug)]
pub struct Formula<'a> {
    pub expr: Expr<'a>,
    pub text: Excerpt,
}

/// `name(parameters) := body`
#[derive(Clone, Debug)]
pub struct Macro<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<Name<'a>>,
    pub body: Expr<'a>,
}
