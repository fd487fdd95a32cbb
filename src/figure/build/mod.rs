//! What a figure shows, as a value that knows no size yet.

mod carpets;
mod figure;
mod lettered;
mod limits;
mod moving;
mod panels;
mod queens;
mod queens_views;
mod searches;
mod setters;
mod sheet_entry;
mod steps;
mod subject;
mod summary;
mod values;

pub use carpets::CarpetFigure;
pub use figure::Figure;
pub(crate) use limits::{MAX_PANELS, check_cells, check_panels};
pub use queens::{QueensFigure, QueensView, SquareValues};
pub(crate) use sheet_entry::panel_letter;
pub use steps::Steps;
pub(crate) use subject::{NumberedSubject, Subject};
