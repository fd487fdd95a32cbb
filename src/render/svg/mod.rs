//! SVG in a subset that survives pasting: paths, groups, `use` and presentation attributes.
//!
//! It has no `clipPath`, which Qt ignores and ImageMagick blanks.

mod numbers;
mod writer;

pub(crate) use numbers::path_data;
pub(crate) use writer::write;
