//! A figure to bytes and files: formats, limits, series and records.

pub(crate) mod files;
mod format;
mod grid;
pub(crate) mod json;
#[cfg(test)]
mod layout_tests;
mod limits;
mod output;
mod pixels;
#[cfg(test)]
mod raster_tests;
mod tikz;
mod viewer;

pub use format::Format;
pub use output::{Export, save, write};
pub use pixels::Pixels;
pub use viewer::StillCommand;
#[cfg(feature = "cli")]
pub(crate) use viewer::{CellFacts, SHARED_MODULES, Span, bundled, span};
