//! Finds interleaving within a synchronous step.
//!
//! If every component may idle, as the gates of an asynchronous circuit do, then one of them moving alone
//! is a step too. Saturating with such steps does most of a closure's work, and the full step the rest.

use super::Step;
use crate::encode::Space;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tertium_dd::{Bdd, Bit, Event, Events, Result, Var};

pub struct Solos {
    /// Each moves one variable, and is a step from any state that is `calm`.
    pub events: Events,
    /// The states in which every component may idle.
    pub calm: Bdd,
}

impl Solos {
    /// The step is the conjunction of `conjuncts`. `None` unless nearly all of them always allow idling.
    pub fn find(space: &Space, step: &Step, conjuncts: &[Bdd]) -> Result<Option<Solos>> {
        let conjuncts: Vec<&Bdd> = conjuncts.iter().filter(|conjunct| !conjunct.is_true()).collect();
        let mut constraints: IndexMap<&[Var], Vec<Bdd>, FxBuildHasher> =
            step.writes.iter().map(|var| (space.siblings(var.plain()), Vec::new())).collect();
        let (mut guards, mut restless) = (Vec::new(), 0);
        for conjunct in &conjuncts {
            let conjunct = step.specialized(space, conjunct)?;
            let support = conjunct.support();
            let moved: Vec<Var> = support.iter().filter(|bit| bit.is_primed()).map(|bit| bit.var()).collect();
            let idle = conjunct.unprime(&space.plain_set(&moved)?)?;
            restless += usize::from(!space.with_valid_codes(&idle.not())?.is_false());
            let reads_input = |&bit: &Bit| space.input_of(bit).is_some();
            if idle.is_false() || restless * 4 > conjuncts.len() || support.iter().any(reads_input) {
                return Ok(None);
            }
            guards.push(idle);
            for own in moved
                .iter()
                .map(|var| space.siblings(var.plain()))
                .collect::<indexmap::IndexSet<_, FxBuildHasher>>()
            {
                let others: Vec<Var> = moved.iter().copied().filter(|var| !own.contains(var)).collect();
                constraints[own].push(conjunct.unprime(&space.plain_set(&others)?)?);
            }
        }
        let event =
            |(own, parts)| Ok(Event { relation: space.manager.all(parts)?, writes: space.plain_set(own)? });
        let events = Events::new(constraints.into_iter().map(event).collect::<Result<_>>()?);
        Ok(Some(Solos { events, calm: space.manager.all(guards)? }))
    }
}
