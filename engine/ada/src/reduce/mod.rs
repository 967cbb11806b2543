//! Leaves out of the automata what is constant, dead, or of no consequence. The steps stay as they are.

mod liveness;
mod relevance;
mod values;

pub use liveness::Liveness;

use crate::expr::{Expr, Op, VarId};
use crate::limits;
use crate::predicate::{Predicate, Test};
use crate::program::{Program, Sort, Variable};
use crate::pulse::Pulse;
use crate::range::Range;
use tertium_source::{Diagnostic, Span};

/// How much of a variable the properties see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    Never,
    /// It is a parameter of an entry, and they see it when the rendezvous ends.
    AtEnd,
    Always,
}

pub struct Reduced {
    /// For each variable, whether it is part of the state.
    pub is_tracked: Vec<bool>,
    pub liveness: Liveness,
}

/// The work that is left to the analyses.
struct Budget<'a>(usize, Span, &'a Pulse<'a>);

impl Budget<'_> {
    fn spend(&mut self, amount: usize) -> Result<(), Vec<Diagnostic>> {
        let message = || format!("the program takes more than {} steps to analyse", limits::ANALYSIS);
        let error =
            || vec![Diagnostic::error(self.1, message()).hint("try fewer tasks or smaller arrays first")];
        self.0 = self.0.checked_sub(amount).ok_or_else(error)?;
        self.2.beat(amount, self.1).map_err(|error| vec![*error])
    }
}

/// `named` are the variables that formulas name themselves.
pub fn reduce(
    program: &mut Program,
    predicates: &mut [Predicate],
    named: &[VarId],
    pulse: &Pulse,
) -> Result<Reduced, Vec<Diagnostic>> {
    let (mut watches, mut always) = (vec![Watch::Never; program.variables.len()], named.to_vec());
    for predicate in &*predicates {
        match &predicate.test {
            Test::State(condition) => always.extend(condition.variables()),
            Test::Rendezvous { callees, .. } => callees
                .iter()
                .flat_map(|callee| &callee.values)
                .for_each(|&(var, _)| watches[var] = Watch::AtEnd),
            Test::Event(_) => {}
        }
    }
    always.into_iter().for_each(|var| watches[var] = Watch::Always);
    let budget = &mut Budget(limits::ANALYSIS, program.tasks[program.tasks.len() - 1].span, pulse);
    // A value that is never read must not widen its variable, so this comes first too.
    Liveness::of(program, &watches, budget)?.drop_dead_values(program);
    values::narrow(program, predicates, budget)?;
    relevance::drop_intractable_output(program);
    let mut is_tracked = relevance::slice(program, &watches);
    is_tracked.iter_mut().zip(&program.variables).for_each(|(is, it)| *is &= it.range.single().is_none());
    let errors = intractable(program, predicates, &is_tracked);
    if !errors.is_empty() {
        return Err(errors);
    }
    Ok(Reduced { liveness: Liveness::of(program, &watches, budget)?, is_tracked })
}

/// What matters to the tasks, and has no finite model.
fn intractable(program: &Program, predicates: &[Predicate], is_tracked: &[bool]) -> Vec<Diagnostic> {
    let conditions = predicates
        .iter()
        .filter_map(|it| if let Test::State(condition) = &it.test { Some(condition) } else { None });
    let reads = program.tasks.iter().flat_map(|task| &task.nodes).flat_map(|node| node.reads());
    let mut unknown = Vec::new();
    reads.chain(conditions).for_each(|expr: &Expr| {
        expr.leaves(&mut |leaf| unknown.extend(if let Op::Unknown(span) = leaf { Some(span) } else { None }))
    });
    let mut errors: Vec<Diagnostic> = unknown.into_iter().map(unknown_value).collect();
    if errors.is_empty() {
        let is_open = |it: &Variable| it.sort == Sort::Integer && it.range.is_unbounded();
        let variables = program.variables.iter().zip(is_tracked);
        errors.extend(variables.filter(|&(it, &is)| is && is_open(it)).map(|(it, _)| unbounded(it)));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    errors.retain(|error| seen.insert(error.span));
    errors
}

fn unknown_value(span: Span) -> Diagnostic {
    let message = "the tasks depend on this value, but real numbers, strings and times are not supported";
    Diagnostic::error(span, message)
        .hint("use a boolean or a small range in its place; `Discrete_Random` gives any of its values")
}

fn unbounded(variable: &Variable) -> Diagnostic {
    let name = variable.name.rsplit('.').next().unwrap_or_default().split('(').next().unwrap_or_default();
    let message = format!("`{name}` is an unbounded integer, and the tasks or the properties depend on it");
    let error = Diagnostic::error(variable.span, message).hint(match variable.initial.is_unbounded() {
        true => "give it an initial value, or a small range as in `Integer range 0 .. 10`",
        false => "give it a small range, as in `Integer range 0 .. 10`; leaving that range is then reported",
    });
    let Some((ty, Range { low, high })) = variable.repair else { return error };
    let range = format!(" range {low} .. {high}");
    error.fix(format!("Add{range}"), Span { start: ty.end, ..ty }, range)
}
