//! Snake Carpet (HihoCoder 1257): cover a rectangle with snakes of lengths 1 to N.

mod classic;
mod format;
mod judge;
mod model;

pub(crate) use classic::classic_shape;
pub use format::read_input;
pub(crate) use format::write_answer;
pub(crate) use judge::{Attempt, check_alone, faults_of};
pub use judge::{Fault, FaultKind, Verdict, check};
pub use model::{Carpet, Cell, MAX_N, Snake};
pub(crate) use model::{Step, check_n};
