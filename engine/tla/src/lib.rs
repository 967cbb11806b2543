//! From TLA+ and a TLC configuration to a model.
//!
//! TLA+ has no types, and a value can be a set of functions of sequences, so nothing here turns an operator
//! into logic on bits. The terms are evaluated, as TLC does it, and the results are kept in tables:
//!
//! 1. `syntax` and `link` make one program of the modules and the configuration.
//! 2. `layout` cuts the state into cells, and `plan` splits actions and properties into small questions.
//! 3. `tabulate` has `eval` answer each question for the values of the cells that it reads.
//! 4. `encode` writes the cells as variables and the tables as expressions.

extern crate alloc;

mod encode;
mod eval;
mod files;
mod goals;
mod layout;
pub mod limits;
mod link;
mod plan;
pub mod syntax;
mod tabulate;
mod value;

pub use encode::STUTTERING;

use eval::{Env, Evaluator, Halt, Outcome};
use files::Files;
use goals::Goals;
use layout::Layout;
use link::{Linker, Program};
use plan::Plan;
use syntax::tokens::{self, Class};
use tabulate::{Survey, Tables};
use tertium_model::Model;
use tertium_report::{Request, SourceFile};
use tertium_source::{Diagnostic, FileId, Sources, Span};

type Checked<T> = Result<T, Box<Diagnostic>>;

fn refuse<T>(span: Span, message: impl Into<String>, hint: &str) -> Checked<T> {
    Err(Diagnostic::error(span, message).hint(hint).into())
}

/// How many states are listed before the attempt to do without the list.
pub const PATIENCE: usize = 20_000;

pub struct Job<'j> {
    pub request: &'j Request,
    /// Those of the request's files, which `sources` has already.
    pub files: &'j [FileId],
    pub sources: &'j mut Sources,
    /// Finds a file by its name, beside another.
    pub linked_file: &'j dyn Fn(&str, &str) -> Option<SourceFile>,
    pub should_stop: &'j dyn Fn() -> bool,
    /// [`PATIENCE`], but in tests.
    pub patience: usize,
}

#[derive(Default)]
pub struct Translation {
    pub model: Option<Model>,
    pub diagnostics: Vec<Diagnostic>,
    /// If there is an error in place of a model: a model that [is an excerpt](Model::is_excerpt), and the
    /// warning that then takes the error's place.
    pub excerpt: Option<(Model, Option<Diagnostic>)>,
}

