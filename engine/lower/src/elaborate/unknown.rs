//! Errors for names that nothing declares, with the likeliest fix.

use super::{Checked, Elaborator, Failed, Key, Meaning, NameId, Operand, Term};
use tertium_algebra::Algebra;
use tertium_model::{Domain, Op, Value, VarId, Variable};
use tertium_source::{Diagnostic, Severity, Span, nearest};
use tertium_syntax::tree::Name;
use tertium_syntax::{Dialect, is_reserved_in_smv, limits};

/// A variable or a value that a diagnostic speaks of. Once the model is whole, it also says where that is set.
#[derive(Clone, Copy)]
pub enum Subject {
    Variable(VarId),
    Value(Value),
}

impl Elaborator<'_> {
    pub(super) fn unknown_name<T>(&mut self, name: Name) -> Checked<T> {
        if !self.is_news(name) {
            return Err(Failed);
        }
        let error = Diagnostic::error(name.span, format!("`{}` is not declared", name.text));
        let error = match self.special_hint(name.text) {
            Some(hint) => match (self.dialect, name.text) {
                (Dialect::Smv, "default" | "else" | "otherwise" | "T") => error.hint(hint).rewrite("TRUE"),
                (Dialect::Smv, "F") => error.hint(hint).rewrite("FALSE"),
                _ => error.hint(hint),
            },
            None => self.explain_name(error, name.text),
        };
        self.fail_at(name, error)
    }

    /// For an unknown name that a variable of an enumeration is compared with.
    pub(super) fn unknown_value<T>(&mut self, name: Name, var: VarId) -> Checked<T> {
        let is_near_name = || !nearest(name.text, self.names.members(self.scope)).is_empty();
        if !self.is_news(name) || self.near_values(name.text, var).is_empty() && is_near_name() {
            return self.unknown_name(name);
        }
        let error = self.no_such_value(Severity::Error, name, var);
        self.fail_at(name, error)
    }

    fn near_values(&self, name: &str, var: VarId) -> Vec<&str> {
        let Domain::Enum(values) = &self.exprs.variable(var).domain else { return Vec::new() };
        let label = |value: &Value| {
            if let Value::Symbol(it) = *value { Some(self.exprs.symbol_name(it)) } else { None }
        };
        nearest(name, values.iter().filter_map(label))
    }

    pub(super) fn no_such_value(&mut self, severity: Severity, value: Name, var: VarId) -> Diagnostic {
        let near: Vec<String> = self.near_values(value.text, var).into_iter().map(String::from).collect();
        let Variable { name, domain, span, .. } = self.exprs.variable(var).clone();
        let diagnostic =
            Diagnostic::new(severity, value.span, format!("`{name}` has no value `{}`", value.text));
        if !near.is_empty() {
            return self.suggest(diagnostic, None, &near);
        }
        self.subjects.push((value.span, Subject::Variable(var)));
        let hint = match (&domain, domain.ty().bounds()) {
            (Domain::Enum(values), _) => {
                let spell = |&value| format!("`{}`", self.exprs.spell(value, domain.ty()));
                some_of("its values", values.iter().take(9).map(spell).collect())
            }
            (_, Some((low, high))) => format!("its values run from {low} to {high}"),
            (_, None) => super::TRUTH_HINT.into(),
        };
        diagnostic.hint(hint).related(span, format!("`{name}` is declared here"))
    }

    pub(super) fn unknown_member<T>(&mut self, base: &Operand, member: Name) -> Checked<T> {
        if !self.is_news(member) {
            return Err(Failed);
        }
        let Term::Instance(instance) = base.term else {
            return self.mistyped(base, "a module instance", "only a module instance has names after a `.`");
        };
        let message = format!("{} has nothing named `{}`", self.quote(base.span), member.text);
        let error = Diagnostic::error(member.span, message);
        let error = match self.as_subtraction(instance, member.text) {
            _ if member.text == "running" => error.hint(RUNNING),
            Some(spaced) => suggest_subtraction(error, &spaced),
            None => {
                let near = nearest(member.text, self.names.members(instance));
                self.suggest(error, Some(instance), &near).or_hint(|| {
                    self.some_names("its names", instance).unwrap_or("its module declares nothing".into())
                })
            }
        };
        self.fail_at(member, error)
    }

    /// The place of a macro's whole body is that of its use, which no fix for a name may replace.
    fn fail_at<T>(&mut self, name: Name, mut error: Diagnostic) -> Checked<T> {
        if tertium_syntax::unquoted(self.sources.snippet(name.span)) != name.text {
            error.fixes.clear();
        }
        self.fail(error)
    }

    /// Offers names of a scope or values, each with the place that declares it.
    fn suggest(
        &mut self,
        mut diagnostic: Diagnostic,
        scope: Option<NameId>,
        near: &[impl AsRef<str>],
    ) -> Diagnostic {
        for name in near.iter().map(AsRef::as_ref) {
            let entry =
                scope.and_then(|scope| self.names.child(scope, Key::Member(name))).map(|it| &self.names[it]);
            let symbol = self.exprs.symbol_named(name).filter(|_| entry.is_none());
            let declared =
                entry.map(|entry| entry.span).or(symbol.and_then(|it| self.labels.get(&it).copied()));
            if let Some(span) = declared.filter(|&span| span != Span::default()) {
                diagnostic = diagnostic.related(span, format!("`{name}` is declared here"));
            }
            if let Some(Meaning::Term(Ok(Term::Scalar(scalar)))) = entry.map(|entry| &entry.meaning)
                && let Op::Var(var) = self.exprs[scalar.expr].op
            {
                self.subjects.push((diagnostic.span, Subject::Variable(var)));
            }
            self.subjects.extend(symbol.map(|it| (diagnostic.span, Subject::Value(Value::Symbol(it)))));
        }
        let written: Vec<String> = near.iter().filter_map(|name| self.quoted(name.as_ref())).collect();
        diagnostic.suggest(&written.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn some_names(&self, subject: &str, scope: NameId) -> Option<String> {
        let names: Vec<String> = self.names.members(scope).take(9).map(|name| format!("`{name}`")).collect();
        (!names.is_empty()).then(|| some_of(subject, names))
    }

    /// Finding a hint takes a search through all names, so it is done only for errors that will be shown.
    pub fn would_show(&self, error: Span) -> Checked<()> {
        if self.blamed.contains(&error) || self.blamed.len() > limits::ERRORS { Err(Failed) } else { Ok(()) }
    }

    fn is_news(&self, name: Name) -> bool {
        !self.unread_words.contains(name.text) && self.would_show(name.span).is_ok()
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.exprs.symbol_named(name).is_some()
            || self.names.all_members().any(|(_, member)| member.split('.').any(|part| part == name))
    }

    fn special_hint(&self, name: &str) -> Option<String> {
        let is_smv = self.dialect == Dialect::Smv;
        Some(match name {
            "A" | "E" => format!("it starts `{name}X`, `{name}F`, `{name}G` or `{name}[f U g]`"),
            "running" if is_smv => RUNNING.into(),
            "default" | "else" | "otherwise" if is_smv => {
                "the last line of a `case` is written `TRUE : value;`".into()
            }
            "G" | "X" if !is_smv => {
                format!("before a minus sign, the operator needs brackets, as in `{name} (-a < 1)`")
            }
            "T" | "F" if is_smv => "the truth values are `TRUE` and `FALSE`".into(),
            _ if is_smv && is_reserved_in_smv(name) => {
                "it is a reserved word, which cannot stand here".into()
            }
            _ => return None,
        })
    }

    fn explain_name(&mut self, error: Diagnostic, name: &str) -> Diagnostic {
        if let Some(spaced) = self.as_subtraction(self.scope, name) {
            return suggest_subtraction(error, &spaced);
        }
        let owners = self.names.all_members().filter(|&(_, member)| member == name).take(3);
        let paths: Vec<String> =
            owners.map(|(owner, _)| format!("{}.{name}", self.names.path(owner))).collect();
        match self.scope {
            _ if paths.is_empty() => {}
            NameId::ROOT => return error.suggest(&paths.iter().map(String::as_str).collect::<Vec<_>>()),
            _ => {
                return error
                    .hint(format!("a module sees only its own names; pass `{name}` to it as a parameter"));
            }
        }
        if let Some(hint) = self.hint_for_other_algebra(name) {
            return error.hint(hint);
        }
        let algebra = self.exprs.algebra();
        let values = algebra.elements().map(|element| algebra.name_of(element));
        let known = (self.names.members(self.scope).chain(self.exprs.symbol_names()))
            .chain(self.indices.iter().map(|(index, _)| *index))
            .chain(self.macros.iter().copied())
            .chain(values.filter(|_| self.dialect != Dialect::Smv))
            .chain(["TRUE", "FALSE"]);
        let near: Vec<String> = nearest(name, known).into_iter().map(String::from).collect();
        self.suggest(error, Some(self.scope), &near).or_hint(|| {
            self.some_names("the names here", self.scope).unwrap_or("declare it under `VAR`".into())
        })
    }

    /// The name with spaces around its hyphens, if it starts with one that is known.
    fn as_subtraction(&self, scope: NameId, name: &str) -> Option<String> {
        let (first, _) = name.split_once('-')?;
        let is_known = self.names.child(scope, Key::Member(first)).is_some()
            || self.indices.iter().any(|(index, _)| *index == first);
        is_known.then(|| name.replace('-', " - ").trim_end().into())
    }

    fn hint_for_other_algebra(&self, name: &str) -> Option<String> {
        let mut built_in = Algebra::BUILT_IN.iter().filter_map(|name| Algebra::built_in(name));
        let other = built_in.find(|algebra| algebra.element_named(name).is_some())?;
        let algebra = self.exprs.algebra();
        if algebra.is_two_valued() && !other.is_two_valued() {
            return Some(format!("it is a value of the algebra `{}`, which you can choose", other.name()));
        }
        let values = algebra.elements().map(|element| format!("`{}`", algebra.name_of(element)));
        Some(some_of(&format!("the values of the algebra `{}`", algebra.name()), values.take(9).collect()))
            .filter(|_| algebra.element_named(name).is_none())
    }
}

fn suggest_subtraction(error: Diagnostic, spaced: &str) -> Diagnostic {
    error.hint(format!("`-` can be part of a name; to subtract, write `{spaced}`")).rewrite(spaced)
}

const RUNNING: &str = "only an instance declared with `process` has `running`, and `main` if there is one";

/// Lists up to eight things. A ninth shows that there are more.
pub fn some_of(subject: &str, mut things: Vec<String>) -> String {
    let verb = match things.len() {
        1 => "are just",
        ..=8 => "are",
        _ => "include",
    };
    things.truncate(8);
    format!("{subject} {verb} {}", tertium_source::join_words(things, "and"))
}
