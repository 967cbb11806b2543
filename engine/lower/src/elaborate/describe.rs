//! What a name stands for, in words.

use super::{Elaborator, Scalar, Sort, Term};
use tertium_model::Type;
use tertium_source::{Span, join_words};

const LISTED_VALUES: usize = 8;

impl Elaborator<'_> {
    pub fn describe_name(&mut self, declaration: Span) -> Option<String> {
        let name = self.names.declared_at(declaration)?;
        let term = self.attempt(|this| this.meaning_of(name, declaration)).ok()?;
        let Term::Scalar(Scalar { expr, sort }) = term else { return Some(term.describe()) };
        let (exprs, ty) = (&self.exprs, self.exprs[expr].ty);
        let quoted = |value| format!("`{}`", exprs.spell(value, ty));
        Some(match (exprs.as_constant(expr), sort, ty) {
            (Some(value), ..) => format!("always {}", quoted(value)),
            (_, _, Type::Truth) => format!("a truth value of the algebra `{}`", exprs.algebra().name()),
            (_, Sort::Integer, Type::Integer { low, high }) => format!("an integer within `{low}..{high}`"),
            (_, Sort::Symbol | Sort::Mixed, _) => match exprs.possible_values(expr, LISTED_VALUES) {
                Some(values) if !values.is_empty() => join_words(values.into_iter().map(quoted), "or"),
                _ => sort.describe(),
            },
            _ => sort.describe(),
        })
    }
}
