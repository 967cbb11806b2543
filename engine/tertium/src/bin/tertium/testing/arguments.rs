use crate::arguments::{Input, Limits, seconds};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use std::path::PathBuf;
use std::time::Duration;
use tertium::testing::Plan;

pub const AFTER_HELP: &str = r#"The program reads one line of JSON for each request, and writes one in reply:
  {"reset":true,"suggested":{}}              go to an initial state
  {"action":"up","args":[],"inputs":{}}      apply this rule, or "step" if the model names none
The reply is its state, such as {"floor":1,"open":false}, or "refused". It may leave variables out.

Exit status: 0 the program passes; 1 it fails, crashes or hangs, or nothing was tested; 2 bad input, or the
program does not keep to the protocol; 3 a limit was reached."#;

pub const DEFAULT_REPLY_LIMIT: &str = "5";

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    pub input: Input,
    /// Aim at every rule and transition, in place of random walks
    #[arg(long)]
    pub cover: bool,
    /// How many random walks to take
    #[arg(long, value_name = "N", default_value_t = Plan::default().cases, value_parser = count())]
    pub cases: usize,
    /// How many steps a case has
    #[arg(long, value_name = "N", default_value_t = Plan::default().steps, value_parser = count())]
    pub steps: usize,
    /// The same seed gives the same walks
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Also send actions that the model does not allow, which the program must refuse
    #[arg(long)]
    pub guards: bool,
    /// Where to keep a failing run [default: the model's name with .failure.json, in this folder]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Repeat a failing run that was kept
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cover", "cases", "steps", "seed", "save"])]
    pub replay: Option<PathBuf>,
    /// Run no program, but print the cases as ITF traces, one a line
    #[arg(long, conflicts_with_all = ["command", "replay", "save", "guards", "json", "log"])]
    pub itf: bool,
    /// How long the program may take over one reply
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = DEFAULT_REPLY_LIMIT)]
    pub reply_limit: Duration,
    /// Copy the requests, the replies and the program's standard error to standard error
    #[arg(long)]
    pub log: bool,
    #[command(flatten)]
    pub limits: Limits,
    /// Print one report in JSON, also when the input is refused
    #[arg(long)]
    pub json: bool,
    /// The program and its arguments
    #[arg(last = true, required_unless_present = "itf", value_name = "COMMAND")]
    pub command: Vec<String>,
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u32::MAX.into())
}
