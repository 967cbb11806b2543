//! Named expressions: DEFINEs, constants and module parameters.
//!
//! They can refer to each other in chains of any length, so one never evaluates another by recursion.
//! A use of a definition that has no value yet notes the need and fails, and is tried again afterwards.

use super::{Checked, Elaborator, Failed, Key, Meaning, Mentions, NameId, Origin, Setting, Sort, Term};
use rustc_hash::FxHashMap;
use tertium_source::{Diagnostic, Span};
use tertium_syntax::tree::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefinitionId(usize);

#[derive(Default)]
pub struct Definitions<'a> {
    all: Vec<Definition<'a>>,
    needed: Vec<DefinitionId>,
    /// The parts of deeply nested expressions, for each instance.
    parts: FxHashMap<(NameId, Span), DefinitionId>,
}

struct Definition<'a> {
    /// None for a part of a deeply nested expression.
    name: Option<NameId>,
    body: &'a Expr<'a>,
    scope: NameId,
    origin: Origin,
    progress: Progress,
}

enum Progress {
    Untried,
    Waiting,
    Done(Checked<Term>, Mentions),
}

impl<'a> Elaborator<'a> {
    /// Declares a name for an expression of the current scope. `kind` is `Meaning::Define` or `Parameter`.
    pub fn define(
        &mut self,
        name: NameId,
        kind: fn(DefinitionId) -> Meaning,
        body: &'a Expr<'a>,
        span: Span,
    ) -> Checked<()> {
        self.declare(name, kind(DefinitionId(self.definitions.all.len())), span)?;
        let (name, scope, origin) = (Some(name), self.scope, Origin::Model);
        self.definitions.all.push(Definition { name, body, scope, origin, progress: Progress::Untried });
        Ok(())
    }

    #[inline(never)]
    pub(super) fn nested_part(&mut self, body: &'a Expr<'a>) -> Checked<Term> {
        let (Definitions { all, parts, .. }, scope) = (&mut self.definitions, self.scope);
        let id = *parts.entry((scope, body.outer_span)).or_insert_with(|| {
            all.push(Definition {
                name: None,
                body,
                scope,
                origin: self.origin,
                progress: Progress::Untried,
            });
            DefinitionId(all.len() - 1)
        });
        self.definition(id)
    }

    /// An argument that names both an instance and an enumeration value is the instance before a `.`.
    pub fn instance_passed_as(&self, mut name: NameId) -> Option<NameId> {
        while let Meaning::Parameter(id) = self.names[name].meaning {
            let Definition { body, scope, progress, .. } = &self.definitions.all[id.0];
            if !matches!(progress, Progress::Done(Ok(term), _) if term.sort() == Some(Sort::Symbol)) {
                return None;
            }
            name = self.names.child(*scope, Key::Member(body.as_name()?.text))?;
        }
        matches!(self.names[name].meaning, Meaning::Prefix | Meaning::Instance).then_some(name)
    }

    /// Runs a translation until every definition that it uses has its value. All translation goes
    /// through here, unless the language is not SMV and [`Self::check_defines`] has given each one its value.
    pub fn attempt<T>(&mut self, mut translate: impl FnMut(&mut Self) -> Checked<T>) -> Checked<T> {
        loop {
            let result = translate(self);
            if self.definitions.needed.is_empty() {
                return result;
            }
            self.evaluate_needed();
        }
    }

    /// An unused DEFINE is checked too, but an unused parameter is not, as in NuSMV.
    pub fn check_defines(&mut self) {
        let is_define = |&id: &DefinitionId| {
            let name = self.definitions.all[id.0].name;
            name.is_some_and(|name| matches!(self.names[name].meaning, Meaning::Define(_)))
        };
        self.definitions.needed =
            (0..self.definitions.all.len()).map(DefinitionId).filter(is_define).collect();
        self.evaluate_needed();
    }

    pub(super) fn definition(&mut self, id: DefinitionId) -> Checked<Term> {
        if let Progress::Done(result, mentions) = &self.definitions.all[id.0].progress {
            // Of an array, only the elements that are picked count.
            if !matches!(result, Ok(Term::Array(_))) {
                self.mentions.add(*mentions);
            }
            return result.clone();
        }
        self.definitions.needed.push(id);
        Err(Failed)
    }

    fn evaluate_needed(&mut self) {
        let outer = (self.scope, self.origin, self.mentions, std::mem::take(&mut self.indices));
        let mut agenda: Vec<DefinitionId> = self.definitions.needed.drain(..).rev().collect();
        let mut waiting = Vec::new();
        while let Some(&id) = agenda.last() {
            let definition = &mut self.definitions.all[id.0];
            match definition.progress {
                Progress::Done(..) => {
                    agenda.pop();
                    continue;
                }
                Progress::Untried => waiting.push(id),
                Progress::Waiting => {}
            }
            definition.progress = Progress::Waiting;
            (self.scope, self.origin) = (definition.scope, definition.origin);
            let (name, body) = (definition.name, definition.body);
            let has_arms = body.has_case() && self.origin == Origin::Model;
            let ((result, mentions), noted) =
                self.noting(has_arms, |this| this.mentioning(|this| this.term(body)));
            let needed = std::mem::take(&mut self.definitions.needed);
            match needed
                .iter()
                .find(|other| matches!(self.definitions.all[other.0].progress, Progress::Waiting))
            {
                Some(start) => {
                    self.report_cycle(&waiting[waiting.iter().rposition(|id| id == start).unwrap_or(0)..])
                }
                None if needed.is_empty() => {}
                None => {
                    agenda.extend(needed.iter().rev());
                    continue;
                }
            }
            if has_arms && result.is_ok() {
                let name = self.names.path(name.unwrap_or(self.scope));
                self.add_arms(body, &noted, Setting::anywhere(&name));
            }
            self.definitions.all[id.0].progress = Progress::Done(result, mentions);
            waiting.pop();
        }
        (self.scope, self.origin, self.mentions, self.indices) = outer;
    }

    fn report_cycle(&mut self, cycle: &[DefinitionId]) {
        let names: Vec<NameId> = cycle.iter().filter_map(|id| self.definitions.all[id.0].name).collect();
        let step = |&name: &NameId| (self.names.path(name), self.names[name].span);
        let error = circular("definition", names.iter().map(step));
        self.report(
            error.hint("a definition is only a name for its text; a value that is kept needs a variable"),
        );
    }
}

/// An error that spells out a cycle of names, of which there is at least one.
pub fn circular(kind: &str, cycle: impl ExactSizeIterator<Item = (String, Span)>) -> Diagnostic {
    const SHOWN: usize = 8;
    let hidden = cycle.len().saturating_sub(SHOWN);
    let shown: Vec<(String, Span)> = cycle.take(SHOWN).collect();
    let (first, span) = &shown[0];
    let mut steps: Vec<String> = shown[1..].iter().map(|(name, _)| format!("`{name}`")).collect();
    steps.extend((hidden > 0).then(|| format!("a chain of {hidden} more")));
    steps.push(if steps.is_empty() { "itself".into() } else { format!("`{first}`") });
    let message = format!("circular {kind}: `{first}` depends on {}", steps.join(", which depends on "));
    let mention =
        |error: Diagnostic, (name, span): &(String, Span)| error.related(*span, format!("`{name}` is here"));
    shown[1..].iter().fold(Diagnostic::error(*span, message), mention)
}
