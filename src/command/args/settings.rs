//! The commands that make a figure, with their flags as typed fields.

use clap::{Arg, Args, Subcommand};

use super::carpet::CarpetArgs;
use super::check::CheckArgs;
use super::declare::{Affects, Declare, Declared, Owner};
use super::output::OutputArgs;
use super::queens::QueensArgs;
use super::steps::{StepArgs, delays};

// Deferred: building every command's flags would add a fifth to a small figure's time.
#[derive(Clone, Subcommand)]
#[command(defer = true)]
#[allow(clippy::large_enum_variant, reason = "a run has one for each figure, and no more")]
pub(crate) enum Settings {
    /// Draw snake carpets
    #[command(after_help = "\
Examples:
  kilim carpet 9 -o nine.png -o nine.svg
  kilim carpet 7..10 --columns 2 -o sheet.pdf
  kilim carpet 49 --shape square --theme dark -o square.png
  kilim carpet 9 --steps -o steps.gif
  kilim carpet 9 --style cells --split -o numbers.png
  kilim carpet 9 --preset paper --mark 'tail:8=the end' -o nine.pdf")]
    Carpet(CarpetArgs),
    /// Solve and draw queens boards
    #[command(after_help = "\
Examples:
  kilim queens board.txt -o best.png
  kilim queens --random --size 24 --heat -o large.svg
  kilim queens --place a8,e7,h4 --attacks -o attacks.png
  kilim queens --place '3 6 2 5 1 4' -o mine.png
  kilim queens 12 --count")]
    Queens(QueensArgs),
    /// Judge a program's answer, and draw what is wrong with it
    #[command(after_help = "Example:\n  ./solution < in | kilim check carpet in - -o why.png")]
    Check(CheckArgs),
    /// Put different figures on one sheet, lettered (a), (b), (c)
    #[command(
        override_usage = "kilim sheet [FLAGS] FIGURE + FIGURE…",
        after_help = "\
The flags before the first figure are the sheet's. Each figure keeps its own view, crop, parts,
marks and --title.

Examples:
  kilim sheet -o both.png carpet 9 + queens 8
  kilim sheet --preset paper --width 178mm -o three.pdf \\
    carpet 9 --title 'The carpet' + carpet 9 --track + queens board.txt"
    )]
    Sheet(SheetArgs),
}

#[derive(Clone, Args)]
#[command(mut_args = hidden_on_a_sheet)]
pub(crate) struct SheetArgs {
    /// A carpet, queens or check command; a lone + separates two
    #[arg(
        value_name = "FIGURE",
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    pub words: Vec<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    /// Play the figures' steps side by side, in svg, gif and apng
    #[arg(long, owner = Owner::Sheet, affects = Affects::Motion)]
    pub animate: bool,
    /// Show the panels in turn, each for so long, in gif and apng
    #[arg(long, value_name = "MS", hide_short_help = true, value_parser = delays(), owner = Owner::Sheet, affects = Affects::Animations)]
    pub delay: Option<u16>,
}

/// A sheet still reads a figure's flags, so that it can say where they belong.
fn hidden_on_a_sheet(argument: Arg) -> Arg {
    let is_hidden = argument.get::<Declared>().is_some_and(|it| it.owner == Owner::Figure);
    argument.hide(is_hidden)
}

impl Settings {
    pub fn output(&self) -> &OutputArgs {
        match self {
            Settings::Carpet(args) => &args.output,
            Settings::Queens(args) => &args.output,
            Settings::Check(args) => &args.output,
            Settings::Sheet(args) => &args.output,
        }
    }

    pub fn output_mut(&mut self) -> &mut OutputArgs {
        match self {
            Settings::Carpet(args) => &mut args.output,
            Settings::Queens(args) => &mut args.output,
            Settings::Check(args) => &mut args.output,
            Settings::Sheet(args) => &mut args.output,
        }
    }

    pub fn animates(&self) -> bool {
        match self {
            Settings::Sheet(args) => args.animate,
            _ => self.step_args().is_some_and(|args| args.animate),
        }
    }

    pub fn delay(&self) -> Option<u16> {
        match self {
            Settings::Sheet(args) => args.delay,
            _ => self.step_args()?.delay,
        }
    }

    fn step_args(&self) -> Option<&StepArgs> {
        match self {
            Settings::Carpet(args) => Some(&args.steps),
            Settings::Queens(args) => Some(&args.steps),
            Settings::Check(_) | Settings::Sheet(_) => None,
        }
    }
}
