use super::sniff::has_tasks;
use super::{Constraint, FormulaKind, Study, is_exercise_source, language_of};
use std::rc::Rc;
use tertium_exercise::Kind;
use tertium_report::{AlgebraChoice, Formula, Language, Logic, Request, SourceFile};

/// Leaves room under the worker's hard limit for the text, the traces and the growth of tables.
const MEMORY_LIMIT_MB: u32 = 500;

/// Everything that decides the results: what is saved, and what a link carries.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workspace {
    /// Never empty.
    pub files: Vec<SourceFile>,
    pub algebra: Option<AlgebraChoice>,
    pub properties: Vec<String>,
    pub fairness: Vec<Constraint>,
    pub macros: Option<SourceFile>,
    /// Weak fairness on each task of an Ada program.
    pub fair_tasks: bool,
    pub allow_dead_ends: bool,
    pub count_states: bool,
    pub study: Option<Study>,
}

pub enum Change {
    Text {
        tab: usize,
        text: String,
    },
    /// A file replaces one of the same name, and a companion any other.
    AddFiles(Vec<SourceFile>),
    CloseTab(usize),
    Algebra(Option<AlgebraChoice>),
    AddFormulas(FormulaKind, Vec<String>),
    EditFormula(FormulaKind, usize, String),
    RemoveFormula(FormulaKind, usize),
    AddConstraints(Vec<Constraint>),
    SwitchConstraint(usize, bool),
    /// Takes the typed formulas, and nothing else, from an earlier workspace.
    RestoreFormulas(Rc<Workspace>),
    Macros(SourceFile),
    FairTasks(bool),
    AllowDeadEnds(bool),
    CountStates(bool),
}

impl Change {
    /// Whether it is a keystroke, after which more are likely.
    pub fn is_typing(&self) -> bool {
        matches!(self, Change::Text { .. } | Change::EditFormula(..))
    }

    pub fn is_about_formulas(&self) -> bool {
        use Change::{AddConstraints, AddFormulas, EditFormula, RemoveFormula, SwitchConstraint};
        matches!(
            self,
            AddFormulas(..) | EditFormula(..) | RemoveFormula(..) | AddConstraints(_) | SwitchConstraint(..)
        )
    }
}

impl Workspace {
    pub fn of_file(name: &str, text: &str) -> Workspace {
        Workspace { files: vec![SourceFile { name: name.into(), text: text.into() }], ..Workspace::default() }
    }

    /// The model that a companion is named after comes first, and the companion last.
    pub fn put_model_first(&mut self) {
        if let Some(at) = self.files.iter().position(SourceFile::is_companion) {
            let companion = self.files.remove(at);
            let model = self.files.iter().position(|file| file.stem() == companion.stem());
            model.into_iter().for_each(|at| self.files[..=at].rotate_right(1));
            self.files.push(companion);
        }
    }

    /// By the model's extension, or else by its text.
    pub fn language(&self) -> Option<Language> {
        self.files[0].language().or_else(|| language_of(&self.files[0]))
    }

    pub fn is_ada(&self) -> bool {
        self.language() == Some(Language::Ada)
    }

    /// The name of the companion that the model could have, if it has none.
    pub fn missing_companion(&self) -> Option<String> {
        let language = self.language();
        let extension = language?.companion()?;
        let is_own = |file: &SourceFile| file.is_companion() && file.language() == language;
        (self.study.is_none() && !self.files.iter().any(is_own)).then(|| self.name_with(extension))
    }

    pub fn title(&self) -> &str {
        self.study.as_ref().map_or(&self.files[0].name, |study| &study.exercise.title)
    }

    /// The text of an `exercise.toml`, in whichever tab it is.
    pub fn exercise_source(&self) -> Option<&SourceFile> {
        self.tabs().find(|file| self.study.is_none() && is_exercise_source(file))
    }

    pub fn is_exercise_source(&self) -> bool {
        self.exercise_source().is_some()
    }

    /// Whether the model is a task's, and not the student's to edit.
    pub fn is_given(&self) -> bool {
        self.study.as_ref().is_some_and(|study| !study.is_modelling())
    }

