//! Declarations.

use super::scope::Entity;
use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked, Level};
use crate::expr::{Expr, VarId};
use crate::program::{Assignment, Move};
use crate::range::Range;
use crate::syntax::tree::{self, Body, Declaration, Definition, ExprKind, Name, Subprogram};
use tertium_source::Span;

impl<'a> Builder<'a> {
    pub(super) fn declarations(&mut self, all: &'a [Declaration<'a>]) {
        for declaration in all {
            _ = self.declaration(declaration);
        }
    }

    pub(super) fn declaration(&mut self, declaration: &'a Declaration<'a>) -> Checked<()> {
        let (name, entity) = match declaration {
            Declaration::Object { names, is_constant, ty, value } => {
                for &name in names {
                    let object = self.object(name, *is_constant, ty.as_ref(), value.as_ref());
                    self.declare(name, object.map(Entity::Object));
                }
                return Ok(());
            }
            Declaration::Type(name, definition) => (*name, self.definition(definition).map(Entity::Type)),
            Declaration::Renaming(name, renamed) => (*name, self.renamed(renamed, *name)),
            Declaration::Instance(name, generic) => (*name, self.instance(generic)),
            Declaration::Task { name, is_type, discriminants, entries } => {
                let ty = self.task_type(*name, discriminants, entries);
                let single = |ty| self.new_tasks(name.text, &ty, name.span).map(Entity::Object);
                (*name, if *is_type { ty.map(Entity::Type) } else { ty.and_then(single) })
            }
            Declaration::TaskBody(name, body) => return self.add_task_body(*name, body),
            Declaration::Subprogram(subprogram) => return self.subprogram(subprogram),
            Declaration::Package(name, body) => return self.package(*name, body),
            Declaration::Use(packages) => {
                for package in packages {
                    if let ExprKind::Path(name, suffixes) = &package.kind
                        && let Entity::Package(scope) = self.path(*name, suffixes)?
                    {
                        self.scopes[self.scope].used.push(scope);
                    }
                }
                return Ok(());
            }
        };
        self.declare(name, entity);
        self.spend(1, name.span)
    }

    fn subprogram(&mut self, subprogram: &'a Subprogram<'a>) -> Checked<()> {
        let name = subprogram.name;
        match self.member(self.scope, name) {
            Some(&Entity::Subprogram(id)) if self.subprograms[id].0.body.is_none() => {
                self.subprograms[id].0 = subprogram
            }
            _ => {
                self.declare(name, Ok(Entity::Subprogram(self.subprograms.len())));
                self.subprograms.push((subprogram, self.scope));
            }
        }
        if subprogram.result.is_none() {
            self.events.extend(["call", "return"].map(|event| format!("{event}_{}", name.key())));
        }
        self.spend(1, name.span)
    }

    /// Its specification and its body are one scope.
    fn package(&mut self, name: Name<'a>, body: &'a Body<'a>) -> Checked<()> {
        let scope = match self.member(self.scope, name) {
            Some(&Entity::Package(scope)) => scope,
            _ => {
                let scope = self.new_scope(self.scope);
                self.declare(name, Ok(Entity::Package(scope)));
                scope
            }
        };
        let tasks = self.instances.len();
        self.inside(scope, Some(name.text), |this| this.declarations(&body.declarations));
        self.has_started |= self.instances.len() > tasks;
        match body.statements.iter().find(|it| !matches!(it.kind, tree::StatementKind::Null)) {
            Some(it) => self.refuse(
                it.span,
                "statements in a package are not supported",
                "move them to the main procedure",
            ),
            None => Ok(()),
        }
    }

    fn renamed(&mut self, renamed: &'a tree::Expr<'a>, name: Name) -> Checked<Entity> {
        let ExprKind::Path(first, suffixes) = &renamed.kind else {
            return self.refuse(renamed.span, "only a name can be renamed", "declare a constant");
        };
        let (mut entity, mut effect) = (self.path(*first, suffixes)?, Vec::new());
        if let Entity::Object(object) = &mut entity
            && self.level != Level::Function
        {
            *object =
                if object.is_variable || object.is_constant() || matches!(object.ty.leaf(), Type::Task(..)) {
                    self.pinned(object, &mut effect, renamed.span)?
                } else {
                    // A function's result is computed once.
                    let copy = self.new_object(name.text, &object.ty, name.span)?;
                    effect = assignments(&copy, object);
                    Operand { is_variable: false, ..copy }
                };
        }
        self.elaborate(name.span.to(renamed.span), effect).map(|()| entity)
    }

    /// The same object, whatever later becomes of the variables in its indices. The effect saves those.
    pub(super) fn pinned(
        &mut self,
        object: &Operand,
        effect: &mut Vec<Assignment>,
        span: Span,
    ) -> Checked<Operand> {
        let mut saved: Vec<(usize, Expr)> = Vec::new();
        for index in object.cells.iter().take(1).flat_map(Expr::indices) {
            if saved.iter().all(|(identity, _)| *identity != index.identity()) {
                let ty = Scalar { range: index.range, ..Scalar::INTEGER };
                let place = self.new_variable("index", ty, span).map(|var| self.program.var(var))?;
                effect.push(Assignment { place: place.clone(), value: Some(index.clone()) });
                saved.push((index.identity(), place));
            }
        }
        let mut pin =
            |index: &Expr| saved.iter().find(|it| it.0 == index.identity()).map_or(index, |it| &it.1).clone();
        Ok(Operand {
            cells: object.cells.iter().map(|cell| cell.map_indices(&mut pin)).collect(),
            ..object.clone()
        })
    }

    fn object(
        &mut self,
        name: Name<'a>,
        is_constant: bool,
        ty: Option<&'a Definition<'a>>,
        written: Option<&'a tree::Expr<'a>>,
    ) -> Checked<Operand> {
        let type_name = match ty {
            Some(Definition::Subtype(it) | Definition::Array(_, it)) => it.as_name(),
            _ => None,
        };
        let (ty, value) = match (ty.map(|ty| self.definition(ty)).transpose()?, written) {
            (Some(ty), _) if let Type::Task(..) = ty.leaf() => {
                return self.new_tasks(name.text, &ty, name.span);
            }
            (Some(ty), Some(written)) => {
                let value = self.assignable(written, &ty, name.span)?;
                (if let Type::Unconstrained(..) = ty { value.ty.clone() } else { ty }, Some(value))
            }
            (None, Some(written)) if is_constant => {
                self.operand(written, None).map(|it| (it.ty.clone(), Some(it)))?
            }
            (Some(ty), None) if !is_constant && !matches!(ty, Type::Unconstrained(..)) => (ty, None),
            _ => {
                return self.refuse(
                    name.span,
                    format!("`{}` lacks a type, bounds or a value", name.text),
                    "add them",
                );
            }
        };
        let (span, is_lasting) =
            (written.map_or(name.span, |it| name.span.to(it.span)), self.level != Level::Inner);
        if let Some(value) = &value
            && (self.level == Level::Function || is_constant && value.is_constant())
        {
            return self.elaborate(span, Vec::new()).map(|()| Operand::new(ty, value.cells.iter().cloned()));
        }
        if self.level == Level::Function {
            return self.impure(name.span);
        }
        let object = self.new_object(name.text, &ty, name.span)?;
        let vars: Vec<VarId> = object.cells.iter().flat_map(Expr::variables).collect();
        if let (Some(name), &Type::Scalar(leaf)) = (type_name, ty.leaf()) {
            let starts = value.iter().flat_map(|it| &*it.cells).filter_map(Expr::constant).map(Range::point);
            let small = starts.fold(Range { low: 0, high: 10 }, Range::hull).within(leaf.range);
            vars.iter().for_each(|&var| self.program.variables[var].repair = Some((name.span, small)));
        }
        for (cell, &var) in vars.iter().enumerate().filter(|_| is_lasting) {
            let variable = &mut self.program.variables[var];
            let known = value.as_ref().filter(|it| it.cells[cell].constant().is_some());
            (variable.initial, variable.is_lasting) =
                (known.map_or(variable.range, |it| it.cells[cell].range.within(variable.range)), true);
        }
        match value {
            Some(value) if is_lasting && value.is_constant() => self.elaborate(span, Vec::new())?,
            Some(value) => self.elaborate(span, assignments(&object, &value))?,
            None if is_lasting => {}
            None => self.forget(vars),
        }
        Ok(Operand { is_variable: !is_constant, ..object })
    }

    /// Makes a declaration's checks and gives it its effect, in a step if it has either.
    fn elaborate(&mut self, span: Span, effect: Vec<Assignment>) -> Checked<()> {
        // All tasks are past their declarations before the main procedure goes on, which no step here waits for.
        let is_early = match self.level {
            Level::Outer => !effect.is_empty(),
            Level::Task => self.shared_reads(effect.iter().flat_map(Assignment::reads)) > 0,
            Level::Inner | Level::Function => false,
        };
        match self.level {
            _ if is_early => {
                self.checks.clear();
                let message = "this is computed from variables while the tasks are being started, which is not supported";
                self.refuse(span, message, "make those constants, or assign it after `begin`")
            }
            Level::Outer => self.refuse_checks(),
            Level::Task | Level::Inner if !effect.is_empty() || !self.checks.is_empty() => {
                self.perform(span, self.text(span), Move::Own, effect)
            }
            _ => Ok(()),
        }
    }

    /// A variable with a scalar for each of the type's.
    pub(super) fn new_object(&mut self, name: &str, ty: &Type, span: Span) -> Checked<Operand> {
        let cells = match *ty.leaf() {
            Type::Scalar(leaf) if leaf.range.is_empty() => {
                return self.refuse(
                    span,
                    format!("`{name}` can have no value"),
                    "in a range, the lower end comes first",
                );
            }
            Type::Scalar(leaf) => {
                let names = self.cell_names(name, ty);
                let cell =
                    |name: &String| self.new_variable(name, leaf, span).map(|var| self.program.var(var));
                names.iter().map(cell).collect::<Checked<_>>()?
            }
            Type::Task(..) => {
                return self.refuse(
                    span,
                    "a task cannot be passed to an entry",
                    "pass its index in an array",
                );
            }
            _ => Vec::new(),
        };
        Ok(Operand { is_variable: true, ..Operand::new(ty.clone(), cells) })
    }

    /// `A(1)`, `A(2)` and so on.
    pub(super) fn cell_names(&self, name: &str, ty: &Type) -> Vec<String> {
        match ty {
            Type::Array(index, element) => (index.range.low..=index.range.high)
                .flat_map(|at| {
                    self.cell_names(&format!("{name}({})", self.program.spell(at, index.sort)), element)
                })
                .collect(),
            _ => vec![name.into(); ty.size()],
        }
    }
}

pub fn assignments(target: &Operand, value: &Operand) -> Vec<Assignment> {
    let cells = target.cells.iter().zip(&*value.cells);
    cells.map(|(place, value)| Assignment { place: place.clone(), value: Some(value.clone()) }).collect()
}
