use std::mem::take;
use tertium_report::{Automaton, Location, Report, Scalar};

/// What is known of an Ada program besides its results.
#[derive(PartialEq)]
pub struct Tasks {
    pub automata: Vec<Automaton>,
    pub predicates: Vec<String>,
}

impl Tasks {
    /// `None` for another language, and for a program that could not be read.
    pub(super) fn take_from(report: &mut Report) -> Option<Tasks> {
        let tasks = Tasks { automata: take(&mut report.automata), predicates: take(&mut report.predicates) };
        (!tasks.automata.is_empty()).then_some(tasks)
    }

    /// The index of the place that a state gives a task, and its statement.
    pub fn place(&self, task: usize, name: &Scalar) -> Option<(usize, &Location)> {
        let places = &self.automata[task].places;
        let index =
            places.iter().position(|place| matches!(name, Scalar::Text(name) if *name == place.name))?;
        Some((index, &places[index].location))
    }
}
