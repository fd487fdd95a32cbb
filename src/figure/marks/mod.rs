//! An author's own marks: outlines, tints, arrows, braces and texts in cells.

mod arrows;
mod braces;
mod callouts;
mod grammar;
mod label_lines;
mod list;
mod margins;
mod mark;
mod on_board;
mod outlines;
mod packing;
mod resolve;

pub(crate) use label_lines::label_lines;
pub(crate) use list::{MarkList, make_room_for};
pub(crate) use margins::Margins;
pub use mark::{Mark, MarkKind, Place, Side};
pub(crate) use on_board::MarkedBoard;
pub(crate) use packing::{MarkRoom, Scarce};
pub(crate) use resolve::PanelMark;
