//! The flags of `kilim check`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::declare::{Declare, any_file};
use super::output::OutputArgs;
use crate::command::values;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Puzzle {
    Carpet,
    Queens,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Protocol {
    /// INPUT OUTPUT ANSWER, perhaps REPORT; exits with 0, 1 wrong, 2 malformed, 3 failed
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, the output on standard input; exits with 42, or 43 wrong
    Kattis,
}

#[derive(Clone, Args)]
pub(crate) struct CheckArgs {
    pub puzzle: Puzzle,
    /// The judge's input
    #[arg(reads = any_file)]
    pub input: PathBuf,
    /// The program's output; - is standard input
    #[arg(value_name = "OUTPUT", reads = any_file)]
    pub claimed: PathBuf,
    /// The jury's answer; it is checked too, but never decides the verdict
    #[arg(reads = any_file)]
    pub answer: Option<PathBuf>,
    /// With --protocol testlib: a file for the verdict's message
    #[arg(requires = "protocol", hide_short_help = true)]
    pub report: Option<PathBuf>,
    /// With --protocol kattis: the problem's validator flags, which change nothing
    #[arg(requires = "protocol", allow_negative_numbers = true, hide = true)]
    pub validator_flags: Vec<String>,
    /// With --protocol testlib: write REPORT as XML. testlib spells it -appes
    #[arg(long, requires = "report", hide = true)]
    pub appes: bool,
    /// With --protocol testlib: the name of the tests, which changes nothing
    #[arg(long, requires = "protocol", hide = true)]
    pub testset: Option<String>,
    /// With --protocol testlib: the test's group, which changes nothing
    #[arg(long, requires = "protocol", hide = true)]
    pub group: Option<String>,
    /// Also demand the judge's exact layout, such as width 5
    #[arg(long)]
    pub strict: bool,
    /// Take a judging system's arguments, and answer with its streams and exit codes
    #[arg(long, value_name = "SYSTEM", hide_short_help = true)]
    pub protocol: Option<Protocol>,
    /// For queens: the time to prove each score [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, needs = ["puzzle=queens"], because = "checking a carpet needs no search")]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub output: OutputArgs,
}
