//! Splits an action into its disjuncts, and takes the guards off each.

use super::{Condition, Move, Question, Splitter};
use crate::eval::{Closure, Env, Outcome, Task, Title};
use crate::limits;
use crate::link::term::{Builtin, Level, Op, Term};
use crate::syntax::tree::Binder;
use tertium_model::Connective;

struct Part<'p> {
    closure: Closure<'p>,
    guards: Vec<Condition>,
    title: Option<Title<'p>>,
    /// Whether the definitions in it can still name the step.
    is_naming: bool,
    depth: usize,
}

impl<'p> Splitter<'_, 'p> {
    /// With a `subscript`, only the steps that change it count.
    pub(super) fn moves(
        &mut self,
        closure: Closure<'p>,
        title: Option<Title<'p>>,
        subscript: Option<Closure<'p>>,
    ) -> Outcome<Vec<Move>> {
        let (mut moves, is_naming) = (Vec::new(), title.is_some());
        let mut pending = vec![Part { closure, guards: Vec::new(), title, is_naming, depth: 0 }];
        while let Some(mut part) = pending.pop() {
            let (mut title, (written, outer)) =
                (part.title.clone().filter(|_| part.is_naming), &part.closure);
            if let Some(unfolded) = self.statically(|it| it.unfold_naming(written, outer, &mut title))? {
                (part.closure, part.title) = (unfolded, title.or(part.title));
            }
            let (term, env) = part.closure.clone();
            let mut conjuncts = std::slice::from_ref(term);
            if self.parts < limits::PARTS && part.depth < limits::NESTING {
                if let Some(branches) = self.branches(&part)? {
                    self.parts += branches.len() * (1 + part.guards.len());
                    pending.extend(branches.into_iter().rev());
                    continue;
                }
                if term.builtin() == Some(Builtin::And) {
                    conjuncts = &term.parts;
                    while let [guard, rest @ ..] = conjuncts
                        && env.level_of(guard) < Level::Action
                    {
                        part.guards.push(
                            self.condition(guard, &env, limits::NESTING / 2 + part.depth / 2)?.closed(),
                        );
                        conjuncts = rest;
                    }
                    part.is_naming &= term.parts.len() == 1
                        || conjuncts.len() == 1 && part.title.as_ref().is_some_and(|it| it.is_open);
                    if let [only] = conjuncts {
                        pending.push(Part { closure: (only, env), depth: part.depth + 1, ..part });
                        continue;
                    }
                }
            }
            let tasks =
                conjuncts.iter().rev().map(|conjunct| Task::Take((conjunct, env.clone()), part.is_naming));
            let todo = subscript.clone().map(Task::Change).into_iter().chain(tasks).collect();
            let title = part.title.as_ref().map(|it| (it.spell(&self.evaluator.words), it.name.span));
            let table = self.ask(Question::Steps(todo, part.title), term.span);
            let guard = Condition::join(Connective::And, part.guards, term.span);
            moves.push(Move { guard, table, title: title.unwrap_or_default() });
        }
        Ok(moves)
    }

    /// Those of a `\/`, or of an `\E` over constant sets.
    fn branches(&mut self, part: &Part<'p>) -> Outcome<Option<Vec<Part<'p>>>> {
        let (term, env) = &part.closure;
        let branch = |term: &'p Term, env: Env<'p>, title: Option<Title<'p>>| Part {
            closure: (term, env),
            guards: part.guards.clone(),
            title: title.filter(|_| part.is_naming).or(part.title.clone()),
            is_naming: part.is_naming,
            depth: part.depth + 1,
        };
        Ok(match &term.op {
            Op::Builtin(Builtin::Or) => {
                let title = Title::branch(&part.title, []).filter(|_| term.parts.len() > 1);
                Some(term.parts.iter().map(|it| branch(it, env.clone(), title.clone())).collect())
            }
            Op::Binding(Binder::Exists, patterns) => {
                let room = limits::PARTS.saturating_sub(self.parts) / (4 + part.guards.len());
                let copies = self.copies(patterns, term, env, room)?;
                copies.map(|copies| {
                    let copy =
                        |(env, values, _)| branch(term.body(), env, Title::branch(&part.title, values));
                    copies.into_iter().map(copy).collect()
                })
            }
            _ => None,
        })
    }
}
