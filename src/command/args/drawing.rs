//! The commands that make a figure, and what they have in common.

use std::path::Path;
use std::sync::OnceLock;

use clap::{Arg, Args, Subcommand};

use super::carpet::CarpetArgs;
use super::check::CheckArgs;
use super::output::OutputArgs;
use super::queens::QueensArgs;
use super::steps::{StepArgs, delays};
use super::typed::TypedWords;
use crate::Error;
use crate::command::inputs::as_size;
use crate::figure::{MAX_PANELS, panel_letter};

/// The commands that can be a figure of a sheet.
pub(crate) const FIGURE_COMMANDS: [&str; 3] = ["carpet", "queens", "check"];
/// The arguments that only a figure takes, and those that only its sheet takes.
const OF_A_FIGURE: [&str; 7] = ["case", "crop", "mark", "shade", "arrow", "brace", "write"];
const OF_A_SHEET: [&str; 18] = [
    "delay",
    "files",
    "format",
    "columns",
    "pages",
    "preset",
    "width",
    "height",
    "cell",
    "dpi",
    "theme",
    "transparent",
    "note",
    "alt",
    "lang",
    "font_family",
    "font_size",
    "font",
];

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
    #[command(flatten)]
    pub typed: TypedWords,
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
    /// Show the panels in turn, each for so long, in gif and apng
    #[arg(long, value_name = "MS", hide_short_help = true, value_parser = delays())]
    pub delay: Option<u16>,
    #[arg(skip)]
    figures: OnceLock<Result<Vec<Drawing>, Error>>,
}

/// A sheet still reads a figure's flags, so that it can say where they belong.
fn hidden_on_a_sheet(argument: Arg) -> Arg {
    let is_hidden = OF_A_FIGURE.contains(&argument.get_id().as_str());
    argument.hide(is_hidden)
}

impl SheetArgs {
    /// Its figures, each with the sheet's `--origin` unless it has its own.
    pub fn figures(&self) -> Result<&[Drawing], Error> {
        let parsed = self.figures.get_or_init(|| {
            let misplaced = self.typed.names().find(|name| OF_A_FIGURE.contains(name));
            let unknown = self.words.first().filter(|word| word.starts_with('-'));
            if let Some(flag) = misplaced.map(flag_of).or(unknown.cloned()) {
                return Err(Error::new(format!("{flag} is no flag of the sheet")).with_hint(
                    "a figure's flags follow its name, as in `kilim sheet -o f.png carpet 9 --track + queens 8`",
                ));
            }
            let mut figures = Vec::new();
            for words in self.words.split(|word| word == "+") {
                let figure = self.figure(words);
                figures.push(figure.map_err(|error| error.about(&panel_after(&figures)))?);
            }
            Ok(figures)
        });
        parsed.as_deref().map_err(Error::clone)
    }

    fn figure(&self, words: &[String]) -> Result<Drawing, Error> {
        if words.first().is_none_or(|name| !FIGURE_COMMANDS.contains(&name.as_str())) {
            let found = words.first().map_or("nothing".into(), |word| format!("`{word}`"));
            return Err(Error::new(format!("a figure must start here, but there is {found}"))
                .with_hint("start each with carpet, queens or check, and put one + between two"));
        }
        let mut figure = Drawing::parse(words).map_err(|error| {
            let lacks_a_plus = words[1..].iter().any(|word| word == "carpet" || word == "queens");
            if lacks_a_plus && words[0] != "check" {
                error.with_hint("put a lone + between two figures")
            } else {
                error
            }
        })?;
        if let Some(name) = figure.typed().names().find(|name| OF_A_SHEET.contains(name)) {
            let flag = flag_of(name);
            return Err(Error::new(format!("{flag} belongs to the whole sheet"))
                .with_hint(format!("put it before the first figure: `kilim sheet {flag} …`")));
        }
        let output = figure.output_mut();
        output.origin = output.origin.or(self.output.origin);
        // The sheet's coordinates must win over those that its own origin implies.
        output.coords = output.coords.or(self.output.coords);
        Ok(figure)
    }
}

