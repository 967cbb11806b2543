//! Names with what follows them: members, indices, arguments and constraints.

use super::scope::Entity;
use super::types::{Operand, Scalar, Type};
use super::{Builder, Checked, Failed};
use crate::expr::{Expr, Op};
use crate::program::Sort;
use crate::syntax::tree::{Association, Name, Suffix};
use tertium_source::{Diagnostic, Span, nearest};

impl<'a> Builder<'a> {
    pub(super) fn path(&mut self, name: Name<'a>, mut suffixes: &'a [Suffix<'a>]) -> Checked<Entity> {
        let mut entity = match suffixes {
            [.., Suffix::Attribute(last)] if last.key() == "count" => {
                let message = "`'Count` is not supported, since entries have no queues here";
                let hint = "count the callers in a variable, with an entry that they call first";
                return self.refuse(name.span.to(last.span), message, hint);
            }
            [Suffix::Member(member), ..] if let Some(scope) = self.body_with(name, *member) => {
                Entity::Package(scope)
            }
            _ => self.lookup(name)?,
        };
        let mut span = name.span;
        while let [suffix, rest @ ..] = suffixes {
            let base = span;
            (span, suffixes) = (span.to(suffix.span()), rest);
            entity = match (suffix, rest) {
                (Suffix::Attribute(attribute), [Suffix::Apply(arguments, end), rest @ ..]) => {
                    (span, suffixes) = (span.to(*end), rest);
                    self.attribute(entity, *attribute, arguments, span)?
                }
                (Suffix::Attribute(attribute), _) => self.attribute(entity, *attribute, &[], span)?,
                (Suffix::Member(member), _) => self.selected(entity, *member, base)?,
                (Suffix::Apply(arguments, _), _) => self.applied(entity, arguments, base, span)?,
                (Suffix::Qualify(value), _) => match entity {
                    Entity::Type(ty) => {
                        Entity::Object(Operand { is_variable: false, ..self.assignable(value, &ty, base)? })
                    }
                    _ => self.ignore(value).map(|()| Entity::Library)?,
                },
            };
        }
        Ok(entity)
    }

    fn selected(&mut self, entity: Entity, member: Name<'a>, base: Span) -> Checked<Entity> {
        match entity {
            Entity::Library => Ok(Entity::Library),
            Entity::Package(scope) => match self.member(scope, member) {
                Some(Entity::Broken) => Err(Failed),
                Some(entity) => Ok(entity.clone()),
                None => self.undeclared(member, vec![scope]),
            },
            Entity::Object(Operand { ty: Type::Task(ty, _), cells, .. }) => {
                Ok(Entity::Entry(cells[0].clone(), ty, self.entry_named(ty, member)?))
            }
            _ => self.refuse(
                base,
                format!("`{}` is no task or package", self.text(base)),
                "only those have names inside them",
            ),
        }
    }

    pub(super) fn entry_named(&mut self, task_type: usize, name: Name) -> Checked<usize> {
        let task = &self.task_types[task_type];
        let entries = task.entries.iter().map(|entry| entry.name);
        if let Some(entry) = entries.clone().position(|entry| entry.key() == name.key()) {
            return Ok(entry);
        }
        let error =
            Diagnostic::error(name.span, format!("`{}` has no entry `{}`", task.name.text, name.text))
                .suggest(&nearest(name.text, entries.map(|entry| entry.text)))
                .or_hint(|| format!("declare it in the task, as `entry {};`", name.text));
        self.fail(error.related(task.name.span, "the task is declared here"))
    }

    fn applied(
        &mut self,
        entity: Entity,
        arguments: &'a [Association<'a>],
        base: Span,
        span: Span,
    ) -> Checked<Entity> {
        Ok(match (entity, arguments) {
            (
                Entity::Library
                | Entity::Type(Type::Opaque)
                | Entity::Object(Operand { ty: Type::Opaque, .. }),
                _,
            ) => {
                arguments.iter().try_for_each(|argument| self.ignore(&argument.value))?;
                Entity::Library
            }
            (Entity::Object(mut array), _) => {
                for Association { value, .. } in arguments {
                    let &Type::Array(axis, _) = &array.ty else {
                        return self.mistyped(base, &array.ty, "an array");
                    };
                    let index = self.scalar(value, axis)?;
                    self.check_range(&index, axis, value.span, "this index can be");
                    array = self.element(&array, &index, span)?;
                }
                Entity::Object(array)
            }
            (Entity::Subprogram(id), _) => Entity::Object(self.function_value(id, arguments, span)?),
            (Entity::Random(ty), [_generator]) => Entity::Object(Operand::scalar(ty, self.draw(ty, span)?)),
            (Entity::Type(Type::Scalar(ty)), [Association { value, .. }]) => {
                let wanted = if ty.sort == Sort::Integer { Scalar::INTEGER } else { ty };
                let converted = self.scalar(value, wanted)?;
                self.check_range(&converted, ty, span, "this can be");
                Entity::Object(Operand::scalar(ty, converted))
            }
            (Entity::Type(Type::Unconstrained(indices, element)), _) if indices.len() == arguments.len() => {
                let indices =
                    arguments.iter().map(|it| self.discrete(&it.value)).collect::<Checked<Vec<_>>>()?;
                Entity::Type(self.array_type(&indices, (*element).clone(), span)?)
            }
            (Entity::Type(Type::Task(ty, _)), _) => {
                Entity::Type(Type::Task(ty, self.discriminants(ty, arguments, span)?))
            }
            _ => self.refuse(
                span,
                format!("`{}` does not take these arguments here", self.text(base)),
                "see its declaration",
            )?,
        })
    }

    /// Of an array.
    pub(super) fn element(&mut self, array: &Operand, index: &Expr, span: Span) -> Checked<Operand> {
        let Type::Array(axis, element) = &array.ty else { unreachable!("the caller has looked") };
        let (size, low) = (element.size(), axis.range.low);
        let cells = match index.constant().filter(|&at| axis.range.contains(at)) {
            Some(at) => array.cells[(at - low) as usize * size..][..size].into(),
            None => {
                self.spend(array.cells.len(), span)?;
                self.note_index(index);
                let options = |cell| array.cells[cell..].iter().step_by(size).cloned();
                (0..size)
                    .map(|cell| {
                        Expr::new(Op::Pick(low), [index.clone()].into_iter().chain(options(cell)).collect())
                    })
                    .collect()
            }
        };
        self.bounded(Operand { ty: (**element).clone(), cells, is_variable: array.is_variable }, span)
    }
}
