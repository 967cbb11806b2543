//! The main procedure, and the declarations around it.

use super::Builder;
use super::library::is_output;
use super::scope::{Entity, ScopeId};
use super::tasks::{Instance, TaskType};
use super::types::Type;
use crate::program::Task;
use crate::syntax::tree::{self, Body, Declaration, Definition, ExprKind, StatementKind, Subprogram, Suffix};
use tertium_source::Span;

impl<'a> Builder<'a> {
    /// The main procedure is the last one that stands alone and has no parameters.
    pub(super) fn add_program(&mut self, units: &'a [Declaration<'a>]) {
        let as_main = |(at, unit): (usize, &'a Declaration<'a>)| match unit {
            Declaration::Subprogram(Subprogram { name, parameters, result: None, body: Some(body) })
                if parameters.is_empty() =>
            {
                Some((at, *name, body))
            }
            _ => None,
        };
        let Some((at, name, body)) = units.iter().enumerate().rev().find_map(as_main) else {
            let hint =
                "put the tasks, or the packages that have them, before or inside a `procedure Main is`";
            _ = self.refuse::<()>(Span::new(self.file, 0, 0), "there is no main procedure", hint);
            return;
        };
        self.declarations(&units[..at]);
        self.declarations(&units[at + 1..]);
        let scope = self.new_scope(self.scope);
        self.declare(name, Ok(Entity::Package(scope)));
        self.inside(scope, None, |this| this.declarations(&body.declarations));
        self.has_started = !self.instances.is_empty();
        let (scope, body) = self.open_block(scope, body);
        self.has_started = true;
        self.instances.push(Instance { ty: None, scope, parameters: Vec::new() });
        self.program.tasks.push(Task {
            name: name.text.into(),
            span: name.span,
            entries: Vec::new(),
            nodes: Vec::new(),
        });
        let outer = self.program.variables.len();
        for task in 0..self.instances.len() {
            _ = match self.instances[task].ty.map(|ty| &self.task_types[ty]) {
                None => self.add_automaton(task, &[], body),
                Some(&TaskType { body: Some(body), .. }) => {
                    self.add_automaton(task, &body.declarations, body)
                }
                Some(&TaskType { name, .. }) => self.refuse(
                    name.span,
                    format!("`{}` has no body", name.text),
                    format!("add `task body {} is`", name.text),
                ),
            };
        }
        self.find_sharing(outer);
    }

    /// A block with tasks stands for the main procedure, if that does nothing else but print fixed text.
    fn open_block(&mut self, scope: ScopeId, main: &'a Body<'a>) -> (ScopeId, &'a Body<'a>) {
        let block = self.inside(scope, None, |this| {
            let mut busy = main.statements.iter().filter(|it| !this.is_idle(it));
            match (busy.next().map(|it| &it.kind), busy.next()) {
                (Some(StatementKind::Block(block)), None) => {
                    Some(block).filter(|it| it.declarations.iter().any(|it| this.makes_tasks(it)))
                }
                _ => None,
            }
        });
        let Some(block) = block else { return (scope, main) };
        let inner = self.new_scope(scope);
        self.inside(inner, None, |this| this.declarations(&block.declarations));
        (inner, block)
    }

    fn is_idle(&self, statement: &tree::Statement) -> bool {
        let is_literal = |it: &tree::Expr| matches!(it.kind, ExprKind::Literal | ExprKind::Number(_));
        match &statement.kind {
            StatementKind::Null => true,
            StatementKind::Call(call @ tree::Expr { kind: ExprKind::Path(first, suffixes), .. }) => {
                let last = suffixes
                    .iter()
                    .rev()
                    .find_map(|it| if let Suffix::Member(name) = it { Some(name) } else { None });
                self.meanings(*first).is_empty()
                    && is_output(last.unwrap_or(first).text)
                    && call.parts().into_iter().all(is_literal)
            }
            _ => false,
        }
    }

    fn makes_tasks(&self, declaration: &Declaration) -> bool {
        match declaration {
            Declaration::Object { ty: Some(Definition::Subtype(ty) | Definition::Array(_, ty)), .. } => {
                matches!(ty.kind, ExprKind::Path(name, _) if matches!(self.meanings(name)[..], [Entity::Type(ty)] if matches!(ty.leaf(), Type::Task(..))))
            }
            other => matches!(other, Declaration::Task { .. }),
        }
    }
}
