//! The command line's grammar and help.

use std::path::PathBuf;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

use super::stress_args::{Generate, Stress};
use crate::command::args::{Construction, Settings};
use crate::command::value::Grammar;
use crate::command::values;
use crate::editor::EditArgs;
use crate::gallery::args::GalleryArgs;

/// Figures of snake carpets (HihoCoder 1257) and queens boards (UVa 167)
#[derive(Parser)]
#[command(
    name = "kilim",
    bin_name = "kilim",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  kilim carpet 9 -o carpet.png
  kilim queens --random --seed 7 -o queens.svg
  kilim stress carpet -o why.png -- ./solution

Exit codes: 0 done; 1 a wrong answer, a stale gallery or an unproven score; 2 an error"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    #[command(flatten)]
    Draw(#[allow(dead_code, reason = "it gives the help, and `Drawing` parses")] Box<Settings>),
    /// Make a figure by pointing at it in a browser, and get its command
    #[command(after_help = "\
Examples:
  kilim edit
  kilim edit queens --random --seed 7
  kilim edit post/gallery.toml")]
    Edit(EditArgs),
    /// Test a program, and find the smallest input that it fails on
    #[command(
        subcommand,
        after_help = "\
Examples:
  kilim stress carpet -o why.png -- ./solution
  kilim stress queens --save case -- python3 ./solution.py"
    )]
    Stress(Box<Stress>),
    /// Print the judge's input that stress tries
    #[command(subcommand, after_help = "Example:\n  kilim generate queens --cases 20 --seed 1")]
    Generate(Generate),
    /// Turn a judge's input into its output
    #[command(subcommand, after_help = "Example:\n  echo 9 | kilim solve carpet")]
    Solve(Solve),
    /// Build the figures of a document, or of a manifest with its index pages
    #[command(after_help = "\
Examples:
  kilim gallery
  kilim gallery post.md --watch
  kilim gallery --check")]
    Gallery(GalleryArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Solve {
    /// HihoCoder 1257: a carpet for each N
    Carpet {
        /// One N a line
        #[arg(default_value = "-")]
        input: PathBuf,
        #[command(flatten)]
        construction: Construction,
    },
    /// UVa 167: the best score of each board
    Queens {
        /// A count and its boards, or any other form of board file
        #[arg(default_value = "-")]
        input: PathBuf,
        /// Find the lowest scores
        #[arg(long)]
        minimize: bool,
        /// The time to prove each score [default: 60]
        #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
        time_limit: Option<Duration>,
    },
}

/// The grammar of a command that draws no figure of its own, such as `stress carpet`.
pub(super) fn grammar_of(name: &'static str) -> &'static Grammar {
    let mut command = Cli::command();
    for word in name.split(' ') {
        command = command.find_subcommand(word).cloned().unwrap_or_default();
        command = command.disable_help_flag(true);
        command.build();
    }
    // The program runs one command, and ends.
    Box::leak(Box::new(Grammar::new(name, command)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grammar_is_consistent() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
