//! The state that is being looked at, and the next one as far as an action has settled it.

use super::sets::too_large;
use super::{Env, Evaluator, Halt, Outcome, fault};
use crate::layout::Layout;
use crate::limits;
use crate::link::term::{Builtin, Level, Op, Term};
use crate::value::{Items, Value, domain, key_position};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;
use tertium_source::Span;

/// A cell of the next state.
#[derive(Clone, PartialEq)]
pub enum Slot {
    Open,
    Kept,
    Set(Value),
    /// It is among the codes.
    Given,
}

pub struct Store {
    /// The values that each cell has been seen with. A value's index is its code.
    pub values: Vec<IndexSet<Value, FxBuildHasher>>,
    /// Those of a state's cells, and on a step then those of the next state's. Empty where there is no state.
    codes: Vec<u32>,
    /// The indices of the codes that have been read, in the order of their first reading.
    pub reads: Vec<u32>,
    is_read: Vec<bool>,
    next: Vec<Slot>,
    /// These tell when the state, and when either state, last changed.
    moments: [u64; 2],
}

impl Store {
    pub fn new(layout: &Layout) -> Store {
        let cells = layout.cells.len();
        let (values, is_read, next) =
            (vec![IndexSet::default(); cells], vec![false; 2 * cells], vec![Slot::Open; cells]);
        Store { values, codes: Vec::new(), reads: Vec::new(), is_read, next, moments: [0; 2] }
    }

    pub fn look_at(&mut self, codes: &[u32]) {
        self.reads.drain(..).for_each(|index| self.is_read[index as usize] = false);
        codes.clone_into(&mut self.codes);
        let slot = if codes.len() > self.next.len() { Slot::Given } else { Slot::Open };
        self.next_mut().fill(slot);
        self.moments[0] = self.moments[1];
    }

    pub fn code(&mut self, cell: usize, value: &Value) -> u32 {
        let values = &mut self.values[cell];
        values.get_index_of(value).unwrap_or_else(|| values.insert_full(value.clone()).0) as u32
    }

    /// Whether the cell has been read, and has this code.
    pub fn was_read_as(&self, cell: usize, code: u32) -> bool {
        self.is_read[cell] && self.codes[cell] == code
    }

    pub fn moment(&self, level: Level) -> u64 {
        self.moments[usize::from(level > Level::State)]
    }

    pub fn next(&self) -> &[Slot] {
        &self.next
    }

    pub fn next_mut(&mut self) -> &mut Vec<Slot> {
        self.moments[1] += 1;
        &mut self.next
    }

    fn get(&mut self, cell: usize, is_primed: bool) -> Option<Value> {
        let index = match &self.next[cell] {
            _ if !is_primed => cell,
            Slot::Kept => cell,
            Slot::Given => cell + self.next.len(),
            Slot::Set(value) => return Some(value.clone()),
            Slot::Open => return None,
        };
        let code = *self.codes.get(index)?;
        if !std::mem::replace(&mut self.is_read[index], true) {
            self.reads.push(index as u32);
        }
        Some(self.values[cell][code as usize].clone())
    }
}

impl<'p> Evaluator<'p> {
    pub fn use_layout(&mut self, layout: Layout) {
        self.store = Store { moments: [self.store.moments[1] + 1; 2], ..Store::new(&layout) };
        self.layout = Rc::new(layout);
    }

    pub fn read(&mut self, place: usize, is_primed: bool, span: Span) -> Outcome<Value> {
        self.level = self.level.max(if is_primed { Level::Action } else { Level::State });
        let layout = self.layout.clone();
        let place = &layout.places[place];
        if place.children.is_empty() {
            return self
                .store
                .get(place.cells.start, is_primed)
                .map_or_else(|| self.unknown(place.cells.start, is_primed, span), Ok);
        }
        self.spend(place.children.len(), span)?;
        let mut values = Vec::with_capacity(place.children.len());
        for &child in &place.children {
            values.push(self.read(child, is_primed, span)?);
        }
        Ok(Value::Function(place.keys.clone(), Items::new(values)))
    }

