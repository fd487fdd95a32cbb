//! Pictures of carpets, right and wrong.

mod as_text;
mod attempt;
mod crawl;
mod fault_list;
mod fault_marks;
mod fault_panel;
mod flat;
mod ghosts;
mod grid;
mod keys;
mod laid;
mod look;
mod model;
mod mosaic;
mod numbers;
mod painter;
mod panel;
mod pieces;
mod state_words;
mod table;
mod tiers;

pub(crate) use fault_panel::FaultPanel;
pub(crate) use look::CarpetLook;
pub use look::{CarpetStyle, Highlight, SnakeLabels};
pub(crate) use model::{ColoredCarpet, Company, Snakes};
pub(crate) use panel::CarpetPanel;
