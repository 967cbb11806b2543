//! What becomes of files that are opened or dropped.

use super::App;
use crate::action::{Action, Notice, Purpose};
use crate::browser;
use crate::work::{Change, FormulaKind, MAX_PARTS, Workspace, backup, is_algebra, lists};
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
        if let Err(message) = files.and_then(|files| self.take_files(files, purpose)) {
            self.notify(Some(Notice::Failed(message)));
        }
        // The results expired when the files were chosen, and only a change has started a new check.
        if std::rc::Rc::ptr_eq(&before, &self.workspace) {
            self.check();
        }
    }

    fn take_files(&mut self, files: Vec<SourceFile>, purpose: Purpose) -> Result<(), String> {
        let mut found = Workspace::default();
        for file in files {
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
        if purpose == Purpose::Open && !found.files.is_empty() {
            self.open(found);
        } else {
            self.merge(found);
        }
        Ok(())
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
