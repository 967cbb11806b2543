use clap::{Args, Parser, ValueEnum};
use std::path::PathBuf;
use std::time::Duration;

/// A multi-valued symbolic model checker
#[derive(Parser)]
#[command(name = "tertium", version)]
pub enum Command {
    /// Check the properties of a model
    #[command(
        after_help = "Exit status: 0 everything holds; 1 something does not, or a dead end is reachable; \
                            2 bad input; 3 a limit was reached; 70 the audit disagrees, which is an internal error."
    )]
    Check(Check),
    /// Walk through a model, at random or step by step
    Simulate(Simulate),
    /// Test a program against a model
    #[command(after_help = crate::testing::arguments::AFTER_HELP)]
    Test(crate::testing::arguments::Test),
    /// Write a model to standard output, in the language of another tool
    Export(Export),
    /// Grade answers to an exercise: your own, or a whole class's
    Grade(Grade),
    /// Prepare an exercise for a class
    #[command(subcommand)]
    Exercise(Authoring),
    /// Grades the job on standard input, for `grade`
    #[command(hide = true)]
    GradeOne,
}

#[derive(Args)]
pub struct Grade {
    /// An exercise.toml, or the students' link
    pub exercise: PathBuf,
    /// Answers, models, hand-in links, folders or zips
    #[arg(required = true, value_name = "SUBMISSION")]
    pub submissions: Vec<String>,
    /// Print the results in JSON
    #[arg(long)]
    pub json: bool,
    /// Write the table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a text for each student. It tells of hidden checks too
    #[arg(long, value_name = "FOLDER")]
    pub feedback: Option<PathBuf>,
    /// Write Gradescope's results.json, taking all the files as one student's
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// For each submission
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    pub time_limit: Duration,
    /// For each submission's decision diagrams
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..), default_value_t = 512)]
    pub memory_limit: u32,
}

#[derive(clap::Subcommand)]
pub enum Authoring {
    /// Confirm that each file in solutions/ gets full marks, and that the starter and mistakes/ do not
    Check { exercise: PathBuf },
    /// Print the students' link, which holds the statement, the starter and the public checks, and no secret
    Link {
        exercise: PathBuf,
        /// The address of the page that is to open it
        #[arg(long, value_name = "URL", value_parser = site)]
        site: String,
    },
    /// Write the zip for Gradescope, with this very program in it
    Autograder { exercise: PathBuf, zip: PathBuf },
}

#[derive(Args)]
pub struct Input {
    /// A GCLang, SMV, XML, TLA+ or Ada file. Several SMV files form one model, and a .cfg goes with TLA+
    #[arg(required = true, value_name = "MODEL")]
    pub models: Vec<PathBuf>,
    /// Count only the paths on which this holds infinitely often
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub fair: Vec<String>,
    /// The algebra for a model that names none: 2, kleene, 2x2, belnap, 4fto, 5fto, 3x3 or a GXL file
    #[arg(long, value_name = "NAME_OR_FILE")]
    pub algebra: Option<String>,
    /// Definitions such as `responds(p, q) := AG (p -> AF q);` for the formulas given here
    #[arg(long, value_name = "FILE")]
    pub macros: Option<PathBuf>,
    /// The predicates for an Ada program, in place of the .query file beside it
    #[arg(long, value_name = "FILE")]
    pub predicates: Option<PathBuf>,
    /// In an Ada program, count only the paths on which no task is left ready for ever
    #[arg(long)]
    pub fair_tasks: bool,
}

#[derive(Args, Default)]
pub struct Properties {
    /// Use this CTL formula in place of the model's properties
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub spec: Vec<String>,
    /// Use this LTL formula in place of the model's properties
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub ltl: Vec<String>,
    /// Use the formulas in this file, one a line, in place of the model's properties
    #[arg(long, value_name = "FILE")]
    pub specs: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Limits {
    /// Stop after this long, keeping the verdicts so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Use at most this much memory
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..), default_value_t = tertium::DEFAULT_MEMORY_MB)]
    pub memory_limit: u32,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub properties: Properties,
    /// Skip counterexamples and witnesses
    #[arg(long)]
    pub no_trace: bool,
    /// Count the reachable states
    #[arg(long)]
    pub stats: bool,
    /// Confirm the results with a second checker, which lists the states or else replays traces and proofs
    #[arg(long)]
    pub audit: bool,
    /// The most states that the audit lists [default: 4000000]
    #[arg(long, value_name = "N", requires = "audit")]
    pub audit_states: Option<u32>,
    /// Do not fail because a state with no successor is reachable
    #[arg(long)]
    pub allow_dead_ends: bool,
    #[command(flatten)]
    pub limits: Limits,
    /// Print one report in JSON, also when the input is refused
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub explain: Explain,
}

#[derive(Args)]
#[command(next_help_heading = "Explanations")]
pub struct Explain {
    /// Find the parts of each property that do not affect its value
    #[arg(long)]
    pub vacuity: bool,
    /// Show why each property has its value, and what makes a value uncertain
    #[arg(long)]
    pub proof: bool,
    /// How many levels of a proof to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=64), requires = "proof")]
    pub proof_depth: u8,
    /// How many successors, or states of a path, to show for one claim
    #[arg(long, value_name = "N", default_value_t = 3, requires = "proof")]
    pub proof_width: usize,
    /// Find the rules that a result needs, and the step that seals a failure
    #[arg(long)]
    pub blame: bool,
    /// List the variables and rules that each property depends on
    #[arg(long)]
    pub influence: bool,
    /// Show in a trace only what its property mentions
    #[arg(long, conflicts_with = "no_trace")]
    pub reduced: bool,
    /// Look for all rules that never fire and values never reached, however long it takes
    #[arg(long)]
    pub coverage: bool,
}

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    pub input: Input,
    /// How many random steps to take
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "interactive")]
    pub steps: usize,
    /// The same seed gives the same path
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Show this CTL formula's value in each state
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub watch: Vec<String>,
    /// Choose each step on standard input
    #[arg(long, short, conflicts_with = "time_limit")]
    pub interactive: bool,
    /// How to write the path
    #[arg(long, value_name = "FORMAT", default_value = "text", conflicts_with = "interactive")]
    pub to: TraceFormat,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TraceFormat {
    Text,
    Json,
    Csv,
    Itf,
    Dot,
}

#[derive(Args)]
pub struct Export {
    #[arg(long, value_name = "FORMAT")]
    pub to: Format,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub properties: Properties,
    /// In a state graph, make one node of the states that agree on these variables
    #[arg(long, value_name = "VARIABLES", value_delimiter = ',')]
    pub project: Vec<String>,
    /// The most nodes of a state graph
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub nodes: usize,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A two-valued model as flat SMV, for NuSMV 2.7
    Smv,
    /// An Ada program or a two-valued GCLang model, for SPIN
    Promela,
    /// The state graph for Graphviz, labelled with the values of the CTL formulas given here
    Dot,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 30 or 0.5")
}

fn site(text: &str) -> Result<String, &'static str> {
    let address = text.split('#').next().unwrap_or_default();
    let is_whole = address.starts_with("https://") || address.starts_with("http://");
    is_whole.then(|| address.into()).ok_or("expected an address such as https://example.edu/tertium/")
}
