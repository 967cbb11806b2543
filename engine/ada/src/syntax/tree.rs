//! A program as it is written.

use tertium_source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Name<'_> {
    /// What two spellings of a name have in common.
    pub fn key(self) -> String {
        self.text.to_lowercase()
    }
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind<'a> {
    Number(i128),
    /// With its quotes.
    Character(&'a str),
    /// A string or a real number.
    Literal,
    Path(Name<'a>, Vec<Suffix<'a>>),
    Prefix(Prefix, Box<Expr<'a>>),
    /// Operators of one precedence, which group to the left.
    Chain(Box<Expr<'a>>, Vec<(Infix, Expr<'a>)>),
    Within {
        value: Box<Expr<'a>>,
        choices: Vec<Expr<'a>>,
        is_negated: bool,
    },
    Aggregate(Vec<Association<'a>>),
    /// Conditions and values in turn, and then any `else`.
    If(Vec<Expr<'a>>),
    Case(Box<Expr<'a>>, Vec<Association<'a>>),
    Range(Box<[Expr<'a>; 2]>),
    /// `Type range …`, with no range for `<>`.
    Constrained(Box<Expr<'a>>, Option<Box<Expr<'a>>>),
    Others,
}

#[derive(Debug)]
pub enum Suffix<'a> {
    Member(Name<'a>),
    /// Indices, arguments or a constraint, with the brackets' span.
    Apply(Vec<Association<'a>>, Span),
    Attribute(Name<'a>),
    /// `'(…)`
    Qualify(Expr<'a>),
}

/// `choices => value`, or a value alone.
#[derive(Debug)]
pub struct Association<'a> {
    pub choices: Vec<Expr<'a>>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Plus,
    Minus,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    And,
    AndThen,
    Or,
    OrElse,
    Xor,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Concatenate,
    Multiply,
    Divide,
    Mod,
    Rem,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Logical,
    Relational,
    Adding,
    Multiplying,
    Highest,
}

impl Infix {
    const SPELLINGS: [(Infix, &'static str); 19] = [
        (Infix::And, "and"),
        (Infix::AndThen, "and then"),
        (Infix::Or, "or"),
        (Infix::OrElse, "or else"),
        (Infix::Xor, "xor"),
        (Infix::Equal, "="),
        (Infix::NotEqual, "/="),
        (Infix::Less, "<"),
        (Infix::AtMost, "<="),
        (Infix::Greater, ">"),
        (Infix::AtLeast, ">="),
        (Infix::Add, "+"),
        (Infix::Subtract, "-"),
        (Infix::Concatenate, "&"),
        (Infix::Multiply, "*"),
        (Infix::Divide, "/"),
        (Infix::Mod, "mod"),
        (Infix::Rem, "rem"),
        (Infix::Power, "**"),
    ];

    pub fn spelt(text: &str) -> Option<Infix> {
        Infix::SPELLINGS.iter().find(|(_, spelling)| spelling.eq_ignore_ascii_case(text)).map(|it| it.0)
    }

    pub fn precedence(self) -> Precedence {
        use Infix::*;
        match self {
            And | AndThen | Or | OrElse | Xor => Precedence::Logical,
            Equal | NotEqual | Less | AtMost | Greater | AtLeast => Precedence::Relational,
            Add | Subtract | Concatenate => Precedence::Adding,
            Multiply | Divide | Mod | Rem => Precedence::Multiplying,
            Power => Precedence::Highest,
        }
    }
}

impl<'a> Expr<'a> {
    pub fn as_name(&self) -> Option<Name<'a>> {
        match &self.kind {
            ExprKind::Path(name, suffixes) if suffixes.is_empty() => Some(*name),
            _ => None,
        }
    }

    /// The expressions directly inside it, but for the choices before a `=>`.
    pub fn parts(&self) -> Vec<&Expr<'a>> {
        match &self.kind {
            ExprKind::Path(_, suffixes) => suffixes.iter().flat_map(Suffix::parts).collect(),
            ExprKind::Prefix(_, part) | ExprKind::Constrained(part, _) => vec![part],
            ExprKind::Chain(first, links) => {
                [&**first].into_iter().chain(links.iter().map(|it| &it.1)).collect()
            }
            ExprKind::Within { value, choices, .. } => [&**value].into_iter().chain(choices).collect(),
            ExprKind::Aggregate(all) => all.iter().map(|it| &it.value).collect(),
            ExprKind::If(parts) => parts.iter().collect(),
            ExprKind::Case(value, all) => {
                [&**value].into_iter().chain(all.iter().map(|it| &it.value)).collect()
            }
            ExprKind::Range(ends) => ends.iter().collect(),
            ExprKind::Number(_) | ExprKind::Character(_) | ExprKind::Literal | ExprKind::Others => Vec::new(),
        }
    }
}

impl<'a> Suffix<'a> {
    fn parts(&self) -> Vec<&Expr<'a>> {
        match self {
            Suffix::Apply(arguments, _) => arguments.iter().map(|it| &it.value).collect(),
            Suffix::Qualify(value) => vec![value],
            Suffix::Member(_) | Suffix::Attribute(_) => Vec::new(),
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Suffix::Member(name) | Suffix::Attribute(name) => name.span,
            Suffix::Apply(_, span) => *span,
            Suffix::Qualify(value) => value.span,
        }
    }
}

#[derive(Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    /// Up to the statements inside it, and without its `;`.
    pub span: Span,
}

pub type Statements<'a> = Vec<Statement<'a>>;

#[derive(Debug)]
pub enum StatementKind<'a> {
    Null,
    Assign(Expr<'a>, Expr<'a>),
    Call(Expr<'a>),
    If(Vec<(Expr<'a>, Statements<'a>)>, Statements<'a>),
    Case(Expr<'a>, Vec<(Vec<Expr<'a>>, Statements<'a>)>),
    Loop(Option<Name<'a>>, Scheme<'a>, Statements<'a>),
    Exit(Option<Name<'a>>, Option<Expr<'a>>),
    Return(Option<Expr<'a>>),
    Block(Body<'a>),
    Accept(Name<'a>, Vec<Parameter<'a>>, Statements<'a>),
    Delay(Expr<'a>),
    Select(Vec<Branch<'a>>, Option<Branch<'a>>),
    Terminate,
    Raise(Expr<'a>),
    Pragma(Name<'a>, Vec<Association<'a>>),
}

#[derive(Debug)]
pub enum Scheme<'a> {
    Endless,
    While(Expr<'a>),
    For { name: Name<'a>, over: Expr<'a>, is_reversed: bool, takes_elements: bool },
}

/// One of a `select`.
#[derive(Debug)]
pub struct Branch<'a> {
    pub guard: Option<Expr<'a>>,
    pub statements: Statements<'a>,
    /// Its first token.
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Body<'a> {
    pub declarations: Vec<Declaration<'a>>,
    pub statements: Statements<'a>,
    /// Its last token.
    pub end: Span,
}

#[derive(Debug)]
pub enum Declaration<'a> {
    /// A named number has no type.
    Object {
        names: Vec<Name<'a>>,
        is_constant: bool,
        ty: Option<Definition<'a>>,
        value: Option<Expr<'a>>,
    },
    Renaming(Name<'a>, Expr<'a>),
    Type(Name<'a>, Definition<'a>),
    Task {
        name: Name<'a>,
        is_type: bool,
        discriminants: Vec<Parameter<'a>>,
        entries: Vec<Entry<'a>>,
    },
    TaskBody(Name<'a>, Body<'a>),
    Subprogram(Subprogram<'a>),
    /// Its specification or its body.
    Package(Name<'a>, Body<'a>),
    Instance(Name<'a>, Expr<'a>),
    Use(Vec<Expr<'a>>),
}

#[derive(Debug)]
pub enum Definition<'a> {
    /// A type's name with any constraint, or a range of integers.
    Subtype(Expr<'a>),
    Enumeration(Vec<Name<'a>>),
    Modular(Expr<'a>),
    Real,
    Array(Vec<Expr<'a>>, Expr<'a>),
}

#[derive(Debug)]
pub struct Entry<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<Parameter<'a>>,
}

#[derive(Debug)]
pub struct Subprogram<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<Parameter<'a>>,
    /// A function's type.
    pub result: Option<Expr<'a>>,
    pub body: Option<Body<'a>>,
}

#[derive(Debug)]
pub struct Parameter<'a> {
    pub names: Vec<Name<'a>>,
    pub mode: Mode,
    pub ty: Expr<'a>,
    pub default: Option<Expr<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    In,
    Out,
    InOut,
}
