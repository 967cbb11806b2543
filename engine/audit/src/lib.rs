//! The second checker: it lists a model's states one by one, and replays traces.
//!
//! It follows the definitions as they are written, on whole values of the algebra, and shares only the
//! model and its evaluation of expressions with the symbolic checker.

mod compute;
mod ctl;
mod graph;
mod invariant;
mod ltl;
mod pointwise;
mod replay;
mod solve;
mod space;
mod system;

pub use replay::Rejection;

use ctl::Reading;
use space::Space;
use tertium_algebra::Element;
use tertium_model::{Claim, Model, Paths, Property};
use tertium_report::Verdict;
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

    /// The fewest steps to a dead end that is not final.
    pub fn dead_end_distance(&self) -> Option<usize> {
        let nearest = (0..self.reachable()).find(|&state| self.space.is_stuck(state))?;
        Some(self.space.states[nearest].distance)
    }

    /// Nearest first. A model with any is to be refused, and its other results mean nothing.
    pub fn faults(&self) -> &[Fault] {
        &self.space.faults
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
