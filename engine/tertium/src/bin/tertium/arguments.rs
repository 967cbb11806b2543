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
                            2 bad input; 3 a limit was reached."
    )]
    Check(Check),
    /// Write a two-valued model to standard output, in the language of another tool
    Export {
        #[arg(long, value_name = "FORMAT")]
        to: Format,
        #[command(flatten)]
        input: Input,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Flat SMV, for NuSMV 2.7
    Smv,
}

#[derive(Args)]
pub struct Input {
    /// A GCLang, SMV or XML file. Several SMV files form one model
    #[arg(required = true, value_name = "MODEL")]
    pub models: Vec<PathBuf>,
    /// Use this CTL formula in place of the model's properties
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub spec: Vec<String>,
    /// Use this LTL formula in place of the model's properties
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub ltl: Vec<String>,
    /// Use the formulas in this file, one a line, in place of the model's properties
    #[arg(long, value_name = "FILE")]
    pub specs: Vec<PathBuf>,
    /// Count only the paths on which this holds infinitely often
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub fair: Vec<String>,
    /// The algebra for a model that names none: 2, kleene, 2x2, belnap, 4fto, 5fto, 3x3 or a GXL file
    #[arg(long, value_name = "NAME_OR_FILE")]
    pub algebra: Option<String>,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: Input,
    /// Skip counterexamples and witnesses
    #[arg(long)]
    pub no_trace: bool,
    /// Count the reachable states
    #[arg(long)]
    pub stats: bool,
    /// Do not fail because a state with no successor is reachable
    #[arg(long)]
    pub allow_dead_ends: bool,
    /// Stop after this long, keeping the results so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The most memory for decision diagrams [default: 4096]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,
    /// Print one report in JSON, also when the input is refused
    #[arg(long)]
    pub json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 30 or 0.5")
}
