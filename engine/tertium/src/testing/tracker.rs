//! Follows a program through the model, as the set of the states that fit all that it has shown.

use super::reader::{Observation, Reader};
use crate::suite::STEP_WORK;
use crate::suite::machine::{Halt, Machine, Stimulus};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;
use tertium_model::{Valuation, Value};

/// The most states that may fit, and the most ways in which one step may have gone.
pub const MOST_FITS: usize = 250_000;
/// A fan with more edges is searched anew for each observation, whose values narrow the search.
const WIDEST_FAN: usize = 64;
const MOST_REMEMBERED: usize = 500_000;

/// A way in which a step may have gone. One that was refused, or a reset, stays where it is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub source: usize,
    pub target: usize,
    pub fired: Rc<[usize]>,
}

/// What one stimulus does in one state.
struct Fan {
    edges: Vec<Edge>,
    is_complete: bool,
    /// Whether a step has the value top, so that it may not be refused.
    is_obligatory: bool,
    /// Whether a step is missing, since it leaves the bound on the model's states.
    is_cut: bool,
}

/// In how many of the states that fit a stimulus has a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enabled {
    Nowhere,
    Somewhere,
    Everywhere,
    /// It may lead out of the model's bound, where no reply could be judged.
    OutOfBounds,
}

/// The states before a step, and its stimulus. A reset has none.
pub type Origin<'a> = Option<(&'a [usize], &'a Stimulus)>;

pub struct Tracker<'a> {
    machine: &'a Machine,
    fans: FxHashMap<Stimulus, FxHashMap<usize, Fan>>,
    remembered: usize,
}

impl Edge {
    fn staying(state: usize) -> Edge {
        Edge { source: state, target: state, fired: Rc::default() }
    }
}

impl<'a> Tracker<'a> {
    pub fn new(machine: &'a Machine) -> Tracker<'a> {
        Tracker { machine, fans: FxHashMap::default(), remembered: 0 }
    }

    pub fn enabled(&mut self, here: &[usize], stimulus: &Stimulus) -> Result<Enabled, Halt> {
        let fans = self.fans(here, stimulus)?;
        Ok(match here.iter().filter(|state| !fans[state].edges.is_empty()).count() {
            _ if here.iter().any(|state| fans[state].is_cut) => Enabled::OutOfBounds,
            0 => Enabled::Nowhere,
            count if count < here.len() => Enabled::Somewhere,
            _ => Enabled::Everywhere,
        })
    }

    /// For the states in which a program may refuse.
    pub fn refusals(&mut self, here: &[usize], stimulus: &Stimulus) -> Result<Vec<Edge>, Halt> {
        let fans = self.fans(here, stimulus)?;
        Ok(here.iter().filter(|state| !fans[state].is_obligatory).map(|&it| Edge::staying(it)).collect())
    }

    /// The steps whose targets fit the observation, up to `most` of them.
    pub fn fits(
        &mut self,
        origin: Origin,
        reader: &Reader,
        observation: &Observation,
        most: usize,
    ) -> Result<Vec<Edge>, Halt> {
        let (machine, mut found) = (self.machine, Vec::new());
        let mut offer = |edge: &Edge| {
            if reader.fits(edge.target, observation) {
                found.push(edge.clone());
            }
            if found.len() < most { Continue(()) } else { Break(()) }
        };
        let Some((here, stimulus)) = origin else {
            machine.stepper.allow(STEP_WORK);
            machine.each_initial(&reader.known(observation), &mut |state| offer(&Edge::staying(state)))?;
            return Ok(found);
        };
        let (fans, mut given) = (self.fans(here, stimulus)?, None);
        for &source in here {
            let flow = match &fans[&source] {
                fan if fan.is_complete => fan.edges.iter().try_for_each(&mut offer),
                _ => {
                    let given = given.get_or_insert_with(|| {
                        [machine.inputs_of(stimulus), reader.known(observation)].concat()
                    });
                    machine.each_successor(source, stimulus.operation, given, &mut |next| {
                        offer(&Edge { source, target: next.target, fired: next.fired.into() })
                    })?
                }
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(found)
    }

    /// Has those of the states `here`, and perhaps more.
    fn fans(&mut self, here: &[usize], stimulus: &Stimulus) -> Result<&FxHashMap<usize, Fan>, Halt> {
        if self.remembered > MOST_REMEMBERED.max(4 * here.len()) {
            (self.fans, self.remembered) = Default::default();
        }
        self.machine.stepper.allow(STEP_WORK);
        let fans = self.fans.entry(stimulus.clone()).or_default();
        for &state in here {
            if let std::collections::hash_map::Entry::Vacant(entry) = fans.entry(state) {
                self.remembered += 1 + entry.insert(fan(self.machine, state, stimulus)?).edges.len();
            }
        }
        Ok(fans)
    }
}

fn fan(machine: &Machine, source: usize, stimulus: &Stimulus) -> Result<Fan, Halt> {
    let (top, mut edges, mut is_obligatory) = (machine.exprs().algebra().top(), Vec::new(), false);
    let flow: ControlFlow<()> =
        machine.each_successor(source, stimulus.operation, &machine.inputs_of(stimulus), &mut |next| {
            is_obligatory |= next.weight == top;
            edges.push(Edge { source, target: next.target, fired: next.fired.into() });
            if edges.len() > WIDEST_FAN && is_obligatory { Break(()) } else { Continue(()) }
        })?;
    let is_complete = flow.is_continue() && edges.len() <= WIDEST_FAN;
    edges.sort_unstable();
    edges.dedup();
    if !is_complete {
        edges = edges[..1].to_vec();
    }
    let is_cut = machine.operations[stimulus.operation].cuts.iter().any(|&cut| {
        machine.exprs().evaluate(cut, Valuation::of_state(&machine.stepper.valuation(source)))
            == Ok(Value::Bool(true))
    });
    Ok(Fan { edges, is_complete, is_obligatory, is_cut })
}

/// Ascending, and each once.
pub fn targets(edges: &[Edge]) -> Vec<usize> {
    let mut targets: Vec<usize> = edges.iter().map(|edge| edge.target).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
