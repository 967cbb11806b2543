use super::language_of;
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
    pub fairness: Vec<String>,
    pub allow_dead_ends: bool,
    pub count_states: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FormulaKind {
    Property,
    Fairness,
}

impl FormulaKind {
    /// What a diagnostic about the formula at this index names as its file.
    pub fn origin(self, index: usize) -> String {
        match self {
            FormulaKind::Property => format!("property {}", index + 1),
            FormulaKind::Fairness => format!("fairness {}", index + 1),
        }
    }
}

pub enum Change {
    Text {
        tab: usize,
        text: String,
    },
    /// A file replaces one of the same name.
    AddFiles(Vec<SourceFile>),
    CloseTab(usize),
    Algebra(Option<AlgebraChoice>),
    AddFormulas(FormulaKind, Vec<String>),
    EditFormula(FormulaKind, usize, String),
    RemoveFormula(FormulaKind, usize),
    AllowDeadEnds(bool),
    CountStates(bool),
}

impl Change {
    /// Whether it is a keystroke, after which more are likely.
    pub fn is_typing(&self) -> bool {
        matches!(self, Change::Text { .. } | Change::EditFormula(..))
    }
}

impl Workspace {
    pub fn of_file(name: &str, text: &str) -> Workspace {
        Workspace { files: vec![SourceFile { name: name.into(), text: text.into() }], ..Workspace::default() }
    }

    pub fn title(&self) -> &str {
        &self.files[0].name
    }

    /// The texts that the editor holds: the model's files, then the algebra's.
    pub fn tabs(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().chain(self.algebra_file())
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

    pub fn formulas(&self, kind: FormulaKind) -> &[String] {
        match kind {
            FormulaKind::Property => &self.properties,
            FormulaKind::Fairness => &self.fairness,
        }
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Text { tab, text } => self.set_text(tab, text),
            Change::AddFiles(files) => {
                self.files.retain(|old| files.iter().all(|new| new.name != old.name));
                self.files.extend(files);
            }
            Change::CloseTab(tab) if tab >= self.files.len() => self.algebra = None,
            Change::CloseTab(tab) => {
                if self.can_close(tab) {
                    self.files.remove(tab);
                }
            }
            Change::Algebra(algebra) => self.algebra = algebra,
            Change::AddFormulas(kind, texts) => self.formulas_mut(kind).extend(texts),
            Change::EditFormula(kind, index, text) => self.formulas_mut(kind)[index] = text,
            Change::RemoveFormula(kind, index) => drop(self.formulas_mut(kind).remove(index)),
            Change::AllowDeadEnds(allow) => self.allow_dead_ends = allow,
            Change::CountStates(count) => self.count_states = count,
        }
    }

    pub fn request(&self) -> Request {
        let formula = |(index, text): (usize, &String)| Formula {
            origin: FormulaKind::Property.origin(index),
            text: text.clone(),
            logic: Logic::Either,
        };
        Request {
            files: self.files.clone(),
            algebra: self.algebra.clone(),
            properties: self.properties.iter().enumerate().map(formula).collect(),
            fairness: self.fairness.clone(),
            allow_dead_ends: self.allow_dead_ends,
            count_states: self.count_states,
            memory_limit_mb: Some(MEMORY_LIMIT_MB),
            ..Request::default()
        }
    }

    fn formulas_mut(&mut self, kind: FormulaKind) -> &mut Vec<String> {
        match kind {
            FormulaKind::Property => &mut self.properties,
            FormulaKind::Fairness => &mut self.fairness,
        }
    }

    fn set_text(&mut self, tab: usize, text: String) {
        let is_only_file = self.files.len() == 1;
        if let Some(file) = self.files.get_mut(tab) {
            file.text = text;
            if is_only_file {
                follow_language(file);
            }
        } else if let Some(AlgebraChoice::File(file)) = &mut self.algebra {
            file.text = text;
        }
    }
}

/// The engine goes by the extension, so SMV pasted over a GCLang example needs a new name.
fn follow_language(file: &mut SourceFile) {
    let extension = match language_of(&file.text) {
        Some(Language::Gclang) => ".gc",
        Some(Language::Smv) => ".smv",
        Some(Language::Xml) => ".xml",
        None => return,
    };
    if !file.name.to_ascii_lowercase().ends_with(extension) {
        file.name = format!("model{extension}");
    }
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
    fn the_last_model_file_stays_open() {
        let mut workspace = Workspace::of_file("a.smv", "");
        workspace.apply(Change::Algebra(Some(AlgebraChoice::File(SourceFile::default()))));
        workspace.apply(Change::CloseTab(0));
        workspace.apply(Change::CloseTab(1));
        assert_eq!(workspace, Workspace::of_file("a.smv", ""));
    }
}
