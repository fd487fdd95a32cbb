//! The commands that make a figure, and what they have in common.

use std::path::Path;

use clap::Subcommand;

use super::carpet::CarpetArgs;
use super::check::CheckArgs;
use super::output::OutputArgs;
use super::queens::QueensArgs;
use super::steps::StepArgs;

// Deferred: building every command's flags would add a fifth to a small figure's time.
#[derive(Clone, Subcommand)]
#[command(defer = true)]
pub(crate) enum Drawing {
    /// Draw snake carpets
    #[command(after_help = "\
Examples:
  kilim carpet 9 -o nine.png -o nine.svg
  kilim carpet 7..10 --columns 2 -o sheet.pdf
  kilim carpet 49 --shape square --theme dark -o square.png
  kilim carpet 9 --steps -o steps.gif
  kilim carpet 9 --preset paper --mark 'tail:8=the end' -o nine.pdf")]
    Carpet(CarpetArgs),
    /// Solve and draw queens boards
    #[command(after_help = "\
Examples:
  kilim queens board.txt -o best.png
  kilim queens --random --size 24 --heat -o large.svg
  kilim queens --place a8,e7,h4 --attacks -o attacks.png
  kilim queens --place '3 6 2 5 1 4' -o mine.png
  kilim queens --size 12 --count")]
    Queens(QueensArgs),
    /// Judge a program's answer, and draw what is wrong with it
    #[command(after_help = "Example:\n  ./solution < in | kilim check carpet in - -o why.png")]
    Check(CheckArgs),
}

impl Drawing {
    pub fn output(&self) -> &OutputArgs {
        match self {
            Drawing::Carpet(args) => &args.output,
            Drawing::Queens(args) => &args.output,
            Drawing::Check(args) => &args.output,
        }
    }

    /// The flags of its steps, if it shows any.
    pub fn steps(&self) -> Option<&StepArgs> {
        let args = match self {
            Drawing::Carpet(args) => &args.steps,
            Drawing::Queens(args) => &args.steps,
            Drawing::Check(_) => return None,
        };
        args.steps.is_some().then_some(args)
    }

    /// Every file that the command reads, `-` among them.
    pub fn inputs(&self) -> Vec<&Path> {
        let own = match self {
            Drawing::Carpet(args) => vec![args.from.as_deref()],
            Drawing::Queens(args) => vec![args.file.as_deref(), args.from.as_deref()],
            Drawing::Check(args) => {
                vec![Some(args.input.as_path()), Some(&args.claimed), args.answer.as_deref()]
            }
        };
        own.into_iter().flatten().chain(self.output().inputs()).collect()
    }
}
