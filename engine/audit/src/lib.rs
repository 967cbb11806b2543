//! The second checker: it lists a model's states one by one, and replays traces and proofs.
//!
//! It follows the definitions as they are written, on whole values of the algebra, and shares only the
//! model and its evaluation of expressions with the symbolic checker.

mod blame;
mod compute;
mod ctl;
mod graph;
mod invariant;
mod ltl;
mod moves;
mod pointwise;
mod proof;
mod replay;
mod shown;
mod solve;
mod space;
mod system;

pub use blame::Side;
pub use moves::Move;
pub use proof::Flaw;
pub use replay::Rejection;
pub use shown::read_value;

use ctl::Reading;
use space::Space;
use tertium_algebra::Element;
use tertium_model::{Claim, Model, Paths, Property, Value};
use tertium_report::{State, Verdict};
use tertium_source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub states: usize,
    /// Of the model, and of its product with an LTL formula.
    pub steps: usize,
    /// Values tried for variables, in the search for states and steps.
    pub tries: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { states: 1_000_000, steps: 20_000_000, tries: 2_000_000_000 }
    }
}

/// Which of the [`Limits`] was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    States,
    Steps,
    Search,
}

/// A constraint, condition or atom that is undefined where the model can get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub span: Span,
    /// The fewest steps to a state in which it is undefined, or which such a step leaves.
    pub distance: usize,
    pub on_step: bool,
}

/// A property's result, spelled as in a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub value: Option<String>,
    pub verdict: Verdict,
}

/// A model whose reachable states are all known.
pub struct Audit {
    space: Space,
}

impl Audit {
    pub fn new(model: &Model, limits: Limits) -> Result<Audit, TooLarge> {
        Ok(Audit { space: Space::explore(model, limits)? })
    }

    pub fn reachable(&self) -> usize {
        self.space.states.len()
    }

    /// States are numbered from 0, nearest first. The values are indexed by variable.
    pub fn valuation(&self, state: usize) -> &[Value] {
        &self.space.valuations[state]
    }

    /// The fewest steps from an initial state.
    pub fn distance(&self, state: usize) -> usize {
        self.space.states[state].distance
    }

    /// The number of the reachable state whose variables have these values.
    pub fn find_state(&self, shown: &State) -> Option<usize> {
        shown::find_state(&self.space, shown)
    }

    pub fn show_state(&self, state: usize) -> State {
        shown::show_state(&self.space, state)
    }

    /// The fewest steps to a dead end that is not final.
    pub fn dead_end_distance(&self) -> Option<usize> {
        let nearest = (0..self.reachable()).find(|&state| self.space.is_stuck(state))?;
        Some(self.space.states[nearest].distance)
    }

    /// Nearest first. A model with any is to be refused, and its other results mean nothing.
    pub fn faults(&self) -> &[Fault] {
        &self.space.faults
    }

    /// The value of a property of CTL or LTL, or of an invariant.
    pub fn value(&self, property: usize) -> Result<Option<Element>, TooLarge> {
        let model = self.space.model();
        truth(&Reading::new(&self.space, model.paths), &model.properties[property])
    }

    /// The value in each state of a CTL formula.
    pub fn values_in_states(&self, property: usize) -> Option<Vec<Element>> {
        let model = self.space.model();
        let Claim::Ctl(formula) = &model.properties[property].claim else { return None };
        Some(Reading::new(&self.space, model.paths).values(formula))
    }

    /// The result of the model's property with this index.
    pub fn answer(&self, property: usize) -> Result<Answer, TooLarge> {
        let (model, algebra) = (self.space.model(), self.space.algebra());
        let property = &model.properties[property];
        let reading = Reading::new(&self.space, model.paths);
        if let Claim::Compute { extreme, from, to } = &property.claim {
            let value = Some(compute::result(&reading, *extreme, from, to));
            return Ok(Answer { value, verdict: Verdict::Answered });
        }
        let Some(value) = truth(&reading, property)? else {
            return Ok(Answer { value: None, verdict: Verdict::Unknown });
        };
        let verdict = match value {
            _ if value == algebra.bottom() => Verdict::Fails,
            _ if value != algebra.top() => Verdict::Partial,
            _ if self.is_unfounded(&reading, property)? => Verdict::Unfounded,
            _ => Verdict::Holds,
        };
        Ok(Answer { value: Some(algebra.name_of(value).into()), verdict })
    }

    /// Whether a value of top is owed to there being no path, or to the dropping of those that end.
    fn is_unfounded(&self, reading: &Reading, property: &Property) -> Result<bool, TooLarge> {
        let (space, algebra) = (&self.space, self.space.algebra());
        if let Claim::Invariant(_) = property.claim {
            return Ok(space.states.is_empty());
        }
        if reading.graph.join_of_initial(&reading.fair) == algebra.bottom() {
            return Ok(true);
        }
        let drops_paths = space.model().paths == Paths::Dropped && self.dead_end_distance().is_some();
        Ok(drops_paths && truth(&Reading::new(space, Paths::Stay), property)? != Some(algebra.top()))
    }
}

fn truth(reading: &Reading, property: &Property) -> Result<Option<Element>, TooLarge> {
    Ok(match &property.claim {
        Claim::Ctl(formula) => Some(reading.result(formula)),
        Claim::Ltl(formula) => Some(ltl::result(&reading.graph, formula)?),
        Claim::Invariant(formula) => Some(invariant::result(&reading.graph, formula, property.on_steps)),
        Claim::Compute { .. } | Claim::Psl => None,
    })
}
