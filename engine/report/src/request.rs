use serde::{Deserialize, Serialize};

/// The name of each built-in algebra, with a few words for a menu.
pub const BUILT_IN_ALGEBRAS: [(&str, &str); 7] = [
    ("2", "true or false"),
    ("kleene", "true, maybe or false"),
    ("2x2", "two viewpoints"),
    ("belnap", "true, false, neither or both"),
    ("4fto", "four grades"),
    ("5fto", "five grades"),
    ("3x3", "two viewpoints, each with maybe"),
];

/// A model and what to find out about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// One file, several SMV files that form one model, TLA+ modules with their configuration, or an Ada
    /// program with its predicates.
    pub files: Vec<SourceFile>,
    /// The algebra for a model that names none.
    pub algebra: Option<AlgebraChoice>,
    /// Checked after the model's own properties.
    pub properties: Vec<Formula>,
    pub skip_model_properties: bool,
    /// Added to the model's own fairness constraints.
    pub fairness: Vec<String>,
    /// Definitions such as `both(a, b) := a & b`, which properties and added constraints may use.
    pub macros: Option<SourceFile>,
    /// For an Ada program, in place of its `.query` file.
    pub predicates: Option<SourceFile>,
    /// Whether the model has the predicates that no formula uses too.
    #[serde(default)]
    pub keep_predicates: bool,
    /// Weak fairness on each task of an Ada program.
    pub fair_tasks: bool,
    pub allow_dead_ends: bool,
    pub skip_traces: bool,
    pub count_states: bool,
    /// Asked of every property once the traces are found. The replies become part of the report.
    pub questions: Vec<crate::Question>,
    /// How long to look for rules that never fire and values that are never reached.
    pub coverage: Effort,
    /// Whether to confirm the results with the second checker.
    pub audit: bool,
    /// The most states that it lists, if not four million.
    pub audit_states: Option<u32>,
    pub memory_limit_mb: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    /// A small share of what the check took.
    #[default]
    Glance,
    /// Some tenths of a second.
    Look,
    Unlimited,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AlgebraChoice {
    BuiltIn(String),
    /// An algebra in XChek's GXL format.
    File(SourceFile),
}

/// A property given beside the model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Formula {
    /// What a diagnostic names as its file.
    pub origin: String,
    pub text: String,
    pub logic: Logic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Logic {
    Ctl,
    Ltl,
    /// LTL if the formula has an LTL operator, and otherwise CTL.
    Either,
    /// An XChek history: one formula a line, each read as `Either`.
    History,
}
