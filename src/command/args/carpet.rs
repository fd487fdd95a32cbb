//! The flags of `kilim carpet`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::declare::Affects::{Figures, Pictures};
use super::declare::Data::{ClassicCarpet, RoomForPanels, ValidCarpet};
use super::declare::Topic::Subject;
use super::declare::{Declare, any_file};
use super::output::OutputArgs;
use super::steps::StepArgs;
use crate::command::values::{self, Shape, Snakes};
use crate::{CarpetStyle, SnakeLabels};

const LABELS: [(&str, SnakeLabels); 3] =
    [("heads", SnakeLabels::Heads), ("cells", SnakeLabels::Cells), ("none", SnakeLabels::None)];

const STYLES: [(&str, CarpetStyle); 3] = [
    ("snakes", CarpetStyle::Snakes),
    ("cells", CarpetStyle::Cells),
    ("arrows", CarpetStyle::Arrows),
];

const WINDING: [&str; 2] = ["pattern=hilbert", "pattern=random"];

#[derive(Clone, Args)]
pub(crate) struct CarpetArgs {
    /// The number of snakes: 9, or 8 9, or 7..10
    #[arg(id = "n", value_name = "N", value_parser = values::carpet_sizes, topic = Subject, needs_data = RoomForPanels)]
    pub sizes: Vec<RangeInclusive<usize>>,
    /// Draw a program's answer, right or wrong
    #[arg(long, value_name = "ANSWER", topic = Subject, reads = any_file, excludes = ["n", "shape", "pattern", "seed"], long_help = "Draw an answer or a grid of snake numbers, right or wrong")]
    pub from: Option<PathBuf>,
    /// Show the states of your own algorithm, a grid for each
    #[arg(long, value_name = "FILE", reads = any_file, implies = "steps", excludes = ["n", "from", "shape", "pattern", "seed", "case"], excludes = ["split", "track", "dominoes", "crop=odd", "crop=even"], because = "states need not be a classic carpet", hide_short_help = true, long_help = "Show the states of your own algorithm as steps: grids of snake numbers with blank lines between them, and 0 for an empty cell")]
    pub states: Option<PathBuf>,
    #[command(flatten)]
    pub construction: Construction,
    /// snakes, cells or arrows [default: snakes]
    #[arg(long, value_name = "STYLE", value_parser = values::named(&STYLES), affects = Figures, help_heading = "Annotations", hide_possible_values = true, long_help = "snakes has heads and turns, cells a number in each cell, and arrows a direction [default: snakes]")]
    pub style: Option<CarpetStyle>,
    /// A gap between the odd and the even half
    #[arg(long, affects = Figures, help_heading = "Annotations", needs_data = ValidCarpet, needs_data = ClassicCarpet, excludes = ["crop=odd", "crop=even"], because = "it parts two halves")]
    pub split: bool,
    /// An exercise with only these: 4,5, odd, even, none
    #[arg(long, value_name = "SNAKES", value_parser = values::snakes_or_none, needs_data = ValidCarpet, excludes = ["track", "dominoes", "steps"], help_heading = "Annotations", long_help = "An exercise with only these snakes: 4,5 or odd or even or none")]
    pub snakes: Option<Snakes>,
    /// Grey out all snakes but these: 4,5 or odd or even
    #[arg(long, value_name = "SNAKES", value_parser = values::snakes, affects = Figures, help_heading = "Annotations")]
    pub highlight: Option<Snakes>,
    /// Snake numbers: on heads, in all cells, or none
    #[arg(long, value_name = "WHERE", value_parser = values::named(&LABELS), affects = Figures, help_heading = "Annotations", hide_possible_values = true, long_help = "Where snakes show their number: heads, cells or none [default: heads, or cells with --style cells]", excludes = ["style=arrows"], because = "arrows leave no room for numbers, which --style cells has")]
    pub labels: Option<SnakeLabels>,
    /// Show the uncut track of the even snakes
    #[arg(long, affects = Figures, help_heading = "Annotations", needs_data = ValidCarpet, needs_data = ClassicCarpet, excludes = WINDING, because = "it explains the classic pattern only", excludes = ["crop=odd"], because = "it explains the even half")]
    pub track: bool,
    /// Show the dominoes that prove the parity
    #[arg(long, affects = Pictures, hide_short_help = true, help_heading = "Annotations", needs_data = ValidCarpet, needs_data = ClassicCarpet, excludes = WINDING, because = "it explains the classic pattern only", excludes = ["crop=odd"], because = "it explains the even half")]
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
    #[arg(long, value_name = "HxW", value_parser = values::shape, hide_short_help = true)]
    pub shape: Option<Shape>,
    /// [default: classic, or hilbert for another shape]
    #[arg(long, hide_short_help = true)]
    pub pattern: Option<PatternName>,
    /// Picks the random carpet [default: 0]
    #[arg(long, value_name = "S", topic = Subject, hide_short_help = true, needs = ["pattern=random"], because = "only a random carpet has a seed")]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum PatternName {
    Classic,
    Hilbert,
    Random,
}
