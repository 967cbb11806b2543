//! From an Ada program and its predicates to a model.
//!
//! 1. `syntax` and `query` read the two files.
//! 2. `build` makes an automaton of each task, with a step for each statement.
//! 3. `reduce` leaves out the variables that are constant or of no consequence, and finds where the others are dead.
//! 4. `encode` pairs calls with `accept`s, and writes each step as an action.

extern crate alloc;

mod build;
mod encode;
mod expr;
mod files;
pub mod legend;
pub mod limits;
mod predicate;
mod program;
mod pulse;
pub mod query;
mod range;
mod reduce;
pub mod syntax;

pub use build::PREDEFINED;
pub use files::Files;

use encode::Encoder;
use legend::Legend;
use predicate::Predicate;
use program::Program;
use pulse::Pulse;
use query::Query;
use rustc_hash::FxHashMap;
use tertium_model::{ExprId, Exprs, Model};
use tertium_source::{Diagnostic, Sources, Span};

/// A program that has no errors of its own. Its model depends on what the formulas use.
pub struct Reading<'a> {
    pub query: Query<'a>,
    program: Program,
    predicates: Vec<Predicate>,
    sources: &'a Sources,
    pulse: Pulse<'a>,
}

/// Something that a formula can name.
pub struct Atom {
    /// In full, as in `Reader(2).Count`.
    pub name: String,
    pub span: Span,
    pub value: ExprId,
}

pub struct Encoded {
    pub predicates: Vec<Atom>,
    pub variables: Vec<Atom>,
    pub legend: Legend,
}

/// What the formulas use, which is all that costs any state.
pub struct Wanted<'w> {
    pub predicate: &'w dyn Fn(&str) -> bool,
    pub variable: &'w dyn Fn(&str) -> bool,
    pub weak_fairness: bool,
}

pub fn read<'a>(
    sources: &'a Sources,
    files: Files,
    should_stop: &'a dyn Fn() -> bool,
) -> Result<Reading<'a>, Vec<Diagnostic>> {
    let pulse = Pulse::new(should_stop);
    let (query, mut errors) =
        files.query.map(|file| query::read_query(file, sources.text(file))).unwrap_or_default();
    let mut firsts = FxHashMap::default();
    for name in query.predicates.iter().map(|predicate| predicate.name) {
        let error = |first| {
            Diagnostic::error(name.span, format!("`{}` is defined twice", name.text))
                .related(first, "first defined here")
        };
        errors.extend(
            firsts
                .insert(name.text, name.span)
                .map(|first| error(first).hint("rename or remove one of them")),
        );
    }
    let units = syntax::read_program(files.program, sources.text(files.program));
    match units.and_then(|units| build::build(&units, &query, sources, files.program, &pulse)) {
        Ok((program, predicates)) if errors.is_empty() => {
            Ok(Reading { query, program, predicates, sources, pulse })
        }
        outcome => Err(outcome.err().into_iter().flatten().chain(errors).collect()),
    }
}

impl Reading<'_> {
    /// The literals of the program's own enumerations.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.program.enumerations[1..].iter().flatten().map(String::as_str)
    }

    /// Fills a model, all but its expressions and its properties.
    pub fn encode(
        mut self,
        wanted: &Wanted,
        exprs: &mut Exprs,
        model: &mut Model,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Encoded> {
        let all = self.predicates.iter().map(|predicate| predicate.name.clone()).collect();
        self.predicates.retain(|predicate| (wanted.predicate)(&predicate.name));
        let is_named =
            |variable: &program::Variable| variable.is_lasting && (wanted.variable)(&variable.name);
        let named: Vec<_> =
            (0..self.program.variables.len()).filter(|&var| is_named(&self.program.variables[var])).collect();
        let reduced = reduce::reduce(&mut self.program, &mut self.predicates, &named, &self.pulse)
            .map_err(|errors| diagnostics.extend(errors))
            .ok()?;
        let mut encoder = Encoder::new(&self.program, &reduced, self.sources, &self.pulse, exprs);
        let encoded =
            encoder.encode(&self.predicates, wanted.weak_fairness || self.query.fairness.is_some(), model);
        diagnostics.append(&mut encoder.diagnostics);
        let (values, legend) = encoded?;
        let predicates = self.predicates.iter().zip(values).map(|(it, value)| Atom {
            name: it.name.clone(),
            span: it.span,
            value,
        });
        let atom = |var: usize| {
            let program::Variable { name, span, .. } = &self.program.variables[var];
            Atom { name: name.clone(), span: *span, value: encoder.variable(var) }
        };
        let variables = named.into_iter().map(atom).collect();
        Some(Encoded {
            predicates: predicates.collect(),
            variables,
            legend: Legend {
                predicates: all,
                weak_fairness: self.query.fairness,
                has_terminated: model.final_states.first().map(|condition| condition.expr),
                ..legend
            },
        })
    }
}
