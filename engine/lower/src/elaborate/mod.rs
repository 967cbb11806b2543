//! Gives trees their meaning: one typed translation of expressions and formulas for every language.
//!
//! A language declares its names, and then asks for the terms, conditions and claims that it needs.

mod arms;
mod assignment;
mod calls;
mod choose;
mod coerce;
mod compare;
mod definitions;
mod describe;
mod formula;
mod indices;
mod lookup;
mod mentions;
mod named;
mod names;
mod operators;
mod placeholders;
mod sets;
mod steps;
mod temporal;
mod term;
mod types;
mod unknown;
mod words;

pub use arms::{Noted, Setting};
pub use calls::functions;
pub use compare::{Comparison, TRUTH_HINT};
pub use definitions::circular;
pub use formula::Logic;
pub use names::{Key, Meaning, NameId};
pub use sets::Shape;
pub use steps::Reading;
pub use term::{Operand, Scalar, Sort, Term};
pub use types::Axis;
pub use unknown::{Subject, some_of};

use definitions::Definitions;
use mentions::Mentions;
use named::Named;
use names::Names;
use rustc_hash::{FxHashMap, FxHashSet};
use sets::Part;
use tertium_algebra::Algebra;
use tertium_model::{ExprId, Exprs, Placeholder, Rule, Substitution, SymbolId};
use tertium_source::{Diagnostic, Sources, Span};
use tertium_syntax::tree::{Expr, ExprKind};
use tertium_syntax::{Dialect, limits};

/// There is no result. The reason is recorded elsewhere, so callers pass this on in silence.
#[derive(Clone, Copy, Debug)]
pub struct Failed;

pub type Checked<T> = Result<T, Failed>;

/// Like `collect`, but goes on past a failure, so that every error is found at once.
pub fn all<T>(results: impl IntoIterator<Item = Checked<T>>) -> Checked<Vec<T>> {
    let (mut values, mut outcome) = (Vec::new(), Ok(()));
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(failed) => outcome = Err(failed),
        }
    }
    outcome.map(|()| values)
}

/// Where an expression was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Model,
    /// A property in the model's file.
    Property,
    /// A formula given beside the model.
    Request,
}

pub struct Elaborator<'a> {
    pub exprs: Exprs,
    pub names: Names<'a>,
    /// The instance in which names are looked up.
    pub scope: NameId,
    pub origin: Origin,
    pub dialect: Dialect,
    pub diagnostics: Vec<Diagnostic>,
    /// Names that a broken item might have declared, so that their absence is no news.
    pub unread_words: FxHashSet<&'a str>,
    pub rules: Vec<Rule>,
    /// The names of the macros, once formulas can use them.
    pub macros: Vec<&'a str>,
    /// What the diagnostics at these places speak of.
    pub subjects: Vec<(Span, Subject)>,
    /// Those in properties, of a variable with one of its values.
    pub comparisons: Vec<Comparison>,
    /// Where each value of an enumeration is first listed.
    labels: FxHashMap<SymbolId, Span>,
    sources: &'a Sources,
    /// Present while a text that has rules in it is translated.
    noted: Option<Noted>,
    /// Present while a property's own text is translated.
    named: Option<Named>,
    /// Those of the property that is being translated, each with its first occurrence.
    placeholders: Vec<(Placeholder, Span)>,
    /// The indices of the enclosing families and quantifiers, innermost last.
    indices: Vec<(&'a str, Scalar)>,
    definitions: Definitions<'a>,
    sets: Vec<Shape<Part>>,
    next_state: Substitution,
    mentions: Mentions,
    /// A module's text is read once for each instance, but each place in it is blamed only once.
    blamed: FxHashSet<Span>,
    /// The places of the values that are known to lie outside their variables' types.
    doubted: FxHashSet<Span>,
    warned: FxHashSet<String>,
    size: usize,
    /// The size at which `should_stop` is next asked.
    next_poll: usize,
    should_stop: &'a dyn Fn() -> bool,
}

/// In the units of [`Elaborator::spend`]: some milliseconds.
const POLL_INTERVAL: usize = 50_000;

