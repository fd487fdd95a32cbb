//! The flags of `kilim queens`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::declare::Affects::{Figures, Pictures};
use super::declare::Data::{self, RoomForPanels, Weights};
use super::declare::Topic::Subject;
use super::declare::{Declare, any_file};
use super::output::OutputArgs;
use super::steps::StepArgs;
use crate::Search;
use crate::command::square_numbers::{self, Diagonals, NamedValues, values_file};
use crate::command::values::{self, NewWeight, Squares};
use crate::queens::By;

const SEARCHES: [(&str, Search); 3] =
    [("rows", Search::Rows), ("permutations", Search::Permutations), ("bound", Search::Bound)];
const LINES: [(&str, By); 3] = [("rows", By::Rows), ("columns", By::Columns), ("files", By::Files)];
/// What a board can show. Only the last two go together.
const VIEWS: [&str; 8] = ["all", "unique", "count", "place", "from", "top", "tree", "steps"];
/// The flags that do not search for a best score.
const UNSCORED: [&str; 5] = ["all", "unique", "count", "tree", "steps"];

#[derive(Clone, Args)]
pub(crate) struct QueensArgs {
    /// A file of boards, - for standard input, or a size
    #[arg(
        value_name = "FILE|N",
        topic = Subject,
        reads = any_file,
        excludes = ["size"],
        long_help = "Boards as numbers, CSV, a nested list or a grid of . * Q; - is standard input. A number that names no file is a size"
    )]
    pub file: Option<PathBuf>,
    /// With no file, an N × N board [default: 8]
    #[arg(long, value_name = "N", topic = Subject, help_heading = "Board", needs_data = RoomForPanels)]
    pub size: Option<usize>,
    /// Give it weights from 1 to 99
    #[arg(long, topic = Subject, help_heading = "Board")]
    pub random: bool,
    /// Picks the random board [default: 0]
    #[arg(long, value_name = "S", value_parser = values::seeds, topic = Subject, help_heading = "Board", long_help = "Picks the random board; 1..6 gives a board for each [default: 0]", needs = ["random"], because = "only a random board has a seed", needs_data = RoomForPanels)]
    pub seed: Option<RangeInclusive<u64>>,
    /// Change weights: d5=99; repeatable
    #[arg(long, value_name = "SQUARES=WEIGHT", value_parser = values::new_weight, names_cells(), needs_data = Weights, excludes = ["count"], topic = Subject, help_heading = "Board")]
    pub set: Vec<NewWeight>,
    /// Queens that must stand: b4,d5
    #[arg(long, value_name = "SQUARES", value_parser = values::squares, names_cells(), hide_short_help = true, topic = Subject, help_heading = "Board")]
    pub fix: Vec<Squares>,
    /// Squares that must stay empty
    #[arg(long, value_name = "SQUARES", value_parser = values::squares, names_cells(), hide_short_help = true, topic = Subject, help_heading = "Board")]
    pub block: Vec<Squares>,
    /// Find the lowest score
    #[arg(long, excludes = ["all", "unique", "count"], hide_short_help = true, help_heading = "Search", needs_data = Weights, needs_data = Data::Search, unless = "values=best", needs = ["search=bound", "search=permutations"], when = ["steps", "tree"], unless = "values=best", because = "plain backtracking keeps no best score")]
    pub minimize: bool,
    /// Then draw the best so far, as unproven [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, excludes = UNSCORED, hide_short_help = true, help_heading = "Search", needs_data = Data::Search)]
    pub time_limit: Option<Duration>,
    /// Draw these queens: a8,e7 or 2 4 1 3
    #[arg(
        long,
        value_name = "QUEENS",
        topic = Subject,
        names_cells(),
        help_heading = "Search",
        long_help = "Draw these queens instead of solving: a8,e7 or 2 4 1 3 or a FEN, or none; repeatable", excludes = VIEWS
    )]
    pub place: Vec<String>,
    /// Draw and judge the placements in a file, in any usual form
    #[arg(long, value_name = "FILE", topic = Subject, help_heading = "Search", reads = any_file, excludes = VIEWS)]
    pub from: Option<PathBuf>,
    /// Show the states of your own algorithm, one on each line
    #[arg(long, value_name = "FILE", reads = any_file, implies = "steps", implies_unless = "tree", excludes = ["search", "rejected"], hide_short_help = true, help_heading = "Search", long_help = "Show the states of your own algorithm as steps, or with --tree as a tree. Each line is a state, such as `1 4 _ _  # a caption`")]
    pub states: Option<PathBuf>,
    /// The eight turns and mirror images of the placement
    #[arg(long, excludes = ["all", "unique", "count", "top", "tree", "steps"], hide_short_help = true, help_heading = "Search", needs_data = Data::Queen)]
    pub symmetries: bool,
    /// The K best placements
    #[arg(long, value_name = "K", value_parser = values::positive, help_heading = "Search", excludes = VIEWS, needs_data = Weights, needs_data = RoomForPanels)]
    pub top: Option<usize>,
    /// Every placement
    #[arg(long, help_heading = "Search", excludes = VIEWS, needs_data = RoomForPanels)]
    pub all: bool,
    /// One placement of each symmetry class
    #[arg(long, hide_short_help = true, help_heading = "Search", excludes = VIEWS, needs_data = RoomForPanels)]
    pub unique: bool,
    /// Print the number of placements
    #[arg(long, help_heading = "Search", excludes = VIEWS, needs_data = RoomForPanels)]
    pub count: bool,
    /// The backtracking search as a tree
    #[arg(long, excludes = ["heat", "crop", "labels", "masks"], help_heading = "Search", long_help = "The backtracking tree, up to 400 nodes; with --steps it grows, and only the steps up to the last count", excludes = ["search=permutations"], because = "the permutations make no tree", needs_data = RoomForPanels)]
    pub tree: bool,
    /// The search that --steps and --tree show [default: rows]
    #[arg(long, value_name = "KIND", value_parser = values::named(&SEARCHES), needs = ["steps", "tree"], needs_data = Weights, when = ["search=bound"], needs_data = RoomForPanels, hide_short_help = true, help_heading = "Search")]
    pub search: Option<Search>,
    /// The lines that lists and searches fill [default: rows]
    #[arg(long, value_name = "LINES", value_parser = values::named(&LINES), needs = ["place", "from", "steps", "tree", "array", "values"], hide_short_help = true, help_heading = "Search", long_help = "The lines that lists, searches, --array and --masks go by. With columns, a list gives each column's row; files also counts rows from the bottom [default: rows]")]
    pub by: Option<By>,
    /// Steps and trees also show each attacked square that is tried
    #[arg(long, needs = ["steps", "tree"], excludes = ["search=permutations"], because = "a permutation is tried whole", needs_data = RoomForPanels, hide_short_help = true, help_heading = "Search")]
    pub rejected: bool,
    /// Show the lines that the queens attack
    #[arg(long, affects = Figures, help_heading = "Annotations", needs_data = Data::Queen)]
    pub attacks: bool,
    /// Shade the squares by weight
    #[arg(long, value_name = "A..B", require_equals = true, value_parser = square_numbers::scale_ends, affects = Pictures, help_heading = "Annotations", long_help = "Shade the squares by weight, or by --values; --heat=0..1 fixes the scale's ends", needs_data = Weights, unless = "values", unless = "states")]
    pub heat: Option<Option<(f64, f64)>>,
    /// Write other numbers on the squares
    #[arg(long, value_name = "SOURCE[=NAME]", value_parser = square_numbers::named_values, reads = values_file, excludes = ["count", "tree", "labels"], needs_data = Weights, when = ["values=best"], hide_short_help = true, help_heading = "Annotations", long_help = "Write these numbers on the squares, with NAME in the legend: a file's, or uses, best or conflicts")]
    pub values: Option<NamedValues>,
    /// Number each square by its diagonal: r+c or r-c
    #[arg(long, value_name = "SUM", value_parser = square_numbers::diagonals, affects = Figures, help_heading = "Annotations", long_help = "Number each square by its diagonal, r+c or r-c, counted as the axes are; r-c+7 adds a constant")]
    pub labels: Option<Diagonals>,
    /// Beside each row, its queen's column as `NAME[r] = c` [default: loc]
    #[arg(long, value_name = "NAME", value_parser = values::array_name, excludes = ["tree"], affects = Figures, hide_short_help = true, help_heading = "Annotations")]
    pub array: Option<Option<String>>,
    /// With --steps, the next row's bit masks
    #[arg(long, affects = Figures, help_heading = "Annotations", long_help = "With --steps or a partial --place: the bit masks of the next row", excludes = ["search=permutations"], because = "a permutation fills every row", needs = ["steps", "place", "from"], because = "it shows the next row of an unfinished board")]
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
