//! Every decision about a picture: what it shows, its style, its words and its layout.

mod build;
mod cache;
mod carpet;
mod geometry;
mod layout;
mod marks;
mod motion;
mod panel;
mod queens;
mod style;
mod typeset;
mod warning;

pub use build::{CarpetFigure, Figure, QueensFigure, QueensView, SquareValues, Steps};
pub(crate) use build::{
    MAX_PANELS, NumberedSubject, Subject, check_cells, check_panels, panel_letter,
};
pub(crate) use carpet::CarpetLook;
pub use carpet::{CarpetStyle, Highlight, SnakeLabels};
pub use geometry::Length;
pub(crate) use geometry::{CELL, Window};
pub(crate) use layout::{
    Arrangement, BoardPlace, CloseUps, Page, PageContent, describe, write_text,
};
pub use marks::{Mark, MarkKind, Place, Side};
pub(crate) use motion::film;
pub(crate) use panel::{Axes, Finding, Surface};
pub(crate) use queens::Situation;
pub use queens::{Search, SquareLabels};
pub(crate) use style::{ACCENTS, Parts};
pub use style::{Part, Preset, Theme};
#[cfg(feature = "cli")]
pub(crate) use typeset::allow_mapped_fonts;
pub use typeset::{Font, PACKED_TYPEFACE};
pub use warning::{Detail, Warning};
