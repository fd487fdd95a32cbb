//! What a reader can find out about a panel by pointing at it.

use serde::{Serialize, Serializer};

use super::axes::Axes;
use super::findings::Finding;
use crate::carpet::Cell;
use crate::figure::geometry::Window;
use crate::scene::Rect;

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
    /// The values that stand in place of the weights, as they are written, and what they are called.
    pub values: Vec<Option<String>>,
    pub values_name: String,
    pub blocked: Vec<bool>,
    /// Every fault, with its cells.
    pub faults: Vec<(Finding, Vec<Cell>)>,
    /// In a tree: the small boards and named squares of its nodes.
    pub insets: Vec<InsetBoard>,
    /// In a tree: the axes of the board that is searched. The lists over cells then follow these.
    pub inset_axes: Option<Axes>,
}

/// A board, or one square of it, that stands somewhere in a larger picture.
#[derive(Serialize)]
pub(crate) struct InsetBoard {
    /// The step of the search that it shows.
    pub step: usize,
    /// Where it stands, in board units.
    #[serde(serialize_with = "as_corners")]
    pub area: Rect,
    pub window: Window,
    /// In the order in which they were placed.
    pub queens: Vec<Cell>,
    /// How its branch ends there. It is empty if the branch goes on.
    pub ending: &'static str,
}

fn as_corners<S: Serializer>(area: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
    [area.x0, area.y0, area.x1, area.y1].serialize(serializer)
}
