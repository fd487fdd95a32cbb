//! Snake Carpet (HihoCoder 1257): cover a rectangle with snakes of lengths 1 to N.

mod classic;
mod model;

pub(crate) use classic::classic_shape;
pub use model::{Carpet, Cell, MAX_N, Snake};
pub(crate) use model::{Step, check_n};
