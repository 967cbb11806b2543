//! Puts what the checker found into the report's terms, and into words.

mod coverage;
mod explore;
mod fault;
mod insight;
mod parts;
mod proof;
mod query;
mod reduce;
mod short_formula;
mod tasks;
mod trace;
mod verdict;

#[cfg(feature = "testing")]
pub use trace::scalar;
pub use verdict::give_up;

use tertium_algebra::Algebra;
use tertium_model::{ExprId, Model, Property};
use tertium_report::{Diagnostic, Fix, Formula, Language, Lattice, Location, Related, Severity};
use tertium_source::{Sources, Span};

/// The most characters of the user's text that a sentence quotes.
const LONGEST_QUOTE: usize = 72;

pub struct Describer {
    sources: Sources,
    algebra: Algebra,
    actions: Vec<(Option<String>, Span)>,
    labels: Vec<(String, ExprId)>,
    has_fairness: bool,
    language: Option<Language>,
    has_inferred_domains: bool,
    pub is_excerpt: bool,
    properties: Vec<Property>,
    legend: tertium_ada::legend::Legend,
}

impl Describer {
    pub fn new(sources: Sources, model: &Model, language: Option<Language>) -> Describer {
        Describer {
            sources,
            algebra: model.algebra().clone(),
            actions: model.actions.iter().map(|action| (action.name.clone(), action.span)).collect(),
            labels: model.labels.clone(),
            has_fairness: model.fairness_conditions().next().is_some(),
            language,
            has_inferred_domains: model.has_inferred_domains,
            is_excerpt: model.is_excerpt,
            properties: model.properties.clone(),
            legend: Default::default(),
        }
    }

    fn is_smv(&self) -> bool {
        self.language == Some(Language::Smv)
    }

    /// The text on one line and without comments.
    fn one_line(&self, span: Span) -> String {
        if self.language == Some(Language::Tla) {
            return tertium_tla::one_line(self.sources.snippet(span));
        }
        let lines = self.sources.snippet(span).lines();
        let words = lines.flat_map(|line| line.split_whitespace().take_while(|word| !word.starts_with("--")));
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn quote(&self, span: Span) -> String {
        quoted(&self.one_line(span))
    }

    pub fn location(&self, span: Span) -> Location {
        location(&self.sources, span)
    }

    fn path_noun(&self) -> &'static str {
        if self.has_fairness { "fair path" } else { "path" }
    }
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

fn location(sources: &Sources, span: Span) -> Location {
    let (start, end) = (sources.position(span.file, span.start), sources.position(span.file, span.end));
    let file = sources.name(span.file).into();
    Location { file, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}

pub fn diagnostic(sources: &Sources, diagnostic: &tertium_source::Diagnostic) -> Diagnostic {
    let related = |(span, message): &(Span, String)| Related {
        message: message.clone(),
        location: location(sources, *span),
    };
    let fix = |fix: &tertium_source::Fix| Fix {
        title: fix.title.clone(),
        location: location(sources, fix.span),
        replacement: fix.replacement.clone(),
    };
    Diagnostic {
        severity: match diagnostic.severity {
            tertium_source::Severity::Error => Severity::Error,
            tertium_source::Severity::Warning => Severity::Warning,
            tertium_source::Severity::Note => Severity::Note,
        },
        message: diagnostic.message.clone(),
        location: Some(location(sources, diagnostic.span)),
        hints: diagnostic.hints.clone(),
        related: diagnostic.related.iter().map(related).collect(),
        fixes: diagnostic.fixes.iter().map(fix).collect(),
        trace: None,
    }
}

pub fn no_formula(history: &Formula) -> Diagnostic {
    Diagnostic {
        severity: Severity::Error,
        message: "this file has no formula to check".into(),
        location: Some(Location {
            file: history.origin.clone(),
            line: 1,
            column: 1,
            end_line: 1,
            end_column: 1,
        }),
        hints: vec!["write one formula a line".into()],
        related: Vec::new(),
        fixes: Vec::new(),
        trace: None,
    }
}

pub fn lattice(algebra: &Algebra) -> Lattice {
    Lattice {
        values: algebra.elements().map(|element| algebra.name_of(element).into()).collect(),
        covers: algebra.covers().into_iter().map(|(lower, upper)| (lower.index(), upper.index())).collect(),
        negation: algebra.elements().map(|element| algebra.not(element).index()).collect(),
    }
}

fn steps(count: usize) -> String {
    if count == 1 { "1 step".into() } else { format!("{count} steps") }
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
