//! Carpets as grids of snake numbers, which show each snake's cells but not their order.

mod order;
mod parse;
mod prune;
mod region;
mod write;

pub(super) use order::{Budget, Order, drawing_order, find_order};
pub(super) use parse::{Grid, parse_grids, vocabulary};
pub(super) use region::Region;
pub(crate) use write::{write_attempt_grid, write_grid};
