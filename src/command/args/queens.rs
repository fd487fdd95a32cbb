//! The flags of `kilim queens`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::given::{FIGURES, PICTURES};
use super::output::OutputArgs;
use super::steps::StepArgs;
use super::typed::TypedWords;
use crate::command::values::{self, NewWeight, Squares};
use crate::{Search, SquareLabels};

const SEARCHES: [(&str, Search); 3] =
    [("rows", Search::Rows), ("permutations", Search::Permutations), ("bound", Search::Bound)];
const LABELS: [(&str, SquareLabels); 2] =
    [("r+c", SquareLabels::RowPlusColumn), ("r-c", SquareLabels::RowMinusColumn)];
/// The flags that do not search for a best score.
const UNSCORED: [&str; 5] = ["all", "unique", "count", "tree", "steps"];

#[derive(Clone, Args)]
#[command(group = ArgGroup::new("view").args(["all", "unique", "count", "place", "from", "top"]).conflicts_with("searches"))]
#[command(group = ArgGroup::new("searches").args(["tree", "steps"]).multiple(true))]
pub(crate) struct QueensArgs {
    #[command(flatten)]
    pub typed: TypedWords,
    /// A file of boards, - for standard input, or a size
    #[arg(
        value_name = "FILE|N",
        conflicts_with = "size",
        long_help = "Boards as numbers, CSV, a nested list or a grid of . * Q; - is standard input. A number that names no file is a size"
    )]
    pub file: Option<PathBuf>,
    /// With no file, an N × N board [default: 8]
    #[arg(long, value_name = "N", help_heading = "Board")]
    pub size: Option<usize>,
    /// Give it weights from 1 to 99
    #[arg(long, help_heading = "Board")]
    pub random: bool,
    /// Picks the random board [default: 0]
    #[arg(long, value_name = "S", value_parser = values::seeds, help_heading = "Board", long_help = "Picks the random board; 1..6 gives a board for each [default: 0]")]
    pub seed: Option<RangeInclusive<u64>>,
    /// Change weights: d5=99; repeatable
    #[arg(long, value_name = "SQUARES=WEIGHT", value_parser = values::new_weight, conflicts_with = "count", help_heading = "Board")]
    pub set: Vec<NewWeight>,
    /// Queens that must stand: b4,d5
    #[arg(long, value_name = "SQUARES", value_parser = values::squares, hide_short_help = true, help_heading = "Board")]
    pub fix: Vec<Squares>,
    /// Squares that must stay empty
    #[arg(long, value_name = "SQUARES", value_parser = values::squares, hide_short_help = true, help_heading = "Board")]
    pub block: Vec<Squares>,
    /// Find the lowest score
    #[arg(long, conflicts_with_all = ["all", "unique", "count"], hide_short_help = true, help_heading = "Search")]
    pub minimize: bool,
    /// Then draw the best so far, as unproven [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, conflicts_with_all = UNSCORED, hide_short_help = true, help_heading = "Search")]
    pub time_limit: Option<Duration>,
    /// Draw these queens: a8,e7 or 2 4 1 3
    #[arg(
        long,
        value_name = "QUEENS",
        help_heading = "Search",
        long_help = "Draw these queens instead of solving: a8,e7 or 2 4 1 3 or a FEN, or none; repeatable"
    )]
    pub place: Vec<String>,
    /// Draw and judge the placements in a file, in any usual form
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    pub from: Option<PathBuf>,
    /// The K best placements
    #[arg(long, value_name = "K", value_parser = values::positive, help_heading = "Search")]
    pub top: Option<usize>,
    /// Every placement
    #[arg(long, help_heading = "Search")]
    pub all: bool,
    /// One placement of each symmetry class
    #[arg(long, hide_short_help = true, help_heading = "Search")]
    pub unique: bool,
    /// Print the number of placements
    #[arg(long, help_heading = "Search")]
    pub count: bool,
    /// The backtracking search as a tree
    #[arg(long, conflicts_with_all = ["heat", "crop", "labels", "masks"], help_heading = "Search", long_help = "The backtracking tree, up to 400 nodes; with --steps it grows")]
    pub tree: bool,
    /// The search that --steps and --tree show [default: rows]
    #[arg(long, value_name = "KIND", value_parser = values::named(&SEARCHES), requires = "searches", hide_short_help = true, help_heading = "Search")]
    pub search: Option<Search>,
    /// Show the lines that the queens attack
    #[arg(long, group = FIGURES, help_heading = "Annotations")]
    pub attacks: bool,
    /// Shade the squares by weight
    #[arg(long, group = PICTURES, help_heading = "Annotations")]
    pub heat: bool,
    /// Number each square by its diagonal: r+c or r-c
    #[arg(long, value_name = "SUM", value_parser = values::named(&LABELS), group = FIGURES, help_heading = "Annotations", hide_possible_values = true, long_help = "Number each square by its diagonal, r+c or r-c, counted as the axes are")]
    pub labels: Option<SquareLabels>,
    /// Beside each row, its queen's column as `NAME[r] = c` [default: loc]
    #[arg(long, value_name = "NAME", value_parser = values::array_name, conflicts_with = "tree", group = FIGURES, hide_short_help = true, help_heading = "Annotations")]
    pub array: Option<Option<String>>,
    /// With --steps, the next row's bit masks
    #[arg(long, group = FIGURES, help_heading = "Annotations", long_help = "With --steps or a partial --place: the bit masks of the next row")]
    pub masks: bool,
    #[command(flatten)]
    pub steps: StepArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl QueensArgs {
    pub fn has_several_seeds(&self) -> bool {
        self.seed.as_ref().is_some_and(|seeds| seeds.start() != seeds.end())
    }
}
