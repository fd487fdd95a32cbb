//! The flags of `kilim carpet`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::given::{FIGURES, PICTURES};
use super::output::OutputArgs;
use super::steps::StepArgs;
use super::typed::TypedWords;
use crate::command::values::{self, Shape, Snakes};
use crate::{CarpetStyle, SnakeLabels};

const LABELS: [(&str, SnakeLabels); 3] =
    [("heads", SnakeLabels::Heads), ("cells", SnakeLabels::Cells), ("none", SnakeLabels::None)];

const STYLES: [(&str, CarpetStyle); 3] = [
    ("snakes", CarpetStyle::Snakes),
    ("cells", CarpetStyle::Cells),
    ("arrows", CarpetStyle::Arrows),
];

#[derive(Clone, Args)]
pub(crate) struct CarpetArgs {
    #[command(flatten)]
    pub typed: TypedWords,
    /// The number of snakes: 9, or 8 9, or 7..10
    #[arg(id = "n", value_name = "N", value_parser = values::carpet_sizes)]
    pub sizes: Vec<RangeInclusive<usize>>,
    /// Draw an answer or a grid of snake numbers, right or wrong
    #[arg(long, value_name = "ANSWER", conflicts_with_all = ["n", "shape", "pattern", "seed"])]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub construction: Construction,
    /// Snakes with heads, or a number or an arrow in each cell [default: snakes]
    #[arg(long, value_name = "STYLE", value_parser = values::named(&STYLES), group = FIGURES, help_heading = "Annotations")]
    pub style: Option<CarpetStyle>,
    /// A gap between the odd and the even half
    #[arg(long, group = FIGURES, hide_short_help = true, help_heading = "Annotations")]
    pub split: bool,
    /// An exercise with only these snakes: 4,5 or odd or even or none
    #[arg(long, value_name = "SNAKES", value_parser = values::snakes_or_none, conflicts_with_all = ["track", "dominoes", "steps"], hide_short_help = true, help_heading = "Annotations")]
    pub snakes: Option<Snakes>,
    /// Grey out all snakes but these: 4,5 or odd or even
    #[arg(long, value_name = "SNAKES", value_parser = values::snakes, group = FIGURES, help_heading = "Annotations")]
    pub highlight: Option<Snakes>,
    /// Where snakes show their number [default: heads, or cells with --style cells]
    #[arg(long, value_name = "WHERE", value_parser = values::named(&LABELS), group = FIGURES, hide_short_help = true, help_heading = "Annotations")]
    pub labels: Option<SnakeLabels>,
    /// Show the uncut track of the even snakes
    #[arg(long, group = FIGURES, hide_short_help = true, help_heading = "Annotations")]
    pub track: bool,
    /// Show the dominoes that prove the parity
    #[arg(long, group = PICTURES, hide_short_help = true, help_heading = "Annotations")]
    pub dominoes: bool,
    #[command(flatten)]
    pub steps: StepArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Clone, Args)]
#[command(next_help_heading = "Construction")]
pub(crate) struct Construction {
    /// Any rectangle of the right area: 3x15, or square
    #[arg(long, value_name = "HxW", value_parser = values::shape)]
    pub shape: Option<Shape>,
    /// [default: classic, or hilbert for another shape]
    #[arg(long, hide_short_help = true)]
    pub pattern: Option<PatternName>,
    /// Picks the random carpet [default: 0]
    #[arg(long, value_name = "S", hide_short_help = true)]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum PatternName {
    Classic,
    Hilbert,
    Random,
}