impl<'a> Elaborator<'a> {
    pub fn new(
        algebra: Algebra,
        dialect: Dialect,
        sources: &'a Sources,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Elaborator<'a> {
        Elaborator {
            exprs: Exprs::new(algebra),
            names: Names::default(),
            scope: NameId::ROOT,
            origin: Origin::Model,
            dialect,
            diagnostics: Vec::new(),
            unread_words: FxHashSet::default(),
            rules: Vec::new(),
            macros: Vec::new(),
            subjects: Vec::new(),
            comparisons: Vec::new(),
            labels: FxHashMap::default(),
            sources,
            noted: None,
            named: None,
            placeholders: Vec::new(),
            indices: Vec::new(),
            definitions: Definitions::default(),
            sets: Vec::new(),
            next_state: Substitution::default(),
            mentions: Mentions::default(),
            blamed: FxHashSet::default(),
            doubted: FxHashSet::default(),
            warned: FxHashSet::default(),
            size: 0,
            next_poll: POLL_INTERVAL,
            should_stop,
        }
    }

    pub fn term(&mut self, expr: &'a Expr<'a>) -> Checked<Term> {
        let span = expr.span;
        self.spend(1, span)?;
        match &expr.kind {
            ExprKind::Name(text) => self.name(text, span),
            ExprKind::Number(number) => self.number(*number, span),
            ExprKind::Word { .. } => self.word_literal(expr),
            ExprKind::Select(base, selectors) => self.selection(base, selectors, span),
            ExprKind::Prefix(prefix, operand) => self.prefix(*prefix, operand),
            ExprKind::Chain(first, links) => self.chain(first, links),
            ExprKind::Case(arms, default) => self.case(arms, default.as_deref(), span),
            ExprKind::Set(members) => self.set_literal(members, span),
            ExprKind::Array(elements) => self.array_literal(elements, span),
            ExprKind::Call(function, arguments) => self.call(*function, arguments, span),
            ExprKind::ConstArray(ty, value) => self.const_array(ty, value),
            ExprKind::Quantified(quantifier, binders, body) => self.quantified(*quantifier, binders, body),
            ExprKind::Part(part) => self.nested_part(&part.body),
            ExprKind::Placeholder(..) => self.misplaced_placeholder(span),
            ExprKind::Temporal(temporal) => self.misplaced_temporal(temporal),
        }
    }

    pub fn operand(&mut self, expr: &'a Expr<'a>) -> Checked<Operand> {
        Ok(Operand { term: self.term(expr)?, span: expr.outer_span })
    }

    /// Like [`all`], with fewer stack frames for each level of a tree.
    pub fn operands(&mut self, exprs: impl IntoIterator<Item = &'a Expr<'a>>) -> Checked<Vec<Operand>> {
        let (mut operands, mut outcome) = (Vec::new(), Ok(()));
        for expr in exprs {
            match self.term(expr) {
                Ok(term) => operands.push(Operand { term, span: expr.outer_span }),
                Err(failed) => outcome = Err(failed),
            }
        }
        outcome.map(|()| operands)
    }

    pub fn condition(&mut self, expr: &'a Expr<'a>) -> Checked<ExprId> {
        let operand = self.operand(expr)?;
        self.truth(&operand)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !diagnostic.is_error() || self.blamed.insert(diagnostic.span) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Checked<T> {
        self.report(diagnostic);
        Err(Failed)
    }

    pub fn refuse<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Checked<T> {
        self.fail(Diagnostic::error(span, message).hint(hint))
    }

    /// Gives a warning at the first place that earns it.
    pub fn warn_once(&mut self, warning: Diagnostic) {
        if self.warned.insert(warning.message.clone()) {
            self.report(warning);
        }
    }

    pub fn beyond_nusmv(&mut self, span: Span, what: &str, hint: &str) {
        if self.dialect == Dialect::Smv && self.origin != Origin::Request {
            self.warn_once(tertium_syntax::beyond_nusmv(span, what, hint));
        }
    }

    /// Counts work, so that a short text cannot expand without end.
    pub fn spend(&mut self, amount: usize, span: Span) -> Checked<()> {
        let was_exhausted = self.is_exhausted();
        self.size = self.size.saturating_add(amount);
        match self.is_exhausted() {
            true if was_exhausted => Err(Failed),
            true => self.too_many(span, limits::EXPANDED_SIZE, "parts once it is written out"),
            false if self.names.are_too_long() => {
                self.too_many(span, limits::NAME_BYTES, "bytes of full names")
            }
            false if self.size >= self.next_poll => self.poll(span),
            false => Ok(()),
        }
    }

    fn poll(&mut self, span: Span) -> Checked<()> {
        self.next_poll = self.size + POLL_INTERVAL;
        if !(self.should_stop)() {
            return Ok(());
        }
        self.size = usize::MAX;
        self.diagnostics.push(Diagnostic::error(span, "reading was stopped here"));
        Err(Failed)
    }

    /// Refuses the model as too large, and ends all further work on it.
    pub fn too_many<T>(&mut self, span: Span, limit: usize, things: &str) -> Checked<T> {
        self.size = usize::MAX;
        let error = Diagnostic::error(span, format!("the model has more than {limit} {things}"));
        self.diagnostics.push(error.hint("try smaller arrays, ranges or families first"));
        Err(Failed)
    }

    pub fn is_exhausted(&self) -> bool {
        self.size > limits::EXPANDED_SIZE
    }

    /// How a message refers to a piece of source.
    pub fn quote(&self, span: Span) -> String {
        let text = self.sources.snippet(span);
        if text.len() > 40 || text.contains(['\n', '\r']) { "this".into() } else { format!("`{text}`") }
    }
}
