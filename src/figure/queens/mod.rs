//! Pictures of queens boards.

mod array;
mod as_text;
mod footer;
mod keys;
mod lines;
mod look;
mod moments;
mod mosaic;
mod number_rows;
mod numbers;
mod offences;
mod painter;
mod panel;
mod position;
mod squares;
mod step_words;
mod tree;
mod wording;

pub(crate) use look::BoardLook;
pub use look::{Search, SquareLabels};
pub(crate) use numbers::{ShownValues, ValueScale};
pub(crate) use panel::BoardPanel;
pub(crate) use position::{ArrayName, Image, ShownBoard, Situation};
pub(crate) use tree::{SearchTree, TreeView};
