//! A model that grading may change before it is checked, and its results.

use super::{Evidence, Exercise, Grader, Judged, Setback, Task, finding};
use crate::describe::{self, Describer};
use crate::loaded::{self, Loaded};
use tertium_algebra::{Algebra, Element};
use tertium_check::Answer;
use tertium_model::{Action, Claim, Model, Role};
use tertium_report::{
    AlgebraChoice, Diagnostic, Formula, Language, Logic, Property, Report, Request, Severity, SourceFile,
    Trace,
};
use tertium_source::{Sources, Span};

#[derive(Clone)]
pub struct Draft {
    pub model: Model,
    pub sources: Sources,
    pub language: Option<Language>,
}

pub fn formula(origin: &str, text: &str, logic: Logic) -> Formula {
    Formula { origin: origin.into(), text: text.into(), logic }
}

/// The value that a person means by a word.
pub fn value_named(algebra: &Algebra, word: &str) -> Option<Element> {
    let is_word = |name: &str| name.eq_ignore_ascii_case(word);
    algebra.element_named(word).or_else(|| match () {
        () if ["true", "holds", "yes", "1", "⊤"].into_iter().any(is_word) => Some(algebra.top()),
        () if ["false", "fails", "no", "0", "⊥"].into_iter().any(is_word) => Some(algebra.bottom()),
        () if is_word("maybe") => algebra.element_named("M"),
        () => algebra.elements().find(|&element| is_word(algebra.name_of(element))),
    })
}

impl Draft {
    /// Each formula is read on its own, and the model's own properties are left out. Or else the errors.
    pub fn read(
        exercise: &Exercise,
        task: &Task,
        file: &SourceFile,
        properties: Vec<Formula>,
    ) -> Result<Draft, Vec<Diagnostic>> {
        let request = Request {
            files: vec![file.clone()],
            algebra: task.algebra.clone().or(exercise.algebra.clone()).map(AlgebraChoice::BuiltIn),
            properties,
            skip_model_properties: true,
            fairness: task.fair.clone(),
            ..Request::default()
        };
        // With no host, a student's model cannot link to any file.
        let mut lowered = loaded::lower(&request, &());
        // Marking looks at a model's text, and at states that it cannot reach.
        if lowered.model.take_if(|model| model.has_inferred_domains).is_some() {
            let error =
                tertium_source::Diagnostic::error(Default::default(), "coursework cannot use this language");
            lowered.diagnostics.push(error.hint("write the model in GCLang, SMV or XML"));
        }
        let Some(model) = lowered.model else {
            let errors = lowered.diagnostics.iter().filter(|it| it.is_error());
            return Err(errors.map(|error| describe::diagnostic(&lowered.sources, error)).collect());
        };
        Ok(Draft { model, sources: lowered.sources, language: lowered.language })
    }

    /// Adds a property after the first, and gives its index.
    pub fn add(&mut self, claim: Claim) -> usize {
        let on_steps = matches!(claim, Claim::Invariant(_));
        let first = self.model.properties[0].clone();
        let property = tertium_model::Property { claim, on_steps, expected_to_fail: false, ..first };
        self.model.properties.push(property);
        self.model.properties.len() - 1
    }

    pub fn formula(&self, property: usize) -> tertium_model::Formula {
        self.model.properties[property].claim.formulas()[0].clone()
    }

    pub fn without_fairness(mut self) -> Draft {
        self.model.justice.clear();
        self.model.compassion.clear();
        self
    }

    /// Every sequence of values that the types allow is a path of this.
    pub fn unconstrained(self) -> Draft {
        let Draft { model: old, sources, language } = self;
        let changes: Vec<_> = old.exprs.vars_with_role(Role::State).collect();
        let free =
            |name| Action { name, span: Span::default(), changes: changes.clone(), constraints: vec![] };
        // Only in SMV can a formula ask which process runs.
        let actions = match language {
            Some(Language::Smv) => old.actions.iter().map(|action| free(action.name.clone())).collect(),
            _ => vec![free(None)],
        };
        let empty = Model::new(old.algebra().clone(), old.paths);
        Draft {
            model: Model { exprs: old.exprs, actions, properties: old.properties, ..empty },
            sources,
            language,
        }
    }
}

/// A loaded draft.
pub struct Trial {
    pub loaded: Loaded,
    unanswered: Vec<Property>,
}

pub struct Checked {
    pub property: Property,
    answer: Answer,
    index: usize,
}

impl Checked {
    pub fn value(&self) -> Option<Element> {
        if let Answer::Value { value, .. } = self.answer { Some(value) } else { None }
    }
}

impl Trial {
    pub fn algebra(&self) -> &Algebra {
        self.loaded.checker.exprs().algebra()
    }

    pub fn check(&mut self, index: usize) -> Judged<Checked> {
        let answer = self.loaded.attempt(|checker| checker.answer(index))?;
        let mut property = self.unanswered[index].clone();
        self.loaded.describer.answer(self.loaded.checker.exprs(), index, &mut property, &answer);
        Ok(Checked { property, answer, index })
    }

    pub fn trace(&mut self, Checked { property, answer, index }: &Checked) -> Judged<Option<Trace>> {
        let evidence = self.loaded.attempt(|checker| checker.evidence(*index, answer))?;
        let mut property = property.clone();
        self.loaded.describer.evidence(self.loaded.checker.exprs(), &mut property, evidence);
        Ok(property.trace)
    }
}

impl Grader<'_> {
    /// For what only the author wrote.
    pub(super) fn read_own(&self, file: &SourceFile, formulas: Vec<Formula>) -> Judged<Draft> {
        Draft::read(self.exercise, self.task, file, formulas).map_err(broken)
    }

    pub(super) fn load(&self, Draft { model, sources, language }: Draft) -> Judged<Trial> {
        let describer = Describer::new(sources, &model, language);
        let unanswered = model.properties.iter().map(|property| describer.unanswered(property)).collect();
        let request = Request { memory_limit_mb: self.memory_limit_mb, ..Request::default() };
        let mut report = Report::default();
        match Loaded::new((describer, model), &request, self.host.clone(), &mut report)
            .map_err(loaded::limit)?
        {
            Some(loaded) => Ok(Trial { loaded, unanswered }),
            None => Err(refused("An undefined value can be reached.", report.diagnostics)),
        }
    }
}

pub fn broken(errors: Vec<Diagnostic>) -> Setback {
    Setback::Broken(errors.into_iter().next().map(|error| error.message).unwrap_or_default())
}

pub fn refused(message: &str, diagnostics: Vec<Diagnostic>) -> Setback {
    let errors = diagnostics.into_iter().filter(|it| it.severity == Severity::Error);
    let findings =
        errors.map(|error| finding(error.message.clone(), Some(Evidence::Diagnostic(error.into()))));
    Setback::Wrong(message.into(), findings.collect())
}
