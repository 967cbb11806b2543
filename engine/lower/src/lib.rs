//! From source text to a model.
//!
//! Each language declares its names to one shared elaborator, and builds the model's constraints from
//! the terms that it gets back. Nothing here depends on which states are reachable.

mod ada;
mod algebra;
mod elaborate;
mod gclang;
mod graph;
mod guest;
mod language;
mod macros;
mod properties;
mod requested;
mod setting;
mod smv;
mod xml;

pub use algebra::{is_algebra_file, read_algebra_description};
pub use elaborate::functions;
pub use language::language_of;
pub use tertium_syntax::limits;

use algebra::Algebras;
use elaborate::Elaborator;
use requested::Requested;
use tertium_algebra::Algebra;
use tertium_model::{Model, Paths};
use tertium_report::{Language, Request, SourceFile};
use tertium_source::{Diagnostic, Sources, Span};
use tertium_syntax::{Dialect, Input, Parsed};
use tiny_sort::stable::sort_by_key;

#[derive(Debug, Default)]
pub struct Lowered {
    pub sources: Sources,
    pub language: Option<Language>,
    /// None exactly if there is an error.
    pub model: Option<Model>,
    /// Whether the model names its algebra, so that the request's choice does not count.
    pub algebra_from_model: bool,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// For an Ada program.
    pub legend: Option<tertium_ada::legend::Legend>,
    /// What [`Lowered::accepting_excerpt`] puts in the place of the error.
    excerpt: Option<(Model, Option<Diagnostic>)>,
}

impl Lowered {
    /// For a caller that heeds [`Model::is_excerpt`].
    pub fn accepting_excerpt(mut self) -> Lowered {
        if let Some((model, warning)) = self.excerpt.take() {
            self.diagnostics.retain(|diagnostic| !diagnostic.is_error());
            self.diagnostics.extend(warning);
            self.model = Some(model);
        }
        self
    }
}

/// Finds a file that a model links to, given the name of the model's file and the link.
pub type LinkedFile<'f> = &'f dyn Fn(&str, &str) -> Option<SourceFile>;

pub fn lower(request: &Request, linked_file: LinkedFile) -> Lowered {
    lower_until(request, linked_file, &|| false)
}

/// Asks every few milliseconds whether to stop, though not while it parses. Stopping counts as an error.
pub fn lower_until(request: &Request, linked_file: LinkedFile, should_stop: &dyn Fn() -> bool) -> Lowered {
    let (mut lowered, inputs) = open(request);
    let files: Vec<_> = inputs.iter().map(|input| input.file).collect();
    if !guest::lower(request, &files, linked_file, should_stop, &mut lowered) {
        elaborate(request, &inputs, linked_file, should_stop, &mut |_| {}, &mut lowered);
    }
    tidy(&mut lowered.diagnostics);
    lowered.model.take_if(|_| lowered.diagnostics.iter().any(Diagnostic::is_error));
    lowered
}

/// What the name that is declared at a place stands for, such as "a boolean". Errors elsewhere do not matter.
pub fn describe_name(request: &Request, linked_file: LinkedFile, declaration: Span) -> Option<String> {
    let ((mut lowered, inputs), mut description) = (open(request), None);
    let mut visit = |elaborator: &mut Elaborator| description = elaborator.describe_name(declaration);
    elaborate(request, &inputs, linked_file, &|| false, &mut visit, &mut lowered);
    description
}

/// Looks at the names once everything is translated.
type Visit<'v> = &'v mut dyn FnMut(&mut Elaborator);

/// There is no language if the files cannot be one model.
fn open(request: &Request) -> (Lowered, Vec<Input<'_>>) {
    let mut lowered = Lowered::default();
    let mut add = |file: &'_ SourceFile| lowered.sources.add(&file.name, &file.text);
    let inputs: Vec<Input> = request.files.iter().map(|file| Input::whole(add(file), &file.text)).collect();
    match language::common_language(request, &inputs, &mut lowered.sources) {
        Ok(language) => lowered.language = Some(language),
        Err(error) => lowered.diagnostics.push(error),
    }
    (lowered, inputs)
}

fn elaborate(
    request: &Request,
    inputs: &[Input],
    linked_file: LinkedFile,
    should_stop: &dyn Fn() -> bool,
    visit: Visit,
    lowered: &mut Lowered,
) {
    let Some(language) = lowered.language else { return };
    let job = Job { request, requested: Requested::new(request, &mut lowered.sources), should_stop, visit };
    let algebras = Algebras { chosen: request.algebra.as_ref(), linked_file, lowered };
    lowered.model = read_model(language, inputs, algebras, job);
}

