//! Numbers on a board's squares that are never summed or searched.

mod computed;
mod read;
mod table;

pub use read::read_values;
pub use table::Values;
