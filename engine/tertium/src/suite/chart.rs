//! All the transitions of a model that is small enough to list.

use super::machine::{Halt, Machine, Stimulus};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use tertium_check::Move;

const MOST_LINKS: usize = 200_000;

/// Its states are those numbered first, nearest to the initial ones first.
pub struct Chart {
    /// The states below this number are the initial ones.
    pub initial: usize,
    /// In the order of their sources.
    pub links: Vec<Link>,
    /// For each state, its place in `links`.
    pub leaving: Vec<Range<usize>>,
}

/// It stands for all the steps that differ from it only in their inputs.
pub struct Link {
    pub source: usize,
    pub stimulus: Stimulus,
    pub target: usize,
    #[cfg_attr(not(feature = "testing"), expect(dead_code))]
    pub fired: Vec<usize>,
    pub step: Move,
}

impl Chart {
    /// `None` if it would be too large, or take more than this much work. The machine must be new.
    pub fn list(machine: &Machine, work: u64) -> Result<Option<Chart>, Halt> {
        machine.announce("listing the transitions".into())?;
        machine.stepper.allow(work);
        match Chart::list_all(machine) {
            Err(Halt::TooHard) => Ok(None),
            other => other,
        }
    }

    fn list_all(machine: &Machine) -> Result<Option<Chart>, Halt> {
        let mut met = 0;
        machine.each_initial(&[], &mut |state| {
            met = met.max(state + 1);
            if met > MOST_LINKS { Break(()) } else { Continue(()) }
        })?;
        let (initial, mut links, mut leaving) = (met, Vec::new(), Vec::new());
        while leaving.len() < met {
            let (source, first) = (leaving.len(), links.len());
            for operation in 0..machine.operations.len() {
                let mut seen = FxHashSet::default();
                let flow = machine.each_successor(source, operation, &[], &mut |next| {
                    if seen.insert((next.target, next.fired.clone())) {
                        met = met.max(next.target + 1);
                        let stimulus = Stimulus { operation, inputs: next.inputs };
                        let step = Move { action: Some(next.action), weight: next.weight };
                        links.push(Link { source, stimulus, target: next.target, fired: next.fired, step });
                    }
                    if links.len().max(met) > MOST_LINKS { Break(()) } else { Continue(()) }
                })?;
                if flow.is_break() {
                    return Ok(None);
                }
            }
            leaving.push(first..links.len());
        }
        Ok((met <= MOST_LINKS).then_some(Chart { initial, links, leaving }))
    }
}