    /// Whether the other's parts can be added. An exercise takes only a student's own properties.
    pub fn takes(&self, other: &Workspace) -> bool {
        let is_setting = other.tabs().next().is_some() || !other.fairness.is_empty();
        !is_setting || self.study.is_none() && !self.is_exercise_source()
    }

    /// A name for a file that goes with the model.
    pub fn name_with(&self, extension: &str) -> String {
        let stem = self.title().rsplit_once('.').map_or(self.title(), |(stem, _)| stem);
        format!("{stem}.{extension}")
    }

    /// The texts that the editor holds: the model's files, then the algebra's, then the macros.
    pub fn tabs(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().chain(self.algebra_file()).chain(&self.macros)
    }

    pub fn algebra_file(&self) -> Option<&SourceFile> {
        match &self.algebra {
            Some(AlgebraChoice::File(file)) => Some(file),
            Some(AlgebraChoice::BuiltIn(_)) | None => None,
        }
    }

    pub fn can_close(&self, tab: usize) -> bool {
        self.files.len() > 1 || tab > 0
    }

    pub fn formulas(&self, kind: FormulaKind) -> Vec<&str> {
        match kind {
            FormulaKind::Property => self.properties.iter().map(String::as_str).collect(),
            FormulaKind::Fairness => self.fairness.iter().map(|constraint| &*constraint.text).collect(),
        }
    }

    /// What diagnostics about each formula name as their file. The engine never sees one that is off.
    pub fn origins(&self, kind: FormulaKind) -> Vec<Option<String>> {
        let mut origins = (0..).map(|index| kind.origin(index));
        match kind {
            FormulaKind::Property => self.properties.iter().map(|_| origins.next()).collect(),
            FormulaKind::Fairness => {
                self.fairness.iter().map(|it| if it.is_on { origins.next() } else { None }).collect()
            }
        }
    }

    /// How many files and formulas there are.
    pub fn parts(&self) -> usize {
        self.files.len() + self.properties.len() + self.fairness.len()
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Text { tab, text } => self.set_text(tab, text),
            Change::AddFiles(files) => {
                let is_replaced = |old: &SourceFile| {
                    files.iter().any(|new| new.name == old.name || new.is_companion() && old.is_companion())
                };
                self.files.retain(|old| !is_replaced(old));
                self.files.extend(files);
                self.put_model_first();
            }
            Change::CloseTab(tab) if self.is_algebra_tab(tab) => self.algebra = None,
            Change::CloseTab(tab) if tab >= self.files.len() => self.macros = None,
            Change::CloseTab(tab) => {
                if self.can_close(tab) {
                    self.files.remove(tab);
                }
            }
            Change::Algebra(algebra) => self.algebra = algebra,
            Change::AddFormulas(FormulaKind::Property, texts) => self.properties.extend(texts),
            Change::AddFormulas(FormulaKind::Fairness, texts) => {
                self.fairness.extend(texts.into_iter().map(|text| Constraint { text, is_on: true }));
            }
            Change::EditFormula(FormulaKind::Property, index, text) => self.properties[index] = text,
            Change::EditFormula(FormulaKind::Fairness, index, text) => self.fairness[index].text = text,
            Change::RemoveFormula(FormulaKind::Property, index) => drop(self.properties.remove(index)),
            Change::RemoveFormula(FormulaKind::Fairness, index) => drop(self.fairness.remove(index)),
            Change::AddConstraints(constraints) => self.fairness.extend(constraints),
            Change::SwitchConstraint(index, is_on) => self.fairness[index].is_on = is_on,
            Change::RestoreFormulas(earlier) => {
                (self.properties, self.fairness) = (earlier.properties.clone(), earlier.fairness.clone());
            }
            Change::Macros(file) => self.macros = Some(file),
            Change::FairTasks(is_on) => self.fair_tasks = is_on,
            Change::AllowDeadEnds(allow) => self.allow_dead_ends = allow,
            Change::CountStates(count) => self.count_states = count,
        }
        if let Some(mut study) = self.study.take() {
            study.absorb(self);
            *self = study.into();
        }
    }

    pub fn request(&self) -> Request {
        let formula = |(index, text): (usize, &String)| Formula {
            origin: FormulaKind::Property.origin(index),
            text: text.clone(),
            logic: Logic::Either,
        };
        Request {
            // A companion stays in its tab while another language is pasted over its model.
            files: self
                .files
                .iter()
                .filter(|it| !it.is_companion() || it.language() == self.language())
                .cloned()
                .collect(),
            algebra: self.algebra.clone(),
            properties: self.properties.iter().enumerate().map(formula).collect(),
            // One of the model's own could give a prediction away.
            skip_model_properties: self
                .study
                .iter()
                .any(|study| matches!(study.task().kind, Kind::Predict { .. })),
            fairness: self.fairness.iter().filter(|it| it.is_on).map(|it| it.text.clone()).collect(),
            macros: self.macros.clone(),
            fair_tasks: self.fair_tasks,
            allow_dead_ends: self.allow_dead_ends,
            count_states: self.count_states,
            memory_limit_mb: Some(MEMORY_LIMIT_MB),
            ..Request::default()
        }
    }

    fn is_algebra_tab(&self, tab: usize) -> bool {
        tab == self.files.len() && self.algebra_file().is_some()
    }

    fn set_text(&mut self, tab: usize, text: String) {
        let is_algebra = self.is_algebra_tab(tab);
        let is_only_model =
            self.files.iter().enumerate().all(|(at, file)| (at == tab) != file.is_companion());
        if let Some(file) = self.files.get_mut(tab) {
            file.text = text;
            if is_only_model {
                follow_language(file);
            }
        } else if is_algebra && let Some(AlgebraChoice::File(file)) = &mut self.algebra {
            file.text = text;
        } else if let Some(file) = &mut self.macros {
            file.text = text;
        }
    }
}

