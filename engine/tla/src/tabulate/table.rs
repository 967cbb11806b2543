//! Answers to questions, as decision trees that branch on the cells in the order in which they were read.
//!
//! One evaluation answers a question for every state that agrees on what it read.

use crate::eval::{Evaluator, Halt, Outcome, Slot, Title, fault};
use crate::limits;
use crate::plan::{Condition, Form, Move, Question};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;
use tertium_model::Connective;
use tertium_source::{Diagnostic, Span};

#[derive(Clone, Default)]
pub struct Table {
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    pub edges: FxHashMap<(u32, u32), u32>,
}

#[derive(Clone)]
pub struct Node {
    /// The parent, and the code that leads here from it. The root's means nothing.
    pub edge: (u32, u32),
    pub answer: Answer,
}

#[derive(Clone)]
pub enum Answer {
    /// That depends on the code with this index.
    Depends(u32),
    Truth(bool),
    Steps(Rc<[Step]>),
    Fault(Rc<Diagnostic>),
}

#[derive(PartialEq, Eq, Hash)]
pub struct Step {
    pub title: u32,
    /// Cells with their new codes. They ascend.
    pub writes: Vec<(u32, u32)>,
    /// The cells that can have any value. All others keep theirs.
    pub open: Vec<u32>,
}

impl Step {
    pub fn apply(&self, state: &mut [u32]) {
        self.writes.iter().for_each(|&(cell, code)| state[cell as usize] = code);
    }
}

impl Table {
    /// The deepest node that the codes lead to.
    pub fn descend(&self, codes: &[u32]) -> Option<usize> {
        let mut at = 0;
        while let Answer::Depends(index) = self.nodes.get(at)?.answer
            && let Some(&child) = self.edges.get(&(at as u32, codes[index as usize]))
        {
            at = child as usize;
        }
        Some(at)
    }

    /// The indices and codes on the way from a node up to the root.
    pub fn path(&self, mut at: usize) -> impl Iterator<Item = (usize, u32)> {
        std::iter::from_fn(move || {
            let (parent, code) = (at > 0).then(|| self.nodes[at].edge)?;
            at = parent as usize;
            let Answer::Depends(index) = self.nodes[at].answer else {
                unreachable!("a leaf has no children")
            };
            Some((index as usize, code))
        })
    }
}

