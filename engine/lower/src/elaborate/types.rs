//! Types, and the variables that a declaration stands for.

use super::{Checked, Elaborator, Meaning, NameId, Sort, Term, all};
use rustc_hash::FxHashSet;
use tertium_model::{Domain, Role, Value, VarId, Variable};
use tertium_source::{Diagnostic, Span, nearest};
use tertium_syntax::tree::{Dimension, Element, Expr, ExprKind, Name, Type};
use tertium_syntax::{Dialect, limits};

/// The indices of an array, of which there are at most [`limits::ELEMENTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub low: i128,
    pub high: i128,
}

impl Axis {
    pub fn len(self) -> usize {
        (self.high - self.low) as usize + 1
    }
}

impl<'a> Elaborator<'a> {
    /// Makes the names in an enumeration known everywhere.
    pub fn declare_labels(&mut self, ty: &Type) {
        if let Element::Enumeration(members) = &ty.element {
            for label in members.iter().filter_map(Expr::as_name) {
                self.labels.entry(self.exprs.symbol(label.text)).or_insert(label.span);
            }
        }
    }

    /// Gives a name that was declared as `Untyped` its variables.
    pub fn declare_variables(&mut self, name: NameId, ty: &'a Type<'a>, role: Role) {
        let layout = self.attempt(|this| {
            let (axes, domain) = (this.axes(ty), this.domain(&ty.element));
            Ok((axes?, domain?))
        });
        let term = layout.and_then(|(axes, domain)| {
            let variable =
                Variable { name: self.names.path(name), domain, role, span: self.names[name].span };
            self.variables(variable, &axes)
        });
        self.names.set_meaning(name, Meaning::Term(term));
    }

    fn variables(&mut self, variable: Variable, axes: &[Axis]) -> Checked<Term> {
        let Some((&axis, inner)) = axes.split_first() else {
            let sort = Sort::of_domain(&variable.domain);
            let var = self.new_variable(variable)?;
            return Ok(Term::of(self.exprs.var(var), sort));
        };
        let element = |index| {
            let name = format!("{}[{index}]", variable.name);
            self.variables(Variable { name, domain: variable.domain.clone(), ..variable }, inner)
        };
        Ok(Term::array(axis, (axis.low..=axis.high).map(element).collect::<Checked<_>>()?))
    }

    pub fn new_variable(&mut self, variable: Variable) -> Checked<VarId> {
        let values = if let Domain::Enum(values) = &variable.domain { values.len() } else { 0 };
        self.spend(1 + (variable.name.len() + values) / 16, variable.span)?;
        if self.exprs.variables().len() == limits::VARIABLES {
            return self.too_many(variable.span, limits::VARIABLES, "variables");
        }
        Ok(self.exprs.declare(variable))
    }

    pub fn axes(&mut self, ty: &'a Type<'a>) -> Checked<Vec<Axis>> {
        let axes = all(ty.dimensions.iter().map(|dimension| self.axis(dimension)))?;
        let size = axes.iter().map(|axis| axis.len()).fold(1, usize::saturating_mul);
        if axes.len() > limits::ARRAY_DIMENSIONS || size > limits::ELEMENTS {
            return self.array_too_large(ty.span);
        }
        Ok(axes)
    }

    pub(super) fn axis(&mut self, dimension: &'a Dimension<'a>) -> Checked<Axis> {
        let ((low, high), span) = match dimension {
            Dimension::Range(range) => (self.range_type(range)?, range.span),
            Dimension::Word(width) => {
                let bits = self.constant(width)?;
                (self.word_type(false, bits, width.span)?.bounds(), width.span)
            }
        };
        if high - low < limits::ELEMENTS as i128 {
            Ok(Axis { low, high })
        } else {
            self.array_too_large(span)
        }
    }

    pub(super) fn array_too_large<T>(&mut self, span: Span) -> Checked<T> {
        let (elements, dimensions) = (limits::ELEMENTS, limits::ARRAY_DIMENSIONS);
        let message = format!("an array has at most {elements} elements, in at most {dimensions} dimensions");
        self.refuse(span, message, "each element is a variable of its own, so try a smaller array first")
    }

    fn range_type(&mut self, range: &'a Expr<'a>) -> Checked<(i128, i128)> {
        let Some((low, high)) = range.as_range() else {
            return self.refuse(range.span, "expected a range of indices", "write `array 0..3 of boolean`");
        };
        let ends = self.operands([low, high])?;
        self.range_ends(&ends[0], &ends[1])
    }

    fn domain(&mut self, element: &'a Element<'a>) -> Checked<Domain> {
        match element {
            Element::Range(range) => self.range_type(range).map(|(low, high)| Domain::Range { low, high }),
            Element::Word { signed, width } => {
                let bits = self.constant(width)?;
                self.word_type(*signed, bits, width.span).map(Domain::Word)
            }
            Element::Enumeration(members) => {
                let mut seen = FxHashSet::default();
                let values = all(members.iter().map(|member| match self.label(member)? {
                    value if seen.insert(value) => Ok(value),
                    _ => self.refuse(
                        member.span,
                        format!("{} is listed twice", self.quote(member.span)),
                        "remove one",
                    ),
                }));
                Ok(Domain::Enum(values?.into()))
            }
            Element::Named { name, arguments, is_process } => {
                match (name.text, arguments.is_empty() && !is_process) {
                    ("boolean", true) => Ok(Domain::Bool),
                    ("truth", true) if self.dialect == Dialect::Xchek => Ok(Domain::Truth),
                    _ => self.unknown_type(*name, "there is no type", ["boolean", "truth"]),
                }
            }
        }
    }

    fn label(&mut self, member: &'a Expr<'a>) -> Checked<Value> {
        match &member.kind {
            ExprKind::Name(name) => Ok(Value::Symbol(self.exprs.symbol(name))),
            ExprKind::Number(_) => self.constant(member).map(Value::Number),
            ExprKind::Prefix(_, number) if matches!(number.kind, ExprKind::Number(_)) => {
                self.constant(member).map(Value::Number)
            }
            _ => self.refuse(
                member.span,
                "an enumeration lists plain names and numbers",
                "a range needs no braces, as in `n : 0..7;`",
            ),
        }
    }

    pub fn unknown_type<'n, T>(
        &mut self,
        name: Name,
        complaint: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Checked<T> {
        let near = match name.text {
            "integer" | "int" | "real" | "clock" | "nat" | "natural" => {
                let message = format!("`{}` has no bounds, and only finite types are supported", name.text);
                let error = Diagnostic::error(name.span, message).hint("give a range, such as `0..100`");
                return self.fail(error.rewrite("0..100"));
            }
            text if self.unread_words.contains(text) && self.dialect == Dialect::Smv => {
                return Err(super::Failed);
            }
            "bool" => vec!["boolean"],
            text => self.would_show(name.span).map(|()| nearest(text, known))?,
        };
        let error = Diagnostic::error(name.span, format!("{complaint} `{}`", name.text)).suggest(&near);
        self.fail(error.or_hint(|| match self.dialect {
            Dialect::Smv => format!("write `MODULE {}`, or give Tertium the file that has it too", name.text),
            Dialect::Xchek => "the types are `boolean`, `truth`, ranges, enumerations and arrays".into(),
        }))
    }
}
