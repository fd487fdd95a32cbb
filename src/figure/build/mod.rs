//! What a figure shows, as a value that knows no size yet.

mod carpets;
mod entry;
mod figure;
mod limits;
mod queens;
mod searches;
mod settings;
mod steps;
mod summary;

pub use carpets::CarpetFigure;
pub(crate) use entry::{Entry, Subject};
pub use figure::Figure;
pub(crate) use limits::{MAX_PANELS, check_cells, check_panels};
pub use queens::{QueensFigure, QueensView};
pub use steps::Steps;
