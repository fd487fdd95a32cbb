//! What a reader can find out about a panel by pointing at it.

use super::findings::Finding;
use crate::carpet::Cell;

/// The lists over cells go row by row through the panel's window, or are empty.
#[derive(Default)]
pub(crate) struct Inspection {
    /// The snake on top in each cell, and 0 where there is none.
    pub owners: Vec<u16>,
    /// A sentence on each snake, from snake 1.
    pub snakes: Vec<String>,
    /// On a board: all its queens, in view or not, with their names.
    pub queens: Option<Vec<(Cell, String)>>,
    pub weights: Vec<i64>,
    pub blocked: Vec<bool>,
    /// Every fault, with its cells.
    pub faults: Vec<(Finding, Vec<Cell>)>,
}