pub struct Tables<'e, 'p> {
    pub evaluator: &'e mut Evaluator<'p>,
    pub questions: Vec<(Question<'p>, Span)>,
    pub tables: Vec<Table>,
    /// The names of steps, each with the place of its definition.
    pub titles: IndexSet<(String, Span), FxBuildHasher>,
    pub branches: usize,
    /// A warning about the first `EXCEPT` of a step that names a key outside the domain.
    pub idle_change: Option<Diagnostic>,
}

impl<'e, 'p> Tables<'e, 'p> {
    pub fn new(evaluator: &'e mut Evaluator<'p>, questions: Vec<(Question<'p>, Span)>) -> Tables<'e, 'p> {
        let tables = vec![Table::default(); questions.len()];
        Tables { evaluator, questions, tables, titles: IndexSet::default(), branches: 0, idle_change: None }
    }

    /// `codes` are those of a state, and for a question about a step then those of the next state.
    pub fn answer(&mut self, index: usize, codes: &[u32]) -> Outcome<&Answer> {
        let known = self.tables[index].descend(codes);
        self.evaluator.work += 1;
        let at = match known {
            Some(at) if !matches!(self.tables[index].nodes[at].answer, Answer::Depends(_)) => at,
            _ => self.learn(index, codes, known)?,
        };
        Ok(&self.tables[index].nodes[at].answer)
    }

    #[inline(never)]
    fn learn(&mut self, index: usize, codes: &[u32], last: Option<usize>) -> Outcome<usize> {
        self.evaluator.store.look_at(codes);
        let answer = match self.work_out(index) {
            Err(Halt::Fault(error)) => Answer::Fault(error.into()),
            other => other?,
        };
        let (table, mut edge, mut asked) = (&mut self.tables[index], (0, 0), vec![false; codes.len()]);
        if let Some(last) = last
            && let Answer::Depends(read) = table.nodes[last].answer
        {
            table.path(last).for_each(|(read, _)| asked[read] = true);
            (asked[read as usize], edge) = (true, (last as u32, codes[read as usize]));
        }
        let reads = self.evaluator.store.reads.iter().filter(|&&read| !asked[read as usize]);
        for answer in reads.map(|&read| Answer::Depends(read)).chain([answer]) {
            let at = table.nodes.len() as u32;
            table.edges.extend((at > 0).then_some((edge, at)));
            let onwards = if let Answer::Depends(read) = answer { (at, codes[read as usize]) } else { edge };
            self.branches += if let Answer::Steps(steps) = &answer { steps.len().max(1) } else { 1 };
            table.nodes.push(Node { edge, answer });
            edge = onwards;
        }
        if self.branches > limits::BRANCHES {
            let message =
                format!("the actions and conditions tell more than {} cases apart", limits::BRANCHES);
            return Err(super::too_many(self.questions[index].1, message));
        }
        Ok(table.nodes.len() - 1)
    }

    fn work_out(&mut self, index: usize) -> Outcome<Answer> {
        let (evaluator, (question, span)) = (&mut *self.evaluator, &self.questions[index]);
        let (todo, title) = match question {
            Question::Test((term, env)) => return evaluator.truth(term, env).map(Answer::Truth),
            Question::Unchanged((term, env)) => return evaluator.is_unchanged(term, env).map(Answer::Truth),
            Question::Member(place, (set, env)) => {
                let value = evaluator.read(*place, false, *span)?;
                return evaluator.has(set, env, &value).map(Answer::Truth);
            }
            Question::Steps(todo, title) => (todo.clone(), title.clone()),
        };
        let mut steps = IndexSet::<Step, FxBuildHasher>::default();
        evaluator.idle_change = None;
        evaluator.steps(todo, title, &mut |evaluator, title| {
            let mut step = Step { title: 0, writes: Vec::new(), open: Vec::new() };
            for cell in 0..evaluator.layout.cells.len() {
                match evaluator.store.next()[cell].clone() {
                    Slot::Set(value) => {
                        let code = evaluator.store.code(cell, &value);
                        step.writes.extend(
                            (!evaluator.store.was_read_as(cell, code)).then_some((cell as u32, code)),
                        );
                    }
                    Slot::Open if let Some(title) = &title => return unspecified(evaluator, title, cell),
                    Slot::Open => step.open.push(cell as u32),
                    Slot::Kept | Slot::Given => {}
                }
            }
            if let Some(title) = title {
                step.title =
                    self.titles.insert_full((title.spell(&evaluator.words), title.name.span)).0 as u32;
            }
            steps.insert(step);
            Ok(steps.len() <= limits::BRANCHES)
        })?;
        if self.idle_change.is_none() && !steps.is_empty() {
            self.idle_change = evaluator.idle_change.take().map(|(key, span)| {
                let message = format!(
                    "this can change nothing, since {} is not in the domain",
                    evaluator.words.quote(&key)
                );
                Diagnostic::warning(span, message)
                    .hint("`EXCEPT` adds no key or field; look for a slip, or add one with `:>` and `@@`")
            });
        }
        Ok(Answer::Steps(steps.into_iter().collect()))
    }

    /// From left to right, and no further than it takes.
    pub fn holds(&mut self, condition: &Condition, codes: &[u32]) -> Outcome<bool> {
        let (parts, cells) = (&condition.parts, self.evaluator.layout.cells.len());
        Ok(match &condition.form {
            &Form::Table(index) => {
                match self.answer(index, if condition.reads_step { codes } else { &codes[..cells] })? {
                    Answer::Fault(error) => return Err(Halt::Fault((**error).clone().into())),
                    answer => matches!(answer, Answer::Truth(true)),
                }
            }
            Form::Keeps(kept) => codes[kept.clone()] == codes[cells..][kept.clone()],
            Form::Enabled(moves) | Form::Taken(moves) => {
                let (state, mut is_met, mut outcome) = (&codes[..cells], false, Ok(()));
                for each in moves.iter() {
                    let is_this = |step: &Step| {
                        let mut next = state.to_vec();
                        step.apply(&mut next);
                        step.open.iter().for_each(|&cell| next[cell as usize] = codes[cells + cell as usize]);
                        next == codes[cells..]
                    };
                    match self.steps(each, state) {
                        Ok(steps) => {
                            is_met |= steps
                                .iter()
                                .flat_map(|it| it.iter())
                                .any(|step| !condition.reads_step || is_this(step))
                        }
                        Err(fault @ Halt::Fault(_)) => outcome = Err(fault),
                        Err(halt) => return Err(halt),
                    }
                }
                is_met || outcome.map(|()| false)?
            }
            Form::Join(Connective::Not) => !self.holds(&parts[0], codes)?,
            Form::Join(Connective::Implies) => {
                !self.holds(&parts[0], codes)? || self.holds(&parts[1], codes)?
            }
            Form::Join(Connective::Iff) => self.holds(&parts[0], codes)? == self.holds(&parts[1], codes)?,
            Form::Join(junction @ (Connective::And | Connective::Or)) => {
                let decisive = *junction == Connective::Or;
                for part in parts {
                    if self.holds(part, codes)? == decisive {
                        return Ok(decisive);
                    }
                }
                !decisive
            }
            Form::Join(_) | Form::Placeholder(_) => {
                return fault(
                    condition.span,
                    "a temporal formula cannot be used here",
                    "it belongs in a `PROPERTY`",
                );
            }
        })
    }

    pub fn steps(&mut self, Move { guard, table, .. }: &Move, state: &[u32]) -> Outcome<Option<Rc<[Step]>>> {
        if !self.holds(guard, state)? {
            return Ok(None);
        }
        match self.answer(*table, state)? {
            Answer::Steps(steps) => Ok(Some(steps.clone())),
            Answer::Fault(error) => Err(Halt::Fault((**error).clone().into())),
            _ => unreachable!("a move asks for steps"),
        }
    }
}

fn unspecified<T>(evaluator: &Evaluator, title: &Title, cell: usize) -> Outcome<T> {
    let (action, name) = (&title.name.text, evaluator.variable_of(cell));
    let hint = format!(
        "a step must give every variable a value, so add `/\\ UNCHANGED {name}` or `/\\ {name}' = …`"
    );
    fault(title.name.span, format!("`{action}` does not say what becomes of `{name}`"), &hint)
}
