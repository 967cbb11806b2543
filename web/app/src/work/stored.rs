//! The workspace as links and the browser's storage hold it. Old links must open for ever, so these
//! types borrow nothing from the engine and never change: a new format gets new types.

use super::study::StudyV1;
use super::{Constraint, Workspace};
use serde::{Deserialize, Serialize};
use tertium_report::{AlgebraChoice, SourceFile};

#[derive(Serialize, Deserialize)]
pub struct WorkspaceV1 {
    files: Vec<FileV1>,
    algebra: Option<AlgebraV1>,
    properties: Vec<String>,
    fairness: Vec<ConstraintV1>,
    macros: Option<FileV1>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    fair_tasks: bool,
    allow_dead_ends: bool,
    count_states: bool,
    /// If there is one, it decides all the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    study: Option<StudyV1>,
}

#[derive(Serialize, Deserialize)]
struct ConstraintV1 {
    text: String,
    on: bool,
}

#[derive(Serialize, Deserialize)]
struct FileV1 {
    name: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AlgebraV1 {
    BuiltIn(String),
    File(FileV1),
}

impl WorkspaceV1 {
    pub fn new(workspace: &Workspace) -> WorkspaceV1 {
        let Workspace {
            files,
            algebra,
            properties,
            fairness,
            macros,
            fair_tasks,
            allow_dead_ends,
            count_states,
            study,
        } = workspace.clone();
        let file = |SourceFile { name, text }| FileV1 { name, text };
        let files = files.into_iter().map(file).collect();
        let algebra = algebra.map(|algebra| match algebra {
            AlgebraChoice::BuiltIn(name) => AlgebraV1::BuiltIn(name),
            AlgebraChoice::File(source) => AlgebraV1::File(file(source)),
        });
        let fairness = fairness.into_iter().map(|it| ConstraintV1 { text: it.text, on: it.is_on }).collect();
        let macros = macros.map(file);
        let study = study.map(StudyV1::new);
        WorkspaceV1 {
            files,
            algebra,
            properties,
            fairness,
            macros,
            fair_tasks,
            allow_dead_ends,
            count_states,
            study,
        }
    }

    /// `None` if there is no model.
    pub fn restore(self) -> Option<Workspace> {
        if let Some(study) = self.study {
            return study.restore().map(Workspace::from);
        }
        let file = |FileV1 { name, text }| SourceFile { name, text };
        (!self.files.is_empty()).then(|| Workspace {
            files: self.files.into_iter().map(file).collect(),
            algebra: self.algebra.map(|algebra| match algebra {
                AlgebraV1::BuiltIn(name) => AlgebraChoice::BuiltIn(name),
                AlgebraV1::File(stored) => AlgebraChoice::File(file(stored)),
            }),
            properties: self.properties,
            fairness: self
                .fairness
                .into_iter()
                .map(|it| Constraint { text: it.text, is_on: it.on })
                .collect(),
            macros: self.macros.map(file),
            fair_tasks: self.fair_tasks,
            allow_dead_ends: self.allow_dead_ends,
            count_states: self.count_states,
            study: None,
        })
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data always has a JSON form")
}

/// The workspace that the files in `fixtures/` hold.
#[cfg(test)]
pub fn fixture() -> Workspace {
    let file = |name: &str, text: &str| SourceFile { name: name.into(), text: text.into() };
    Workspace {
        files: vec![
            file("main.smv", "MODULE main -- ¬ 𝔹\nVAR c : cell;\n"),
            file("cell.smv", "MODULE cell\n"),
        ],
        algebra: Some(AlgebraChoice::File(file("logic.xml", "<gxl/>"))),
        properties: vec!["AG c.on -- expect: fails".into(), "F \"x\"".into()],
        fairness: vec![
            Constraint { text: "!c.on".into(), is_on: true },
            Constraint { text: "c.on".into(), is_on: false },
        ],
        macros: Some(file("main.macros", "always(p) := AG p;\n")),
        fair_tasks: false,
        allow_dead_ends: true,
        count_states: false,
        study: None,
    }
}
