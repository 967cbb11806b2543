//! Errors for names that nothing declares, with the likeliest fix.

use super::{Checked, Elaborator, Failed, Key, NameId, Operand, Term};
use tertium_algebra::Algebra;
use tertium_source::{Diagnostic, did_you_mean};
use tertium_syntax::tree::Name;
use tertium_syntax::{Dialect, is_reserved_in_smv, limits};

impl Elaborator<'_> {
    pub(super) fn unknown_name<T>(&mut self, name: Name) -> Checked<T> {
        if !self.is_news(name) {
            return Err(Failed);
        }
        let hint = self.hint_for_name(name.text);
        self.refuse(name.span, format!("`{}` is not declared", name.text), hint)
    }

    pub(super) fn unknown_member<T>(&mut self, base: &Operand, member: Name) -> Checked<T> {
        if !self.is_news(member) {
            return Err(Failed);
        }
        let Term::Instance(instance) = base.term else {
            return self.mistyped(base, "a module instance", "only a module instance has names after a `.`");
        };
        let hint = match did_you_mean(member.text, self.names.members(instance)) {
            _ if member.text == "running" => RUNNING.into(),
            Some(hint) => hint,
            None => self.hint_for_subtraction(instance, member.text).unwrap_or_else(|| {
                let names: Vec<String> =
                    self.names.members(instance).take(9).map(|name| format!("`{name}`")).collect();
                if names.is_empty() {
                    "its module declares nothing".into()
                } else {
                    some_of("its names", names)
                }
            }),
        };
        let message = format!("{} has nothing named `{}`", self.quote(base.span), member.text);
        self.fail(Diagnostic::error(member.span, message).hint(hint))
    }

    /// Finding a hint takes a search through all names, so it is done only for errors that will be shown.
    fn is_news(&self, name: Name) -> bool {
        !self.unread_words.contains(name.text)
            && !self.blamed.contains(&name.span)
            && self.blamed.len() <= limits::ERRORS
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.exprs.symbol_named(name).is_some()
            || self.names.all_members().any(|(_, member)| member.split('.').any(|part| part == name))
    }

    fn hint_for_name(&self, name: &str) -> String {
        let is_smv = self.dialect == Dialect::Smv;
        let algebra = self.exprs.algebra();
        let indices = self.indices.iter().map(|(index, _)| *index);
        let values = algebra.elements().map(|element| algebra.name_of(element)).filter(|_| !is_smv);
        let known =
            self.names.members(self.scope).chain(self.exprs.symbol_names()).chain(indices).chain(values);
        let special = match name {
            "A" | "E" => Some(format!("it starts `{name}X`, `{name}F`, `{name}G` or `{name}[f U g]`")),
            "running" if is_smv => Some(RUNNING.into()),
            "default" | "else" | "otherwise" if is_smv => {
                Some("the last line of a `case` is written `TRUE : value;`".into())
            }
            "G" | "X" if !is_smv => {
                Some(format!("before a minus sign, the operator needs brackets, as in `{name} (-a < 1)`"))
            }
            "T" | "F" if is_smv => Some("the truth values are `TRUE` and `FALSE`".into()),
            _ if is_smv && is_reserved_in_smv(name) => {
                Some("it is a reserved word, which cannot stand here".into())
            }
            _ => self.hint_for_subtraction(self.scope, name),
        };
        special
            .or_else(|| self.hint_for_other_scope(name))
            .or_else(|| self.hint_for_other_algebra(name))
            .or_else(|| did_you_mean(name, known.chain(["TRUE", "FALSE"])))
            .unwrap_or_else(|| {
                let names: Vec<String> =
                    self.names.members(self.scope).take(9).map(|name| format!("`{name}`")).collect();
                if names.is_empty() {
                    "declare it under `VAR`".into()
                } else {
                    some_of("the names here", names)
                }
            })
    }

    fn hint_for_subtraction(&self, scope: NameId, name: &str) -> Option<String> {
        let (first, _) = name.split_once('-')?;
        let is_known = self.names.child(scope, Key::Member(first)).is_some()
            || self.indices.iter().any(|(index, _)| *index == first);
        let spaced = name.replace('-', " - ");
        is_known.then(|| format!("`-` can be part of a name; to subtract, write `{}`", spaced.trim_end()))
    }

    fn hint_for_other_scope(&self, name: &str) -> Option<String> {
        let (owner, _) = self.names.all_members().find(|&(_, member)| member == name)?;
        Some(match self.scope {
            NameId::ROOT => format!("did you mean `{}.{name}`?", self.names.path(owner)),
            _ => format!("a module sees only its own names; pass `{name}` to it as a parameter"),
        })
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
