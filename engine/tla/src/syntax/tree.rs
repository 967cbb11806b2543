use tertium_source::Span;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Module {
    pub name: Name,
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug)]
pub enum Unit {
    Extends(Vec<Name>),
    Constants(Vec<Signature>),
    Variables(Vec<Signature>),
    Recursive(Vec<Signature>),
    Assume(Option<Name>, Expr),
    Definition { definition: Definition, is_local: bool },
    Instance(Instance),
}

/// `Op(_, _)`, or a plain name.
#[derive(Clone, Debug)]
pub struct Signature {
    pub name: Name,
    pub arity: usize,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Signature>,
    /// Whether it is `f[x \in S] == …`, whose body is then the whole function and may use `f`.
    pub is_function: bool,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub name: Option<Name>,
    pub has_parameters: bool,
    pub module: Name,
    pub substitutions: Vec<(Name, Expr)>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub parts: Vec<Expr>,
    /// With its brackets.
    pub span: Span,
    pub height: usize,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A name or an operator, in its usual spelling, with its arguments. See `operators` for the other forms.
    Apply(Name),
    Number(i64),
    Text(String),
    Let(Vec<Definition>),
    /// The sets of the bounds, and then the body.
    Binding(Binder, Vec<Bound>),
    Lambda(Vec<Signature>),
    Record(Vec<Name>),
    RecordSet(Vec<Name>),
    /// The function, and then for each change a tuple of the keys on its path and the new value.
    Except,
    /// `?x{a, b}` in a query.
    Placeholder(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binder {
    All,
    Exists,
    Choose,
    /// `{x \in S : p}`
    Filter,
    /// `{e : x \in S}`
    Image,
    Function,
}

/// `x`, or `<<x, y>>`. With `x, y \in S`, each name gets its own copy of the set.
#[derive(Clone, Debug)]
pub struct Bound {
    pub names: Vec<Name>,
    pub is_tuple: bool,
}

impl Expr {
    pub fn new(kind: Kind, parts: Vec<Expr>, span: Span) -> Expr {
        let definitions = if let Kind::Let(definitions) = &kind { &definitions[..] } else { &[] };
        let below = parts.iter().chain(definitions.iter().map(|it| &it.body)).map(|it| it.height).max();
        Expr { height: below.unwrap_or(0) + 1, kind, parts, span }
    }

    /// `at` is the place of the operator itself.
    pub fn apply(operator: &str, at: Span, parts: Vec<Expr>, span: Span) -> Expr {
        Expr::new(Kind::Apply(Name { text: operator.into(), span: at }), parts, span)
    }

    pub fn is(&self, operator: &str) -> bool {
        matches!(&self.kind, Kind::Apply(name) if name.text == operator)
    }

    pub fn as_name(&self) -> Option<&Name> {
        let Kind::Apply(name) = &self.kind else { return None };
        (self.parts.is_empty() && name.text.starts_with(super::tokens::is_name_character)).then_some(name)
    }
}
