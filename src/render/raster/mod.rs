//! A scene as pixels.

mod bands;
mod damage;
mod flat_shapes;
mod indexed;
mod kinds;
mod outlines;
mod stamps;

pub(crate) use bands::{Area, Raster};
pub(super) use damage::damage;
pub(super) use indexed::Indexed;
