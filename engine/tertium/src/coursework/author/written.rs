//! The keys of `exercise.toml`.

use crate::coursework::Path;
use crate::coursework::fields::{
    Fields, Read, Text, Value, count, expected, flag, list, one_of, parse, path, string, text, word,
};
use tertium_report::Logic;
use toml::Spanned;

pub struct Exercise {
    pub id: Text,
    pub title: String,
    pub statement: String,
    pub starter: Text,
    pub algebra: Option<Text>,
    pub allow_dead_ends: bool,
    pub forbid: Vec<Text>,
    pub self_study: bool,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Model,
    Formula,
    Predict,
    Trace,
}

const TASK_KEYS: [&str; 9] =
    ["id", "kind", "title", "text", "points", "hints", "explanation", "self_study", "algebra"];

/// The name of each kind of task, and its further keys.
const KINDS: [(&str, Kind, &[&str]); 4] = [
    ("model", Kind::Model, &["fair", "checks", "possible"]),
    ("formula", Kind::Formula, &["model", "logic", "reference", "accept", "reject", "compare_on"]),
    ("predict", Kind::Predict, &["model", "fair", "formula"]),
    ("trace", Kind::Trace, &["model", "fair", "reach", "satisfy", "max_steps"]),
];

/// The keys of another kind of task are empty.
pub struct Task {
    pub id: Text,
    pub kind: Spanned<Kind>,
    pub title: String,
    pub text: String,
    pub points: u16,
    pub hints: Vec<String>,
    pub explanation: Option<String>,
    pub self_study: Option<bool>,
    pub model: Option<Text>,
    pub algebra: Option<Text>,
    pub fair: Vec<Text>,

    pub checks: Vec<Check>,
    pub possible: Vec<Check>,

    pub logic: Option<Logic>,
    pub reference: Option<Text>,
    pub accept: Vec<Spanned<Path>>,
    pub reject: Vec<Spanned<Path>>,
    pub compare_on: Vec<Text>,

    pub formula: Option<Text>,

    pub reach: Option<Text>,
    pub satisfy: Option<Text>,
    pub max_steps: Option<usize>,
}

pub struct Check {
    pub formula: Text,
    pub value: Option<Text>,
    pub says: Option<String>,
    pub hidden: bool,
}

pub fn exercise(toml: &str) -> Read<Exercise> {
    let keys =
        ["id", "title", "statement", "starter", "algebra", "allow_dead_ends", "forbid", "self_study", "task"];
    let tree = parse(toml)?;
    let fields = Fields::of(&tree, &keys)?;
    Ok(Exercise {
        id: text(fields.required("id")?)?,
        title: string(fields.required("title")?)?,
        statement: string(fields.required("statement")?)?,
        starter: text(fields.required("starter")?)?,
        algebra: fields.optional("algebra", word)?,
        allow_dead_ends: fields.optional("allow_dead_ends", flag)?.unwrap_or(false),
        forbid: fields.list("forbid", text)?,
        self_study: fields.optional("self_study", flag)?.unwrap_or(false),
        tasks: list(fields.required("task")?, task)?,
    })
}

fn task(value: &Value) -> Read<Task> {
    let kind = value.get_ref().get("kind").unwrap_or(value);
    let Some((_, known, own_keys)) = KINDS.iter().find(|it| Some(it.0) == kind.get_ref().as_str()) else {
        return Err(expected(&format!("`kind` to be {}", one_of(&KINDS.map(|it| it.0))), kind));
    };
    let fields = Fields::of(value, &[&TASK_KEYS, *own_keys].concat())?;
    Ok(Task {
        id: text(fields.required("id")?)?,
        kind: Spanned::new(kind.span(), *known),
        title: string(fields.required("title")?)?,
        text: fields.optional("text", string)?.unwrap_or_default(),
        points: count(fields.required("points")?)?,
        hints: fields.list("hints", string)?,
        explanation: fields.optional("explanation", string)?,
        self_study: fields.optional("self_study", flag)?,
        model: fields.optional("model", text)?,
        algebra: fields.optional("algebra", word)?,
        fair: fields.list("fair", text)?,
        checks: fields.list("checks", check)?,
        possible: fields.list("possible", check)?,
        logic: fields.optional("logic", logic)?,
        reference: fields.optional("reference", text)?,
        accept: fields.list("accept", example)?,
        reject: fields.list("reject", example)?,
        compare_on: fields.list("compare_on", text)?,
        formula: fields.optional("formula", text)?,
        reach: fields.optional("reach", text)?,
        satisfy: fields.optional("satisfy", text)?,
        max_steps: fields.optional("max_steps", count)?.map(usize::from),
    })
}

fn check(value: &Value) -> Read<Check> {
    let fields = Fields::of(value, &["formula", "value", "says", "hidden"])?;
    Ok(Check {
        formula: text(fields.required("formula")?)?,
        value: fields.optional("value", word)?,
        says: fields.optional("says", string)?,
        hidden: fields.optional("hidden", flag)?.unwrap_or(false),
    })
}

fn logic(value: &Value) -> Read<Logic> {
    match value.get_ref().as_str() {
        Some("ctl" | "CTL") => Ok(Logic::Ctl),
        Some("ltl" | "LTL") => Ok(Logic::Ltl),
        _ => Err(expected("`ctl` or `ltl`", value)),
    }
}

fn example(value: &Value) -> Read<Spanned<Path>> {
    Ok(Spanned::new(value.span(), path(value)?))
}