    pub fn variable_of(&self, cell: usize) -> &'p str {
        let index = self.layout.roots.partition_point(|&root| self.layout.places[root].cells.end <= cell);
        &self.program.variables[index].text
    }

    #[cold]
    fn unknown<T>(&self, cell: usize, is_primed: bool, span: Span) -> Outcome<T> {
        let name = self.variable_of(cell);
        match (self.store.codes.is_empty(), is_primed) {
            (true, true) => fault(
                span,
                format!("`{name}` is used before it has a value"),
                &format!(
                    "the initial condition is read from left to right, so put `{name} = …` or `{name} \\in …` first"
                ),
            ),
            (true, false) => fault(
                span,
                format!("`{name}` is a variable, but only constants can be used here"),
                "state it as an invariant",
            ),
            (false, _) => fault(
                span,
                format!("`{name}'` is used where it has no value"),
                &format!(
                    "only an action can use it, after `{name}' = …` or `{name}' \\in …`; to change one part, write `{name}' = [{name} EXCEPT ![i] = …]`"
                ),
            ),
        }
    }

    pub(super) fn primed<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.is_primed {
            return fault(
                span,
                "a prime cannot be used here",
                "the initial condition has none, and nothing is primed twice",
            );
        }
        self.is_primed = true;
        let result = work(self);
        self.is_primed = false;
        result
    }

    /// The place that a term stands for, if it is one, and whether in the next state.
    pub fn place(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Option<(usize, bool)>> {
        match term.op {
            Op::Variable(index) => return Ok(Some((self.layout.roots[index], self.is_primed))),
            _ if env.level_of(term) == Level::Constant => return Ok(None),
            _ => {}
        }
        let (term, env) = self.unfold(term, env)?;
        self.descend(term, &env)?;
        let place = self.place_of_form(term, &env);
        self.depth -= 1;
        place
    }

    fn place_of_form(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Option<(usize, bool)>> {
        match term.op {
            Op::Variable(_) => self.place(term, env),
            Op::Builtin(Builtin::Prime) => self.primed(term.span, |this| this.place(&term.parts[0], env)),
            Op::Builtin(Builtin::Index) => match self.place(&term.parts[0], env)? {
                Some((base, is_primed)) if !self.layout.places[base].children.is_empty() => {
                    let key = self.eval(&term.parts[1], env)?;
                    Ok(self.child(base, &key).map(|child| (child, is_primed)))
                }
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    pub(super) fn child(&self, place: usize, key: &Value) -> Option<usize> {
        let place = &self.layout.places[place];
        Some(place.children[key_position(&place.keys, place.children.len(), key)?])
    }

    /// The domain of a place that is split, which is known without reading it.
    pub(super) fn fixed_domain(
        &mut self,
        term: &'p Term,
        env: &Env<'p>,
        of_sequence: bool,
    ) -> Outcome<Option<Rc<Items>>> {
        let Some((place, false)) = self.place(term, env)? else { return Ok(None) };
        // It is the same in every state, but not in the next one while that is being settled.
        self.level = self.level.max(Level::State);
        let place = &self.layout.places[place];
        let is_fixed = !place.children.is_empty() && (place.keys.is_none() || !of_sequence);
        Ok(is_fixed.then(|| domain(&place.keys, place.children.len())))
    }

    /// The terms in a tuple, also in those inside it, or else the term itself.
    pub fn components(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<Vec<super::Closure<'p>>> {
        let (mut components, mut pending) = (Vec::new(), vec![(term, env.clone())]);
        while let Some((term, env)) = pending.pop() {
            self.spend(1, term.span)?;
            if components.len() + pending.len() > limits::VALUE_SIZE {
                return too_large(term.span);
            }
            match self.unfold(term, &env)? {
                (tuple, env) if tuple.builtin() == Some(Builtin::Tuple) => {
                    pending.extend(tuple.parts.iter().rev().map(|part| (part, env.clone())));
                }
                other => components.push(other),
            }
        }
        Ok(components)
    }

    /// The cells of a place are read only if the step has given them a value.
    pub fn is_unchanged(&mut self, term: &'p Term, env: &Env<'p>) -> Outcome<bool> {
        self.primed(term.span, |_| Ok(()))?;
        self.level = Level::Action;
        for (term, env) in self.components(term, env)? {
            let Some((place, false)) = self.place(term, &env)?.filter(|_| matches!(term.op, Op::Variable(_)))
            else {
                if self.eval(term, &env)? != self.primed(term.span, |this| this.eval(term, &env))? {
                    return Ok(false);
                }
                continue;
            };
            for cell in self.layout.places[place].cells.clone() {
                let place = self.layout.cells[cell];
                if self.store.next[cell] != Slot::Kept
                    && self.read(place, false, term.span)? != self.read(place, true, term.span)?
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub(super) fn write(&mut self, place: usize, value: &Value) -> Outcome<()> {
        let next = self.store.next_mut();
        self.layout
            .scatter(place, value, &mut |cell, value| next[cell] = Slot::Set(value.clone()))
            .map_err(Halt::Reshape)
    }

    pub(super) fn keep(&mut self, place: usize) {
        self.store.next_mut()[self.layout.places[place].cells.clone()].fill(Slot::Kept);
    }
}
