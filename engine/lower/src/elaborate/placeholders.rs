//! The unknowns of a query, and the values that their solutions can speak of.

use super::{Checked, Elaborator, Key, NameId, Reading, Term, all};
use rustc_hash::{FxHashMap, FxHashSet};
use tertium_model::{Column, ExprId, Formula, Placeholder, Type, Value};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::tree::{Expr, ExprKind, Name};
use tertium_syntax::{Dialect, is_plain_name, limits};

impl<'a> Elaborator<'a> {
    /// The result of a translation, and the placeholders that it met, each with its first occurrence.
    pub fn querying<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> (T, Vec<(Placeholder, Span)>) {
        (translate(self), std::mem::take(&mut self.placeholders))
    }

    #[inline(never)]
    pub(super) fn placeholder(&mut self, name: Name, list: &'a [Expr<'a>], span: Span) -> Checked<Formula> {
        let known = self.placeholders.iter().position(|(known, _)| known.name == name.text);
        let index = known.unwrap_or_else(|| {
            self.placeholders.push((Placeholder { name: name.text.into(), columns: Vec::new() }, span));
            self.placeholders.len() - 1
        });
        self.spend(self.placeholders.len() + self.placeholders[index].0.columns.len(), span)?;
        let mut listed: Vec<_> = all(list.iter().map(|column| self.listed(column)))?.concat();
        let mut seen = FxHashSet::default();
        listed.retain(|(name, ..)| seen.insert(name.clone()));
        let (first, first_span) = &self.placeholders[index];
        if known.is_none() {
            self.placeholders[index].0.columns = self.columns(name, listed, span)?;
        } else if first.columns.is_empty() {
            return Err(super::Failed);
        } else if !list.is_empty() && !first.columns.iter().map(|it| it.expr).eq(listed.iter().map(|it| it.1))
        {
            let error = Diagnostic::error(span, format!("`?{}` already has another list", name.text)).hint(
                "a repeated name is one placeholder, so give it the same list or none, or use a new name",
            );
            return self.fail(error.related(*first_span, "the first list is here"));
        }
        let operands: Vec<ExprId> = self.placeholders[index].0.columns.iter().map(|it| it.expr).collect();
        Ok(Formula::atom(self.exprs.placeholder(index as u32, &operands), span))
    }

    /// The full name and the value of each scalar that one entry of a list stands for.
    fn listed(&mut self, entry: &'a Expr<'a>) -> Checked<Vec<(String, ExprId, Span)>> {
        let known = self.named.as_ref().map_or(0, |named| named.uses.len());
        let operand = self.restricted(entry, Reading::State, "a placeholder")?;
        let uses = self.named.as_ref().map_or(&[][..], |named| &named.uses[known..]);
        let names: FxHashMap<ExprId, &String> = uses.iter().map(|(name, expr)| (*expr, name)).collect();
        let is_path = matches!(entry.kind, ExprKind::Name(_) | ExprKind::Select(..));
        let (mut scalars, mut pending) = (Vec::new(), vec![&operand.term]);
        while let Some(term) = pending.pop() {
            match term {
                Term::Array(array) => pending.extend(array.elements.iter().rev()),
                Term::Scalar(scalar) if is_path && names.contains_key(&scalar.expr) => {
                    scalars.push((names[&scalar.expr].clone(), scalar.expr, entry.span));
                }
                Term::Instance(_) => return self.mistyped(&operand, "a variable", ""),
                _ => {
                    let message =
                        format!("{} is not a variable or a definition of one value", self.quote(entry.span));
                    let hint =
                        "a placeholder lists names, as in `?x{mode, a[0]}`; name an expression with `DEFINE`";
                    return self.refuse(entry.span, message, hint);
                }
            }
        }
        Ok(scalars)
    }

    fn columns(
        &mut self,
        name: Name,
        listed: Vec<(String, ExprId, Span)>,
        span: Span,
    ) -> Checked<Vec<Column>> {
        if listed.is_empty() {
            let hint = format!("list what its answer may speak of, as in `?{}{{a, b}}`", name.text);
            return self.refuse(span, format!("`?{}` has no list of variables", name.text), hint);
        }
        let valuations = |(it, _): &(Placeholder, Span)| {
            it.columns.iter().map(|column| column.values.len()).reduce(|a, b| a * b).unwrap_or(0)
        };
        let mut room = limits::VALUATIONS - self.placeholders.iter().map(valuations).sum::<usize>();
        let mut columns = Vec::new();
        for (name, expr, entry) in listed {
            let Some(mut values) = self.exprs.possible_values(expr, room) else {
                let message =
                    format!("this query's placeholders have more than {} valuations", limits::VALUATIONS);
                return self.refuse(
                    span,
                    message,
                    "list fewer variables, or a `DEFINE` that sums one up in few values",
                );
            };
            let ty = self.exprs[expr].ty;
            values.extend(values.is_empty().then(|| ty.sample()));
            room /= values.len();
            let spelled = |value| Some((value, self.literal(value, ty)?));
            let values = values.into_iter().map(spelled).collect::<Option<Vec<_>>>();
            let Some((name, values)) = self.quoted(&name).zip(values) else {
                let message = format!("no formula can state every value of `{name}`");
                return self.refuse(
                    entry,
                    message,
                    "rename what has the name of a truth value, or a `\"` in its name",
                );
            };
            columns.push(Column { name, expr, values });
        }
        Ok(columns)
    }

    /// How a formula beside the model writes a value, unless the model's names hide it.
    fn literal(&self, value: Value, ty: Type) -> Option<String> {
        let is_free = |name: &&str| self.names.child(NameId::ROOT, Key::Member(name)).is_none();
        let spelling = self.exprs.spell(value, ty);
        match (value, ty) {
            (Value::Number(number), Type::Word(word)) => {
                let (sign, kind) = (if number < 0 { "-" } else { "" }, if word.signed { 's' } else { 'u' });
                Some(format!("{sign}0{kind}d{}_{}", word.width, number.unsigned_abs()))
            }
            (Value::Number(_), _) => Some(spelling),
            (Value::Symbol(_), _) => self.quoted(&spelling),
            (Value::Bool(value), _) if self.dialect == Dialect::Smv => Some(value.to_string().to_uppercase()),
            (Value::Partial(_), _) => Some(&spelling[..]).filter(is_free).and_then(|name| self.quoted(name)),
            (Value::Bool(is_top), _) => {
                let others = if is_top { ["true", "TRUE", "True"] } else { ["false", "FALSE", "False"] };
                let means_it = |name: &&str| self.truth_value_named(name) == Some(value);
                self.quoted([&spelling[..]].into_iter().chain(others).filter(is_free).find(means_it)?)
            }
        }
    }

    /// A name in quotes if it needs them. The indices of an element stay outside.
    pub(super) fn quoted(&self, name: &str) -> Option<String> {
        let is_whole = self.exprs.symbol_named(name).is_some()
            || self.names.child(NameId::ROOT, Key::Member(name)).is_some();
        let (head, indices) = name.split_at(name.find('[').filter(|_| !is_whole).unwrap_or(name.len()));
        if self.dialect == Dialect::Smv || is_plain_name(head) {
            return Some(name.into());
        }
        (!head.contains(['"', '\n', '\r'])).then(|| format!("\"{head}\"{indices}"))
    }

    pub fn misplaced_placeholder<T>(&mut self, span: Span) -> Checked<T> {
        let hint = "it belongs in a CTL or LTL property or an invariant, under nothing but logical and temporal operators";
        self.refuse(span, "a placeholder cannot be used here", hint)
    }
}
