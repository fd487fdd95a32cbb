//! One `tikzpicture`, whose words LaTeX sets in the document's own typeface.

mod commands;
mod formula;
mod leaves;
mod paths;
mod picture;
pub(crate) mod words;

pub(crate) use leaves::memory_words;
pub(crate) use picture::{CellGrid, LARGEST_NUMBER, TikzNames, write};
