//! The flags of `kilim stress` and `kilim generate`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};

use crate::command::args::OutputArgs;
use crate::command::values;
use crate::input::MAX_CASES;
use crate::stress::COMPLETE_TEST;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Stress {
    /// HihoCoder 1257: every N alone, then several in one run
    Carpet {
        #[command(flatten)]
        sizes: SizeArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// UVa 167: boards that catch any missed placement or attack
    Queens {
        #[command(flatten)]
        boards: BoardArgs,
        #[command(flatten)]
        run: RunArgs,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Generate {
    /// HihoCoder 1257: one N a line, in the order given
    Carpet(SizeArgs),
    /// UVa 167: a count and its boards
    Queens {
        #[command(flatten)]
        boards: BoardArgs,
        /// Only the boards with these numbers, in this order: 74,3
        #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = board_number(), conflicts_with = "cases")]
        only: Vec<usize>,
    },
}

#[derive(Args)]
pub(crate) struct SizeArgs {
    /// The values of N: 1..40,500
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::carpet_sizes, default_value = "1..500")]
    sizes: Vec<RangeInclusive<usize>>,
}

impl SizeArgs {
    pub fn each(&self) -> impl Iterator<Item = usize> {
        self.sizes.iter().cloned().flatten()
    }
}

#[derive(Args)]
pub(crate) struct BoardArgs {
    /// The number of boards; the default makes the test complete
    #[arg(long, value_name = "K", value_parser = board_number(), default_value_t = COMPLETE_TEST)]
    pub cases: usize,
    /// The seed of their weights
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

fn board_number() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_CASES as u64)
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// The time of one run
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "2")]
    pub timeout: Duration,
    /// Also demand the judge's exact layout, such as width 5
    #[arg(long)]
    pub strict: bool,
    /// Write input.txt and output.txt of the smallest failing run into this folder
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// The program and its arguments; no shell is involved
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    pub command: Vec<OsString>,
    #[command(flatten)]
    pub output: OutputArgs,
}
