//! Cells, regions and the lengths of the three coordinate spaces.

mod length;
mod region;
mod scale;
mod window;

pub use length::Length;
pub(crate) use region::Region;
pub(crate) use scale::{BoardUnits, DevicePx, FinishedPx, Insets, PageUnits, Scale};
pub(crate) use window::{CELL, Window};
