//! The viewer: one HTML file in which a figure can be zoomed, questioned and stepped through.

mod command;
mod data;
mod facts;
mod motion;
mod page;

pub use command::StillCommand;
#[cfg(feature = "cli")]
pub(crate) use facts::CellFacts;
pub(super) use page::Viewer;
