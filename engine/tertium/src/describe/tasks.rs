//! States and steps in the terms of an Ada program.

use super::Describer;
use tertium_ada::legend::{self, Legend, Place};
use tertium_model::{ActionId, Exprs, Valuation, Value, VarId};
use tertium_report::{Automaton, Location, Part, Remark, Rendezvous, Scalar, State, Station, TERMINATED};

/// A deadlock's trace says of this many tasks what they wait for.
const MOST_REASONS: usize = 24;

fn place<'l>(automaton: &'l legend::Automaton, exprs: &Exprs, state: &[Value]) -> Option<&'l Place> {
    let code =
        exprs.variable(automaton.counter).domain.code(exprs.algebra(), state[automaton.counter.index()])?;
    automaton.places.get(code as usize)
}

impl Describer {
    pub fn with_legend(self, legend: Option<Legend>) -> Describer {
        Describer { legend: legend.unwrap_or_default(), ..self }
    }

    pub fn predicates(&self) -> Vec<String> {
        self.legend.predicates.clone()
    }

    pub fn weak_fairness(&self) -> Option<Location> {
        self.legend.weak_fairness.map(|span| self.location(span))
    }

    pub fn automata(&self) -> Vec<Automaton> {
        let station = |it: &Place| Station {
            name: it.name.clone(),
            location: self.location(it.span),
            may_end: it.may_end,
        };
        let automaton = |it: &legend::Automaton| Automaton {
            task: it.task.clone(),
            places: it.places.iter().map(station).collect(),
            arcs: it.arcs.clone(),
        };
        self.legend.automata.iter().map(automaton).collect()
    }

    pub(super) fn parts_of(&self, action: Option<ActionId>) -> (Vec<Part>, Option<Rendezvous>) {
        let Some(taken) = action.and_then(|action| self.legend.moves.get(action.index())) else {
            return (Vec::new(), None);
        };
        let part = |(task, span, text): &(usize, _, String)| Part {
            task: self.legend.automata[*task].task.clone(),
            location: self.location(*span),
            text: text.clone(),
        };
        (taken.parts.iter().map(part).collect(), taken.rendezvous.clone())
    }

    /// The value to which a dead variable is reset is not one that the program gave it.
    pub(super) fn hide_dead_values(
        &self,
        exprs: &Exprs,
        values: &[Value],
        omitted: &[VarId],
        state: &mut State,
    ) {
        for automaton in self.legend.automata.iter().filter(|it| omitted.binary_search(&it.counter).is_err())
        {
            let live = place(automaton, exprs, values).map_or(&automaton.locals, |place| &place.live);
            for &var in automaton.locals.iter().filter(|var| live.binary_search(var).is_err()) {
                if let Some(value) = state.get_mut(&exprs.variable(var).name) {
                    *value = Scalar::dead();
                }
            }
        }
    }

    pub(super) fn mark_termination(
        &self,
        exprs: &Exprs,
        values: &[Value],
        omitted: &[VarId],
        state: &mut State,
    ) {
        if let Some(condition) = self.legend.has_terminated
            && exprs.evaluate(condition, Valuation::of_state(values)) == Ok(Value::Bool(true))
            && exprs.support([condition]).iter().all(|var| !omitted.contains(var))
        {
            state.insert(TERMINATED.into(), Scalar::Bool(true));
        }
    }

    /// What each task waits for in a state in which none can move. Those that would be content to end come last.
    pub(super) fn reasons_for_deadlock(&self, exprs: &Exprs, values: &[Value], state: usize) -> Vec<Remark> {
        let mut reasons = Vec::new();
        for automaton in &self.legend.automata {
            let Some(place) = place(automaton, exprs, values) else { continue };
            let holds =
                |condition| exprs.evaluate(condition, Valuation::of_state(values)) == Ok(Value::Bool(true));
            if let Some((_, reason)) = place.reasons.iter().find(|(condition, _)| holds(*condition)) {
                let (task, line) = (&automaton.task, self.location(place.span).line);
                reasons.push((place.may_end, format!("At line {line}, `{task}` {reason}")));
            }
        }
        tiny_sort::stable::sort_by_key(&mut reasons, |(may_end, _)| *may_end);
        let more =
            (reasons.len() > MOST_REASONS).then(|| format!("More tasks wait: {} in all", reasons.len()));
        reasons
            .into_iter()
            .take(MOST_REASONS)
            .map(|(_, text)| text)
            .chain(more)
            .map(|text| Remark { state, text })
            .collect()
    }
}
