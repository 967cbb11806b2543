//! From a path to what declares it.

use crate::outline::{Declared, Kind, Outline, Scope};
use std::cell::Cell;

/// How many parameters one search may follow to their arguments. Modules that are being written can be circular.
const DETOURS: usize = 64;

impl<'a> Outline<'a> {
    /// The module or macro that an offset is in, or else `main`.
    pub fn scope_at(&self, file: usize, offset: usize) -> Option<&Scope<'a>> {
        let starts_before = |scope: &&Scope| {
            scope.start.file == self.inputs[file].file && scope.start.start as usize <= offset
        };
        self.scopes.iter().rfind(starts_before).or_else(|| self.module("main"))
    }

    fn module(&self, name: &str) -> Option<&Scope<'a>> {
        self.scopes.iter().find(|scope| scope.name == name)
    }

    /// A scope's own names, and then those that it includes.
    pub fn names<'o>(&'o self, scope: &'o Scope<'a>) -> impl Iterator<Item = &'o Declared<'a>> {
        let (mut scopes, mut done) = (vec![scope], 0);
        while let Some(scope) = scopes.get(done).filter(|_| done < DETOURS) {
            let included = scope.includes.iter().filter_map(|name| self.module(name));
            scopes.extend(included.take(DETOURS));
            done += 1;
        }
        scopes.into_iter().take(DETOURS).flat_map(|scope| &scope.names)
    }

    pub fn resolve<'o>(&'o self, scope: &'o Scope<'a>, path: &[&str]) -> Option<&'o Declared<'a>> {
        let (owner, rest) = self.enter(scope, path, &Cell::new(DETOURS));
        self.names(owner).find(|declared| declared.path == rest)
    }

    /// Each word that can follow a path and a dot, with what it declares if the name ends there.
    pub fn members<'o>(
        &'o self,
        scope: &'o Scope<'a>,
        path: &[&str],
    ) -> Vec<(&'a str, Option<&'o Declared<'a>>)> {
        let unfinished = [path, &[""]].concat();
        let (owner, rest) = self.enter(scope, &unfinished, &Cell::new(DETOURS));
        let known = rest.len() - 1;
        let longer =
            self.names(owner).filter(|it| it.path.len() > known && it.path[..known] == rest[..known]);
        longer.map(|it| (it.path[known], Some(it).filter(|it| it.path.len() == rest.len()))).collect()
    }

    /// Follows the instances that a path starts with. Gives the last one's module, and what is left of the path.
    fn enter<'o, 'p>(
        &'o self,
        mut scope: &'o Scope<'a>,
        mut path: &'p [&'p str],
        detours: &Cell<usize>,
    ) -> (&'o Scope<'a>, &'p [&'p str]) {
        if let ["self", _, ..] = path {
            path = &path[1..];
        }
        while let Some(first) =
            self.names(scope).find(|it| path.len() > it.path.len() && path.starts_with(&it.path))
            && let Some(module) = self.module_of(scope, first, detours)
        {
            (scope, path) = (module, &path[first.path.len()..]);
        }
        (scope, path)
    }

    /// The module of an instance, or of the one that a parameter is first given.
    fn module_of<'o>(
        &'o self,
        scope: &'o Scope<'a>,
        declared: &Declared,
        detours: &Cell<usize>,
    ) -> Option<&'o Scope<'a>> {
        if declared.kind != Kind::Parameter {
            return self.module(declared.instance_of.as_ref()?.0);
        }
        detours.set(detours.get().checked_sub(1)?);
        let position = scope.names.iter().position(|parameter| parameter.name == declared.name)?;
        let mut instances =
            self.scopes.iter().flat_map(|caller| caller.names.iter().map(move |it| (caller, it)));
        let (caller, argument) = instances.find_map(|(caller, instance)| {
            let (_, arguments) = instance.instance_of.as_ref().filter(|(module, _)| *module == scope.name)?;
            Some((caller, arguments.get(position).filter(|path| !path.is_empty())?))
        })?;
        let unfinished = [&argument[..], &[""]].concat();
        let (module, rest) = self.enter(caller, &unfinished, detours);
        (rest.len() == 1).then_some(module)
    }
}
