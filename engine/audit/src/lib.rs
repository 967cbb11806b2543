//! The second checker: it lists a model's states one by one, and replays traces and proofs.
//!
//! It follows the definitions as they are written. With the symbolic checker it shares the lowered model, the
//! tables of the algebra, and arithmetic on single numbers.

mod blame;
mod budget;
mod compute;
mod ctl;
mod cycles;
mod graph;
mod invariant;
mod listing;
mod ltl;
mod moves;
mod pointwise;
mod proof;
mod query;
mod replay;
mod run;
mod shown;
mod stepper;
mod tableau;

pub use blame::Side;
pub use budget::{Exceeded, Limits, Monitor};
pub use listing::{Fault, Forecast};
pub use moves::Move;
pub use proof::{Expand, Flaw, Interval};
pub use query::WrongSolutions;
pub use replay::{Rejection, Replayer};
pub use shown::read_value;
pub use stepper::{Stepper, Successor};

use budget::{Budget, Result};
use ctl::Reading;
use graph::{Graph, Values};
use listing::Listing;
use run::space::Space;
use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use tertium_algebra::Element;
use tertium_model::{Claim, Model, Paths, Property, Value};
use tertium_report::{State, Verdict};

/// A property's result, spelled as in a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub value: Option<String>,
    pub verdict: Verdict,
}

/// A model whose reachable states are all known.
pub struct Audit {
    space: Rc<Space>,
    listing: Listing,
    initial: Rc<[usize]>,
    /// How far a fair path starts in each state: if paths that end are dropped, and if they stay.
    fair: [OnceCell<Values>; 2],
}

impl Audit {
    pub fn new(model: &Model, limits: Limits) -> Result<Audit> {
        Audit::monitored(model, limits, Forecast::default(), Rc::new(|_| ControlFlow::Continue(())))
    }

    pub fn monitored(model: &Model, limits: Limits, forecast: Forecast, monitor: Monitor) -> Result<Audit> {
        let space = Rc::new(Space::new(model, Budget::new(limits, monitor)));
        let listing = Listing::new(&space, forecast)?;
        Ok(Audit { initial: (0..listing.within[0]).collect(), space, listing, fair: Default::default() })
    }

    /// For the checks that need no list.
    pub fn replayer(&self) -> Replayer {
        Replayer { space: self.space.clone() }
    }

    pub fn reachable(&self) -> usize {
        self.listing.shape.len()
    }

    /// States are numbered from 0, nearest first. The values are indexed by variable.
    pub fn valuation(&self, state: usize) -> Vec<Value> {
        self.space.valuation(state)
    }

    /// The fewest steps from an initial state.
    pub fn distance(&self, state: usize) -> usize {
        self.listing.within.partition_point(|&count| count <= state)
    }

    /// The number of the reachable state whose variables have these values.
    pub fn find_state(&self, shown: &State) -> Option<usize> {
        shown::read_state(&self.space, shown, 0).ok().filter(|&state| state < self.reachable())
    }

    pub fn show_state(&self, state: usize) -> State {
        shown::show_state(&self.space, state)
    }

    /// The fewest steps to a dead end that is not final.
    pub fn dead_end_distance(&self) -> Option<usize> {
        self.listing.stuck.map(|state| self.distance(state))
    }

    /// Nearest first. A model with any is to be refused, and its other results mean nothing.
    pub fn faults(&self) -> &[Fault] {
        &self.listing.faults
    }

    /// The value of a property of CTL or LTL, or of an invariant.
    pub fn value(&self, property: usize) -> Result<Option<Element>> {
        self.truth(self.turn_to(property), self.space.model().paths)
    }

    /// The value in each state of a CTL formula.
    pub fn values_in_states(&self, property: usize) -> Result<Option<Vec<Element>>> {
        let Claim::Ctl(formula) = &self.turn_to(property).claim else { return Ok(None) };
        self.reading(self.space.model().paths)?.values(formula).map(Some)
    }

    /// The result of the model's property with this index, which is no query.
    pub fn answer(&self, property: usize) -> Result<Answer> {
        let (property, paths, algebra) =
            (self.turn_to(property), self.space.model().paths, self.space.algebra());
        if let Claim::Compute { extreme, from, to } = &property.claim {
            let value = Some(compute::result(&self.reading(paths)?, *extreme, from, to)?);
            return Ok(Answer { value, verdict: Verdict::Answered });
        }
        let Some(value) = self.truth(property, paths)? else {
            return Ok(Answer { value: None, verdict: Verdict::Unknown });
        };
        let verdict = match value {
            _ if value == algebra.bottom() => Verdict::Fails,
            _ if value != algebra.top() => Verdict::Partial,
            _ if self.has_no_path(property)? || self.rests_on_dropped_paths(property)? => Verdict::Unfounded,
            _ => Verdict::Holds,
        };
        Ok(Answer { value: Some(algebra.name_of(value).into()), verdict })
    }

    /// Gives the property a budget of its own, and frees what the last one needed.
    fn turn_to(&self, property: usize) -> &Property {
        let model = self.space.model();
        self.space.budget.renew();
        self.listing.shape.keep_atoms(&|atom| model.fairness_conditions().any(|each| each.expr == atom));
        &model.properties[property]
    }

    fn graph(&self, paths: Paths) -> Graph<'_> {
        let (shape, initial) = (self.listing.shape.clone(), self.initial.clone());
        Graph { space: &self.space, shape, initial, with_stays: paths == Paths::Stay }
    }

    fn reading(&self, paths: Paths) -> Result<Reading<'_>> {
        let (graph, known) = (self.graph(paths), &self.fair[usize::from(paths == Paths::Stay)]);
        if let Some(fair) = known.get() {
            return Ok(Reading { graph, fair: fair.clone() });
        }
        Reading::new(graph).inspect(|reading| _ = known.set(reading.fair.clone()))
    }

    fn truth(&self, property: &Property, paths: Paths) -> Result<Option<Element>> {
        Ok(match &property.claim {
            Claim::Ctl(formula) => Some(self.reading(paths)?.result(formula)?),
            Claim::Ltl(formula) => Some(ltl::result(&self.graph(paths), formula)?),
            Claim::Invariant(formula) => {
                Some(invariant::result(&self.graph(paths), formula, property.on_steps)?)
            }
            Claim::Compute { .. } | Claim::Psl => None,
        })
    }

    fn has_no_path(&self, property: &Property) -> Result<bool> {
        if let Claim::Invariant(_) = property.claim {
            return Ok(self.initial.is_empty());
        }
        let Reading { graph, fair } = self.reading(self.space.model().paths)?;
        Ok(graph.join_of_initial(&fair) == graph.algebra().bottom())
    }

    /// Whether a value of top is owed to the dropping of paths that end.
    fn rests_on_dropped_paths(&self, property: &Property) -> Result<bool> {
        let drops_paths = self.space.model().paths == Paths::Dropped && self.listing.stuck.is_some();
        Ok(drops_paths && self.truth(property, Paths::Stay)? != Some(self.space.algebra().top()))
    }
}
