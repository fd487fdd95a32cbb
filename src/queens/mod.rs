//! The Sultan's Successors (UVa 167): place N peaceful queens for the best sum of weights.

mod attacks;
mod backtrack;
mod board;
mod by;
mod count;
mod cover;
mod enumerate;
mod judge;
mod masks;
mod memory;
mod names;
mod open;
mod optimiser;
mod permutations;
mod placement;
mod read;
mod repair;
mod small;
mod solution;
mod solver;
mod states;
mod symmetry;
mod unweighted;
mod values;
mod watch;

pub(crate) use attacks::{
    Clash, Direction, attacking_pairs, clashes, first_attack, line_between, lines_through,
};
pub(crate) use backtrack::backtrack;
pub use board::{Board, Square};
pub(crate) use board::{MAX_PLAIN_SIZE, MAX_SIZE, MAX_WEIGHT};
pub use by::By;
pub use count::count;
pub use enumerate::placements;
pub(crate) use enumerate::symmetry_classes;
pub(crate) use judge::{Cause, Hint, score_text};
pub use judge::{Fault, FaultKind, Judge, Verdict};
pub(crate) use masks::{MASKED, Masks, column_hit};
pub(crate) use memory::{RememberedSearch, SearchMemory};
pub(crate) use names::{SquareName, column_name, square_name};
pub(crate) use permutations::{notable_permutations, permutations};
pub use placement::{Placement, parse_placement, read_placements};
pub use read::read_boards;
pub(crate) use read::{read_judge_boards, resembles_placements};
pub(crate) use solution::Goal;
pub use solution::{Solution, Status};
pub use solver::Solver;
pub(crate) use states::{Outcome, State};
pub use states::{States, read_states};
pub(crate) use symmetry::Symmetry;
pub use values::{Values, read_values};
pub use watch::Progress;