/// The text without its comments and line breaks.
pub fn one_line(text: &str) -> String {
    let mut tokens = tokens::scan(FileId::default(), text, 0);
    tokens.retain(|token| token.class != Class::Comment);
    let words = tokens.chunk_by(|a, b| a.span.end == b.span.start);
    words
        .map(|word| &text[word[0].span.start as usize..word[word.len() - 1].span.end as usize])
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn translate(mut job: Job) -> Translation {
    let mut translation = Translation::default();
    if let Some((program, goals, name)) = read(&mut job, &mut translation.diagnostics) {
        match explore(&program, &goals, name, &job, &mut translation) {
            Ok(()) => {}
            Err(Halt::Fault(error) | Halt::Limit(error)) => translation.diagnostics.push(*error),
            Err(Halt::Reshape(_)) => unreachable!("a layout that does not fit is replaced"),
        }
    }
    translation
}

/// With the place of the root module's name.
fn read(job: &mut Job, diagnostics: &mut Vec<Diagnostic>) -> Option<(Program, Goals, Span)> {
    let (request, mut files) = (job.request, Files::read(job, diagnostics)?);
    let (requested, root, config) = (goals::add_requested(job), files.root.clone(), files.config.take());
    if let Some(macros) = &request.macros {
        let start = Span::new(job.sources.add(&macros.name, &macros.text), 0, 0);
        let error = Diagnostic::error(start, "macros cannot be used with TLA+");
        diagnostics.push(error.hint("define them as operators in the module, where formulas can use them"));
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return None;
    }
    let mut modules = |name: &str, diagnostics: &mut Vec<Diagnostic>| files.module(name, job, diagnostics);
    let (mut linker, is_given, config) =
        (Linker::new(&mut modules), config.is_some(), config.unwrap_or_default());
    let goals = linker.link(&root, &config).map(|scope| {
        let mut goals = Goals::new((config, is_given), &root, &mut linker, &scope, request);
        goals.add_requested(request, &requested, &mut linker, &scope);
        linker.find_levels(goals.terms());
        goals
    });
    diagnostics.append(&mut linker.diagnostics);
    Some((linker.program, goals.filter(|_| !diagnostics.iter().any(Diagnostic::is_error))?, root.name.span))
}

fn explore(
    program: &Program,
    goals: &Goals,
    name: Span,
    job: &Job,
    translation: &mut Translation,
) -> Outcome<()> {
    let mut evaluator = Evaluator::new(program, job.should_stop);
    for assumption in &program.assumptions {
        if !evaluator.truth(assumption, &Env::default())? {
            return eval::fault(
                assumption.span,
                "this assumption is false",
                "give the constants other values in the configuration",
            );
        }
    }
    let outline = goals.outline(&mut evaluator)?.filter(|_| !program.variables.is_empty());
    let Some((outline, init)) = outline else {
        let held = if program.assumptions.is_empty() { "" } else { "the assumptions hold, but " };
        let hint = match ["--algorithm", "--fair algorithm"]
            .iter()
            .any(|it| job.sources.text(name.file).contains(it))
        {
            true => {
                "Tertium reads PlusCal through its translation, so run the PlusCal translator on this file first"
            }
            false => "declare `VARIABLES`, and define `Init` and `Next` or name others in the configuration",
        };
        return eval::fault(name, format!("{held}this module has no behaviour to check"), hint);
    };
    translation.diagnostics.extend(outline.warnings.iter().cloned());
    let (initial, mut whole) = (tabulate::initial_states(&mut evaluator, &outline, init)?, Vec::new());
    loop {
        evaluator.use_layout(Layout::fitting(&program.variables, &initial, &whole, &evaluator.words));
        evaluator.spend(initial.len() * evaluator.layout.cells.len(), init)?;
        let (plan, questions) = Plan::new(&mut evaluator, &outline)?;
        let mut tables = Tables::new(&mut evaluator, questions);
        let survey = match tabulate::survey(&mut tables, &plan, &initial, job.patience) {
            Ok(survey) => survey,
            Err(misfit) => {
                whole.push(evaluator.layout.places[misfit].name.clone());
                continue;
            }
        };
        translation.diagnostics.extend(tables.idle_change.take());
        if let Some(cut) = &survey.cut {
            translation.excerpt = encode::excerpt(&tables, &plan, &survey, &outline, cut);
            return Err(Halt::Limit(cut.error.clone().into()));
        }
        if survey.is_live.iter().any(|values| !values.contains(&true)) {
            return eval::fault(
                plan.constraint.parts[0].span,
                "no initial state meets the constraint",
                "loosen it",
            );
        }
        translation.diagnostics.extend(hidden_liveness(&plan, &survey));
        translation.model = Some(encode::encode(&tables, &plan, &survey, &outline, init)?);
        return Ok(());
    }
}

/// Under fairness, a behaviour that has to leave the constraint is no behaviour, and so breaks no property.
fn hidden_liveness(plan: &Plan, survey: &Survey) -> Option<Diagnostic> {
    let is_fair = !plan.justice.is_empty() || !plan.compassion.is_empty();
    let is_at_stake =
        plan.claims.iter().zip(&survey.violations).any(|(claim, it)| it.is_none() && claim.is_liveness());
    let constraint = plan.first_constraint().filter(|_| is_fair && is_at_stake && survey.has_outsiders)?;
    let warning = Diagnostic::warning(constraint, "this constraint can hide a failure of liveness");
    Some(
        warning.hint(
            "a behaviour that leaves it is not checked; to bound the states, guard the actions instead",
        ),
    )
}
