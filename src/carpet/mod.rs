//! Snake Carpet (HihoCoder 1257): cover a rectangle with snakes of lengths 1 to N.

mod area;
mod classic;
mod format;
mod grid;
mod judge;
mod model;
mod shaped;
mod states;

pub(crate) use area::cell_count;
pub(crate) use classic::{classic_shape, domino_partner};
pub use format::read_input;
pub(crate) use format::{input_sizes, write_answer};
pub(crate) use grid::{write_attempt_grid, write_grid};
pub(crate) use judge::{Cause, Excerpt, Hint, WrittenCell};
pub use judge::{Fault, FaultKind, Verdict, check, check_strictly, read_answers};
pub use model::{Carpet, Cell, Half, MAX_N, Snake};
pub(crate) use model::{Step, turn_cells};
pub use shaped::Pattern;
pub(crate) use shaped::{check_shape, square_side};
pub(crate) use states::State;
pub use states::{States, read_states};