/// The engine goes by the extension, so SMV pasted over a GCLang example needs a new name.
fn follow_language(file: &mut SourceFile) {
    file.name = match (file.tla_module(), language_of(file)) {
        _ if has_tasks(&file.text) && !file.name.to_ascii_lowercase().ends_with(".toml") => {
            "exercise.toml".into()
        }
        _ if has_tasks(&file.text) => return,
        (Some(module), _) if file.language() != Some(Language::Tla) => format!("{module}.tla"),
        (_, Some(language)) if file.language() != Some(language) => format!("model.{}", language.extension()),
        _ => return,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_changes_only_with_the_language() {
        let mut workspace = Workspace::of_file("lock.GC", "NAME lock");
        workspace.apply(Change::Text { tab: 0, text: "NAME other".into() });
        assert_eq!(workspace.title(), "lock.GC");
        workspace.apply(Change::Text { tab: 0, text: "MODULE main".into() });
        assert_eq!(workspace.title(), "model.smv");
    }

    #[test]
    fn a_constraint_that_is_off_has_no_number() {
        let mut workspace = Workspace::of_file("a.smv", "");
        workspace.apply(Change::AddFormulas(FormulaKind::Fairness, vec!["p".into(), "q".into()]));
        workspace.apply(Change::SwitchConstraint(0, false));
        assert_eq!(workspace.request().fairness, ["q"]);
        assert_eq!(workspace.origins(FormulaKind::Fairness), [None, Some("fairness 1".into())]);
    }

    #[test]
    fn the_macros_follow_the_algebra_if_it_has_a_tab() {
        let mut workspace = Workspace::of_file("a.smv", "");
        workspace.apply(Change::Macros(SourceFile::default()));
        workspace.apply(Change::Text { tab: 1, text: "macros".into() });
        workspace.apply(Change::Algebra(Some(AlgebraChoice::File(SourceFile::default()))));
        workspace.apply(Change::Text { tab: 1, text: "algebra".into() });
        assert!(workspace.tabs().map(|file| &file.text).eq(["", "algebra", "macros"]));
        workspace.apply(Change::CloseTab(2));
        assert!(workspace.tabs().map(|file| &file.text).eq(["", "algebra"]));
    }

    #[test]
    fn the_last_model_file_stays_open() {
        let mut workspace = Workspace::of_file("a.smv", "");
        workspace.apply(Change::Algebra(Some(AlgebraChoice::File(SourceFile::default()))));
        workspace.apply(Change::CloseTab(0));
        workspace.apply(Change::CloseTab(1));
        assert_eq!(workspace, Workspace::of_file("a.smv", ""));
    }
}
