//! Task types, and the tasks that are made of them.

use super::flow::Frame;
use super::procedures::Formal;
use super::scope::{Entity, ScopeId};
use super::types::{Operand, Type};
use super::{Builder, Checked, Level};
use crate::expr::Expr;
use crate::limits;
use crate::program::{self, Move, Task};
use crate::syntax::tree::{self, Association, Body, Declaration, Name, Parameter};
use std::rc::Rc;
use tertium_source::Span;

pub struct TaskType<'a> {
    pub name: Name<'a>,
    scope: ScopeId,
    discriminants: Rc<[Formal<'a>]>,
    pub entries: Vec<Entry<'a>>,
    pub body: Option<&'a Body<'a>>,
}

#[derive(Clone)]
pub struct Entry<'a> {
    pub name: Name<'a>,
    pub formals: Rc<[Formal<'a>]>,
}

pub struct Instance {
    /// The main procedure has none.
    pub ty: Option<usize>,
    /// That of its body.
    pub scope: ScopeId,
    /// For each entry, its parameters.
    pub parameters: Vec<Vec<Operand>>,
}

impl<'a> Builder<'a> {
    pub(super) fn add_automaton(
        &mut self,
        task: usize,
        declarations: &'a [Declaration<'a>],
        body: &'a Body<'a>,
    ) -> Checked<()> {
        let name = self.program.tasks[task].name.clone();
        self.drafts.clear();
        self.checks.clear();
        (self.task, self.here) = (task, self.new_node());
        self.inside(self.instances[task].scope, Some(&name), |this| {
            this.level = Level::Task;
            this.declarations(declarations);
            this.level = Level::Inner;
            this.returnable(&body.statements);
        });
        // A conditional or timed call can tell a task that has completed from one that is about to.
        let entries = self.instances[task].ty.map_or(&[][..], |ty| &self.task_types[ty].entries);
        if entries.iter().any(|entry| self.use_of(entry).caller_polls) {
            self.step(body.end, "complete".into(), Move::Own, Vec::new())?;
        }
        self.finish_task(body.end)
    }

    /// Statements that a `return` ends.
    pub(super) fn returnable(&mut self, statements: &'a [tree::Statement<'a>]) {
        let end = self.new_node();
        self.frames.push(Frame::Return(end));
        self.statements(statements);
        self.frames.pop();
        self.continue_at(end);
    }

    pub(super) fn task_type(
        &mut self,
        name: Name<'a>,
        discriminants: &'a [Parameter<'a>],
        written: &'a [tree::Entry<'a>],
    ) -> Checked<Type> {
        self.require_outer(name.span)?;
        let (discriminants, mut entries) = (self.formals(discriminants)?, Vec::<Entry>::new());
        for &tree::Entry { name, ref parameters } in written {
            self.spend(entries.len(), name.span)?;
            if let Some(first) = entries.iter().find(|entry| entry.name.key() == name.key()) {
                return self.declared_twice(name, first.name.span);
            }
            let formals = self.formals(parameters)?;
            if let Some(open) = formals.iter().find(|formal| matches!(formal.ty, Type::Unconstrained(..))) {
                return self.refuse(
                    open.name.span,
                    "an entry's array needs fixed bounds",
                    "declare a subtype that has them",
                );
            }
            entries.push(Entry { name, formals });
        }
        self.task_types.push(TaskType { name, scope: self.scope, discriminants, entries, body: None });
        Ok(Type::Task(self.task_types.len() - 1, Rc::default()))
    }

    fn require_outer(&mut self, span: Span) -> Checked<()> {
        if self.level == Level::Outer {
            return Ok(());
        }
        let message = "a task that is made while the program runs is not supported";
        self.refuse(span, message, "declare it before the `begin` of the main procedure")
    }

    pub(super) fn add_task_body(&mut self, name: Name<'a>, body: &'a Body<'a>) -> Checked<()> {
        self.spend(self.task_types.len(), name.span)?;
        let (scope, is_broken) = (self.scope, matches!(self.member(self.scope, name), Some(Entity::Broken)));
        match self.task_types.iter_mut().find(|ty| ty.scope == scope && ty.name.key() == name.key()) {
            Some(TaskType { body: Some(_), name: first, .. }) => {
                let first = first.span;
                self.declared_twice(name, first)
            }
            Some(ty) => {
                ty.body = Some(body);
                Ok(())
            }
            None if is_broken => Ok(()),
            None => self.refuse(
                name.span,
                format!("there is no task `{}`", name.text),
                format!("put `task {};` before its body", name.text),
            ),
        }
    }

    pub(super) fn discriminants(
        &mut self,
        ty: usize,
        arguments: &'a [Association<'a>],
        span: Span,
    ) -> Checked<Rc<[i128]>> {
        let (formals, mut values) = (self.task_types[ty].discriminants.clone(), Vec::new());
        for (formal, argument) in formals.iter().zip(self.matched(&formals, arguments, span)?) {
            let value = self.argument(formal, argument)?;
            let (_, value) = self.as_scalar(value, span)?;
            values.push(self.as_fixed(&value, span)?);
        }
        self.refuse_checks().map(|()| values.into())
    }

    /// One task, or an array of them.
    pub(super) fn new_tasks(&mut self, name: &str, ty: &Type, span: Span) -> Checked<Operand> {
        self.require_outer(span)?;
        let Type::Task(id, given) = ty.leaf() else { unreachable!("the caller has looked") };
        let values = if given.is_empty() { self.discriminants(*id, &[], span)? } else { given.clone() };
        let first = self.instances.len();
        for name in self.cell_names(name, ty) {
            self.new_task(&name, *id, &values, span)?;
        }
        Ok(Operand::new(ty.clone(), (first..self.instances.len()).map(|task| Expr::number(task as i128))))
    }

    fn new_task(&mut self, name: &str, ty: usize, values: &[i128], span: Span) -> Checked<()> {
        let (task, scope) =
            (self.instances.len(), self.new_scope_of(self.task_types[ty].name, self.task_types[ty].scope));
        if task == limits::TASKS {
            return self.too_many(span, limits::TASKS, "tasks");
        }
        let (first, mut entries, mut parameters) = (self.program.variables.len(), Vec::new(), Vec::new());
        self.inside(scope, Some(name), |this| {
            for (formal, &value) in this.task_types[ty].discriminants.clone().iter().zip(values) {
                this.declare(
                    formal.name,
                    Ok(Entity::Object(Operand::new(formal.ty.clone(), [Expr::number(value)]))),
                );
            }
            for Entry { name, formals } in this.task_types[ty].entries.clone() {
                this.spend(1, span)?;
                let new = |it: &Formal| {
                    this.new_object(&format!("{}.{}", name.text, it.name.text), &it.ty, it.name.span)
                };
                let objects = formals.iter().map(new).collect::<Checked<Vec<_>>>()?;
                let cells = |(it, object): (&Formal, &Operand)| {
                    (it.mode, object.cells.iter().flat_map(Expr::variables).collect())
                };
                entries.push(program::Entry {
                    name: name.text.into(),
                    parameters: formals.iter().zip(&objects).map(cells).collect(),
                });
                parameters.push(objects);
            }
            Ok(())
        })?;
        self.program.variables[first..].iter_mut().for_each(|variable| variable.owner = Some(task));
        self.instances.push(Instance { ty: Some(ty), scope, parameters });
        self.program.tasks.push(Task {
            name: format!("{}{name}", self.prefix),
            span,
            entries,
            nodes: Vec::new(),
        });
        Ok(())
    }
}
