//! A student's work on an exercise. It decides all that its workspace shows.

use super::{Constraint, MAX_PARTS, Workspace};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tertium_exercise::{Answer, Exercise, HandIn, Kind, Task, locked_lines};
use tertium_report::{AlgebraChoice, SourceFile};

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    /// Always the students' form, with at least one task.
    pub exercise: Rc<Exercise>,
    /// It has no model until the starter is edited.
    pub work: HandIn,
    /// The index of the open task, whose model the editor shows.
    pub open: usize,
    notes: Vec<Notes>,
}

/// What belongs to a task, and is not handed in. It is part of the stored format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Notes {
    task: String,
    hints_shown: usize,
    /// Those typed beside this task's model, which another task's may not understand.
    properties: Vec<String>,
}

/// It holds the exercise and the hand-in of format 1, which never change either.
#[derive(Serialize, Deserialize)]
pub struct StudyV1 {
    exercise: Exercise,
    work: HandIn,
    open: usize,
    notes: Vec<Notes>,
}

/// What a student can do, apart from editing the model. Answers and hints are the open task's.
pub enum Attempt {
    Open(usize),
    Answer(Option<Answer>),
    ShowHint,
    Name(String),
    Number(String),
    ResetModel,
}

impl Study {
    pub fn new(exercise: &Exercise) -> Result<Study, String> {
        let parts = |task: &Task| match &task.kind {
            Kind::Model { checks, possible } => checks.len() + possible.len(),
            Kind::Formula { accept, reject, .. } => accept.len() + reject.len(),
            Kind::Predict { choices, .. } => choices.len(),
            Kind::Trace { .. } => 0,
        };
        let exercise = Rc::new(exercise.for_students());
        match exercise.tasks.iter().map(|task| 1 + task.fair.len() + parts(task)).sum() {
            0 => Err("This exercise has no task.".into()),
            1..=MAX_PARTS => Ok(Study { exercise, work: HandIn::default(), open: 0, notes: Vec::new() }),
            _ => Err(format!("The page takes exercises of up to {MAX_PARTS} tasks, checks and examples.")),
        }
    }

    pub fn task(&self) -> &Task {
        &self.exercise.tasks[self.open]
    }

    /// Whether the model on show is the student's to edit.
    pub fn is_modelling(&self) -> bool {
        matches!(self.task().kind, Kind::Model { .. })
    }

    pub fn is_untouched(&self) -> bool {
        self.work == HandIn::default()
    }

    pub fn hints_shown(&self) -> usize {
        self.notes().map_or(0, |notes| notes.hints_shown)
    }

    /// All that a task's grade depends on. For a modelling task, that is the text of the model.
    pub fn answer(&self, index: usize) -> Option<Answer> {
        let task = &self.exercise.tasks[index];
        match task.kind {
            Kind::Model { .. } => Some(Answer::Text(self.model().into())),
            _ => self.work.answers.get(&task.id).cloned(),
        }
    }

    pub fn hand_in(&self) -> HandIn {
        let model = self.exercise.has_modelling_task().then(|| self.model().into());
        HandIn { exercise: self.exercise.id.clone(), model, ..self.work.clone() }
    }

    /// The same exercise, with a hand-in's work in the place of this.
    pub fn with_work(&self, hand_in: HandIn) -> Study {
        let model = hand_in.model.filter(|model| *model != self.exercise.starter.text);
        Study { work: HandIn { exercise: String::new(), time: None, model, ..hand_in }, ..self.clone() }
    }

    /// Two exercises may share an id by chance, but seldom a title or a starter too.
    pub fn is_revision_of(&self, earlier: &Study) -> bool {
        let (new, old) = (&self.exercise, &earlier.exercise);
        new.id == old.id && (new.title == old.title || new.starter == old.starter)
    }

    pub fn continuing(self, earlier: &Study) -> Study {
        Study { work: earlier.work.clone(), notes: earlier.notes.clone(), ..self }
    }

    /// The starter's locked parts, each with its two marks.
    pub fn locks(&self) -> Vec<String> {
        let starter = &self.exercise.starter.text;
        let lines: Vec<&str> = starter.lines().collect();
        locked_lines(starter).into_iter().take(MAX_PARTS).map(|part| lines[part].join("\n")).collect()
    }

    pub fn apply(&mut self, attempt: Attempt) {
        let id = self.task().id.clone();
        match attempt {
            Attempt::Open(index) => self.open = index.min(self.exercise.tasks.len() - 1),
            Attempt::Answer(Some(answer)) => drop(self.work.answers.insert(id, answer)),
            Attempt::Answer(None) => drop(self.work.answers.remove(&id)),
            Attempt::ShowHint => self.notes_mut().hints_shown = self.hints_shown().saturating_add(1),
            Attempt::Name(name) => self.work.name = name,
            Attempt::Number(number) => self.work.number = number,
            Attempt::ResetModel => self.work.model = None,
        }
    }

    /// Takes from an edited workspace what a student may change.
    pub(super) fn absorb(&mut self, edited: &Workspace) {
        if self.is_modelling() && edited.files[0].text != self.model() {
            self.work.model = Some(edited.files[0].text.clone());
        }
        self.notes_mut().properties = edited.properties.clone();
    }

    fn model(&self) -> &str {
        self.work.model.as_ref().unwrap_or(&self.exercise.starter.text)
    }

    fn notes(&self) -> Option<&Notes> {
        self.notes.iter().find(|notes| notes.task == self.task().id)
    }

    fn notes_mut(&mut self) -> &mut Notes {
        let task = self.task().id.clone();
        let index = self.notes.iter().position(|notes| notes.task == task).unwrap_or_else(|| {
            self.notes.push(Notes { task, ..Notes::default() });
            self.notes.len() - 1
        });
        &mut self.notes[index]
    }
}

impl From<Study> for Workspace {
    fn from(study: Study) -> Workspace {
        let (exercise, task) = (&study.exercise, study.task());
        let file = match study.is_modelling() {
            true => SourceFile { name: exercise.starter.name.clone(), text: study.model().into() },
            false => exercise.model_of(task).clone(),
        };
        Workspace {
            files: vec![file],
            algebra: task.algebra.clone().or(exercise.algebra.clone()).map(AlgebraChoice::BuiltIn),
            properties: study.notes().map(|notes| notes.properties.clone()).unwrap_or_default(),
            fairness: task.fair.iter().map(|text| Constraint { text: text.clone(), is_on: true }).collect(),
            allow_dead_ends: exercise.allow_dead_ends,
            study: Some(study),
            ..Workspace::default()
        }
    }
}

impl StudyV1 {
    pub fn new(Study { exercise, work, open, notes }: Study) -> StudyV1 {
        StudyV1 { exercise: Rc::unwrap_or_clone(exercise), work, open, notes }
    }

    pub fn restore(self) -> Option<Study> {
        let mut study = Study { work: self.work, notes: self.notes, ..Study::new(&self.exercise).ok()? };
        study.apply(Attempt::Open(self.open));
        Some(study)
    }
}

#[cfg(test)]
mod tests;
