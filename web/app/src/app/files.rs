//! What becomes of files that are opened or dropped.

use super::App;
use crate::action::{Action, Dialog, Purpose};
use crate::browser;
use crate::testing::FailingRun;
use crate::work::{Change, FormulaKind, MAX_PARTS, Workspace, backup, is_algebra, is_exercise_source, lists};
use tertium_exercise::{Exercise, HandIn, LinkError, Stored};
use tertium_interchange::SavedRun;
use tertium_report::{AlgebraChoice, SourceFile};

impl App {
    pub(super) fn read_files(&mut self, files: Vec<web_sys::File>, purpose: Purpose) {
        if !files.is_empty() {
            self.expire();
            if purpose == Purpose::Open {
                self.hurry();
            }
            self.dispatch_later(async move { Action::FilesRead(browser::read(files).await, purpose) });
        }
    }

    pub(super) fn receive_files(&mut self, files: Result<Vec<SourceFile>, String>, purpose: Purpose) {
        let before = self.workspace.clone();
        let taken = files.and_then(|files| self.take_files(files, purpose));
        self.report(taken);
        // The results expired when the files were chosen, and only a change has started a new check.
        if std::rc::Rc::ptr_eq(&before, &self.workspace) {
            self.check();
        }
    }

    fn take_files(&mut self, files: Vec<SourceFile>, purpose: Purpose) -> Result<(), String> {
        if matches!(purpose, Purpose::Open | Purpose::AddToModel) && files.iter().any(is_coursework) {
            return match &files[..] {
                [file] => self.take_coursework(file),
                _ => Err("Open one exercise or hand-in at a time. For many hand-ins, choose Grade a class under Examples.".into()),
            };
        }
        let mut found = Workspace::default();
        for file in files {
            if SavedRun::is_in(&file.text) {
                self.failing_run = Some(FailingRun::read(&file)?);
                self.dispatch.emit(Action::ShowDialog(Some(Dialog::FailingRun)));
                continue;
            }
            match role_of(&file, purpose) {
                Purpose::Open | Purpose::AddToModel => found.files.push(file),
                Purpose::Algebra if found.algebra.is_some() => {
                    return Err("Open one algebra at a time.".into());
                }
                Purpose::Algebra => found.algebra = Some(AlgebraChoice::File(file)),
                Purpose::Macros if found.macros.is_some() => {
                    return Err("Open one file of macros at a time.".into());
                }
                Purpose::Macros => found.macros = Some(named_as_macros(file)),
                Purpose::Properties => found.properties.extend(some_in(&file, lists::read_properties)?),
                Purpose::Fairness => found.fairness.extend(some_in(&file, lists::read_constraints)?),
                Purpose::AlgebraDraft => self.import_draft(&file)?,
                Purpose::Backup => self.import(&file.text)?,
            }
        }
        if found.properties.len() + found.fairness.len() > MAX_PARTS {
            return Err(format!("The page takes up to {MAX_PARTS} formulas from files at once."));
        }
        found.put_model_first();
        let is_for_model =
            |file: &SourceFile| file.is_companion() && file.language() == self.workspace.language();
        if purpose == Purpose::Open && !found.files.iter().all(is_for_model) {
            self.keep_lone_companion(&mut found);
            self.open(found);
        } else if self.workspace.takes(&found) {
            self.merge(found);
        } else {
            return Err(
                "That cannot be added to an exercise, which sets its own algebra and fairness.".into()
            );
        }
        Ok(())
    }

    /// A companion that was opened before its model is joined by it.
    fn keep_lone_companion(&self, found: &mut Workspace) {
        let (open, wanted) = (&self.workspace.files, found.missing_companion());
        let is_lone = |file: &&SourceFile| open.iter().filter(|it| it.stem() == file.stem()).count() == 1;
        let is_wanted = |file: &&SourceFile| wanted.iter().any(|name| name.eq_ignore_ascii_case(&file.name));
        found.files.extend(open.iter().filter(is_lone).find(is_wanted).cloned());
    }

    fn take_coursework(&mut self, file: &SourceFile) -> Result<(), String> {
        let unreadable = |error| {
            let fault = match error {
                LinkError::Damaged => "is damaged, perhaps cut short",
                LinkError::TooLarge => "is larger than the 1 MB that an exercise or a hand-in may be",
                LinkError::Newer => "is from a newer Tertium than this one",
            };
            format!("`{}` {fault}.", file.name)
        };
        if is_stored::<Exercise>(file) {
            self.open_exercise(&Exercise::from_file(&file.text).map_err(unreadable)?)
        } else if is_stored::<HandIn>(file) {
            self.open_hand_in(HandIn::from_file(&file.text).map_err(unreadable)?)
        } else {
            self.open(Workspace::of_file(&file.name, &file.text));
            Ok(())
        }
    }

    fn merge(&mut self, Workspace { files, algebra, mut properties, mut fairness, macros, .. }: Workspace) {
        properties.retain(|new| !self.workspace.properties.contains(new));
        fairness.retain(|new| self.workspace.fairness.iter().all(|old| old.text != new.text));
        let changes = [
            (!files.is_empty()).then_some(Change::AddFiles(files)),
            algebra.map(|algebra| Change::Algebra(Some(algebra))),
            macros.map(Change::Macros),
            (!fairness.is_empty()).then_some(Change::AddConstraints(fairness)),
            (!properties.is_empty()).then_some(Change::AddFormulas(FormulaKind::Property, properties)),
        ];
        changes.into_iter().flatten().for_each(|change| self.change(change));
    }
}

fn is_coursework(file: &SourceFile) -> bool {
    is_stored::<Exercise>(file) || is_stored::<HandIn>(file) || is_exercise_source(file)
}

/// Goes by the first key, so that a damaged file is known too.
fn is_stored<T: Stored>(file: &SourceFile) -> bool {
    let start: String = file.text.chars().filter(|it| !it.is_whitespace()).take(32).collect();
    start.starts_with(&format!(r#"{{"tertium":"{}""#, T::LINK.tag))
}

fn role_of(file: &SourceFile, purpose: Purpose) -> Purpose {
    if !matches!(purpose, Purpose::Open | Purpose::AddToModel) {
        return purpose;
    }
    match file.name.to_ascii_lowercase().rsplit_once('.').map(|(_, extension)| extension) {
        Some("ctl") => Purpose::Properties,
        Some("fair") => Purpose::Fairness,
        Some("macros") => Purpose::Macros,
        _ if is_algebra(&file.text) => Purpose::Algebra,
        _ if backup::is_backup(&file.text) => Purpose::Backup,
        _ => purpose,
    }
}

/// The extension tells the editor what the tab holds, and keeps its name apart from the model's.
fn named_as_macros(file: SourceFile) -> SourceFile {
    SourceFile { name: format!("{}.macros", file.name.trim_end_matches(".macros")), ..file }
}

fn some_in<T>(file: &SourceFile, read: fn(&str) -> Vec<T>) -> Result<Vec<T>, String> {
    let formulas = read(&file.text);
    if formulas.is_empty() { Err(format!("There is no formula in `{}`.", file.name)) } else { Ok(formulas) }
}