fn read_model(language: Language, inputs: &[Input], mut algebras: Algebras, job: Job) -> Option<Model> {
    match language {
        Language::Smv => {
            let Parsed { tree, diagnostics, unread_words } = tertium_syntax::read_smv(inputs);
            algebras.lowered.diagnostics.extend(diagnostics);
            let algebra = algebras.chosen_or_two_valued()?;
            let start = Span::new(inputs[0].file, 0, 0);
            let main = smv::main_module(&tree, start, &mut algebras.lowered.diagnostics)?;
            let translation = Translation::Smv(&tree, main);
            Some(job.run(translation, algebra, &unread_words, algebras.lowered))
        }
        Language::Gclang => {
            let Parsed { tree, diagnostics, unread_words } = tertium_syntax::read_gclang(inputs[0]);
            algebras.lowered.diagnostics.extend(diagnostics);
            gclang::check_complete(
                &tree,
                Span::new(inputs[0].file, 0, 0),
                &mut algebras.lowered.diagnostics,
            )?;
            let algebra = gclang::algebra(&tree, &mut algebras)?;
            Some(job.run(Translation::Gclang(&tree), algebra, &unread_words, algebras.lowered))
        }
        Language::Xml => {
            let structure = xml::read(inputs[0], &mut algebras.lowered.diagnostics)?;
            let algebra = xml::algebra(&structure, &mut algebras)?;
            Some(job.run(Translation::Xml(&structure), algebra, &[], algebras.lowered))
        }
        _ => None,
    }
}

enum Translation<'a> {
    /// All modules, and `main`.
    Smv(&'a [tertium_syntax::tree::smv::Module<'a>], &'a tertium_syntax::tree::smv::Module<'a>),
    Gclang(&'a [tertium_syntax::tree::gclang::Item<'a>]),
    Xml(&'a xml::Structure),
}

struct Job<'r, 'v> {
    request: &'r Request,
    requested: Requested<'r>,
    should_stop: &'r dyn Fn() -> bool,
    visit: Visit<'v>,
}

impl Job<'_, '_> {
    fn run(
        self,
        translation: Translation,
        algebra: Algebra,
        unread_words: &[&str],
        lowered: &mut Lowered,
    ) -> Model {
        let (dialect, paths) = match translation {
            Translation::Smv(..) => (Dialect::Smv, Paths::Dropped),
            Translation::Gclang(_) | Translation::Xml(_) => (Dialect::Xchek, Paths::Stay),
        };
        let mut model = Model::new(algebra.clone(), paths);
        let mut elaborator = Elaborator::new(algebra, dialect, &lowered.sources, self.should_stop);
        elaborator.unread_words.extend(unread_words);
        let with_properties = !self.request.skip_model_properties;
        match translation {
            Translation::Smv(modules, main) => {
                smv::translate(&mut elaborator, &mut model, modules, main, with_properties)
            }
            Translation::Gclang(items) => {
                gclang::translate(&mut elaborator, &mut model, items, with_properties)
            }
            Translation::Xml(structure) => xml::translate(&mut elaborator, &mut model, structure),
        }
        let trees = self.requested.read(&mut elaborator);
        trees.add_to(&mut elaborator, &mut model);
        // The last names that were spelt out count too.
        _ = elaborator.spend(0, Span::default());
        (self.visit)(&mut elaborator);
        let Elaborator { exprs, rules, comparisons, subjects, diagnostics, .. } = elaborator;
        let model = Model { exprs, rules, ..model };
        lowered.diagnostics.extend(diagnostics);
        setting::review(&model, &comparisons, &subjects, &mut lowered.diagnostics);
        model
    }
}

/// Sorts the diagnostics, and cuts a flood of them short.
fn tidy(diagnostics: &mut Vec<Diagnostic>) {
    sort_by_key(diagnostics, |diagnostic| (diagnostic.span.file, diagnostic.span.start));
    diagnostics.dedup();
    let mut warnings = 0;
    diagnostics.retain(|diagnostic| {
        warnings += usize::from(!diagnostic.is_error());
        diagnostic.is_error() || warnings <= limits::WARNINGS
    });
    let mut errors = diagnostics.iter().enumerate().filter(|(_, diagnostic)| diagnostic.is_error());
    if let Some((cut, first_hidden)) = errors.nth(limits::ERRORS) {
        let message = format!("there are more than {} errors, and the rest are not shown", limits::ERRORS);
        let notice = Diagnostic::error(first_hidden.span, message)
            .hint("later errors often follow from the first ones");
        diagnostics.truncate(cut);
        diagnostics.push(notice);
    }
}

/// "1 argument", "2 arguments".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
