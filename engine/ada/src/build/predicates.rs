//! Looks up the tasks, entries, events and variables that a predicate names.

use super::types::Type;
use super::{Builder, Checked};
use crate::predicate::{Callee, Predicate, Test};
use crate::program::{Concern, TaskId};
use crate::query::{Definition, Subject};
use crate::syntax::tree::{self, Mode, Name};
use tertium_source::{Diagnostic, nearest};

/// `Fork(2)`, `fork[2]` and `FORK_2` are one.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(['(', '[', ','], "_").replace([')', ']', ' '], "")
}

impl<'a> Builder<'a> {
    pub(super) fn predicate(
        &mut self,
        Definition { name, subject, is_embedded }: &'a Definition<'a>,
    ) -> Checked<Predicate> {
        self.spend(self.instances.len(), name.span)?;
        let test = match subject {
            Subject::State { task, condition } => {
                let [task] = self.tasks_named(*task)?[..] else {
                    return self.refuse(
                        task.span,
                        format!("`{}` is several tasks", task.text),
                        "name one, as in `Reader(1)`",
                    );
                };
                let condition =
                    self.inside(self.instances[task].scope, None, |this| this.condition(condition));
                if let Some(check) =
                    std::mem::take(&mut self.checks).iter().find(|check| check.concern == Concern::Program)
                {
                    let hint = "an index must stay within its array, and a divisor must not be zero";
                    return self.refuse(check.span, "this may have no value in some states", hint);
                }
                Test::State(condition?)
            }
            Subject::Event(event) if self.events.contains(&event.key()) => Test::Event(event.key()),
            Subject::Event(event) => {
                let error = Diagnostic::error(
                    event.span,
                    format!("the program has no event `{}`", event.text),
                )
                .suggest(&nearest(event.text, self.events.iter().map(String::as_str)))
                .or_hint(
                    || "`pragma Event (Name);` marks one, and a procedure `P` has `call_P` and `return_P`",
                );
                return self.fail(error);
            }
            Subject::Rendezvous { caller, callee, entry, values } => {
                self.rendezvous(*caller, *callee, *entry, values)?
            }
        };
        Ok(Predicate { name: name.text.into(), span: name.span, is_embedded: *is_embedded, test })
    }

    /// One task, or else all those of an array or a type. `*` is every task.
    fn tasks_named(&mut self, name: Name) -> Checked<Vec<TaskId>> {
        let wanted = plain(name.text);
        let is_meant = |full: &str| {
            plain(full).strip_suffix(&wanted).is_some_and(|it| it.is_empty() || it.ends_with('.'))
        };
        let name_of = |task: TaskId| self.program.tasks[task].name.as_str();
        let tests: [&dyn Fn(TaskId) -> bool; 4] = [
            &|task| name_of(task).eq_ignore_ascii_case(name.text),
            &|task| is_meant(name_of(task)),
            &|task| name_of(task).split_once('(').is_some_and(|(array, _)| is_meant(array)),
            &|task| {
                wanted == "*"
                    || self.instances[task].ty.is_some_and(|ty| is_meant(self.task_types[ty].name.text))
            },
        ];
        let mut found =
            tests.iter().map(|test| (0..self.instances.len()).filter(|&task| test(task)).collect::<Vec<_>>());
        if let Some(tasks) = found.find(|tasks| !tasks.is_empty()) {
            return Ok(tasks);
        }
        let names = (0..self.instances.len()).map(name_of);
        let error = Diagnostic::error(name.span, format!("there is no task `{}`", name.text))
            .suggest(&nearest(name.text, names.clone()))
            .or_hint(|| format!("the first tasks are `{}`", names.take(6).collect::<Vec<_>>().join("`, `")));
        self.fail(error)
    }

    fn rendezvous(
        &mut self,
        caller: Name,
        callee: Name,
        name: Name,
        values: &'a [tree::Expr<'a>],
    ) -> Checked<Test> {
        let (callers, tasks) = (self.tasks_named(caller)?, self.tasks_named(callee)?);
        let ty = self.instances[tasks[0]]
            .ty
            .filter(|&ty| tasks.iter().all(|&task| self.instances[task].ty == Some(ty)));
        let Some(ty) = ty else {
            return self.refuse(
                callee.span,
                format!("`{}` has no entries", callee.text),
                "the caller comes first, before the `;`",
            );
        };
        let entry = self.entry_named(ty, name)?;
        let formals = self.task_types[ty].entries[entry].formals.clone();
        let is_given = |&at: &usize| values.len() == formals.len() || formals[at].mode != Mode::Out;
        let given: Vec<usize> = (0..formals.len()).filter(is_given).collect();
        if !values.is_empty() && values.len() != given.len() {
            let message = format!(
                "`{}` has {} parameters, and {} values are given",
                name.text,
                formals.len(),
                values.len()
            );
            return self.refuse(name.span, message, "give a value for each, in their order, or for none");
        }
        let mut callees: Vec<Callee> =
            tasks.into_iter().map(|task| Callee { task, values: Vec::new() }).collect();
        for (at, value) in given.into_iter().zip(values) {
            let Type::Scalar(ty) = formals[at].ty else {
                return self.mistyped(formals[at].name.span, &formals[at].ty, "a scalar");
            };
            let fixed =
                self.inside(self.instances[callees[0].task].scope, None, |this| this.fixed(value, ty))?;
            if !ty.range.contains(fixed) {
                let hint = format!("its values are `{}`", self.spell_range(ty));
                return self.refuse(
                    value.span,
                    format!("`{}` cannot have this value", formals[at].name.text),
                    hint,
                );
            }
            for Callee { task, values } in &mut callees {
                values.push((self.program.tasks[*task].entries[entry].parameters[at].1[0], fixed));
            }
        }
        Ok(Test::Rendezvous { callers, callees, entry })
    }
}
