use super::{Dimension, Element, Name, Part, Type};
use std::rc::Rc;
use tertium_source::Span;

#[derive(Clone)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
    /// The span with any brackets around it.
    pub outer_span: Span,
    depth: u16,
    has_ctl: bool,
    has_ltl: bool,
    has_placeholder: bool,
    has_case: bool,
}

/// Shows what was written, whichever parts it was read in.
impl std::fmt::Debug for Expr<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.kind {
            ExprKind::Part(part) => part.body.fmt(formatter),
            kind => kind.fmt(formatter),
        }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind<'a> {
    Name(&'a str),
    Number(i128),
    /// The digits of a signed decimal are its magnitude. Other digits are a bit pattern.
    Word {
        signed: bool,
        is_decimal: bool,
        width: u32,
        digits: u128,
    },
    Select(Box<Expr<'a>>, Vec<Selector<'a>>),
    Prefix(Prefix, Box<Expr<'a>>),
    /// Operators of one precedence. `->` groups to the right and the others to the left.
    Chain(Box<Expr<'a>>, Vec<Link<'a>>),
    /// A `case`, or a chain of `? :`, which has a default.
    Case(Vec<[Expr<'a>; 2]>, Option<Box<Expr<'a>>>),
    Set(Vec<Expr<'a>>),
    Array(Vec<Expr<'a>>),
    Call(Name<'a>, Vec<Expr<'a>>),
    ConstArray(Box<Type<'a>>, Box<Expr<'a>>),
    Quantified(Quantifier, Vec<Binder<'a>>, Box<Expr<'a>>),
    Temporal(Box<Temporal<'a>>),
    /// `?name{columns}`, with no columns if the braces are left out.
    Placeholder(Name<'a>, Vec<Expr<'a>>),
    Part(Rc<Part<'a>>),
}

#[derive(Clone, Debug)]
pub enum Selector<'a> {
    Member(Name<'a>),
    Index(Expr<'a>),
    /// The highest and the lowest bit.
    Bits(Box<[Expr<'a>; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Not,
    Minus,
    Plus,
}

#[derive(Clone, Debug)]
pub struct Link<'a> {
    pub operator: Infix,
    pub operand: Expr<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Implies,
    Iff,
    Or,
    Xor,
    Xnor,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Union,
    Range,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Concatenate,
}

impl Infix {
    /// Each operator with its spellings, of which the first is SMV's.
    pub(crate) const SPELLINGS: [(Infix, &'static [&'static str]); 23] = [
        (Infix::And, &["&", "&&", "/\\", "∧", "⋀", "˄", "\u{f0d9}"]),
        (Infix::Equal, &["=", "=="]),
        (Infix::Or, &["|", "||", "\\/", "∨", "⋁", "˅", "\u{f0da}"]),
        (
            Infix::Implies,
            &["->", "=>", "→", "⇒", "⟶", "⟹", "–>", "—>", "−>", "\u{f0ae}", "\u{f0de}", "\u{f0e0}"],
        ),
        (Infix::Iff, &["<->", "<=>", "↔", "⇔", "⟷", "⟺", "<–>", "\u{f0ab}", "\u{f0db}"]),
        (Infix::NotEqual, &["!=", "≠", "\u{338}=", "\u{f0b9}"]),
        (Infix::Less, &["<"]),
        (Infix::AtMost, &["<=", "≤", "⩽", "⊑", "\u{f0a3}"]),
        (Infix::Greater, &[">"]),
        (Infix::AtLeast, &[">=", "≥", "⩾", "⊒", "\u{f0b3}"]),
        (Infix::Add, &["+"]),
        (Infix::Subtract, &["-", "−"]),
        (Infix::Multiply, &["*", "×", "∗"]),
        (Infix::Divide, &["/"]),
        (Infix::Remainder, &["mod"]),
        (Infix::Range, &[".."]),
        (Infix::In, &["in", "∈"]),
        (Infix::Union, &["union", "∪"]),
        (Infix::Xor, &["xor", "⊕"]),
        (Infix::Xnor, &["xnor"]),
        (Infix::ShiftLeft, &["<<"]),
        (Infix::ShiftRight, &[">>"]),
        (Infix::Concatenate, &["::"]),
    ];

    pub fn spelling(self) -> &'static str {
        let entry = Infix::SPELLINGS.iter().find(|(operator, _)| *operator == self);
        entry.expect("every operator is listed").1[0]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Exists,
    All,
}

/// `name in values`
#[derive(Clone, Debug)]
pub struct Binder<'a> {
    pub name: Name<'a>,
    pub values: Expr<'a>,
}

#[derive(Clone, Debug)]
pub struct Temporal<'a> {
    /// None in LTL.
    pub quantifier: Option<Quantifier>,
    pub modality: Modality,
    pub bounds: Option<(u32, u32)>,
    /// The operator as it was written.
    pub operator: Name<'a>,
    pub operands: Vec<Expr<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modality {
    Next,
    Finally,
    Globally,
    Until,
    WeakUntil,
    Release,
    Previous,
    WeakPrevious,
    Once,
    Historically,
    Since,
    Triggered,
}

impl<'a> Expr<'a> {
    pub fn new(kind: ExprKind<'a>, span: Span) -> Expr<'a> {
        let (mut has_ctl, mut has_ltl) = match &kind {
            ExprKind::Temporal(temporal) => (temporal.quantifier.is_some(), temporal.quantifier.is_none()),
            _ => (false, false),
        };
        let mut has_placeholder = matches!(kind, ExprKind::Placeholder(..));
        let mut has_case = matches!(kind, ExprKind::Case(_, None));
        let mut depth = 0;
        kind.for_each_part(&mut |part| {
            depth = depth.max(part.depth + 1);
            has_ctl |= part.has_ctl;
            has_ltl |= part.has_ltl;
            has_placeholder |= part.has_placeholder;
            has_case |= part.has_case;
        });
        Expr { kind, span, outer_span: span, depth, has_ctl, has_ltl, has_placeholder, has_case }
    }

    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    pub fn has_ltl_operator(&self) -> bool {
        self.has_ltl
    }

    pub fn has_ctl_operator(&self) -> bool {
        self.has_ctl
    }

    pub fn is_temporal(&self) -> bool {
        self.has_ctl || self.has_ltl
    }

    /// Whether it has a temporal operator or a placeholder, and so no value in a single state.
    pub fn is_formula(&self) -> bool {
        self.is_temporal() || self.has_placeholder
    }

    pub fn has_case(&self) -> bool {
        self.has_case
    }

    /// The operands that `operator` joins at the top, or else the expression alone.
    pub fn joined_by(&self, operator: Infix) -> impl Iterator<Item = &Expr<'a>> {
        let (first, links) = match &self.kind {
            ExprKind::Chain(first, links) if links.iter().all(|link| link.operator == operator) => {
                (&**first, &links[..])
            }
            _ => (self, &[][..]),
        };
        std::iter::once(first).chain(links.iter().map(|link| &link.operand))
    }

    pub fn as_name(&self) -> Option<Name<'a>> {
        if let ExprKind::Name(text) = self.kind { Some(Name { text, span: self.span }) } else { None }
    }

    /// The two ends of `low..high`.
    pub fn as_range(&self) -> Option<(&Expr<'a>, &Expr<'a>)> {
        let ExprKind::Chain(low, links) = &self.kind else { return None };
        let [Link { operator: Infix::Range, operand: high }] = &links[..] else { return None };
        Some((low, high))
    }
}

impl<'a> ExprKind<'a> {
    /// Visits the expressions directly inside this one, in source order. A [`Part`] counts as a leaf.
    pub fn for_each_part<'e>(&'e self, visit: &mut impl FnMut(&'e Expr<'a>)) {
        match self {
            ExprKind::Name(_) | ExprKind::Number(_) | ExprKind::Word { .. } | ExprKind::Part(_) => {}
            ExprKind::Select(base, selectors) => {
                visit(base);
                for selector in selectors {
                    match selector {
                        Selector::Member(_) => {}
                        Selector::Index(index) => visit(index),
                        Selector::Bits(ends) => ends.iter().for_each(&mut *visit),
                    }
                }
            }
            ExprKind::Prefix(_, operand) => visit(operand),
            ExprKind::Chain(first, links) => {
                visit(first);
                links.iter().for_each(|link| visit(&link.operand));
            }
            ExprKind::Case(arms, default) => arms.iter().flatten().chain(default.as_deref()).for_each(visit),
            ExprKind::Set(parts)
            | ExprKind::Array(parts)
            | ExprKind::Call(_, parts)
            | ExprKind::Placeholder(_, parts) => parts.iter().for_each(visit),
            ExprKind::ConstArray(ty, value) => {
                for Dimension::Range(size) | Dimension::Word(size) in &ty.dimensions {
                    visit(size);
                }
                match &ty.element {
                    Element::Range(part) | Element::Word { width: part, .. } => visit(part),
                    Element::Enumeration(parts) | Element::Named { arguments: parts, .. } => {
                        parts.iter().for_each(&mut *visit);
                    }
                }
                visit(value);
            }
            ExprKind::Quantified(_, binders, body) => {
                binders.iter().for_each(|binder| visit(&binder.values));
                visit(body);
            }
            ExprKind::Temporal(temporal) => temporal.operands.iter().for_each(visit),
        }
    }
}
