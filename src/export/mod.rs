//! A figure to bytes and files: formats, limits, series and records.

mod cells;
pub(crate) mod files;
mod format;
mod grid;
pub(crate) mod json;
#[cfg(test)]
mod layout_tests;
mod limits;
mod output;
mod pixels;
#[cfg(feature = "cli")]
mod pointing;
#[cfg(test)]
mod raster_tests;
mod scenes;
mod tikz;
mod viewer;

pub(crate) use cells::CellPlaces;
pub use format::Format;
pub use output::{Export, save, write};
pub use pixels::Pixels;
#[cfg(feature = "cli")]
pub(crate) use pointing::{BoardOnShow, PanelOwner, Pointing, shown_boards, shown_parts};
pub use viewer::StillCommand;