/// What an error calls the figure that follows these on a sheet, before any of them is made.
pub(crate) fn panel_after(earlier: &[Drawing]) -> String {
    let counts = || earlier.iter().map(Drawing::typed_panel_count);
    let least = counts().map(|count| count.unwrap_or(1)).fold(0, usize::saturating_add);
    let letter = panel_letter(least.min(MAX_PANELS));
    if least <= MAX_PANELS && counts().all(|count| count.is_some()) {
        format!("panel {letter}")
    } else {
        format!("figure {}, which is panel {letter} or later", earlier.len() + 1)
    }
}

fn flag_of(argument: &str) -> String {
    if argument == "files" { "-o".into() } else { format!("--{}", argument.replace('_', "-")) }
}

impl Drawing {
    pub fn output(&self) -> &OutputArgs {
        match self {
            Drawing::Carpet(args) => &args.output,
            Drawing::Queens(args) => &args.output,
            Drawing::Check(args) => &args.output,
            Drawing::Sheet(args) => &args.output,
        }
    }

    fn output_mut(&mut self) -> &mut OutputArgs {
        match self {
            Drawing::Carpet(args) => &mut args.output,
            Drawing::Queens(args) => &mut args.output,
            Drawing::Check(args) => &mut args.output,
            Drawing::Sheet(args) => &mut args.output,
        }
    }

    pub fn typed(&self) -> &TypedWords {
        match self {
            Drawing::Carpet(args) => &args.typed,
            Drawing::Queens(args) => &args.typed,
            Drawing::Check(args) => &args.typed,
            Drawing::Sheet(args) => &args.typed,
        }
    }

    /// How many panels it draws, where its words say so without a file or a search.
    fn typed_panel_count(&self) -> Option<usize> {
        match self {
            _ if self.steps().is_some() => None,
            Drawing::Carpet(args) if args.from.is_none() => {
                let counts = args.sizes.iter().map(|sizes| sizes.clone().count());
                Some(counts.fold(0, usize::saturating_add))
            }
            Drawing::Queens(args) => {
                let reads = args.from.is_some()
                    || args.file.as_deref().is_some_and(|file| as_size(file).is_none());
                let lists = args.top.is_some() || args.all || args.unique;
                let picks = args.output.case.is_some();
                let seeds = args.seed.as_ref().map_or(1, |seeds| seeds.size_hint().0);
                (!reads && !lists && !picks).then(|| seeds.saturating_mul(args.place.len().max(1)))
            }
            _ => None,
        }
    }

    /// The flags of its steps, if it shows any.
    pub fn steps(&self) -> Option<&StepArgs> {
        self.step_args().filter(|args| args.steps.is_some())
    }

    pub fn delay(&self) -> Option<u16> {
        match self {
            Drawing::Sheet(args) => args.delay,
            _ => self.step_args()?.delay,
        }
    }

    /// Whether a format that can move would show an animation.
    pub fn moves(&self) -> bool {
        self.steps().is_some() || self.delay().is_some()
    }

    fn step_args(&self) -> Option<&StepArgs> {
        match self {
            Drawing::Carpet(args) => Some(&args.steps),
            Drawing::Queens(args) => Some(&args.steps),
            Drawing::Check(_) | Drawing::Sheet(_) => None,
        }
    }

    /// Every file that the command reads, `-` among them.
    pub fn inputs(&self) -> Vec<&Path> {
        let own = match self {
            Drawing::Carpet(args) => vec![args.from.as_deref()],
            Drawing::Queens(args) => vec![args.file.as_deref(), args.from.as_deref()],
            Drawing::Check(args) => {
                vec![Some(args.input.as_path()), Some(&args.claimed), args.answer.as_deref()]
            }
            Drawing::Sheet(args) => {
                args.figures().unwrap_or_default().iter().flat_map(Self::inputs).map(Some).collect()
            }
        };
        own.into_iter().flatten().chain(self.output().inputs()).collect()
    }
}
