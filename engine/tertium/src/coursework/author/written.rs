//! The keys of `exercise.toml`.

use crate::coursework::Path;
use serde::Deserialize;
use tertium_report::Scalar;
use toml::Spanned;

pub type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub id: Text,
    pub title: String,
    pub statement: String,
    pub starter: Text,
    pub algebra: Option<Text>,
    #[serde(default)]
    pub allow_dead_ends: bool,
    #[serde(default)]
    pub forbid: Vec<Text>,
    #[serde(default)]
    pub self_study: bool,
    pub task: Spanned<Vec<Task>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Model,
    Formula,
    Predict,
    Trace,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Logic {
    Ctl,
    Ltl,
}

/// The keys of all four kinds, since a tagged enumeration would lose their places.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub id: Text,
    pub kind: Spanned<Kind>,
    pub title: String,
    #[serde(default)]
    pub text: String,
    pub points: u16,
    #[serde(default)]
    pub hints: Vec<String>,
    pub explanation: Option<String>,
    pub self_study: Option<bool>,
    pub model: Option<Text>,
    pub algebra: Option<Text>,
    #[serde(default)]
    pub fair: Vec<Text>,

    #[serde(default)]
    pub checks: Vec<Check>,
    #[serde(default)]
    pub possible: Vec<Check>,

    pub logic: Option<Logic>,
    pub reference: Option<Text>,
    #[serde(default)]
    pub accept: Vec<Spanned<Path>>,
    #[serde(default)]
    pub reject: Vec<Spanned<Path>>,
    #[serde(default)]
    pub compare_on: Vec<Text>,

    pub formula: Option<Text>,

    pub reach: Option<Text>,
    pub satisfy: Option<Text>,
    pub max_steps: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub formula: Text,
    pub value: Option<Spanned<Scalar>>,
    pub says: Option<String>,
    #[serde(default)]
    pub hidden: bool,
}

impl Task {
    /// A key that is there, but belongs to another kind of task.
    pub fn stray_key(&self) -> Option<&'static str> {
        use Kind::{Formula, Model, Predict, Trace};
        let keys: [(_, _, &[Kind]); 13] = [
            ("model", self.model.is_some(), &[Formula, Predict, Trace]),
            ("fair", !self.fair.is_empty(), &[Model, Predict, Trace]),
            ("checks", !self.checks.is_empty(), &[Model]),
            ("possible", !self.possible.is_empty(), &[Model]),
            ("logic", self.logic.is_some(), &[Formula]),
            ("reference", self.reference.is_some(), &[Formula]),
            ("accept", !self.accept.is_empty(), &[Formula]),
            ("reject", !self.reject.is_empty(), &[Formula]),
            ("compare_on", !self.compare_on.is_empty(), &[Formula]),
            ("formula", self.formula.is_some(), &[Predict]),
            ("reach", self.reach.is_some(), &[Trace]),
            ("satisfy", self.satisfy.is_some(), &[Trace]),
            ("max_steps", self.max_steps.is_some(), &[Trace]),
        ];
        keys.into_iter()
            .find(|(_, is_there, kinds)| *is_there && !kinds.contains(self.kind.get_ref()))
            .map(|it| it.0)
    }
}
