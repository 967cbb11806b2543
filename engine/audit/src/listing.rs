//! All reachable states and the steps between them, found breadth first.

use crate::budget::{Exceeded, Result};
use crate::graph::Shape;
use crate::run::space::{Space, Step};
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;
use tertium_source::Span;

/// A listing gives up once it has used this share of a limit, if at its pace so far it would need twice the limit.
const TRIAL_SHARE: f64 = 0.01;
const INITIAL_STATES_SHARE: u64 = 16;

/// A constraint, condition or atom that is undefined where the model can get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub span: Span,
    /// The fewest steps to a state in which it is undefined, or which such a step leaves.
    pub distance: usize,
    pub on_step: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// How many states there are said to be, or 0. It serves only to give up early.
    pub states: usize,
    /// Whether the first fault ends the listing, which then tells of nothing else.
    pub stops_at_fault: bool,
}

pub struct Listing {
    pub shape: Rc<Shape>,
    /// For each distance, how many states are no further from an initial one.
    pub within: Vec<usize>,
    /// The nearest dead end that is not final.
    pub stuck: Option<usize>,
    /// The nearest for each place in the source.
    pub faults: Vec<Fault>,
}

impl Listing {
    /// The space must have met no state yet.
    pub fn new(space: &Space, forecast: Forecast) -> Result<Listing> {
        let (budget, limits) = (&space.budget, space.budget.limits);
        if forecast.states > limits.states {
            return Err(Exceeded::States);
        }
        let mut faults: Vec<Fault> = Vec::new();
        let flag = |faults: &mut Vec<Fault>, fault: Fault| {
            if faults.iter().all(|known| known.span != fault.span) {
                faults.push(fault);
            }
            if forecast.stops_at_fault { Break(()) } else { Continue(()) }
        };
        budget.allow_until(limits.work / INITIAL_STATES_SHARE);
        space.each_initial(&[], &mut |_, undefined| {
            undefined
                .iter()
                .try_for_each(|&span| flag(&mut faults, Fault { span, distance: 0, on_step: false }))
        })?;

        let (mut shape, mut within, mut stuck) = (Shape::default(), vec![space.states_met()], None);
        let (mut steps, started) = (Vec::new(), budget.spent());
        while shape.len() < space.states_met() && (faults.is_empty() || !forecast.stops_at_fault) {
            let state = shape.len();
            if within.last() == Some(&state) {
                within.push(space.states_met());
            }
            let total = forecast.states.max(space.states_met());
            let share = (TRIAL_SHARE + 2.0 * state as f64 / total as f64).min(1.0);
            budget.allow_until(started + (share * limits.work as f64) as u64);
            budget.listed.set(state);

            let distance = within.len() - 1;
            space.expand(state, &mut steps, &mut |span, on_step| {
                flag(&mut faults, Fault { span, distance, on_step })
            })?;
            if stuck.is_none() && steps.first().is_some_and(|step| step.stays) && !space.is_final(state) {
                stuck = Some(state);
            }
            budget.held.set(budget.held.get() + (size_of::<Step>() * (steps.len() + 1)) as u64);
            budget.has_room(0, 0)?;
            shape.push(&steps);
            if shape.step_bytes() as f64 > share.max(0.1) * limits.bytes as f64 {
                return Err(Exceeded::Memory);
            }
        }
        budget.listed.set(shape.len());
        tiny_sort::stable::sort_by_key(&mut faults, |fault| (fault.distance, fault.on_step));
        Ok(Listing { shape: Rc::new(shape), within, stuck, faults })
    }
}
