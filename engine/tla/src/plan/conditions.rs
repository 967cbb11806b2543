//! Splits conditions and temporal formulas.

use super::{Column, Condition, Form, Move, Placeholder, Question, Splitter, stop};
use crate::eval::{Env, Outcome};
use crate::limits;
use crate::link::term::{Builtin, Level, Op, Pattern, Term};
use crate::syntax::tree::Binder;
use crate::value::{Value, keys};
use std::rc::Rc;
use tertium_model::{Connective, Temporal};
use tertium_source::Span;

/// A quantifier over more values is left whole, unless it is temporal. Each copy costs time in every state.
const MOST_COPIES: usize = 256;

/// An environment for a quantifier's body, with the values in it and their spelling.
type Copy<'p> = (Env<'p>, Vec<Value>, String);

impl<'p> Splitter<'_, 'p> {
    /// None if the sets depend on the state, or have more than `most` values between them.
    pub(super) fn copies(
        &mut self,
        patterns: &'p [Pattern],
        term: &'p Term,
        env: &Env<'p>,
        most: usize,
    ) -> Outcome<Option<Vec<Copy<'p>>>> {
        let copies = self.statically(|evaluator| {
            let (mut all, mut copies) = (evaluator.assignments(patterns, term, env)?, Vec::new());
            if all.count() > most {
                return Ok(None);
            }
            while let Some(env) = all.next(evaluator, env)? {
                copies.push((env, all.values().collect(), all.spell(evaluator)));
            }
            Ok(Some(copies))
        });
        Ok(copies?.flatten())
    }

    pub(super) fn condition(
        &mut self,
        written: &'p Term,
        outer: &Env<'p>,
        depth: usize,
    ) -> Outcome<Condition> {
        let (level, span) = (outer.level_of(written), written.span);
        self.parts += 1;
        if self.parts > limits::PARTS || depth > limits::NESTING {
            if level == Level::Temporal {
                let message = format!(
                    "this formula has more than {} parts or {} levels",
                    limits::PARTS,
                    limits::NESTING
                );
                return stop(span, message, "split it into several properties");
            }
        } else if level > Level::Constant
            && let Some((term, env)) = self.statically(|it| it.unfold(written, outer))?
            && let Some(condition) = self.compound(term, &env, span, depth + 1)?
        {
            return Ok(condition);
        }
        let table = self.ask(Question::Test((written, outer.clone())), span);
        Ok(Condition::leaf(Form::Table(table), level >= Level::Action, span))
    }

    fn conditions(&mut self, terms: &'p [Term], env: &Env<'p>, depth: usize) -> Outcome<Vec<Condition>> {
        let mut conditions = Vec::new();
        for term in terms {
            conditions.push(self.condition(term, env, depth)?);
        }
        Ok(conditions)
    }

    fn compound(
        &mut self,
        term: &'p Term,
        env: &Env<'p>,
        span: Span,
        depth: usize,
    ) -> Outcome<Option<Condition>> {
        use Builtin::*;
        let (parts, join) = (&term.parts, |connective, parts| Condition::join(connective, parts, span));
        let connective = match &term.op {
            Op::Builtin(And | Or) if parts.len() == 1 => {
                return self.condition(&parts[0], env, depth).map(Some);
            }
            Op::Builtin(And) => Connective::And,
            Op::Builtin(Or) => Connective::Or,
            Op::Builtin(Not) => Connective::Not,
            Op::Builtin(Implies) => Connective::Implies,
            Op::Builtin(Iff) => Connective::Iff,
            &Op::Builtin(Modal(connective)) => connective,
            Op::Builtin(builtin) => return self.derived(*builtin, term, env, span, depth),
            Op::Binding(binder @ (Binder::All | Binder::Exists), patterns) => {
                let is_temporal = term.level.get() == Level::Temporal;
                let Some(copies) =
                    self.copies(patterns, term, env, if is_temporal { limits::PARTS } else { MOST_COPIES })?
                else {
                    let hint = "move the test inside, as in `\\A x \\in All : [](x \\in s => …)`";
                    let refusal = || {
                        stop(term.span, "a temporal formula can range only over a small constant set", hint)
                    };
                    return if is_temporal {
                        self.constant_sets(patterns, term, env).and_then(|()| refusal())
                    } else {
                        Ok(None)
                    };
                };
                let mut bodies = Vec::new();
                for (env, _, indices) in copies {
                    bodies.push(Condition {
                        indices: Some(indices.into()),
                        ..self.condition(term.body(), &env, depth)?
                    });
                }
                return Ok(Some(
                    join(if *binder == Binder::All { Connective::And } else { Connective::Or }, bodies)
                        .closed(),
                ));
            }
            Op::Placeholder(name) => return self.placeholder(name, term, env, depth).map(Some),
            Op::Unsupported(message, hint) => return stop(term.span, message.clone(), *hint),
            _ => return Ok(None),
        };
        Ok(Some(join(connective, self.conditions(parts, env, depth)?)))
    }

    /// Fails with what is wrong with the sets, unless that is only that they depend on the state.
    fn constant_sets(&mut self, patterns: &'p [Pattern], term: &'p Term, env: &Env<'p>) -> Outcome<()> {
        match term.parts[..patterns.len()].iter().all(|set| set.level.get() == Level::Constant) {
            true => self.evaluator.assignments(patterns, term, env).map(drop),
            false => Ok(()),
        }
    }

    /// The operators that are written out in simpler ones.
    #[inline(never)]
    fn derived(
        &mut self,
        builtin: Builtin,
        term: &'p Term,
        env: &Env<'p>,
        span: Span,
        depth: usize,
    ) -> Outcome<Option<Condition>> {
        use Builtin::*;
        let (parts, join) = (&term.parts, |connective, parts| Condition::join(connective, parts, span));
        let recurring =
            |condition: Condition| condition.under(Temporal::Finally, span).under(Temporal::Globally, span);
        Ok(Some(match builtin {
            LeadsTo => {
                let cause = self.condition(&parts[0], env, depth + 2)?;
                let effect = self.condition(&parts[1], env, depth + 3)?.under(Temporal::Finally, span);
                join(Connective::Implies, vec![cause, effect]).under(Temporal::Globally, span)
            }
            WeakFairness | StrongFairness => {
                let [enabled, taken] = self.fair_step(term, env)?;
                match builtin {
                    WeakFairness => recurring(join(Connective::Or, vec![enabled.not(), taken]).closed()),
                    _ => join(Connective::Implies, vec![recurring(enabled), recurring(taken)]),
                }
            }
            If if term.level.get() == Level::Temporal => {
                let [guard, then, otherwise] = [0, 1, 2].map(|at| self.condition(&parts[at], env, depth + 2));
                let guard = guard?;
                self.parts *= if guard.is_temporal { 2 } else { 1 };
                let arms = [vec![guard.clone(), then?], vec![guard.not(), otherwise?]];
                join(Connective::And, arms.map(|arm| join(Connective::Implies, arm)).into())
            }
            Unchanged => self.unchanged(&parts[0], env)?,
            BoxAction | AngleAction => {
                let (kept, action) =
                    (self.unchanged(&parts[1], env)?, self.condition(&parts[0], env, depth)?);
                match builtin {
                    BoxAction => join(Connective::Or, vec![kept, action]).closed(),
                    _ => join(Connective::And, vec![kept.not(), action]).closed(),
                }
            }
            Enabled if depth < limits::NESTING / 2 => Condition::leaf(
                Form::Enabled(self.moves((&parts[0], env.clone()), None, None)?.into()),
                false,
                span,
            ),
            In if env.level_of(&parts[1]) == Level::Constant => {
                let Some(Some((place, false))) = self.statically(|it| it.place(&parts[0], env))? else {
                    return Ok(None);
                };
                self.member(place, &parts[1], env, span)?
            }
            _ => return Ok(None),
        }))
    }

    /// `ENABLED <<A>>_v` and `<<A>>_v`, for `WF_v(A)` or `SF_v(A)`.
    pub(super) fn fair_step(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<[Condition; 2]> {
        let (action, subscript) = (&term.parts[0], &term.parts[1]);
        let moves: Rc<[Move]> =
            self.moves((action, env.clone()), None, Some((subscript, env.clone())))?.into();
        let taken = vec![
            Condition::leaf(Form::Taken(moves.clone()), true, action.span),
            self.unchanged(subscript, env)?.not(),
        ];
        let enabled = Condition::leaf(Form::Enabled(moves), false, term.span);
        Ok([enabled, Condition::join(Connective::And, taken, action.span).closed()])
    }

    fn unchanged(&mut self, subscript: &'p Term, env: &Env<'p>) -> Outcome<Condition> {
        let mut parts = Vec::new();
        for (term, env) in self.evaluator.components(subscript, env)? {
            let form = match self.statically(|it| it.place(term, &env))?.flatten() {
                Some((place, false)) => Form::Keeps(self.evaluator.layout.places[place].cells.clone()),
                _ => Form::Table(self.ask(Question::Unchanged((term, env)), term.span)),
            };
            parts.push(Condition::leaf(form, true, term.span));
        }
        self.parts += parts.len();
        Ok(Condition::join(Connective::And, parts, subscript.span).closed())
    }

    /// `f \in [S -> T]` is tested part by part, since a table of the whole would be as large as the set.
    fn member(&mut self, place: usize, written: &'p Term, outer: &Env<'p>, span: Span) -> Outcome<Condition> {
        let layout = self.evaluator.layout.clone();
        let (own_keys, children) = (&layout.places[place].keys, &layout.places[place].children);
        if let Some((set, env)) =
            self.statically(|it| it.unfold(written, outer))?.filter(|_| !children.is_empty())
        {
            let ranges: Vec<&Term> = match &set.op {
                Op::RecordSet(fields) if fields == own_keys => set.parts.iter().collect(),
                Op::Builtin(Builtin::Product) if own_keys.is_none() => set.parts.iter().collect(),
                Op::Builtin(Builtin::Sequences) if own_keys.is_none() => vec![&set.parts[0]; children.len()],
                Op::Builtin(Builtin::Functions) => match self.statically(|it| it.set(&set.parts[0], &env))? {
                    Some(domain) if keys(domain.clone()) == *own_keys => vec![&set.parts[1]; domain.len()],
                    _ => Vec::new(),
                },
                _ => Vec::new(),
            };
            if ranges.len() == children.len() {
                let parts =
                    children.iter().zip(ranges).map(|(&child, range)| self.member(child, range, &env, span));
                return Ok(Condition::join(Connective::And, parts.collect::<Outcome<_>>()?, span).closed());
            }
        }
        self.parts += 1;
        Ok(Condition::leaf(
            Form::Table(self.ask(Question::Member(place, (written, outer.clone())), span)),
            false,
            span,
        ))
    }

    #[inline(never)]
    fn placeholder(&mut self, name: &str, term: &'p Term, env: &Env<'p>, depth: usize) -> Outcome<Condition> {
        let (span, mut columns) = (term.span, Vec::new());
        for part in &term.parts {
            match (self.statically(|it| it.place(part, env))?.flatten(), &part.op) {
                (Some((place, false)), _) => {
                    columns.extend(self.evaluator.layout.places[place].cells.clone().map(Column::Cell))
                }
                (None, &Op::Global(index)) if part.parts.is_empty() && part.level.get() == Level::State => {
                    let name = self.evaluator.program.globals[index].name.text.clone();
                    columns.push(Column::Truth(name, self.condition(part, env, depth)?.closed()));
                }
                _ => {
                    return stop(
                        part.span,
                        "a placeholder cannot list this",
                        "it lists variables, their parts, and conditions that have a name",
                    );
                }
            }
        }
        let cells = |columns: &[Column]| -> Vec<_> {
            columns.iter().map(|it| if let Column::Cell(cell) = it { Some(*cell) } else { None }).collect()
        };
        let index = match self.placeholders.iter().position(|known| known.name == name) {
            Some(index)
                if columns.is_empty() || cells(&columns) == cells(&self.placeholders[index].columns) =>
            {
                index
            }
            Some(_) => {
                return stop(
                    span,
                    format!("`?{name}` already has another list"),
                    "give it the same list or none, or use a new name",
                );
            }
            None if columns.is_empty() => {
                let hint = format!("list what its answer may speak of, as in `?{name}{{a, b}}`");
                return stop(span, format!("`?{name}` has no list of variables"), hint);
            }
            None => {
                self.placeholders.push(Placeholder { name: name.into(), span, columns });
                self.placeholders.len() - 1
            }
        };
        Ok(Condition { is_temporal: true, ..Condition::leaf(Form::Placeholder(index), false, span) })
    }
}
