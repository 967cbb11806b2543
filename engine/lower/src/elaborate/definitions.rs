//! Named expressions: DEFINEs, constants and module parameters.
//!
//! They can refer to each other in chains of any length, so one never evaluates another by recursion.
//! A use of a definition that has no value yet notes the need and fails, and is tried again afterwards.

use super::{Checked, Elaborator, Failed, Meaning, NameId, Origin, Term};
use tertium_source::{Diagnostic, Span};
use tertium_syntax::tree::Expr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefinitionId(usize);

#[derive(Default)]
pub struct Definitions<'a> {
    all: Vec<Definition<'a>>,
    needed: Vec<DefinitionId>,
}

struct Definition<'a> {
    name: NameId,
    body: &'a Expr<'a>,
    scope: NameId,
    progress: Progress,
}

enum Progress {
    Untried,
    Waiting,
    Done(Checked<Term>),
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
        self.definitions.all.push(Definition { name, body, scope: self.scope, progress: Progress::Untried });
        Ok(())
    }

    /// Runs a translation until every definition that it uses has its value. All translation goes
    /// through here, unless [`Self::check_defines`] has left no definition without one.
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
            matches!(self.names[self.definitions.all[id.0].name].meaning, Meaning::Define(_))
        };
        self.definitions.needed =
            (0..self.definitions.all.len()).map(DefinitionId).filter(is_define).collect();
        self.evaluate_needed();
    }

    pub(super) fn definition(&mut self, id: DefinitionId) -> Checked<Term> {
        if let Progress::Done(result) = &self.definitions.all[id.0].progress {
            return result.clone();
        }
        self.definitions.needed.push(id);
        Err(Failed)
    }

    fn evaluate_needed(&mut self) {
        let outer = (self.scope, self.origin, std::mem::take(&mut self.indices));
        self.origin = Origin::Model;
        let mut agenda: Vec<DefinitionId> = self.definitions.needed.drain(..).rev().collect();
        let mut waiting = Vec::new();
        while let Some(&id) = agenda.last() {
            let definition = &mut self.definitions.all[id.0];
            match definition.progress {
                Progress::Done(_) => {
                    agenda.pop();
                    continue;
                }
                Progress::Untried => waiting.push(id),
                Progress::Waiting => {}
            }
            definition.progress = Progress::Waiting;
            self.scope = definition.scope;
            let body = definition.body;
            let result = self.term(body);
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
            self.definitions.all[id.0].progress = Progress::Done(result);
            waiting.pop();
        }
        (self.scope, self.origin, self.indices) = outer;
    }

    fn report_cycle(&mut self, cycle: &[DefinitionId]) {
        let step = |id: &DefinitionId| {
            let name = self.definitions.all[id.0].name;
            (self.names.path(name), self.names[name].span)
        };
        let error = circular("definition", cycle.iter().map(step));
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
