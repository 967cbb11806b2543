//! What names stand for, and where they can be seen.

use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked, Failed};
use crate::expr::Expr;
use crate::syntax::tree::Name;
use rustc_hash::FxHashMap;
use tertium_source::{Diagnostic, Span, nearest};

pub type ScopeId = usize;

#[derive(Clone)]
pub enum Entity {
    Object(Operand),
    Type(Type),
    /// Several enumerations can have one literal.
    Literals(Vec<(Scalar, i128)>),
    Subprogram(usize),
    Package(ScopeId),
    /// The number of a task, its type, and which of its entries.
    Entry(Expr, usize, usize),
    /// The `Random` of a `Discrete_Random`.
    Random(Scalar),
    /// Anything of Ada's library that says nothing about the tasks: a package, a type, a value or a subprogram.
    Library,
    /// Its declaration has an error.
    Broken,
}

#[derive(Default)]
pub struct Scope<'a> {
    parent: Option<ScopeId>,
    names: FxHashMap<String, (Name<'a>, Entity)>,
    /// The entry, subprogram or task whose body it is.
    owner: Option<Name<'a>>,
    /// The packages of its `use` clauses.
    pub used: Vec<ScopeId>,
}

impl<'a> Builder<'a> {
    pub(super) fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), ..Scope::default() });
        self.scopes.len() - 1
    }

    pub(super) fn new_scope_of(&mut self, owner: Name<'a>, parent: ScopeId) -> ScopeId {
        let scope = self.new_scope(parent);
        self.scopes[scope].owner = Some(owner);
        scope
    }

    /// The body around this place that `owner.member` reaches into, as to a parameter that is hidden.
    pub(super) fn body_with(&self, owner: Name, member: Name) -> Option<ScopeId> {
        let is_named = |&scope: &ScopeId| self.scopes[scope].owner.is_some_and(|it| it.key() == owner.key());
        self.enclosing().filter(is_named).find(|&scope| self.member(scope, member).is_some())
    }

    /// Works in a scope. If there is a name, that comes before those of the variables declared there.
    pub(super) fn inside<T>(
        &mut self,
        scope: ScopeId,
        name: Option<&str>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (outer, level, length) =
            (std::mem::replace(&mut self.scope, scope), self.level, self.prefix.len());
        self.prefix.extend(name.into_iter().flat_map(|name| [name, "."]));
        let outcome = work(self);
        self.prefix.truncate(length);
        (self.scope, self.level) = (outer, level);
        outcome
    }

    pub(super) fn declare(&mut self, name: Name<'a>, entity: Checked<Entity>) {
        let entity = entity.unwrap_or(Entity::Broken);
        match (self.scopes[self.scope].names.get_mut(&name.key()), entity) {
            (None, entity) => _ = self.scopes[self.scope].names.insert(name.key(), (name, entity)),
            (Some((_, Entity::Literals(known))), Entity::Literals(new)) => known.extend(new),
            (Some((first, known @ Entity::Subprogram(_))), Entity::Subprogram(_)) => {
                let error = Diagnostic::error(
                    name.span,
                    format!("`{}` is overloaded, which is not supported", name.text),
                );
                let error =
                    error.hint("give each a name of its own").related(first.span, "first declared here");
                *known = Entity::Broken;
                _ = self.fail::<()>(error);
            }
            (Some(&mut (first, _)), _) => _ = self.declared_twice::<()>(name, first.span),
        }
    }

    pub(super) fn declared_twice<T>(&mut self, name: Name, first: Span) -> Checked<T> {
        let error = Diagnostic::error(name.span, format!("`{}` is declared twice", name.text));
        self.fail(
            error.hint("overloading is not supported, so rename one").related(first, "first declared here"),
        )
    }

    /// Bodies are translated once all is declared, so what comes later in the text is passed over.
    pub(super) fn member(&self, scope: ScopeId, name: Name) -> Option<&Entity> {
        let (declared, entity) = self.scopes[scope].names.get(&name.key())?;
        (name.span.file != self.file || declared.span.start <= name.span.start).then_some(entity)
    }

    fn enclosing(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.scope), |&scope| self.scopes[scope].parent)
    }

    /// All that a name can mean here.
    pub(super) fn meanings(&self, name: Name) -> Vec<&Entity> {
        let mut used: Vec<ScopeId> =
            self.enclosing().flat_map(|scope| &self.scopes[scope].used).copied().collect();
        used.sort_unstable();
        used.dedup();
        let direct: Vec<&Entity> = self.enclosing().filter_map(|scope| self.member(scope, name)).collect();
        let in_use = used.into_iter().filter_map(|scope| self.member(scope, name));
        match direct[..] {
            [] => in_use.collect(),
            [Entity::Literals(_), ..] => {
                let literals = direct.into_iter().take_while(|it| matches!(it, Entity::Literals(_)));
                literals.chain(in_use.filter(|it| matches!(it, Entity::Literals(_)))).collect()
            }
            // It hides another only if their parameters are of the same types, and integer types are not told apart here.
            [Entity::Subprogram(_), ..] => {
                direct.into_iter().chain(in_use).filter(|it| matches!(it, Entity::Subprogram(_))).collect()
            }
            [nearest, ..] => vec![nearest],
        }
    }

    pub(super) fn lookup(&mut self, name: Name) -> Checked<Entity> {
        let meanings = self.meanings(name);
        let literals =
            meanings.iter().map(|it| if let Entity::Literals(all) = it { Some(all.clone()) } else { None });
        match (&meanings[..], literals.collect::<Option<Vec<_>>>()) {
            ([], _) if super::library::has(name.text) => Ok(Entity::Library),
            ([], _) => self.undeclared(name, self.enclosing().collect()),
            ([Entity::Broken], _) => Err(Failed),
            (_, Some(literals)) => Ok(Entity::Literals(literals.concat())),
            ([only], _) => Ok((*only).clone()),
            (all, _) if all.iter().all(|it| matches!(it, Entity::Library)) => Ok(Entity::Library),
            ([Entity::Subprogram(_), ..], _) => self.refuse(
                name.span,
                format!("`{}` is overloaded here, which is not supported", name.text),
                "rename one of them",
            ),
            _ => self.refuse(
                name.span,
                format!("several packages have a `{}`", name.text),
                "put one's name before it",
            ),
        }
    }

    pub(super) fn undeclared<T>(&mut self, name: Name, scopes: Vec<ScopeId>) -> Checked<T> {
        let declared = scopes.iter().flat_map(|&scope| self.scopes[scope].names.values()).map(|it| it.0.text);
        let near = nearest(name.text, declared.filter(|other| !other.eq_ignore_ascii_case(name.text)));
        let hint = match name.span.file == self.file {
            true => "declare it before its first use; a package of your own goes in the same file",
            false => "a predicate sees what is declared before the `begin` of its task, and around the task",
        };
        let error = Diagnostic::error(name.span, format!("`{}` is not declared", name.text));
        self.fail(error.suggest(&near).or_hint(|| hint))
    }
}
