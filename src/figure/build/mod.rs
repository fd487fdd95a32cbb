//! What a figure shows, as a value that knows no size yet.

mod carpets;
mod figure;
mod limits;
mod queens;
mod searches;
mod setters;
mod steps;
mod subject;
mod summary;

pub use carpets::CarpetFigure;
pub use figure::Figure;
pub(crate) use limits::{MAX_PANELS, check_cells, check_panels};
pub use queens::{QueensFigure, QueensView};
pub use steps::Steps;
pub(crate) use subject::{NumberedSubject, Subject};
